package format

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
	"github.com/xuri/nfp"

	"github.com/themeflow/themeflow/internal/source/names"
)

// markDateStyles makes the workbook show every date as a percentage, and every other number as it is stored.
// A streamed row does not give its cells' styles, and a date's own look, such as 15-Jan, may not be a date's.
func markDateStyles(book *excelize.File) (hasDates bool) {
	if book.Styles == nil || book.Styles.CellXfs == nil {
		return false
	}
	custom := map[int]bool{}
	if book.Styles.NumFmts != nil {
		for _, f := range book.Styles.NumFmts.NumFmt {
			custom[f.NumFmtID] = isDateFormat(f.FormatCode)
		}
		book.Styles.NumFmts = nil
	}
	general, percentage := 0, 9
	for i := range book.Styles.CellXfs.Xf {
		style := &book.Styles.CellXfs.Xf[i]
		if style.NumFmtID == nil {
			continue
		}
		isDate, isCustom := custom[*style.NumFmtID]
		if isDate || !isCustom && isBuiltInDate(*style.NumFmtID) {
			style.NumFmtID = &percentage
			hasDates = true
		} else {
			style.NumFmtID = &general
		}
	}
	return hasDates
}

// isBuiltInDate knows the numbered formats of ECMA-376, 18.8.30, with the East Asian and Thai ones.
func isBuiltInDate(id int) bool {
	ranges := [][2]int{{14, 17}, {22, 22}, {27, 31}, {34, 36}, {50, 58}, {71, 74}, {77, 77}, {81, 81}}
	return slices.ContainsFunc(ranges, func(ids [2]int) bool { return id >= ids[0] && id <= ids[1] })
}

// isDateFormat reports whether a number format shows a year, a day or a month's name. A short m may be minutes.
func isDateFormat(code string) bool {
	const longestCode = 255
	parser := nfp.NumberFormatParser()
	sections := parser.Parse(code[:min(len(code), longestCode)])
	return len(sections) > 0 && slices.ContainsFunc(sections[0].Items, func(token nfp.Token) bool {
		part := strings.ToLower(token.TValue)
		return token.TType == nfp.TokenTypeDateTimes && (strings.ContainsAny(part, "yde") || strings.HasPrefix(part, "mmm"))
	})
}

// cellDates writes the cells that are shown as dates in ISO 8601.
type cellDates struct {
	shown    *excelize.Rows // nil in a workbook without a style of dates
	row      int
	cells    []string
	from1904 bool
	// dated has the columns in which a date was met.
	dated map[int]bool
}

func (c *cellDates) convert(cell string, row, column int, name string) string {
	if cell == "" || len(cell) > 24 || cell[0] > '9' {
		return cell
	}
	serial, err := strconv.ParseFloat(cell, 64)
	if err != nil || math.Abs(serial) > 3e6 || serial >= 0 && serial < 1 {
		return cell
	}
	// A bare serial would later be counted from 1900, so among dates that count from 1904 none may be left.
	lostStyle := c.from1904 && serial >= 10000 && serial < 100000 && (c.dated[column] || namesDates(name))
	if !lostStyle && !c.showsDate(row, column) {
		return cell
	}
	c.dated[column] = true
	epoch := time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
	if c.from1904 {
		epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	days, fraction := math.Floor(serial), serial-math.Floor(serial)
	moment := epoch.AddDate(0, 0, int(days)).Add(time.Duration(fraction * float64(24*time.Hour)).Round(time.Second))
	return strings.TrimSuffix(moment.Format(time.DateTime), " 00:00:00")
}

func namesDates(heading string) bool {
	meaning := names.Of(heading)
	return meaning.Role == names.Date && meaning.Rank < names.Weak
}

// showsDate relies on [markDateStyles].
func (c *cellDates) showsDate(row, column int) bool {
	if c.shown != nil && c.row < row {
		for ; c.row < row; c.row++ {
			c.shown.Next()
		}
		c.cells, _ = c.shown.Columns() // the stored values of this row were read without error
	}
	return column < len(c.cells) && strings.HasSuffix(c.cells[column], "%")
}
