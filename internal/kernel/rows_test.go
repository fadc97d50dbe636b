package kernel

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestRowKernelsMatchTheirFormulas(t *testing.T) {
	const tableRows, guard = 9, 12345
	random := rand.New(rand.NewPCG(1, 2))
	values := func(n int) []float32 {
		v := make([]float32, n)
		for i := range v {
			v[i] = random.Float32() - 0.5
		}
		return v
	}
	EachLevel(func(level Level) {
		check := func(name string, got []float32, want []float64) {
			t.Helper()
			for i, value := range append(want, guard) {
				if !(math.Abs(float64(got[i])-value) < 1e-5) {
					t.Fatalf("%v %s: value %d of %d is %v, want %v", level, name, i, len(want), got[i], value)
				}
			}
		}
		for width := 8; width <= 208; width += 8 {
			for _, n := range []int{0, 1, 2, 3, 4, 5, 8, 31} {
				table, vector, weights, rows := values(tableRows*width), values(width), values(n), make([]int32, n)
				sums, products := make([]float64, width), make([]float64, n)
				for i := range rows {
					rows[i] = random.Int32N(tableRows)
					for j, value := range table[int(rows[i])*width:][:width] {
						sums[j] += float64(weights[i]) * float64(value)
						products[i] += float64(vector[j]) * float64(value)
					}
				}
				got := append(values(width), guard)
				Gather(got[:width], table, rows, weights)
				check("Gather", got, sums)
				got = append(values(n), guard)
				Dots(got, table, rows, vector)
				check("Dots", got, products)
			}
		}
	})
}
