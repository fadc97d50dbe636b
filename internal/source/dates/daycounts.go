package dates

import (
	"strings"
	"time"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/reason"
)

// Origin is the year from which a program counts days, and 0 if that is not known.
type Origin int

const (
	spreadsheet Origin = 1900
	stata       Origin = 1960
	unixDays    Origin = 1970
)

// dayZero has each origin's day 0, in days since 1970. A spreadsheet's is 30 December 1899.
var dayZero = map[Origin]int64{spreadsheet: -25569, stata: -3653, unixDays: 0}

func (o Origin) date(count int64) Raw { return fromDays(count + dayZero[o]) }

// ParseOrigin reads the year or the program's name. For "" it gives 0.
func ParseOrigin(s string) (Origin, error) {
	switch strings.ToLower(strings.TrimSpace(s)) {
	case "":
		return 0, nil
	case "1900", "1899", "1899-12-30", "1900-01-01", "excel", "spreadsheet":
		return spreadsheet, nil
	case "1960", "1960-01-01", "stata", "sas":
		return stata, nil
	case "1970", "1970-01-01", "r", "unix":
		return unixDays, nil
	}
	return 0, reason.New(reason.BadDayOrigin, "days are not counted from %q: use 1900 (spreadsheets), 1960 (Stata, SAS) or 1970 (R)", s)
}

// isSmall reports whether a number is more likely a label, or a mark for a missing value, than a date.
func isSmall(n int64) bool { return n > -100 && n < 100 }

// ReadCount reads a number that is too near 0 for [Read], where days are known to be counted.
func ReadCount(s string) Raw {
	r, _ := readNumber(strings.TrimSpace(s))
	return r
}

// mostDays is the largest count of days before an origin: five digits reach back to 1696.
const mostDays = 99999

func mayCountDays(n int64) bool { return n >= -mostDays && n <= lastSerial }

// dayCounts is the evidence on the origin of a column's numbers that may count days.
type dayCounts struct {
	// all counts them, notYears those that are no plausible year, and serials those that a spreadsheet's column takes for days.
	all, notYears, serials int
	// late counts the serials that would lie after next year in Stata, and so in R. latest is the largest of the others.
	late   int
	latest int64
}

// chooseOrigins reads a column's day counts as a spreadsheet's if they are too large for any other program. Else the user must say.
func (r *Result) chooseOrigins(raw []Raw, columns []*column, byNumber map[int32]*column) error {
	if len(columns) == 0 {
		return nil
	}
	lastDay := calendar.Date{Year: int16(time.Now().Year() + 1), Month: 12, Day: 31}
	lastInStata := int64(lastDay.DayNumber()) - dayZero[stata]
	records := map[int]int{} // by column
	for _, written := range raw {
		records[int(written.column)]++
		if written.kind == number && mayCountDays(written.value) {
			byNumber[written.column].addCount(written.value, lastInStata)
		}
	}
	for _, c := range columns {
		days := c.dayCounts
		isLate := days.late > mostStrays(days.serials)
		c.origin = spreadsheet
		switch {
		case isLate && c.Origin > spreadsheet:
			r.warn("%s: the numbers are too large for days since %d, and were read as spreadsheet dates", c.Column, c.Origin)
		case c.Origin > spreadsheet && days.notYears > mostStrays(days.all):
			c.origin, c.countsDays = c.Origin, 2*days.all > records[c.number]
		case isLate || c.Origin != 0 || days.serials == days.late:
		case days.serials > mostStrays(records[c.number]):
			return reason.New(reason.AmbiguousDays,
				"%s: the dates are counts of days from an unknown start: %d is %s in a spreadsheet, %s in Stata or SAS and %s in R",
				c.Column, days.latest, ISO(spreadsheet.date(days.latest)), ISO(stata.date(days.latest)), ISO(unixDays.date(days.latest)))
		default:
			r.warn("%s: a few numbers among the dates were read as spreadsheet dates, %d as %s",
				c.Column, days.latest, ISO(spreadsheet.date(days.latest)))
		}
	}
	return nil
}

func (c *column) addCount(n, lastInStata int64) {
	days := &c.dayCounts
	days.all++
	if !plausible(int(n)) {
		days.notYears++
	}
	if !c.numbers.isSerial(n) {
		return
	}
	if n > lastInStata {
		days.late++
	} else if days.serials == days.late || n > days.latest {
		days.latest = n
	}
	days.serials++
}
