// Package hmm scores, decodes, trains and samples hidden Markov models.
//
// A [Model] is start probabilities, [Transitions] and [Emissions]. Transitions
// are [Dense], or a [Star] whose steps cost O(states). Emissions are
// [Categorical], [Gaussian], [Odds] or the caller's own. With durations, a
// model is semi-Markov.
//
// Every call takes many sequences, uses all cores, and gives the same bits on
// any number of them. Logarithms are natural. Nothing underflows or returns NaN:
// a sequence that a model cannot produce is an [ObservationError] that names the
// position. Messages count rows, sequences and positions from 1.
package hmm
