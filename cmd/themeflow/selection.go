package main

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/corpus/selection"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/store"
	"github.com/themeflow/themeflow/internal/terms"
)

// selectionFlags are the one way to name some of a result's text.
type selectionFlags struct {
	theme, from, to string
	where, match    []string
}

// add gives a command those of the flags that it names.
func (f *selectionFlags) add(cmd *cobra.Command, names ...string) {
	for _, name := range names {
		switch flags := cmd.Flags(); name {
		case "theme":
			flags.StringVar(&f.theme, name, "", "keep the passages of theme `T`: its number, or a word of its name")
		case "from":
			flags.StringVar(&f.from, name, "", "start at `DATE`, or at a period of the result such as 1987-Q1")
		case "to":
			flags.StringVar(&f.to, name, "", "end with `DATE`, or with a period of the result")
		case "where":
			flags.StringArrayVar(&f.where, name, nil, "keep the articles with `COLUMN=VALUE`, or COLUMN!=VALUE; may be repeated")
		case "match":
			flags.StringArrayVar(&f.match, name, nil, "keep the text that has `WORDS`: a word or phrase, with * for any letters; may be repeated")
		default:
			panic("there is no selection flag --" + name)
		}
	}
}

// open opens the result in dir, and gives the flags' query of it. The caller closes it.
func (f *selectionFlags) open(ctx context.Context, dir string) (r *store.Result, q selection.Query, err error) {
	if r, err = store.Open(ctx, dir); err != nil {
		return nil, q, err
	}
	if q, err = f.query(r); err != nil {
		r.Close()
	}
	return r, q, err
}

// query gives what the flags stand for in a result.
func (f *selectionFlags) query(r *store.Result) (q selection.Query, err error) {
	q.Where = slices.DeleteFunc(slices.Clone(f.where), func(entry string) bool { return entry == "" })
	if _, err := selection.ParseFilter(q.Where); err != nil {
		return q, usageError{err}
	}
	q.Match = f.match
	if f.theme != "" {
		if q.Theme, err = r.FindTheme(f.theme); err != nil {
			return q, err
		}
		if q.Theme == 0 {
			return q, usagef("theme 0 is the background, which has no passages; 'themeflow passages --article' shows it within an article")
		}
	}
	if q.From, _, err = days(r, "--from", f.from); err != nil {
		return q, err
	}
	if _, q.To, err = days(r, "--to", f.to); err == nil && f.from != "" && f.to != "" && q.From.Compare(q.To) > 0 {
		err = usagef("--from %s is after --to %s", f.from, f.to)
	}
	return q, err
}

// days gives the first and last day of a date, or of a period of the result.
func days(r *store.Result, flag, text string) (first, last calendar.Date, err error) {
	first, last, err = dates(r, flag, text)
	if first.IsZero() {
		return first, last, err
	}
	return first.First(), last.Last(), err
}

// dates gives a date twice, as precise as it was typed, or a period's first and last day.
// A label that is also a date is that date, unless the period lies elsewhere: congress 110 is not the year 110.
func dates(r *store.Result, flag, text string) (first, last calendar.Date, err error) {
	if text == "" {
		return first, last, nil
	}
	text = strings.TrimSpace(text)
	if first, last, err = r.FindPeriod(text); err != nil {
		return first, last, err
	}
	date, notDate := calendar.Parse(text)
	switch start := r.Archive().Summary().First; {
	case !first.IsZero() && (notDate != nil || !selection.Query{From: first, To: last}.Covers(date)):
		return first, last, nil
	case notDate != nil:
		return first, last, usagef("%s: %v", flag, notDate)
	case len(text) < len("1000") && start.Year >= 1000:
		return first, last, usagef("%s: the result has no period %s, and as a year that is long before its first article, of %s", flag, text, start)
	}
	return date, date, nil
}

// warnUnused names the queries that the selected text never uses, and reports whether it uses any.
func warnUnused(cmd *cobra.Command, r *store.Result, q selection.Query) (used bool, err error) {
	counted, err := terms.Count(cmd.Context(), r, q, nil)
	if errors.Is(err, reason.NothingSelected) {
		return false, nil
	} else if err != nil {
		return false, err
	}
	unused := slices.DeleteFunc(counted.Notices, func(notice reason.Reason) bool { return notice.Kind != reason.NoUse })
	warn(cmd, advised(unused)...)
	totals, err := counted.Totals(cmd.Context(), false)
	return len(unused) < len(totals), err
}
