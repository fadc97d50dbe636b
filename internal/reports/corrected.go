package reports

import (
	"math"
	"slices"

	"github.com/themeflow/themeflow/internal/table"
	"github.com/themeflow/themeflow/internal/topics/lifecycle"
)

// A Correction holds the columns that a table has only if a coded sample corrects the result.
type Correction struct {
	Corrected, CorrectedLow, CorrectedHigh float64 `as:"percent"` // With a coded sample: the [share that the coders would have found](trends.md#corrected-shares), and its bounds
}

var noCorrection = Correction{math.NaN(), math.NaN(), math.NaN()}

// A Source says which kind of share a row's findings rest on.
type Source struct {
	Basis string // With a coded sample: whether the row's findings, and [the shares behind them](trends.md#what-uses-them), are `corrected` or the `model`'s
}

func (s namedStudy) source(theme int) Source {
	if s.Cycles.Corrects(theme) {
		return Source{"corrected"}
	}
	return Source{"model"}
}

// dropCorrections takes the columns of those two types out of a result that has no correction.
func dropCorrections(s namedStudy, t *table.Table) {
	if s.Cycles.Correction == nil {
		t.Drop(slices.Concat(table.Columns[Correction](), table.Columns[Source]())...)
	}
}

// wholeCorrection is over all periods, so there is none once articles have been added.
func (s namedStudy) wholeCorrection(of *lifecycle.Series, theme int) Correction {
	return s.asCorrection(of.Corrects(theme), of.Overall(theme))
}

// asCorrection gives the columns of an estimate over all periods.
func (s namedStudy) asCorrection(corrected bool, e lifecycle.Estimate) Correction {
	if !corrected || s.Cycles.Correction.Added > 0 {
		return noCorrection
	}
	return Correction{e.Share, e.Low, e.High}
}

// corrections gives a theme's in each period.
func corrections(of *lifecycle.Series, theme int) func(period int) Correction {
	if !of.Corrects(theme) {
		return func(int) Correction { return noCorrection }
	}
	points := of.Curve(theme)
	return func(period int) Correction {
		return Correction{points[period].Share, points[period].Low, points[period].High}
	}
}
