package format

import (
	"archive/zip"
	"bytes"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/themeflow/themeflow/corpus/source/internal/dates"
	"github.com/themeflow/themeflow/corpus/source/internal/names"
)

// sheet is a worksheet with its header.
type sheet struct {
	book *excelize.File
	name string
	header
	headerRow int // from 1
}

// openXlsx reads the sheet whose header names most roles, and every other sheet with that header.
func openXlsx(in Input, data []byte, archive *zip.Reader) (Content, error) {
	if unpackedSize(archive.File) > maxWhole {
		return Content{}, fmt.Errorf("the workbook decompresses past the limit of %d MB: save it as CSV", maxWhole>>20)
	}
	// With both limits equal, nothing is unpacked to disk and the book needs no closing.
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxWhole, UnzipXMLSizeLimit: maxWhole})
	if err != nil {
		return Content{}, damagedBook(err)
	}
	var sheets []sheet
	var best sheet
	for _, name := range book.GetSheetList() {
		s := sheet{book: book, name: name}
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		if err := s.findHeader(in.Wanted); err != nil {
			return Content{}, err
		}
		if len(s.names) > 0 {
			if sheets = append(sheets, s); best.book == nil || s.known > best.known || len(best.names) < 2 {
				best = s
			}
		}
	}
	content := Content{Format: "xlsx", Kind: best.kind()}
	var left []string
	sheets = slices.DeleteFunc(sheets, func(s sheet) bool {
		if slices.Equal(slices.Sorted(slices.Values(s.names)), slices.Sorted(slices.Values(best.names))) {
			return false
		}
		left = append(left, strconv.Quote(s.name))
		return true
	})
	if len(left) > 0 {
		content.Warning = fmt.Sprintf("sheets with other columns than %q were not read: %s; if they hold articles, save each as a file", best.name, strings.Join(left, ", "))
	}
	content.Pieces = func(yield func(Piece, error) bool) {
		out := rowStream{yield: yield, packed: uint64(len(data))}
		for _, s := range sheets {
			if err := s.read(&out); err != nil || out.stopped {
				out.fail(err)
				return
			}
		}
	}
	return content, nil
}

func damagedBook(err error) error {
	return unreadable("the workbook is damaged (%v): save it again", err)
}

// each gives the cells of each row as they are stored, until visit returns false.
func (s sheet) each(visit func(number int, cells []string) bool) error {
	rows, err := s.book.Rows(s.name)
	if err != nil {
		return damagedBook(err)
	}
	for number := 1; rows.Next(); number++ {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return damagedBook(err)
		}
		if !visit(number, cells) {
			break
		}
	}
	if err := rows.Close(); err != nil {
		return damagedBook(err)
	}
	return nil
}

func (s *sheet) findHeader(wanted func(string) bool) error {
	var sample [][]string
	numbers, width := []int{0}, 0
	err := s.each(func(number int, cells []string) bool {
		if filled(cells) > 0 {
			sample, numbers, width = append(sample, cells), append(numbers, number), max(width, len(cells))
		}
		return len(sample) < sampleRows
	})
	// A sheet stores no empty cells at the end of a row.
	for i, cells := range sample {
		sample[i] = append(cells, make([]string, width-len(cells))...)
	}
	s.header = findHeader(sample, wanted)
	s.headerRow = numbers[s.rows]
	return err
}

func (s sheet) read(out *rowStream) error {
	shown, err := s.book.Rows(s.name)
	if err != nil {
		return damagedBook(err)
	}
	defer shown.Close()
	cellDates := cellDates{shown: shown, epoch: time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC), columns: map[int]bool{}}
	if properties, _ := s.book.GetWorkbookProps(); properties.Date1904 != nil && *properties.Date1904 {
		cellDates.epoch = time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	out.rows = rows{header: s.header}
	defer out.flush()
	return s.each(func(number int, cells []string) bool {
		if number <= s.headerRow {
			return true
		}
		// A note beside the table shifts nothing, unlike a cell too many in CSV.
		cells = cells[:min(len(cells), len(s.names))]
		for i, cell := range cells {
			cells[i] = cellDates.convert(cell, number, i, s.names[i])
		}
		return out.add(cells)
	})
}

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
	date := dates.Read(c.cells[column])
	return !date.IsZero() && !dates.IsNumber(date) && strings.Trim(c.cells[column], "0123456789,") != "." && strings.Trim(c.cells[column], "0123456789,") != ""
}
