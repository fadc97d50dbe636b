//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/themeflow/themeflow/internal/must"
)

func sampleLines(t *testing.T) []string {
	return slices.Collect(strings.Lines(contents(t, "../../testdata/sample.jsonl")))
}

func saveLines(t *testing.T, lines []string) string {
	return save(t, filepath.Join(t.TempDir(), "news.jsonl"), strings.Join(lines, ""))
}

// tables reads the CSV files of a result.
func tables(t *testing.T, dir string) map[string]string {
	files := snapshot(t, dir)
	maps.DeleteFunc(files, func(name, _ string) bool { return filepath.Ext(name) != ".csv" })
	return files
}

func TestTheOrderOfRecordsAndFilesChangesNothing(t *testing.T) {
	lines := sampleLines(t)
	for i, line := range lines[:20] { // reprints on the same day
		lines = append(lines, strings.Replace(line, `"wendle-`, fmt.Sprintf(`"again-%d-`, i), 1))
	}
	run := func(inputs ...string) map[string]string {
		dir := t.TempDir()
		perform(t, append([]string{"run", "-k", "10", "-o", dir}, inputs...)...)
		return tables(t, dir)
	}
	want := run(saveLines(t, lines))
	slices.Reverse(lines)
	expectSame(t, want, run(saveLines(t, lines)), "")
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
	expectSame(t, want, run(saveLines(t, lines[400:]), saveLines(t, lines[:30]), saveLines(t, lines[30:400])), "")
}

func TestManySmallUpdatesGiveWhatOneGives(t *testing.T) {
	lines, once := sampleLines(t), t.TempDir()
	first := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, `"date":"2012-07`) })
	perform(t, "run", saveLines(t, lines[:first]), "-k", "8", "-o", once)
	often := copyFolder(t, once)
	perform(t, "update", once, saveLines(t, lines[first:]))
	for few := range slices.Chunk(lines[first:], 7) {
		perform(t, "update", often, saveLines(t, few))
	}
	expectSame(t, tables(t, once), tables(t, often), "")
	if emerging := contents(t, often, "emerging.csv"); !strings.Contains(emerging, "court") {
		t.Errorf("the emerging themes are\n%s", emerging)
	}
}

// record gives the fields of a line of the sample.
func record(t *testing.T, line string) (fields map[string]string) {
	must.Succeed(t, json.Unmarshal([]byte(line), &fields))
	return fields
}

// changed gives the lines with each record as change leaves it.
func changed(t *testing.T, lines []string, change func(i int, fields map[string]string)) (all []string) {
	for i, line := range lines {
		fields := record(t, line)
		change(i, fields)
		all = append(all, string(must.Get(json.Marshal(fields)))+"\n")
	}
	return all
}

func TestAnUpdateFromTheParentFolderCountsNoArticleTwice(t *testing.T) {
	folder, dir := t.TempDir(), t.TempDir()
	for i, line := range sampleLines(t)[:45] {
		a, part := record(t, line), filepath.Join(folder, []string{"jan", "feb"}[i/30])
		must.Succeed(t, os.MkdirAll(part, 0o777))
		save(t, filepath.Join(part, a["date"]+" "+a["id"]+".txt"), a["text"])
	}
	perform(t, "run", filepath.Join(folder, "jan"), "-k", "3", "-o", dir)
	for _, input := range []string{folder, filepath.Join(folder, "feb")} {
		perform(t, "update", dir, input)
		expectArticles(t, dir, 45)
	}
}

func TestAnUpdateCorrectsArticlesAndAddsNoCopies(t *testing.T) {
	lines, dir := sampleLines(t), t.TempDir()
	sample := saveLines(t, lines)
	perform(t, "run", sample, "-k", "10", "-o", dir)
	before := tables(t, dir)
	withCRLF := changed(t, lines, func(_ int, a map[string]string) { a["text"] = strings.ReplaceAll(a["text"], "\n", "\r\n") + "\r\n" })
	if r := perform(t, "update", dir, saveLines(t, withCRLF)); !strings.Contains(r.stdout, "No new articles") {
		t.Errorf("other line ends give %+v", r)
	}

	corrections := changed(t, lines[:4], func(i int, a map[string]string) {
		column := []string{"text", "text", "outlet", "date"}[i]
		a[column] = []string{a["text"] + " ", "Update: " + a["text"], "Mended", "2012-05-05"}[i]
	})
	if r := perform(t, "update", dir, saveLines(t, corrections)); !strings.Contains(r.stdout, "Added 0 articles, and corrected 3 articles") {
		t.Errorf("the corrections give %+v", r)
	}
	expectArticles(t, dir, len(lines))
	rows := csvRows(t, dir, "articles.csv")
	if rows[2]["outlet"] != "Mended" || rows[3]["date"] != "2012-05-05" || !strings.Contains(perform(t, "passages", dir, "--article", rows[1]["id"], "--format", "csv").stdout, "Update: ") {
		t.Errorf("the articles are %v", rows[:4])
	}
	attempt(t, "run", sample, "-k", "10", "-o", dir).refused(t, 1, "3 corrections", "--discard-edits")
	perform(t, "update", dir, "--undo")
	expectSame(t, before, tables(t, dir), "")
}

func TestOverlappingDownloadsGiveTheSameArticlesBothWays(t *testing.T) {
	for _, withIDs := range []bool{true, false} {
		download := func(lines []string, day string) string {
			return saveLines(t, changed(t, lines, func(_ int, a map[string]string) {
				if a["retrieved"] = day; !withIDs {
					delete(a, "id")
				}
			}))
		}
		lines, together, inTurn := sampleLines(t), t.TempDir(), t.TempDir()
		first, second := download(lines[:70], "2024-01-01"), download(lines[35:108], "2024-02-01")
		perform(t, "run", first, second, "-k", "3", "-o", together)
		perform(t, "run", first, "-k", "3", "-o", inTurn)
		perform(t, "update", inTurn, second)
		expectArticles(t, together, 108)
		expectArticles(t, inTurn, 108)
	}
}

func TestAnUpdateSkipsWildDatesAsARunDoes(t *testing.T) {
	f := newFixture(t)
	periods := contents(t, f.dir, "periods.csv")
	for _, date := range []string{"0212-06-01", "2111-03-01", "1970-01-01"} {
		wild := save(t, filepath.Join(t.TempDir(), "wild.csv"), "id,date,text\nx,"+date+",The river rose.\n")
		if r := perform(t, "update", f.dir, wild); !strings.Contains(r.stderr, "wild date") || contents(t, f.dir, "periods.csv") != periods {
			t.Fatalf("%s gives %+v", date, r)
		}
	}
}
