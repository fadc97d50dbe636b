package reports

import (
	"fmt"
	"slices"

	"github.com/themeflow/themeflow/internal/topics/lifecycle"
	"github.com/themeflow/themeflow/internal/topics/study"
)

const (
	// Themes that cover less than this share of the words do not describe the archive.
	leastCoverage = 0.25
	// A model that does not know this share of the words was fitted on other language.
	mostUnknown = 0.4
)

// LikenessWarnings names the column, if there is one, that makes the intervals too narrow.
func LikenessWarnings(l *lifecycle.Likeness) []string {
	if l == nil {
		return nil
	}
	return []string{fmt.Sprintf("the column %q accounts for about %.0f%% of the variance of theme %d among articles of like date, "+
		"so intervals that take articles as independent may be too narrow", l.Column, 100*l.Part, l.Theme)}
}

// TrendWarnings are the reasons to distrust a study's curves.
func TrendWarnings(s *study.Study) []string {
	warnings := slices.Concat(s.Warnings(), keywordWarnings(s))
	total := s.Cycles.Total
	// Passages that the user has dropped are no fault of the model.
	var covered float64
	for _, passage := range s.Fitted.Labels.Passages {
		covered += float64(passage.Words) / total.Words
	}
	// Nor is text that the coders would have given no code.
	expected := 1.0
	if none := s.Scores.Of(0); none != nil {
		expected -= none.Examples / float64(s.Scores.Texts)
	}
	switch {
	case total.Unknown > mostUnknown:
		return append(warnings, fmt.Sprintf("the model does not know %.0f%% of the words, so the shares say little: "+
			"check the articles' language and text column, or fit themes to more articles like these", 100*total.Unknown))
	case covered < leastCoverage*expected:
		return append(warnings, fmt.Sprintf("only %.0f%% of the words lie in passages, so the themes say little about these articles: "+
			"fit themes to more articles like these", 100*covered))
	}
	return warnings
}
