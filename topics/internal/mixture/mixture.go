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
	"github.com/themeflow/themeflow/internal/progress"
)

// Options steer a fit. A zero field other than Themes takes its default.
type Options struct {
	Themes int
	Seed   uint64
	// Lambda is the background's weight.
	Lambda float64
	// Starts is the number of clusterings that vote on EM's starting point.
	Starts int
	// Power is the number of passes of subspace iteration.
	Power int
	// Passes is the number of passes of EM.
	Passes int
	// Initial gives EM its starting themes, by theme and term, in place of clusters.
	Initial [][]float32
	// Keywords tie each of the first themes to some terms.
	Keywords [][]int32
}

func (o Options) withDefaults() Options {
	o.Lambda = cmp.Or(o.Lambda, Knob("lambda", 0.85))
	o.Starts = cmp.Or(o.Starts, int(Knob("starts", 16)))
	o.Power = cmp.Or(o.Power, int(Knob("power", 4)))
	o.Passes = cmp.Or(o.Passes, int(Knob("em", 8)))
	return o
}

// Themes are the result of a fit.
type Themes struct {
	// Probabilities holds p(term | theme), by theme and term.
	Probabilities [][]float32
	// Sizes holds the expected number of terms that each theme emitted.
	Sizes []float32
	// Main holds the largest theme of each window, or −1 if it is empty.
	Main []int32

	mixes matrix
}

// Mix returns π, the weight of each theme in one window, without copying.
func (t *Themes) Mix(window int) []float32 { return t.mixes.row(window)[:t.mixes.columns] }

type fitter struct {
	Options
	// The matrices hold only the terms that occur, under new numbers.
	byWindow, byTerm *Counts
	terms            []int32 // the callers' number of each
	noise            []float32
	mixes            matrix // π, window × theme
	words            matrix // p(w|j), term × theme
	sizes            []float32
}

// Fit finds themes in the windows. The background gives p(term | B) for every
// column. Terms that occur in no window cost nothing, and get probability 0.
func Fit(ctx context.Context, windows *Counts, background []float32, o Options) (*Themes, error) {
	if o.Themes < 1 || o.Themes > windows.Rows() || len(windows.Term) == 0 {
		return nil, errors.New("a mixture needs at least one theme, and a window of terms for each")
	}
	f := &fitter{Options: o.withDefaults(), sizes: make([]float32, kernel.RowWidth(o.Themes))}
	task := progress.Start(ctx, "Finding themes", int64(2*f.Passes))
	defer task.Done()

	f.byWindow, f.terms = windows.WithoutRareTerms(1)
	noise := noiseOf(background, f.Lambda)
	for _, term := range f.terms {
		f.noise = append(f.noise, noise[term])
	}
	f.renumberKeywords()
	var err error
	if f.byTerm, err = f.byWindow.transposed(ctx); err != nil {
		return nil, err
	}
	if f.Initial != nil {
		err = f.startFromThemes(ctx)
	} else {
		err = f.startFromClusters(ctx)
	}
	task.Add(int64(f.Passes)) // the start takes about as long as EM
	for pass := 0; err == nil && pass < f.Passes; pass++ {
		err = cmp.Or(updateWindows(ctx, f.byWindow, f.mixes, f.words, f.noise), f.updateWords(ctx))
		task.Add(1)
	}
	if err != nil {
		return nil, err
	}
	return f.themes(windows.Terms), nil
}

func (f *fitter) startFromThemes(ctx context.Context) error {
	f.mixes, f.words = evenMixes(f.byWindow.Rows(), f.Themes), newMatrix(len(f.terms), f.Themes)
	for j, probabilities := range f.Initial {
		for row, term := range f.terms {
			f.words.row(row)[j] = probabilities[term] + f.noise[row]/1000 // EM never revives a zero
		}
	}
	return cmp.Or(f.normaliseWords(ctx), updateWindows(ctx, f.byWindow, f.mixes, f.words, f.noise))
}

func evenMixes(windows, themes int) matrix {
	mixes := newMatrix(windows, themes)
	for i := range windows {
		for j := range themes {
			mixes.row(i)[j] = 1 / float32(themes)
		}
	}
	return mixes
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
	f.mixes, f.words = evenMixes(points.rows, f.Themes), newMatrix(len(f.terms), f.Themes)
	spread := float32(Knob("spread", 0.1))
	for i, cluster := range clusters.cluster {
		scale(f.mixes.row(i), spread)
		f.mixes.row(i)[cluster] += 1 - spread
	}
	return cmp.Or(multiplySparse(ctx, f.words, f.byTerm, f.mixes), f.normaliseWords(ctx))
}

// themes copies out the result, under the callers' numbers of the terms.
func (f *fitter) themes(vocabulary int) *Themes {
	t := &Themes{Sizes: f.sizes[:f.Themes], Main: make([]int32, f.mixes.rows), mixes: f.mixes}
	for range f.Themes {
		t.Probabilities = append(t.Probabilities, make([]float32, vocabulary))
	}
	for row, term := range f.terms {
		for j, p := range f.words.row(row)[:f.Themes] {
			t.Probabilities[j][term] = p
		}
	}
	for i := range t.Main {
		t.Main[i] = -1
		if f.byWindow.Offsets[i] < f.byWindow.Offsets[i+1] {
			t.Main[i] = int32(largest(t.Mix(i)))
		}
	}
	return t
}
