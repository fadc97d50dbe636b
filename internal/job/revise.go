package job

import (
	"context"
	"slices"

	"github.com/themeflow/themeflow/internal/commit"
	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/store"
	"github.com/themeflow/themeflow/internal/topics/study"
)

// revise loads the result in dir under its write lock, and hands it to do.
func revise(ctx context.Context, dir string, do func(*commit.Change, *store.Contents) (*Outcome, error)) (*Outcome, error) {
	if err := store.Exists(dir); err != nil {
		return nil, err
	}
	change, err := commit.Begin(ctx, dir)
	if err != nil {
		return nil, err
	}
	defer change.Close()
	old, err := store.Load(ctx, dir)
	if err != nil {
		return nil, err
	}
	defer old.Archive.Close()
	return do(change, old)
}

// rewrite commits old under its present settings and edits, and fits nothing.
func rewrite(ctx context.Context, change *commit.Change, old *store.Contents, changed depth, notices ...reason.Reason) (*Outcome, error) {
	s, err := restore(ctx, old)
	if err != nil {
		return nil, err
	}
	return draft{study: s, origin: old.Origin, settings: old.Settings, editing: old.Editing, notices: notices}.commit(ctx, change, changed)
}

func restore(ctx context.Context, c *store.Contents) (*study.Study, error) {
	return study.Restore(ctx, c.Archive, c.Fitted, c.Edits, c.Settings.Options)
}

// Report writes a result's tables, page and figures again, with the themes and passages that it has.
func Report(ctx context.Context, dir string, adjust store.Adjust) (*Outcome, error) {
	return revise(ctx, dir, func(change *commit.Change, old *store.Contents) (*Outcome, error) {
		if err := adjust.Apply(&old.Settings, "Joins", "Cycles", "Graph", "Output"); err != nil {
			return nil, err
		}
		held, columns := old.Archive.Joined(), old.Archive.Summary().Columns
		notices, err := join(ctx, old.Archive, held, old.Settings.Joins)
		if err != nil {
			return nil, err
		}
		if slices.Equal(held, old.Archive.Joined()) {
			return rewrite(ctx, change, old, newPeriods)
		}
		o := old.Settings.Cycles
		for _, name := range []string{o.Group, o.Cluster, o.Period.Column} {
			if isLost(name, columns, old.Archive) {
				return nil, reason.New(reason.JoinInUse, "the result uses the joined column %q, which would go", name)
			}
		}
		return rewrite(ctx, change, old, newColumns, notices...)
	})
}

// isLost reports whether a column was among those before, and is not among the archive's.
func isLost(column string, before []string, archive *corpus.Archive) bool {
	_, errBefore := corpus.FindColumn(before, column)
	_, errNow := corpus.FindColumn(archive.Summary().Columns, column)
	return errBefore == nil && errNow != nil
}

// Load gives the study that a result holds, with its edits applied. The caller closes its Archive.
func Load(ctx context.Context, dir string) (*study.Study, error) { return load(ctx, dir, restore) }

func load(ctx context.Context, dir string, studyOf func(context.Context, *store.Contents) (*study.Study, error)) (*study.Study, error) {
	old, err := store.Load(ctx, dir)
	if err != nil {
		return nil, err
	}
	s, err := studyOf(ctx, old)
	if err != nil {
		old.Archive.Close()
	}
	return s, err
}
