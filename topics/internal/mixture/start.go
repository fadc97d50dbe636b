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
	f.mixes, f.words = evenMixes(f.byWindow.Rows(), f.Themes), newMatrix(len(f.terms), f.Themes+1)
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
	components := f.Themes
	if f.General {
		components++
	}
	f.mixes, f.words = points.reused(len(clusters), components+1), newMatrix(len(f.terms), components+1)
	if f.General {
		if err := f.findGeneral(ctx, clusters); err != nil {
			return err
		}
	}
	const spread = 0.1 // of a window's weight, over all themes
	even := evenMixes(1, components).row(0)
	scale(even[:components], spread)
	if f.General {
		even[f.Themes] = 1 // level with the cluster; the first E step normalises
	}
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
