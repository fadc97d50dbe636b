// Package planted generates archives whose themes, passages and history are
// known, for tests and benchmarks. The same Spec always gives the same archive.
package planted

import "cmp"

// A Spec describes an archive. A period is one calendar year, counted from 0.
type Spec struct {
	// Seed fixes the themes' words and the articles.
	Seed uint64
	// Draw picks other articles from the same population: the words stay.
	Draw   uint64
	Themes []Theme

	Articles  int // in all, spread evenly over the periods; default 1,000
	Periods   int // default 10
	FirstYear int // default 2000
	Words     int // mean of a passage; default 150
	Passages  int // an article has from 1 to this many; default 1

	// Background is the weight of passages about no theme; default none.
	Background Curve
	// Focus is the part of a passage's words, stop words aside, that come from its theme; default 0.5.
	Focus float64
	// Garbled is the chance that a word of five letters or more is misread, as by OCR; default none.
	Garbled Curve
}

// A Theme is a Zipfian distribution over made-up words, a fifth of which it
// shares with the background and with other themes. Themes are numbered from 1
// in the order of Spec.Themes; 0 is the background.
type Theme struct {
	// Weight is its part of a period's passages, once divided by the sum of
	// all weights; default Constant(1). Where it is 0 the theme is absent.
	Weight Curve
	// Drift is the part of its words that new ones replace in each period.
	Drift float64
	// Blend lists themes whose own words it mixes evenly. A blend that ends as
	// its parts begin is a split; one that begins as they end is a merge.
	Blend []int
	// Fresh is the part of a blend's words that are its own. Two fresh blends
	// of one theme that begin as it ends are a split too.
	Fresh float64
}

// A Curve gives a value for each period.
type Curve func(period int) float64

// Constant is the same in every period.
func Constant(value float64) Curve { return func(int) float64 { return value } }

// Linear runs from first in period 0 to last in period periods−1.
func Linear(first, last float64, periods int) Curve {
	return func(period int) float64 { return first + (last-first)*float64(period)/float64(periods-1) }
}

// Burst is peak in one period and base in the others.
func Burst(base, peak float64, at int) Curve {
	return func(period int) float64 {
		if period == at {
			return peak
		}
		return base
	}
}

// During is value from period first to period last, both included, and 0
// elsewhere: a birth and a death.
func During(value float64, first, last int) Curve {
	return func(period int) float64 {
		if period < first || period > last {
			return 0
		}
		return value
	}
}

// Steady returns k themes of equal and constant weight.
func Steady(k int) []Theme { return make([]Theme, k) }

// Rare returns a theme that has the given share of the passages beside others
// whose weights sum to total: Rare(0.005, 20) goes with Steady(20).
func Rare(share, total float64) Theme {
	return Theme{Weight: Constant(total * share / (1 - share))}
}

func (c Curve) at(period int, unset float64) float64 {
	if c == nil {
		return unset
	}
	return c(period)
}

func (s Spec) withDefaults() Spec {
	s.Articles = cmp.Or(s.Articles, 1000)
	s.Periods = cmp.Or(s.Periods, 10)
	s.FirstYear = cmp.Or(s.FirstYear, 2000)
	s.Words = cmp.Or(s.Words, 150)
	s.Passages = cmp.Or(s.Passages, 1)
	s.Focus = cmp.Or(s.Focus, 0.5)
	return s
}
