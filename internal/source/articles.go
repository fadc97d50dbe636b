package source

import (
	"cmp"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/source/dates"
	"github.com/themeflow/themeflow/internal/source/format"
	"github.com/themeflow/themeflow/internal/source/names"
)

// splitter parts records into their roles and their other fields.
type splitter struct {
	*layout
	slots map[string]slot
	// recent has the last name and slot at each position, which the next record nearly always shares.
	recent []slot
	// used has the columns that gave a value, and asked the requests that met a column.
	used  [names.Roles][]slot
	asked map[int]bool
}

func newSplitter(l *layout) *splitter {
	return &splitter{layout: l, slots: map[string]slot{}, asked: map[int]bool{}}
}

func (s *splitter) slotAt(position int, name string) *slot {
	if position < len(s.recent) && s.recent[position].name == name {
		return &s.recent[position]
	}
	found, ok := s.slots[name]
	if !ok {
		found = s.slot(strings.Clone(name)) // it may outlast the piece
		s.slots[name], s.asked[found.request] = found, true
	}
	if position == len(s.recent) {
		s.recent = append(s.recent, found)
	}
	s.recent[position] = found
	return &s.recent[position]
}

// holds reports whether a value counts for the slot. A title or a text is kept
// exactly, white space included, unless it is what R writes for a missing one.
func (s *slot) holds(value string) bool {
	if s.role == names.Text || s.role == names.Title {
		return value != "" && value != "NA"
	}
	return !isBlank(value)
}

// parts are a record's values by role.
type parts [names.Roles]string

// split gives the values of the roles, and the other fields in the memory of fields.
func (s *splitter) split(fields []Field) (values parts, others []Field) {
	var winners [names.Roles]int // positions from 1
	for i, field := range fields {
		slot := s.slotAt(i, field.Name)
		winner := winners[slot.role]
		if slot.role != names.Other && slot.holds(field.Value) && (winner == 0 || slot.precedence < s.recent[winner-1].precedence) {
			winners[slot.role], values[slot.role] = i+1, field.Value
		}
	}
	if winner := winners[names.Text]; winner > 0 && s.recent[winner-1].precedence == requested {
		values[names.Text] = s.requestedText(fields)
	}
	others = fields[:0]
	for i, field := range fields {
		slot := &s.recent[i]
		won := winners[slot.role] == i+1 || slot.precedence == requested && slot.role != names.Other
		if won && slot.role >= names.Year && values[names.Date] != "" {
			won = false
		} else if won && !slices.Contains(s.used[slot.role], *slot) {
			s.used[slot.role] = append(s.used[slot.role], *slot)
		}
		if !won && (slot.role == names.Other || slot.holds(field.Value)) {
			others = append(others, field)
		}
	}
	return values, slices.Clip(others)
}

// listsAmong names the fields that hold several values.
func (l *layout) listsAmong(fields []Field, marked []string) (lists []string) {
	for _, field := range fields {
		if strings.ContainsAny(field.Value, ";\n") && (slices.Contains(marked, field.Name) || slices.Contains(l.lists, field.Name)) {
			lists = append(lists, field.Name)
		}
	}
	return lists
}

// requestedText joins the columns that the user named, in the user's order.
func (s *splitter) requestedText(fields []Field) string {
	var texts []string
	for position, r := range s.requests {
		for i, field := range fields {
			if r.role == names.Text && s.recent[i].request == position && s.recent[i].holds(field.Value) {
				texts = append(texts, field.Value)
			}
		}
	}
	return strings.Join(texts, "\n\n")
}

// date reads the date from its column, or from the year, month and day.
func (p *parts) date(origin dates.Origin) dates.Raw {
	if p[names.Date] == "" && p[names.Year] != "" {
		return dates.ReadParts(p[names.Year], p[names.Month], p[names.Day])
	}
	date := dates.ReadWithYear(p[names.Date], p[names.Year])
	if date.IsZero() && origin != 0 {
		return dates.ReadCount(p[names.Date])
	}
	return date
}

func (p *parts) dateProblem() reason.Reason {
	written := cmp.Or(p[names.Date], strings.TrimSpace(p[names.Year]+" "+p[names.Month]+" "+p[names.Day]))
	if written == "" {
		return reason.NoDate.Reason()
	}
	return reason.New(reason.BadDate, "the date %q is not understood", display.Clip(written, 60))
}

// output gathers what a batch gives.
type output struct {
	articles []Article
	skipped  []Skipped
}

// convert turns a run of a file's records into articles and skipped records.
func (r *Reader) convert(out *output, f *file, l *layout, piece format.Piece) error {
	records, err := piece()
	if err != nil {
		return err
	}
	s := newSplitter(l.withText(records))
	out.articles = slices.Grow(out.articles, len(records))
	before, firstSkipped := len(out.articles), len(out.skipped)
	for _, record := range records {
		values, others := s.split(record.Fields)
		article := Article{File: f.number, Record: record.Number, ID: strings.TrimSpace(values[names.ID]),
			Title: values[names.Title], Text: values[names.Text], Fields: others, Lists: l.listsAmong(others, record.Lists)}
		article.Date = dates.In(f.dateColumn(), values.date(r.origin))
		f.outside.complete(&article, f.kind == format.Document, l.hasDate())
		var why reason.Reason
		switch {
		case record.Problem != nil:
			why = reason.Of(record.Problem)
		case isBlank(article.Title) && isBlank(article.Text):
			why = reason.NoText.Reason()
		case article.Date.IsZero() && f.kind == format.Document && values[names.Date] == "":
			why = reason.UndatedDocument.Reason()
		case article.Date.IsZero():
			why = values.dateProblem()
		default:
			if dates.MayBeHijri(article.Date, cmp.Or(values[names.Date], values[names.Year]), article.Text) {
				r.hijriDates.Add(1)
			}
			out.articles = append(out.articles, article)
			continue
		}
		out.skipped = append(out.skipped, Skipped{File: f.path, Record: record.Number, ID: strings.Clone(article.ID), Reason: why})
	}
	return r.addToTally(f, s, len(out.articles)-before, out.skipped[firstSkipped:])
}
