package hmm

import (
	"fmt"
	"math"
	"slices"
)

// sumTolerance is how far from 1 a distribution may sum: enough for float32 sources.
const sumTolerance = 1e-6

func checkDistribution(name string, probabilities []float64) error {
	total := 0.0
	for i, p := range probabilities {
		if !(p >= 0) {
			return fmt.Errorf("%s: entry %d is %v, which is not a probability", name, i+1, p)
		}
		total += p
	}
	if math.Abs(total-1) > sumTolerance {
		return fmt.Errorf("%s sums to %.9g, not 1: divide its entries by their sum", name, total)
	}
	return nil
}

// checkTable checks that every row is a distribution over width outcomes.
func checkTable(name string, rows [][]float64, width int) error {
	for i, row := range rows {
		name := fmt.Sprintf("row %d of the %s", i+1, name)
		if len(row) != width {
			return fmt.Errorf("%s has %d entries, not %d", name, len(row), width)
		}
		if err := checkDistribution(name, row); err != nil {
			return err
		}
	}
	return nil
}

// estimate turns expected counts into a distribution. Outcomes that were
// impossible before stay so, the others gain smoothing, and a distribution that
// was never drawn from stays as it was.
func estimate(counts, before []float64, smoothing float64) []float64 {
	after, total := make([]float64, len(before)), 0.0
	for i, p := range before {
		if p > 0 {
			after[i] = counts[i] + smoothing
			total += after[i]
		}
	}
	if total < leastWeight {
		return slices.Clone(before)
	}
	for i := range after {
		after[i] /= total
	}
	return after
}

// leastWeight is the smallest expected count that still has all its digits.
const leastWeight = 1e-290

func cloneTable(rows [][]float64) [][]float64 {
	clone := make([][]float64, len(rows))
	for i, row := range rows {
		clone[i] = slices.Clone(row)
	}
	return clone
}

func addTo(sums, values []float64) {
	for i, value := range values {
		sums[i] += value
	}
}

// argMax returns the position of the first largest value.
func argMax(values []float64) int {
	best := 0
	for i, value := range values {
		if value > values[best] {
			best = i
		}
	}
	return best
}

// logSum returns log Σ exp(values).
func logSum(values []float64) float64 {
	top := values[argMax(values)]
	if top == logZero {
		return logZero
	}
	total := 0.0
	for _, value := range values {
		total += math.Exp(value - top)
	}
	return top + math.Log(total)
}

// A product multiplies any number of factors between 1e-150 and 1e150 without
// leaving the range of float64, and takes one logarithm for many of them.
type product struct{ value, log float64 }

func newProduct() product { return product{value: 1} }

func (p product) times(factor float64) product {
	if p.value *= factor; p.value < 1e-150 || p.value > 1e150 {
		return product{1, p.logarithm()}
	}
	return p
}

func (p product) logarithm() float64 { return p.log + math.Log(p.value) }
