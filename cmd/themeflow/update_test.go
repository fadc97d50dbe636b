package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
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
