package source

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/themeflow/themeflow/corpus/source/internal/dates"
	"github.com/themeflow/themeflow/corpus/source/internal/format"
	"github.com/themeflow/themeflow/corpus/source/internal/names"
)

// sampleRecords is how many records the columns are judged by.
const sampleRecords = 200

// column is what a sample shows of one column.
type column struct {
	name string
	names.Meaning
	values  []string // that are not blank
	records []int    // of the values
}

type sample struct {
	columns []*column
	records int
}

func takeSample(records []format.Record) sample {
	var s sample
	byName := map[string]*column{}
	for i := 0; i < len(records); i += max(1, len(records)/sampleRecords) {
		if records[i].Problem != "" {
			continue
		}
		s.records++
		for _, field := range records[i].Fields {
			c := byName[field.Name]
			if c == nil {
				c = &column{name: field.Name, Meaning: names.Of(field.Name)}
				byName[field.Name], s.columns = c, append(s.columns, c)
			}
			if !isBlank(field.Value) {
				c.values, c.records = append(c.values, field.Value), append(c.records, i)
			}
		}
	}
	return s
}

// isBlank reports whether a value is empty or is a program's mark for a missing one.
func isBlank(value string) bool {
	switch strings.TrimSpace(value) {
	case "", "NA", "N/A", "#N/A", "NaN", "nan", "NULL", "null", "None", `\N`, "<NA>", "NaT":
		return true
	}
	return false
}

func (c *column) share(test func(string) bool) float64 {
	count := 0
	for _, value := range c.values {
		if test(value) {
			count++
		}
	}
	return float64(count) / float64(max(1, len(c.values)))
}

// length is the mean number of bytes in a value.
func (c *column) length() int {
	total := 0
	for _, value := range c.values {
		total += len(value)
	}
	return total / max(1, len(c.values))
}

func (c *column) mostlyDistinct() bool {
	return 10*len(slices.Compact(slices.Sorted(slices.Values(c.values)))) >= 8*len(c.values)
}

// hasWords reports whether a value starts with at least n words. In scripts without spaces, two letters are a word.
func hasWords(n int) func(string) bool {
	return func(value string) bool {
		halves, inWord := 0, false
		for at, r := range value {
			if r >= 0x2e80 && unicode.IsLetter(r) || r >= 0xe00 && r < 0x10a0 {
				halves++
			} else if !inWord && unicode.IsLetter(r) {
				halves, inWord = halves+2, true
			}
			if inWord = inWord && !unicode.IsSpace(r); halves >= 2*n || at > 4096 {
				break
			}
		}
		return halves >= 2*n
	}
}

func isDate(value string) bool { return !dates.Read(value).IsZero() }

// isPlainDate reports whether a value is a date without a column's name to say so.
func isPlainDate(value string) bool {
	date := dates.Read(value)
	return len(value) <= 48 && !date.IsZero() && (!dates.IsNumber(date) || dates.Year(date) != 0)
}

// best gives the column that passes the test and comes first in the order, or nil.
func (s sample) best(test func(*column) bool, order func(a, b *column) int) (best *column) {
	for _, c := range s.columns {
		if len(c.values) > 0 && test(c) && (best == nil || order(c, best) < 0) {
			best = c
		}
	}
	return best
}

func byRank(a, b *column) int {
	return cmp.Or(cmp.Compare(a.Rank, b.Rank), cmp.Compare(len(b.values), len(a.values)))
}

func byVolume(a, b *column) int {
	return cmp.Compare(b.length()*len(b.values), a.length()*len(a.values))
}

func (s sample) named(role names.Role) *column {
	return s.best(func(c *column) bool { return c.Role == role }, byRank)
}

// chooseText prefers a name, unless that name is doubtful and another column has far more prose.
func (s sample) chooseText(title *column) *column {
	named := s.best(func(c *column) bool {
		return c.Role == names.Text && c != title && (c.share(hasWords(2)) >= 0.2 || c.Rank == names.Exact && c.share(hasWords(1)) > 0)
	}, func(a, b *column) int { return cmp.Or(cmp.Compare(a.Rank, b.Rank), byVolume(a, b)) })
	if named != nil && named.Rank < names.Weak {
		return named
	}
	least := 3
	if title != nil {
		least = 10
	}
	prose := s.best(func(c *column) bool {
		return c != title && c.Role != names.Aside && c.Role != names.Title && c.share(hasWords(least)) >= 0.5 && c.share(isPlainDate) < 0.5 &&
			(title == nil || c.length() > title.length() && c.mostlyDistinct())
	}, byVolume)
	if named != nil && (prose == nil || prose.length() < 3*named.length()) {
		return named
	}
	return prose
}

func (s sample) namedTitle() *column {
	return s.best(func(c *column) bool {
		return c.Role == names.Title && (c.Rank < names.Weak || c.share(hasWords(4)) >= 0.5 && c.mostlyDistinct())
	}, byRank)
}

// titleByContent is for tables whose names say nothing.
func (s sample) titleByContent(text *column) *column {
	return s.best(func(c *column) bool {
		return c != text && c.Role == names.Other && len(c.values) > 2 && c.share(hasWords(3)) >= 0.7 && c.length() < min(300, text.length()) &&
			c.share(isPlainDate) < 0.5 && c.mostlyDistinct()
	}, byVolume)
}

func (s sample) chooseID() *column {
	if c := s.named(names.ID); c != nil || len(s.columns) == 0 {
		return c
	}
	first := s.columns[0]
	if strings.HasSuffix(names.Key(first.name), "id") && len(first.values) > 2 && len(slices.Compact(slices.Sorted(slices.Values(first.values)))) == s.records {
		return first
	}
	return nil
}

// chooseDate gives a column of whole dates, or nil if the year, month and day columns are better.
// The day of a download or an update is never taken unasked.
func (s sample) chooseDate(year *column) *column {
	named := s.best(func(c *column) bool {
		if c.Role == names.Day || c.Role == names.Month {
			return c.share(isPlainDate) >= 0.8
		}
		return c.Role == names.Date && c.Rank < names.Weak && c.share(func(value string) bool {
			return isDate(value) && (c.Rank < names.Likely || year == nil || isPlainDate(value) || len(value) >= 10) ||
				year != nil && unicode.IsLetter(rune(value[0])) && dates.ReadParts("2000", value, "") != dates.ReadParts("2000", "", "")
		}) >= 0.2
	}, byRank)
	if named != nil {
		return named
	}
	if own := s.named(names.Date); own != nil && own.Rank <= names.Sure && year == nil && names.Key(own.name) != "data" {
		return own
	}
	return s.best(func(c *column) bool {
		if c == year || c.Role == names.ID || c.Rank == names.Last || c.Role == names.Aside {
			return false
		}
		if year != nil {
			return c.refines(year)
		}
		return c.share(isPlainDate) >= 0.8 || c.Role == names.Date && c.share(func(value string) bool { return len(value) >= 5 && isDate(value) }) >= 0.8
	}, func(a, b *column) int {
		return cmp.Or(cmp.Compare(b.Role, a.Role), cmp.Compare(len(b.values), len(a.values)), cmp.Compare(b.length(), a.length()))
	})
}

// standsInFor reports whether c may take the role in a record that lacks the
// chosen column: as another name for it, which no record has beside it, or as a
// shorter form of a text, such as the abstract of a missing full text.
func (c *column) standsInFor(chosen *column) bool {
	if c == chosen || chosen == nil || c.Role != chosen.Role {
		return false
	}
	apart := !slices.ContainsFunc(c.records, func(record int) bool { _, both := slices.BinarySearch(chosen.records, record); return both })
	if c.Role == names.Text {
		return c.share(hasWords(2)) >= 0.5 && (apart && c.Rank <= names.Likely || chosen.Rank != names.Exact)
	}
	return apart && c.Rank <= names.Sure
}

// refines reports whether c has finer dates for every record, in the years that the year column has.
func (c *column) refines(year *column) bool {
	return c.length() > year.length() && slices.EqualFunc(c.values, year.values, func(date, year string) bool {
		y := dates.Year(dates.Read(date))
		return y != 0 && y == dates.Year(dates.Read(year))
	})
}
