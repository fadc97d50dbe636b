package source_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/themeflow/themeflow/internal/source"
)

// The dates are those that R's as.Date gives for each origin.
func TestCountsOfDays(t *testing.T) {
	const asks = "counts of days from an unknown start"
	for _, c := range []struct{ since, columns, want string }{
		{"", "18325 18000", asks + ": 18325 is 1950-03-03 in a spreadsheet, 2010-03-04 in Stata or SAS and 2020-03-04 in R"},
		{"", "2500 3000 9000", asks},
		{"", "-65735 -60000", asks},
		{"", "18325 18326 18327 18328 18329 43894", asks},
		{"", "43894, 18325", asks},
		{"", "18325 43894", "1950-03-03 2020-03-04"},
		{"", "1950-01-01 1950-01-02 1950-01-03 1950-01-04 18325", "1950-01-04 1950-03-03"},
		{"", "-86400 86400000 172800000", "1969-12-31 1972-09-27 1975-06-24"},
		{"Excel", "18325 18400 1951", "1950-03-03 1950-05-17 1951"},
		{"Stata", "18325 -3000 1987 9000", "2010-03-04 1951-10-15 1965-06-10 1984-08-22"},
		{"1970", "-65735 -3000 -5 0 40 1987 18325", "1790-01-09 1961-10-15 1969-12-27 1970-01-01 1970-02-10 1975-06-11 2020-03-04"},
		{"R", "-3000 40 1987", "1961-10-15 1970-02-10 1975-06-11"},
		{"R", "18325, 43894, 1987 2001", "2020-03-04 2020-03-04 1987 2001"},
		{"Stata", "1960-05-01 1960-05-02 1960-05-03 1960-05-04 0 12 -9", "[1960-05-01 1960-05-02 1960-05-03 1960-05-04   ]"},
		{"Excel", "18325 18326 18327 12 -9", "[1950-03-03 1950-03-04 1950-03-05  ]"},
		{"1950", "18325", `days are not counted from "1950"`},
	} {
		tables := files{}
		for i, column := range strings.Split(c.columns, ",") {
			tables[fmt.Sprint(i, ".csv")] = "date,text\n" + strings.Join(strings.Fields(column), ",Rain fell.\n") + ",Rain fell.\n"
		}
		inFolder(t, tables)
		r, err := readAll(t.Context(), source.Options{DaysSince: c.since}, "*.csv")
		got := fmt.Sprint(r.dates)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s since %q: got %s, want %s", c.columns, c.since, got, c.want)
		}
	}
}
