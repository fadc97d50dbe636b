// Package regression tests a theme's share against time, a date and the articles' columns, by weighted least squares.
// Its errors allow for clusters of articles, and for neighbouring periods being alike. docs/questions.md gives the method.
package regression

import (
	"cmp"
	"math"
	"slices"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/reason"
)

// A Row is an article.
type Row struct {
	Date calendar.Date
	// Stray says that the date is far from the rest of the archive's, and would lever a line.
	Stray bool
	// Share is the theme's part of the article's Weight.
	Share, Weight float64
	// Unit is the same for rows that are not independent: a cluster, or an article and its reprints.
	Unit int32
	// Values has one for each of the question's covariates.
	Values []string
}

// A Question always has a Period. With neither a Break nor Covariates it asks for the slope over all the time.
type Question struct {
	Period calendar.Period
	// Break starts the time after, on its first day.
	Break      calendar.Date
	Covariates []Covariate
	// Clustered says that the units are clusters, for messages.
	Clustered bool
}

// countUnits words a number of units.
func (q Question) countUnits(n int) string {
	if q.Clustered {
		return display.Count(n, "cluster")
	}
	return display.Count(n, "article")
}

// tooFew is the kind of error for too few units.
func (q Question) tooFew() reason.Kind {
	if q.Clustered {
		return reason.TooFewClusters
	}
	return reason.Untestable
}

// A Covariate is a column. Reference is the group that the others are compared with, or "" for the largest.
type Covariate struct{ Column, Reference string }

// A Kind says what an [Effect] measures.
type Kind string

// The kinds of effect. Levels are those of the fitted lines at the break, means those over a whole side, and slopes are for each [Answer.Step].
const (
	Slope       Kind = "slope"
	LevelBefore Kind = "level_before"
	LevelAfter  Kind = "level_after"
	LevelChange Kind = "level_change"
	SlopeBefore Kind = "slope_before"
	SlopeAfter  Kind = "slope_after"
	SlopeChange Kind = "slope_change"
	MeanBefore  Kind = "mean_before"
	MeanAfter   Kind = "mean_after"
	MeanChange  Kind = "mean_change"
	Difference  Kind = "difference"      // of a group from the reference, within periods
	PerUnit     Kind = "per_unit"        // of a column of numbers, within periods
	InRun       Kind = "difference_then" // of the two groups, in one run of periods
)

// IsShare reports whether the kind is a share itself, and no change of one.
func (k Kind) IsShare() bool {
	return k == LevelBefore || k == LevelAfter || k == MeanBefore || k == MeanAfter
}

// An Effect is in parts of 1. NaN stands for what too few units cannot give, and for the P of a share.
type Effect struct {
	Kind                     Kind
	Column, Group, Reference string
	// From and To are the first and last date of the articles that it is about.
	From, To               calendar.Date
	Estimate, Low, High, P float64
	// AdjustedP is Holm's, for all the differences of its column. It is NaN for other kinds.
	AdjustedP float64
	// SamplingError is the cluster-robust standard error over units alone, which the interval's is never under.
	SamplingError float64
	// Moved says that an effect of time is far beyond that error, whether or not wandering explains it.
	Moved bool
}

// Clear reports whether the effect is beyond noise, allowing for the other differences of its column.
func (e Effect) Clear() bool { return e.P < level && !(e.AdjustedP >= level) }

// An Answer holds the effects in the order of their kinds.
type Answer struct {
	Effects []Effect
	// Step is the unit of time of the slopes: a year, unless the articles span too little time.
	Step calendar.Period
	// First and Last are the dates of the articles that were used.
	First, Last calendar.Date
	// Since is the first of the runs that have one clear difference to the end, or nil.
	Since *Effect
	// Points are the shares of the periods, and Lines the ends of the fitted lines. Both are empty without a line.
	Points []Point
	Lines  [][2]Point

	Articles, Units, Periods int
	// Straddling counts the articles left out because their date covers the break, Blank those because they lack a number,
	// and Strays those dated so far from the rest that they would lever a line.
	Straddling, Blank, Strays int
	// Aside has the groups that were left out.
	Aside []Aside
	// Brief names the groups, or the quantities, whose difference rests on too few periods to allow for their being alike.
	Brief []string
}

// A Point is a share at a time, which is a [calendar.Date.DayNumber]. A period's has the sum of its rows' weights.
type Point struct{ Day, Share, Weight float64 }

// A sample is the rows that a question can use, in order of time.
type sample struct {
	Question
	rows []observation
	// units and periods bound the observations' numbers, which have no gaps.
	units, periods int
	covariates     []covariate
}

type observation struct {
	Row
	day          float64 // the middle of its date
	unit, period int
}

// Test answers a question.
func Test(rows []Row, q Question) (*Answer, error) {
	a := &Answer{}
	s, err := linkedSample(rows, q, a)
	if err != nil {
		return nil, err
	}
	a.Articles, a.Units, a.Periods = len(s.rows), s.units, s.periods
	a.First, a.Last, _ = s.span(func(int) bool { return true })
	a.Step = s.step()
	if !q.Break.IsZero() || len(q.Covariates) == 0 {
		if err := s.addLines(a); err != nil {
			return nil, err
		}
	}
	if len(q.Covariates) > 0 {
		if err := s.addDifferences(a); err != nil {
			return nil, err
		}
	}
	if !slices.ContainsFunc(a.Effects, func(e Effect) bool { return !math.IsNaN(e.P) }) {
		return nil, reason.New(q.tooFew(), "nothing can be tested: each side of a comparison needs %s, and no one of them may hold most of it",
			q.countUnits(leastUnits))
	}
	return a, nil
}

// newSample counts in the answer the rows that it leaves out.
func newSample(rows []Row, q Question, a *Answer) (*sample, error) {
	s := &sample{Question: q, covariates: kindsOf(rows, q.Covariates)}
	for _, row := range rows {
		first, last := row.Date.First(), row.Date.Last()
		switch {
		case row.Weight == 0:
		case row.Stray:
			a.Strays++
		case !q.Break.IsZero() && first.Compare(q.Break.First()) < 0 && last.Compare(q.Break.First()) >= 0:
			a.Straddling++
		case lacksNumber(s.covariates, row):
			a.Blank++
		default:
			s.rows = append(s.rows, observation{Row: row, day: float64(first.DayNumber()+last.DayNumber()+1) / 2})
		}
	}
	slices.SortStableFunc(s.rows, func(a, b observation) int { return cmp.Compare(a.day, b.day) })
	units, day, index := map[int32]int{}, math.NaN(), math.MinInt
	for i := range s.rows {
		row := &s.rows[i]
		if _, seen := units[row.Unit]; !seen {
			units[row.Unit] = len(units)
		}
		if row.day != day {
			day = row.day
			if own := q.Period.Index(calendar.FromDayNumber(int(math.Floor(day)))); own != index {
				index = own
				s.periods++
			}
		}
		row.unit, row.period = units[row.Unit], s.periods-1
	}
	if s.units = len(units); s.units < leastUnits {
		return nil, reason.New(q.tooFew(), "the selection has %s, and a test needs %d", q.countUnits(s.units), leastUnits)
	}
	if !slices.ContainsFunc(s.rows, func(row observation) bool { return row.Share != s.rows[0].Share }) {
		return nil, reason.New(reason.Untestable, "the theme has %.0f%% of every one of these articles, so there is nothing to test", 100*s.rows[0].Share)
	}
	return s, s.code()
}

// Of gives the effects of one kind.
func (a *Answer) Of(kind Kind) []Effect {
	return slices.DeleteFunc(slices.Clone(a.Effects), func(e Effect) bool { return e.Kind != kind })
}

// span gives the first and last date of the rows that pass a test, and the number of their units.
func (s *sample) span(test func(row int) bool) (from, to calendar.Date, units int) {
	seen := make([]bool, s.units)
	for i := range s.rows {
		if row := &s.rows[i]; test(i) {
			if from.IsZero() || row.Date.First().Compare(from.First()) < 0 {
				from = row.Date
			}
			if to.IsZero() || row.Date.Last().Compare(to.Last()) > 0 {
				to = row.Date
			}
			if !seen[row.unit] {
				seen[row.unit] = true
				units++
			}
		}
	}
	return from, to, units
}
