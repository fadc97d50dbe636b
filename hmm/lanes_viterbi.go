package hmm

import (
	"context"
	"math"

	"github.com/themeflow/themeflow/internal/kernel"
)

var bestPath = semiring{(*kernel.Star).Best, func(hub, scale float32, weights, x []float32) float32 {
	_, best := bestSpoke(weights, x)
	return max(hub, scale*best)
}}

// bestSpoke returns the last j with the largest weights[j]·x[j], and that value.
// The bits of non-negative floats order as they do, which saves a branch.
func bestSpoke(weights, x []float32) (int, float32) {
	var best uint64
	weights = weights[:len(x)]
	for j, value := range x {
		best = max(best, uint64(math.Float32bits(weights[j]*value))<<32|uint64(j))
	}
	return int(uint32(best)), math.Float32frombits(uint32(best >> 32))
}

func (l *lanes) viterbi(ctx context.Context, b batch[int32], paths [][]int32) (float64, error) {
	return l.run(ctx, b, bestPath, func(members []int, from, to int) {
		for lane, i := range members {
			path := paths[i]
			last := len(path) - 1
			if l.endsIn(lane, from, to) {
				path[last] = 0
				if l.lastHub[lane] < 1 {
					j, _ := bestSpoke(l.enter, l.row(l.lastX, 0, lane))
					path[last] = int32(j + 1)
				}
			}
			if last > from {
				l.trace(lane, path[from:min(last, to)+1])
			}
		}
	})
}

// trace fills a block's path backwards from its last state, by making the
// kernel's comparisons again along that path alone.
func (l *lanes) trace(lane int, path []int32) {
	stay, trip := l.steps.Row(kernel.StarStay), l.steps.Row(kernel.StarTrip)
	x, frame := l.x[lane*l.steps.Width:], kernel.StarLanes*l.steps.Width
	scales, fromHub := l.scales[:len(path)], 1/l.steps.Hub
	t := len(path) - 1
	for state := path[t]; t > 0; path[t] = state {
		if state == 0 {
			for ; t > 0 && scales[t][lane] == fromHub; t-- {
				path[t-1] = 0
			}
			if t == 0 {
				return
			}
			j, _ := bestSpoke(trip, l.row(l.x, t-1, lane))
			state = int32(j + 1)
		} else {
			j := int(state) - 1
			for stay := stay[j]; t > 0 && x[(t-1)*frame+j]*scales[t-1][lane]*stay > 1; t-- {
				path[t-1] = state
			}
			if t == 0 {
				return
			}
			state = 0
		}
		t--
	}
}
