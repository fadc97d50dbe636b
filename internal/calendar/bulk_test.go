package calendar

import "testing"

func TestTheBulkLeavesOutAFewFarDates(t *testing.T) {
	for _, c := range []struct {
		each, strays int
		year, first  int16
	}{
		{4, 1, 1950, 1950}, // under 50 articles have no strays
		{5, 1, 1950, 1990},
		{5, 2, 1950, 1950},
		{25, 2, 1950, 1990},
		{25, 3, 1950, 1950},
		{25, 1, 1988, 1988}, // too near
	} {
		articles := map[Date]int{{Year: c.year}: c.strays}
		for year := int16(1990); year < 2000; year++ {
			articles[Date{Year: year}] = c.each
		}
		if got, want := Bulk(articles), (Span{Date{c.first, 1, 1}, Date{1999, 12, 31}}); got != want {
			t.Errorf("%+v: got %v, want %v", c, got, want)
		}
	}
}

// The last gap is over a quarter of the busy years, but not of the time that the thin ones add.
func TestAThinStartIsNoStray(t *testing.T) {
	articles := map[Date]int{{Year: 1960}: 1, {Year: 1970}: 1, {Year: 1977}: 1, {Year: 1983}: 1, {Year: 1987}: 1}
	for year := int16(1990); year <= 2010; year++ {
		articles[Date{Year: year}] = 100
	}
	if got := Bulk(articles); got.First.Year != 1960 {
		t.Errorf("the bulk is %v", got)
	}
}
