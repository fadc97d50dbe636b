package hmm

import (
	"context"
	"math"
)

// tapeBytes is the most that a recursion keeps of its forward pass, unless a
// sequence is so long that its checkpoints would outweigh that.
var tapeBytes = 4 << 20

// blockLength returns how many of n steps to keep at a time. Memory is O(√n).
func blockLength(n, bytesPerStep int) int {
	return max(1, min(n, max(tapeBytes/bytesPerStep, int(math.Sqrt(float64(n))))))
}

// A sweep runs a recursion forward over blocks of steps and then back. Only one
// block is in memory, so the way back recomputes each from its checkpoint.
type sweep[T any] struct {
	steps, block int
	// entry is the memory from which a block starts, and carry fills it from
	// the end of a whole block.
	entry []T
	carry func()
	// forward is told whether it sees the steps for the first time.
	forward  func(from, to int, first bool) error
	backward func(from, to int) // nil for a sweep that only goes forward
}

func (s sweep[T]) run(ctx context.Context) error {
	var checkpoints []T
	last := max(0, s.steps-1) / s.block * s.block
	for from := 0; from <= last; from += s.block {
		if err := ctx.Err(); err != nil {
			return err
		}
		if from > 0 {
			s.carry()
		}
		if from < last && s.backward != nil {
			checkpoints = append(checkpoints, s.entry...)
		}
		if err := s.forward(from, min(from+s.block, s.steps), true); err != nil {
			return err
		}
	}
	if s.backward == nil {
		return nil
	}
	s.backward(last, s.steps)
	for from := last - s.block; from >= 0; from -= s.block {
		if err := ctx.Err(); err != nil {
			return err
		}
		copy(s.entry, checkpoints[from/s.block*len(s.entry):])
		if err := s.forward(from, from+s.block, false); err != nil {
			return err
		}
		s.backward(from, from+s.block)
	}
	return nil
}
