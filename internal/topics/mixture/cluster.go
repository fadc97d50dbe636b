package mixture

import (
	"math/rand/v2"
	"slices"

	"github.com/themeflow/themeflow/internal/kernel"
	"github.com/themeflow/themeflow/internal/topics/dense"
)

// A clustering is spherical k-means on the rows of a matrix of unit vectors.
type clustering struct {
	points  dense.Matrix
	centres dense.Matrix
	cluster []int32 // by row
}

// seedClusters picks k centres by greedy k-means++ with four trials each. It reuses the memory of byDimension.
func seedClusters(points dense.Matrix, byDimension *dense.Matrix, k int, random *rand.Rand) *clustering {
	c := &clustering{centres: dense.New(k, points.Columns)}
	points = points.Part(0, min(points.Rows, seedingRows*k))
	*byDimension = points.TransposedInto(*byDimension)
	trials := dense.New(4, points.Rows)
	nearest := make([]float32, points.Rows) // each row's cosine with its nearest centre
	remaining := float32(points.Rows)       // Σ 1 − nearest
	for j := range k {
		var candidates [4][]float32
		for trial := range candidates {
			target := random.Float32() * remaining
			pick := 0
			for ; pick < points.Rows-1 && target >= 1-nearest[pick]; pick++ {
				target -= 1 - nearest[pick]
			}
			candidates[trial] = points.Row(pick)[:points.Columns]
		}
		kernel.MultiplyFour(trials.Values, &candidates, byDimension.Values)
		var distances [4]float32
		for trial := range distances {
			distances[trial] = raise(trials.Row(trial), nearest)
		}
		remaining = slices.Min(distances[:])
		best := slices.Index(distances[:], remaining)
		copy(c.centres.Row(j), candidates[best])
		copy(nearest, trials.Row(best))
	}
	return c
}

// raise lifts each cosine to at least its floor, and returns Σ 1 − cosine.
func raise(cosines, floors []float32) (distance float32) {
	cosines = cosines[:len(floors)]
	for i, floor := range floors {
		cosines[i] = max(cosines[i], floor)
		distance += 1 - cosines[i]
	}
	return distance
}

// assign gives the rows in [from, to) to their nearest centres, and counts those that moved.
func (c *clustering) assign(byDimension dense.Matrix, from, to int) (moved int) {
	cluster := c.cluster[from:to]
	c.points.Part(from, to).EachProduct(byDimension, func(i int, cosines []float32) {
		// The padding wins only for a row that points away from every centre.
		nearest := int32(min(kernel.ArgMax(cosines), c.centres.Rows-1))
		if nearest != cluster[i] {
			cluster[i] = nearest
			moved++
		}
	})
	return moved
}

// recentre moves each centre that has members to their mean direction.
func (c *clustering) recentre() {
	sums := dense.New(c.centres.Rows, c.centres.Columns)
	ones := slices.Repeat([]float32{1}, rowsPerPiece)
	offsets := kernel.Sequence(rowsPerPiece + 1)
	for from := 0; from < len(c.cluster); from += rowsPerPiece {
		members := c.cluster[from:min(len(c.cluster), from+rowsPerPiece)]
		membership := kernel.Sparse{Rows: members, Offsets: offsets, Columns: pieceRows[:len(members)]}
		membership.AddProducts(sums.Values, c.points.Values[from*sums.Width:], sums.Width, ones)
	}
	for j := range sums.Rows {
		if sum := sums.Row(j); kernel.Dot(sum, sum) > 0 {
			dense.Normalise(sum)
			copy(c.centres.Row(j), sum)
		}
	}
}

// iterate runs Lloyd's passes over the given points, on one core, until almost nothing moves.
func (c *clustering) iterate(points dense.Matrix, passes int) {
	c.points = points
	c.cluster = make([]int32, points.Rows)
	for pass := range passes {
		moved := c.assign(c.centres.Transposed(), 0, points.Rows)
		c.recentre()
		if pass > 0 && moved*settledOneIn <= points.Rows {
			break
		}
	}
}

func clusterSizes(cluster []int32, clusters int) []int {
	sizes := make([]int, clusters)
	for _, c := range cluster {
		sizes[c]++
	}
	return sizes
}
