package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/themeflow/themeflow/internal/must"
)

func TestAPeriodNamedByANumberIsNoYear(t *testing.T) {
	dir, table := harbours(t), "year,congress\n"
	for year := 1900; year < 1940; year++ {
		table += fmt.Sprintf("%d,%d\n", year, 100+(year-1900)/2)
	}
	invoke(t, "trends", dir, "--from", "110").refused(t, 2, "no period 110")
	succeed(t, "report", dir, "--join", save(t, dir+"-congresses.csv", table), "--on", "year", "--by", "congress")
	for _, command := range [][]string{{"trends", dir}, {"terms", dir, "quay"}, {"passages", dir}, {"test", dir, "--theme", "1"}} {
		got := printedRows(t, append(command, "--from", "105", "--to", "114")...)
		if want := printedRows(t, append(command, "--from", "1910", "--to", "1929")...); len(got) == 0 || !reflect.DeepEqual(got, want) {
			t.Errorf("%s gives %d rows by congress, and %d by date", command[0], len(got), len(want))
		}
	}
	if said := succeed(t, "test", dir, "--theme", "1", "--break", "110").stdout; !strings.Contains(said, "1 Jan 1920") {
		t.Errorf("the break is not in 1920:\n%s", said)
	}
	figure := filepath.Join(t.TempDir(), "marked.svg")
	succeed(t, "figure", dir, "--mark", "110=Ports", "-o", figure)
	if !strings.Contains(contents(t, figure), "1920-01-01") {
		t.Error("the mark is not in 1920")
	}
}

func TestAQueryWithoutAUseIsNamedByEveryCommand(t *testing.T) {
	dir := harbours(t)
	const want = `"harbor" is not used in the archive; the archive has "harbour"`
	for _, command := range [][]string{
		{"passages", dir},
		{"passages", dir, "--match", "quay"},
		{"zoom", dir, "--match", "quay|oats", "-k", "2", "-o", dir + "-zoom"},
	} {
		if said := succeed(t, append(command, "--match", "harbor")...).stderr; !strings.Contains(said, want) || strings.Contains(said, "background") {
			t.Errorf("%v says %q", command, said)
		}
	}
	succeed(t, "edit", dir, "--drop", printedRows(t, "passages", dir, "--match", "quay")[0]["theme"])
	if said := succeed(t, "passages", dir, "--match", "quay").stderr; !strings.Contains(said, "in the background") {
		t.Errorf("of a dropped theme's word, passages says %q", said)
	}
}

func TestWhatASelectionPassesOverIsCounted(t *testing.T) {
	lines := "date,text\n"
	for i := range 120 {
		lines += fmt.Sprintf("%d,%s\n", 1900+i/4,
			[]string{"harvest barley plough meadow e-mail", "harbour anchor vessel quay Email"}[i%2]+fmt.Sprint(" number ", i))
	}
	dir := filepath.Join(t.TempDir(), "out")
	succeed(t, "run", save(t, dir+".csv", lines), "--language", "en", "--keep-boilerplate", "-k", "2", "-o", dir)
	for flags, want := range map[string]string{
		"e-mail":        `misses 60 uses without the hyphen; the query "e-mail|email"`,
		"e-mail|email":  "",
		"barley-plough": "",
	} {
		said := succeed(t, append([]string{"terms", dir}, strings.Fields(flags)...)...).stderr
		if !strings.Contains(said, want) || want == "" && said != "" {
			t.Errorf("%s warns %q, want %q", flags, said, want)
		}
	}
}

func TestAListMatchesEachOfItsMembers(t *testing.T) {
	type row struct {
		places        []string
		firm, surname string
	}
	rows := []row{
		{[]string{"japan"}, "Smith", "a"}, {[]string{"usa", "Japan", "japan"}, "Smith; Sons", "b"},
		{[]string{"usa", "uk"}, "Jones", "c"}, {[]string{}, "Jones", "d"},
	}
	files := map[string]string{"csv": "date,places,firm,text\n"}
	for i := range 120 {
		r := rows[i%4]
		text := []string{"harvest barley plough meadow", "harbour anchor vessel quay"}[i/4%2] + fmt.Sprint(" number ", i)
		// No person is ever listed alone, so only the file can tell that these are lists.
		files["jsonl"] += string(must.Get(json.Marshal(map[string]any{
			"date": fmt.Sprint(1900 + i/8), "places": r.places, "people": []string{r.surname, "Law; Order"}, "firm": r.firm, "text": text,
		}))) + "\n"
		if i%8 == 2 {
			r.places = []string{"uk", "japan"}
		}
		files["csv"] += fmt.Sprintf("%d,%s,%s,%s\n", 1900+i/8, strings.Join(r.places, ";"), r.firm, text)
		files["ris"] += fmt.Sprintf("TY  - JOUR\nPY  - %d\nAB  - %s\nKW  - all\nKW  - %s\nER  - \n\n", 1900+i/8, text, r.surname)
	}
	for kind, counts := range map[string]map[string]int{
		"jsonl": {
			"places=japan": 60, "places!=japan": 60, "places=(blank)": 30, "places=usa; uk": 30,
			"people=b": 30, "people=law; order": 120, "firm=Smith": 30,
		},
		"csv": {"places=japan": 75, "places!=usa": 75, "firm=Smith": 30},
		"ris": {"keywords=c": 30},
	} {
		dir := filepath.Join(t.TempDir(), "out")
		run := []string{"run", save(t, dir+"."+kind, files[kind]), "--language", "en", "--keep-boilerplate", "-k", "2", "-o"}
		succeed(t, append(run, dir)...)
		for where, want := range counts {
			succeed(t, append(run, dir+"2", "--where", where)...)
			total := printedRows(t, "terms", dir, "number", "--table", "totals", "--where", where)[0].number(t, "all_articles")
			if read := len(csvRows(t, dir+"2", "articles.csv")); read != want || int(total) != want {
				t.Errorf("%s, %s: run keeps %d articles and terms %v, want %d", kind, where, read, total, want)
			}
		}
		if kind != "jsonl" {
			continue
		}
		succeed(t, "report", dir, "--group", "places")
		sizes := map[string]string{}
		for _, group := range csvRows(t, dir, "groups.csv") {
			sizes[strings.ToLower(group["group"])] = group["group_articles"]
		}
		if want := map[string]string{"japan": "60", "usa": "60", "uk": "30", "(blank)": "30"}; !maps.Equal(sizes, want) {
			t.Errorf("the groups are %v, want %v", sizes, want)
		}
		invoke(t, "test", dir, "--theme", "1", "--covariates", "places").refused(t, 1, "holds lists", "trends --group")
	}
}
