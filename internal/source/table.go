package source

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/themeflow/themeflow/internal/source/format"
	"github.com/themeflow/themeflow/internal/source/names"
)

// A Row is a record of a table. Its Number is the one that a spreadsheet shows beside it.
type Row = format.Record

// ReadTable streams a table that is no archive of articles, in any format of tables. The
// names that are wanted help to find its header. A row's strings share the memory of many others.
func ReadTable(ctx context.Context, path string, wanted func(name string) bool, use func(Row) error) (File, error) {
	f, records := &file{input: namedFile(path)}, 0
	err := f.withContent(ctx, silentTask(ctx), format.Input{Wanted: wanted}, func(content format.Content) error {
		if content.Kind != format.Table {
			return errors.New("this is not a table with a header: give a CSV, TSV, xlsx, JSON or Parquet file")
		}
		return content.Each(func(rows []Row) error {
			for _, row := range rows {
				records++
				row.Number += content.HeaderRow
				if err := use(row); err != nil {
					return err
				}
			}
			return nil
		})
	})
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", path, err)
	}
	return File{Path: path, Format: f.format, Bytes: f.bytes, Checksum: f.checksum, Records: records}, nil
}

// Rows gives the cells of a small CSV, TSV or xlsx file that is no archive of
// articles, with its title rows, header and empty rows. The headings that are
// expected help to find the separator and the sheet. Bytes that are not UTF-8 become U+FFFD.
func Rows(path string, headings ...string) (rows [][]string, _ error) {
	wanted := func(name string) bool {
		return slices.ContainsFunc(headings, func(heading string) bool { return names.Key(heading) == names.Key(name) })
	}
	in := namedFile(path)
	stream, err := in.open()
	if err == nil {
		defer stream.Close()
		rows, err = format.Cells(format.Input{Name: path, Reader: stream, Size: in.size, Wanted: wanted})
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, cause(err))
	}
	return rows, nil
}

// namedFile leaves any error to the opening of the file.
func namedFile(path string) input {
	in := input{path: path, name: path}
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
		in.size = info.Size()
	}
	return in
}
