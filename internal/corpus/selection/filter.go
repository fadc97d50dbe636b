package selection

import (
	"cmp"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/origin"
	"github.com/themeflow/themeflow/internal/reason"
)

// A Filter holds conditions on columns, one for each column.
type Filter []condition

type condition struct {
	column            string
	wanted, forbidden []string
}

// ParseFilter reads entries of the form COLUMN=VALUE or COLUMN!=VALUE.
func ParseFilter(entries []string) (f Filter, err error) {
	for _, entry := range entries {
		column, value, found := strings.Cut(entry, "=")
		column, negated := strings.CutSuffix(column, "!")
		column, value = strings.TrimSpace(column), strings.TrimSpace(value)
		if !found || column == "" {
			return nil, reason.New(reason.BadFilter, "%q is no condition: write COLUMN=VALUE or COLUMN!=VALUE", entry)
		}
		at := slices.IndexFunc(f, func(c condition) bool { return strings.EqualFold(c.column, column) })
		if at < 0 {
			at, f = len(f), append(f, condition{column: column})
		}
		if negated {
			f[at].forbidden = append(f[at].forbidden, value)
		} else {
			f[at].wanted = append(f[at].wanted, value)
		}
	}
	return f, nil
}

// Matches reports whether an article meets every condition. Lists names its fields that hold lists.
func (f Filter) Matches(fields []corpus.Field, lists []string) bool {
	for _, c := range f {
		if !c.accepts(corpus.FieldValue(fields, c.column), corpus.HasName(lists, c.column)) {
			return false
		}
	}
	return true
}

// Check reports a column that is not among those given.
func (f Filter) Check(columns []string) error {
	for _, c := range f {
		if _, err := corpus.FindColumn(columns, c.column); err != nil {
			return reason.Wrap(reason.BadFilter, err)
		}
	}
	return nil
}

func (c condition) accepts(cell string, isList bool) bool {
	has := func(value string) bool { return holds(cell, value, isList) }
	return !slices.ContainsFunc(c.forbidden, has) && (len(c.wanted) == 0 || slices.ContainsFunc(c.wanted, has))
}

// holds reports whether a cell is a value or, as a list, has it. A value with a semicolon is a run of members.
func holds(cell, value string, isList bool) bool {
	keyOf := func(value string) string { return cmp.Or(corpus.ValueKey(value), corpus.BlankValue) }
	run := func(list string) (keys string) {
		for _, member := range origin.Members(list) {
			keys += ";" + keyOf(member)
		}
		return cmp.Or(keys, ";"+corpus.BlankValue) + ";"
	}
	return keyOf(cell) == keyOf(value) || isList && strings.Contains(run(cell), run(value))
}

// Note is a sentence that says which articles the query's columns select, or empty for all.
func (q Query) Note() string {
	filter, _ := ParseFilter(q.Where)
	var clauses []string
	for _, c := range filter {
		if len(c.wanted) > 0 {
			clauses = append(clauses, c.column+" is "+alternatives(c.wanted))
		}
		if len(c.forbidden) > 0 {
			clauses = append(clauses, c.column+" is not "+alternatives(c.forbidden))
		}
	}
	if len(clauses) == 0 {
		return ""
	}
	return "Only the articles where " + strings.Join(clauses, ", and ") + "."
}

func alternatives(values []string) string {
	var names []string
	for _, value := range values {
		names = append(names, cmp.Or(value, "blank"))
	}
	return strings.Join(names, " or ")
}

// Names reports whether a condition is on a column.
func (f Filter) Names(column string) bool {
	return slices.ContainsFunc(f, func(c condition) bool { return corpus.ValueKey(c.column) == corpus.ValueKey(column) })
}
