package lifecycle

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/topics"
)

// A GroupWord is a term that one group uses more than the others do, within a theme's passages.
type GroupWord struct {
	Group string
	Term  int32
	// Uses and Articles are the group's own.
	Uses, Articles int
	// These are uses in 10,000 words of the theme: in the group, in the others, and in the others of like date and length.
	Rate, Elsewhere, Alongside float64
	// P is one-sided, and does not allow for the number of words tried.
	P float64
}

// A wordUnit is the text of one theme in an article or, with clusters, in those that a cluster has in one group.
type wordUnit struct {
	article, group, day, words int32
	uses                       []termCount
}

type termCount struct{ term, count, articles int32 }

// GroupWords finds the words that mark each group within a theme, among the articles that are selected.
// The largest group comes first, and a group's surest word. Reprints are left out, and so are articles in several groups.
func GroupWords(ctx context.Context, a *corpus.Archive, l *topics.Labels, theme int, o Options, selected func(article int) bool) ([]GroupWord, error) {
	column, err := readGroups(a, o.Group)
	if err != nil {
		return nil, err
	}
	infos, err := a.Infos()
	if err != nil {
		return nil, err
	}
	clustering, err := readClustering(a, infos, o)
	if err != nil {
		return nil, err
	}
	var passages []topics.Passage
	for _, p := range l.Passages {
		if int(p.Theme) == theme && infos[p.Article].Original == p.Article && selected(int(p.Article)) && len(column.of(p.Article)) == 1 {
			passages = append(passages, p)
		}
	}
	units, err := readWordUnits(ctx, a, infos, passages, column)
	if err != nil {
		return nil, err
	}
	if clustering.divides(column, infos) {
		units = joinClusters(units, clustering.Of)
	}
	return compareWords(ctx, units, column.names)
}

// joinClusters makes one unit of each cluster's articles in a group, dated by the middle one.
func joinClusters(articles []wordUnit, clusterOf []int32) (units []wordUnit) {
	byUnit := func(a, b wordUnit) int {
		return cmp.Or(cmp.Compare(a.group, b.group), cmp.Compare(clusterOf[a.article], clusterOf[b.article]))
	}
	slices.SortStableFunc(articles, func(a, b wordUnit) int { return cmp.Or(byUnit(a, b), cmp.Compare(a.day, b.day)) })
	for len(articles) > 0 {
		var unit wordUnit
		end := 0
		for ; end < len(articles) && byUnit(articles[0], articles[end]) == 0; end++ {
			unit.words += articles[end].words
			unit.uses = append(unit.uses, articles[end].uses...)
		}
		unit.group, unit.day, unit.uses = articles[0].group, articles[end/2].day, addUpTerms(unit.uses)
		units, articles = append(units, unit), articles[end:]
	}
	return units
}

func addUpTerms(counts []termCount) (sums []termCount) {
	slices.SortFunc(counts, func(a, b termCount) int { return cmp.Compare(a.term, b.term) })
	for i, c := range counts {
		if i == 0 || c.term != counts[i-1].term {
			sums = append(sums, termCount{term: c.term})
		}
		sums[len(sums)-1].count += c.count
		sums[len(sums)-1].articles += c.articles
	}
	return sums
}

func readWordUnits(ctx context.Context, a *corpus.Archive, infos []corpus.Info, all []topics.Passage, column groupColumn) ([]wordUnit, error) {
	passages := make([][]topics.Passage, a.Blocks())
	for _, p := range all {
		block := a.BlockOf(int(p.Article))
		passages[block] = append(passages[block], p)
	}
	units, blocks := make([][]wordUnit, a.Blocks()), make([]corpus.Block, parallel.Workers())
	err := parallel.For(ctx, a.Blocks(), func(worker, b int) error {
		if len(passages[b]) == 0 {
			return nil
		}
		block := &blocks[worker]
		if err := a.ReadTerms(b, block); err != nil {
			return err
		}
		var terms []int32
		for rest := passages[b]; len(rest) > 0; terms = terms[:0] {
			article := rest[0].Article
			unit := wordUnit{article: article, group: column.of(article)[0], day: int32(infos[article].Date.First().DayNumber())}
			for ; len(rest) > 0 && rest[0].Article == article; rest = rest[1:] {
				p := rest[0]
				terms = corpus.AppendTerms(terms, block.Articles[int(article)-block.First].Terms[p.FirstWord:p.FirstWord+p.Words], math.MaxInt32)
				unit.words += p.Words
			}
			unit.uses = countTerms(terms)
			units[b] = append(units[b], unit)
		}
		return nil
	})
	return slices.Concat(units...), err
}

func countTerms(terms []int32) (counts []termCount) {
	slices.Sort(terms)
	for i, term := range terms {
		if i == 0 || term != terms[i-1] {
			counts = append(counts, termCount{term: term, articles: 1})
		}
		counts[len(counts)-1].count++
	}
	return counts
}

// stratify cuts units into strata of like date and length. No date is cut in two.
func stratify(units []wordUnit) (strata [][]wordUnit) {
	slices.SortStableFunc(units, func(a, b wordUnit) int { return cmp.Compare(a.day, b.day) })
	size := max(leastRunUnits, len(units)/mostDateRuns)
	for len(units) > 0 {
		end := min(size, len(units))
		for end < len(units) && (units[end].day == units[end-1].day || len(units)-end < size/2) {
			end++
		}
		run := units[:end]
		slices.SortStableFunc(run, func(a, b wordUnit) int { return cmp.Compare(a.words, b.words) })
		strata = slices.AppendSeq(strata, slices.Chunk(run, (len(run)+lengthsInRun-1)/lengthsInRun))
		units = units[end:]
	}
	return strata
}

// A textCount is so many units with so many words.
type textCount struct{ units, words float64 }

// A wordUse is a term's count in one unit.
type wordUse struct{ stratum, group, count, articles, words int32 }

// A wordTable holds a theme's text by stratum and group.
type wordTable struct {
	strata []textCount
	// groups holds each group's part of each stratum. It is nil for a group that is too small to test.
	groups [][]textCount
	// uses are by term, in the order of the strata.
	uses [][]wordUse
}

func newWordTable(units []wordUnit, names []string) *wordTable {
	strata := stratify(units)
	t := &wordTable{strata: make([]textCount, len(strata)), groups: make([][]textCount, len(names))}
	sizes := make([]int, len(names))
	for _, unit := range units {
		if sizes[unit.group]++; sizes[unit.group] == leastWordUnits && names[unit.group] != BlankGroup {
			t.groups[unit.group] = make([]textCount, len(strata))
		}
	}
	for s, stratum := range strata {
		for _, unit := range stratum {
			t.strata[s].add(unit)
			if own := t.groups[unit.group]; own != nil {
				own[s].add(unit)
			}
			for _, use := range unit.uses {
				if lacking := int(use.term) + 1 - len(t.uses); lacking > 0 {
					t.uses = append(t.uses, make([][]wordUse, lacking)...)
				}
				t.uses[use.term] = append(t.uses[use.term], wordUse{int32(s), unit.group, use.count, use.articles, unit.words})
			}
		}
	}
	return t
}

func (c *textCount) add(unit wordUnit) {
	c.units++
	c.words += float64(unit.words)
}

// compareWords tests every pair of a term and a group, and keeps those that Benjamini and Hochberg's rule does.
func compareWords(ctx context.Context, units []wordUnit, names []string) ([]GroupWord, error) {
	t := newWordTable(units, names)
	byTerm := make([][]GroupWord, len(t.uses))
	if err := parallel.Ranges(ctx, len(t.uses), 1, func(_, term, _ int) { byTerm[term] = t.candidates(int32(term), names) }); err != nil {
		return nil, err
	}
	terms, position := 0, map[string]int{}
	for _, uses := range t.uses {
		if len(uses) >= leastWordUnits {
			terms++
		}
	}
	for g, own := range t.groups {
		if own != nil {
			position[names[g]] = g
		}
	}
	words := slices.Concat(byTerm...)
	slices.SortStableFunc(words, func(a, b GroupWord) int { return cmp.Or(cmp.Compare(a.P, b.P), b.Uses-a.Uses) })
	for len(words) > 0 && words[len(words)-1].P > wordLevel*float64(len(words))/float64(terms*len(position)) {
		words = words[:len(words)-1]
	}
	slices.SortStableFunc(words, func(a, b GroupWord) int { return position[a.Group] - position[b.Group] })
	return words, nil
}

// A termTally counts a term's uses, the articles with any, and the units that use it above their stratum's rate.
type termTally struct{ uses, articles, above float64 }

// candidates tests a term in each group. For a rare term a unit counts if it uses it at all, and for a common one if it uses
// it much. So no one article can decide, and under chance the counts are those of draws without replacement from each stratum.
func (t *wordTable) candidates(term int32, names []string) (found []GroupWord) {
	if len(t.uses[term]) < leastWordUnits {
		return nil
	}
	all, byGroup := make([]termTally, len(t.strata)), map[int32][]termTally{}
	users := map[int32]int{}
	for _, use := range t.uses[term] {
		all[use.stratum].uses += float64(use.count)
		if users[use.group]++; users[use.group] == leastWordUnits && t.groups[use.group] != nil {
			byGroup[use.group] = make([]termTally, len(t.strata))
		}
	}
	for _, use := range t.uses[term] {
		above := 0.0
		if float64(use.count)*t.strata[use.stratum].words > all[use.stratum].uses*float64(use.words) {
			above = 1
		}
		all[use.stratum].above += above
		if own := byGroup[use.group]; own != nil {
			tally := &own[use.stratum]
			tally.uses += float64(use.count)
			tally.articles += float64(use.articles)
			tally.above += above
		}
	}
	for group, own := range byGroup {
		if word, marks := t.compare(t.groups[group], own, all); marks {
			word.Group, word.Term = names[group], term
			found = append(found, word)
		}
	}
	slices.SortFunc(found, func(a, b GroupWord) int { return cmp.Compare(a.Group, b.Group) })
	return found
}

// compare sets a group's uses of a term against the others'. Its arguments are by stratum.
func (t *wordTable) compare(text []textCount, own, all []termTally) (w GroupWord, marks bool) {
	var draws []draw
	var words, otherWords, otherUses, above float64
	var matchedWords, matchedUses, expectedUses float64 // in the strata that have others
	for s, stratum := range t.strata {
		others := stratum.words - text[s].words
		w.Uses += int(own[s].uses)
		w.Articles += int(own[s].articles)
		words += text[s].words
		otherWords += others
		otherUses += all[s].uses - own[s].uses
		if others > 0 && text[s].units > 0 {
			matchedWords += text[s].words
			matchedUses += own[s].uses
			expectedUses += text[s].words * (all[s].uses - own[s].uses) / others
			above += own[s].above
			draws = append(draws, draw{stratum.units, all[s].above, text[s].units})
		}
	}
	w.Rate = ratePer * float64(w.Uses) / words
	w.Elsewhere = ratePer * otherUses / otherWords
	w.Alongside = ratePer * expectedUses / matchedWords
	if !(w.Rate > w.Elsewhere && matchedUses >= wordedBy*expectedUses) {
		return w, false
	}
	w.P = chanceOfAtLeast(above, draws)
	return w, w.P < wordLevel
}
