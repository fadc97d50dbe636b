package main

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/themeflow/themeflow/internal/must"
)

// format1 is a result that every later version must open. It was made, once, by
//
//	go test ./cmd/themeflow -run TestFormat1 -write-format1
//
// A released format keeps its folder as it is; a new format gets a folder of its own.
const format1 = "../../testdata/format1"

var writeFormat1 = flag.Bool("write-format1", false, "make testdata/format1 again")

// makeFormat1 uses every stored file. The folder keeps its input, but not the bulky page.
func makeFormat1(t *testing.T) {
	lines := slices.Collect(strings.Lines(contents(t, "../../testdata/sample.jsonl")))
	must.Succeed(t, os.RemoveAll(format1))
	must.Succeed(t, os.Mkdir(format1, 0o777))
	t.Chdir(format1)
	save(t, "input.jsonl", strings.Join(lines[:100], ""))
	succeed(t, "run", "input.jsonl", "--to", "2011-03", "-k", "4", "--by", "month", "--group", "outlet", "-o", ".")
	succeed(t, "edit", ".", "--rename", "1=First", "--merge", "3,4")
	succeed(t, "update", ".", "input.jsonl")
	must.Succeed(t, os.Remove("report.html"))
}

func TestFormat1(t *testing.T) {
	if *writeFormat1 {
		t.Run("write", makeFormat1)
	}
	dir := copyFolder(t, format1)
	input := filepath.Join(dir, "input.jsonl")
	if got := succeed(t, "trends", dir, "--format", "csv").stdout; got != contents(t, dir, "trends.csv") {
		t.Errorf("the stored trends read as\n%s", got)
	}

	content := map[string][]rune{}
	for line := range strings.Lines(contents(t, input)) {
		var a struct{ ID, Title, Text string }
		must.Succeed(t, json.Unmarshal([]byte(line), &a))
		content[a.ID] = []rune(a.Title + "\n\n" + a.Text)
	}
	all := quotations(t, dir)
	for _, q := range all {
		if want := string(content[q.ID][q.Start:q.End]); q.Text != want {
			t.Fatalf("got %q, want %q", q.Text, want)
		}
	}
	if want := len(csvRows(t, dir, "passages.csv")); len(all) != want || want == 0 {
		t.Errorf("%d quotations for %d passages", len(all), want)
	}

	// Computed again from the stored model, labels and edits, the counts are the same.
	succeed(t, "report", dir)
	sameCount := func(a, b csvRow) bool {
		return a["period"] == b["period"] && a["theme"] == b["theme"] && a["words"] == b["words"]
	}
	if !slices.EqualFunc(csvRows(t, dir, "trends.csv"), csvRows(t, format1, "trends.csv"), sameCount) {
		t.Errorf("the trends are now\n%s", contents(t, dir, "trends.csv"))
	}
	labelled := t.TempDir()
	succeed(t, "label", input, "--model", dir, "-o", labelled)
	if names := themeNames(t, labelled); !strings.HasPrefix(names, "1=First; 2=") || strings.Contains(names, "4=") {
		t.Errorf("the edits are lost: %s", names)
	}
	if out := succeed(t, "update", dir, input).stdout; !strings.Contains(out, "unchanged") {
		t.Error(out)
	}
}
