package planted

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/kljensen/snowball/english"
)

func Example() {
	archive := New(Spec{Periods: 4, Themes: []Theme{
		{Weight: During(2, 0, 1), Blend: []int{2, 3}}, // splits into the next two
		{Weight: During(1, 2, 3)},
		{Weight: During(1, 2, 3)},
	}})
	first := archive.Article(0)
	fmt.Println(first.Date, first.Passages[0].Theme, archive.Share(2, 3))
	// Output: 2000-01-01 1 0.5
}

func TestWordsStayDistinctWhenStemmed(t *testing.T) {
	seen := map[string]bool{}
	for n := range 70000 {
		word := spell(n)
		if seen[word] || english.Stem(word, true) != word || english.IsStopWord(word) {
			t.Fatalf("word %d, %q, is repeated, stemmed or a stop word", n, word)
		}
		seen[word] = true
	}
}

func TestPassagesMatchTheTextAndTheCurves(t *testing.T) {
	a := New(Spec{Seed: 3, Articles: 4000, Periods: 2, Words: 40, Passages: 3, Background: Constant(1),
		Themes: []Theme{{}, {Weight: Linear(1, 4, 2)}, {Weight: Burst(0, 2, 0)}, Rare(0.05, 6)}})
	var words [2][5]float64
	var total [2]float64
	for i := range a.Spec.Articles {
		article := a.Article(i)
		all := strings.Fields(article.Text)
		for _, p := range article.Passages {
			quote := article.Text[p.Start:p.End]
			if quote != strings.Join(all[p.FirstWord:p.FirstWord+p.Words], " ") || !strings.HasSuffix(quote, ".") {
				t.Fatalf("article %d: passage %+v quotes %q", i, p, quote)
			}
			words[article.Period][p.Theme] += float64(p.Words)
		}
		total[article.Date.Year-2000] += float64(len(all))
	}
	for period := range words {
		for theme, n := range words[period] {
			if got, want := n/total[period], a.Share(theme, period); math.Abs(got-want) > 0.025 {
				t.Errorf("theme %d has %.3f of period %d, want %.3f", theme, got, period, want)
			}
		}
	}
}

func TestDriftAndGarbling(t *testing.T) {
	a := New(Spec{Articles: 400, Periods: 2, Themes: []Theme{{Drift: 0.25}}, Garbled: Linear(0, 0.2, 2)})
	kept := 0
	for _, word := range a.Words(1, 1) {
		if slices.Contains(a.Words(1, 0), word) {
			kept++
		}
	}
	if kept != themeWords*3/4 {
		t.Errorf("%d of %d words outlast a drift of a quarter", kept, themeWords)
	}
	var long, garbled [2]float64
	for i := range a.Spec.Articles {
		article := a.Article(i)
		for word := range strings.FieldsSeq(strings.ToLower(strings.ReplaceAll(article.Text, ".", ""))) {
			if len(word) >= 5 {
				long[article.Period]++
			}
			if len(word) > 5 {
				garbled[article.Period]++
			}
		}
	}
	if garbled[0] != 0 || math.Abs(garbled[1]/long[1]-0.2) > 0.02 {
		t.Errorf("garbled %v of %v longer words", garbled, long)
	}
}

func TestJSONLinesHoldTheArticles(t *testing.T) {
	spec := Spec{Seed: 1, Articles: 600, Words: 20, Themes: Steady(3)}
	var out bytes.Buffer
	if err := New(spec).WriteJSONLines(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	again, decoder := New(spec), json.NewDecoder(&out)
	for i := range spec.Articles {
		var got struct{ ID, Date, Text string }
		want := again.Article(i)
		if err := decoder.Decode(&got); err != nil || got.ID != want.ID || got.Date != want.Date.String() || got.Text != want.Text {
			t.Fatalf("line %d: %+v, %v", i, got, err)
		}
	}
	spec.Draw = 1
	if other := New(spec); other.Article(0).Text == again.Article(0).Text || !slices.Equal(other.Words(1, 0), again.Words(1, 0)) {
		t.Error("another draw must change the articles and keep the words")
	}
}

func BenchmarkWriteJSONLines(b *testing.B) {
	a := New(Spec{Articles: 10000, Words: 100, Themes: Steady(30), Garbled: Constant(0.03)})
	for b.Loop() {
		if err := a.WriteJSONLines(b.Context(), io.Discard); err != nil {
			b.Fatal(err)
		}
	}
}
