package topics

import (
	"context"

	"github.com/themeflow/themeflow/internal/kernel/distinct"
	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/topics/dense"
)

// findWords gives each theme the words that set its passages apart. A term counts once
// in a window's length of a passage, so that a name that a few articles repeat leads no theme.
func (t *trainer) findWords(ctx context.Context, passages [][]samplePassage, sizes []float64) error {
	u, s := t.usage, t.sample
	listers := make([]distinct.Lister, parallel.Workers())
	err := parallel.Ranges(ctx, u.states, 1, func(worker, j, _ int) {
		counts := u.counts.Row(j)
		clear(counts)
		var held []int32
		for _, p := range passages[j] {
			for window := range EqualWindows(p.terms) {
				held = listers[worker].Append(held[:0], window, u.terms)
				for _, term := range held {
					counts[term]++
				}
			}
		}
	})
	if err != nil {
		return err
	}
	archive := make([]float32, u.terms)
	for j := range u.states {
		dense.AddScaled(archive, u.counts.Row(j)[:u.terms], 1)
	}
	archive = distribution(archive)
	share := max(ownShare, min(mostOwnShare, float64(s.Windows.Rows())/float64(len(s.Windows.Term))))
	ranked := make([][]Word, len(t.model.Themes))
	err = parallel.Ranges(ctx, len(t.model.Themes), 1, func(_, j, _ int) {
		theme := &t.model.Themes[j]
		counts := u.counts.Row(j + 1)[:u.terms]
		theme.Probabilities = parsimonious(counts, archive, share)
		theme.Words = leadingWords(s.Vocabulary, theme.Probabilities)
		ranked[j] = rankForName(theme.Words, normalised(counts), archive)
	})
	nameThemes(t.model.Themes, ranked, sizes)
	return err
}

// parsimonious fits a parsimonious language model: the distribution p
// under which counts are likeliest as a mix of share × p and the archive's words.
func parsimonious(counts, archive []float32, share float64) []float32 {
	var used []int32
	var p []float32
	for term, count := range counts {
		if count > 0 {
			used = append(used, int32(term))
			p = append(p, count)
		}
	}
	odds := float32((1 - share) / share)
	for range parsimonyPasses {
		for n, own := range normalised(p) {
			p[n] = counts[used[n]] * own / (own + odds*archive[used[n]])
		}
	}
	probabilities := make([]float32, len(counts))
	for n, own := range normalised(p) {
		probabilities[used[n]] = own
	}
	return probabilities
}
