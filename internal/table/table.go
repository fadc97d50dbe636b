// Package table prints rows for a terminal, as CSV and as JSON, and stores them exactly.
//
// A table is declared as a struct with a field for each column. PeakClear becomes the column
// peak_clear, unless the field has a tag such as `name:"leading themes"`. The fields of an embedded
// struct count as the row's own. A field is a string, a number, a bool or a struct that has a text
// form, such as a date. A nil pointer, NaN and the infinities are missing values.
// A slice, which must come last, fills further columns that the caller names.
//
// A float64 may be tagged `as:"percent"`, for a share of 1 that a terminal shows as
// a percentage, or `as:"count"`, for a number that is written as an integer when it is whole.
package table

import (
	"errors"
	"io"
	"iter"
	"slices"
	"strings"
)

// A Format is a way to print a Table. It can be the value of a flag.
type Format string

// The formats. The zero Format is Terminal.
const (
	Terminal Format = "table"
	CSV      Format = "csv"
	JSON     Format = "json"
)

// Set parses a format's name, in any letter case.
func (f *Format) Set(name string) error {
	switch format := Format(strings.ToLower(name)); format {
	case Terminal, CSV, JSON:
		*f = format
		return nil
	}
	return errors.New("use table, csv or json")
}

func (f Format) String() string { return string(f) }

// Type names the flag's value in help.
func (Format) Type() string { return "format" }

// A Table is rows of cells under named columns. [Of] makes one.
type Table struct {
	// A terminal shows Title above the table and Notes below it, or IfEmpty in place of a table without rows.
	Title, IfEmpty string
	Notes          []string

	Columns []string
	Rows    [][]Cell
}

// Parts are a table that may be too large to hold: one Table or more, with the same columns.
type Parts = iter.Seq2[*Table, error]

// Write prints parts as one table. JSON is an array with an object for each row.
// For a terminal it goes through the parts twice.
func Write(w io.Writer, format Format, parts Parts) error {
	switch format {
	case CSV:
		return writeCSV(w, parts)
	case JSON:
		return writeArray(w, parts)
	}
	return writeTerminal(w, parts)
}

// Write prints the table.
func (t *Table) Write(w io.Writer, format Format) error {
	return Write(w, format, func(yield func(*Table, error) bool) { yield(t, nil) })
}

// Titled sets the table's title, and returns the table.
func (t *Table) Titled(title string) *Table {
	t.Title = title
	return t
}

// Cell is a row's value in a column. It is missing if the table lacks the column.
func (t *Table) Cell(row []Cell, column string) Cell {
	if j := slices.Index(t.Columns, column); j >= 0 {
		return row[j]
	}
	return Cell{}
}

// Keep keeps those of the columns that the table has, in the order given.
func (t *Table) Keep(columns []string) {
	var kept []string
	var from []int
	for _, name := range columns {
		if j := slices.Index(t.Columns, name); j >= 0 {
			kept = append(kept, name)
			from = append(from, j)
		}
	}
	var old []Cell
	for i, row := range t.Rows {
		old = append(old[:0], row...)
		for to, j := range from {
			row[to] = old[j]
		}
		t.Rows[i] = row[:len(kept)]
	}
	t.Columns = kept
}

// Clone gives a table that shares no row with this one.
func (t *Table) Clone() *Table {
	clone := *t
	clone.Rows = make([][]Cell, len(t.Rows))
	for i, row := range t.Rows {
		clone.Rows[i] = slices.Clone(row)
	}
	return &clone
}

// Drop removes columns.
func (t *Table) Drop(columns ...string) {
	kept := slices.DeleteFunc(slices.Clone(t.Columns), func(name string) bool { return slices.Contains(columns, name) })
	if len(kept) < len(t.Columns) {
		t.Keep(kept)
	}
}
