package mixture

import (
	"context"
	"math"

	"github.com/themeflow/themeflow/internal/kernel"
	"github.com/themeflow/themeflow/internal/parallel"
)

// negligible replaces smaller probabilities, which keeps products clear of float32's slow denormal range.
const negligible = 1e-15

// expect performs the E step for one side of the mixture. Each row of own
// becomes its expected counts by theme:
//
//	own[j] × Σ count × other[j] / (noise + own·other)
//
// where noise is the background's part of the entry's probability.
func expect(ctx context.Context, c *Counts, own, other matrix, noise func(row int, columns []int32, into []float32), finish func(row int, expected []float32)) error {
	return parallel.Ranges(ctx, c.Rows(), rowsPerPiece, func(_, from, to int) {
		const batch = 256 // entries whose rows stay in the first-level cache between the two kernels
		var ratios [batch]float32
		sum, part := make([]float32, own.width), make([]float32, own.width)
		for i := from; i < to; i++ {
			row := own.row(i)
			columns, counts := c.Row(i)
			for first := 0; first == 0 || first < len(columns); first += batch {
				some := columns[first:min(len(columns), first+batch)]
				kernel.Dots(ratios[:], other.values, some, row)
				noise(i, some, ratios[:len(some)])
				for n, count := range counts[first:][:len(some)] {
					ratios[n] = count / ratios[n]
				}
				if first == 0 {
					kernel.Gather(sum, other.values, some, ratios[:])
					continue
				}
				kernel.Gather(part, other.values, some, ratios[:])
				for j, value := range part {
					sum[j] += value
				}
			}
			for j, value := range sum {
				row[j] *= value
			}
			finish(i, row[:own.columns])
		}
	})
}

// updateWindows re-estimates each window's mix of themes.
func updateWindows(ctx context.Context, byWindow *Counts, mixes, words matrix, noise []float32) error {
	return expect(ctx, byWindow, mixes, words, func(_ int, terms []int32, into []float32) {
		for n, term := range terms {
			into[n] += noise[term]
		}
	}, func(_ int, expected []float32) {
		total := float32(negligible)
		for _, value := range expected {
			total += value
		}
		inverse := 1 / total
		for j, value := range expected {
			expected[j] = value*inverse + negligible
		}
	})
}

// updateWords re-estimates each theme's distribution over terms.
func (f *fitter) updateWords(ctx context.Context) error {
	err := expect(ctx, f.byTerm, f.words, f.mixes, func(term int, _ []int32, into []float32) {
		for n := range into {
			into[n] += f.noise[term]
		}
	}, func(int, []float32) {})
	if err != nil {
		return err
	}
	return f.normaliseWords(ctx)
}

// normaliseWords turns the expected counts in f.words into probabilities.
func (f *fitter) normaliseWords(ctx context.Context) error {
	ones := make([]float32, f.words.rows)
	for i := range ones {
		ones[i] = 1
	}
	all := sequence(f.words.rows)
	kernel.Gather(f.sizes, f.words.values, all, ones)
	if len(f.Keywords) > 0 {
		f.tieKeywords()
		kernel.Gather(f.sizes, f.words.values, all, ones)
	}
	inverse := make([]float32, f.Themes)
	for j := range inverse {
		inverse[j] = 1 / (f.sizes[j] + negligible)
	}
	return eachRow(ctx, f.words.rows, func(_, term int) {
		row := f.words.row(term)
		for j, by := range inverse {
			row[j] = row[j]*by + negligible
		}
	})
}

// noiseOf is λ/(1−λ) × p(w|B): the background's weight beside a theme's probability.
func noiseOf(background []float32, lambda float64) []float32 {
	noise := make([]float32, len(background))
	for term, p := range background {
		noise[term] = float32(math.Max(lambda/(1-lambda)*float64(p), negligible))
	}
	return noise
}
