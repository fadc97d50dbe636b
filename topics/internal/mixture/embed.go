package mixture

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"

	"github.com/themeflow/themeflow/internal/kernel"
	"github.com/themeflow/themeflow/internal/parallel"
)

// A weighting turns counts into TF-IDF rows of unit length as they are used:
// entry (d, w) is (1 + ln count) × term[w] × window[d].
type weighting struct{ window, term []float32 }

var sublinearTable = func() (table [256]float32) {
	for count := 1; count < len(table); count++ {
		table[count] = float32(1 + math.Log(float64(count)))
	}
	return table
}()

func sublinear(count float32) float32 { return sublinearTable[min(int(count), 255)&255] }

// weigh fills buffer with one row's sublinear counts times their columns' weights.
func weigh(buffer []float32, columns []int32, counts, weights []float32) []float32 {
	if cap(buffer) < len(columns) {
		buffer = make([]float32, 2*len(columns))
	}
	buffer = buffer[:len(columns)]
	for n, column := range columns {
		buffer[n] = sublinear(counts[n]) * weights[column]
	}
	return buffer
}

func (f *fitter) tfidf(ctx context.Context) (weighting, error) {
	w := weighting{make([]float32, f.byWindow.Rows()), make([]float32, f.byTerm.Rows())}
	for term := range w.term {
		windows, _ := f.byTerm.Row(term)
		w.term[term] = float32(math.Log(float64(2+len(w.window)) / float64(1+len(windows))))
	}
	buffers := make([][]float32, parallel.Workers())
	return w, eachRow(ctx, len(w.window), func(worker, i int) {
		terms, counts := f.byWindow.Row(i)
		buffers[worker] = weigh(buffers[worker], terms, counts, w.term)
		if length := normalise(buffers[worker]); length > 0 {
			w.window[i] = 1 / length
		}
	})
}

// project sets dst to A × b, where A is c weighted by row and by column.
func project(ctx context.Context, dst matrix, c *Counts, byRow, byColumn []float32, b matrix) error {
	return parallel.Ranges(ctx, c.Rows(), rowsPerPiece, func(_, from, to int) {
		var buffer []float32
		for i := from; i < to; i++ {
			columns, counts := c.Row(i)
			buffer = weigh(buffer, columns, counts, byColumn)
			kernel.Gather(dst.row(i), b.values, columns, buffer)
			scale(dst.row(i), byRow[i])
		}
	})
}

// tapered is the length of the basis vector of singular value σ in the final
// space, given σ⁴ and the least such value. The factor σ^−½ stops a few broad
// contrasts, such as old style against new, from deciding every cluster. The factor
// √(1 − σ²_least/σ²) fades out the last vectors, which are the least sure.
func tapered(value, least float64) float64 {
	return math.Pow(value, -0.125) * math.Sqrt(1.0001-math.Sqrt(max(least, 0)/value))
}

func unit(_, _ float64) float64 { return 1 }

// embed places each window on the unit sphere of the leading singular vectors
// of the TF-IDF matrix A, found by subspace iteration on AᵀA.
func (f *fitter) embed(ctx context.Context, dimensions int) (matrix, error) {
	w, err := f.tfidf(ctx)
	if err != nil {
		return matrix{}, err
	}
	points := newMatrix(f.byWindow.Rows(), dimensions)
	basis, image := newMatrix(f.byTerm.Rows(), dimensions), newMatrix(f.byTerm.Rows(), dimensions)
	random := rand.NewPCG(f.Seed, 1)
	for term := range basis.rows {
		for j := range dimensions {
			basis.row(term)[j] = float32(int32(random.Uint64())) / math.MaxInt32
		}
	}
	for pass := 0; err == nil && pass < f.Power; pass++ {
		length := unit
		if pass == f.Power-1 {
			length = tapered
		}
		err = cmp.Or(
			project(ctx, points, f.byWindow, w.window, w.term, basis),
			project(ctx, image, f.byTerm, w.term, w.window, points),
			orthogonalise(ctx, basis, image, length))
	}
	if err != nil {
		return matrix{}, err
	}
	return points, cmp.Or(
		project(ctx, points, f.byWindow, w.window, w.term, basis),
		eachRow(ctx, points.rows, func(_, i int) { normalise(points.row(i)) }))
}

// orthogonalise sets dst to m V Λ^−½, where V Λ Vᵀ = mᵀm, and gives each column
// the length for its eigenvalue. Directions that m lacks become zero.
func orthogonalise(ctx context.Context, dst, m matrix, length func(value, least float64) float64) error {
	gram, err := gramOf(ctx, m)
	if err != nil {
		return err
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(gram, true) {
		return errors.New("the singular vectors of the archive did not converge")
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	values := eigen.Values(nil)
	rotation := newMatrix(m.columns, m.columns)
	for j, value := range values {
		if value <= 1e-7*values[len(values)-1] { // below float32's precision
			continue
		}
		by := length(value, values[0]) / math.Sqrt(value)
		for i := range m.columns {
			rotation.row(i)[m.columns-1-j] = float32(by * vectors.At(i, j))
		}
	}
	return multiply(ctx, dst, m, rotation)
}

// gramOf is mᵀm.
func gramOf(ctx context.Context, m matrix) (*mat.SymDense, error) {
	sums := make([]float64, m.columns*m.columns)
	err := parallel.Ordered(ctx, (m.rows+rowsPerPiece-1)/rowsPerPiece, func(_, piece int) (matrix, error) {
		from := piece * rowsPerPiece
		rows := sequence(min(rowsPerPiece, m.rows-from))
		column, part := make([]float32, len(rows)), newMatrix(m.columns, m.columns)
		for j := range m.columns {
			for i := range rows {
				column[i] = m.values[(from+i)*m.width+j]
			}
			kernel.Gather(part.row(j), m.values[from*m.width:], rows, column)
		}
		return part, nil
	}, func(part matrix) error {
		for i := range m.columns {
			for j := i; j < m.columns; j++ {
				sums[i*m.columns+j] += float64(part.values[i*part.width+j])
			}
		}
		return nil
	})
	return mat.NewSymDense(m.columns, sums), err
}
