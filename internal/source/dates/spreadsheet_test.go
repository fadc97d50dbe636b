package dates

import (
	"strings"
	"testing"
	"time"
)

// opened gives every so-manyth day of two years as a spreadsheet keeps it, which expects one layout and is given another.
func opened(step int, given, expected string) (cells, truth []string) {
	for day := 0; day < 730; day += step {
		date := time.Date(2019, 1, 1+day, 0, 0, 0, 0, time.UTC)
		cell := date.Format(given)
		if read, err := time.Parse(expected, cell); err == nil {
			cell = read.Format(time.DateOnly)
		}
		cells, truth = append(cells, cell), append(truth, date.Format(time.DateOnly))
	}
	return cells, truth
}

func TestDaysAndMonthsThatASpreadsheetExchangedAreChangedBack(t *testing.T) {
	const dayFirst, monthFirst = "02/01/2006", "01/02/2006"
	for _, layouts := range [][2]string{{dayFirst, monthFirst}, {monthFirst, dayFirst}, {dayFirst, dayFirst}} {
		cells, truth := opened(11, layouts[0], layouts[1])
		if got, want := settle(0, strings.Join(cells, "|")), settle(0, strings.Join(truth, "|")); got != want {
			t.Errorf("%v: got %s, want %s", layouts, got, want)
		}
	}
	// One date that such a spreadsheet cannot have left shows that the column is merely mixed.
	cells, _ := opened(11, dayFirst, monthFirst)
	for _, other := range []string{"2020-03-25", "03/04/2020"} {
		if got := settle(0, strings.Join(cells, "|")+"|2020-03-04|"+other); !strings.Contains(got, "2020-03-04") {
			t.Errorf("beside %s: %s", other, got)
		}
	}
}

func TestYearsInDateCellsAreYearsAgain(t *testing.T) {
	const others = "1985-03-04|1986-05-06|1990-07-08|1991-09-10|"
	for cells, want := range map[string]string{
		"1905-06-09|1905-06-10|1905-06-11":            "1987|1988|1989",
		"1905-06-09|1905-06-10|1905-06-11|1910-01-02": "1905-06-09|1905-06-10|1905-06-11|1910-01-02",
		"1905-03-18|1905-06-10|1905-06-11":            "1905-03-18|1905-06-10|1905-06-11",
		"1905-06-09|1905-06-10":                       "1905-06-09|1905-06-10",
	} {
		if got := settle(0, others+cells); got != others+want {
			t.Errorf("%s: got %s, want %s", cells, got, want)
		}
	}
}
