package topics

import (
	"context"

	"github.com/themeflow/themeflow/hmm"
)

// Fit finds the sample's themes, trains their hidden Markov model, and labels
// the whole archive. Keyword themes come first; the others are numbered by the
// falling number of words in their passages.
func Fit(ctx context.Context, s *Sample, o Options) (*Model, *Labels, error) {
	m, err := discover(ctx, s, o, true)
	if err != nil {
		return nil, nil, err
	}
	e, err := m.emissions(ctx)
	if err != nil {
		return nil, nil, err
	}
	if err := m.train(ctx, e, s.sequences); err != nil {
		return nil, nil, err
	}
	labels, err := m.label(ctx, e, s.Archive)
	if err != nil {
		return nil, nil, err
	}
	sizes := make([]float64, len(m.Themes))
	for _, p := range labels.Passages {
		sizes[p.Theme-1] += float64(p.Words)
	}
	labels.renumber(m.numberBySize(sizes))
	return m, labels, nil
}

// chain is the model in the form that package hmm computes with.
func (m *Model) chain(e *emissions) (hmm.Model[int32], error) {
	var enter, stay []float64
	for _, theme := range m.Themes {
		enter, stay = append(enter, theme.Enter), append(stay, theme.Stay)
	}
	star, err := hmm.NewStar(enter, stay)
	return hmm.Model[int32]{Start: m.Start, Transitions: star, Emissions: e.odds}, err
}

// train learns the start and transition probabilities by Baum-Welch.
func (m *Model) train(ctx context.Context, e *emissions, sequences [][]int32) error {
	k := float64(len(m.Themes))
	m.Start = []float64{1 / (k + 1)}
	for j := range m.Themes {
		m.Start = append(m.Start, 1/(k+1))
		m.Themes[j].Enter, m.Themes[j].Stay = 0.1/k, 0.99
	}
	chain, err := m.chain(e)
	if err != nil {
		return err
	}
	fit, err := chain.Fit(ctx, sequences, hmm.FitOptions{
		Iterations: 30,
		Tolerance:  1e-4,
		Smoothing:  0.1, // keeps a theme that the sequences lack within reach
		Frozen:     hmm.Parts{Emissions: true},
	})
	if err != nil {
		return err
	}
	m.Start = fit.Model.Start
	for j := range m.Themes {
		m.Themes[j].Enter, m.Themes[j].Stay = fit.Model.Transitions.At(0, j+1), fit.Model.Transitions.At(j+1, j+1)
	}
	m.Training.LogLikelihood, m.Training.Stopped = fit.LogLikelihoods, string(fit.Stop)
	for _, sequence := range sequences {
		m.Training.Terms += len(sequence)
	}
	return nil
}
