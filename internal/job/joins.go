package job

import (
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/commit"
	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/ingest"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/reports"
	"github.com/themeflow/themeflow/internal/store"
)

// readJoins gives the tables of the joins that are wanted. It reads those that are not
// among the tables held, and each takes the place of any earlier one that it replaces.
func readJoins(ctx context.Context, held []*corpus.JoinedTable, wanted []corpus.Join) (tables []*corpus.JoinedTable, notices []reason.Reason, err error) {
	for _, join := range wanted {
		at := slices.IndexFunc(held, func(t *corpus.JoinedTable) bool {
			return t.Checksum == join.Checksum && slices.Equal(t.On, join.On)
		})
		if at >= 0 {
			tables = append(tables, held[at])
			continue
		}
		next, warnings, err := ingest.ReadJoin(ctx, join)
		if err != nil {
			return nil, nil, err
		}
		notices = append(notices, warnings...)
		if join.Checksum != "" && join.Checksum != next.Checksum {
			notices = append(notices, reason.New(reason.RunDiffers, "%s has changed since the earlier run joined it", join.File))
		}
		if at = slices.IndexFunc(tables, func(t *corpus.JoinedTable) bool { return replaces(next, t) }); at < 0 {
			tables = append(tables, next)
			continue
		}
		if lost := columnsLacking(next, tables[at]); len(lost) > 0 {
			notices = append(notices, reason.New(reason.JoinReplaced, "%s replaces the table that was joined from %s, and lacks its columns %s",
				next.File, tables[at].File, display.Few(lost)))
		}
		tables[at] = next
	}
	return tables, notices, nil
}

// replaces reports whether a table is a new version of another: of the same file, or on the same key with some of its columns.
func replaces(next, earlier *corpus.JoinedTable) bool {
	keys, _ := next.KeyColumns()
	earlierKeys, _ := earlier.KeyColumns()
	return filepath.Clean(next.File) == filepath.Clean(earlier.File) ||
		slices.EqualFunc(keys, earlierKeys, strings.EqualFold) && len(columnsLacking(next, earlier)) < len(earlier.Columns)
}

func columnsLacking(t, of *corpus.JoinedTable) []string {
	return slices.DeleteFunc(slices.Clone(of.Columns), func(column string) bool {
		_, err := corpus.FindColumn(t.Columns, column)
		return err == nil
	})
}

func joinsOf(tables []*corpus.JoinedTable) (joins []corpus.Join) {
	for _, t := range tables {
		joins = append(joins, t.Join)
	}
	return joins
}

// join gives an archive the tables that are wanted. One that is new and matches no article is refused.
func join(ctx context.Context, archive *corpus.Archive, held []*corpus.JoinedTable, wanted []corpus.Join) ([]reason.Reason, error) {
	tables, notices, err := readJoins(ctx, held, wanted)
	if err != nil {
		return nil, err
	}
	if err := archive.SetJoined(tables); err != nil {
		return nil, err
	}
	for _, t := range tables {
		if slices.Contains(held, t) {
			continue
		}
		keys, err := archive.Unmatched(ctx, t)
		if err != nil {
			return nil, err
		}
		if ofArticles, ofTable, articles := bySide(keys); articles == archive.Len() {
			if len(ofTable) == 0 {
				return nil, reason.New(reason.NoJoinKey, "no row of %s has a key", t.File)
			}
			return nil, reason.New(reason.NoJoinKey, "no key of %s matches an article: it has %s, and the articles have %s",
				t.File, display.Few(ofTable), display.Few(ofArticles))
		}
	}
	return notices, nil
}

// bySide parts unmatched keys, and counts the articles that have them.
func bySide(keys []corpus.UnmatchedKey) (ofArticles, ofTable []string, articles int) {
	for _, key := range keys {
		articles += key.Articles
		if key.Articles > 0 {
			ofArticles = append(ofArticles, key.Key)
		} else {
			ofTable = append(ofTable, key.Key)
		}
	}
	return ofArticles, ofTable, articles
}

// joinOutputs are the stored tables and the list of their unmatched keys, of which the outcome warns if they may have changed.
func (d draft) joinOutputs(ctx context.Context, change *commit.Change, changed depth, outcome *Outcome) ([]output, error) {
	tables := d.study.Archive.Joined()
	if len(tables) == 0 {
		return nil, nil
	}
	unmatched := make([][]corpus.UnmatchedKey, len(tables))
	for i, t := range tables {
		var err error
		if unmatched[i], err = d.study.Archive.Unmatched(ctx, t); err != nil {
			return nil, err
		}
		if changed >= newColumns {
			outcome.Notices = append(outcome.Notices, unmatchedNotices(t, unmatched[i])...)
		}
	}
	return []output{
		{newColumns, []string{store.JoinsName}, func() error { return store.SaveJoins(change, tables) }},
		fileOutput(change, store.UnmatchedName, func(w io.Writer) error { return reports.WriteUnmatched(w, tables, unmatched) }),
	}, nil
}

func unmatchedNotices(t *corpus.JoinedTable, keys []corpus.UnmatchedKey) (notices []reason.Reason) {
	ofArticles, ofTable, articles := bySide(keys)
	if articles > 0 {
		notices = append(notices, reason.New(reason.UnmatchedKeys, "%s has no row for %s, so its columns are blank in %s; %s lists each",
			t.File, display.Few(ofArticles), display.Count(articles, "article"), store.UnmatchedName))
	}
	if len(ofTable) > 0 {
		notices = append(notices, reason.New(reason.UnmatchedKeys, "%s has %s that no article has: %s; %s lists each",
			t.File, display.Count(len(ofTable), "key"), display.Few(ofTable), store.UnmatchedName))
	}
	return notices
}

// join gives the new archive the tables that the folder holds, and then those that are wanted.
// If the former do not fit it, they are lost only where that is allowed.
func (r *replacement) join(ctx context.Context, wanted []corpus.Join) (notices []reason.Reason, err error) {
	held, err := store.ReadJoins(r.dir, false)
	if err == nil {
		err = r.archive.SetJoined(held)
	}
	if err != nil {
		if !r.discard {
			return nil, reason.New(reason.WouldLoseWork, "%s holds joined columns, which a new result would lose (%v)", r.dir, err)
		}
		held = nil
	}
	var kept []corpus.Join
	for _, t := range held {
		if !slices.ContainsFunc(wanted, func(j corpus.Join) bool { return j.File == t.File }) {
			kept = append(kept, t.Join)
			notices = append(notices, reason.New(reason.JoinKept, "the columns that were joined from %s stay, as in the result that this replaces", t.File))
		}
	}
	warnings, err := join(ctx, r.archive, held, slices.Concat(kept, wanted))
	return append(notices, warnings...), err
}
