package server

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/themeflow/themeflow/internal/commit"
	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/store"
	"github.com/themeflow/themeflow/internal/table"
	"github.com/themeflow/themeflow/internal/topics/coding"
)

// codeColumns are those of the file of codes. Predicted is the model's theme at the time. It also tells
// package codefile that the ids are a result's own, and text lets it find a passage again in a corrected article.
var codeColumns = []string{"id", "start", "end", "code", "predicted", "text"}

// neededColumns counts the first of them. The user may delete the others.
const neededColumns = 4

// A coded is a passage with the reader's code.
type coded struct {
	ID    string `json:"id"`
	Start int32  `json:"start"`
	End   int32  `json:"end"`
	Code  string `json:"code"`
}

// A codeSheet is the file of codes, with any rows and columns that the user has added to it.
type codeSheet struct {
	header []string
	rows   [][]string
}

// readCodeSheet takes the file as a spreadsheet may have saved it. It is stricter than
// package source, which passes over what it cannot use, since the file will be written again.
func readCodeSheet(path string) (*codeSheet, error) {
	content, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	records, err := parseCSV(strings.TrimPrefix(string(content), "\ufeff"))
	if err != nil {
		return nil, fmt.Errorf("%s: %w; mend the file, or move it", path, err)
	}
	if len(records) == 0 {
		return &codeSheet{header: codeColumns}, nil
	}
	sheet := &codeSheet{records[0], records[1:]}
	for _, column := range codeColumns[:neededColumns] {
		if sheet.column(column) < 0 {
			return nil, fmt.Errorf("%s has no column %q in its first row; mend the file, or move it", path, column)
		}
	}
	return sheet, nil
}

// parseCSV takes the first comma, semicolon or tab for the separator.
func parseCSV(text string) ([][]string, error) {
	if !utf8.ValidString(text) {
		return nil, errors.New("it is not in UTF-8")
	}
	r := csv.NewReader(strings.NewReader(text))
	if at := strings.IndexAny(text, ",;\t"); at >= 0 {
		r.Comma = rune(text[at])
	}
	return r.ReadAll()
}

func (s *codeSheet) column(name string) int {
	return slices.IndexFunc(s.header, func(heading string) bool { return strings.EqualFold(strings.TrimSpace(heading), name) })
}

func (s *codeSheet) list() []coded {
	list := make([]coded, len(s.rows))
	id, start, end, code := s.column("id"), s.column("start"), s.column("end"), s.column("code")
	offset := func(cell string) int32 {
		n, _ := strconv.ParseFloat(strings.TrimSpace(cell), 64) // 0 in a row of the user's that codes a whole article
		return int32(n)
	}
	for i, row := range s.rows {
		list[i] = coded{table.Unguarded(row[id]), offset(row[start]), offset(row[end]), table.Unguarded(row[code])}
	}
	return list
}

// set gives a passage its code, in place of an earlier one. An empty code removes its row.
func (s *codeSheet) set(c coded, predicted, text string) {
	at := slices.IndexFunc(s.list(), func(other coded) bool { return other.ID == c.ID && other.Start == c.Start && other.End == c.End })
	switch {
	case at >= 0 && c.Code == "":
		s.rows = slices.Delete(s.rows, at, at+1)
	case at >= 0:
		s.rows[at][s.column("code")] = c.Code
	case c.Code != "":
		row := make([]string, len(s.header))
		for i, cell := range []string{c.ID, fmt.Sprint(c.Start), fmt.Sprint(c.End), c.Code, predicted, text} {
			if column := s.column(codeColumns[i]); column >= 0 {
				row[column] = cell
			}
		}
		s.rows = append(s.rows, row)
	}
}

func (s *codeSheet) write(w io.Writer) error {
	t := &table.Table{Columns: s.header, Rows: make([][]table.Cell, len(s.rows))}
	for i, row := range s.rows {
		for _, cell := range row {
			t.Rows[i] = append(t.Rows[i], table.Text(cell))
		}
	}
	return t.Write(w, table.CSV)
}

func (f *folder) codes(*view, *http.Request) (any, error) {
	sheet, err := readCodeSheet(f.codesPath())
	if err != nil {
		return nil, err
	}
	return sheet.list(), nil
}

// giveCode answers with all the codes, once they are on the disk.
func (f *folder) giveCode(v *view, r *http.Request) (any, error) {
	var c coded
	if err := json.NewDecoder(r.Body).Decode(&c); err != nil {
		return nil, err
	}
	var err error
	if c.Code, err = coding.Typed(c.Code); err != nil {
		return nil, err
	}
	predicted, text, err := v.passageAt(c)
	if err != nil {
		return nil, err
	}
	var sheet *codeSheet
	err = commit.Alone(r.Context(), f.dir, func() (err error) {
		if sheet, err = readCodeSheet(f.codesPath()); err != nil {
			return err
		}
		sheet.set(c, predicted, text)
		if err := f.createCodes(); err != nil {
			return err
		}
		return commit.WriteFile(f.codesPath(), sheet.write)
	})
	if err != nil {
		return nil, err
	}
	return sheet.list(), nil
}

// createCodes makes the file, if there is none, no more open than the archive whose text it will hold.
func (f *folder) createCodes() error {
	archive, err := os.Stat(filepath.Join(f.dir, store.ArchiveName))
	if err != nil {
		return err
	}
	const owners = 0o600
	file, err := os.OpenFile(f.codesPath(), os.O_CREATE|os.O_WRONLY, archive.Mode().Perm()|owners)
	if err != nil {
		return err
	}
	return file.Close()
}

// passageAt gives some coded text, and the name of its theme if it is one of the model's passages.
func (v *view) passageAt(c coded) (theme, text string, err error) {
	number, err := v.Find(c.ID)
	if err != nil {
		return "", "", err
	}
	article, err := v.Archive().Article(number)
	if err != nil {
		return "", "", err
	}
	content := display.CodePoints{Text: article.Content()}
	if c.Start < 0 || c.End <= c.Start || int(c.End) > utf8.RuneCountInString(content.Text) {
		return "", "", fmt.Errorf("the article has no passage from %d to %d", c.Start, c.End)
	}
	theme = coding.None
	for _, p := range v.Study.Labels.Of(number) {
		if p.Start == c.Start && p.End == c.End {
			theme = v.Names()[int(p.Theme)]
		}
	}
	return theme, content.Slice(c.Start, c.End), nil
}
