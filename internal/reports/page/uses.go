package page

import (
	"cmp"
	"context"
	"slices"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/parallel"
)

// mostUseCounts bounds the indexed terms times the periods, and so the memory that counting takes.
const mostUseCounts = 4_000_000

// termUses counts the commonest terms in the whole archive. A use of a phrase is also one of each term within it.
type termUses struct {
	// terms are the commonest first.
	terms []int32
	// byPeriod and byTheme have a row for each period and theme, in the order of terms. The background's row is the first.
	byPeriod, byTheme [][]float32
	// credited has, for each term of the vocabulary, the positions in terms that its uses count for.
	credited [][]int32
}

func table32(rows, columns int) [][]float32 {
	return each(make([]struct{}, rows), func(struct{}) []float32 { return make([]float32, columns) })
}

func (b *builder) newTermUses() *termUses {
	v := b.study.Vocabulary
	within := v.TermsWithin()
	totals := make([]int64, v.Len())
	for term := range int32(v.Len()) {
		within[term] = append(within[term], term)
		for _, part := range within[term] {
			totals[part] += v.Count(term)
		}
	}
	var terms []int32
	for term, total := range totals {
		if total > 0 {
			terms = append(terms, int32(term))
		}
	}
	slices.SortFunc(terms, func(a, b int32) int { return cmp.Or(cmp.Compare(totals[b], totals[a]), cmp.Compare(a, b)) })
	terms = first(mostUseCounts/len(b.Periods), terms)

	positions := slices.Repeat([]int32{-1}, v.Len())
	for position, term := range terms {
		positions[term] = int32(position)
	}
	for term, parts := range within {
		for i, part := range parts {
			parts[i] = positions[part]
		}
		within[term] = slices.DeleteFunc(parts, func(position int32) bool { return position < 0 })
	}
	return &termUses{terms, table32(len(b.Periods), len(terms)), table32(1+len(b.Lines), len(terms)), within}
}

// credit adds a share of some counts to a row of a table.
func (u *termUses) credit(into []float32, counts []uint32, share float32) {
	for term, count := range counts {
		if count > 0 {
			for _, position := range u.credited[term] {
				into[position] += float32(share * float32(count))
			}
		}
	}
}

// countUses reads the terms of the archive once, and none of its text.
func (b *builder) countUses(ctx context.Context, archive *corpus.Archive) (*termUses, error) {
	u := b.newTermUses()
	newRow := func([]float32) []uint32 { return make([]uint32, len(u.credited)) }
	inTheme := each(u.byTheme, newRow)

	// Articles come by date, so those with the same periods are counted together.
	inRun, runStart := newRow(nil), int32(0)
	endRun := func(next int32) {
		covered := b.periodsOf(runStart)
		for period := covered.From; period <= covered.To; period++ {
			u.credit(u.byPeriod[period], inRun, float32(b.Periods[period].PartOf(b.infos[runStart].Date)))
		}
		clear(inRun)
		runStart = next
	}
	var terms []int32
	add := func(words []int32, inTheme []uint32) {
		terms = corpus.AppendTerms(terms[:0], words, len(u.credited))
		for _, term := range terms {
			inRun[term]++
			inTheme[term]++
		}
	}
	count := func(article int32, words []int32) {
		if b.infos[article].Date != b.infos[runStart].Date {
			if covered := b.periodsOf(article); covered != b.periodsOf(runStart) || covered.From < covered.To {
				endRun(article)
			}
		}
		at := int32(0)
		for _, p := range b.study.Labels.Of(int(article)) {
			add(words[at:p.FirstWord], inTheme[0])
			at = p.FirstWord + p.Words
			add(words[p.FirstWord:at], inTheme[1+b.Line(int(p.Theme)).Position])
		}
		add(words[at:], inTheme[0])
	}

	var spares parallel.Spares[corpus.Block]
	err := parallel.Ordered(ctx, archive.Blocks(), func(_, number int) (*corpus.Block, error) {
		block := spares.Get()
		return block, archive.ReadTerms(number, block)
	}, func(block *corpus.Block) error {
		for i, words := range block.Articles {
			count(int32(block.First+i), words.Terms)
		}
		spares.Put(block)
		return nil
	})
	endRun(0)
	for theme, counts := range inTheme {
		u.credit(u.byTheme[theme], counts, 1)
	}
	return u, err
}
