package mixture

import (
	"context"

	"github.com/themeflow/themeflow/internal/parallel"
)

// findGeneral estimates the words of text that is about no theme: those that
// all clusters use alike. If n_j of a term's n windows lie in cluster j, which
// holds the share s_j of all entries, then
//
//	c = Σ n_j(n_j−1)/s_j / n(n−1)
//
// is 1 for a term that is spread evenly, however rare, and 1/s_j for one that
// cluster j has to itself. The general probability is the background's over c².
func (f *fitter) findGeneral(ctx context.Context, cluster []int32) error {
	shares := make([]float64, f.Themes)
	for i, j := range cluster {
		shares[j] += float64(f.byWindow.Offsets[i+1]-f.byWindow.Offsets[i]) / float64(len(f.byWindow.Term))
	}
	f.general = make([]float32, len(f.terms))
	err := parallel.Ranges(ctx, len(f.terms), rowsPerPiece, func(_, from, to int) {
		inCluster := make([]int32, f.Themes)
		for term := from; term < to; term++ {
			windows, _ := f.byTerm.Row(term)
			for _, window := range windows {
				inCluster[cluster[window]]++
			}
			var pairs float64
			for j, n := range inCluster {
				if n > 1 {
					pairs += float64(n) * float64(n-1) / shares[j]
				}
			}
			clear(inCluster)
			n := float64(len(windows))
			c := max(1, pairs/max(1, n*(n-1)))
			f.general[term] = f.noise[term] / float32(c*c)
		}
	})
	scale(f.general, 1/sum(f.general))
	return err
}
