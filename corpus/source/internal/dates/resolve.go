package dates

import (
	"fmt"
	"time"

	"github.com/themeflow/themeflow/corpus/calendar"
)

// Column says where dates came from. Columns of one Name, in different files,
// settle together what each leaves open.
type Column struct{ File, Name string }

func (c Column) String() string {
	if c.File == "" {
		return c.Name
	}
	return fmt.Sprintf("%s, column %q", c.File, c.Name)
}

// Result holds the settled dates.
type Result struct {
	// Dates has the zero date at each position in Reasons.
	Dates    []calendar.Date
	Reasons  map[int]string
	Warnings []string
}

// family is the evidence from all columns of one name.
type family struct {
	numbers    numberCounts
	orders     Order
	shortYears [100]bool
	lastYear   int // of the hundred that two-digit years lie in
}

type column struct {
	Column
	*family
	counts orderCounts
	order  Order
}

// read takes r as far as the evidence gathered so far allows.
func (c *column) read(r Raw) Raw {
	if r.kind == number {
		r = c.numbers.read(r.value)
	}
	if r.kind == triple && c.order != 0 {
		r = r.inOrder(c.order)
	}
	return r
}

// Resolve chooses one reading for each column, and sets wild dates aside.
// describe is asked about the column numbers given to [In].
func Resolve(raw []Raw, describe func(column int) Column, order Order) (Result, error) {
	var (
		columns  []*column
		byNumber = map[int32]*column{}
		families = map[string]*family{}
	)
	// each visits the dates that depend on their column.
	each := func(visit func(i int, r Raw, c *column)) {
		for i, r := range raw {
			if r.kind == exact {
				continue
			}
			c := byNumber[r.column]
			if c == nil {
				c = &column{Column: describe(int(r.column))}
				if families[c.Name] == nil {
					families[c.Name] = &family{orders: anyOrder}
				}
				c.family, byNumber[r.column], columns = families[c.Name], c, append(columns, c)
			}
			visit(i, r, c)
		}
	}
	each(func(_ int, r Raw, c *column) {
		if r.kind == number {
			c.numbers.add(r.value)
		}
	})
	each(func(_ int, r Raw, c *column) {
		if r = c.read(r); r.kind == triple {
			c.counts.add(r)
		}
	})
	if err := chooseOrders(columns, order); err != nil {
		return Result{}, err
	}
	each(func(_ int, r Raw, c *column) {
		if r = c.read(r); r.kind == shortYear || r.kind == shortMonth {
			year, _, _ := r.parts()
			c.shortYears[year] = true
		}
	})
	result := Result{Dates: make([]calendar.Date, len(raw)), Reasons: map[int]string{}}
	for _, c := range columns {
		if c.lastYear != 0 {
			continue // another column of its family has been here
		}
		if err := c.chooseCentury(&result); err != nil {
			return Result{}, err
		}
		if latest := c.numbers.latestSerial; latest > 0 && latest < serialEpoch {
			result.Warnings = append(result.Warnings, fmt.Sprintf("%s: numbers were read as spreadsheet dates, %d as %s; if they count days from 1960 or 1970, as in Stata and R, save them as dates",
				c.Column, latest, ISO(fromDays(latest-serialEpoch))))
		}
	}
	for i, r := range raw {
		if r.kind == exact {
			result.Dates[i], _ = calendar.New(r.parts())
		}
	}
	each(func(i int, r Raw, c *column) {
		read := c.read(r)
		year, month, day := read.parts()
		if read.kind != exact && !read.IsZero() {
			year = c.lastYear - (c.lastYear-year)%100
		}
		var ok bool
		if result.Dates[i], ok = calendar.New(year, month, day); !ok {
			result.Reasons[i] = fmt.Sprintf("the date %s does not fit the way its column is written", r.describe())
		}
	})
	result.dropWild()
	return result, nil
}

func chooseOrders(columns []*column, given Order) (err error) {
	for _, c := range columns {
		if c.counts.total > 0 {
			c.orders &= c.counts.possible()
		}
	}
	for _, c := range columns {
		if c.counts.total > 0 {
			if c.order, err = c.counts.choose(given, c.orders); err != nil {
				return fmt.Errorf("%s: %w", c.Column, err)
			}
		}
	}
	return nil
}

// minGap is the shortest run of unused two-digit years that shows where an archive ends.
const minGap = 10

// chooseCentury takes two-digit years as one run, which ends at the longest gap
// between them and as late as it can without lying in the future.
func (c *column) chooseCentury(result *Result) error {
	end, gap := -1, 0
	for year, used := range c.shortYears {
		length := 1
		for used && !c.shortYears[(year+length)%100] {
			length++
		}
		if used && length > gap {
			end, gap = year, length
		}
	}
	next := time.Now().Year() + 1
	c.lastYear = next - (next-end)%100
	switch {
	case end < 0:
	case gap < minGap:
		return fmt.Errorf("%s: the years have two digits and run all round the century, so theirs cannot be told: save the dates with four-digit years", c.Column)
	default:
		result.Warnings = append(result.Warnings, fmt.Sprintf("%s: two-digit years were read as %d to %d; if that is wrong, save the dates with four-digit years", c.Column, c.lastYear-100+gap, c.lastYear))
	}
	return nil
}
