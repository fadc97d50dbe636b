package mixture

import (
	"math/rand/v2"

	"github.com/themeflow/themeflow/internal/kernel"
)

const (
	seedingRows   = 25 // for each centre
	seedingTrials = 4
)

// A clustering is spherical k-means on some rows of a matrix of unit vectors.
type clustering struct {
	points  matrix
	rows    []int32
	centres matrix
	fixed   int     // leading centres that never move
	cluster []int32 // by position in rows
}

// seedClusters picks k centres by greedy k-means++, after the fixed ones.
func seedClusters(points matrix, rows []int32, k int, fixed matrix, random *rand.Rand) *clustering {
	c := &clustering{points: points, fixed: fixed.rows, centres: newMatrix(k, points.columns)}
	rows = rows[:min(len(rows), seedingRows*k)]
	nearest, trial, best := make([]float32, len(rows)), make([]float32, len(rows)), make([]float32, len(rows))
	remaining := float32(len(rows)) // Σ 1 − nearest
	for j := range k {
		least := float32(len(rows) + 1)
		for range seedingTrials {
			pick, target := 0, random.Float32()*remaining
			for ; pick < len(rows)-1 && target >= 1-nearest[pick]; pick++ {
				target -= 1 - nearest[pick]
			}
			candidate := points.row(int(rows[pick]))
			if j < fixed.rows {
				candidate = fixed.row(j)
			}
			kernel.Dots(trial, points.values, rows, candidate)
			var distance float32
			for i, cosine := range nearest {
				if cosine > trial[i] {
					trial[i] = cosine
				}
				distance += 1 - trial[i]
			}
			if distance < least {
				least, best, trial = distance, trial, best
				copy(c.centres.row(j), candidate)
			}
		}
		remaining, nearest, best = least, best, nearest
	}
	return c
}

// assign gives the rows in [from, to) to their nearest centres, and counts those that moved.
func (c *clustering) assign(byDimension matrix, from, to int) (moved int) {
	dimensions, cosines := sequence(c.points.columns), make([]float32, byDimension.width)
	for i := from; i < to; i++ {
		kernel.Gather(cosines, byDimension.values, dimensions, c.points.row(int(c.rows[i])))
		if nearest := int32(largest(cosines[:c.centres.rows])); nearest != c.cluster[i] {
			c.cluster[i] = nearest
			moved++
		}
	}
	return moved
}

// recentre moves each centre that has members to their mean direction.
func (c *clustering) recentre() {
	members := make([][]int32, c.centres.rows)
	ones := make([]float32, len(c.rows))
	for i, j := range c.cluster {
		members[j] = append(members[j], c.rows[i])
		ones[i] = 1
	}
	for j, rows := range members {
		if len(rows) > 0 && j >= c.fixed {
			kernel.Gather(c.centres.row(j), c.points.values, rows, ones)
			normalise(c.centres.row(j))
		}
	}
}

// settle runs Lloyd's passes over the given rows, on one core, until almost nothing moves.
func (c *clustering) settle(rows []int32, passes int) *clustering {
	c.rows, c.cluster = rows, make([]int32, len(rows))
	for pass := range passes {
		moved := c.assign(c.centres.transposed(), 0, len(c.rows))
		c.recentre()
		if pass > 0 && moved*200 <= len(c.rows) {
			break
		}
	}
	return c
}
