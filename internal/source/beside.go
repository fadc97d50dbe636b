package source

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/source/dates"
	"github.com/themeflow/themeflow/internal/source/format"
	"github.com/themeflow/themeflow/internal/source/names"
)

// A table among the inputs that names the documents beside it is their metadata, and holds no articles itself.

// tablesAndDocuments parts the files by their names. JSON files are documents where they outnumber all others.
func (r *Reader) tablesAndDocuments() (tables, documents []*file) {
	var jsonFiles []*file
	for _, f := range r.files {
		switch isTable, isJSON := format.NamesTable(f.name); {
		case f.size == 0: // a pipe can be read only once
		case isTable, format.NamesBibliography(f.name):
			tables = append(tables, f)
		case isJSON:
			jsonFiles = append(jsonFiles, f)
		case namesList(f.name):
			tables = append(tables, f)
			documents = append(documents, f)
		default:
			documents = append(documents, f)
		}
	}
	if len(jsonFiles) > 2*(len(tables)+len(documents)) {
		return tables, append(documents, jsonFiles...)
	}
	return append(tables, jsonFiles...), documents
}

// namesList reports whether a text file's name, such as metadata.txt, makes it worth trying as a table.
func namesList(name string) bool {
	name = strings.ToLower(path.Base(name))
	words := []string{"meta", "index", "manifest", "catalog", "list", "docvars"}
	return path.Ext(name) == ".txt" && slices.ContainsFunc(words, func(word string) bool {
		return strings.HasPrefix(name, word) || strings.HasSuffix(withoutExtension(name), word)
	})
}

// A description is what a table says of the documents that it names.
type description struct {
	rows map[*file]*Article
	// absent are the files that it names and the input lacks.
	absent []string
	// asked says which requests met one of its columns.
	asked map[int]bool
	// isList is true for a table that names no document, but has no texts and about a row for each.
	isList bool
}

// findMetadata joins each table that names documents to them. That of the options comes first.
func (r *Reader) findMetadata() error {
	tables, documents := r.tablesAndDocuments()
	if len(tables) == 0 || len(documents) == 0 {
		return nil
	}
	index := indexFiles(documents)
	descriptions := make([]description, len(tables))
	err := parallel.For(r.ctx, len(tables), func(_, i int) (err error) {
		descriptions[i], err = r.describe(tables[i], index, len(documents) >= leastListed*len(tables))
		return err
	})
	if err != nil {
		return err
	}
	var used, absent []string
	for i, d := range descriptions {
		if d.isList {
			tables[i].refusal = format.Unreadable("this table has no texts, and seems to list the documents beside it: " +
				"to join it to them, add a column with their file names")
			r.warn(reason.InputPassedOver, "no article came from "+tables[i].path+": "+tables[i].refusal.Error())
		}
		if len(d.rows) == 0 {
			continue
		}
		tables[i].found = true // so that it is skipped, even if it was named
		tables[i].refusal = format.Unreadable(
			"this table names the files beside it, so it was read as their metadata and not as more articles")
		for f, row := range d.rows {
			f.outside.row = cmp.Or(f.outside.row, withFinerDate(row, f.outside.pathDate))
		}
		maps.Copy(r.asked, d.asked)
		used = append(used, tables[i].path)
		absent = append(absent, d.absent...)
	}
	r.warnOf(reason.InputPassedOver, "read as metadata of the files beside it, and not as articles: ", used, "")
	r.warnOf(reason.InputPassedOver, "a table of metadata names files that are not in the input: ", absent, "")
	return nil
}

// withFinerDate leaves the date to a path that refines the row's, as 1950-03-04 does 1950.
func withFinerDate(row *Article, pathDate dates.Raw) *Article {
	coarse, fine := dates.ISO(row.Date), dates.ISO(pathDate)
	if coarse == "" || len(fine) <= len(coarse) || !strings.HasPrefix(fine, coarse) {
		return row
	}
	undated := *row
	undated.Date = dates.Raw{}
	return &undated
}

// describe gives no rows for a table of articles, or for one that cannot be read: its fault shows when its turn comes.
func (r *Reader) describe(table *file, index fileIndex, amongDocuments bool) (description, error) {
	named := func(value string) *file { return index.near(table, value) }
	var keyColumn string
	var own *file
	mayBeList := false
	records, err := r.readTable(table.input, func(first []format.Record) bool {
		keyColumn = fileColumn(first, func(value string) bool { return named(value) != nil })
		if keyColumn == "" {
			own = index.namesake(table, len(first))
		}
		mayBeList = table.found && amongDocuments && r.lacksTexts(first, index.count)
		return mayBeList || own != nil || keyColumn != "" && r.isAboutFiles(first, keyColumn, named, index.count)
	})
	switch {
	case errors.Is(err, errNotWanted), len(records) == 0:
		return description{}, nil
	case err != nil:
		return description{}, fmt.Errorf("%s: %w", table.path, err)
	case own == nil && !r.isAboutFiles(records, keyColumn, named, index.count):
		return description{isList: mayBeList && r.lacksTexts(records, index.count)}, nil
	}
	d := description{rows: map[*file]*Article{}}
	s := r.metadataSplitter(records)
	for _, record := range records {
		name := record.Value(keyColumn)
		f := cmp.Or(own, named(name))
		if f == nil && name != "" {
			d.absent = append(d.absent, strings.Clone(name))
		}
		if f != nil && record.Problem == nil {
			row, _ := r.metadataRow(s, record) // without a date here, the document's own counts
			d.rows[f] = agreement(d.rows[f], row)
		}
	}
	d.asked = s.asked
	return d, nil
}

// leastListed is how many documents there must be to each table, for one of headlines to be taken for a list of them.
const leastListed = 5

// lacksTexts reports whether a table has only titles and labels, in at most two rows for each document.
func (r *Reader) lacksTexts(records []format.Record, documents int) bool {
	if len(records) > 2*documents || slices.ContainsFunc(r.requests, func(r request) bool { return r.role == names.Text }) {
		return false
	}
	text, words := chooseLayout(records, r.requests, false).chosen[names.Text].name, 0
	for _, record := range records {
		value := record.Value(text)
		words += max(len(strings.Fields(value)), len(value)/longWord)
	}
	return words < sentence*len(records)
}

const (
	sentence = 8 // words
	// longWord, in bytes, stands for a word in text without spaces.
	longWord = 9
)

// isAboutFiles reports whether most of the rows name documents or, in a table with no texts of its own, most documents are named.
func (r *Reader) isAboutFiles(records []format.Record, keyColumn string, named func(string) *file, documents int) bool {
	rows, files := 0, map[*file]bool{}
	for _, record := range records {
		if f := named(record.Value(keyColumn)); f != nil {
			rows, files[f] = rows+1, true
		}
	}
	key := records[0].Value(keyColumn)
	switch text := chooseLayout(records, r.requests, false).chosen[names.Text].name; {
	case slices.ContainsFunc(r.requests, func(r request) bool { return r.role == names.Text && r.matches(text) }):
		return false
	case len(files) == 0:
		return false
	case holdsProse(records, text), len(key) <= len(time.DateOnly) && dates.IsDate(key):
		// Many articles may share the day or the year that a file is named after.
		return 2*len(files) > len(records)
	}
	return 2*rows > len(records) || 2*len(files) > documents && strings.Trim(key, "0123456789") != ""
}

// holdsProse tells a text from a column that was chosen for want of one, such as a column of names.
func holdsProse(records []format.Record, column string) bool {
	return column != "" && (names.Of(column).Role == names.Text || slices.ContainsFunc(records, func(record format.Record) bool {
		return len(strings.Fields(record.Value(column))) >= sentence
	}))
}

// agreement keeps what two rows about one file both say, as when a table has a row for each speech of a sitting.
func agreement(earlier, row *Article) *Article {
	if earlier == nil {
		return row
	}
	if earlier.ID != row.ID {
		earlier.ID = ""
	}
	if earlier.Title != row.Title {
		earlier.Title = ""
	}
	if earlier.Date != row.Date {
		earlier.Date = dates.Raw{}
	}
	earlier.Fields = slices.DeleteFunc(earlier.Fields, func(f Field) bool { return !slices.Contains(row.Fields, f) })
	return earlier
}

// fileIndex finds documents by any of their [fileKeys].
type fileIndex struct {
	files map[string][]*file
	count int
}

func indexFiles(files []*file) fileIndex {
	index := fileIndex{map[string][]*file{}, len(files)}
	for _, f := range files {
		for _, key := range slices.Compact(slices.Sorted(slices.Values(fileKeys(f)))) {
			index.files[key] = append(index.files[key], f)
		}
	}
	return index
}

// near gives the one document that a table means by a name: that in its own folder, or below it, or anywhere. It may be nil.
func (x fileIndex) near(table *file, name string) *file {
	if name == "" || len(name) > longestPath {
		return nil
	}
	key, folder := fileKey(name), path.Dir(fileKey(table.path))
	found := x.files[path.Join(folder, key)]
	if found == nil {
		found = x.files[key]
	}
	if found == nil && path.Ext(key) != "" {
		found = x.files[path.Base(key)] // the table was made where the folders had other names
	}
	if found == nil && format.NamesDocument(key) {
		found = x.files[withoutExtension(path.Base(key))] // or before the documents were converted
	}
	if len(found) > 1 {
		found = slices.DeleteFunc(slices.Clone(found), func(f *file) bool {
			return folder != "." && !strings.HasPrefix(fileKey(f.path), folder+"/")
		})
	}
	// One document may be there in several formats.
	if len(found) == 0 || found[0] == table || withoutExtension(found[0].path) != withoutExtension(found[len(found)-1].path) {
		return nil
	}
	return found[0]
}

// metadataEnding may end with a language, as in flood-meta-en.
var metadataEnding = regexp.MustCompile(`[-_.]meta([-_]?data)?([-_.][^/]*)?$`)

// namesake is the document that a table is named after: flood.txt for flood-meta.tsv,
// or for flood.json if that has one row. It may be nil.
func (x fileIndex) namesake(table *file, rows int) *file {
	name := withoutExtension(fileKey(table.path))
	if at := metadataEnding.FindStringIndex(name); at != nil {
		name = name[:at[0]]
	} else if rows > 1 {
		return nil
	}
	at := slices.IndexFunc(x.files[name], func(f *file) bool { return f != table && strings.HasPrefix(fileKey(f.path), name) })
	if at < 0 {
		return nil
	}
	return x.files[name][at]
}
