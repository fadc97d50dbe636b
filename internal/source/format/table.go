package format

import (
	"fmt"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/source/dates"
	"github.com/themeflow/themeflow/internal/source/names"
)

// sampleRows is how many rows that are not empty a header is looked for in.
const sampleRows = 50

// header names the columns of a table.
type header struct {
	// rows is how many rows of the sample come before the data.
	rows  int
	cells []string // as written, and nil if the table has no header
	names []string
	// known counts the roles that the names show.
	known int
	// database is set for a table that a database exported.
	database database
	// lists names the columns that the file declares as lists.
	lists []string
}

// A database writes tables that are told by their header, and whose rows need mending.
type database struct {
	name    string
	kind    Kind
	matches func(header) bool
	row     func([]Field) []Field
}

var databases = []database{
	{"Web of Science", export, isWebOfScienceTable, webOfScienceRow},
	{"Scopus", Table, isScopus, scopusRow},
}

func filled(cells []string) (count int) {
	for _, cell := range cells {
		if strings.TrimSpace(cell) != "" {
			count++
		}
	}
	return count
}

// findHeader picks the row that names most roles, passing over titles and notes above it.
func findHeader(rows [][]string, wanted func(string) bool) header {
	if len(rows) == 0 {
		return header{}
	}
	counts := make([]int, len(rows))
	for i, row := range rows {
		counts[i] = filled(row)
	}
	usual := slices.Sorted(slices.Values(counts))[len(rows)*3/4]
	best, firstData := header{known: -1}, -1
	for i, row := range rows {
		if 2*counts[i] <= usual {
			continue
		}
		known := knownRoles(row, wanted)
		switch {
		case known < 2 && looksLikeData(row, known):
			if firstData < 0 {
				firstData = i
			}
		case firstData >= 0 && known < 2:
		case known > best.known || known == best.known && counts[i] > filled(best.cells):
			best = header{rows: i + 1, cells: row, known: known}
		}
		if best.known >= 2 && firstData >= best.rows {
			break
		}
	}
	if best.cells == nil {
		best = header{rows: max(firstData, 0)}
	}
	best.name(rows[best.rows:])
	return best
}

func knownRoles(row []string, wanted func(string) bool) (count int) {
	var seen [names.Roles]bool
	for _, cell := range row {
		if len(cell) > maxName {
			continue
		}
		meaning, _ := names.Listed(cell)
		if wanted != nil && wanted(cell) {
			count += 2
		} else if meaning.Role != names.Other && meaning.Role != names.Aside && meaning.Rank < names.Weak && !seen[meaning.Role] {
			seen[meaning.Role] = true
			count++
		}
	}
	return count
}

func looksLikeData(row []string, known int) bool {
	return slices.ContainsFunc(row, func(cell string) bool {
		return len(cell) > maxName || dates.IsWritten(cell) || known == 0 && dates.IsDate(cell)
	})
}

// name gives every column a name of its own.
func (h *header) name(data [][]string) {
	cells := h.cells
	// R writes the rows' numbers without a heading. The sample's last row may be cut short.
	lacksExtraCell := func(row []string) bool { return len(row) != len(cells)+1 || row[len(cells)] == "" }
	switch {
	case cells == nil && len(data) > 0:
		cells = make([]string, len(data[0]))
	case len(data) > 2 && !slices.ContainsFunc(data[:len(data)-1], lacksExtraCell) && !slices.ContainsFunc(data, startsLikeProse):
		cells = append([]string{""}, cells...)
	}
	taken := map[string]int{}
	for i, cell := range cells {
		name := strings.TrimSpace(cell)
		if name == "" {
			name = fmt.Sprintf("column_%d", i+1)
		}
		taken[name]++
		if taken[name] > 1 {
			name = fmt.Sprintf("%s_%d", name, taken[name])
		}
		h.names = append(h.names, name)
	}
	h.cells = cells
	if at := slices.IndexFunc(databases, func(d database) bool { return d.matches(*h) }); at >= 0 {
		h.database = databases[at]
	}
}

// startsLikeProse reports whether the first cell is anything but a row's number.
func startsLikeProse(row []string) bool {
	return strings.Trim(row[0], "0123456789") != "" || len(row[0]) > 3
}

// record gives the zero Record for an empty row, and for a repeated header, which joined files have.
func (h *header) record(number int, cells []string, problem error) Record {
	isHeading := func(cell, heading string) bool {
		return cell == heading || strings.HasPrefix(cell, "\ufeff") && strings.Trim(cell, "\ufeff\"") == heading
	}
	if filled(cells) == 0 || slices.EqualFunc(cells, h.cells, isHeading) {
		return Record{}
	}
	width := min(len(cells), len(h.names))
	if problem == nil && filled(cells[width:]) > 0 {
		problem = reason.New(reason.ExtraCells,
			"the row has %d cells and the header %d: a separator or a quote in the text is not quoted", len(cells), width)
	}
	fields := make([]Field, 0, width)
	for i, cell := range cells[:width] {
		if cell != "" || h.cells[i] != "" {
			fields = append(fields, Field{h.names[i], cell})
		}
	}
	if h.database.row != nil {
		fields = h.database.row(fields)
	}
	return Record{Number: number, Fields: fields, Lists: h.lists, Problem: problem}
}

// cellCost stands for the memory of a cell, so that empty ones count towards the limits too.
const cellCost = 32

// rowPieces makes pieces of the rows that a library gives one after another, from a file of packed bytes.
func rowPieces(packed int64, read func(addRow func(h *header, cells []string) error) error) Pieces {
	return inPieces(func(add func(int, ...Record) error) error {
		count, unpacked := 0, uint64(0)
		return read(func(h *header, cells []string) error {
			size := cellCost
			for i, cell := range cells {
				cells[i] = validText(cell)
				size += len(cell) + cellCost
			}
			count++
			if size > MaxRecord {
				return fmt.Errorf("row %d: %w", count, errLongArticle)
			}
			unpacked += uint64(size)
			if err := checkExpansion(uint64(packed), unpacked); err != nil {
				return err
			}
			if record := h.record(count, cells, nil); record.Number > 0 {
				return add(size, record)
			}
			return nil
		})
	})
}

func isScopus(h header) bool {
	has := func(name string) bool {
		return slices.ContainsFunc(h.names, func(own string) bool { return strings.EqualFold(own, name) })
	}
	return has("Title") && has("Year") && (has("EID") || has("Source title"))
}

func scopusRow(fields []Field) []Field {
	for i, field := range fields {
		if strings.EqualFold(field.Name, "Abstract") {
			fields[i].Value = cleanAbstract(field.Value)
		}
	}
	return fields
}
