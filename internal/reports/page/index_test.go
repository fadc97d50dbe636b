package page

import (
	"encoding/json"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/must"
	"github.com/themeflow/themeflow/internal/reports/fixture"
)

type indexedTerm struct {
	forms             []string
	byPeriod, byTheme map[int]float64
}

func decodeIndex(t *testing.T, text []byte) (terms []indexedTerm) {
	var index struct{ Terms [][]json.RawMessage }
	must.Succeed(t, json.Unmarshal(text, &index))
	unpack := func(text []byte) map[int]float64 {
		var packed []float64
		must.Succeed(t, json.Unmarshal(text, &packed))
		counts, at := map[int]float64{}, 0
		for _, n := range packed {
			if n > 0 {
				counts[at] = n
			}
			at += max(1, int(-n))
		}
		return counts
	}
	for _, fields := range index.Terms {
		term := indexedTerm{byPeriod: unpack(fields[1]), byTheme: unpack(fields[2])}
		must.Succeed(t, json.Unmarshal(fields[0], &term.forms))
		terms = append(terms, term)
	}
	return terms
}

func indexOf(t *testing.T, file []byte) []indexedTerm {
	return decodeIndex(t, regexp.MustCompile(`id="terms" type="application/json">([^<]*)<`).FindSubmatch(file)[1])
}

func TestTheIndexEqualsPlainCountsOfTheText(t *testing.T) {
	articles := fixture.Articles()
	for i := 0; i < len(articles); i += 7 {
		articles[i].Date = calendar.Date{Year: articles[i].Date.Year}
	}
	s := fixture.Sample(t, articles)
	file := write(t, s, Options{})
	p, index := parse(t, file), indexOf(t, file)
	for word, pattern := range map[string]string{"flood": `flood(s|ed|ing)?`, "river": `rivers?`, "goalkeeper": `goalkeepers?`, "water": `water(s|ed|ing)?`} {
		forms := regexp.MustCompile(`(?i)\b` + pattern + `\b`)
		byPeriod, byTheme := map[int]float64{}, map[int]float64{}
		for number := range s.Archive.Len() {
			article := must.Get(s.Archive.Article(number))
			for _, use := range forms.FindAllStringIndex(article.Content(), -1) {
				first, last := article.Date.First().DayNumber(), article.Date.Last().DayNumber()
				for day := first; day <= last; day++ {
					month := calendar.FromDayNumber(day).String()[:7]
					byPeriod[slices.IndexFunc(p.Periods, func(p period) bool { return p.Label == month })] += 1 / float64(last-first+1)
				}
				theme, at := 0, int32(len([]rune(article.Content()[:use[0]])))
				for _, passage := range s.Labels.Of(number) {
					if passage.Start <= at && at < passage.End {
						theme = int(passage.Theme)
					}
				}
				byTheme[theme]++
			}
		}
		term := index[slices.IndexFunc(index, func(term indexedTerm) bool { return slices.Contains(term.forms, word) })]
		near := func(a, b float64) bool { return math.Abs(a-b) < 0.001*b }
		if !maps.EqualFunc(term.byPeriod, byPeriod, near) || !maps.Equal(term.byTheme, byTheme) {
			t.Errorf("the index has %v, and the text %v and %v", term, byPeriod, byTheme)
		}
		if i := slices.IndexFunc(term.forms, func(form string) bool { return !forms.MatchString(form) }); i >= 0 {
			t.Errorf("%q is no form of %q", term.forms[i], word)
		}
	}
}

func TestAFullIndexKeepsTheCommonestTerms(t *testing.T) {
	s := fixture.Sample(t, fixture.Articles())
	b := must.Get(newBuilder(t.Context(), s, Options{}))
	b.uses = must.Get(b.countUses(t.Context(), s.Archive))
	b.forms = must.Get(b.termForms(t.Context()))
	const room = 5000
	text := b.index(nil, room)
	cut, whole := decodeIndex(t, text), decodeIndex(t, b.index(nil, mostIndexBytes))
	if len(text) > room || len(cut) == 0 || len(cut) >= len(whole) {
		t.Fatalf("%d of %d terms in %d bytes", len(cut), len(whole), len(text))
	}
	uses := each(whole, func(term indexedTerm) (negated float64) {
		for _, n := range term.byTheme {
			negated -= n
		}
		return negated
	})
	if last := len(cut) - 1; !slices.IsSorted(uses) || cut[last].forms[0] != whole[last].forms[0] {
		t.Error("the index does not start with the commonest terms")
	}
}

func TestWithoutQuotesTheIndexHoldsOnlyTheThemesWords(t *testing.T) {
	s := fixture.Sample(t, fixture.Articles())
	file := write(t, s, Options{NoQuotes: true})
	shown := slices.Concat(each(parse(t, file).Themes, func(t theme) []string { return t.Words })...)
	index := indexOf(t, file)
	for _, term := range index {
		if !slices.Contains(shown, strings.Join(term.forms, ",")) {
			t.Errorf("no theme shows %q", term.forms)
		}
	}
	if all := indexOf(t, write(t, s, Options{})); len(index) == 0 || len(index) >= len(all) {
		t.Errorf("%d terms without quotes, and %d with them", len(index), len(all))
	}
}
