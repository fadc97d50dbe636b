package study

import (
	"context"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/topics"
	"github.com/themeflow/themeflow/internal/topics/lifecycle"
)

// Open applies the edits and the coded sample of a stored study, and measures nothing. Its diagnoses are those of the fit.
func Open(ctx context.Context, a *corpus.Archive, stored Fitted, edits topics.Edits, o Options) (*Study, error) {
	vocabulary, err := a.Vocabulary()
	if err != nil {
		return nil, err
	}
	s := &Study{Archive: a, Vocabulary: vocabulary, Options: o, Edits: edits, Model: stored.Model, Fitted: stored}
	if s.Themes, s.Labels, err = edits.Apply(stored.Model, stored.Labels); err != nil {
		return nil, err
	}
	for _, theme := range s.Themes {
		s.Diagnoses = append(s.Diagnoses, stored.Diagnoses[theme.Number-1])
	}
	return s, s.correct(ctx)
}

// Part studies the selected articles of a stored study, and reads no text. Its cycles are those of [lifecycle.MeasurePart]. It has no graph.
func Part(ctx context.Context, a *corpus.Archive, stored Fitted, edits topics.Edits, o Options, selected func(article int) bool) (*Study, error) {
	s, err := Open(ctx, a, stored, edits, o)
	if err != nil {
		return nil, err
	}
	s.selected = selected
	if s.Cycles, err = s.Measure(ctx, o.Cycles); err != nil {
		return nil, err
	}
	s.Families = s.Model.Families(s.Themes)
	return s, nil
}

// GroupWords gives the words that mark each group within a theme, less the hidden ones. The study must be a [Part].
func (s *Study) GroupWords(ctx context.Context, theme int) ([]lifecycle.GroupWord, error) {
	words, err := lifecycle.GroupWords(ctx, s.Archive, s.Labels, theme, s.Options.Cycles, s.selected)
	hidden := s.Edits.Hidden()
	return without(words, func(w lifecycle.GroupWord) bool { return hidden.Hides(s.Vocabulary.Word(w.Term)) }), err
}
