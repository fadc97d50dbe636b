package format

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/parquet-go/parquet-go"

	"github.com/themeflow/themeflow/internal/display"
)

// parquetTable is an open Parquet file.
type parquetTable struct {
	*parquet.File
	header
	columns []*parquet.Column
	// writers give the text of each column's values.
	writers []func(parquet.Value) string
	// unpacked is the memory that the pages have claimed so far, in bytes.
	unpacked uint64
}

func openParquet(_ context.Context, in Input) (Content, error) {
	if in.At == nil {
		data, err := in.readAll()
		if err != nil {
			return Content{}, err
		}
		in.At, in.Size = bytes.NewReader(data), int64(len(data))
	}
	var t parquetTable
	if err := parquetCall(func() error { return t.open(in) }); err != nil {
		return Content{}, err
	}
	read := func(addRow func(*header, []string) error) (err error) {
		for group := 0; group < len(t.RowGroups()) && err == nil; group++ {
			err = t.readGroup(group, addRow)
		}
		return err
	}
	return Content{Format: "Parquet", Kind: t.database.kind, Pieces: rowPieces(in.Size, read)}, nil
}

func (t *parquetTable) open(in Input) (err error) {
	if err := checkParquetFooter(in); err != nil {
		return err
	}
	t.File, err = parquet.OpenFile(in.At, in.Size, parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return err
	}
	clocks := clocksOf(t.Metadata().KeyValueMetadata)
	t.columns = leaves(t.Root())
	for _, column := range t.columns {
		name := parquetName(column.Path())
		t.cells = append(t.cells, name)
		if column.MaxRepetitionLevel() > 0 {
			t.lists = append(t.lists, name)
		}
		t.writers = append(t.writers, parquetWriter(column.Type(), clocks[name]))
	}
	if len(t.cells) > maxFields {
		return pastLimit{errFields}
	}
	t.name(nil)
	return nil
}

func leaves(column *parquet.Column) (all []*parquet.Column) {
	if column.Leaf() {
		return []*parquet.Column{column}
	}
	for _, child := range column.Columns() {
		all = append(all, leaves(child)...)
	}
	return all
}

// listGroups are what writers put between a list and its items.
var listGroups = strings.NewReplacer(".list.element", "", ".list.item", "", ".bag.array", "")

func parquetName(path []string) string {
	return strings.ToValidUTF8(listGroups.Replace(strings.Join(path, ".")), "")
}

func (t *parquetTable) readGroup(number int, addRow func(*header, []string) error) error {
	group := t.RowGroups()[number]
	if group.NumRows() == 0 {
		return nil
	}
	if err := parquetCall(func() error { return t.checkPages(number) }); err != nil {
		return err
	}
	cursors := make([]parquetCursor, len(t.columns))
	for i, chunk := range group.ColumnChunks() {
		cursors[i] = parquetCursor{chunk: chunk, write: t.writers[i]}
	}
	cells := make([]string, len(cursors))
	for range group.NumRows() {
		if err := parquetCall(func() error { return t.fill(cells, cursors) }); err != nil {
			return err
		}
		if err := addRow(&t.header, cells); err != nil {
			return err
		}
	}
	return nil
}

// fill writes the next row's cells. A list is one cell.
func (t *parquetTable) fill(cells []string, cursors []parquetCursor) error {
	size := 0
	for i := range cursors {
		values, err := cursors[i].next()
		if err != nil {
			return err
		}
		count := strings.Count(values, valueMark)
		if size += len(values) + count*cellCost; size > MaxRecord {
			return pastLimit{errLongArticle}
		}
		if cells[i] = strings.TrimPrefix(values, valueMark); count > 1 {
			cells[i] = joinList(t.cells[i], strings.Split(cells[i], valueMark))
		}
	}
	return nil
}

// parquetCall turns the library's errors, and its panics on damaged files, into one message.
func parquetCall(call func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = damagedParquet(cause)
		}
	}()
	err = call()
	if limit, ok := errors.AsType[pastLimit](err); ok {
		return limit
	}
	if _, worded := errors.AsType[Unreadable](err); err != nil && !worded {
		return damagedParquet(err)
	}
	return err
}

func damagedParquet(cause any) error {
	return unreadable("the Parquet file is damaged (%s): write it again", display.Clip(fmt.Sprint(cause), 200))
}
