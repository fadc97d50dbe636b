package study_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/ingest"
	"github.com/themeflow/themeflow/internal/must"
	"github.com/themeflow/themeflow/internal/planted"
	"github.com/themeflow/themeflow/internal/source"
	"github.com/themeflow/themeflow/internal/topics"
	"github.com/themeflow/themeflow/internal/topics/study"
)

func ExampleRun() {
	ctx := context.Background()
	archive, err := ingest.Read(ctx, []string{"../../../testdata/sample.jsonl"}, ingest.Options{})
	if err != nil {
		panic(err)
	}
	defer archive.Close()
	s, err := study.Run(ctx, archive, study.Options{Topics: topics.Options{K: 10}})
	if err != nil {
		panic(err)
	}
	fmt.Println(len(s.Themes), "themes by", s.Cycles.Options.Period)
	// Output: 10 themes by month
}

var (
	fitted  = planted.Spec{Seed: 1, Periods: 4, Articles: 600, Themes: append(planted.Steady(5), planted.Theme{Weight: planted.Constant(0)})}
	options = study.Options{Topics: topics.Options{K: 5}}
)

func run(t *testing.T) *study.Study {
	archive := must.Get(planted.New(fitted).Read(t.Context()))
	t.Cleanup(func() { archive.Close() })
	return must.Get(study.Run(t.Context(), archive, options))
}

func asJSON(value any) string { return string(must.Get(json.Marshal(value))) }

func TestRestoreAppliesEditsAndLeavesWhatIsStored(t *testing.T) {
	s := run(t)
	stored, before := study.Fitted{Model: s.Model, Labels: s.Labels}, asJSON(s.Fitted.Findings)
	if err := json.Unmarshal([]byte(before), &stored.Findings); err != nil {
		t.Fatal(err)
	}
	if same := must.Get(study.Restore(t.Context(), s.Archive, stored, nil, options)); same.Graph != stored.Graph {
		t.Error("the graph was drawn again")
	}
	edited := must.Get(study.Restore(t.Context(), s.Archive, stored, topics.Edits{{Merge: []int{4, 2}}, {Drop: 1}}, options))
	for i, span := range edited.Graph.Spans {
		if want := []int{1: 0, 2: 4, 3: 3, 4: 4, 5: 5}[s.Graph.Spans[i].Theme]; span.Theme != want {
			t.Errorf("span %d is nearest to theme %d, want %d", span.Number, span.Theme, want)
		}
	}
	d := edited.Diagnoses
	if len(d) != 3 || asJSON(d[0]) != asJSON(s.Diagnoses[2]) || d[1].Theme != 4 || d[1].Coherence >= s.Diagnoses[3].Coherence {
		t.Errorf("theme 3 must keep its diagnosis, and the merged theme 4 lose coherence: %+v", d)
	}
	if asJSON(edited.Fitted.Findings) != before {
		t.Error("the edits changed what is stored")
	}
	longer := options
	longer.Graph.Interval = calendar.Period{Unit: calendar.Year, Count: 2}
	if g := must.Get(study.Restore(t.Context(), s.Archive, stored, nil, longer)).Graph; len(g.Intervals) != 2 {
		t.Errorf("intervals of two years: %v", g.Intervals)
	}
}

func samePlace(a, b topics.Passage) bool {
	return a.Theme == b.Theme && a.Start == b.Start && a.End == b.End
}

func TestOneDateIsLabelledButNotFitted(t *testing.T) {
	s := run(t)
	one := slices.Values([]corpus.Article{{Date: calendar.Date{Year: 2030}, Text: planted.New(fitted).Article(0).Text}})
	archive := must.Get(ingest.Build(t.Context(), ingest.Input{Articles: ingest.Sequence(one), Base: s.Vocabulary}, ingest.Options{}))
	defer archive.Close()
	labelled := must.Get(study.Label(t.Context(), archive, s.Fitted, nil, options))
	if len(labelled.Graph.Spans) != 0 || !slices.EqualFunc(labelled.Labels.Of(0), s.Labels.Of(0), samePlace) {
		t.Errorf("got %d spans and passages %v, want none and %v", len(labelled.Graph.Spans), labelled.Labels.Of(0), s.Labels.Of(0))
	}
	if _, err := study.Run(t.Context(), archive, options); err == nil || !strings.Contains(err.Error(), "every article is dated 2030") {
		t.Errorf("run on one date: %v", err)
	}
}

func TestNoStudyJoinsAModelToAnotherVocabulary(t *testing.T) {
	s := run(t)
	other := must.Get(planted.New(planted.Spec{Seed: 99, Themes: planted.Steady(3), Articles: s.Archive.Len()}).Read(t.Context()))
	defer other.Close()
	_, labelling := study.Label(t.Context(), other, s.Fitted, nil, options)
	_, restoring := study.Restore(t.Context(), other, s.Fitted, nil, options)
	_, updating := study.Update(t.Context(), other, s.Fitted, nil, options)
	for name, err := range map[string]error{"Label": labelling, "Restore": restoring, "Update": updating} {
		if !errors.Is(err, topics.ErrOtherVocabulary) {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

// update adds the articles of a spec to a study.
func update(t *testing.T, s *study.Study, spec planted.Spec) *study.Study {
	path := filepath.Join(t.TempDir(), "new.jsonl")
	file := must.Get(os.Create(path))
	if err := errors.Join(planted.New(spec).WriteJSONLines(t.Context(), file), file.Close()); err != nil {
		t.Fatal(err)
	}
	extended := must.Get(ingest.Extend(t.Context(), s.Archive, ingest.Input{Paths: []string{path}}, ingest.Options{}))
	t.Cleanup(func() { extended.Close() })
	return must.Get(study.Update(t.Context(), extended.Archive, s.Fitted, nil, options))
}

func TestUpdateReportsOnlyWhatIsNew(t *testing.T) {
	s := run(t)
	more := fitted
	more.Draw, more.FirstYear, more.Periods, more.Articles = 1, 2004, 1, 200
	more.Themes = slices.Clone(fitted.Themes)
	more.Themes[0].Weight = planted.Constant(8) // a known theme that surges is not emerging
	alike := update(t, s, more)
	if len(alike.Emerging) != 0 || alike.Graph.Intervals[len(alike.Graph.Intervals)-1].To.Year != 2004 {
		t.Errorf("more of the same gave intervals %v and %+v", alike.Graph.Intervals, alike.Emerging)
	}

	more.Draw, more.FirstYear, more.Themes = 2, 2005, planted.Steady(6)
	found := update(t, alike, more).Emerging
	if len(found) != 1 {
		t.Fatalf("one theme is new, but got %+v", found)
	}
	e := found[0]
	if !slices.Contains(planted.New(more).Words(6, 0)[:5], e.Words[0].Text) || e.Theme != 0 || e.Before != 0 ||
		e.First.Year != 2005 || e.Share < 0.05 || e.Share > 0.12 || slices.Min(e.Examples) < 800 {
		t.Errorf("the new theme has a twelfth of the added text, from 2005: got %+v", e)
	}
}

func TestAnUpdateLabelsAfreshOnlyWhatChanged(t *testing.T) {
	more := fitted
	more.Draw, more.FirstYear, more.Periods, more.Articles = 1, 2004, 1, 100
	first := run(t)
	s := update(t, first, more)
	corrected, other := must.Get(s.Archive.Article(0)), must.Get(s.Archive.Article(1))
	corrected.Text += " " + other.Text
	extended := must.Get(ingest.Extend(t.Context(), s.Archive, ingest.Input{Articles: func(yield func(source.Given, error) bool) {
		yield(source.Given(corrected), nil)
	}}, ingest.Options{}))
	defer extended.Close()
	if kept := extended.Uncorrected; len(kept) < 2 || kept[0] || !kept[1] {
		t.Fatalf("only the first block has a correction, but these are kept: %v", kept)
	}
	got := must.Get(study.Update(t.Context(), extended.Archive, s.Fitted, nil, options)).Fitted.Labels
	want := must.Get(s.Fitted.Model.Label(t.Context(), extended.Archive))
	if asJSON(got.Of(0)) == asJSON(s.Fitted.Labels.Of(0)) || !slices.Equal(got.Articles, want.Articles) {
		t.Errorf("the corrected article keeps its passages, or the articles' themes are not the fresh ones")
	}
	for article := range extended.Len() {
		source := want
		if extended.BlockOf(article) > 0 && article < extended.Founding() {
			source = first.Fitted.Labels
		}
		if !slices.Equal(got.Of(article), source.Of(article)) {
			t.Fatalf("article %d has %v, and should have %v", article, got.Of(article), source.Of(article))
		}
	}
}

func TestEmergingThemesAreCountedInAllTheNewArticles(t *testing.T) {
	more := fitted
	more.Draw, more.FirstYear, more.Periods, more.Articles, more.Themes = 1, 2004, 1, 9000, planted.Steady(6)
	more.Themes[5].Weight = planted.Constant(0.3)
	truth, want := planted.New(more), 0.0
	for i := range more.Articles {
		if truth.Article(i).Passages[0].Theme == 6 {
			want++
		}
	}
	found := update(t, run(t), more).Emerging
	if len(found) != 1 || math.Abs(float64(found[0].Articles)/want-1) > 0.03 || math.Abs(found[0].Share*9000/want-1) > 0.1 {
		t.Errorf("%v of 9,000 articles are on a new theme: got %+v", want, found)
	}
}

func TestAFewMixedArticlesMakeNoEmergingTheme(t *testing.T) {
	many := planted.Spec{Seed: 2, Periods: 4, Articles: 1200, Themes: planted.Steady(40)}
	archive := must.Get(planted.New(many).Read(t.Context()))
	defer archive.Close()
	s := must.Get(study.Run(t.Context(), archive, options))
	for draw := range uint64(6) {
		many.Draw, many.FirstYear, many.Periods, many.Articles = 1+draw, 2004, 1, 20
		if found := update(t, s, many).Emerging; len(found) > 0 {
			t.Errorf("draw %d: %+v", draw, found)
		}
	}
}
