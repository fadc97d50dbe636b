package dates

import (
	"fmt"
	"slices"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/reason"
)

// Column says where dates came from. Columns of one Name, in different files,
// settle together what each leaves open.
type Column struct {
	File, Name string
	// Earlier are the patterns that columns of this name had when the archive was read before.
	Earlier []Pattern
	// Origin is the one that the user gave for counts of days.
	Origin Origin
}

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
	Reasons  map[int]reason.Reason
	Warnings []reason.Reason
	// Patterns has those of the columns whose order had to be settled and was, by their numbers.
	Patterns map[int]Pattern
}

func (r *Result) warn(format string, arguments ...any) {
	r.Warnings = append(r.Warnings, reason.New(reason.DoubtfulDates, format, arguments...))
}

// family is the evidence from all columns of one name.
type family struct {
	numbers    numberCounts
	patterns   []Pattern
	shortYears shortYears
	lastYear   int     // of the hundred that two-digit years lie in
	ranges     int     // of years such as 2019-20, which cannot be months
	first      *column // which stands for all in messages
}

type column struct {
	Column
	*family
	number    int
	triples   triples
	order     Order
	dayCounts dayCounts
	origin    Origin
	// countsDays is true if most of its dates are Stata's or R's, so that even 0 is one.
	countsDays bool
}

// read takes r as far as the evidence gathered so far allows.
func (c *column) read(r Raw) Raw {
	if r.kind == number && isSmall(r.value) && !c.countsDays {
		return Raw{}
	}
	if r.kind == number {
		r = c.numbers.read(r.value, c.origin)
	}
	if r.kind == triple && c.order != 0 {
		r = r.inOrder(c.order)
	}
	if r.kind == twoYears && c.ranges > 1 {
		r = ymd(Year(r), 0, 0)
	} else if r.kind == twoYears {
		r = r.monthOrYear()
	}
	return r
}

// Resolve chooses one reading for each column, and sets wild dates aside.
// describe is asked about the column numbers given to [In].
func Resolve(raw []Raw, describe func(column int) Column, order Order, held ...calendar.Date) (Result, error) {
	result := Result{Dates: make([]calendar.Date, len(raw)), Reasons: map[int]reason.Reason{}, Patterns: map[int]Pattern{}}
	var columns []*column
	byNumber, families := map[int32]*column{}, map[string]*family{}
	for i, r := range raw {
		if r.kind == exact {
			result.Dates[i], _ = calendar.New(r.parts())
			continue
		}
		c := byNumber[r.column]
		if c == nil {
			c = &column{Column: describe(int(r.column)), number: int(r.column)}
			if families[c.Name] == nil {
				families[c.Name] = &family{first: c, patterns: slices.Clone(c.Earlier)}
			}
			c.family = families[c.Name]
			byNumber[r.column] = c
			columns = append(columns, c)
		}
		if _, month, _ := r.parts(); r.kind == twoYears && !isMonth(month) {
			c.ranges++
		} else if r.kind == number {
			c.numbers.add(r.value)
		}
	}
	if err := result.chooseOrigins(raw, columns, byNumber); err != nil {
		return Result{}, err
	}
	// each visits the dates that depend on their column, read as far as the evidence allows.
	each := func(visit func(i int, read Raw, c *column)) {
		for i, r := range raw {
			if r.kind != exact {
				c := byNumber[r.column]
				visit(i, c.read(r), c)
			}
		}
	}
	each(func(_ int, r Raw, c *column) {
		if r.kind == triple {
			c.triples.add(r)
		}
	})
	if err := result.chooseOrders(columns, order); err != nil {
		return Result{}, err
	}
	each(func(_ int, r Raw, c *column) {
		if r.hasShortYear() {
			year, _, _ := r.parts()
			c.shortYears[year]++
		}
	})
	for _, c := range columns {
		if c != c.first {
			continue
		}
		if err := c.chooseCentury(&result); err != nil {
			return Result{}, err
		}
	}
	datedBC := 0
	each(func(i int, r Raw, c *column) {
		var err error
		if result.Dates[i], err = c.settle(raw[i], r); err != nil {
			result.Reasons[i] = reason.Of(err)
		}
		if r.kind == beforeChrist {
			datedBC++
		}
	})
	if datedBC > 0 {
		result.warn("skipped for a date BC: %d of %d records; to study them, add the same number of years to every date",
			datedBC, len(raw))
	}
	if err := result.checkSwapped(raw, columns, order); err != nil {
		return Result{}, err
	}
	result.dropYearCells(held)
	result.dropWild(held)
	err := result.checkFuture()
	return result, err
}

// settle gives the date, or the reason why there is none.
func (c *column) settle(written, read Raw) (date calendar.Date, err error) {
	year, month, day := read.parts()
	switch {
	case read.kind == beforeChrist:
		return date, reason.DatedBC.Reason()
	case read.hasShortYear() && c.shortYears[year] == 0:
		return date, reason.New(reason.WildYear, "wild two-digit year %02d, far from the other articles' years", year)
	case read.hasShortYear():
		year = c.lastYear - (c.lastYear-year)%100
	}
	date, ok := calendar.New(year, month, day)
	if !ok {
		return date, reason.New(reason.MisfitDate, "the date %s does not fit the way its column is written", written.describe())
	}
	return date, nil
}

// chooseOrders lets each column's own dates settle its order. Where they leave it open, the given order does, or else other files.
func (r *Result) chooseOrders(columns []*column, given Order) (err error) {
	var open, overruled []*column
	ordered := 0
	for _, c := range columns {
		if c.triples.uses == nil {
			continue
		}
		ordered++
		c.order = c.triples.possible()
		_, misfits := c.triples.where(anyOrder, given)
		switch {
		case given != 0 && (misfits == 0 || c.order == 0 || c.order&given != 0):
			c.order = given
		case given != 0:
			overruled = append(overruled, c)
		}
		if !c.order.settled() {
			open = append(open, c)
			continue
		}
		pattern := c.order.pattern(c.triples.separator)
		r.Patterns[c.number] = pattern
		if !slices.Contains(c.patterns, pattern) {
			c.patterns = append(c.patterns, pattern)
		}
	}
	if len(overruled) > 0 {
		c := overruled[0]
		conflict := reason.New(reason.WrongDateOrder,
			"%s: %s cannot be read in the order %s: the column's dates are in the order %s",
			c.Column, c.triples.misfit(given), given, c.order)
		if len(overruled) == ordered || len(open) > 0 {
			return conflict
		}
		r.warn("%v, and were read so", conflict)
	}
	for _, c := range open {
		if c.order, err = c.triples.borrow(c.order, c.patterns); err != nil {
			return fmt.Errorf("%s: %w", c.Column, err)
		}
	}
	return nil
}
