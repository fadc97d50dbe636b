package terms

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/corpus/selection"
	"github.com/themeflow/themeflow/internal/language"
	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/reports"
)

const (
	// mostEras is few enough for their words to be read side by side.
	mostEras = 4
	// eraArticles is the fewest articles with a use that warrant an era. Fewer share too few words.
	eraArticles = 10
	// leastCompanyArticles keeps out a word that one or two articles repeat.
	leastCompanyArticles = 3
	// leastCompanyScore is the 99.9% point of chi-squared with one degree of freedom.
	leastCompanyScore = 10.83
)

// Company gives, for each query and era, the terms that are more frequent in the sentences with a use than in
// the era's other sentences, the most telling first. Reprints are left out. A Limit keeps so many for each era.
func (t *Terms) Company(ctx context.Context) ([]reports.TermCompany, error) {
	vocabulary, errVocabulary := t.archive.Vocabulary()
	infos, errInfos := t.archive.Infos()
	if err := cmp.Or(errVocabulary, errInfos); err != nil {
		return nil, err
	}
	return perQuery(ctx, t, func(query int, uses selection.Uses) ([]reports.TermCompany, error) {
		c := company{Terms: t, query: query, vocabulary: vocabulary, infos: infos, places: uses}
		return c.find(ctx)
	})
}

// A company is the search for one query's collocates.
type company struct {
	*Terms
	query      int
	vocabulary *corpus.Vocabulary
	infos      []corpus.Info

	places selection.Uses
	eras   []era
}

// An era runs from the period of its first use to that of its last.
type era struct{ first, last calendar.Date }

// A collocate counts the uses of a term in one era.
type collocate struct {
	// near counts its uses in the sentences that have the query, and far those in the others.
	near, far int32
	// articles counts those with a near use, of which lastArticle is the latest, from 1.
	articles, lastArticle int32
}

func (c *company) find(ctx context.Context) (rows []reports.TermCompany, err error) {
	if c.eras = c.cutEras(); len(c.eras) == 0 {
		return nil, nil
	}
	own, err := c.ownTerms(ctx)
	if err != nil {
		return nil, err
	}
	counts, err := c.countCollocates(ctx)
	if err != nil {
		return nil, err
	}
	for era, ofEra := range counts {
		for term := range own {
			ofEra[term] = collocate{}
		}
		rows = append(rows, c.rank(c.eras[era], ofEra)...)
	}
	return rows, nil
}

func (c *company) isOriginal(article int) bool { return int(c.infos[article].Original) == article }

// periodOf gives the period in which a date starts.
func (c *company) periodOf(date calendar.Date) int {
	return c.frame.Options.Period.Index(date.First())
}

// cutEras divides the periods from the first use to the last into runs with like numbers of articles that have one.
func (c *company) cutEras() (eras []era) {
	var dates []calendar.Date
	for article, places := range c.places {
		if len(places) > 0 && c.isOriginal(article) {
			dates = append(dates, c.infos[article].Date)
		}
	}
	slices.SortStableFunc(dates, func(a, b calendar.Date) int { return a.First().Compare(b.First()) })
	for left := min(mostEras, max(1, len(dates)/eraArticles)); len(dates) > 0; left-- {
		end := max(1, len(dates)/left)
		for end < len(dates) && (c.periodOf(dates[end]) == c.periodOf(dates[end-1]) || len(dates)-end < eraArticles) {
			end++
		}
		eras, dates = append(eras, era{dates[0], dates[end-1]}), dates[end:]
	}
	return eras
}

// eraOf gives the era whose periods hold a date, or -1.
func (c *company) eraOf(date calendar.Date) int {
	period := c.periodOf(date)
	return slices.IndexFunc(c.eras, func(e era) bool { return c.periodOf(e.first) <= period && period <= c.periodOf(e.last) })
}

// ownTerms gives the terms that the uses themselves are made of.
func (c *company) ownTerms(ctx context.Context) (map[int32]bool, error) {
	forms, err := c.forms(ctx, c.query, c.places)
	own := map[int32]bool{}
	for _, form := range forms {
		if strings.ContainsFunc(form.Form, language.Unspaced) { // it may be part of a term, or several
			for term, entry := range c.vocabulary.Terms {
				if strings.Contains(form.Form, entry.Word) {
					own[int32(term)] = true
				}
			}
			continue
		}
		isGap := func(r rune) bool { return r == ' ' || r == '-' }
		for _, words := range append(strings.FieldsFunc(form.Form, isGap), form.Form) {
			for _, spelling := range []string{words, strings.ToUpper(words)} { // an acronym is a term of its own
				if term, known := c.vocabulary.Lookup(spelling); known {
					own[term] = true
				}
			}
		}
	}
	return own, err
}

// countCollocates counts every term, by era.
func (c *company) countCollocates(ctx context.Context) ([][]collocate, error) {
	blocks := make([]corpus.Block, parallel.Workers())
	counts := make([][]collocate, parallel.Workers()*len(c.eras)) // by worker, then era
	for i := range counts {
		counts[i] = make([]collocate, c.vocabulary.Len())
	}
	err := parallel.For(ctx, c.archive.Blocks(), func(worker, number int) error {
		block := &blocks[worker]
		if err := c.archive.ReadWords(number, block); err != nil {
			return err
		}
		for i, words := range block.Articles {
			article := block.First + i
			if era := c.eraOf(c.infos[article].Date); era >= 0 && c.selected.Has(article) && c.isOriginal(article) {
				c.add(counts[worker*len(c.eras)+era], article, words)
			}
		}
		return nil
	})
	for i := len(c.eras); i < len(counts); i++ {
		for term, m := range counts[i] {
			sum := &counts[i%len(c.eras)][term]
			sum.near += m.near
			sum.far += m.far
			sum.articles += m.articles
		}
	}
	return counts[:len(c.eras)], err
}

func (c *company) add(counts []collocate, article int, words corpus.Words) {
	for i, sentence := range words.Sentences {
		isNear := c.places.Within(article, sentence.Start, sentence.End)
		for _, term := range words.Terms[sentence.FirstWord:words.SentenceEnd(i)] {
			if term < 0 {
				continue
			}
			m := &counts[term]
			if !isNear {
				m.far++
				continue
			}
			if m.near++; m.lastArticle != int32(article)+1 {
				m.articles++
				m.lastArticle = int32(article) + 1
			}
		}
	}
}

func (c *company) rank(e era, counts []collocate) (rows []reports.TermCompany) {
	var allNear, allFar float64
	for _, m := range counts {
		allNear += float64(m.near)
		allFar += float64(m.far)
	}
	for term, m := range counts {
		near, far := float64(m.near), float64(m.far)
		expected := (near + far) * allNear / (allNear + allFar)
		if m.articles < leastCompanyArticles || near <= expected {
			continue
		}
		// Dunning's log-likelihood ratio, for the term's two counts.
		score := 2 * near * math.Log(near/expected)
		if far > 0 {
			score += 2 * far * math.Log(far/(near+far-expected))
		}
		if score >= leastCompanyScore {
			rows = append(rows, reports.TermCompany{
				Query: c.queries[c.query], From: e.first.String(), To: e.last.String(),
				Word: c.vocabulary.Word(int32(term)), Uses: int(m.near), Articles: int(m.articles), Lift: near / expected, Score: score,
			})
		}
	}
	slices.SortStableFunc(rows, func(a, b reports.TermCompany) int { return cmp.Compare(b.Score, a.Score) })
	for i := range rows {
		rows[i].Rank = i + 1
	}
	return firstOf(rows, c.selection.Limit)
}
