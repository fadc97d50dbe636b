package mixture

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/themeflow/themeflow/internal/parallel"
)

const (
	// drawnRows is the most windows that one clustering sees, unless there are over 100 themes.
	drawnRows = 8000
	// Lloyd's passes over a part of those, over all of those, and at last over every window.
	partPasses, drawnPasses, finalPasses = 5, 2, 3
)

// A reduction turns the clustering of some rows into as many centres as there are themes.
type reduction func(c *clustering, rows []int32) (matrix, error)

func ownCentres(c *clustering, _ []int32) (matrix, error) { return c.centres, nil }

// consensus cuts many samples of the points into so many clusters, then merges their centres into one for
// each theme: what most runs agree on survives, and one run's accidents do not. Points are drawn in proportion
// to their lengths, since themes are to account for words, not for many one-line notices.
func (f *fitter) consensus(ctx context.Context, points matrix, lengths []int32, clusters int, reduce reduction) (matrix, error) {
	k, ends := f.Themes, make([]int32, len(lengths))
	var total int32
	for i, length := range lengths {
		total += length
		ends[i] = total
	}
	pool := newMatrix(f.Starts*k, points.columns)
	samples := make([]matrix, parallel.Workers())
	err := parallel.For(ctx, f.Starts, func(worker, start int) error {
		random := rand.New(rand.NewPCG(f.Seed, uint64(100+start)))
		rows := make([]int32, min(max(drawnRows, 80*k), 2*points.rows))
		drawn := samples[worker].reused(len(rows), points.columns)
		for i := range rows {
			row, _ := slices.BinarySearch(ends, 1+random.Int32N(total))
			rows[i] = int32(row)
			copy(drawn.row(i), points.row(row))
		}
		samples[worker] = drawn
		// Most of the movement is over after some passes on a part of the rows.
		part := drawn.part(0, min(len(rows), max(len(rows)/4, 40*k)))
		centres, err := reduce(seedClusters(drawn, clusters, random).settle(part, partPasses).settle(drawn, drawnPasses), rows)
		copy(pool.values[start*k*pool.width:], centres.values)
		return err
	})
	if err != nil {
		return matrix{}, err
	}
	merged, err := ward(ctx, directions{pool}, slices.Repeat([]float64{1}, pool.rows), k)
	centres := newMatrix(k, points.columns)
	for j, group := range merged[:k] {
		copy(centres.row(j), pool.row(int(group)))
	}
	return centres, err
}

// nearestCentres gives the cluster of each point after so many of Lloyd's passes.
func nearestCentres(ctx context.Context, points, centres matrix, passes int) (cluster []int32, err error) {
	all := &clustering{points: points, centres: centres, cluster: make([]int32, points.rows)}
	for pass := 0; err == nil && pass < passes; pass++ {
		if pass > 0 {
			all.recentre()
		}
		byDimension := all.centres.transposed()
		err = parallel.Ranges(ctx, points.rows, rowsPerPiece, func(_, from, to int) { all.assign(byDimension, from, to) })
	}
	return all.cluster, err
}
