package mixture

import (
	"cmp"
	"context"

	"github.com/themeflow/themeflow/internal/kernel"
)

// usage counts every term of every window towards the themes in proportion to
// π², which favours the window's leading theme. It then takes one window's worth
// from each count, as if the window being labelled had been left out: otherwise
// a theme would know fitted text by its rare words, and claim more of it than of new text.
// It uses up f.mixes and f.words.
func (f *fitter) usage(ctx context.Context, t *Themes, vocabulary int) error {
	weights := f.mixes
	weights.fillColumn(weights.columns-1, 0)
	err := cmp.Or(eachRow(ctx, weights.rows, func(_, i int) {
		row := weights.row(i)
		kernel.Scale(row, 1/row[kernel.ArgMax(row)])
		normalise(row)
		kernel.MultiplyAdd(row, row, negligible)
	}), f.byTerm.multiply(ctx, f.words, plain, weights))
	if err != nil {
		return err
	}
	totals, discounts := f.words.columnSums(), weights.columnSums()
	for j, windows := range discounts {
		discounts[j] = min(1, windows/10) // in full, it would leave nothing of a theme of a few windows
	}
	err = eachRow(ctx, f.words.rows, func(_, term int) {
		row := f.words.row(term)[:f.Themes]
		for j, count := range row {
			if row[j], count = 0, count-discounts[j]*f.repeats[term]; count > 0 {
				row[j] = count / totals[j]
			}
		}
	})
	if err == nil {
		t.Usage, err = f.byTheme(ctx, vocabulary)
	}
	return err
}
