package hmm

import (
	"context"
	"errors"
)

// A solver runs the float64 recursions on one sequence, which is not empty.
type solver[O any] interface {
	// smooth returns the log-likelihood. Unless visit is nil, it gives visit
	// the posteriors of each run of positions, and adds the expected moves to
	// c unless that is nil.
	smooth(ctx context.Context, sequence []O, c *counts[O], visit func(from int, posteriors Rows)) (float64, error)
	// viterbi fills path and returns its log-probability.
	viterbi(ctx context.Context, sequence []O, path []int32) (float64, error)
}

func (m Model[O]) newSolver(memory *memory) solver[O] {
	if m.Durations != nil {
		return newSegments(m)
	}
	return newChain(m, &memory.chain)
}

// serial is the engine that takes one sequence at a time.
type serial[O any] struct{ solver solver[O] }

// sum adds up a figure over the sequences, and tells errors which one failed.
func (b batch[O]) sum(figure func(i int, sequence []O) (float64, error)) (total float64, err error) {
	for _, i := range b.members {
		value, err := figure(i, b.sequences[i])
		if err != nil {
			if failure, ok := errors.AsType[*ObservationError](err); ok {
				failure.Sequence = i
			}
			return 0, err
		}
		total += value
	}
	return total, nil
}

func (s serial[O]) score(ctx context.Context, b batch[O]) (float64, error) {
	return b.sum(func(_ int, sequence []O) (float64, error) { return s.solver.smooth(ctx, sequence, nil, nil) })
}

func (s serial[O]) expect(ctx context.Context, b batch[O], c *counts[O]) (float64, error) {
	return b.sum(func(_ int, sequence []O) (float64, error) {
		return s.solver.smooth(ctx, sequence, c, func(from int, posteriors Rows) {
			if from == 0 {
				addTo(c.start, posteriors.Row(0))
			}
			if c.emissions != nil {
				c.emissions.Add(sequence[from:from+posteriors.len()], posteriors)
			}
		})
	})
}

func (s serial[O]) viterbi(ctx context.Context, b batch[O], paths [][]int32) (float64, error) {
	return b.sum(func(i int, sequence []O) (float64, error) { return s.solver.viterbi(ctx, sequence, paths[i]) })
}

func (s serial[O]) confidence(ctx context.Context, b batch[O], states [][]int32, into [][]float32) (float64, error) {
	return b.sum(func(i int, sequence []O) (float64, error) {
		return s.solver.smooth(ctx, sequence, nil, func(from int, posteriors Rows) {
			for t := range posteriors.len() {
				into[i][from+t] = float32(posteriors.Row(t)[states[i][from+t]])
			}
		})
	})
}
