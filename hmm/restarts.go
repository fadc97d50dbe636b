package hmm

import (
	"context"
	"math/rand/v2"

	"github.com/themeflow/themeflow/internal/parallel"
)

// best trains the model and each random restart, and keeps the first likeliest fit.
func (t trainer[O]) best(ctx context.Context, m Model[O], sequences [][]O) (best *Fit[O], err error) {
	attempt := func(_, restart int) (*Fit[O], error) {
		start := m
		if restart > 0 {
			start = m.randomise(sequences, t.Frozen, rand.New(rand.NewPCG(t.Seed, uint64(restart))))
		}
		fit, err := t.train(ctx, start)
		if err == nil {
			fit.Restart = restart
		}
		return fit, err
	}
	keep := func(fit *Fit[O]) error {
		if best == nil || fit.LogLikelihood() > best.LogLikelihood() {
			best = fit
		}
		return nil
	}
	if len(t.chunks) == 1 && t.Restarts > 0 { // one fit would leave the other cores idle
		if err := parallel.Ordered(ctx, t.Restarts+1, attempt, keep); err != nil {
			return nil, err
		}
		return best, nil
	}
	for restart := range t.Restarts + 1 {
		fit, err := attempt(0, restart)
		if err != nil {
			return nil, err
		}
		_ = keep(fit)
	}
	return best, nil
}

// randomise draws the parts that are not frozen afresh. Zeros stay zeros.
func (m Model[O]) randomise(sequences [][]O, frozen Parts, random *rand.Rand) Model[O] {
	if !frozen.Start {
		m.Start = estimate(randomCounts(len(m.Start), random), m.Start, 0)
	}
	if g := m.Transitions.moves(); !frozen.Transitions {
		m.Transitions = m.Transitions.with(g.estimate(randomCounts(len(g.p), random), 0))
	}
	if emissions, ok := m.Emissions.(Randomiser[O]); ok && !frozen.Emissions {
		m.Emissions = emissions.Randomise(sequences, random)
	}
	if m.Durations != nil && !frozen.Durations {
		m.Durations = randomTable(m.Durations, random)
	}
	return m
}

// randomCounts become, once divided by their sum, a uniformly random distribution.
func randomCounts(n int, random *rand.Rand) []float64 {
	counts := make([]float64, n)
	for i := range counts {
		counts[i] = random.ExpFloat64()
	}
	return counts
}

func randomTable(before [][]float64, random *rand.Rand) [][]float64 {
	rows := make([][]float64, len(before))
	for i, row := range before {
		rows[i] = estimate(randomCounts(len(row), random), row, 0)
	}
	return rows
}
