// Package story generates the sample archive, testdata/sample.jsonl, and its true answer.
//
// Three invented newspapers report two years in the invented valley of the Wendle.
// A railway strike gives way to a flood, a rescue and aid. Aid splits into insurance
// and rebuilding; insurance and an inquiry merge into a lawsuit. Football goes on
// regardless, and orchards grow. Some notices are about none of these.
package story

//go:generate go test . -run TestCommittedFiles -update

import (
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

// SampleSeed gives the committed sample.
const SampleSeed = 1

// An Article is one line of the sample.
type Article struct {
	ID     string `json:"id"`
	Date   string `json:"date"`
	Outlet string `json:"outlet"`
	Title  string `json:"title"`
	Text   string `json:"text"`
}

// Truth is what a perfect analysis would find.
type Truth struct {
	Themes []Theme `json:"themes"`
	Links  []Link  `json:"links"`
	// Passages are in the articles' order. Text in none of them is background.
	Passages []Passage `json:"passages"`
}

// A Theme is one strand of the story.
type Theme struct {
	Name string `json:"name"`
	// Words are a few that are frequent in this theme and rare in the others.
	Words []string `json:"words"`
	// Peak is the month of its largest share of the text, or "" if it was written without one.
	Peak string `json:"peak,omitempty"`
}

// A Link says that themes hand their words on to later ones.
type Link struct {
	Kind string   `json:"kind"` // "split" or "merge"
	From []string `json:"from"`
	To   []string `json:"to"`
}

// A Passage is content[Start:End] of an article, in code points of its title, two newlines and text.
type Passage struct {
	ID    string `json:"id"`
	Theme string `json:"theme"`
	Start int    `json:"start"`
	End   int    `json:"end"`
}

// Generate tells the story. One seed always gives the same articles, in order of date.
func Generate(seed uint64) ([]Article, Truth) {
	writer := newWriter(rand.New(rand.NewPCG(seed, 0)))
	var articles []Article
	truth := Truth{Links: links}
	shares := make([]map[string]float64, months)
	for month := range months {
		leads := leadsOf(month)
		writer.random.Shuffle(len(leads), func(i, j int) { leads[i], leads[j] = leads[j], leads[i] })
		first := time.Date(firstYear, time.Month(month+1), 1, 0, 0, 0, 0, time.UTC)
		days := first.AddDate(0, 1, -1).Day()
		shares[month] = map[string]float64{}
		length := 0
		for i, lead := range leads {
			article, passages := writer.article(fmt.Sprintf("wendle-%03d", len(articles)+1), lead, month)
			article.Date = first.AddDate(0, 0, i*(days-1)/(len(leads)-1)).Format(time.DateOnly)
			articles, truth.Passages = append(articles, article), append(truth.Passages, passages...)
			length += len(article.Title) + len(article.Text)
			for _, passage := range passages {
				shares[month][passage.Theme] += float64(passage.End - passage.Start)
			}
		}
		for name := range shares[month] {
			shares[month][name] /= float64(length)
		}
	}
	for _, strand := range strands {
		truth.Themes = append(truth.Themes, Theme{strand.name, strings.Fields(strand.words), strand.peak(shares)})
	}
	return articles, truth
}

// peak is the month of the strand's largest share.
func (s *strand) peak(shares []map[string]float64) string {
	if slices.Min(s.articles[:]) > 0 {
		return ""
	}
	best := 0
	for month := range shares {
		if shares[month][s.name] > shares[best][s.name] {
			best = month
		}
	}
	return fmt.Sprintf("%d-%02d", firstYear+best/12, best%12+1)
}

// leadsOf lists the strand that each of a month's articles opens with.
func leadsOf(month int) []*strand {
	leads := slices.Repeat([]*strand{&filler}, month%2)
	for i := range strands {
		leads = append(leads, slices.Repeat([]*strand{&strands[i]}, strands[i].articles[month])...)
	}
	return leads
}

// article writes one that opens with lead. Some go on to a related strand, or to notices.
func (w *writer) article(id string, lead *strand, month int) (Article, []Passage) {
	article := Article{ID: id, Outlet: outlets[w.random.IntN(len(outlets))], Title: w.title(lead)}
	if lead.outlet != "" && w.random.IntN(2) == 0 {
		article.Outlet = lead.outlet
	}
	var passages []Passage
	paragraph := func(s *strand, sentences int) {
		start := 0
		if article.Text != "" {
			article.Text += "\n\n"
			start = utf8.RuneCountInString(article.Title + "\n\n" + article.Text)
		}
		article.Text += w.paragraph(s, month, sentences)
		if s != &filler {
			passages = append(passages, Passage{id, s.name, start, utf8.RuneCountInString(article.Title + "\n\n" + article.Text)})
		}
	}
	paragraph(lead, 4+w.random.IntN(3))
	switch next := lead.sequel(month); {
	case next != nil && w.random.IntN(3) == 0:
		paragraph(next, 3+w.random.IntN(2))
	case lead != &filler && w.random.IntN(30) == 0:
		paragraph(&filler, 3)
	}
	return article, passages
}

// WriteArticles writes JSON Lines.
func WriteArticles(w io.Writer, articles []Article) error {
	encoder := json.NewEncoder(w)
	for _, article := range articles {
		if err := encoder.Encode(article); err != nil {
			return err
		}
	}
	return nil
}
