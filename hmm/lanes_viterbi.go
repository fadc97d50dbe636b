package hmm

import (
	"context"

	"github.com/themeflow/themeflow/internal/kernel"
)

var bestPath = semiring{(*kernel.Star).Best, func(hub, scale float32, x []float32) float32 {
	return max(hub, scale*x[kernel.ArgMax(x)])
}}

func (l *lanes) viterbi(ctx context.Context, b batch[int32], paths [][]int32) (float64, error) {
	return l.run(ctx, b, bestPath, func(members []int, from, to int) {
		for lane, i := range members {
			path := paths[i]
			last := len(path) - 1
			if l.endsIn(lane, from, to) {
				path[last] = 0
				if l.lastHub[lane] < 1 {
					path[last] = int32(kernel.ArgMax(l.row(l.last, 0, lane)) + 1)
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
			state = int32(kernel.ArgMax(l.row(l.x, t-1, lane)) + 1)
		} else {
			j := int(state) - 1
			for stay, trip := stay[j], trip[j]; t > 0 && x[(t-1)*frame+j]*scales[t-1][lane]*stay > trip; t-- {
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
