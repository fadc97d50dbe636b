package mixture

import (
	"cmp"
	"context"
)

// findGeneral estimates the words of text that is about no theme: those that
// all clusters use alike. If n_j of a term's n windows lie in cluster j, which
// holds the share s_j of all entries, then
//
//	c = Σ n_j(n_j−1)/s_j / n(n−1)
//
// is 1 for a term that is spread evenly, however rare, and 1/s_j for one that
// cluster j has to itself. The general probability is the background's over c².
// It uses the memory of f.words.
func (f *fitter) findGeneral(ctx context.Context, cluster []int32) error {
	shares := make([]float64, f.Themes)
	for i, j := range cluster {
		shares[j] += float64(f.byWindow.Offsets[i+1]-f.byWindow.Offsets[i]) / float64(len(f.byWindow.Term))
	}
	inCluster := f.words
	clear(inCluster.values)
	err := f.byTerm.each(ctx, func(_ int, part block) {
		for r, term := range part.Rows {
			windows, _ := part.run(r)
			row := inCluster.row(int(term))
			for _, window := range windows {
				row[cluster[window]]++
			}
		}
	})
	f.general = make([]float32, len(f.terms))
	err = cmp.Or(err, eachRow(ctx, len(f.terms), func(_, term int) {
		var pairs float64
		for j, n := range inCluster.row(term)[:f.Themes] {
			if n > 1 {
				pairs += float64(n) * float64(n-1) / shares[j]
			}
		}
		n := float64(f.byTerm.windows[term])
		c := max(1, pairs/max(1, n*(n-1)))
		f.general[term] = f.noise[term] / float32(c*c)
	}))
	scale(f.general, 1/sum(f.general))
	return err
}
