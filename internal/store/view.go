package store

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/reports"
	"github.com/themeflow/themeflow/internal/table"
	"github.com/themeflow/themeflow/internal/topics"
)

// Print writes a stored table, for a theme or [reports.AllThemes]. As CSV, a whole table is the same as its file.
func (r *Result) Print(w io.Writer, format table.Format, sheet *reports.Sheet, theme int) error {
	return sheet.Print(w, format, theme, r.tables.parts(sheet, theme))
}

// FindTheme gives the number of the one theme that text stands for, in any letter case:
// its number, else its name, else the start of a word in its name, or in its ten leading words.
// The background is 0.
func (r *Result) FindTheme(text string) (int, error) {
	wanted, names := strings.ToLower(strings.TrimSpace(text)), r.Names()
	if number, err := strconv.Atoi(wanted); err == nil {
		if _, ok := names[number]; ok || number == 0 {
			return number, nil
		}
		if !slices.Contains(slices.Collect(maps.Values(names)), wanted) { // as a numeric code's is
			return 0, topics.NoTheme(number)
		}
	}
	var byName, byNameWord, byLeadingWord []int
	for theme, err := range Rows[reports.Theme](r) {
		switch name := strings.ToLower(theme.Name); {
		case err != nil:
			return 0, err
		case name == wanted:
			byName = append(byName, theme.Theme)
		case strings.Contains(" "+name, " "+wanted):
			byNameWord = append(byNameWord, theme.Theme)
		case strings.Contains(" "+strings.ToLower(theme.Words), " "+wanted):
			byLeadingWord = append(byLeadingWord, theme.Theme)
		}
	}
	for _, found := range [][]int{byName, byNameWord, byLeadingWord} {
		if len(found) == 1 {
			return found[0], nil
		}
		if len(found) > 1 {
			return 0, fmt.Errorf("%q fits several themes, such as %d (%s) and %d (%s); give the number",
				text, found[0], names[found[0]], found[1], names[found[1]])
		}
	}
	return 0, reason.New(reason.NoSuchTheme, "no theme has %q in its name or its leading words", text)
}

// FindPeriod gives the first and last day of the result's period with this label, or zero dates.
func (r *Result) FindPeriod(label string) (first, last calendar.Date, err error) {
	for period, err := range Rows[reports.Period](r) {
		if err != nil || strings.EqualFold(period.Period, label) {
			return period.From, period.To, err
		}
	}
	return first, last, nil
}
