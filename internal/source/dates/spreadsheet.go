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

// A parting is the evidence that a spreadsheet has opened a column in the other order of day and month. That converts
// the dates that fit its own order, wrongly and with no day past 12, and leaves all the others as text.
type parting struct {
	converted, texts, misfits int
	// different are the converted dates.
	different map[calendar.Date]bool
	latestDay uint8
}

func (p *parting) add(written kind, date calendar.Date) {
	switch {
	case written == triple && date.Day > lastMonth:
		p.texts++
	case written == exact && date.Day <= lastMonth:
		p.converted++
		p.different[date] = true
		p.latestDay = max(p.latestDay, date.Day)
	default:
		p.misfits++
	}
}

func (p *parting) isPlain() bool {
	return len(p.different) >= leastSwapped && p.latestDay > firstWeek && 2*p.texts >= p.converted && p.misfits <= mostStrays(p.converted)
}

// checkSwapped refuses a column with a plain [parting], or warns of it if the user gave an order.
func (r *Result) checkSwapped(raw []Raw, columns []*column, given Order) error {
	partings := map[int]*parting{}
	for _, c := range columns {
		partings[c.number] = &parting{different: map[calendar.Date]bool{}}
	}
	for i, written := range raw {
		if p := partings[int(written.column)]; p != nil && r.Dates[i].Day > 0 {
			p.add(written.kind, r.Dates[i])
		}
	}
	const cause = "%s: a spreadsheet seems to have exchanged day and month in %d dates, since only those with a day past 12 are left as text"
	for _, c := range columns {
		switch p := partings[c.number]; {
		case !p.isPlain():
		case given != 0:
			r.warn(cause, c.Column, p.converted)
		default:
			return reason.New(reason.SwappedDates, cause+": import the original's dates again, as text", c.Column, p.converted)
		}
	}
	return nil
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
