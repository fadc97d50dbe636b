package evolution

import (
	"fmt"
	"slices"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/topics/pick"
)

// lengths are those that an interval's is chosen from.
var lengths = slices.Concat(periodsOf(calendar.Day, 1, 3), periodsOf(calendar.Week, 1, 2), periodsOf(calendar.Month, 1, 2),
	periodsOf(calendar.Quarter, 1), periodsOf(calendar.Month, 6), periodsOf(calendar.Year, 1, 2, 5, 10, 20, 50, 100, 200, 1000))

func periodsOf(unit calendar.Unit, counts ...int) (periods []calendar.Period) {
	for _, count := range counts {
		periods = append(periods, calendar.Period{Unit: unit, Count: count})
	}
	return periods
}

// A dateWindows holds the windows of the articles that bear one date.
type dateWindows struct {
	date     calendar.Date
	windows  []int32
	articles int
}

// timelineOf groups windows by date, in order of time. An article's windows are consecutive.
func timelineOf(articleOf []int32, dateOf func(article int32) calendar.Date) []dateWindows {
	var timeline []dateWindows
	places := map[calendar.Date]int{}
	var d *dateWindows
	for window, article := range articleOf {
		if window == 0 || articleOf[window-1] != article {
			date := dateOf(article)
			place, seen := places[date]
			if !seen {
				place = len(timeline)
				places[date] = place
				timeline = append(timeline, dateWindows{date: date})
			}
			d = &timeline[place]
			d.articles++
		}
		d.windows = append(d.windows, int32(window))
	}
	slices.SortFunc(timeline, func(a, b dateWindows) int { return a.date.Compare(b.date) })
	return timeline
}

// An intervalText is a run of periods with its text: an interval before it is fitted.
type intervalText struct {
	first, last       int // periods
	dates             []dateWindows
	windows, articles int
}

func (s *intervalText) absorb(next intervalText) {
	s.last = next.last
	s.dates = append(s.dates, next.dates...)
	s.windows += next.windows
	s.articles += next.articles
}

func (s *intervalText) holds(windows int) bool {
	return s.windows >= windows && s.articles >= leastArticles
}

// cut gives an interval for each period that has text, and counts their windows.
// An article dated too coarsely to lie within one period is left out.
func cut(timeline []dateWindows, length calendar.Period) (periods []intervalText, windows int) {
	for _, d := range timeline {
		index := length.Index(d.date)
		if index != length.Index(d.date.Last()) {
			continue
		}
		if len(periods) == 0 || periods[len(periods)-1].last != index {
			periods = append(periods, intervalText{first: index})
		}
		text := intervalText{last: index, dates: []dateWindows{d}, windows: len(d.windows), articles: d.articles}
		periods[len(periods)-1].absorb(text)
		windows += len(d.windows)
	}
	return periods, windows
}

// pool joins periods until each interval holds the given number of windows.
func pool(periods []intervalText, windows int) []intervalText {
	var pooled []intervalText
	for _, next := range periods {
		if n := len(pooled); n > 0 && !pooled[n-1].holds(windows) {
			pooled[n-1].absorb(next)
		} else {
			pooled = append(pooled, next)
		}
	}
	if n := len(pooled); n > 1 && !pooled[n-1].holds(windows) {
		pooled[n-2].absorb(pooled[n-1])
		pooled = pooled[:n-1]
	}
	return pooled
}

// divide cuts the timeline, which has total windows, into intervals. Without a
// length it takes the shortest that gives few enough, and that leaves out or
// has to pool little of the text.
func divide(timeline []dateWindows, total int, length calendar.Period) (calendar.Period, []intervalText, error) {
	if !length.IsZero() {
		periods, windows := cut(timeline, length)
		intervals := pool(periods, leastWindows)
		if 2*windows < total {
			return length, nil, fmt.Errorf(
				"most articles are dated too coarsely for intervals of one %s: give a longer interval", length)
		}
		if len(intervals) > maxIntervals {
			return length, nil, fmt.Errorf("intervals of one %s would be %d, and the limit is %d: give a longer interval",
				length, len(intervals), maxIntervals)
		}
		return length, intervals, nil
	}
	enough := min(max(total/chosenIntervals, leastWindows), ampleWindows)
	for _, length := range lengths {
		periods, _ := cut(timeline, length)
		unpooled := 0
		for _, period := range periods {
			if period.holds(enough) {
				unpooled += period.windows
			}
		}
		intervals := pool(periods, max(enough*pooledThirds/3, leastWindows))
		if 5*unpooled >= unpooledFifths*total && len(intervals) <= chosenIntervals {
			return length, intervals, nil
		}
	}
	return length, nil, nil
}

// describe gives an interval its dates and label.
func (s *intervalText) describe(length calendar.Period) Interval {
	from, _ := length.Bounds(s.first)
	_, to := length.Bounds(s.last)
	unit := calendar.Period{Unit: length.Unit, Count: 1}
	// The label names only the units that have text.
	first, last := unit.Index(s.dates[0].date), unit.Index(s.dates[len(s.dates)-1].date.Last())
	label := unit.Label(first)
	if last > first {
		label += "–" + unit.Label(last)
	}
	return Interval{Label: label, From: from, To: to}
}

// overlapNext extends each interval over the first part of the next.
func overlapNext(intervals []intervalText, described []Interval, overlap float64) {
	for i := 0; overlap > 0 && i+1 < len(intervals); i++ {
		next := described[i+1]
		days := float64(next.To.DayNumber() - next.From.DayNumber() + 1)
		end := next.From.DayNumber() + int(overlap*days+0.5) // the first day left out
		for _, d := range intervals[i+1].dates {
			if (d.date.DayNumber()+d.date.Last().DayNumber())/2 < end {
				intervals[i].dates = append(intervals[i].dates, d)
			}
		}
		described[i].To = calendar.FromDayNumber(end - 1)
	}
}

// windowsOf lists the windows of some dates, in their order.
func windowsOf(dates []dateWindows) (windows []int32) {
	for _, d := range dates {
		windows = append(windows, d.windows...)
	}
	return windows
}

// evenSample picks at most limit of the windows, evenly spaced, and returns them in rising order.
func evenSample(windows []int32, limit int) []int32 {
	picked := pick.Evenly(windows, limit)
	slices.Sort(picked)
	return picked
}
