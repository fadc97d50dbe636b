//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/themeflow/themeflow/internal/must"
)

type sampleArticle struct{ Date, Outlet, Title, Text string }

func sampleArticles(t *testing.T, path string) (articles []sampleArticle) {
	for line := range strings.Lines(contents(t, path)) {
		var a sampleArticle
		must.Succeed(t, json.Unmarshal([]byte(line), &a))
		articles = append(articles, a)
	}
	return articles
}

var notLetters = regexp.MustCompile(`\\u[0-9a-f]{4}|[^\pL\pN]`)

// titlesShown searches a result's report for every title, ignoring case, punctuation and spaces.
func titlesShown(t *testing.T, dir string, articles []sampleArticle) (shown []string) {
	letters := func(text string) string { return notLetters.ReplaceAllString(strings.ToLower(text), "") }
	page := letters(contents(t, dir, "report.html"))
	for _, a := range articles {
		if strings.Contains(page, letters(a.Title)) {
			shown = append(shown, a.Title)
		}
	}
	return shown
}

func TestNoQuotesShowsNoTitle(t *testing.T) {
	articles := sampleArticles(t, newFixture(t).all)
	slug := func(i int) string { return strings.ToLower(strings.ReplaceAll(articles[i].Title, " ", "-")) }

	var rows strings.Builder
	folder := filepath.Join(t.TempDir(), slug(0))
	must.Succeed(t, os.Mkdir(folder, 0o777))
	for i, a := range articles {
		switch i % 20 { // rows whose cells have slipped
		case 7:
			a.Date = a.Title
		case 8:
			a.Outlet = a.Title
		}
		address := "https://paper.example/" + slug(i)
		must.Succeed(t, json.NewEncoder(&rows).Encode(map[string]string{"id": address, "link": address, "thread": "Re: " + articles[i-i%4].Title,
			"date": a.Date, "outlet": a.Outlet, "title": a.Title, "text": a.Text}))
		name := fmt.Sprintf("%s_%s.txt", articles[i].Date, strings.ToUpper(slug(i)))
		if i%20 == 3 { // files that give a warning
			name += ".wpd"
		}
		save(t, filepath.Join(folder, name), a.Text)
	}
	table := save(t, filepath.Join(t.TempDir(), slug(1)+".jsonl"), rows.String())

	for name, args := range map[string][]string{
		"ids":       {table, "--group", "outlet", "--where", "link!=https://paper.example/" + slug(2)},
		"groups":    {table, "--group", "link"},
		"threads":   {table, "--group", "thread"},
		"filenames": {folder},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			perform(t, append([]string{"run", "-k", "5", "-o", dir}, args...)...)
			if shown := titlesShown(t, dir, articles); len(shown) < 20 {
				t.Errorf("the search finds only %d titles in the usual report", len(shown))
			}
			perform(t, "report", dir, "--no-quotes")
			if shown := titlesShown(t, dir, articles); len(shown) > 0 {
				t.Errorf("the report shows %q", shown)
			}
			if name == "ids" && !strings.Contains(contents(t, dir, "report.html"), "Wendle Courier") {
				t.Error("the report does not name the outlets")
			}
		})
	}
}

func TestQuotesComeBackOnlyWhenAskedFor(t *testing.T) {
	f := newFixture(t)
	articles, dir := sampleArticles(t, f.early), t.TempDir()
	for _, step := range []struct {
		args   []string
		quotes bool
	}{
		{[]string{"run", f.early, "-k", "4", "--no-quotes"}, false},
		{[]string{"run", f.early, "-k", "5"}, false},
		{[]string{"run", "--like", f.dir}, false},
		{[]string{"label", f.early, "--model", f.dir}, false},
		{[]string{"run", f.early, "-k", "5", "--no-quotes=false"}, true},
	} {
		perform(t, append(step.args, "-o", dir)...)
		if shown := titlesShown(t, dir, articles); len(shown) > 0 != step.quotes {
			t.Errorf("after %q the report shows %d titles", step.args, len(shown))
		}
	}
}
