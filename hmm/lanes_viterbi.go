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
	width, fromHub := l.steps.Width, 1/l.steps.Hub
	stay, trip := l.steps.Row(kernel.StarStay), l.steps.Row(kernel.StarTrip)
	x, frame, scales := l.x[lane*width:], kernel.StarLanes*width, l.scales[:len(path)]
	t := len(path) - 1
	for state := path[t]; t > 0; {
		if state > 0 {
			j := int(state) - 1
			if t = stayIn(state, path[:t], x[j:], frame, scales, lane, stay[j], trip[j]); t < 0 {
				return
			}
			path[t] = 0
		}
		for ; t > 0 && scales[t][lane] == fromHub; t-- {
			path[t-1] = 0
		}
		if t--; t >= 0 {
			state = int32(kernel.ArgMax(x[t*frame:][:width]) + 1)
			path[t] = state
		}
	}
}

// stayIn fills the path backwards with a spoke for as long as staying there beat coming from
// the hub. It returns the last position that it leaves, or −1.
//
//go:noinline
func stayIn(state int32, path []int32, x []float32, frame int, scales []kernel.Lanes, lane int, stay, trip float32) int {
	scales, lane = scales[:len(path)], lane&(kernel.StarLanes-1)
	t := len(path) - 1
	for at := t * frame; t >= 0 && x[at]*scales[t][lane]*stay > trip; t, at = t-1, at-frame {
		path[t] = state
	}
	return t
}
