package job

import (
	"context"
	"errors"
	"path/filepath"
	"reflect"
	"slices"

	"github.com/themeflow/themeflow/internal/commit"
	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/ingest"
	"github.com/themeflow/themeflow/internal/language/dictionary"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/store"
	"github.com/themeflow/themeflow/internal/topics"
)

// A replacement is a folder that is to get a new result. What it holds may be damaged, or nothing.
// Its checks refuse a new result that would lose the user's work, unless discard is set.
type replacement struct {
	dir     string
	change  *commit.Change
	earlier store.State
	discard bool
	lesson  lesson
	// archive is the new one, once it has been read.
	archive *corpus.Archive
}

// beginReplacing locks the folder for a result that will have these edits. The caller closes it.
func beginReplacing(ctx context.Context, dir string, edits topics.Edits, l lesson, discard bool) (*replacement, error) {
	if dir == "" {
		return nil, errors.New("the name of the result folder is empty")
	}
	change, err := commit.Begin(ctx, dir)
	if err != nil {
		return nil, err
	}
	r := &replacement{dir: dir, change: change, discard: discard, lesson: l}
	// The user's own files of the usual names are refused now, rather than after all the work.
	err = change.Claim(store.ArticlesName, store.PassagesName, store.SkippedName, store.PageName, store.RecordName,
		"themes.csv", "words.csv", "trends.csv")
	if err == nil {
		err = r.checkEdits(edits)
	}
	if err != nil {
		change.Close()
		return nil, err
	}
	if r.earlier.Read(dir) != nil {
		if record, err := store.ReadRecord(dir); err == nil {
			r.earlier = store.State{Origin: record.Origin, Settings: record.Settings}
		}
	}
	return r, nil
}

func (r *replacement) close() {
	if r.archive != nil {
		r.archive.Close()
	}
	r.change.Close()
}

// read stages the new archive, which then goes to the disk while the themes are fitted, and gives it its joined tables.
func (r *replacement) read(ctx context.Context, in ingest.Input, s store.Settings) (notices []reason.Reason, err error) {
	in.Dir = r.change.Path(commit.Store)
	if r.archive, err = ingest.Build(ctx, in, s.Read); err != nil {
		return nil, err
	}
	if err := r.checkUpdates(r.archive); err != nil {
		return nil, err
	}
	r.change.Flush(store.ArchiveName)
	joinNotices, err := r.join(ctx, s.Joins)
	if err != nil {
		return nil, err
	}
	skipped, err := r.archive.Skipped()
	return slices.Concat(skippedNotices(r.dir, skipped, r.archive.Summary().Records), r.archive.Warnings, joinNotices), err
}

func (r *replacement) commit(ctx context.Context, d draft) (*Outcome, error) {
	if err := r.checkEdits(d.editing.Edits); err != nil {
		return nil, err
	}
	if err := r.checkCodes(d.study); err != nil {
		return nil, err
	}
	if err := r.checkAudits(ctx, d.study); err != nil {
		return nil, err
	}
	if err := r.keepAnswers(ctx, &d); err != nil {
		return nil, err
	}
	return d.commit(ctx, r.change, newArticles)
}

// checkEdits refuses to replace edits that were made in the folder by any others.
func (r *replacement) checkEdits(next topics.Edits) error {
	if r.discard || r.lesson.inherits || !r.change.Has(store.EditsName) {
		return nil
	}
	old, err := store.ReadEditing(r.dir)
	if err == nil && (old.Inherited || reflect.DeepEqual(old.Edits, next)) {
		return nil
	}
	return reason.New(reason.WouldLoseWork, "%s holds your edits of its themes, which a new result would lose", r.dir)
}

// checkUpdates refuses an archive that lacks what updates brought to the folder's.
func (r *replacement) checkUpdates(next *corpus.Archive) error {
	if r.discard || len(r.earlier.Origin.Updates) == 0 {
		return nil
	}
	added, corrected := 0, 0
	for _, update := range r.earlier.Origin.Updates {
		added += update.Articles
		corrected += update.Corrected
	}
	lost := added
	if old, err := corpus.Open(filepath.Join(r.dir, commit.Store), dictionary.For); err == nil {
		defer old.Close()
		if missing, err := old.CountMissing(old.Len()-added, next); err == nil {
			lost = missing
		}
		if corrected > 0 {
			if differing, err := old.CountDiffering(next); err == nil {
				corrected = min(corrected, differing)
			}
		}
	}
	what := display.Count(lost, "article")
	if lost == 0 {
		if corrected == 0 {
			return nil
		}
		what = display.Count(corrected, "correction")
	}
	return reason.Wrap(reason.WouldLoseUpdates, reason.New(reason.WouldLoseWork,
		"%s holds %s from updates (%s), which a new result would lose", r.dir, what, store.Sources(r.earlier.Origin.Updates...)))
}
