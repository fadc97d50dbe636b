package mixture

import (
	"cmp"
	"context"
	"slices"

	"github.com/themeflow/themeflow/internal/kernel"
)

// mostDimensions caps the space in which windows are clustered, so that time grows in step with the themes.
const mostDimensions = 128

func dimensionsFor(wanted int) int { return min(kernel.RowWidth(wanted), mostDimensions) }

func (f *fitter) startFromThemes(ctx context.Context) error {
	f.mixes, f.words = evenMixes(f.byWindow.Rows(), f.Themes), newMatrix(len(f.terms), f.Themes+1)
	for j, probabilities := range f.Initial {
		for row, term := range f.terms {
			f.words.row(row)[j] = probabilities[term] + f.noise[row]/1000 // EM never revives a zero
		}
	}
	return cmp.Or(f.normaliseWords(ctx), f.updateWindows(ctx))
}

func (f *fitter) startFromClusters(ctx context.Context) error {
	points, err := f.embed(ctx, dimensionsFor(2*f.Themes))
	if err != nil {
		return err
	}
	centres, err := f.consensus(ctx, points, f.byWindow.lengths(), f.Themes, ownCentres)
	if err != nil {
		return err
	}
	clusters, err := nearestCentres(ctx, points, centres, finalPasses)
	if err != nil {
		return err
	}
	f.mixes, f.words = points.reused(len(clusters), f.Themes+1), newMatrix(len(f.terms), f.Themes+1)
	const spread = 0.1 // of a window's weight, over all themes
	even := evenMixes(1, f.Themes).row(0)
	scale(even[:f.Themes], spread)
	err = eachRow(ctx, len(clusters), func(_, i int) {
		mix := f.mixes.row(i)
		copy(mix, even)
		mix[clusters[i]] += 1 - spread
	})
	return cmp.Or(err, f.byTerm.multiply(ctx, f.words, plain, f.mixes), f.normaliseWords(ctx))
}

func evenMixes(windows, components int) matrix {
	mixes := newMatrix(windows, components+1)
	even := append(slices.Repeat([]float32{1 / float32(components)}, components), 1)
	for i := range windows {
		copy(mixes.row(i), even)
	}
	return mixes
}
