// Package mixture finds themes in windows of text. [Subjects] clusters the windows of a whole
// archive. [Fit] maximises
//
//	Σ over d, w of c(w,d) log[ λ p(w|B) + (1−λ) Σ_j π(d,j) p(w|j) ]
//
// by EM with the background B held fixed. Here c(w,d) is 1 if window d has term w,
// since a word that is repeated says little more than it did the first time. EM starts from clusters of the
// windows in the space of their leading singular vectors.
package mixture

import (
	"cmp"
	"context"
	"errors"

	"github.com/themeflow/themeflow/internal/kernel"
	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/progress"
)

// Options steer a fit. A zero field other than Themes takes its default.
type Options struct {
	Themes int
	Seed   uint64
	// Lambda is the background's weight.
	Lambda float64
	// Starts is the number of clusterings whose centres are merged into EM's starting point.
	Starts int
	// Power is the number of passes of subspace iteration.
	Power int
	// Passes is the number of passes of EM.
	Passes int
	// Initial gives EM its starting themes, by theme and term, in place of clusters.
	Initial [][]float32
	// Keywords tie each of the first themes to some terms.
	Keywords [][]int32
	// Counted makes c(w,d) the number of uses, as the method was published.
	Counted bool
}

func (o Options) withDefaults() Options {
	o.Lambda = cmp.Or(o.Lambda, 0.92)
	o.Starts = cmp.Or(o.Starts, min(24, max(4, 2400/o.Themes))) // past 100 themes each start sees more rows
	o.Power = cmp.Or(o.Power, 4)
	o.Passes = cmp.Or(o.Passes, 7)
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
}

type fitter struct {
	Options
	// Where many terms may be absent, the matrices hold only those that occur, under new numbers.
	byWindow *Counts
	byTerm   *transposed
	terms    []int32   // the callers' number of each
	noise    []float32 // λ/(1−λ) × p(w|B), by term
	mixes    matrix    // π, window × theme, and then 1
	words    matrix    // p(w|j), term × theme, and then the noise
	ratios   matrix    // as large as words, and zero between passes
	sizes    []float32
}

// Fit finds themes in the windows. The background gives p(term | B) for every
// column. Terms that occur in no window cost little, and get probability 0.
func Fit(ctx context.Context, windows *Counts, background []float32, o Options) (*Themes, error) {
	if o.Themes < 1 || o.Themes > windows.Rows() || len(windows.Term) == 0 {
		return nil, errors.New("a mixture needs at least one theme, and a window of terms for each")
	}
	f := &fitter{Options: o.withDefaults()}
	if err := f.fit(ctx, windows, background); err != nil {
		return nil, err
	}
	return f.themes(ctx, windows.Terms)
}

// load sets the windows, by window and by term.
func (f *fitter) load(ctx context.Context, windows *Counts) (err error) {
	f.byWindow, f.terms = windows, sequence(windows.Terms)
	if len(windows.Term) < 50*windows.Terms { // many terms may be absent
		f.byWindow, f.terms = windows.WithoutRareTerms(1)
	}
	f.byTerm, err = f.byWindow.transposed(ctx)
	return err
}

func (f *fitter) fit(ctx context.Context, windows *Counts, background []float32) (err error) {
	task := progress.Start(ctx, "Finding themes", int64(2*f.Passes))
	defer task.Done()

	if f.Counted {
		windows = windows.unfolded()
	}
	if err := f.load(ctx, windows); err != nil {
		return err
	}
	f.renumberKeywords()
	f.weighBackground(background)
	if f.Initial != nil {
		err = f.startFromThemes(ctx)
	} else {
		err = f.startFromClusters(ctx)
	}
	task.Add(int64(f.Passes)) // the start takes about as long as EM
	for pass := 0; err == nil && pass < f.Passes; pass++ {
		err = cmp.Or(f.updateWindows(ctx), f.updateWords(ctx))
		task.Add(1)
	}
	f.ratios = matrix{}
	return err
}

// weighBackground sets f.noise. Where a term counts once in a window, its
// background probability shrinks by its mean number of uses there.
func (f *fitter) weighBackground(background []float32) {
	f.noise = make([]float32, len(f.terms))
	var uses float64
	for _, total := range f.byTerm.uses {
		uses += float64(total)
	}
	for row, term := range f.terms {
		repeats := max(1, float32(f.byTerm.uses[row])/float32(max(1, f.byTerm.windows[row])))
		p := float64(background[term]) * (uses / float64(len(f.byWindow.Term)) / float64(repeats))
		f.noise[row] = float32(max(f.Lambda/(1-f.Lambda)*p, negligible))
	}
}

func (f *fitter) themes(ctx context.Context, vocabulary int) (*Themes, error) {
	t := &Themes{Sizes: f.sizes[:f.Themes], Main: make([]int32, f.mixes.rows)}
	var err error
	if t.Probabilities, err = f.byTheme(ctx, vocabulary); err != nil {
		return nil, err
	}
	return t, parallel.Ranges(ctx, len(t.Main), rowsPerPiece, func(_, from, to int) {
		mix := make([]float32, kernel.RowWidth(f.Themes))
		for i := from; i < to; i++ {
			copy(mix, f.mixes.row(i)[:f.Themes])
			if t.Main[i] = int32(kernel.ArgMax(mix)); f.byWindow.Offsets[i] == f.byWindow.Offsets[i+1] {
				t.Main[i] = -1
			}
		}
	})
}

// byTheme copies f.words out, by theme and under the callers' numbers of the terms.
func (f *fitter) byTheme(ctx context.Context, vocabulary int) ([][]float32, error) {
	const lineValues = 16 // of a row, in one cache line
	columns := make([][]float32, f.Themes)
	return columns, parallel.Ranges(ctx, f.Themes, lineValues, func(_, from, to int) {
		some := columns[from:to]
		for j := range some {
			some[j] = make([]float32, vocabulary)
		}
		for row, term := range f.terms {
			if f.byTerm.windows[row] > 0 {
				for j, value := range f.words.row(row)[from:to] {
					some[j][term] = value
				}
			}
		}
	})
}
