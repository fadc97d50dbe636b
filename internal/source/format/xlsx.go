package format

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/klauspost/compress/zip"
	"github.com/xuri/excelize/v2"
)

// sheet is a worksheet with its header.
type sheet struct {
	book *excelize.File
	name string
	header
	headerRow int  // from 1
	hasDates  bool // the workbook has a style of dates
}

// openSheets lists the visible sheets that have cells, and the one whose header names most roles.
func openSheets(ctx context.Context, in Input, data []byte, archive *zip.Reader) (sheets []sheet, best sheet, err error) {
	sharedTexts, err := checkWorkbook(ctx, archive, len(data))
	if err != nil {
		return nil, best, err
	}
	// With both limits equal, nothing is unpacked to disk and the book needs no closing.
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxWhole, UnzipXMLSizeLimit: maxWhole})
	if err != nil {
		return nil, best, damagedOffice(err)
	}
	hasDates := markDateStyles(book)
	listed := book.GetSheetList()
	if len(listed) > maxSheets {
		return nil, best, fmt.Errorf("the workbook has more sheets than the limit of %d: split it", maxSheets)
	}
	for _, name := range listed {
		s := sheet{book: book, name: name, hasDates: hasDates}
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, best, err
		}
		if err := s.findHeader(in.Wanted); err != nil {
			return nil, best, err
		}
		if len(s.names) == 0 {
			continue
		}
		sheets = append(sheets, s)
		if s.known > best.known || len(best.names) < 2 {
			best = s
		}
	}
	// The library has read the shared texts with the first row.
	if book.SharedStrings != nil && sharedTexts > len(book.SharedStrings.SI) {
		return nil, best, errSharedText
	}
	return sheets, best, nil
}

// openXlsx reads the best sheet, and every other with its columns.
func openXlsx(ctx context.Context, in Input, data []byte, archive *zip.Reader) (Content, error) {
	sheets, best, err := openSheets(ctx, in, data, archive)
	if err != nil {
		return Content{}, err
	}
	content := Content{Format: "xlsx", Kind: best.database.kind, HeaderRow: best.headerRow}
	headings := func(s sheet) []string { return slices.Sorted(slices.Values(nonBlank(s.cells))) }
	var left []string
	sheets = slices.DeleteFunc(sheets, func(s sheet) bool {
		if s.name == best.name || best.known > 0 && slices.Equal(headings(s), headings(best)) {
			return false
		}
		left = append(left, strconv.Quote(s.name))
		return true
	})
	if len(left) > 0 {
		content.Warning = fmt.Sprintf("sheets with other columns than %q were not read: %s; if they hold articles, "+
			"save each as a file", best.name, strings.Join(left, ", "))
	}
	content.Pieces = rowPieces(int64(len(data)), func(addRow func(*header, []string) error) (err error) {
		for i := 0; i < len(sheets) && err == nil; i++ {
			err = sheets[i].read(addRow)
		}
		return err
	})
	return content, nil
}

// each gives the cells of each row as they are stored, until visit returns false.
func (s sheet) each(visit func(number int, cells []string) bool) error {
	rows, err := s.book.Rows(s.name)
	if err != nil {
		return damagedOffice(err)
	}
	for number := 1; rows.Next(); number++ {
		cells, err := rows.Columns(excelize.Options{RawCellValue: true})
		if err != nil {
			return damagedOffice(err)
		}
		if !visit(number, cells) {
			break
		}
	}
	if err := rows.Close(); err != nil {
		return damagedOffice(err)
	}
	return nil
}

func (s *sheet) findHeader(wanted func(string) bool) error {
	var sample [][]string
	numbers, width := []int{0}, 0
	err := s.each(func(number int, cells []string) bool {
		if filled(cells) > 0 {
			sample = append(sample, cells)
			numbers = append(numbers, number)
			width = max(width, len(cells))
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

func (s sheet) read(addRow func(*header, []string) error) (err error) {
	properties, _ := s.book.GetWorkbookProps() // without them, days count from 1900
	cellDates := cellDates{from1904: properties.Date1904 != nil && *properties.Date1904, dated: map[int]bool{}}
	if s.hasDates {
		if cellDates.shown, err = s.book.Rows(s.name); err != nil {
			return damagedOffice(err)
		}
		defer cellDates.shown.Close()
	}
	var refused error
	err = s.each(func(number int, cells []string) bool {
		if number <= s.headerRow {
			return true
		}
		// A note beside the table shifts nothing, unlike a cell too many in CSV.
		cells = cells[:min(len(cells), len(s.names))]
		for i, cell := range cells {
			cells[i] = cellDates.convert(cell, number, i, s.names[i])
		}
		refused = addRow(&s.header, cells)
		return refused == nil
	})
	return cmp.Or(refused, err)
}
