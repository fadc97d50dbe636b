package reports

import (
	"fmt"

	"github.com/themeflow/themeflow/topics/quality"
)

// Tuning is the table of a comparison of numbers of themes.
func Tuning(t *quality.Tuning) *Table {
	table := NewTable("k", "held_out", "coherence", "exclusivity", "stability", "score", "recommended")
	for _, trial := range t.Trials {
		table.Add(trial.K, trial.HeldOut, trial.Coherence, trial.Exclusivity, trial.Stability, trial.Score, trial.K == t.Recommended)
	}
	table.Notes = []string{
		"Higher is better in every column. The score is the product of the four measures, with the best as 1.",
		fmt.Sprintf("Recommended: -k %d", t.Recommended),
	}
	return table
}
