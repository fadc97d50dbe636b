package mixture

import (
	"cmp"
	"context"
	"slices"

	"github.com/themeflow/themeflow/internal/kernel"
)

// mostDimensions caps the space in which windows are clustered, so that time grows in step with the themes.
const mostDimensions = 128

func (f *fitter) startFromThemes(ctx context.Context) error {
	f.mixes, f.words = evenMixes(f.byWindow.Rows(), f.Themes), newMatrix(len(f.terms), f.Themes)
	for j, probabilities := range f.Initial {
		for row, term := range f.terms {
			f.words.row(row)[j] = probabilities[term] + f.noise[row]/1000 // EM never revives a zero
		}
	}
	return cmp.Or(f.normaliseWords(ctx), f.updateWindows(ctx))
}

func (f *fitter) startFromClusters(ctx context.Context) error {
	points, err := f.embed(ctx, min(kernel.RowWidth(2*f.Themes), mostDimensions))
	if err != nil {
		return err
	}
	clusters, err := f.consensus(ctx, points)
	if err != nil {
		return err
	}
	columns := f.Themes
	if f.General {
		columns++
		if err := f.findGeneral(ctx, clusters); err != nil {
			return err
		}
	}
	const spread = 0.1 // of a window's weight, over all themes
	f.mixes, f.words = evenMixes(len(clusters), columns), newMatrix(len(f.terms), columns)
	err = eachRow(ctx, len(clusters), func(_, i int) {
		mix := f.mixes.row(i)
		scale(mix, spread)
		mix[clusters[i]] += 1 - spread
		if f.General {
			mix[f.Themes] = 1 // level with the cluster; the first E step normalises
		}
	})
	return cmp.Or(err, multiplySparse(ctx, f.words, f.byTerm, f.mixes), f.normaliseWords(ctx))
}

func evenMixes(windows, themes int) matrix {
	mixes := newMatrix(windows, themes)
	even := slices.Repeat([]float32{1 / float32(themes)}, themes)
	for i := range windows {
		copy(mixes.row(i), even)
	}
	return mixes
}
