package hmm

import (
	"fmt"
	"iter"
	"math/rand/v2"
)

// Sample returns an endless sequence of states and their observations, drawn
// from the model. Each loop over it starts a new sequence. The emissions must be
// a Sampler.
func (m Model[O]) Sample(random *rand.Rand) (iter.Seq2[int32, O], error) {
	if err := m.Check(); err != nil {
		return nil, err
	}
	sampler, ok := m.Emissions.(Sampler[O])
	if !ok {
		return nil, fmt.Errorf("emissions of type %T cannot be sampled: they have no Sample method", m.Emissions)
	}
	g := m.Transitions.moves()
	return func(yield func(int32, O) bool) {
		for state := draw(m.Start, random); ; state = int(g.to[g.first[state]+draw(g.out(g.p, state), random)]) {
			duration := 1
			if m.Durations != nil {
				duration += draw(m.Durations[state], random)
			}
			for range duration {
				if !yield(int32(state), sampler.Sample(state, random)) {
					return
				}
			}
		}
	}, nil
}

// draw returns an outcome of a distribution, never one of probability zero.
func draw(probabilities []float64, random *rand.Rand) (outcome int) {
	left := random.Float64()
	for i, p := range probabilities {
		if p > 0 {
			if outcome, left = i, left-p; left < 0 {
				break
			}
		}
	}
	return outcome
}
