package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/themeflow/themeflow/internal/must"
	"github.com/themeflow/themeflow/internal/progress"
	"github.com/themeflow/themeflow/reports/result"
)

func TestUpdateSaysWhenOldTextsComeUnderNewIDs(t *testing.T) {
	f := newFixture(t)
	old := len(csvRows(t, f.dir, "articles.csv"))
	again := save(t, filepath.Join(t.TempDir(), "again.jsonl"), strings.ReplaceAll(contents(t, f.early), `"wendle-`, `"again-`))
	if r := succeed(t, "update", f.dir, again, "--drop-duplicates"); !strings.Contains(r.stdout, "No new articles") {
		t.Errorf("with --drop-duplicates: %s", r.stdout)
	}
	if r := succeed(t, "update", f.dir, again); !strings.Contains(r.stderr, fmt.Sprintf("%d of the %d added", old, old)) {
		t.Errorf("the warnings are %q", r.stderr)
	}
}

func TestUpdateCountsOnlyTheRecordsThatItSkips(t *testing.T) {
	f := newFixture(t)
	succeed(t, "run", f.early, "--to", "2011-03", "-k", "4", "-o", f.dir)
	added := earlyArticles - len(csvRows(t, f.dir, "articles.csv"))
	undated := save(t, filepath.Join(t.TempDir(), "undated.csv"), "date,text\n,A story without a date.\n2011-04-02,A story with one.\n")
	want := fmt.Sprintf("skipped 1 of %d records", added+2)
	if r := succeed(t, "update", f.dir, f.early, undated); added == 0 || !strings.Contains(r.stderr, want) {
		t.Errorf("want %q, got %q", want, r.stderr)
	}
}

func TestUpdatePassesOverOnlyWhatItHasRead(t *testing.T) {
	f := newFixture(t)
	isParsed := func(args ...string) (parsed bool) {
		ctx := progress.Watch(t.Context(), func(label string, _ int64) progress.Task {
			if label == "Reading" {
				parsed = true
			}
			return progress.Start(t.Context(), "", 0)
		})
		_, err := result.Update(ctx, f.dir, args, nil)
		must.Succeed(t, err)
		return parsed
	}
	more := save(t, filepath.Join(t.TempDir(), "more.csv"), "date,text\n2011-04-02,The river rose.\n")
	if !isParsed(more) || isParsed(more) || isParsed(f.early) {
		t.Error("want a new file to be parsed once, and the run's not at all")
	}
	save(t, more, "date,text\n2011-04-02,The river fell.\n")
	if r := succeed(t, "update", f.dir, more); !strings.Contains(r.stdout, "Added 1 article") {
		t.Errorf("a changed file of the same size gave %+v", r)
	}
}
