package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/themeflow/themeflow/internal/must"
)

func twoSubjects(i int) string {
	return []string{"harvest barley plough meadow", "harbour anchor vessel quay"}[i%2] + fmt.Sprint(" number ", i)
}

func runSmall(t *testing.T, args ...string) (dir string) {
	t.Helper()
	dir = filepath.Join(t.TempDir(), "out")
	succeed(t, append([]string{"run", "--language", "en", "--keep-boilerplate", "-k", "2", "-o", dir}, args...)...)
	return dir
}

func expectGroups(t *testing.T, dir, column string, want map[string]string) {
	t.Helper()
	sizes := map[string]string{}
	for _, group := range printedRows(t, "trends", dir, "--table", "groups", "--group", column) {
		sizes[group["group"]] = group["group_articles"]
	}
	if !maps.Equal(sizes, want) {
		t.Errorf("the groups by %s are %v, want %v", column, sizes, want)
	}
}

// No member stands alone, so only the files can tell that these are lists.
func TestListsLastThroughJoinsAndZooms(t *testing.T) {
	var lines string
	for i := range 120 {
		firms := [][]string{{"Smith", "Law"}, {"Smith", "Jones"}, {"Jones", "Smith"}}[i%3]
		lines += string(must.Get(json.Marshal(map[string]any{"date": fmt.Sprint(1900 + i/60), "firms": firms, "text": twoSubjects(i)}))) + "\n"
	}
	input := save(t, filepath.Join(t.TempDir(), "a.jsonl"), lines)
	dir := runSmall(t, input, "--group", "firms")
	blocs := save(t, dir+".json", `[{"year": 1900, "bloc": ["p", "q"]}, {"year": 1901, "bloc": ["p", "r"]}]`)
	succeed(t, "report", dir, "--join", blocs, "--on", "year")
	succeed(t, "zoom", dir, "--match", "number", "-k", "2", "-o", dir+"-zoom")
	for _, result := range []string{dir, dir + "-zoom"} {
		expectGroups(t, result, "firms", map[string]string{"Law": "40", "Smith": "120", "Jones": "80"})
		expectGroups(t, result, "bloc", map[string]string{"p": "120", "q": "60", "r": "60"})
	}
	if methods := contents(t, dir, "methods.txt"); !strings.Contains(methods, "counts in the group of each") {
		t.Error(methods)
	}
}

func TestARunSelectsByTheListsOfItsMetadata(t *testing.T) {
	t.Chdir(t.TempDir())
	must.Succeed(t, os.Mkdir("texts", 0o777))
	table := "file,date,tags\n"
	for i := range 120 {
		save(t, fmt.Sprintf("texts/a%d.txt", i), twoSubjects(i))
		table += fmt.Sprintf("a%d.txt,%d,%s\n", i, 1900+i/8, []string{"japan", "usa; japan", "usa"}[i%3])
	}
	dir := runSmall(t, "texts", "--metadata", save(t, "table.csv", table), "--where", "tags=japan")
	if got := len(csvRows(t, dir, "articles.csv")); got != 80 {
		t.Errorf("%d articles are kept, of 80", got)
	}
}

func TestAGroupsWordingLeavesOutArticlesOfSeveralGroups(t *testing.T) {
	table := "date,tags,text\n"
	for i := range 600 {
		tags, word := []string{"north", "south", "north; south"}[i%3], []string{"rye", "rye", "millet"}[i%3]
		if i%3 == 0 && i%5 > 0 {
			word = "oats"
		}
		table += fmt.Sprintf("%d,%s,%s %s\n", 1900+i/60, tags, twoSubjects(i), word)
	}
	dir := runSmall(t, save(t, filepath.Join(t.TempDir(), "a.csv"), table), "--no-phrases", "--group", "tags")
	words := map[string]string{}
	for _, row := range printedRows(t, "trends", dir, "--table", "group_words", "--theme", "1") {
		words[row["word"]] = row["group"]
	}
	if words["oats"] != "north" || words["millet"] != "" {
		t.Errorf("the groups' words are %v", words)
	}
}
