package dates

import (
	"slices"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/reason"
)

// A spreadsheet's damage is reported and not undone: an update could not tell a mended article from a new one.
const (
	lastMonth = 12
	// leastSwapped different dates all fall by the twelfth once in 10,000 by chance.
	// A series of first Fridays does too, so they must reach beyond firstWeek.
	leastSwapped, firstWeek = 10, 7
	// leastYearCells different dates show years taken for days, if no other date is within yearCellGap years of 1905.
	leastYearCells, yearCellGap = 3, 10
	yearOfYearCells             = 1905
)

// checkSwapped refuses a column that a spreadsheet has opened in the other order of day and month, unless the user gave an order.
// That makes wrong dates of those that fit the spreadsheet's order, which have no day past 12, and leaves all the others as text.
func (r *Result) checkSwapped(raw []Raw, c *column, given Order) error {
	if c.triples.uses == nil {
		return nil
	}
	var converted, texts, misfits int
	var latestDay uint8
	different := map[calendar.Date]bool{}
	for i, written := range raw {
		switch date := r.Dates[i]; {
		case int(written.column) != c.number || date.Day == 0:
		case written.kind == triple && date.Day > lastMonth:
			texts++
		case written.kind == exact && date.Day <= lastMonth:
			converted++
			different[date] = true
			latestDay = max(latestDay, date.Day)
		default:
			misfits++
		}
	}
	if len(different) < leastSwapped || latestDay <= firstWeek || 2*texts < converted || misfits > mostStrays(converted) {
		return nil
	}
	const cause = "%s: a spreadsheet seems to have exchanged day and month in %d dates, since just those with a day past 12 are left as text"
	if given != 0 {
		r.warn(cause, c.Column, converted)
		return nil
	}
	return reason.New(reason.SwappedDates, cause+": import the original's dates again, as text", c.Column, converted)
}

// dropYearCells skips years that were typed into a spreadsheet's date cells, where 1987 becomes the 1987th day, in June 1905.
func (r *Result) dropYearCells(held []calendar.Date) {
	yearOf, isOtherYear := map[calendar.Date]int{}, map[int]bool{}
	for _, date := range slices.Concat(r.Dates, held) {
		switch year := int(date.Year); {
		case date.IsZero():
		case year == yearOfYearCells && date.Day > 0:
			yearOf[date] = date.DayNumber() - int(dayZero[spreadsheet])
		case max(year-yearOfYearCells, yearOfYearCells-year) <= yearCellGap:
			return
		default:
			isOtherYear[year] = true
		}
	}
	if len(yearOf) < leastYearCells {
		return
	}
	for _, year := range yearOf {
		if !isOtherYear[year-1] && !isOtherYear[year] && !isOtherYear[year+1] {
			return
		}
	}
	dropped := 0
	for i, date := range r.Dates {
		if year := yearOf[date]; year != 0 {
			r.Dates[i] = calendar.Date{}
			r.Reasons[i] = reason.New(reason.WildDate, "wild date %s, which a spreadsheet makes of the year %d", date, year)
			dropped++
		}
	}
	if dropped > 0 {
		r.warn("skipped for a date of 1905, which a spreadsheet makes of a year in a date cell: %d of %d records; format those cells as numbers",
			dropped, len(r.Dates))
	}
}
