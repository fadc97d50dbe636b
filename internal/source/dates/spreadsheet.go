package dates

import (
	"maps"
	"slices"

	"github.com/themeflow/themeflow/internal/calendar"
)

const (
	lastMonth = 12
	// leastSwapped different dates, on leastSwappedDays days of the month, all fall by the twelfth once in 10,000 by chance.
	leastSwapped, leastSwappedDays = 10, 3
	// leastYearCells different dates show years taken for days, if no other date is within yearCellGap years of 1905.
	leastYearCells, yearCellGap = 3, 10
	yearOfYearCells             = 1905
)

// swapBack mends a column that a spreadsheet has opened in the other order of day and month.
// It made wrong dates of those that fit its own order, which have no day past 12, and left all the others as text.
func (r *Result) swapBack(raw []Raw, c *column) {
	if c.triples.uses == nil {
		return
	}
	var converted []int
	different, days, texts := map[calendar.Date]bool{}, map[uint8]bool{}, 0
	for i, written := range raw {
		date := r.Dates[i]
		switch {
		case int(written.column) != c.number || date.Day == 0:
		case written.kind == triple && date.Day > lastMonth:
			texts++
		case written.kind == exact && date.Day <= lastMonth:
			converted = append(converted, i)
			different[date], days[date.Day] = true, true
		default:
			return
		}
	}
	if len(different) < leastSwapped || len(days) < leastSwappedDays || 2*texts < len(converted) {
		return
	}
	for _, i := range converted {
		r.Dates[i].Day, r.Dates[i].Month = r.Dates[i].Month, r.Dates[i].Day
	}
	r.warn("%s: a spreadsheet has exchanged day and month wherever the day is 12 or less, and left the other dates as text; "+
		"%d dates were changed back", c.Column, len(converted))
}

// restoreYears mends years that were typed into a spreadsheet's date cells, where 1987 becomes the 1987th day, in June 1905.
func (r *Result) restoreYears(held []calendar.Date) {
	yearOf, otherYears := map[calendar.Date]int{}, map[int]bool{}
	for _, date := range slices.Concat(r.Dates, held) {
		switch year := int(date.Year); {
		case date.IsZero():
		case year == yearOfYearCells && date.Day > 0:
			yearOf[date] = date.DayNumber() - int(dayZero[spreadsheet])
		case max(year-yearOfYearCells, yearOfYearCells-year) <= yearCellGap:
			return
		default:
			otherYears[year] = true
		}
	}
	if len(yearOf) < leastYearCells || len(otherYears) == 0 {
		return
	}
	typed, others := slices.Sorted(maps.Values(yearOf)), slices.Sorted(maps.Keys(otherYears))
	if typed[0] < others[0]-1 || typed[len(typed)-1] > others[len(others)-1]+1 {
		return
	}
	restored := 0
	for i, date := range r.Dates {
		if year := yearOf[date]; year != 0 {
			r.Dates[i] = calendar.Date{Year: int16(year)}
			restored++
		}
	}
	if restored > 0 {
		r.warn("%d dates of 1905 were read as the years %d to %d, which is what a spreadsheet makes of a year in a date cell",
			restored, typed[0], typed[len(typed)-1])
	}
}
