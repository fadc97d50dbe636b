package source

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/source/dates"
	"github.com/themeflow/themeflow/internal/source/format"
	"github.com/themeflow/themeflow/internal/source/names"
)

// tally is what a file's batches add up to, in whatever order they are parsed.
type tally struct {
	articles, skipped int
	firstSkipped      Skipped
	// used has the columns that gave each role, those chosen before their stand-ins.
	used [names.Day + 1][]slot
	// asked says which requests met a column of this file.
	asked map[int]bool
	// lack says which column was never found, and columns lists those that were.
	lack    error
	columns string
}

// maxSkipped is how many of a file's records may be skipped while fewer than a tenth as many are used.
const maxSkipped = 1_000_000

func (r *Reader) addToTally(f *file, s *splitter, articles int, skipped []Skipped) error {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if len(skipped) > 0 && (f.skipped == 0 || skipped[0].Record < f.firstSkipped.Record) {
		f.firstSkipped = skipped[0]
	}
	f.articles, f.skipped = f.articles+articles, f.skipped+len(skipped)
	if f.skipped > maxSkipped && f.skipped > 10*f.articles {
		return reason.New(reason.NoUsableRecord, "more records than the limit of %d are unusable, the first for this reason: %v",
			maxSkipped, f.firstSkipped.Reason)
	}
	if s == nil {
		return nil
	}
	for role := range f.used {
		f.used[role] = append(f.used[role], s.used[role]...)
		slices.SortFunc(f.used[role], func(a, b slot) int {
			return cmp.Or(a.precedence-b.precedence, a.request-b.request, strings.Compare(a.name, b.name))
		})
		f.used[role] = slices.Compact(f.used[role])
	}
	maps.Copy(f.asked, s.asked)
	maps.Copy(r.asked, s.asked)
	return nil
}

// Date columns are numbered by their files, but for these.
const (
	inDocuments = -1 - iota
	inPaths
	inMetadata
)

func (f *file) dateColumn() int {
	if f.kind == format.Document {
		return inDocuments
	}
	return f.number
}

func (f *file) dateName() string {
	parts := slices.Concat(f.columnsOf(names.Year), f.columnsOf(names.Month), f.columnsOf(names.Day))
	if whole := f.columnsOf(names.Date); len(parts) == 0 || len(whole) > 0 {
		return strings.Join(slices.Concat(whole, parts), " or ")
	}
	return strings.Join(parts, ",")
}

// columnsOf lists the requested columns of a role, or else gives one entry such as "body or abstract".
func (f *file) columnsOf(role names.Role) (columns []string) {
	for _, c := range f.used[role] {
		if !slices.Contains(columns, c.name) {
			columns = append(columns, c.name)
		}
	}
	if len(columns) > 1 && f.used[role][1].precedence != requested {
		return []string{strings.Join(columns, " or ")}
	}
	return columns
}

func (r *Reader) describeDates(column int) dates.Column {
	c := dates.Column{Origin: r.origin}
	switch column {
	case inDocuments:
		c.Name, c.Earlier = "the dates in documents", r.earlier["date"]
	case inPaths:
		c.Name, c.Earlier = "the dates in file names", r.earlier[fromPath]
	case inMetadata:
		c.Name, c.Earlier = "the dates in the metadata", r.earlier[fromMetadata]
	default:
		c.File, c.Name = r.files[column].path, strings.ToLower(r.files[column].dateName())
		c.Earlier = r.earlier[c.Name]
	}
	return c
}

func patternsOf(files []File) map[string][]dates.Pattern {
	patterns := map[string][]dates.Pattern{}
	for _, f := range files {
		name, pattern := strings.ToLower(f.Columns.Date), dates.Pattern(f.DatePattern)
		if pattern != "" && !slices.Contains(patterns[name], pattern) {
			patterns[name] = append(patterns[name], pattern)
		}
	}
	return patterns
}

// Dates settles the articles' dates. Call it once, after every batch is parsed.
// reasons says, by position in raw, why a date is unusable or wild. It fails if
// a column's reading cannot be chosen, or if the input held no article.
// Held are the dates of an archive that is being added to, among which a wild date stands out.
func (r *Reader) Dates(raw []RawDate, held ...calendar.Date) (settled []calendar.Date, reasons map[int]reason.Reason, err error) {
	if err := r.checkUse(); err != nil {
		return nil, nil, err
	}
	const mostStrays = 50 // one date in this many, or a single one
	if count := int(r.hijriDates.Load()); count > min(len(raw)-1, max(1, len(raw)/mostStrays)) {
		return nil, nil, fmt.Errorf("%d of %d dates have years from 1300 to 1460, which may be Persian solar, Islamic "+
			"or medieval: write SH after Persian dates and AD before medieval ones, and convert Islamic ones", count, len(raw))
	}
	result, err := dates.Resolve(raw, r.describeDates, r.order, held...)
	r.warnings = append(r.warnings, result.Warnings...)
	r.patterns = result.Patterns
	return result.Dates, result.Reasons, err
}

// signsOfWrongColumns are the reasons for which every record is skipped if the wrong columns are read.
var signsOfWrongColumns = []reason.Kind{reason.NoText, reason.NoDate, reason.BadDate, reason.ExtraCells}

// checkUse fails if there is no article, and warns of files that gave nothing.
func (r *Reader) checkUse() error {
	var (
		articles      int
		unused, dated []string
		why           reason.Reason
		fromTable     bool
	)
	for _, f := range r.files {
		if f.refusal != nil {
			continue
		}
		if f.warning != "" {
			r.warn(reason.InputPassedOver, f.path+": "+f.warning)
		}
		articles += f.articles
		if f.articles == 0 {
			unused = append(unused, f.path)
			if why.Detail == "" && f.skipped > 0 {
				why = reason.Of(fmt.Errorf("%s: %w", f.path, cmp.Or[error](f.lack, f.firstSkipped.Reason)))
				fromTable = f.kind == format.Table && f.format != ""
			}
		} else if f.kind == format.Table && f.articles > 1 && f.dateName() == "" && f.outside.row == nil {
			dated = append(dated, f.path)
		}
	}
	switch {
	case articles == 0 && why.Detail == "":
		empty := reason.New(reason.NoArticles, "%s", listFew("", unused, ": the input is empty: it holds no records"))
		return reason.Wrap(reason.EmptyInput, empty)
	case articles == 0:
		if fromTable && why.Kind == "" || slices.Contains(signsOfWrongColumns, why.Kind) {
			why.Kind = reason.NoUsableRecord
		}
		return reason.Wrap(why.Kind, reason.New(reason.NoArticles, "no record could be used: %v", why))
	case why.Detail != "" && len(unused) == 1:
		r.warn(why.Kind, "no article came from "+why.Detail)
	case why.Detail != "":
		r.warnOf(why.Kind, "no article came from ", unused, " ("+why.Detail+")")
	default:
		r.warnOf(reason.InputPassedOver, "no records are in ", unused, "")
	}
	r.warnOf(reason.DoubtfulDates, "no date column is in ", dated, ", so the date in each file's path was used")
	return r.checkRequests()
}

// checkRequests fails for a requested column that is in no file, and warns of tables that did without one.
func (r *Reader) checkRequests() error {
	for i, request := range r.requests {
		if !r.asked[i] {
			return reason.New(request.absent, "no column %q, which is named for the %s, is in the input%s",
				request.name, request.part, r.columnsFound())
		}
		var without []string
		for _, f := range r.files {
			if f.kind == format.Table && f.articles > 0 && !f.asked[i] && f.outside.row == nil {
				without = append(without, f.path)
			}
		}
		r.warnOf(request.absent, fmt.Sprintf("no column %q is in ", request.name), without,
			", so there the column for the "+request.part+" was found as if it had not been named")
	}
	return nil
}

func (r *Reader) columnsFound() string {
	for _, f := range r.files {
		if f.columns != "" {
			return fmt.Sprintf(": %s: %s", f.path, f.columns)
		}
	}
	return ""
}

// Files describes the files, in the order in which they are read. It is complete after [Reader.Dates].
func (r *Reader) Files() []File {
	files := make([]File, len(r.files))
	for i, f := range r.files {
		columns := Columns{Text: f.columnsOf(names.Text), Date: f.dateName(), Title: cmp.Or(f.columnsOf(names.Title)...),
			ID: cmp.Or(f.columnsOf(names.ID)...)}
		dateColumn, row := f.dateColumn(), f.outside.row
		switch {
		case f.articles == 0:
		case row != nil && !row.Date.IsZero() && (f.kind == format.Document || columns.Date == ""):
			columns.Date, dateColumn = fromMetadata, inMetadata
		case columns.Date == "":
			columns.Date, dateColumn = fromPath, inPaths
		}
		files[i] = File{
			Path: f.path, Format: f.format, Bytes: f.bytes, Checksum: f.checksum,
			Records: f.articles + f.skipped, Columns: columns, DatePattern: string(r.patterns[dateColumn]),
		}
	}
	return files
}

// Warnings lists what the user should know. It is complete after [Reader.Dates].
func (r *Reader) Warnings() []reason.Reason { return r.warnings }

func (r *Reader) warn(kind reason.Kind, detail string) {
	r.warnings = append(r.warnings, reason.Reason{Kind: kind, Detail: detail})
}

// warnOf warns of the first few items between two strings, if there are any.
func (r *Reader) warnOf(kind reason.Kind, before string, items []string, after string) {
	if len(items) > 0 {
		r.warn(kind, listFew(before, items, after))
	}
}
