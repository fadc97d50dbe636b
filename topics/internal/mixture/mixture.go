// Package mixture fits themes to windows of text. It maximises
//
//	Σ over d, w of c(w,d) log[ λ p(w|B) + (1−λ) Σ_j π(d,j) p(w|j) ]
//
// by EM with the background B held fixed. EM starts from clusters of the
// windows in the space of their leading singular vectors.
package mixture

import (
	"cmp"
	"context"
	"errors"

	"github.com/themeflow/themeflow/internal/kernel"
)

// Options steer a fit. A zero field other than Themes takes its default.
type Options struct {
	Themes int
	Seed   uint64
	// Starts is the number of clusterings that vote on EM's starting point.
	Starts int
	// Power is the number of passes of subspace iteration.
	Power int
	// Passes is the number of passes of EM.
	Passes int
}

// Themes are the result of a fit.
type Themes struct {
	// Probabilities holds p(term | theme), by theme and term.
	Probabilities [][]float32
	// Sizes holds the expected number of terms that each theme emitted.
	Sizes []float32
	// Main holds the largest theme of each window, or −1 if it has no term that was fitted.
	Main []int32
}

type fitter struct {
	Options
	byWindow, byTerm *Counts
	noise            []float32
	mixes            matrix // π, window × theme
	words            matrix // p(w|j), term × theme
	sizes            []float32
}

// Fit finds themes in the windows. The background gives p(term | B) for every
// column. There must be at least as many windows as themes.
func Fit(ctx context.Context, windows *Counts, background []float32, o Options) (*Themes, error) {
	o.Starts, o.Power, o.Passes = cmp.Or(o.Starts, int(Knob("starts", 16))), cmp.Or(o.Power, int(Knob("power", 4))), cmp.Or(o.Passes, int(Knob("em", 8)))
	if o.Themes < 1 || o.Themes > windows.Rows() {
		return nil, errors.New("a mixture needs at least one theme, and a window for each")
	}
	f := &fitter{Options: o, sizes: make([]float32, kernel.RowWidth(o.Themes))}
	var terms []int32
	f.byWindow, terms = windows.withoutRareTerms(1)
	if len(terms) == 0 {
		return nil, errors.New("the windows hold no terms")
	}
	noise := noiseOf(background, Knob("lambda", 0.85))
	for _, term := range terms {
		f.noise = append(f.noise, noise[term])
	}
	var err error
	if f.byTerm, err = f.byWindow.transposed(ctx); err != nil {
		return nil, err
	}
	if err := f.startFromClusters(ctx); err != nil {
		return nil, err
	}
	for range o.Passes {
		if err := errors.Join(updateWindows(ctx, f.byWindow, f.mixes, f.words, f.noise), f.updateWords(ctx)); err != nil {
			return nil, err
		}
	}
	return f.themes(terms, windows.Terms), nil
}

func (f *fitter) startFromClusters(ctx context.Context) error {
	points, err := f.embed(ctx, min(kernel.RowWidth(int(Knob("dims", 2)*float64(f.Themes))), 192))
	if err != nil {
		return err
	}
	clusters, err := f.consensus(ctx, points)
	if err != nil {
		return err
	}
	f.mixes, f.words = newMatrix(points.rows, f.Themes), newMatrix(f.byTerm.Rows(), f.Themes)
	spread := float32(Knob("spread", 0.1))
	for i, cluster := range clusters.cluster {
		mix := f.mixes.row(i)[:f.Themes]
		for j := range mix {
			mix[j] = spread / float32(f.Themes)
		}
		mix[cluster] += 1 - spread
	}
	return errors.Join(multiplySparse(ctx, f.words, f.byTerm, f.mixes), f.normaliseWords(ctx))
}

// themes copies out the result, under the terms' former numbers.
func (f *fitter) themes(terms []int32, vocabulary int) *Themes {
	t := &Themes{Sizes: f.sizes[:f.Themes], Main: make([]int32, f.mixes.rows)}
	for range f.Themes {
		t.Probabilities = append(t.Probabilities, make([]float32, vocabulary))
	}
	for row, term := range terms {
		for j, p := range f.words.row(row)[:f.Themes] {
			t.Probabilities[j][term] = p
		}
	}
	for i := range t.Main {
		t.Main[i] = -1
		if f.byWindow.Offsets[i] < f.byWindow.Offsets[i+1] {
			t.Main[i] = int32(largest(f.mixes.row(i)[:f.Themes]))
		}
	}
	return t
}
