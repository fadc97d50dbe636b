package ingest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/source"
	"github.com/themeflow/themeflow/internal/source/names"
)

// The limits of a joined table, which every command on its result holds in memory.
const (
	MaxJoinedColumns = 1000
	MaxJoinedCells   = 10_000_000
	MaxJoinedBytes   = 200 << 20
)

// rowNumbers are what the reader, and pandas, call a first column without a heading.
var rowNumbers = []string{"column_1", "Unnamed: 0"}

// A joinReader gathers a table's rows. Its columns may come to light one by one, as in JSON.
type joinReader struct {
	keys     []string // the headings, as asked for
	table    *corpus.JoinedTable
	position map[string]int // of each heading in a row
	hasKey   []bool
	numbers  []int // of each of the table's rows, in the file
	keyless  []int
	bytes    int
}

// ReadJoin reads the table that a join names. A key that it gives twice is an error.
func ReadJoin(ctx context.Context, j corpus.Join) (*corpus.JoinedTable, []reason.Reason, error) {
	columns, keys := j.KeyColumns()
	if len(keys) == 0 || slices.Contains(slices.Concat(columns, keys), "") {
		return nil, nil, reason.New(reason.NoJoinKey, "the key that joins %s to the articles is not named", j.File)
	}
	j.Columns = nil
	j.Lists = nil
	r := &joinReader{keys: keys, table: corpus.NewJoinedTable(j), position: map[string]int{}, hasKey: make([]bool, len(keys))}
	file, err := source.ReadTable(ctx, j.File, func(name string) bool { return r.keyNamed(name) >= 0 }, r.add)
	if errors.Is(err, reason.NotUTF8) {
		err = reason.Wrap(reason.JoinNotUTF8, err)
	}
	t := r.table
	switch missing := slices.Index(r.hasKey, false); {
	case err != nil:
		return nil, nil, err
	case file.Records == 0:
		return nil, nil, fmt.Errorf("%s has no rows", j.File)
	case missing >= 0:
		return nil, nil, reason.New(reason.NoJoinKey, "%s has no column %q, but %s", j.File, keys[missing], display.Few(t.Columns))
	case len(t.Columns) == 0:
		return nil, nil, fmt.Errorf("%s has no column to add besides its key", j.File)
	}
	t.Checksum = file.Checksum
	for i, row := range t.Rows {
		t.Rows[i] = append(row, make([]string, len(keys)+len(t.Columns)-len(row))...)
	}
	if len(r.keyless) == 0 {
		return t, nil, nil
	}
	return t, []reason.Reason{reason.New(reason.UnmatchedKeys, "%s has %s without a key, such as row %d, which no article gets",
		j.File, display.Count(len(r.keyless), "row"), r.keyless[0])}, nil
}

func (r *joinReader) keyNamed(heading string) int {
	return slices.IndexFunc(r.keys, func(key string) bool {
		return key == heading || names.Key(key) != "" && names.Key(key) == names.Key(heading)
	})
}

// place gives a new heading its position in a row, or -1 to leave it out.
func (r *joinReader) place(heading string) (int, error) {
	if key := r.keyNamed(heading); key >= 0 && !r.hasKey[key] {
		r.hasKey[key] = true
		return key, nil
	}
	if slices.Contains(rowNumbers, heading) {
		return -1, nil
	}
	t := r.table
	if other, err := corpus.FindColumn(t.Columns, heading); err == nil {
		return 0, fmt.Errorf("the columns %q and %q differ only in letter case: rename one", other, heading)
	}
	t.Columns = append(t.Columns, strings.Clone(heading))
	if len(t.Columns) > MaxJoinedColumns {
		return 0, errJoinTooLarge
	}
	return len(r.keys) + len(t.Columns) - 1, nil
}

func (r *joinReader) add(row source.Row) (err error) {
	if row.Problem != nil {
		return fmt.Errorf("row %d: %w", row.Number, row.Problem)
	}
	for _, field := range row.Fields {
		if _, known := r.position[field.Name]; !known {
			if r.position[strings.Clone(field.Name)], err = r.place(field.Name); err != nil {
				return err
			}
		}
	}
	for _, name := range row.Lists {
		if r.position[name] >= len(r.keys) && !slices.Contains(r.table.Lists, name) {
			r.table.Lists = append(r.table.Lists, strings.Clone(name))
		}
	}
	cells := make([]string, len(r.keys)+len(r.table.Columns))
	for _, field := range row.Fields {
		if at := r.position[field.Name]; at >= 0 {
			cells[at] = strings.Clone(strings.TrimSpace(field.Value))
			r.bytes += len(cells[at])
		}
	}
	if r.bytes > MaxJoinedBytes || (len(r.numbers)+len(r.keyless)+1)*len(cells) > MaxJoinedCells {
		return errJoinTooLarge
	}
	key := cells[:len(r.keys)]
	if slices.Contains(key, "") {
		r.keyless = append(r.keyless, row.Number)
		return nil
	}
	if earlier, added := r.table.Add(cells); !added {
		return reason.New(reason.KeyTwice, "rows %d and %d both have the key %s",
			r.numbers[earlier], row.Number, display.Few([]string{strings.Join(key, ", ")}))
	}
	r.numbers = append(r.numbers, row.Number)
	return nil
}

var errJoinTooLarge = errors.New("a joined table has at most " + display.Number(MaxJoinedColumns) + " columns, " +
	display.Number(MaxJoinedCells) + " cells and " + display.Number(MaxJoinedBytes>>20) + " MB of text: keep only the columns that you need")
