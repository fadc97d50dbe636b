package mixture

import (
	"context"
	"math"
	"slices"

	"github.com/themeflow/themeflow/internal/kernel"
	"github.com/themeflow/themeflow/internal/parallel"
)

// rowsPerPiece is the unit of parallel work over a matrix.
const rowsPerPiece = 256

// A matrix is dense and row-major, with rows padded by zeros for the kernels.
type matrix struct {
	rows, columns, width int
	values               []float32
}

func newMatrix(rows, columns int) matrix {
	width := kernel.RowWidth(columns)
	return matrix{rows, columns, width, kernel.Aligned[float32](rows * width)}
}

func (m matrix) row(i int) []float32 { return m.values[i*m.width:][:m.width] }

func (m matrix) transposed() matrix {
	t := newMatrix(m.columns, m.rows)
	for i := range m.rows {
		for j, value := range m.row(i)[:m.columns] {
			t.values[j*t.width+i] = value
		}
	}
	return t
}

// multiply sets dst to a × b.
func multiply(ctx context.Context, dst, a, b matrix) error {
	all := sequence(a.columns)
	return eachRow(ctx, a.rows, func(_, i int) { kernel.Gather(dst.row(i), b.values, all, a.row(i)) })
}

// multiplySparse sets dst to a × b.
func multiplySparse(ctx context.Context, dst matrix, a *Counts, b matrix) error {
	return eachRow(ctx, a.Rows(), func(_, i int) {
		columns, values := a.Row(i)
		kernel.Gather(dst.row(i), b.values, columns, values)
	})
}

func eachRow(ctx context.Context, rows int, work func(worker, i int)) error {
	return parallel.Ranges(ctx, rows, rowsPerPiece, func(worker, from, to int) {
		for i := from; i < to; i++ {
			work(worker, i)
		}
	})
}

// sequence is 0, 1, … n−1.
func sequence(n int) []int32 {
	numbers := make([]int32, n)
	for i := range numbers {
		numbers[i] = int32(i)
	}
	return numbers
}

func scale(vector []float32, by float32) {
	for i := range vector {
		vector[i] *= by
	}
}

// normalise scales a vector to unit length, unless it is zero, and returns its former length.
func normalise(vector []float32) float32 {
	var squares float32
	for _, value := range vector {
		squares += value * value
	}
	length := float32(math.Sqrt(float64(squares)))
	if length > 0 {
		scale(vector, 1/length)
	}
	return length
}

// largest is the position of the first greatest value, which must not be negative for the
// answer to be right. Such floats order as integers do, and those compare without a branch.
func largest(values []float32) int {
	best := int64(math.MinInt64)
	for i, value := range values {
		best = max(best, int64(int32(math.Float32bits(value)))<<32-int64(i))
	}
	return int(-int32(best))
}

func (m matrix) columnSums() []float32 {
	sums := make([]float32, m.width)
	kernel.Gather(sums, m.values, sequence(m.rows), slices.Repeat([]float32{1}, m.rows))
	return sums
}

func sum(values []float32) float32 {
	var total float64
	for _, value := range values {
		total += float64(value)
	}
	return float32(total)
}
