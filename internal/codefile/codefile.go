// Package codefile reads a researcher's table of codes, whatever its format and headings.
package codefile

import (
	"context"
	"os"
	"strconv"
	"strings"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/source"
	"github.com/themeflow/themeflow/internal/topics/coding"
)

const (
	// maxBytes leaves room for a copy of a large archive's table, with its texts.
	maxBytes = 512 << 20
	// longestHeading is how much of a heading a message shows, in code points.
	longestHeading = 120
)

// Read reads a file of codes for the articles of an archive.
func Read(ctx context.Context, archive *corpus.Archive, path string) (*coding.Table, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > maxBytes {
		return nil, reason.New(reason.UnusableCodes, "%s is larger than the limit of %d MB: keep only the coded rows", path, maxBytes>>20)
	}
	known, err := newHeadings(archive)
	if err != nil {
		return nil, err
	}
	var rows []source.Row
	file, err := source.ReadTable(ctx, path, known.wanted, func(row source.Row) error {
		if row = known.keep(row); row.Problem != nil || known.hasCode(row) {
			rows = append(rows, row)
		}
		if len(rows) > coding.MaxRows {
			return coding.ErrTooMany
		}
		return nil
	})
	if err != nil {
		if reason.Of(err).Kind == reason.NotUTF8 {
			err = reason.Wrap(reason.CodesNotUTF8, err)
		}
		return nil, err
	}
	if file.Records == 0 {
		return nil, reason.New(reason.UnusableCodes, "%s has no rows", path)
	}
	c, err := known.choose()
	if err != nil {
		return nil, reason.New(reason.UnusableCodes, "%s %v", path, err)
	}
	t := &coding.Table{Source: coding.Source{Path: path, Bytes: file.Bytes, Checksum: file.Checksum, Columns: c.codes}}
	if len(c.passedOver) > 0 {
		t.Warnings = append(t.Warnings, reason.New(reason.DoubtfulCodes,
			"the codes of %s were read from %s, and not from %s; to use several coders' columns, head them code1, code2 and so on",
			path, quoted(c.codes), quoted(c.passedOver)))
	}
	t.Empty = file.Records - len(rows)
	for _, row := range rows {
		before := t.Cells()
		if c.addAnswers(t, row); t.Cells() == before {
			t.Empty++
		}
	}
	return t, nil
}

// addAnswers adds each coder's answer in a row.
func (c columns) addAnswers(t *coding.Table, row source.Row) {
	cell := func(column string) string { return strings.TrimSpace(row.Value(column)) }
	cells := coding.Cells{ID: cell(c.id), Start: cell(c.start), End: cell(c.end), Text: cell(c.text)}
	if row.Problem != nil {
		t.Refuse(row.Number, coding.Row{ID: cells.ID, Text: cells.Text}, reason.New(reason.MalformedRow, "%v", row.Problem))
		return
	}
	for _, column := range c.codes {
		cells.Code = cell(column)
		if number, err := strconv.ParseFloat(cells.Code, 64); c.ours && column == ourTheme && err == nil && number == 0 {
			cells.Code = coding.None
		}
		t.AddCells(row.Number, cells, c.ours)
	}
}

func quoted(names []string) string {
	var all []string
	for _, name := range names {
		all = append(all, strconv.Quote(display.Clip(name, longestHeading)))
	}
	return strings.Join(all, ", ")
}
