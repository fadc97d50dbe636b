package store

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"iter"

	"github.com/themeflow/themeflow/internal/commit"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/reports"
	"github.com/themeflow/themeflow/internal/sealed"
	"github.com/themeflow/themeflow/internal/table"
	"github.com/themeflow/themeflow/internal/topics/study"
)

// A tables file is a sealed file of kind "tables" with these sections:
//
//	0      JSON: for each table's name, its first section and the one after its last
//	1...   the parts of the tables, as table.Table.Encode writes them
var tablesFormat = sealed.Format{Kind: "tables", Version: 1}

// WriteTables stores the study's tables, and stages those that have a file as CSV.
func WriteTables(ctx context.Context, change *commit.Change, s *study.Study, notify func(reason.Reason)) error {
	w, err := sealed.Create(change.Path(TablesName), tablesFormat)
	if err != nil {
		return err
	}
	defer w.Discard()
	sections, next := map[string][2]int{}, 1
	for _, sheet := range reports.Sheets {
		if !sheet.AppliesTo(s) {
			continue
		}
		write := func(csv io.Writer) error {
			return sheet.Write(ctx, s, csv, func(part []byte) error {
				next++
				return w.Put(next-1, part)
			})
		}
		first := next
		switch name := sheet.Name + ".csv"; {
		case sheet.Summary:
			err = write(io.Discard)
		case sheet.Yields && change.Claim(name) != nil:
			notify(reason.New(reason.FileIsUsers, "the folder's %s is your own, and stays", name))
			err = write(io.Discard)
		default:
			err = change.Write(name, write)
		}
		if err != nil {
			return err
		}
		sections[sheet.Name] = [2]int{first, next}
	}
	directory, err := json.Marshal(sections)
	if err != nil {
		return err
	}
	_ = w.Put(0, directory) // Close reports a failed Put
	return w.Close()
}

type tables struct {
	file     *sealed.Reader
	sections map[string][2]int
}

// parts gives the rows of a sheet that concern a theme.
func (t *tables) parts(sheet *reports.Sheet, theme int) table.Parts {
	return func(yield func(*table.Table, error) bool) {
		sections := t.sections[sheet.Name]
		if sections[0] >= sections[1] {
			yield(nil, reason.New(cmp.Or(sheet.Absent, reason.TableNotWritten), "this result has no table %s", sheet.Name))
			return
		}
		var data []byte
		for section := sections[0]; section < sections[1]; section++ {
			var err error
			if data, err = t.file.Section(section, data); err != nil {
				yield(nil, err)
				return
			}
			part, err := sheet.Decode(data, theme)
			if err != nil {
				yield(nil, t.file.Damaged("a table is malformed"))
				return
			}
			if !yield(part, nil) {
				return
			}
		}
	}
}

// Rows gives the rows of the table whose type of row is R.
func Rows[R any](r *Result) iter.Seq2[R, error] {
	return table.Rows[R](r.tables.parts(reports.SheetOf[R](), reports.AllThemes))
}
