package mixture

import (
	"context"
	"math"
	"slices"

	"github.com/themeflow/themeflow/internal/kernel"
	"github.com/themeflow/themeflow/internal/parallel"
)

// A merging holds groups of unit vectors. With s a group's sum, the union of two adds
// |s_a| + |s_b| − |s_a + s_b| to the k-means cost.
type merging struct {
	sums  matrix
	alive []int32
	// By group: |s|, and the other group that is cheapest to join.
	lengths, costs []float64
	partner        []int32
	// A cost is a lower bound once its partner has merged, so it is found again only when it is the least.
	stale []bool
}

// ward merges the points, which it uses up, into k groups, always the two whose union
// costs least. It returns the groups' directions.
func ward(ctx context.Context, points matrix, k int) (matrix, error) {
	n := points.rows
	m := &merging{points, sequence(n), slices.Repeat([]float64{1}, n), make([]float64, n), make([]int32, n), make([]bool, n)}
	err := parallel.Ranges(ctx, n, 64, func(_, from, to int) {
		products := make([]float32, n)
		for a := from; a < to; a++ {
			m.findPartner(int32(a), products)
		}
	})
	for products := make([]float32, n); err == nil && len(m.alive) > k; err = ctx.Err() {
		if a := m.cheapest(); m.stale[a] {
			m.findPartner(a, products)
		} else {
			m.merge(a, m.partner[a])
		}
	}
	groups := newMatrix(k, points.columns)
	for j, a := range m.alive[:k] {
		copy(groups.row(j), m.sums.row(int(a)))
		normalise(groups.row(j))
	}
	return groups, err
}

func (m *merging) findPartner(a int32, products []float32) {
	kernel.Dots(products, m.sums.values, m.alive, m.sums.row(int(a)))
	la, least := m.lengths[a], math.Inf(1)
	for n, b := range m.alive {
		lb := m.lengths[b]
		squared, bound := la*la+lb*lb+2*float64(products[n]), la+lb-least
		// Comparing squares spares nearly all the roots.
		if (bound < 0 || squared > bound*bound) && b != a {
			m.partner[a], least = b, la+lb-math.Sqrt(max(0, squared))
		}
	}
	m.costs[a], m.stale[a] = least, false
}

func (m *merging) cheapest() (a int32) {
	least := math.Inf(1)
	for _, b := range m.alive {
		if cost := m.costs[b]; cost < least {
			a, least = b, cost
		}
	}
	return a
}

func (m *merging) merge(a, b int32) {
	sum, squares := m.sums.row(int(a)), 0.0
	for j, value := range m.sums.row(int(b)) {
		sum[j] += value
		squares += float64(sum[j] * sum[j])
	}
	m.lengths[a], m.stale[a] = math.Sqrt(squares), true
	at, _ := slices.BinarySearch(m.alive, b)
	m.alive = slices.Delete(m.alive, at, at+1)
	for _, c := range m.alive {
		if partner := m.partner[c]; partner == a || partner == b {
			m.stale[c] = true
		}
	}
}
