package table

import (
	"fmt"
	"iter"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A style is the meaning of a field's tag "as".
type style int

const (
	asIs style = iota
	asPercent
	asCount
)

var styles = map[string]style{"": asIs, "percent": asPercent, "count": asCount}

// A layout is what a row's type declares.
type layout struct {
	columns []string
	fields  []field // one for each column
	rest    *field  // the slice that fills further columns
}

type field struct {
	index []int
	style style
}

var (
	layouts   sync.Map // by reflect.Type
	wordBreak = regexp.MustCompile(`([a-z])([A-Z])`)
)

func layoutOf(row reflect.Type) *layout {
	if known, found := layouts.Load(row); found {
		return known.(*layout)
	}
	l := &layout{}
	for _, f := range reflect.VisibleFields(row) {
		style, valid := styles[f.Tag.Get("as")]
		name, named := f.Tag.Lookup("name")
		if !named {
			name = strings.ToLower(wordBreak.ReplaceAllString(f.Name, "${1}_$2"))
		}
		switch {
		case !valid:
			panic(fmt.Sprintf("%s.%s has an unknown tag: %s", row, f.Name, f.Tag))
		case f.Anonymous || !f.IsExported():
		case f.Type.Kind() == reflect.Slice:
			l.rest = &field{f.Index, style}
		default:
			l.columns = append(l.columns, name)
			l.fields = append(l.fields, field{f.Index, style})
		}
	}
	layouts.Store(row, l)
	return l
}

func (l *layout) appendCells(cells []Cell, row reflect.Value) []Cell {
	for _, f := range l.fields {
		cells = append(cells, cellOf(row.FieldByIndex(f.index), f.style))
	}
	if l.rest != nil {
		rest := row.FieldByIndex(l.rest.index)
		for i := range rest.Len() {
			cells = append(cells, cellOf(rest.Index(i), l.rest.style))
		}
	}
	return cells
}

// Columns names the columns that the struct R declares.
func Columns[R any]() []string { return slices.Clone(layoutOf(reflect.TypeFor[R]()).columns) }

// Of makes a table of structs. Further names the columns that their slice fills, if they have one.
func Of[R any](rows []R, further ...string) *Table { return ofSlice(reflect.ValueOf(rows), further) }

// ofSlice is not generic, so that the program holds it once and not for each kind of row.
func ofSlice(rows reflect.Value, further []string) *Table {
	l := layoutOf(rows.Type().Elem())
	t := &Table{Columns: slices.Concat(l.columns, further), Rows: make([][]Cell, rows.Len())}
	cells := make([]Cell, 0, rows.Len()*len(t.Columns))
	for i := range t.Rows {
		start := len(cells)
		cells = l.appendCells(cells, rows.Index(i))
		t.Rows[i] = slices.Clip(cells[start:])
	}
	return t
}

// Stream is [Of] for rows that come one by one.
func Stream[R any](rows iter.Seq2[R, error], further ...string) Parts {
	const partBytes, cellBytes = 64 << 10, 8
	return func(yield func(*Table, error) bool) {
		l := layoutOf(reflect.TypeFor[R]())
		part, size := Of[R](nil, further...), 0
		for row, err := range rows {
			if err != nil {
				yield(nil, err)
				return
			}
			cells := l.appendCells(make([]Cell, 0, len(part.Columns)), reflect.ValueOf(row))
			part.Rows = append(part.Rows, cells)
			for _, cell := range cells {
				size += cellBytes + len(cell.text)
			}
			if size > partBytes {
				if !yield(part, nil) {
					return
				}
				part, size = Of[R](nil, further...), 0
			}
		}
		yield(part, nil)
	}
}

// Rows is the inverse of [Stream]. It matches columns by name. Where a value is missing,
// or the table lacks its column, a float is NaN and any other field is zero.
func Rows[R any](parts Parts) iter.Seq2[R, error] {
	l := layoutOf(reflect.TypeFor[R]())
	return func(yield func(R, error) bool) {
		var row, none R
		for part, err := range parts {
			for i := 0; err == nil && i < len(part.Rows); i++ {
				row = none
				if err = l.scan(part, part.Rows[i], reflect.ValueOf(&row).Elem()); err == nil && !yield(row, nil) {
					return
				}
			}
			if err != nil {
				yield(none, err)
				return
			}
		}
	}
}

func (l *layout) scan(t *Table, cells []Cell, row reflect.Value) error {
	for j, name := range l.columns {
		if err := t.Cell(cells, name).set(row.FieldByIndex(l.fields[j].index)); err != nil {
			return fmt.Errorf("column %s: %w", name, err)
		}
	}
	return nil
}
