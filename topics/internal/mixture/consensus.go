package mixture

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"github.com/themeflow/themeflow/internal/parallel"
)

const (
	// drawnRows is the most windows that one clustering sees, unless there are over 100 themes.
	drawnRows = 8000
	// mostVotes is the most clusterings of the pooled centres.
	mostVotes = 8
)

// consensus clusters many samples of the points, then clusters their centres:
// what most runs agree on survives, and one run's accidents do not. It returns
// the cluster of each point.
func (f *fitter) consensus(ctx context.Context, points matrix) ([]int32, error) {
	k, fixed := f.Themes, f.keywordCentres(points)
	pool := newMatrix(f.Starts*k, points.columns)
	err := parallel.For(ctx, f.Starts, func(_, start int) error {
		random := rand.New(rand.NewPCG(f.Seed, uint64(100+start)))
		rows := f.drawRows(min(max(int(Knob("rows", drawnRows)), 80*k), 2*points.rows), random)
		// Most of the movement is over after some passes on a part of the rows.
		part := rows[:min(len(rows), max(len(rows)/4, 40*k))]
		c := seedClusters(points, rows, k, fixed, random).settle(part, int(Knob("grow", 6))).settle(rows, int(Knob("lloyd", 3)))
		copy(pool.values[start*k*pool.width:], c.centres.values)
		return nil
	})
	if err != nil {
		return nil, err
	}
	centres, err := f.vote(ctx, pool, fixed)
	if err != nil {
		return nil, err
	}
	all := &clustering{points: points, rows: sequence(points.rows), centres: centres, fixed: fixed.rows, cluster: make([]int32, points.rows)}
	for pass := 0; err == nil && pass < int(Knob("final", 2)); pass++ {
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
		after, _ := slices.BinarySearch(f.byWindow.Offsets, 1+random.Int32N(int32(len(f.byWindow.Term))))
		rows[i] = int32(after - 1)
	}
	return rows
}

// vote returns the centres of the tightest of several clusterings of the pooled centres.
func (f *fitter) vote(ctx context.Context, pool, fixed matrix) (matrix, error) {
	if f.Starts == 1 {
		return pool, nil
	}
	votes := make([]*clustering, min(f.Starts, mostVotes))
	err := parallel.For(ctx, len(votes), func(_, vote int) error {
		random, rows := rand.New(rand.NewPCG(f.Seed, uint64(1000+vote))), sequence(pool.rows)
		random.Shuffle(len(rows), func(a, b int) { rows[a], rows[b] = rows[b], rows[a] })
		votes[vote] = seedClusters(pool, rows, f.Themes, fixed, random).settle(rows, 20)
		return nil
	})
	if err != nil {
		return matrix{}, err
	}
	return slices.MaxFunc(votes, func(a, b *clustering) int { return cmp.Compare(a.fit, b.fit) }).centres, nil
}
