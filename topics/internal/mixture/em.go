package mixture

import (
	"context"

	"github.com/themeflow/themeflow/internal/kernel"
	"github.com/themeflow/themeflow/internal/parallel"
)

// negligible replaces smaller probabilities, which keeps products clear of float32's slow denormal range.
const negligible = 1e-15

// expect performs the E step for one side of the mixture. Each row of own
// becomes its expected counts by theme:
//
//	own[j] × Σ c × other[j] / (noise + own·other)
//
// where invert turns each product own·other into 1 / (noise + product).
func (f *fitter) expect(ctx context.Context, c *Counts, own, other matrix, invert func(row int, columns []int32, products []float32), finish func(expected []float32)) error {
	return parallel.Ranges(ctx, c.Rows(), rowsPerPiece, func(_, from, to int) {
		const batch = 128 // entries whose rows stay in the first-level cache between the two kernels
		ratios, sum, part := make([]float32, batch), make([]float32, own.width), make([]float32, own.width)
		for i := from; i < to; i++ {
			row := own.row(i)
			columns, counts := c.Row(i)
			for first, into := 0, sum; first == 0 || first < len(columns); first, into = first+batch, part {
				some := columns[first:min(len(columns), first+batch)]
				kernel.Dots(ratios, other.values, some, row)
				invert(i, some, ratios[:len(some)])
				if f.Counted {
					for n := range some {
						ratios[n] *= counts[first+n]
					}
				}
				kernel.Gather(into, other.values, some, ratios)
				if first > 0 {
					for j, value := range part {
						sum[j] += value
					}
				}
			}
			for j, value := range sum {
				row[j] *= value
			}
			finish(row[:own.columns])
		}
	})
}

// updateWindows re-estimates each window's mix of themes.
func (f *fitter) updateWindows(ctx context.Context) error {
	noise := f.noise
	return f.expect(ctx, f.byWindow, f.mixes, f.words, func(_ int, terms []int32, products []float32) {
		for n, term := range terms[:len(products)] {
			products[n] = 1 / (products[n] + noise[term])
		}
	}, func(expected []float32) {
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
	err := f.expect(ctx, f.byTerm, f.words, f.mixes, func(term int, _ []int32, products []float32) {
		noise := f.noise[term]
		for n, product := range products {
			products[n] = 1 / (product + noise)
		}
	}, func([]float32) {})
	if err != nil {
		return err
	}
	return f.normaliseWords(ctx)
}

// normaliseWords turns the expected counts in f.words into probabilities.
func (f *fitter) normaliseWords(ctx context.Context) error {
	f.sizes = f.words.columnSums()
	if len(f.Keywords) > 0 {
		f.tieKeywords()
		f.sizes = f.words.columnSums()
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
		if f.general != nil {
			row[f.Themes] = f.general[term] + negligible
		}
	})
}
