package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
)

func TestAStrayDateIsOneOfTheWholeArchive(t *testing.T) {
	for _, stray := range []string{"2001", "2021"} {
		lines := strings.SplitAfter(contents(t, "../../testdata/sample.jsonl"), "\n")
		for i := range 3 {
			lines[100+i] = strings.Replace(lines[100+i], `"date":"2011`, `"date":"`+stray, 1)
		}
		dir := filepath.Join(t.TempDir(), "out")
		succeed(t, "run", save(t, dir+".jsonl", strings.Join(lines, "")), "-k", "10", "-o", dir)
		for _, table := range []string{"spans.csv", "events.csv"} {
			if rows := contents(t, dir, table); strings.Contains(rows, stray+"-") {
				t.Errorf("%s has a date of %s", table, stray)
			}
		}
		if said := succeed(t, "test", dir, "--theme", "1").stderr; !strings.Contains(said, "far from the rest: 3 articles") {
			t.Errorf("test says %q", said)
		}
	}

	table := "date,side,text\n"
	for i := range 400 {
		table += fmt.Sprintf("%d,%t,%s\n", 1900+i/10, i < 190 || i == 399, twoSubjects(2*i+i%3/2))
	}
	dir := runSmall(t, save(t, filepath.Join(t.TempDir(), "a.csv"), table), "--by", "year")
	if r := succeed(t, "test", dir, "--theme", "1", "--where", "side=true"); !strings.Contains(r.stdout, "in 191 articles") {
		t.Errorf("a selection's last article is left out:\n%s%s", r.stdout, r.stderr)
	}
}

func TestAnUpdateAsksAgainFromWhenDaysAreCounted(t *testing.T) {
	counts := func(first int) string {
		table := "date,text\n"
		for i := first; i < first+60; i++ {
			table += fmt.Sprintf("%d,%s\n", 15000+10*i, twoSubjects(i))
		}
		return save(t, filepath.Join(t.TempDir(), "a.csv"), table)
	}
	dir := runSmall(t, counts(0), "--days-since", "stata")
	invoke(t, "update", dir, counts(60)).refused(t, 1, "counts of days", "--days-since")
}

func TestGroupsThatAreErasGetAWarning(t *testing.T) {
	table := "date,half,turn,text\n"
	for i := range 800 {
		table += fmt.Sprintf("%d,%d,%d,%s\n", 1900+i/20, i/400, i%2, twoSubjects(i/400+2*i+i%7/6))
	}
	dir := runSmall(t, save(t, filepath.Join(t.TempDir(), "a.csv"), table), "--by", "year")
	for column, want := range map[string]bool{"half": true, "turn": false} {
		said := succeed(t, "report", dir, "--group", column).stderr
		if strings.Contains(said, "of other times") != want || strings.Contains(contents(t, dir, "report.html"), `"era":true`) != want {
			t.Errorf("by %s, report says %q", column, said)
		}
	}
}
