package hmm

import (
	"context"

	"github.com/themeflow/themeflow/internal/kernel"
)

// retreat takes y and the hub's posterior from the end of a block to its start.
// It calls steps on runs of rows, and woken after each lane's last row is set.
func (l *lanes) retreat(from, to int, steps func(low, high int), woken func(lane, t int)) {
	at := to - from
	if to == len(l.group[0])-1 {
		clear(l.y)
		l.hub[at] = kernel.Lanes{}
	} else {
		l.hub[at] = l.hub[0]
	}
	for lane, sequence := range l.group {
		if !l.endsIn(lane, from, to) {
			continue
		}
		last := len(sequence) - 1 - from
		steps(last, at)
		at = last
		l.hub[at][lane] = l.lastHub[lane]
		copy(l.row(l.y, 0, lane), l.perLeave)
		kernel.Scale(l.row(l.y, 0, lane), l.lastHub[lane]*l.scales[at][lane])
		woken(lane, at)
	}
	steps(0, at)
}

// flushSteps is how many steps are summed in float32 before they go to float64.
const flushSteps = 256

func (l *lanes) expect(ctx context.Context, b batch[int32], c *counts[int32]) (float64, error) {
	pending := 0
	count := func(low, high int) {
		for high > low {
			n := min(high-low, flushSteps-pending)
			l.steps.Count(l.symbols[high-n:high+1], l.frames(l.x, high-n), l.scales[high-n:], l.y, l.hub[high-n:])
			c.moves[0] += l.hubStays(high-n, high)
			high -= n
			if pending += n; pending == flushSteps {
				l.flush(c.moves)
				pending = 0
			}
		}
	}
	defer l.flush(c.moves)
	return l.run(ctx, b, allPaths, func(_ []int, from, to int) {
		l.retreat(from, to, count, func(int, int) {})
		if from > 0 {
			return
		}
		for lane := range l.group {
			c.start[0] += float64(l.hub[0][lane])
			y := l.row(l.y, 0, lane)
			for j, x := range l.row(l.x, 0, lane)[:len(l.begin)] {
				c.start[j+1] += float64(x * y[j])
			}
		}
	})
}

// hubStays returns the expected moves from the hub to itself between two rows.
func (l *lanes) hubStays(low, high int) float64 {
	var sum float32
	for t := low + 1; t <= high; t++ {
		hub, scale := &l.hub[t], &l.scales[t]
		sum += (hub[0]*scale[0] + hub[1]*scale[1]) + (hub[2]*scale[2] + hub[3]*scale[3])
	}
	return float64(l.steps.Hub) * float64(sum)
}

// flush moves the kernel's sums to the expected moves.
func (l *lanes) flush(moves []float64) {
	s := &l.steps
	entered, stayed, left := s.Row(kernel.StarEntered), s.Row(kernel.StarStayed), s.Row(kernel.StarLeft)
	stay := s.Row(kernel.StarStay)
	for j, trip := range s.Row(kernel.StarTrip)[:len(l.begin)] {
		out := l.star.out(moves, j+1)
		moves[j+1] += float64(trip) * float64(entered[j])
		out[0] += float64(left[j])
		out[1] += float64(stay[j]) * float64(stayed[j])
	}
	clear(s.Rows[kernel.StarEntered*s.Width:])
}

func (l *lanes) confidence(ctx context.Context, b batch[int32], states [][]int32, into [][]float32) (float64, error) {
	smooth := func(low, high int) {
		l.steps.Smooth(l.symbols[low:high+1], l.frames(l.x, low), l.scales[low:], l.y, l.hub[low:])
	}
	woken := func(lane, t int) {
		copy(l.row(l.x, t, lane), l.row(l.last, 0, lane))
		kernel.Scale(l.row(l.x, t, lane), l.lastHub[lane]*l.scales[t][lane])
	}
	frame := kernel.StarLanes * l.steps.Width
	return l.run(ctx, b, allPaths, func(members []int, from, to int) {
		l.retreat(from, to, smooth, woken)
		for lane, i := range members {
			end := min(to, len(into[i])-1) // the next block has done row to
			if l.endsIn(lane, from, to) {
				end++
			}
			x, states, into := l.x[lane*l.steps.Width:], states[i], into[i]
			for t := from; t < end; t++ {
				posterior := l.hub[t-from][lane]
				if j := int(states[t]) - 1; j >= 0 {
					posterior = x[(t-from)*frame+j]
				}
				into[t] = min(posterior, 1)
			}
		}
	})
}
