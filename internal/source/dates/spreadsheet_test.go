package dates

import (
	"strings"
	"testing"
	"time"
)

// opened gives every eleventh day of two years as a spreadsheet keeps it, which is given one layout and expects another.
func opened(given, expected string) (cells []string) {
	for day := 0; day < 730; day += 11 {
		date := time.Date(2019, 1, 1+day, 0, 0, 0, 0, time.UTC)
		cell := date.Format(given)
		if read, err := time.Parse(expected, cell); err == nil {
			cell = read.Format(time.DateOnly)
		}
		cells = append(cells, cell)
	}
	return cells
}

func TestDaysAndMonthsThatASpreadsheetExchangedAreRefused(t *testing.T) {
	const british, american, refusal = "02/01/2006", "01/02/2006", "exchanged day and month"
	for _, layouts := range [][2]string{{british, american}, {american, british}} {
		cells := strings.Join(opened(layouts[0], layouts[1]), "|")
		for _, column := range []string{cells, cells + "|2020-03-25"} {
			if got := settle(0, column); !strings.Contains(got, refusal) {
				t.Errorf("%v: got %s", layouts, got)
			}
		}
	}
	var fridays []string
	for month := range time.Month(24) {
		first := time.Date(2019, 1+month, 1, 0, 0, 0, 0, time.UTC)
		first = first.AddDate(0, 0, int(time.Friday+7-first.Weekday())%7)
		fridays = append(fridays, first.Format(time.DateOnly), first.AddDate(0, 0, 21).Format(british))
	}
	for name, got := range map[string]string{
		"the right order":         settle(0, strings.Join(opened(british, british), "|")),
		"an order that was given": settle(dayFirst, strings.Join(opened(british, american), "|")),
		"two series of Fridays":   settle(0, strings.Join(fridays, "|")),
	} {
		if !strings.HasPrefix(got, "2019-01-0") {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestYearsInDateCellsAreSkipped(t *testing.T) {
	const others = "1985-03-04|1986-05-06|1990-07-08|1991-09-10|"
	if got := settle(0, others+"1905-06-09|1905-06-11|1905-06-12"); got != others+"-|-|-" {
		t.Errorf("1987, 1989 and 1990 give %s", got)
	}
	for _, cells := range []string{
		"1905-06-09|1905-06-11|1905-06-12|1910-01-02",
		"1905-03-18|1905-06-11|1905-06-12",
		"1905-06-09|1905-06-11",
	} {
		if got := settle(0, others+cells); got != others+cells {
			t.Errorf("%s: got %s", cells, got)
		}
	}
}
