// Package quality says how good themes are, and how many an archive bears.
package quality

// A Diagnosis holds the measures of one theme. NaN means not measured.
type Diagnosis struct {
	// Theme is the theme's Number.
	Theme int
	// Coherence is the mean normalised pointwise mutual information of the pairs
	// among the theme's ten most probable words, over windows of the archive.
	// It runs from -1 (never together) through 0 (chance) to 1 (always together).
	Coherence float64
	// Exclusivity is the mean, over those words, of the theme's part in the word's
	// probability summed over all themes. At 1, no other theme uses them.
	Exclusivity float64
	// Recurrence is the share of refits on resampled articles that find the theme
	// again. It is NaN unless refits were asked for.
	Recurrence float64
	// Weaknesses holds a short plain phrase for each measure that is poor,
	// such as "its words seldom occur together".
	Weaknesses []string
}

// Weak reports whether the theme should be read with care.
func (d Diagnosis) Weak() bool { return len(d.Weaknesses) > 0 }
