package hmm

import (
	"errors"
	"fmt"
	"math"
)

// A Model is a hidden Markov model of observations of type O. States are
// numbered from 0. No method changes the model, so goroutines may share one.
type Model[O any] struct {
	// Start holds the probability of each state at the first position.
	Start       []float64
	Transitions Transitions
	Emissions   Emissions[O]
	// Durations, unless nil, make the model semi-Markov. On entering state j it
	// draws a duration d with probability Durations[j][d−1], emits d observations,
	// and only then makes a transition. A transition to the same state starts a new
	// stay, so the diagonal is usually zero. The last stay may outlast the sequence.
	Durations [][]float64
}

// Check reports the first way in which the model's parts are missing, do not
// fit together, or are not probabilities. Every other method calls it.
func (m Model[O]) Check() error {
	if m.Transitions == nil || m.Emissions == nil {
		return errors.New("a model needs transitions and emissions")
	}
	states := m.Transitions.States()
	if len(m.Start) != states {
		return fmt.Errorf("start has %d probabilities, but the transitions have %d states", len(m.Start), states)
	}
	if emitting := m.Emissions.States(); emitting != states {
		return fmt.Errorf("the emissions have %d states, but the transitions have %d", emitting, states)
	}
	if m.Durations != nil && len(m.Durations) != states {
		return fmt.Errorf("the durations have %d rows, but the transitions have %d states", len(m.Durations), states)
	}
	for j, row := range m.Durations {
		if err := checkDistribution(fmt.Sprintf("row %d of the durations", j+1), row); err != nil {
			return err
		}
	}
	return checkDistribution("start", m.Start)
}

// ErrImpossible is the cause of an ObservationError when no path of states can
// produce a sequence up to and including that observation.
var ErrImpossible = errors.New("the model cannot produce this observation after those before it")

// An ObservationError says which observation a model cannot take, and why.
type ObservationError struct {
	Sequence, Position int // from 0; the message counts from 1
	Err                error
}

func (e *ObservationError) Error() string {
	return fmt.Sprintf("sequence %d, position %d: %v", e.Sequence+1, e.Position+1, e.Err)
}

func (e *ObservationError) Unwrap() error { return e.Err }

var logZero = math.Inf(-1)
