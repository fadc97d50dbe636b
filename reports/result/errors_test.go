package result_test

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/themeflow/themeflow/reports/result"
)

func wantError(t *testing.T, what string, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Errorf("%s: the error is %q, want %q", what, err, want)
	}
}

func second[T any](_ T, err error) error { return err }

func TestAnInterruptedSequenceLosesNothing(t *testing.T) {
	model, dir := ran(t), ran(t)
	before, broken := files(dir, ""), errors.New("the connection broke")
	fresh := filepath.Join(t.TempDir(), "fresh")
	type articles = func(func(result.Article, error) bool)
	for name, call := range map[string]func(context.Context, articles) error{
		"first run": func(ctx context.Context, in articles) error { return second(result.Run(ctx, in, fresh, guided())) },
		"run":       func(ctx context.Context, in articles) error { return second(result.Run(ctx, in, dir, guided())) },
		"update":    func(ctx context.Context, in articles) error { return second(result.Update(ctx, dir, in, nil)) },
		"label": func(ctx context.Context, in articles) error {
			return second(result.Label(ctx, in, model, dir, result.LabelOptions{}))
		},
	} {
		for _, cause := range []error{broken, context.Canceled} {
			ctx, cancel := context.WithCancel(t.Context())
			given, ended := 0, false
			err := call(ctx, func(yield func(result.Article, error) bool) {
				defer func() { ended = true }()
				for _, article := range newspaper(3000) {
					var err error
					if given++; given == 2000 && errors.Is(cause, broken) {
						err = broken
					} else if given == 2000 {
						cancel()
					}
					if !yield(article, err) {
						return
					}
				}
			})
			cancel()
			wantError(t, name, err, cause)
			if given != 2000 || !ended {
				t.Errorf("%s: the sequence gave %d articles, and ended = %v", name, given, ended)
			}
		}
	}
	sameFiles(t, files(dir, ""), before)
	wantError(t, "the first run's folder", second(os.Stat(fresh)), os.ErrNotExist)
}

func TestCancellingAtAnyStageLosesNothing(t *testing.T) {
	dir := ran(t)
	before := files(dir, "")
	for last := 1; ; last++ {
		ctx, cancel := context.WithCancel(t.Context())
		var stages []string
		ctx = result.WithProgress(ctx, func(p result.Progress) {
			if !slices.Contains(stages, p.Stage) {
				stages = append(stages, p.Stage)
			}
			if len(stages) == last {
				cancel()
			}
		})
		_, err := result.Run(ctx, sequence(newspaper(90)), dir, guided())
		cancel()
		if len(stages) < last {
			check(err)
			return
		}
		wantError(t, stages[last-1], err, context.Canceled)
		sameFiles(t, files(dir, ""), before)
	}
}

func TestAFolderWithoutAResult(t *testing.T) {
	ctx, dir := t.Context(), t.TempDir()
	wantError(t, "open", second(result.Open(ctx, dir)), result.ErrNoResult)
	wantError(t, "report", second(result.Report(ctx, dir, nil)), result.ErrNoResult)
	wantError(t, "label", second(result.Label(ctx, sequence(nil), dir, t.TempDir(), result.LabelOptions{})), result.ErrNoResult)
}

func TestAnInputWithoutArticles(t *testing.T) {
	ctx, undated := t.Context(), []result.Article{{Text: "A text without a date."}}
	tooLate := guided()
	tooLate.Read.From = result.Date{Year: 2020}
	for name, err := range map[string]error{
		"empty sequence":   second(result.Run(ctx, sequence(nil), t.TempDir(), guided())),
		"undated sequence": second(result.Run(ctx, sequence(undated), t.TempDir(), guided())),
		"empty file":       second(result.Run(ctx, saved(t, nil), t.TempDir(), guided())),
		"file of no texts": second(result.Run(ctx, saved(t, append(newspaper(1), result.Article{})), t.TempDir(), tooLate)),
	} {
		wantError(t, name, err, result.ErrNoArticles)
		if why, ok := errors.AsType[result.Reason](err); !ok || why.Kind == "" || strings.Contains(why.Detail, "--") {
			t.Errorf("%s: the reason is %#v", name, why)
		}
	}
}

func TestALockedFolder(t *testing.T) {
	dir := ran(t)
	var meanwhile error
	get(result.Report(t.Context(), dir, func(*result.Settings) { _, meanwhile = result.Edit(t.Context(), dir, nil, true) }))
	wantError(t, "edit during report", meanwhile, result.ErrLocked)
}

func TestDamagedAndNewerResults(t *testing.T) {
	ctx, sound := t.Context(), ran(t)
	const versionAt = 20 // in a stored file's header
	for name, test := range map[string]struct {
		spoil func(path string, data []byte) error
		want  error
	}{
		"cut":     {func(path string, data []byte) error { return os.Truncate(path, int64(len(data)/2)) }, result.ErrDamaged},
		"missing": {func(path string, _ []byte) error { return os.Remove(path) }, result.ErrDamaged},
		"newer": {func(path string, data []byte) error {
			data[versionAt] = 99
			return os.WriteFile(path, data, 0o666)
		}, result.ErrNewer},
	} {
		dir := t.TempDir()
		check(os.CopyFS(dir, os.DirFS(sound)))
		check(test.spoil(filepath.Join(dir, "store/archive.bin"), []byte(text(dir, "store/archive.bin"))))
		wantError(t, name+", open", second(result.Open(ctx, dir)), test.want)
		wantError(t, name+", report", second(result.Report(ctx, dir, nil)), test.want)
	}
	check(os.Remove(filepath.Join(sound, "store/model.bin")))
	wantError(t, "a file that open does not read", second(result.Open(ctx, sound)), result.ErrDamaged)
	check(os.WriteFile(filepath.Join(sound, "run.json"), []byte(`{"format": 99}`), 0o666))
	wantError(t, "run.json", second(result.ReadRecord(sound)), result.ErrNewer)
}

func TestARunKeepsTheUsersWork(t *testing.T) {
	ctx, edited, updated := t.Context(), ran(t), ran(t)
	var edits result.Edits
	edits.Rename(1, "Ships")
	get(result.Edit(ctx, edited, edits, false))
	get(result.Update(ctx, updated, sequence(newspaper(130)), nil))
	for _, dir := range []string{edited, updated} {
		before, options := files(dir, ""), guided()
		wantError(t, "run", second(result.Run(ctx, sequence(newspaper(120)), dir, options)), result.ErrWouldLoseWork)
		sameFiles(t, files(dir, ""), before)
		options.DiscardEdits = true
		get(result.Run(ctx, sequence(newspaper(120)), dir, options))
	}
}

func TestImpossibleSettingsAreRefusedBeforeReading(t *testing.T) {
	for want, spoil := range map[string]func(*result.Settings){
		"not understood":   func(s *result.Settings) { s.Read.To = result.Date{Year: 2001, Month: 13} },
		"not a period":     func(s *result.Settings) { s.Cycles.Period.Count = 3 },
		"period":           func(s *result.Settings) { s.Graph.Interval = result.PeriodLength{Unit: 9, Count: 1} },
		"format":           func(s *result.Settings) { s.Output.Figures = []result.FigureFormat{"gif"} },
		"a name and words": func(s *result.Settings) { s.Topics.Keywords[0].Name = " " },
		"twice":            func(s *result.Settings) { s.Topics.Keywords[0].Name = "farm" },
	} {
		options := guided()
		spoil(&options.Settings)
		unread := func(func(result.Article, error) bool) { t.Errorf("%s: the input was read", want) }
		if _, err := result.Run(t.Context(), unread, t.TempDir(), options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want %q", err, want)
		}
	}
}

func TestAdjustmentsWithoutEffectAreRefused(t *testing.T) {
	ctx, dir := t.Context(), ran(t)
	before := files(dir, "")
	for setting, adjust := range map[string]result.Adjust{
		"Topics":        func(s *result.Settings) { s.Topics.Keywords[0].Name = "Other" },
		"Refits":        func(s *result.Settings) { s.Refits = 2 },
		"Codes":         func(s *result.Settings) { s.Codes.Rows = []result.CodedRow{{ID: "1", Code: "Farm"}} },
		"Read.Language": func(s *result.Settings) { s.Read.Language = "de" },
	} {
		for call, err := range map[string]error{
			"report": second(result.Report(ctx, dir, adjust)),
			"update": second(result.Update(ctx, dir, sequence(newspaper(130)), adjust)),
			"label":  second(result.Label(ctx, sequence(newspaper(130)), dir, t.TempDir(), result.LabelOptions{Adjust: adjust})),
			"test":   second(result.Test(ctx, dir, result.Query{Theme: 1}, result.TestOptions{Adjust: adjust})),
			"select": second(result.Select[result.Trend](ctx, dir, result.Query{}, adjust)),
		} {
			if err == nil || !strings.Contains(err.Error(), "the setting "+setting+",") {
				t.Errorf("%s with other %s: the error is %v", call, setting, err)
			}
		}
	}
	if _, err := result.Update(ctx, dir, sequence(newspaper(130)), func(s *result.Settings) { s.Output.Title = "New" }); err == nil {
		t.Error("an update took a title, which it would not use")
	}
	sameFiles(t, files(dir, ""), before)

	same := guided().Topics
	get(result.Report(ctx, dir, func(s *result.Settings) { s.Topics = same }))
}

func TestZoomRefusesANegativeContext(t *testing.T) {
	query := result.Query{Match: subjects[0].Words}
	_, err := result.Zoom(t.Context(), ran(t), query, t.TempDir(), result.ZoomOptions{Context: -1})
	if err == nil || !strings.Contains(err.Error(), "context is -1") {
		t.Errorf("the error is %v", err)
	}
}

func TestQuestionsRefuseTheSameMistakes(t *testing.T) {
	ctx, dir := t.Context(), ran(t)
	r := get(result.Open(ctx, dir))
	defer r.Close()
	for name, ask := range map[string]func(result.Query) error{
		"select": func(q result.Query) error { return second(result.Select[result.Trend](ctx, dir, q, nil)) },
		"test":   func(q result.Query) error { return second(result.Test(ctx, dir, q, result.TestOptions{})) },
		"terms": func(q result.Query) error {
			q.Match = []string{"the"}
			return second(r.Terms(ctx, q, nil))
		},
		"passages": func(q result.Query) error {
			for _, err := range r.Passages(ctx, q) {
				return err
			}
			return nil
		},
	} {
		for _, theme := range []int{99, -1, -2} {
			wantError(t, name, ask(result.Query{Theme: theme}), result.ErrNoSuchTheme)
		}
		err := ask(result.Query{Theme: 1, From: result.Date{Year: 1900, Month: 13}})
		if err == nil || !strings.Contains(err.Error(), "1900-13") {
			t.Errorf("%s: a thirteenth month gives the error %v", name, err)
		}
	}
}

func TestProgressNeedsNoWatcher(t *testing.T) {
	if _, err := result.Report(result.WithProgress(t.Context(), nil), ran(t), nil); err != nil {
		t.Error(err)
	}
}

func TestAMissingInputDoesNotExist(t *testing.T) {
	missing := []string{filepath.Join(t.TempDir(), "missing.csv")}
	wantError(t, "run", second(result.Run(t.Context(), missing, t.TempDir(), guided())), fs.ErrNotExist)
}

func firstError[T any](items func(func(T, error) bool)) error {
	for _, err := range items {
		return err
	}
	return nil
}

func TestAResultThatIsNotOpenSaysSo(t *testing.T) {
	for _, r := range []*result.Result{{}, nil} {
		_, _, errPeriod := r.FindPeriod("1987")
		for call, err := range map[string]error{
			"Rows":       firstError(result.Rows[result.Theme](r)),
			"Passages":   firstError(r.Passages(t.Context(), result.Query{})),
			"Article":    firstError(r.Article(t.Context(), "1")),
			"Terms":      second(r.Terms(t.Context(), result.Query{Match: []string{"oil"}}, nil)),
			"FindTheme":  second(r.FindTheme("1")),
			"FindPeriod": errPeriod,
			"Close":      r.Close(),
		} {
			if err == nil || !strings.Contains(err.Error(), "result.Open") {
				t.Errorf("%s gave %v", call, err)
			}
		}
	}
}
