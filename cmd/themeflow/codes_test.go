package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/themeflow/themeflow/internal/must"
)

// saveCodes codes the fixture's early articles. Every seventh gets the code "lot", which no model can learn.
func saveCodes(t *testing.T) (path string, rows int) {
	table := "id,code\n"
	for _, row := range csvRows(t, "../../testdata", "sample-codes.csv") {
		if row["id"] <= fmt.Sprintf("wendle-%03d", earlyArticles) {
			if rows++; rows%7 == 0 {
				row["code"] = "lot"
			}
			table += row["id"] + "," + row["code"] + "\n"
		}
	}
	return save(t, filepath.Join(t.TempDir(), "secret-codes.csv"), table+"secret-id,flood\n"), rows
}

// expectScoresOfExamples counts the accuracy again, from each example's prediction.
func expectScoresOfExamples(t *testing.T, dir string, rows int) {
	t.Helper()
	right, examples := 0.0, csvRows(t, dir, "examples.csv")
	for _, row := range examples {
		if row["code"] == row["predicted"] {
			right++
		}
	}
	got := csvRows(t, dir, "accuracy.csv")[0].number(t, "accuracy")
	if len(examples) != rows || fmt.Sprintf("%.6f", got) != fmt.Sprintf("%.6f", right/float64(rows)) || got < 0.6 || got == 1 {
		t.Errorf("accuracy is %g, but %g of %d examples are right, with %d coded", got, right, len(examples), rows)
	}
}

func TestCodesCarryThroughEveryCommand(t *testing.T) {
	f := newFixture(t)
	codes, rows := saveCodes(t)
	dir := filepath.Join(t.TempDir(), "coded")
	r := succeed(t, "run", f.early, "--codes", codes, "--random-codes", "--by", "month", "--no-quotes", "-o", dir)
	if problem := csvRows(t, dir, "code_problems.csv")[0]; problem["id"] != "secret-id" || problem["row"] != fmt.Sprint(rows+2) ||
		!strings.Contains(r.stderr, "1 row of codes not used") {
		t.Errorf("got %v and %q", problem, r.stderr)
	}
	expectScoresOfExamples(t, dir, rows)
	number := map[string]string{}
	for _, theme := range csvRows(t, dir, "themes.csv") {
		number[theme["name"]] = theme["theme"]
		if name := theme["name"]; name == "lot" && !strings.Contains(theme["weaknesses"], "learnt badly") || name == "flood" && theme["weak"] != "FALSE" {
			t.Errorf("%s has the weaknesses %q", name, theme["weaknesses"])
		}
	}
	if page := contents(t, dir, "report.html"); strings.Contains(page, "secret") || strings.Contains(page, "wendle-0") {
		t.Error("the page names a file or an article")
	}
	if methods := contents(t, dir, "methods.txt"); strings.Contains(methods, "cluster") || !strings.Contains(methods, fmt.Sprintf("from %d coded articles", rows)) {
		t.Errorf("the methods are %s", methods)
	}

	succeed(t, "edit", dir, "--merge", number["flood"]+","+number["rescue"], "--rename", number["flood"]+"=water", "--drop", number["lot"])
	expectScoresOfExamples(t, dir, rows)
	if table := contents(t, dir, "confusion.csv"); !strings.Contains(table, "water,water") || strings.Contains(table, "rescue") || strings.Contains(table, "lot") {
		t.Errorf("after the edits: %s", table)
	}
	edited := snapshot(t, dir)

	again := filepath.Join(t.TempDir(), "again")
	succeed(t, "run", "--like", dir, "-o", again)
	expectSame(t, edited, snapshot(t, again), ".csv")
	save(t, codes, contents(t, codes)+"wendle-001,railway\n")
	if r := succeed(t, "run", "--like", dir, "-o", again, "--discard-edits"); !strings.Contains(r.stderr, "the codes differ") {
		t.Errorf("no notice of other codes: %q", r.stderr)
	}

	must.Succeed(t, os.Remove(codes))
	succeed(t, "update", dir, f.all)
	succeed(t, "report", dir)
	expectSame(t, edited, snapshot(t, dir), "examples.csv")
	succeed(t, "update", dir, "--undo")
	expectSame(t, edited, snapshot(t, dir), ".csv")

	labelled := filepath.Join(t.TempDir(), "labelled")
	succeed(t, "label", f.all, "--model", dir, "-o", labelled)
	expectSame(t, edited, snapshot(t, labelled), "validation.csv")
	if !strings.Contains(contents(t, labelled, "methods.txt"), "another archive") {
		t.Error("the methods do not say where the codes came from")
	}
	invoke(t, "themes", labelled, "--table", "examples").refused(t, 1, "--codes")

	succeed(t, "run", f.early, "--codes", filepath.Join(dir, "examples.csv"), "-o", labelled)
	if got := len(csvRows(t, labelled, "examples.csv")); got != rows {
		t.Errorf("%d of %d examples were read back", got, rows)
	}
}

func TestCodesThatAreRefused(t *testing.T) {
	f := newFixture(t)
	codes, _ := saveCodes(t)
	before := snapshot(t, f.dir)
	for want, flags := range map[string][]string{
		"no file absent.csv":      {"--codes", "absent.csv"},
		"choose one of outlet":    {"--codes", "absent"},
		"the articles' title":     {"--codes", "title"},
		"none are given":          {"--random-codes"},
		"textbook":                {"--codes", codes, "--textbook"},
		"cross-validated instead": {"--codes", codes, "--refits", "2"},
		"k is 2":                  {"--codes", codes, "-k", "2"},
		"not in the archive":      {"--codes", save(t, filepath.Join(t.TempDir(), "other.csv"), "id,code\nx,a\ny,b\n")},
	} {
		invoke(t, append([]string{"run", f.early, "-o", f.dir}, flags...)...).refused(t, 1, want)
	}
	expectSame(t, before, snapshot(t, f.dir), "")
	invoke(t, "tune", f.early, "--codes", codes).refused(t, 2, "none to tune")
}

func TestCodesInTheFolderOfArticlesAreNoArticles(t *testing.T) {
	codes, _ := saveCodes(t)
	folder, dir := filepath.Dir(codes), t.TempDir()
	save(t, filepath.Join(folder, "articles.jsonl"), contents(t, newFixture(t).early))
	if r := succeed(t, "run", folder, "--codes", codes, "-o", dir); !strings.Contains(r.stdout, fmt.Sprintf("Read %d records", earlyArticles)) {
		t.Errorf("got %s", r.stdout)
	}
	if r := succeed(t, "update", dir, folder); r.stderr != "" {
		t.Errorf("the update warns: %s", r.stderr)
	}
}

func TestNumericCodesAreNames(t *testing.T) {
	table, dir := "id,code\n", t.TempDir()
	for i := range 12 {
		table += fmt.Sprintf("wendle-%03d,%d.0\n", 10*i+1, []int{2, 10, 101}[i%3])
	}
	r := succeed(t, "run", newFixture(t).early, "--codes", save(t, filepath.Join(dir, "codes.csv"), table), "-o", dir)
	found := succeed(t, "themes", dir, "--theme", "101", "--format", "csv").stdout
	if !strings.Contains(r.stderr, "the code 2 is theme 1") || !strings.Contains(found, "\n3,101,") {
		t.Errorf("got the warnings %q, and %s", r.stderr, found)
	}
}

func TestWhatIsSaidOfANarrowCodebook(t *testing.T) {
	const sample = "../../testdata/sample.jsonl"
	table := "id,code\n"
	for _, row := range csvRows(t, "../../testdata", "sample-codes.csv") {
		if row["code"] != "railway" {
			row["code"] = "none"
		}
		table += row["id"] + "," + row["code"] + "\n"
	}
	dir := filepath.Join(t.TempDir(), "coded")
	codes := save(t, filepath.Join(t.TempDir(), "codes.csv"), table+"wendle-001,none\n")
	if r := succeed(t, "run", sample, "--codes", codes, "--random-codes", "-o", dir); strings.Contains(r.stderr, "lie in passages") {
		t.Errorf("text that the coders left out is held against the model: %s", r.stderr)
	}
	if methods := contents(t, dir, "methods.txt"); !strings.Contains(methods, "differed on 1 text,") || strings.Contains(methods, "groups") {
		t.Errorf("the methods are %s", methods)
	}
	if r := succeed(t, "label", sample, "--model", dir, "-o", filepath.Join(t.TempDir(), "other")); !strings.Contains(r.stdout, "of another archive") {
		t.Errorf("label says %s", r.stdout)
	}
}

// Every seventh example is coded "lot", which no model can learn.
func TestRandomCodesCorrectTestsAndSharesOfArticles(t *testing.T) {
	f := newFixture(t)
	codes, _ := saveCodes(t)
	for _, measure := range []string{"words", "articles"} {
		dir := filepath.Join(t.TempDir(), "coded")
		succeed(t, "run", f.early, "--codes", codes, "--random-codes", "--by", "week", "--measure", measure, "-o", dir)
		themes := csvRows(t, dir, "themes.csv")
		lot := themes[slices.IndexFunc(themes, func(theme csvRow) bool { return theme["name"] == "lot" })]
		var tested float64 // the break halves the archive
		for _, row := range printedRows(t, "test", dir, "--theme", "lot", "--break", "2011-03-08") {
			if row["effect"] == "mean_before" || row["effect"] == "mean_after" {
				tested += row.number(t, "estimate") / 100 / 2
			}
		}
		own, corrected := lot.number(t, "share"), lot.number(t, "corrected")
		if own > 0.1 || math.Abs(corrected-1.0/7) > 0.02 || math.Abs(tested-corrected) > 0.01 {
			t.Errorf("of %s, the model gives %.3f, the correction %.3f and the test %.3f", measure, own, corrected, tested)
		}
		if measure == "articles" && strings.Contains(contents(t, dir, "methods.txt"), "share of all words") {
			t.Error("the methods speak of words")
		}
	}
}
