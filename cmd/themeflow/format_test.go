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

// These are results that every later version must open. Each was made, once, by the version that brought its format:
//
//	go test ./cmd/themeflow -run TestStoredFormats -write-format ../../testdata/format4
//
// A released format keeps its folder as it is; a new format gets a folder of its own.
const (
	format1 = "../../testdata/format1"
	format2 = "../../testdata/format2"
	format3 = "../../testdata/format3"
	format4 = "../../testdata/format4"
)

var writeFormat = flag.String("write-format", "", "make this new folder of a stored format")

// makeFormat uses every stored file. The folder keeps its input, but not the bulky page.
func makeFormat(t *testing.T) {
	lines := slices.Collect(strings.Lines(contents(t, "../../testdata/sample.jsonl")))
	codes := slices.Collect(strings.Lines(contents(t, "../../testdata/sample-codes.csv")))
	must.Succeed(t, os.Mkdir(*writeFormat, 0o777))
	t.Chdir(*writeFormat)
	save(t, "input.jsonl", strings.ReplaceAll(strings.Join(lines[:100], ""), `"title":`, `"tags":["local","news"],"title":`))
	save(t, "keywords.txt", "Orchards: orchard, growers\n")
	save(t, "codes.csv", strings.Join(codes[:24], ""))
	save(t, "owners.csv", "outlet,owner\nValley Ledger,north\nWendle Courier,south\n")
	succeed(t, "run", "input.jsonl", "--to", "2011-03", "--keywords", "keywords.txt", "--codes", "codes.csv", "--by", "month", "-o", ".")
	succeed(t, "report", ".", "--join", "owners.csv", "--on", "outlet", "--group", "owner")
	succeed(t, "edit", ".", "--rename", "1=First", "--merge", "3,4", "--hide-word", "station")
	succeed(t, "audit", ".", mail(t, coded(t, ".", "audit")))
	succeed(t, "update", ".", "input.jsonl")
	must.Succeed(t, os.Remove("report.html"))
}

func TestStoredFormats(t *testing.T) {
	if *writeFormat != "" {
		t.Run("write", makeFormat)
	}
	for _, stored := range []string{format1, format2, format3, format4} {
		t.Run(filepath.Base(stored), func(t *testing.T) { checkFormat(t, stored) })
	}
}

func TestStoredListsAreStillLists(t *testing.T) {
	if got, want := len(quotations(t, format4, "--where", "tags=news")), len(csvRows(t, format4, "passages.csv")); got != want {
		t.Errorf("a member of every list selects %d passages of %d", got, want)
	}
}

// keepsLabels checks that a result has every theme's name and every passage of the stored one.
func keepsLabels(t *testing.T, dir, stored string) {
	t.Helper()
	for file, columns := range map[string][]string{"themes.csv": {"theme", "name"}, "passages.csv": {"id", "theme", "start", "end", "evidence"}} {
		rows := csvRows(t, dir, file)
		for _, want := range csvRows(t, stored, file) {
			same := func(row csvRow) bool {
				return !slices.ContainsFunc(columns, func(column string) bool { return row[column] != want[column] })
			}
			if !slices.ContainsFunc(rows, same) {
				t.Fatalf("%s has lost %v", file, want)
			}
		}
	}
}

func checkFormat(t *testing.T, stored string) {
	dir := copyFolder(t, stored)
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
	if !slices.EqualFunc(csvRows(t, dir, "trends.csv"), csvRows(t, stored, "trends.csv"), sameCount) {
		t.Errorf("the trends are now\n%s", contents(t, dir, "trends.csv"))
	}
	for _, file := range []string{"examples.csv", "accuracy.csv"} {
		if want, err := os.ReadFile(filepath.Join(stored, file)); err == nil && contents(t, dir, file) != string(want) {
			t.Errorf("%s is now\n%s", file, contents(t, dir, file))
		}
	}
	labelled := t.TempDir()
	succeed(t, "label", input, "--model", dir, "-o", labelled)
	keepsLabels(t, labelled, stored)
	if out := succeed(t, "update", dir, input).stdout; !strings.Contains(out, "unchanged") {
		t.Error(out)
	}
	succeed(t, "update", dir, "../../testdata/sample.jsonl", "--from", "2011-06")
	keepsLabels(t, dir, stored)
	if len(quotations(t, dir)) < 2*len(all) {
		t.Error("the update added few passages")
	}
}
