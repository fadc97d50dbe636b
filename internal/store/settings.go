package store

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/ingest"
	"github.com/themeflow/themeflow/internal/reports/figure"
	"github.com/themeflow/themeflow/internal/topics/coding"
	"github.com/themeflow/themeflow/internal/topics/study"
)

// Settings are all that shapes a result but its inputs. The zero value chooses
// everything from the archive.
type Settings struct {
	Read ingest.Options `json:"read"`
	study.Options
	Codes  coding.Options `json:"codes,omitzero"`
	Joins  []corpus.Join  `json:"joins,omitempty"`
	Output Output         `json:"output"`
}

// Output holds the settings that change no number.
type Output struct {
	// Title heads the report.
	Title string `json:"title"`
	// NoQuotes leaves the articles' text, titles and ids, and the files' names, out of the report.
	NoQuotes bool `json:"no_quotes"`
	// Figures are the formats in which figures for papers are written.
	Figures []figure.Format `json:"figures"`
}

// Check refuses what only a program or a file can set. A format matters most, since it becomes part of a file's name.
func (s Settings) Check() error {
	for _, format := range s.Output.Figures {
		if known, err := figure.FormatOf("." + string(format)); err != nil || known != format {
			return fmt.Errorf("%q is not a format for figures: use svg, pdf or png", format)
		}
	}
	return errors.Join(s.Read.From.Check(), s.Read.To.Check(), s.Cycles.Period.Check(), s.Graph.Interval.Check())
}

// An Adjust changes the settings that an earlier result had. It may be nil.
type Adjust func(*Settings)

// Apply adjusts s and checks it. It refuses a change to any but the named fields, since that would have no effect.
// To name Read is not to allow its settings that shape the vocabulary.
func (adjust Adjust) Apply(s *Settings, changeable ...string) error {
	before := s.printed()
	if adjust != nil {
		adjust(s)
	}
	after := s.printed()
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(after))) { // Read.Language before Read
		if after[name] != before[name] && !slices.Contains(changeable, name) {
			return fmt.Errorf("this call cannot change the setting %s, but only %s", name, strings.Join(changeable, ", "))
		}
	}
	return s.Check()
}

// printed gives each field as text, by name. Unlike a copy, that does not follow a change within a slice.
func (s Settings) printed() map[string]string {
	s.Read.Stdin = nil // no setting of the result
	return map[string]string{
		"Read":                 fmt.Sprint(s.Read),
		"Read.Language":        s.Read.Language,
		"Read.StopWords":       fmt.Sprint(s.Read.StopWords),
		"Read.NoPhrases":       fmt.Sprint(s.Read.NoPhrases),
		"Read.KeepBoilerplate": fmt.Sprint(s.Read.KeepBoilerplate),
		"Joins":                fmt.Sprint(s.Joins),
		"Topics":               fmt.Sprint(s.Topics),
		"Refits":               fmt.Sprint(s.Refits),
		"Excerpt":              s.Excerpt,
		"Codes":                fmt.Sprint(s.Codes),
		"Cycles":               fmt.Sprint(s.Cycles),
		"Graph":                fmt.Sprint(s.Graph),
		"Output":               fmt.Sprint(s.Output),
	}
}
