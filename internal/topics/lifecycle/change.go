package lifecycle

import (
	"cmp"
	"math"
	"slices"
)

// A Stage is a theme's share of a run of periods, taken together.
type Stage struct {
	Stretch
	Estimate
}

// A Course gives one theme's share of any periods, whatever the sliding window.
type Course struct{ h history }

// Course takes time in proportion to the periods plus the theme's articles.
func (r *Result) Course(theme int) *Course { return &Course{r.history(theme, r.pooled)} }

// Over has a share of NaN where there is no text, or too little that is coded.
func (c *Course) Over(s Stretch) Stage { return Stage{s, c.h.over(s).estimate(c.h.usual)} }

// Share is that of one period.
func (c *Course) Share(period int) float64 { return c.h.own[period].share() }

// A ChangeKind is the shape of a [Change].
type ChangeKind string

// The kinds of change.
const (
	Surged      ChangeKind = "burst"
	CameAndWent ChangeKind = "came and went"
	Emerged     ChangeKind = "emerged"
	Faded       ChangeKind = "faded"
	Rose        ChangeKind = "rise"
	Fell        ChangeKind = "fall"
	Peaked      ChangeKind = "peak"
	HandedOver  ChangeKind = "handover"
)

// A Change is the event that says most about a theme, as the shares that its curve had.
type Change struct {
	Theme int
	Kind  ChangeKind
	// High is the theme at its strong time. Before and After are the weak times that it is set against, and may be nil.
	// A peak has neither: it is set against the whole archive. In a handover, After is the successor's strong time.
	High          Stage
	Before, After *Stage
	// Successor is the theme that takes over in a handover.
	Successor int
	// Size is High less the first of those, or in a handover the larger of the two shares.
	Size float64
	// Thin says that the strong time holds very little of the archive.
	Thin bool
	// OneArticle says that the strong time's share [Result.HangsOnOne].
	OneArticle bool
	// Recurs says that a burst is one of several, and so may be only the archive's own rhythm, such as a conference every other year.
	Recurs bool
}

// Minor reports whether a change may say more about the archive than about the theme.
func (c Change) Minor() bool { return c.Thin || c.OneArticle || c.Recurs }

// Changes gives the chief change of each wanted theme that has one, and their handovers.
// The largest come first, and the minor ones after all others.
func (r *Result) Changes(wanted func(theme int) bool) (changes []Change) {
	handing := map[int]bool{}
	for _, h := range r.Handovers {
		if wanted(h.From) && wanted(h.To) {
			handing[h.From], handing[h.To] = true, true
			changes = append(changes, Change{
				Theme: h.From, Kind: HandedOver, Successor: h.To, Size: max(h.FromBefore, h.ToAfter),
				High: r.Course(h.From).Over(h.Before), After: new(r.Course(h.To).Over(h.After)),
			})
		}
	}
	for i := range r.Cycles {
		if cycle := &r.Cycles[i]; wanted(cycle.Theme) && cycle.Peak != nil {
			change := r.chiefChange(cycle)
			if told := handing[cycle.Theme] && (change.Kind == Rose || change.Kind == Fell); change.Kind != "" && !told {
				changes = append(changes, change)
			}
		}
	}
	var major, minor []Change
	for _, change := range changes {
		_, change.OneArticle = r.HangsOnOne(change.Theme, change.High.Stretch)
		if change.Thin = r.Thin(change.High.Stretch); change.Minor() {
			minor = append(minor, change)
		} else {
			major = append(major, change)
		}
	}
	bySize := func(a, b Change) int { return cmp.Compare(b.Size, a.Size) }
	slices.SortStableFunc(major, bySize)
	slices.SortStableFunc(minor, bySize)
	return append(major, minor...)
}

// chiefChange has no Kind if nothing in the cycle is beyond noise.
func (r *Result) chiefChange(c *Cycle) Change {
	change := Change{Theme: c.Theme, High: Stage{c.Peak.Stretch, c.Peak.Estimate}}
	burst := slices.IndexFunc(c.Bursts, func(b Burst) bool { return b.From <= c.Peak.To && c.Peak.From <= b.To })
	standsOut := c.Peak.Clear && c.Peak.Share >= contrastBy*c.Share
	drift := math.Abs(c.Trend.Late - c.Trend.Early)
	switch {
	case burst >= 0:
		b := c.Bursts[burst]
		before, after := c.phasesAround(b.Stretch)
		change.Kind, change.High = Surged, Stage{b.Stretch, b.Estimate}
		change.Before, change.After = &before, &after
		change.Recurs = len(c.Bursts) > 1
	case c.Emerged != Never || c.Faded != Never:
		change = r.Lifespan(c)
	case c.Trend.Direction != NoTrend && (!standsOut || peakOverTrend*drift > c.Peak.Share-c.Share):
		change = r.Drift(c)
	case standsOut:
		change.Kind, change.Size = Peaked, c.Peak.Share-c.Share
	}
	if low := cmp.Or(change.Before, change.After); low != nil {
		change.Size = change.High.Share - low.Share
	}
	return change
}

// Drift is the change of a theme with a trend, without its size.
func (r *Result) Drift(c *Cycle) Change {
	course := r.Course(c.Theme)
	early, late := course.Over(c.Trend.EarlyPeriods), course.Over(c.Trend.LatePeriods)
	if c.Trend.Direction == Rising {
		return Change{Theme: c.Theme, Kind: Rose, High: late, Before: &early}
	}
	return Change{Theme: c.Theme, Kind: Fell, High: early, After: &late}
}

// Lifespan is the change of a theme that emerged, faded or both, without its size.
// Its High is the peak, or the strongest phase if the peak reaches outside the theme's life.
func (r *Result) Lifespan(c *Cycle) Change {
	course := r.Course(c.Theme)
	first, last := c.Phases[0].From, c.Phases[len(c.Phases)-1].To
	change := Change{Theme: c.Theme, Kind: CameAndWent, High: Stage{c.Peak.Stretch, c.Peak.Estimate}}
	if c.Emerged == Never {
		change.Kind = Faded
	} else {
		change.Before = new(course.Over(Stretch{first, c.Emerged - 1}))
	}
	if c.Faded == Never {
		change.Kind = Emerged
	} else {
		change.After = new(course.Over(Stretch{c.Faded, last}))
	}
	if life := c.life(Stretch{0, last}); c.Peak.From < life.From || c.Peak.To > life.To {
		strongest := slices.MaxFunc(c.Phases, func(a, b Phase) int { return cmp.Compare(a.Share, b.Share) })
		change.High = Stage{strongest.Stretch, strongest.Estimate}
	}
	return change
}

// phasesAround gives the phase on each side of a burst.
func (c *Cycle) phasesAround(burst Stretch) (before, after Stage) {
	first := c.Phases[slices.IndexFunc(c.Phases, func(p Phase) bool { return p.From == burst.From })-1]
	last := c.Phases[slices.IndexFunc(c.Phases, func(p Phase) bool { return p.To == burst.To })+1]
	return Stage{first.Stretch, first.Estimate}, Stage{last.Stretch, last.Estimate}
}

// VolumeOver sums the articles and words of some periods.
func (s *Series) VolumeOver(stretch Stretch) (sum Volume) {
	for _, v := range s.Volumes[stretch.From : stretch.To+1] {
		sum.Articles += v.Articles
		sum.Words += v.Words
	}
	return sum
}

// HangsOnOne reports whether leaving out one article more than halves a theme's share of some periods, and gives the share that is left.
// A corrected share is not a sum over the archive's articles, and never does.
func (r *Result) HangsOnOne(theme int, s Stretch) (without float64, hangs bool) {
	within := make([]float64, len(r.dates))
	for date, placed := range r.dates {
		for period := max(placed.first, s.From); period <= min(placed.stretch().To, s.To); period++ {
			within[date] += placed.weights[period-placed.first]
		}
	}
	own, all := 0.0, r.Options.Measure.Of(r.VolumeOver(s))
	for _, p := range r.parts[theme] {
		own += within[r.articles[p.article].date] * float64(p.words)
	}
	without = own / all
	for _, p := range r.parts[theme] {
		a := r.articles[p.article]
		if others := all - within[a.date]*float64(a.words); others >= 1 {
			without = min(without, max(0, own-within[a.date]*float64(p.words))/others)
		}
	}
	return without, !r.Corrects(theme) && without < own/all/2
}

// Thin reports whether some periods are a very small part of the archive, and far smaller than its periods are on average.
func (r *Result) Thin(s Stretch) bool {
	part := r.Options.Measure.Of(r.VolumeOver(s)) / r.Options.Measure.Of(r.Total)
	filled := 0.0
	for _, v := range r.Volumes[s.From : s.To+1] {
		if v.Words > 0 {
			filled++
		}
	}
	return thinOneIn*part < 1 && thinBy*part < filled/float64(r.pooled.plain.filled)
}
