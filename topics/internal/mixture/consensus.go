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

// consensus clusters many samples of the points, then merges their centres:
// what most runs agree on survives, and one run's accidents do not. It returns
// the cluster of each point.
func (f *fitter) consensus(ctx context.Context, points matrix) ([]int32, error) {
	k, fixed := f.Themes, f.keywordCentres(points)
	free := k - fixed.rows
	pool := newMatrix(f.Starts*free, points.columns)
	samples := make([]matrix, parallel.Workers())
	err := parallel.For(ctx, f.Starts, func(worker, start int) error {
		random := rand.New(rand.NewPCG(f.Seed, uint64(100+start)))
		rows := f.drawRows(min(max(drawnRows, 80*k), 2*points.rows), random)
		drawn := samples[worker].reused(len(rows), points.columns)
		for i, row := range rows {
			copy(drawn.row(i), points.row(int(row)))
		}
		samples[worker] = drawn
		// Most of the movement is over after some passes on a part of the rows.
		part := drawn.part(0, min(len(rows), max(len(rows)/4, 40*k)))
		c := seedClusters(drawn, k, fixed, random).settle(part, partPasses).settle(drawn, drawnPasses)
		copy(pool.values[start*free*pool.width:], c.centres.values[len(fixed.values):])
		return nil
	})
	if err != nil {
		return nil, err
	}
	merged, err := ward(ctx, pool, free)
	centres := newMatrix(k, points.columns)
	copy(centres.values, fixed.values)
	copy(centres.values[len(fixed.values):], merged.values)
	all := &clustering{points: points, centres: centres, fixed: fixed.rows, cluster: make([]int32, points.rows)}
	for pass := 0; err == nil && pass < finalPasses; pass++ {
		if pass > 0 {
			all.recentre()
		}
		byDimension := all.centres.transposed()
		err = parallel.Ranges(ctx, points.rows, rowsPerPiece, func(_, from, to int) { all.assign(byDimension, from, to) })
	}
	return all.cluster, err
}

// drawRows draws windows, with replacement, in proportion to their terms:
// themes are to account for words, not for many one-line notices.
func (f *fitter) drawRows(n int, random *rand.Rand) []int32 {
	rows := make([]int32, n)
	for i := range rows {
		rows[i] = random.Int32N(int32(len(f.byWindow.Term)))
	}
	// A binary search for each entry's window, all in step, so that none waits on a branch.
	entries, offsets := slices.Clone(rows), f.byWindow.Offsets
	clear(rows)
	for span := int32(f.byWindow.Rows()); span > 1; span -= span / 2 {
		for i, entry := range entries {
			rows[i] += span / 2 &^ ((entry - offsets[rows[i]+span/2]) >> 31)
		}
	}
	return rows
}
