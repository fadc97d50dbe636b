package format

import (
	"bufio"
	"context"
	"fmt"
)

// maxCells is the most bytes of a table that is read as bare cells.
const maxCells = 64 << 20

// Cells gives every row of a small CSV, TSV or xlsx file, with no regard to a header.
func Cells(in Input) (all [][]string, err error) {
	if in.Size > maxCells {
		return nil, fmt.Errorf("the table is larger than the limit of %d MB", maxCells>>20)
	}
	buffered := bufio.NewReader(in.Reader)
	in.Reader = buffered
	if magic, _ := buffered.Peek(len(zipMagic)); string(magic) == zipMagic {
		return workbookCells(in)
	}
	t, err := newText(in)
	if err == nil {
		err = t.readAll()
	}
	if err != nil {
		return nil, err
	}
	t.data = validText(t.data)
	for g, rest := guessDialect(t), t.data; rest != ""; {
		r := g.scan(rest, true)
		all, rest = append(all, r.cells), rest[r.length:]
	}
	return all, nil
}

func workbookCells(in Input) (all [][]string, err error) {
	data, archive, err := in.listOffice()
	if err != nil {
		return nil, err
	}
	sheets, best, err := openSheets(context.Background(), in, data, archive) // the file is small
	if len(sheets) == 0 {
		return nil, err
	}
	err = best.each(func(_ int, cells []string) bool {
		all = append(all, cells)
		return true
	})
	return all, err
}
