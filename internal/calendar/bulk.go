package calendar

import (
	"maps"
	"slices"
)

const (
	strayOneIn  = 200 // articles at each end may be strays,
	leastForOne = 50  // and one among so many
	gapOneIn    = 4   // of the others' time is the least that parts them from a stray,
	gapSteps    = 2   // and so are this many of their mean steps from date to date
)

// A Span runs from one day to another, both included.
type Span struct{ First, Last Date }

// Holds reports whether a date starts in the span.
func (s Span) Holds(d Date) bool {
	return d.First().Compare(s.First) >= 0 && d.First().Compare(s.Last) <= 0
}

// Bulk is the time of some articles without their strays: the few at either end that a long gap
// parts from the rest, as a mistyped year does. It takes the number of articles of each date.
func Bulk(articles map[Date]int) Span {
	dates, total := slices.SortedFunc(maps.Keys(articles), Date.Compare), 0
	for _, count := range articles {
		total += count
	}
	if total == 0 {
		return Span{}
	}
	few := (total + strayOneIn - leastForOne) / strayOneIn
	from, to := 0, len(dates)-1
	for seen := articles[dates[from]]; seen <= few; seen += articles[dates[from]] {
		from++
	}
	for seen := articles[dates[to]]; seen <= few; seen += articles[dates[to]] {
		to--
	}
	parted := func(earlier, later Date) bool {
		length, steps := dates[to].DayNumber()-dates[from].DayNumber(), to-from
		gap := later.DayNumber() - earlier.Last().DayNumber()
		return gapOneIn*gap > length && steps*gap > gapSteps*length
	}
	for from > 0 && !parted(dates[from-1], dates[from]) {
		from--
	}
	for to < len(dates)-1 && !parted(dates[to], dates[to+1]) {
		to++
	}
	lastDay := func(a, b Date) int { return a.Last().Compare(b.Last()) }
	return Span{dates[from].First(), slices.MaxFunc(dates[from:to+1], lastDay).Last()}
}
