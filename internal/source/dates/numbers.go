package dates

import (
	"strconv"
	"strings"

	"github.com/themeflow/themeflow/internal/calendar"
)

const (
	lastYear      = 2200  // a larger number is no year, but for the stand-in 9999
	lastSerial    = 80000 // in 2119
	secondsPerDay = 24 * 60 * 60
)

// numberCounts is the evidence on what the bare numbers of a column are.
type numberCounts struct {
	years, earlySerials, serials int
	buddhistYears                int // among the early serials
	// By count of digits: all numbers, and those that are a date run together, year first.
	all, yearFirst [20]int
	// yearLast counts the dates such as 25032020, and earlyMillis the numbers that can only be milliseconds from before 1980.
	yearLast, earlyMillis int
}

func countDigits(n int64) int { return len(strings.TrimLeft(strconv.FormatInt(n, 10), "-0")) }

func (c *numberCounts) add(n int64) {
	width := countDigits(n)
	switch {
	case n < 0 && (width == 12 || width == 13):
		c.earlyMillis++
	case width == 5 && mayCountDays(n):
		c.serials++
	case n < 0:
	case n <= lastYear:
		c.years++
	case n < 9999:
		c.earlySerials++
		if isBuddhist(int(n)) {
			c.buddhistYears++
		}
	case !compact(n, width).IsZero():
		c.yearFirst[width]++
	case width == 8 && !yearLast(n).IsZero():
		c.yearLast++
	case width >= 11 && n < 3e11:
		c.earlyMillis++
	}
	c.all[width]++
}

// smallAreSerials reports whether numbers such as 1987 are days of 1905, which
// they are only in a column whose serials run on through the years after 1906.
func (c *numberCounts) smallAreSerials() bool {
	return c.earlySerials > max(1, c.buddhistYears) && 4*c.earlySerials > c.years
}

// long counts the numbers of nine digits or more.
func (c *numberCounts) long() (count int) {
	for _, each := range c.all[9:] {
		count += each
	}
	return count
}

// isSerial reports whether n counts days, in a column that may also hold years and Unix times.
func (c *numberCounts) isSerial(n int64) bool {
	if n < 0 {
		return mayCountDays(n) && c.serials+c.earlySerials > c.years+c.long()
	}
	return mayCountDays(n) && (n > 9999 || c.smallAreSerials())
}

// read gives the date or the triple that n stands for in this column.
func (c *numberCounts) read(n int64, origin Origin) Raw {
	width := countDigits(n)
	most := func(count int) bool { return 10*count >= 8*c.all[width] }
	long := c.long()
	switch {
	case c.isSerial(n), origin > spreadsheet && mayCountDays(n): // only a spreadsheet mixes years with its days
		return origin.date(n)
	case n < 0 && width <= 4 && long == 0:
		return Raw{kind: beforeChrist}
	case n < 0 && long == 0:
		return Raw{}
	case n < 0:
		return c.unix(n)
	case n <= 9999:
		return ymd(int(n), 0, 0)
	case most(c.yearFirst[width]), width == 8 && c.yearFirst[width] > c.yearLast+long:
		return compact(n, width)
	case width <= 8 && (long == 0 || long < c.all[width]):
		return yearLast(n)
	}
	return c.unix(n)
}

// unix reads a time since 1970, in UTC. Its size gives its unit.
func (c *numberCounts) unix(n int64) Raw {
	perDay := int64(secondsPerDay)
	// Milliseconds are as short as seconds only in the months around the start of 1970.
	if c.earlyMillis > 0 && c.earlyMillis >= c.all[9]+c.all[10] {
		perDay *= 1000
	}
	for max(n, -n)/perDay > 100_000_000_000/secondsPerDay {
		perDay *= 1000
	}
	return fromDays(calendar.FloorDivide(n, perDay))
}

func fromDays(since1970 int64) Raw {
	d := calendar.FromDayNumber(int(since1970))
	return ymd(int(d.Year), int(d.Month), int(d.Day))
}

// compact reads 202003, 20200304, and the latter followed by hours, minutes and seconds.
func compact(n int64, width int) Raw {
	if width == 6 && n%100 != 0 {
		n, width = n*100, 8
	}
	for ; width > 8 && width <= 14; width -= 2 {
		if n%100 > 59 || width == 10 && n%100 > 23 {
			return Raw{}
		}
		n /= 100
	}
	if width != 8 || n/10000 > 2100 && n != 99991231 {
		return Raw{}
	}
	return ymd(int(n/10000), int(n/100%100), int(n%100))
}

// yearLast reads 04032020 and 040320, whose leading zero may be lost, as triples.
func yearLast(n int64) Raw {
	if n < 1e6 {
		return validTriple(int(n/10000), int(n/100%100), int(n%100), ' ')
	}
	if n >= 1e8 || !plausible(int(n%10000)) {
		return Raw{}
	}
	return validTriple(int(n/1e6), int(n/10000%100), int(n%10000), ' ')
}
