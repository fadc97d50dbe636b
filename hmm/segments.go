package hmm

import (
	"context"
	"math"
	"slices"
)

// segments is the solver of models with durations. A segment is one stay in a
// state; the last may outlast the sequence. Everything is in logarithms. With D
// the longest duration, a position costs O(states² + states·D), and memory is
// O(states) a position.
type segments[O any] struct {
	model    Model[O]
	logStart []float64
	steps    *logSteps
	// By state, then duration − 1: lasting exactly so long, and at least so long.
	exactly, atLeast [][]float64

	// By position and state. emitted is less each position's largest, which keeps
	// sums small. begins is for a segment that begins there, with all that came
	// before; ends is for one that ends there, with that position's observation too.
	emitted, begins, ends Rows
	terms                 []float64
}

// cancelSteps is how many positions pass between looks at the context.
const cancelSteps = 256

func newSegments[O any](m Model[O]) *segments[O] {
	s := &segments[O]{model: m, logStart: logarithms(m.Start), steps: newLogSteps(m.Transitions.moves())}
	for _, durations := range m.Durations {
		tails := slices.Clone(durations)
		for d := len(tails) - 2; d >= 0; d-- {
			tails[d] += tails[d+1]
		}
		s.exactly, s.atLeast = append(s.exactly, logarithms(durations)), append(s.atLeast, logarithms(tails))
	}
	return s
}

// ending lists, by duration − 1, the scores of the segments of state j that reach t.
func (s *segments[O]) ending(t, j int, lasting [][]float64) []float64 {
	s.terms = s.terms[:0]
	emitted := 0.0
	for d, logP := range lasting[j][:min(len(lasting[j]), t+1)] {
		emitted += s.emitted.Row(t - d)[j]
		s.terms = append(s.terms, s.begins.Row(t - d)[j]+logP+emitted)
	}
	return s.terms
}

// lasting returns the durations' distributions for segments that reach t and no further.
func (s *segments[O]) lasting(t int) [][]float64 {
	if t == s.emitted.len()-1 {
		return s.atLeast
	}
	return s.exactly
}

// forward fills the tables, joining alternatives by combine, and returns the
// sequence's score apart from the offset that was taken out of emitted.
func (s *segments[O]) forward(ctx context.Context, sequence []O, combine func([]float64) float64) (score, offset float64, err error) {
	n, states := len(sequence), len(s.logStart)
	s.emitted, s.begins, s.ends = newRows(n, states), newRows(n+1, states), newRows(n, states)
	s.model.Emissions.LogLikelihoods(s.emitted, sequence)
	copy(s.begins.Row(0), s.logStart)
	for t := range n {
		if t%cancelSteps == 0 && ctx.Err() != nil {
			return 0, 0, ctx.Err()
		}
		emitted, ends := s.emitted.Row(t), s.ends.Row(t)
		if top := slices.Max(emitted); top > logZero {
			offset += top
			for j := range emitted {
				emitted[j] -= top
			}
		}
		for j := range ends {
			ends[j] = combine(s.ending(t, j, s.lasting(t)))
		}
		s.steps.arrive(s.begins.Row(t+1), ends, combine)
	}
	if score = combine(s.ends.Row(n - 1)); checkScore(score, n-1) != nil {
		return 0, 0, s.failure()
	}
	return score, offset, nil
}

// failure finds the first position that no segment reaches.
func (s *segments[O]) failure() error {
	for t := 0; ; t++ {
		best := logZero
		for j := range s.logStart {
			best = max(best, slices.Max(s.ending(t, j, s.atLeast)))
		}
		if err := checkScore(best, t); err != nil {
			return err
		}
	}
}

func (s *segments[O]) smooth(ctx context.Context, sequence []O, c *counts[O], visit func(int, Rows)) (float64, error) {
	score, offset, err := s.forward(ctx, sequence, logSum)
	if err != nil || visit == nil {
		return score + offset, err
	}
	n, states := len(sequence), len(s.logStart)
	// after[t][j] is the probability of all that follows t, given that a segment of j
	// ends there, over the likelihood. follows is the same from the beginning of one.
	after, follows, posteriors := newRows(n, states), make([]float64, states), newRows(n, states)
	for t := n - 1; t >= 0; t-- {
		if t%cancelSteps == 0 && ctx.Err() != nil {
			return 0, ctx.Err()
		}
		for j := range states {
			if after.Row(t)[j] = -score; t < n-1 {
				after.Row(t)[j] = s.steps.leave(j, 0, follows, nil)
				if c != nil {
					s.steps.leave(j, s.ends.Row(t)[j], follows, c.moves)
				}
			}
		}
		for j := range follows {
			follows[j] = s.begin(t, j, after, posteriors, c)
		}
	}
	visit(0, posteriors)
	return score + offset, nil
}

// begin adds the segments of state j that begin at t to the posteriors and the
// counts, and returns the score of all that follows such a beginning.
func (s *segments[O]) begin(t, j int, after, posteriors Rows, c *counts[O]) float64 {
	s.terms = s.terms[:0]
	emitted, last := 0.0, s.emitted.len()-1
	for d := range min(len(s.exactly[j]), last-t+1) {
		emitted += s.emitted.Row(t + d)[j]
		s.terms = append(s.terms, s.lasting(t + d)[j][d]+emitted+after.Row(t + d)[j])
	}
	covering := 0.0
	for d, term := range slices.Backward(s.terms) {
		weight := math.Exp(s.begins.Row(t)[j] + term)
		covering += weight
		posteriors.Row(t + d)[j] += covering
		switch {
		case c == nil || weight == 0:
		case t+d < last:
			c.durations[j][d] += weight
		default: // cut short, so it may have been of any duration from here on
			for longer := d; longer < len(s.exactly[j]); longer++ {
				c.durations[j][longer] += weight * math.Exp(s.exactly[j][longer]-s.atLeast[j][d])
			}
		}
	}
	return logSum(s.terms)
}

func (s *segments[O]) viterbi(ctx context.Context, sequence []O, path []int32) (float64, error) {
	score, offset, err := s.forward(ctx, sequence, slices.Max)
	if err != nil {
		return 0, err
	}
	t := len(sequence) - 1
	for state := int32(argMax(s.ends.Row(t))); ; state, _ = s.steps.source(s.ends.Row(t), state) {
		for range 1 + argMax(s.ending(t, int(state), s.lasting(t))) {
			path[t] = state
			t--
		}
		if t < 0 {
			return score + offset, nil
		}
	}
}
