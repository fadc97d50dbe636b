//go:build unix

package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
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
