package format

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/themeflow/themeflow/corpus/source/internal/dates"
	"github.com/themeflow/themeflow/corpus/source/internal/names"
)

// cellDates writes the cells that are shown as dates in ISO 8601. Shown values
// are slow to make, so one large number decides for its column; a small one,
// which may be a year or a day before 1927, is always looked at.
type cellDates struct {
	shown   *excelize.Rows
	row     int
	cells   []string
	epoch   time.Time
	columns map[int]bool
}

func (c *cellDates) convert(cell string, row, column int, name string) string {
	if cell == "" || len(cell) > 24 || cell[0] > '9' {
		return cell
	}
	serial, err := strconv.ParseFloat(cell, 64)
	if err != nil || math.Abs(serial) > 3e6 || serial >= 0 && serial < 1 {
		return cell
	}
	isDate, decided := c.columns[column]
	switch {
	case serial >= 10000 && serial < 100000 && decided:
	case serial >= 10000 && serial < 100000:
		isDate = c.showsDate(cell, row, column)
		c.columns[column] = isDate
	case isDate || !decided && (row <= sampleRows || names.Of(name).Role == names.Date):
		isDate = c.showsDate(cell, row, column)
	}
	if !isDate {
		return cell
	}
	days, fraction := math.Floor(serial), serial-math.Floor(serial)
	moment := c.epoch.AddDate(0, 0, int(days)).Add(time.Duration(fraction * float64(24*time.Hour)).Round(time.Second))
	return strings.TrimSuffix(moment.Format(time.DateTime), " 00:00:00")
}

func (c *cellDates) showsDate(cell string, row, column int) bool {
	if c.row < row {
		for ; c.row < row; c.row++ {
			c.shown.Next()
		}
		c.cells, _ = c.shown.Columns() // the stored values of this row were read without error
	}
	if column >= len(c.cells) || c.cells[column] == cell {
		return false
	}
	// 2020.03 is a date as text, but here it is a number with two decimals.
	date, between := dates.Read(c.cells[column]), strings.Trim(c.cells[column], "0123456789,")
	return !date.IsZero() && !dates.IsNumber(date) && between != "." && between != ""
}
