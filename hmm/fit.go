package hmm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/progress"
)

// The values that FitOptions takes in place of zeros.
const (
	DefaultIterations = 1000
	DefaultTolerance  = 1e-9
)

// FitOptions steer Baum-Welch. The zero value trains every part, unsmoothed.
type FitOptions struct {
	// Iterations is the most updates that a fit makes.
	Iterations int
	// Tolerance is the gain in log-likelihood for each observation, in nats,
	// below which a fit whose gains are shrinking has converged. A negative one
	// makes all the iterations.
	// With Odds it is at least 1e-6, which is what float32 can resolve.
	Tolerance float64
	// Frozen parts stay as they were given.
	Frozen Parts
	// Smoothing is added to every expected count, except where the given model
	// has probability zero. It is a Dirichlet prior, so the likelihood alone may fall.
	Smoothing float64
	// MinVariance is the least variance of a Gaussian state. At zero, the least
	// standard deviation is a thousandth of the smallest change between two
	// successive readings (or of 1), which holds only a state of constant readings.
	MinVariance float64
	// Restarts is the number of further fits from random parameters, drawn with
	// Seed. They keep the model's zeros and frozen parts. The likeliest fit wins.
	Restarts int
	Seed     uint64
}

// Parts picks parts of a model.
type Parts struct{ Start, Transitions, Emissions, Durations bool }

// A StopReason says why a fit ended.
type StopReason string

// The reasons for which a fit ends.
const (
	Converged      StopReason = "converged"
	IterationLimit StopReason = "iteration limit"
	// LikelihoodFell means that an update made an unsmoothed model worse, which
	// an exact one cannot. The fit keeps the model from before that update.
	LikelihoodFell StopReason = "likelihood fell"
)

// A Fit is a trained model and the story of its training.
type Fit[O any] struct {
	Model Model[O]
	// LogLikelihoods has the value before the first update and after each one,
	// so the last is that of Model.
	LogLikelihoods []float64
	Stop           StopReason
	// Restart is the random restart that won, from 1; or 0 for the given model.
	Restart int
}

// LogLikelihood returns the log-likelihood of the trained model.
func (f *Fit[O]) LogLikelihood() float64 { return f.LogLikelihoods[len(f.LogLikelihoods)-1] }

// Fit trains the model on the sequences by Baum-Welch, on all cores, with the
// same result on any number of them. A probability of zero stays zero, and a
// state that is never visited keeps its parameters unless they are smoothed.
func (m Model[O]) Fit(ctx context.Context, sequences [][]O, options FitOptions) (*Fit[O], error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	chunks, err := m.split(sequences)
	if err != nil {
		return nil, err
	}
	if len(chunks) == 0 {
		return nil, errors.New("there are no observations to fit")
	}
	t := trainer[O]{FitOptions: options, chunks: chunks, resolution: 1e-14}
	t.Iterations, t.Tolerance = cmp.Or(t.Iterations, DefaultIterations), cmp.Or(t.Tolerance, DefaultTolerance)
	for _, chunk := range chunks {
		t.observations += float64(chunk.observations())
	}
	if _, ok := any(m.Emissions).(*Odds); ok {
		t.resolution = 1e-6
	}
	t.task = progress.Start(ctx, "Training the HMM", int64(t.Iterations)*int64(t.Restarts+1))
	defer t.task.Done()
	return t.best(ctx, m, sequences)
}

// Check reports the first option that is out of range. Fit calls it.
func (o FitOptions) Check() error {
	switch {
	case o.Iterations < 0:
		return fmt.Errorf("iterations is %d, but cannot be negative", o.Iterations)
	case o.Restarts < 0:
		return fmt.Errorf("restarts is %d, but cannot be negative", o.Restarts)
	case !(o.MinVariance >= 0 && o.MinVariance <= 1/leastVariance):
		return fmt.Errorf("the least variance is %v, but must be from 0 to %g", o.MinVariance, 1/leastVariance)
	case math.IsNaN(o.Tolerance):
		return errors.New("tolerance is not a number")
	case !(o.Smoothing >= 0 && o.Smoothing <= 1e100):
		return fmt.Errorf("smoothing is %v, but must be from 0 to 1e100", o.Smoothing)
	}
	return nil
}

type trainer[O any] struct {
	FitOptions
	chunks       []batch[O]
	observations float64
	resolution   float64 // the rounding error of the log-likelihood, for each observation
	task         progress.Task
}

func (t trainer[O]) train(ctx context.Context, m Model[O]) (*Fit[O], error) {
	fit, memories := &Fit[O]{}, newMemories()
	for updates := 0; ; updates++ {
		var (
			expected      *counts[O]
			logLikelihood float64
			err           error
		)
		if updates < t.Iterations {
			expected, logLikelihood, err = t.expect(ctx, m, memories)
		} else {
			logLikelihood, err = m.score(ctx, t.chunks, memories)
		}
		if err != nil {
			return nil, err
		}
		history := append(fit.LogLikelihoods, logLikelihood)
		if fit.Stop = t.verdict(history); fit.Stop != LikelihoodFell {
			fit.Model, fit.LogLikelihoods = m, history
		}
		if fit.Stop != "" {
			t.task.Add(int64(t.Iterations - updates))
			return fit, nil
		}
		m = t.maximise(m, expected)
		t.task.Add(1)
	}
}

// verdict returns why training stops after this history, or "" if it goes on.
func (t trainer[O]) verdict(history []float64) StopReason {
	updates := len(history) - 1
	if updates > 0 && t.Tolerance > 0 {
		gain := func(update int) float64 { return (history[update] - history[update-1]) / t.observations }
		rounding := max(t.resolution, 1e-14*math.Abs(history[updates])/t.observations)
		// The first update may have to lift a variance to its floor.
		if gain(updates) < -max(1e-9, 10*rounding) && t.Smoothing == 0 && (updates > 1 || t.MinVariance == 0) {
			return LikelihoodFell
		}
		// From a nearly uniform start, one large gain leads onto a plateau of tiny,
		// steady or growing ones. At a summit they have shrunk, and still do.
		latest, largest := math.Abs(gain(updates)), 0.0
		for update := 2; update < updates && latest < t.Tolerance; update++ {
			largest = max(largest, math.Abs(gain(update)))
		}
		if latest <= rounding || latest < largest/10 && latest <= math.Abs(gain(updates-1)) {
			return Converged
		}
	}
	if updates == t.Iterations {
		return IterationLimit
	}
	return ""
}

// expect is the E step.
func (t trainer[O]) expect(ctx context.Context, m Model[O], memories []memory) (total *counts[O], logLikelihood float64, err error) {
	type share struct {
		counts        *counts[O]
		logLikelihood float64
	}
	own := perWorker(memories, m.newEngine)
	total = m.newCounts(t.Frozen)
	err = parallel.Ordered(ctx, len(t.chunks), func(worker, i int) (s share, err error) {
		s.counts = m.newCounts(t.Frozen)
		s.logLikelihood, err = own(worker).expect(ctx, t.chunks[i], s.counts)
		return s, err
	}, func(s share) error {
		total.merge(s.counts)
		logLikelihood += s.logLikelihood
		return nil
	})
	return total, logLikelihood, err
}

// maximise is the M step.
func (t trainer[O]) maximise(m Model[O], c *counts[O]) Model[O] {
	if !t.Frozen.Start {
		m.Start = estimate(c.start, m.Start, t.Smoothing)
	}
	if !t.Frozen.Transitions {
		m.Transitions = m.Transitions.with(m.Transitions.moves().estimate(c.moves, t.Smoothing))
	}
	if m.Durations != nil && !t.Frozen.Durations {
		for j, before := range m.Durations {
			c.durations[j] = estimate(c.durations[j], before, t.Smoothing)
		}
		m.Durations = c.durations
	}
	if c.emissions != nil {
		m.Emissions = c.emissions.Estimate(t.FitOptions)
	}
	return m
}
