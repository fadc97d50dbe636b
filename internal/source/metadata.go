package source

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/source/dates"
	"github.com/themeflow/themeflow/internal/source/format"
	"github.com/themeflow/themeflow/internal/source/names"
)

// outside is what is known of a file without opening it.
type outside struct {
	id       string
	pathDate dates.Raw
	row      *Article // from the metadata table
}

func (o *outside) date() dates.Raw {
	if o.row != nil && !o.row.Date.IsZero() {
		return o.row.Date
	}
	return o.pathDate
}

// complete adds what lies outside the file. For a document the metadata table
// comes first, and the path last; records with a date column keep to it.
func (o *outside) complete(a *Article, isDocument, hasDateColumn bool) {
	if o.row != nil {
		a.Fields = slices.Concat(a.Fields, o.row.Fields)
		a.Lists = slices.Concat(a.Lists, o.row.Lists)
		if isDocument {
			a.ID = cmp.Or(o.row.ID, a.ID)
			a.Title = cmp.Or(o.row.Title, a.Title)
			a.Date = cmp.Or(o.row.Date, a.Date)
			a.Fields = slices.DeleteFunc(a.Fields, func(own Field) bool {
				return slices.ContainsFunc(o.row.Fields, func(given Field) bool { return given.Name == own.Name && given != own })
			})
		}
	}
	if a.Date.IsZero() && (isDocument || !hasDateColumn) {
		a.Date = o.date()
	}
	if isDocument {
		a.ID = cmp.Or(a.ID, o.id)
	}
}

// The sources of dates that are no column of the file.
const (
	fromPath     = "(path)"
	fromMetadata = "(metadata)"
)

// fileKey is a path without the differences that do not matter in a table.
func fileKey(name string) string {
	return path.Clean(strings.ToLower(norm.NFC.String(strings.ReplaceAll(strings.TrimSpace(name), `\`, "/"))))
}

func withoutExtension(name string) string {
	name = format.Uncompressed(name)
	return strings.TrimSuffix(name, path.Ext(name))
}

// fileKeys are the ways in which a table may name a file, from the fullest to its bare name.
func fileKeys(f *file) (keys []string) {
	full, err := filepath.Abs(f.path)
	if err != nil {
		full = f.path
	}
	keys = append(keys, fileKey(f.path))
	for rest, found := fileKey(full), true; found; _, rest, found = strings.Cut(rest, "/") {
		keys = append(keys, rest, withoutExtension(rest))
	}
	// A spreadsheet makes 1 of 001.
	if bare := keys[len(keys)-1]; len(bare) > 1 && bare[0] == '0' && strings.Trim(bare, "0123456789") == "" {
		keys = append(keys, cmp.Or(strings.TrimLeft(bare, "0"), "0"))
	}
	return append(keys, withoutExtension(keys[0]))
}

// readMetadata joins a table to the files, by whichever column names most of them.
func (r *Reader) readMetadata(name string) error {
	records, err := r.readTable(input{path: name, name: name}, func([]format.Record) bool { return true })
	if err != nil {
		return err
	}
	index := indexFiles(r.files)
	isKnown := func(name string) bool { return index.files[fileKey(name)] != nil }
	keyColumn := fileColumn(records, isKnown)
	if keyColumn == "" {
		return fmt.Errorf("no column names the input's files: add one that holds names such as %s", path.Base(r.files[0].name))
	}
	rows, err := r.metadataRows(records, keyColumn)
	if err != nil {
		return err
	}
	var missing []string
	for _, f := range r.files {
		for _, key := range fileKeys(f) {
			f.outside.row = cmp.Or(f.outside.row, rows[key])
		}
		if f.outside.row == nil {
			missing = append(missing, f.path)
		}
	}
	r.warnOf(reason.Metadata, "the table of metadata has no row for ", missing, "")
	unknown := slices.DeleteFunc(slices.Sorted(maps.Keys(rows)), isKnown)
	r.warnOf(reason.Metadata, "the table of metadata names files that are not in the input: ", unknown, "")
	return nil
}

var errNotWanted = errors.New("the rest of the table is not wanted")

// readTable reads all of a table, if wanted accepts its first records.
func (r *Reader) readTable(in input, wanted func(first []format.Record) bool) (records []format.Record, err error) {
	err = (&file{input: in}).withContent(r.ctx, silentTask(r.ctx), r.options, func(content format.Content) error {
		if content.Kind != format.Table && !format.NamesBibliography(in.name) {
			return errors.New("this is not a table: give a CSV, TSV, xlsx or JSON file with a row for each document")
		}
		return content.Each(func(more []format.Record) error {
			for i, record := range more {
				if record.Key != "" {
					more[i].Fields = append(more[i].Fields, Field{Name: "(key)", Value: record.Key})
				}
			}
			if records == nil && len(more) > 0 && !wanted(more) {
				return errNotWanted
			}
			records = append(records, more...)
			return nil
		})
	})
	return records, err
}

const longestPath = 4096 // bytes

// fileColumn is the column with the most distinct names of files, or "".
func fileColumn(records []format.Record, namesFile func(string) bool) (best string) {
	counts := map[string]int{}
	seen := map[Field]bool{}
	for _, record := range records {
		for _, field := range record.Fields {
			if len(field.Value) < longestPath && field.Value != "" && !seen[field] && namesFile(field.Value) {
				seen[field] = true
				// A name with its extension is better evidence than a number that happens to be one.
				counts[field.Name]++
				if path.Ext(field.Value) != "" {
					counts[field.Name]++
				}
				if counts[field.Name] > counts[best] {
					best = field.Name
				}
			}
		}
	}
	return best
}

func (r *Reader) metadataSplitter(records []format.Record) *splitter {
	l := chooseLayout(records, r.requests, false)
	l.chosen[names.Text] = choice{}
	return newSplitter(l)
}

// metadataRow gives a row even with an error, which says that its date is not understood.
func (r *Reader) metadataRow(s *splitter, record format.Record) (*Article, error) {
	values, others := s.split(record.Fields)
	row := &Article{ID: strings.TrimSpace(values[names.ID]), Title: values[names.Title], Fields: others}
	row.Lists = s.listsAmong(others, record.Lists)
	if date := values.date(r.origin); !date.IsZero() {
		row.Date = dates.In(inMetadata, date)
	} else if values[names.Date]+values[names.Year] != "" {
		return row, fmt.Errorf("row %d: %w: write it as 1987-03-05, or leave it empty", record.Number, values.dateProblem())
	}
	return row, nil
}

func (r *Reader) metadataRows(records []format.Record, keyColumn string) (map[string]*Article, error) {
	s := r.metadataSplitter(records)
	rows := map[string]*Article{}
	for _, record := range records {
		if record.Problem != nil {
			return nil, fmt.Errorf("row %d: %w", record.Number, record.Problem)
		}
		name := record.Value(keyColumn)
		if name == "" {
			continue
		}
		key := fileKey(name)
		row, err := r.metadataRow(s, record)
		if err != nil {
			return nil, err
		}
		if earlier := rows[key]; earlier != nil && earlier.Date != row.Date {
			return nil, fmt.Errorf("row %d gives %s a second date: name each file once, with its folder if names repeat",
				record.Number, key)
		}
		rows[key] = row
	}
	maps.Copy(r.asked, s.asked)
	return rows, nil
}
