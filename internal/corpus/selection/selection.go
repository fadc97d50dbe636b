// Package selection is the one way to name some of an archive's text: by theme, dates, columns and words.
package selection

import (
	"errors"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/reason"
)

// A Query selects text. Package result documents it.
type Query struct {
	Theme    int
	From, To calendar.Date
	Where    []string
	Match    []string
	Limit    int
}

// Articles says of each article whether it is selected. Nil selects them all.
type Articles []bool

// Has reports whether an article is selected.
func (s Articles) Has(article int) bool { return s == nil || s[article] }

// Articles gives the articles that the query's dates and columns select, which may be none.
// A column or a value that the archive lacks is an error, since it is most likely mistyped.
func (q Query) Articles(a *corpus.Archive) (Articles, error) {
	filter, err := ParseFilter(q.Where)
	if err = errors.Join(err, q.From.Check(), q.To.Check()); err != nil {
		return nil, err
	}
	if len(filter) == 0 && q.From.IsZero() && q.To.IsZero() {
		return nil, nil
	}
	infos, err := a.Infos()
	if err != nil {
		return nil, err
	}
	selected := make(Articles, len(infos))
	for i, info := range infos {
		selected[i] = q.Covers(info.Date)
	}
	for _, c := range filter {
		if err := c.narrow(selected, a); err != nil {
			return nil, err
		}
	}
	return selected, nil
}

// Covers reports whether any day of a date lies from From to To.
func (q Query) Covers(date calendar.Date) bool { return q.Overlaps(date.First(), date.Last()) }

// Overlaps is the same for the days from first to last.
func (q Query) Overlaps(first, last calendar.Date) bool {
	tooEarly := !q.From.IsZero() && last.Compare(q.From.First()) < 0
	tooLate := !q.To.IsZero() && first.Compare(q.To.Last()) > 0
	return !tooEarly && !tooLate
}

// narrow takes the articles that fail the condition out of a selection.
func (c condition) narrow(selected Articles, a *corpus.Archive) error {
	if err := (Filter{c}).Check(a.Summary().Columns); err != nil {
		return err
	}
	values, ofArticle, err := a.Column(c.column)
	if err != nil {
		return err
	}
	lists := a.HoldsLists(c.column, values)
	for _, value := range slices.Concat(c.wanted, c.forbidden) {
		if value != "" && !slices.ContainsFunc(values, func(cell string) bool { return holds(cell, value, lists) }) {
			return reason.New(reason.BadFilter, "no article has %q in the column %q, which holds %s", value, c.column, examples(values, value))
		}
	}
	accepted := make([]bool, len(values))
	for i, value := range values {
		accepted[i] = c.accepts(value, lists)
	}
	for article, value := range ofArticle {
		selected[article] = selected[article] && accepted[value]
	}
	return nil
}

// examples lists a few of a column's values: those that contain what was typed, if any do.
func examples(values []string, typed string) string {
	shown := slices.DeleteFunc(slices.Clone(values), func(value string) bool {
		return !strings.Contains(strings.ToLower(value), strings.ToLower(typed))
	})
	if len(shown) == 0 {
		shown = values
	}
	list, quoted := display.QuoteFirst(shown)
	if rest := len(values) - quoted; rest > 0 {
		list += " and " + display.Count(rest, "other value")
	}
	return list
}
