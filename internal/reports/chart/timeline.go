package chart

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/topics"
	"github.com/themeflow/themeflow/internal/topics/lifecycle"
	"github.com/themeflow/themeflow/internal/topics/study"
)

const (
	// mostPeriods is about one for each pixel of a wide chart.
	mostPeriods = 1500
	// mostPoints bounds themes times periods.
	mostPoints = 60_000
)

// A Timeline is a study's life cycles, at a period long enough to draw.
type Timeline struct {
	*lifecycle.Result
	Axis  TimeAxis
	Lines []Line // in the order of the study's themes
	// Stack holds the lines in the stream graph's order: by family, from those that are strong early to those that are strong late.
	Stack []*Line

	byNumber map[int]*Line
	// tabled are the periods of the tables, if these are not.
	tabled []lifecycle.Period
}

// A Line is one theme through time.
type Line struct {
	*topics.Theme
	// Cycle is on the timeline's periods, and Events on those of the tables. Only Events may be stated.
	Cycle, Events *lifecycle.Cycle
	Points        []lifecycle.Point
	// Labels are two shortenings of the name, the longer first, that fit no other theme as well.
	Labels [2]string
	// Position indexes the study's themes, and Colour the [Shades].
	Position, Colour int

	// Peak is the period of the peak that the tables name. It is negative if there is none, or it lies before the timeline.
	Peak int
}

// Line returns the line of a theme's number, or nil.
func (t *Timeline) Line(theme int) *Line { return t.byNumber[theme] }

// BySize gives the lines, the largest first.
func (t *Timeline) BySize() []*Line {
	return slices.SortedStableFunc(slices.Values(t.Stack), func(a, b *Line) int { return cmp.Compare(b.Cycle.Share, a.Cycle.Share) })
}

// NewTimeline keeps the study's period unless that passes [mostPeriods] or
// [mostPoints], or has too little coded text for corrected curves. It then measures the curves again by a longer one.
func NewTimeline(ctx context.Context, s *study.Study) (*Timeline, error) {
	t := &Timeline{Result: s.Cycles, Lines: make([]Line, len(s.Themes)), byNumber: map[int]*Line{}}
	if period := drawablePeriod(s); period != s.Cycles.Options.Period {
		o := s.Cycles.Options
		o.Period, o.Window = period, 0
		var err error
		t.Result, err = s.Measure(ctx, o)
		if err != nil {
			return nil, err
		}
		t.tabled = s.Cycles.Periods
		for i, group := range s.Cycles.Groups { // their tests depend on the period too
			t.Groups[i].Contrasts = group.Contrasts
		}
	}
	t.Axis = TimeAxis{Period: t.Options.Period, First: t.Options.Period.Index(t.Periods[0].First), Periods: len(t.Periods)}
	shades := themeShades(s.Families, s.Themes)
	err := parallel.For(ctx, len(t.Lines), func(_, i int) error {
		t.Lines[i] = Line{
			Theme: &s.Themes[i], Cycle: &t.Cycles[i], Events: &s.Cycles.Cycles[i],
			Points: t.Curve(s.Themes[i].Number), Position: i, Colour: shades[s.Themes[i].Number], Peak: lifecycle.Never,
		}
		if peak := t.Lines[i].Events.Peak; peak != nil {
			t.Lines[i].Peak = t.Drawn(lifecycle.Stretch{From: peak.Period, To: peak.Period}).From
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	for i, labels := range shortLabels(s.Themes) {
		t.Lines[i].Labels = labels
		t.byNumber[t.Lines[i].Number] = &t.Lines[i]
	}
	families := slices.Clone(s.Families)
	slices.SortStableFunc(families, func(a, b topics.Family) int { return cmp.Compare(t.centre(a), t.centre(b)) })
	if i := slices.IndexFunc(families, func(f topics.Family) bool { return Shades[shades[f.Themes[0]]] == Grey }); i > 0 {
		grey := families[i]
		families = slices.Insert(slices.Delete(families, i, i+1), 0, grey) // on top, where it jolts no subject's band
	}
	for _, family := range families {
		for _, theme := range family.Themes {
			t.Stack = append(t.Stack, t.Line(theme))
		}
	}
	return t, nil
}

// Drawn gives the periods of the timeline that hold some of the tables'.
func (t *Timeline) Drawn(s lifecycle.Stretch) lifecycle.Stretch {
	if t.tabled == nil {
		return s
	}
	holding := func(day calendar.Date) int {
		return min(max(0, t.Axis.Period.Index(day)-t.Axis.First), len(t.Periods)-1)
	}
	return lifecycle.Stretch{From: holding(t.tabled[s.From].First), To: holding(t.tabled[s.To].Last)}
}

// Keep narrows the axis, the periods, their volumes and the lines' points to the
// run of periods that pass a test. It returns how many came before that run.
func (t *Timeline) Keep(test func(lifecycle.Period) bool) (skipped int) {
	from := max(0, slices.IndexFunc(t.Periods, test))
	to := from
	for to < len(t.Periods) && test(t.Periods[to]) {
		to++
	}
	narrowed := *t.Result
	narrowed.Periods, narrowed.Volumes = t.Periods[from:to], t.Volumes[from:to]
	t.Result = &narrowed
	t.Axis.First += from
	t.Axis.Periods = to - from
	for i := range t.Lines {
		t.Lines[i].Points = t.Lines[i].Points[from:to]
		t.Lines[i].Peak -= from
	}
	return from
}

func drawablePeriod(s *study.Study) calendar.Period {
	periods := s.Cycles.Periods
	period := s.Cycles.Options.Period
	most := min(mostPeriods, mostPoints/max(1, len(s.Themes)))
	count := func(period calendar.Period) int {
		return period.Index(periods[len(periods)-1].Last) - period.Index(periods[0].First) + 1
	}
	if c := s.Cycles.Correction; c != nil && c.Sparse {
		period = c.Period
	}
	if count(period) <= most {
		return period
	}
	for _, period = range []calendar.Period{
		{Unit: calendar.Week, Count: 1}, {Unit: calendar.Month, Count: 1}, {Unit: calendar.Quarter, Count: 1},
		{Unit: calendar.Year, Count: 1}, {Unit: calendar.Year, Count: 5}, {Unit: calendar.Year, Count: 10},
		{Unit: calendar.Year, Count: 50}, {Unit: calendar.Year, Count: 200},
	} {
		if count(period) <= most {
			break
		}
	}
	return period
}

// centre is a family's mean period, weighted by share.
func (t *Timeline) centre(family topics.Family) float64 {
	var moment, total float64
	for _, theme := range family.Themes {
		for period, point := range t.Line(theme).Points {
			if !math.IsNaN(point.Share) {
				moment += float64(period) * point.Share
				total += point.Share
			}
		}
	}
	return moment / max(total, math.SmallestNonzeroFloat64)
}

// ExcerptNote says what the shares of a zoomed study are shares of.
func ExcerptNote(s *study.Study) string {
	return fmt.Sprintf("The text is only %s, and every share is of that text.", s.Options.Excerpt)
}
