package dates

import (
	"fmt"
	"math/bits"
	"strings"
)

// Order says which of three numbers are the day, the month and the year. As a
// set of bits it also holds the orders that are still possible.
type Order uint8

const (
	dayFirst Order = 1 << iota
	monthFirst
	yearFirst
	anyOrder = dayFirst | monthFirst | yearFirst
)

var orderNames = [...]string{"dmy", "mdy", "ymd"}

// ParseOrder reads dmy, mdy or ymd. For "" it gives 0, which leaves the order to the dates.
func ParseOrder(s string) (Order, error) {
	name := strings.ToLower(strings.NewReplacer("-", "", "_", "", " ", "", "/", "").Replace(s))
	for i, longName := range [...]string{"dayfirst", "monthfirst", "yearfirst"} {
		if name == orderNames[i] || name == longName {
			return 1 << i, nil
		}
	}
	if name == "" || name == "auto" {
		return 0, nil
	}
	return 0, fmt.Errorf("--date-order %q is not known: use dmy, mdy or ymd", s)
}

func (o Order) String() string {
	var names []string
	for i, name := range orderNames {
		if o>>i&1 == 1 {
			names = append(names, name)
		}
	}
	return strings.Join(names, " or ")
}

func (o Order) settled() bool { return bits.OnesCount8(uint8(o)) == 1 }

// inOrder reads a triple.
func (r Raw) inOrder(o Order) Raw {
	day, month, year := r.parts()
	switch o {
	case monthFirst:
		day, month = month, day
	case yearFirst:
		day, year = year, day
	}
	switch {
	case day == 0 || month == 0:
		return Raw{}
	case year < 100:
		return short(year, month, day)
	}
	return ymd(year, month, day)
}

// fits gives the orders that make a date of a triple.
func (r Raw) fits() (orders Order) {
	for o := dayFirst; o <= yearFirst; o <<= 1 {
		if !r.inOrder(o).IsZero() {
			orders |= o
		}
	}
	return orders
}

// orderCounts is the evidence on the order of a column's triples.
type orderCounts struct {
	misfits       [len(orderNames)]int
	misfit        [len(orderNames)]Raw // the first of each
	total         int
	ambiguous     Raw       // the first that reads as two dates
	firsts, lasts [2]uint64 // the sets of first and of last numbers, modulo 128
}

func (c *orderCounts) add(r Raw) {
	c.total++
	var reading Raw
	for i := range orderNames {
		switch date := r.inOrder(1 << i); {
		case date.IsZero():
			if c.misfits[i]++; c.misfits[i] == 1 {
				c.misfit[i] = r
			}
		case reading.IsZero():
			reading = date
		case date != reading && c.ambiguous.IsZero():
			c.ambiguous = r
		}
	}
	first, _, last := r.parts()
	c.firsts[first/64%2] |= 1 << (first % 64)
	c.lasts[last/64%2] |= 1 << (last % 64)
}

// possible gives the orders that the column allows. A date in a hundred may
// misfit, as a typing error, if it is outvoted twenty to one.
func (c *orderCounts) possible() (orders Order) {
	fewest := min(c.misfits[0], c.misfits[1], c.misfits[2])
	for i, misfits := range c.misfits {
		if misfits == 0 || 100*misfits <= c.total && misfits <= 20*fewest {
			orders |= 1 << i
		}
	}
	// Many a 25/03/20 is also a year-first date. Years vary less than days, so that order needs more last numbers than first ones.
	size := func(set [2]uint64) int { return bits.OnesCount64(set[0]) + bits.OnesCount64(set[1]) }
	if orders != yearFirst && size(c.lasts) <= size(c.firsts) {
		orders &^= yearFirst
	}
	return orders
}

// choose settles the order of a column. kin are the orders that all columns of its name allow.
func (c *orderCounts) choose(given, kin Order) (Order, error) {
	possible := c.possible()
	switch {
	case given != 0:
		if i := bits.TrailingZeros8(uint8(given)); c.misfits[i] > 0 && possible != 0 && possible&given == 0 {
			return 0, fmt.Errorf("%s cannot be read with --date-order %s: the column's dates are in the order %s", c.misfit[i].describe(), given, possible)
		}
		return given, nil
	case possible.settled():
		return possible, nil
	case possible == 0:
		return 0, fmt.Errorf("dates are written in two orders, as in %s and %s: write them alike, or name one order with --date-order dmy or mdy to skip those that do not fit it", c.misfit[0].describe(), c.misfit[1].describe())
	case (possible & kin).settled():
		return possible & kin, nil
	case c.ambiguous.IsZero():
		return possible & -possible, nil
	}
	return 0, fmt.Errorf("day and month cannot be told apart in dates such as %s: say which comes first with --date-order %s", c.ambiguous.describe(), possible)
}
