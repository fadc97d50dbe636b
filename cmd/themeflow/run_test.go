package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/themeflow/themeflow/internal/must"
	"github.com/themeflow/themeflow/internal/parallel"
)

func TestTablesAgree(t *testing.T) {
	dir := newFixture(t).dir
	fromPassages, ofArticle, ofPeriod := map[[2]string]float64{}, map[[2]string]float64{}, map[string]float64{}
	for _, p := range csvRows(t, dir, "passages.csv") {
		fromPassages[[2]string{p["date"][:7], p["theme"]}] += p.number(t, "words")
		ofArticle[[2]string{p["id"], p["theme"]}] += p.number(t, "words")
	}
	articles := csvRows(t, dir, "articles.csv")
	for _, a := range articles {
		ofPeriod[a["date"][:7]] += a.number(t, "words")
		if want := ofArticle[[2]string{a["id"], a["theme"]}] / a.number(t, "words"); math.Abs(a.number(t, "share")-want) > 1e-6 || a["outlet"] == "" {
			t.Errorf("article %v: want share %v, and an outlet", a, want)
		}
	}
	shares := map[string]float64{}
	for _, row := range csvRows(t, dir, "trends.csv") {
		shares[row["period"]] += row.number(t, "share")
		if want := fromPassages[[2]string{row["period"], row["theme"]}]; row["theme"] != "0" && row.number(t, "words") != want {
			t.Errorf("trend %v: its passages have %v words", row, want)
		}
	}
	for _, p := range csvRows(t, dir, "periods.csv") {
		if p.number(t, "words") != ofPeriod[p["period"]] || math.Abs(shares[p["period"]]-1) > 1e-8 {
			t.Errorf("period %v: its articles have %v words, and its shares sum to %v", p, ofPeriod[p["period"]], shares[p["period"]])
		}
	}
	if len(articles) != earlyArticles || len(fromPassages) == 0 || len(shares) != len(ofPeriod) {
		t.Errorf("%d articles, %d periods, passages in %d", len(articles), len(shares), len(fromPassages))
	}

	for command, tables := range map[string]string{"themes": "themes words relations", "trends": "trends periods events phases characteristic changing_words eras rewordings", "evolution": "spans transitions threads span_events"} {
		for _, table := range strings.Fields(tables) {
			if succeed(t, command, dir, "--table", table, "--format", "csv").stdout != contents(t, dir, table+".csv") {
				t.Errorf("%s --table %s is not its file", command, table)
			}
			var objects []map[string]any
			must.Succeed(t, json.Unmarshal([]byte(succeed(t, command, dir, "--table", table, "--format", "json").stdout), &objects))
			if want := len(csvRows(t, dir, table+".csv")); len(objects) != want {
				t.Errorf("%s has %d objects for %d rows", table, len(objects), want)
			}
		}
	}
}

func TestSameBytesAtAnyThreads(t *testing.T) {
	defer parallel.SetWorkers(parallel.Workers())
	var results []map[string]string
	for _, threads := range []string{"1", "2"} {
		dir := t.TempDir()
		succeed(t, "run", "../../testdata/sample.jsonl", "--group", "outlet", "--threads", threads, "-o", dir)
		results = append(results, snapshot(t, dir))
	}
	expectSame(t, results[0], results[1], "")
}

type quotation struct {
	ID, Date, Text    string
	Theme, Start, End int
}

func quotations(t *testing.T, args ...string) (all []quotation) {
	t.Helper()
	must.Succeed(t, json.Unmarshal([]byte(succeed(t, append([]string{"passages", "--format", "json"}, args...)...).stdout), &all))
	return all
}

func TestAwkwardTextSurvives(t *testing.T) {
	var input strings.Builder
	content := map[string][]rune{}
	for line := range strings.Lines(contents(t, newFixture(t).early)) {
		var a map[string]string
		must.Succeed(t, json.Unmarshal([]byte(line), &a))
		a["title"] = "=SUM(A1) \x1b[31m" + a["title"]
		a["text"] = strings.ReplaceAll(a["text"], ", ", ", café 🌊 «ﬁne» ")
		a["Theme"], a["change"] = "theirs", "-3.5"
		content[a["id"]] = []rune(a["title"] + "\n\n" + a["text"])
		must.Succeed(t, json.NewEncoder(&input).Encode(a))
	}
	input.WriteString(`{"id": "undated", "date": "", "text": "The river rose."}` + "\n")
	dir := t.TempDir()
	path := save(t, filepath.Join(t.TempDir(), "awkward.jsonl"), input.String())
	if r := succeed(t, "run", path, "-k", "5", "-o", dir); !strings.Contains(r.stderr, "1 of 151") || !strings.Contains(r.stdout, "151 records") {
		t.Errorf("the skipped record is not counted: %+v", r)
	}
	must.Succeed(t, os.Remove(path))

	all := quotations(t, dir)
	for _, q := range all {
		if want := string(content[q.ID][q.Start:q.End]); q.Text != want {
			t.Fatalf("got %q, want %q", q.Text, want)
		}
	}
	if rows := csvRows(t, dir, "passages.csv"); len(all) != len(rows) || len(all) == 0 {
		t.Fatalf("%d quotations for %d passages", len(all), len(rows))
	}
	var whole string
	for _, piece := range quotations(t, dir, "--article", all[0].ID) {
		whole += piece.Text
	}
	if whole != string(content[all[0].ID]) {
		t.Errorf("--article gave %q", whole)
	}
	if a := csvRows(t, dir, "articles.csv")[0]; !strings.HasPrefix(a["title"], "'=SUM") || a["input_Theme"] != "theirs" || a["change"] != "-3.5" {
		t.Errorf("got %q", a)
	}
	if skipped := csvRows(t, dir, "skipped.csv"); len(skipped) != 1 || skipped[0]["id"] != "undated" || skipped[0]["reason"] == "" {
		t.Errorf("got %q", skipped)
	}
	if out := succeed(t, "passages", dir).stdout; strings.ContainsRune(out, 0x1b) || !strings.Contains(out, "=SUM") {
		t.Errorf("got %q", out)
	}
}

func TestPassageQueries(t *testing.T) {
	dir := newFixture(t).dir
	succeed(t, "report", dir, "--by", "quarter")
	want := map[quotation]bool{}
	for _, q := range quotations(t, dir) {
		if q.Theme == 1 && q.Date >= "2011-02" && q.Date < "2011-07" {
			want[q] = true
		}
	}
	for limit, count := range map[int]int{0: len(want), 3: 3, 1000: len(want)} {
		got := quotations(t, dir, "--theme", "1", "--from", "2011-02", "--to", "2011-q2", "--limit", fmt.Sprint(limit))
		for _, q := range got {
			if !want[q] {
				t.Errorf("unwanted: %v", q)
			}
		}
		if len(got) != count || count == 0 {
			t.Errorf("--limit %d: got %d, want %d", limit, len(got), count)
		}
	}
	for i, q := range quotations(t, dir, "--limit", "7") {
		if q.Theme != i%5+1 {
			t.Errorf("passage %d is of theme %d", i, q.Theme)
		}
	}
}

func TestReportEqualsARun(t *testing.T) {
	f := newFixture(t)
	first := snapshot(t, f.dir)
	must.Succeed(t, os.Remove(filepath.Join(f.dir, "passages.csv")))
	succeed(t, "report", f.dir, "--by", "week", "--group", "outlet")
	fresh := t.TempDir()
	succeed(t, "run", f.early, "-k", "5", "--by", "week", "--group", "outlet", "-o", fresh)
	expectSame(t, snapshot(t, fresh), snapshot(t, f.dir), "")

	succeed(t, "report", f.dir, "--by", "month", "--group", "")
	expectSame(t, first, snapshot(t, f.dir), "")
}

func TestLikeCanTurnAReadingFlagOff(t *testing.T) {
	f, again := newFixture(t), t.TempDir()
	succeed(t, "run", f.early, "-k", "4", "--no-phrases", "--keep-boilerplate", "--min-count", "2", "--language", "en", "--from", "2011", "--where", "outlet!=x", "--text", "text", "-o", f.dir)
	succeed(t, "run", "--like", f.dir, "--no-phrases=false", "--min-count", "0", "--language", "", "--from", "", "--where", "", "--text", "", "-o", again)
	if record := strings.Join(strings.Fields(contents(t, again, "run.json")), ""); !strings.Contains(record, `"read":{"keep_boilerplate":true}`) {
		t.Errorf("got %s", record)
	}
}

func TestLike(t *testing.T) {
	f := newFixture(t)
	keywords := save(t, filepath.Join(t.TempDir(), "keywords.txt"), "Sport: football, striker, xylograph\n")
	if r := succeed(t, "run", f.early, "-k", "4", "--seed", "7", "--keywords", keywords, "--window", "3", "--refits", "2", "-o", f.dir); !strings.Contains(r.stderr, "xylograph") {
		t.Errorf("the absent keyword is not reported: %q", r.stderr)
	}
	must.Succeed(t, os.Remove(keywords))
	succeed(t, "edit", f.dir, "--drop", "4")
	record, again := filepath.Join(f.dir, "run.json"), t.TempDir()
	if r := succeed(t, "run", "--like", record, "-o", again); strings.Contains(r.stderr, "differ") {
		t.Error(r.stderr)
	}
	expectSame(t, snapshot(t, f.dir), snapshot(t, again), ".csv")
	if first := csvRows(t, again, "themes.csv")[0]; first["name"] != "Sport" || first["recurrence"] == "" {
		t.Errorf("got %q", first)
	}

	other := t.TempDir()
	r := succeed(t, "run", f.all, "--like", record, "--refits", "0", "-o", other)
	if !strings.Contains(r.stderr, "inputs differ") || len(csvRows(t, other, "themes.csv")) != 4 {
		t.Errorf("got %+v", r)
	}
	altered := save(t, filepath.Join(t.TempDir(), "run.json"), strings.Replace(contents(t, record), `"figures": null`, `"figures": ["x/../../../a.svg"]`, 1))
	invoke(t, "run", "--like", altered, "--refits", "0", "-o", other).refused(t, 1, "not a format")
}
