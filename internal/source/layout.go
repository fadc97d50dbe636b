package source

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/origin"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/source/dates"
	"github.com/themeflow/themeflow/internal/source/format"
	"github.com/themeflow/themeflow/internal/source/names"
)

// A request is a column that the user named.
type request struct {
	name, key string
	role      names.Role
	// part is text, date, title or id, and absent the kind of error if no column has the name.
	part   string
	absent reason.Kind
}

func requestsOf(o Options) (requests []request) {
	add := func(name string, role names.Role, part string, absent reason.Kind) {
		if name = strings.TrimSpace(name); name != "" {
			requests = append(requests, request{name, cmp.Or(names.Key(name), name), role, part, absent})
		}
	}
	for _, name := range o.Text {
		add(name, names.Text, "text", reason.NamedTextAbsent)
	}
	add(o.Title, names.Title, "title", reason.NamedTitleAbsent)
	add(o.ID, names.ID, "id", reason.NamedIDAbsent)
	if parts := strings.Split(o.Date, ","); len(parts) == 2 || len(parts) == 3 {
		for i, name := range parts {
			role := names.Of(name).Role
			if role < names.Year || role > names.Day {
				role = names.Year + names.Role(i)
			}
			add(name, role, "date", reason.NamedDateAbsent)
		}
	} else {
		add(o.Date, names.Date, "date", reason.NamedDateAbsent)
	}
	return requests
}

func (r request) matches(name string) bool { return r.key == name || r.key == names.Key(name) }

// requestFor is the position of the request that names a column, or -1.
func requestFor(requests []request, column string) int {
	return slices.IndexFunc(requests, func(r request) bool { return r.matches(column) })
}

// A layout says which of a file's fields play which role. It does not change once made.
type layout struct {
	requests []request
	// chosen has the column for each role, with the rank that a later column must match to stand in for it.
	chosen [names.Roles]choice
	// sampled are the columns that had a value when the choice was made.
	sampled map[string]bool
	// standIns are those of them that take a role where the chosen column is empty.
	standIns []string
	// lists names the columns that hold lists, besides those that a record marks.
	lists []string
	// fixed is set where the format names the roles itself.
	fixed bool
	// strict is set where a requested role may come from no other column.
	strict bool
	// isPlain is set where the columns' names left nothing to their content.
	isPlain bool
	found   []string
	// locations names a column that would be the text, if it did not hold paths or web addresses.
	locations string
}

type choice struct {
	name string
	rank names.Rank
}

// exportLists are the fields that readers of exports join from repeated tags.
var exportLists = strings.Fields("authors keywords mesh categories subjects regions type language")

func fixedLayout(requests []request) *layout {
	l := &layout{requests: requests, fixed: true, lists: exportLists}
	for role, name := range [...]string{names.Text: "text", names.Title: "title", names.Date: "date", names.ID: "id"} {
		l.chosen[role] = choice{name, names.Exact}
	}
	return l
}

func chooseLayout(records []format.Record, requests []request, strict bool) *layout {
	s := newSampler()
	s.add(records)
	return s.sample().layout(requests, strict)
}

// layout finds the columns by name, and else by content.
func (s sample) layout(requests []request, strict bool) *layout {
	l := &layout{requests: requests, strict: strict, sampled: map[string]bool{}}
	var chosen [names.Roles]*column
	for _, c := range s.columns {
		l.found = append(l.found, c.name)
		l.sampled[c.name] = len(c.values) > 0
		if origin.HoldsLists(c.name, c.values) {
			l.lists = append(l.lists, c.name)
		}
		if c.Role == names.Text && l.locations == "" && c.share(isLocation) >= 0.5 {
			l.locations = c.name
		}
	}
	for _, r := range slices.Backward(requests) {
		if i := slices.IndexFunc(s.columns, func(c *column) bool { return r.matches(c.name) }); i >= 0 {
			chosen[r.role] = s.columns[i]
		}
	}
	s.columns = slices.DeleteFunc(s.columns, func(c *column) bool { return requestFor(requests, c.name) >= 0 })
	asked := chosen
	choose := func(role names.Role, c *column) {
		if chosen[role] == nil && !l.reserves(role) {
			chosen[role] = c
		}
	}
	choose(names.Title, s.namedTitle())
	choose(names.Text, s.chooseText(chosen[names.Title]))
	if text := chosen[names.Text]; text != nil && text.Role != names.Text && text != asked[names.Text] {
		choose(names.Title, s.titleByContent(text))
	}
	choose(names.ID, s.chooseID())
	if asked[names.Date] == nil && asked[names.Year] == nil {
		choose(names.Year, s.best(func(c *column) bool { return c.Role == names.Year && c.share(isYear) >= 0.2 }, byRank))
		choose(names.Date, s.chooseDate(chosen[names.Year]))
		if chosen[names.Year] != nil && chosen[names.Date] == nil {
			choose(names.Month, s.named(names.Month))
			choose(names.Day, s.best(func(c *column) bool {
				return chosen[names.Month] != nil && (c.Role == names.Day || c.Role == names.Date && c.Rank <= names.Sure) &&
					c.share(isYear) >= 0.8
			}, byRank))
		}
	}
	for _, c := range s.columns {
		if c.Role != names.Other && asked[c.Role] == nil && c.standsInFor(chosen[c.Role]) {
			l.standIns = append(l.standIns, c.name)
		}
	}
	l.isPlain = s.isPlain(chosen, asked)
	for role, c := range chosen {
		switch {
		case c == nil:
		case c == asked[role]:
			l.chosen[role] = choice{c.name, 0}
		case c.Role == names.Role(role):
			l.chosen[role] = choice{c.name, c.Rank}
		default:
			l.chosen[role] = choice{c.name, names.Last}
		}
	}
	return l
}

// withText gives a layout that has a text column if these later records have one, and l has none.
func (l *layout) withText(records []format.Record) *layout {
	if l.has(names.Text) {
		return l
	}
	later := chooseLayout(records, l.requests, l.strict)
	if !later.has(names.Text) || l.sampled[later.chosen[names.Text].name] {
		return l
	}
	both := *l
	both.chosen[names.Text] = later.chosen[names.Text]
	return &both
}

// isYear reports whether a value is a year, or has the form of one with two digits.
func isYear(value string) bool {
	return dates.IsDate(value) || strings.Trim(value, " .0123456789") == ""
}

// reserves reports whether only a requested column may play the role.
func (l *layout) reserves(role names.Role) bool {
	dated := func(role names.Role) bool { return role == names.Date || role >= names.Year && role <= names.Day }
	return l.strict && slices.ContainsFunc(l.requests, func(r request) bool {
		return r.role == role || dated(r.role) && dated(role)
	})
}

func (l *layout) has(role names.Role) bool { return l.chosen[role].name != "" }

func (l *layout) hasDate() bool { return l.has(names.Date) || l.has(names.Year) }

func (l *layout) listColumns() string {
	return display.Clip("its columns are "+strings.Join(l.found, ", "), 1500)
}

// lack says what a layout is missing, or is nil.
func (l *layout) lack(needsDate bool) error {
	found := l.listColumns()
	if len(l.found) == 0 {
		return errors.New("no record could be read: check that it is in a format that themeflow reads")
	}
	for _, r := range l.requests {
		if l.strict && r.role != names.ID && r.role != names.Title && !l.has(r.role) {
			return reason.New(r.absent, "no column %q, which is named for the %s: %s", r.name, r.part, found)
		}
	}
	switch {
	case !l.has(names.Text) && !l.has(names.Title):
		if i := slices.IndexFunc(l.found, func(name string) bool { return names.Of(name).Role == names.Text }); i >= 0 {
			if l.locations == l.found[i] {
				return reason.New(reason.TextsElsewhere, "the column %q says where the texts are, and does not hold them",
					l.found[i])
			}
			return reason.New(reason.NoTextColumn, "too few words are in the column %q to take it for the text: %s", l.found[i],
				found)
		}
		return reason.New(reason.NoTextColumn, "no text column: %s", found)
	case needsDate && !l.hasDate():
		return reason.New(reason.NoDateColumn, "no date column: %s", found)
	}
	return nil
}

// A slot is the part that a field plays. In a record, the first field of the best precedence that has a value wins.
type slot struct {
	name       string
	role       names.Role
	precedence int
	// request is a position in the layout's requests, or -1.
	request int
}

// The precedences. A late column had no value in the sample.
const (
	requested = iota
	lateAndSurer
	sampled
	late
)

func (l *layout) slot(name string) slot {
	if i := requestFor(l.requests, name); i >= 0 {
		return slot{name, l.requests[i].role, requested, i}
	}
	for role, chosen := range l.chosen {
		if chosen.name == name && name != "" {
			return slot{name, names.Role(role), sampled, -1}
		}
	}
	meaning := names.Of(name)
	chosen := l.chosen[meaning.Role]
	switch {
	case slices.Contains(l.standIns, name):
		return slot{name, meaning.Role, late + int(meaning.Rank), -1}
	case l.fixed || l.sampled[name] || meaning.Role == names.Other || meaning.Role == names.Aside || l.reserves(meaning.Role):
	case meaning.Rank >= names.Weak && meaning.Role != names.Text:
	case meaning.Role > names.Year && !l.has(names.Year) || meaning.Role >= names.Year && l.has(names.Date):
	case chosen.rank > max(meaning.Rank, names.Sure) && meaning.Rank < names.Weak:
		return slot{name, meaning.Role, lateAndSurer, -1}
	case chosen.name == "" || meaning.Rank <= names.Sure && chosen.rank > 0:
		return slot{name, meaning.Role, late + int(meaning.Rank), -1}
	}
	return slot{name: name, request: -1}
}
