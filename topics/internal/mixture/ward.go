package mixture

import (
	"math"
	"slices"

	"github.com/themeflow/themeflow/internal/kernel"
)

// ward merges unit vectors into k groups, always the two whose union adds least
// to the k-means cost, and returns the groups' directions. With s a group's
// sum, a merge costs |s_a| + |s_b| − |s_a + s_b|.
func ward(points matrix, k int) matrix {
	sums := newMatrix(points.rows, points.columns)
	copy(sums.values, points.values)
	alive, products := sequence(points.rows), make([]float32, points.rows)
	lengths := slices.Repeat([]float64{1}, points.rows)
	partner, costs := make([]int32, points.rows), make([]float64, points.rows)
	findPartner := func(a int32) {
		kernel.Dots(products, sums.values, alive, sums.row(int(a)))
		costs[a] = math.Inf(1)
		for n, b := range alive {
			la, lb := lengths[a], lengths[b]
			if cost := la + lb - math.Sqrt(max(0, la*la+lb*lb+2*float64(products[n]))); cost < costs[a] && b != a {
				partner[a], costs[a] = b, cost
			}
		}
	}
	// A cost is a lower bound once its partner has merged, so it is found again only when it is the least.
	stale := slices.Repeat([]bool{true}, points.rows)
	for len(alive) > k {
		a := alive[0]
		for _, b := range alive {
			if costs[b] < costs[a] {
				a = b
			}
		}
		if stale[a] {
			findPartner(a)
			stale[a] = false
			continue
		}
		b, squares := partner[a], 0.0
		for j, value := range sums.row(int(b)) {
			sums.row(int(a))[j] += value
			squares += float64(sums.row(int(a))[j] * sums.row(int(a))[j])
		}
		lengths[a], stale[a] = math.Sqrt(squares), true
		alive = slices.DeleteFunc(alive, func(c int32) bool { return c == b })
		for _, c := range alive {
			stale[c] = stale[c] || partner[c] == a || partner[c] == b
		}
	}
	groups := newMatrix(k, points.columns)
	for j, a := range alive {
		copy(groups.row(j), sums.row(int(a)))
		normalise(groups.row(j))
	}
	return groups
}
