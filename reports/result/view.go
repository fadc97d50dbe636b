package result

import (
	"io"
	"strings"

	"github.com/themeflow/themeflow/corpus/calendar"
	"github.com/themeflow/themeflow/reports"
)

// A View is a table of a result, whole or for one theme.
type View struct {
	// Table is a name that [Result.Parts] takes.
	Table string
	// Theme is empty, or a text that [Result.FindTheme] takes.
	Theme string
}

// Print writes a view. As CSV, a whole table is the same as its file.
func (r *Result) Print(w io.Writer, format reports.Format, v View) error {
	theme := reports.AllThemes
	if v.Theme != "" {
		var err error
		if theme, err = r.FindTheme(v.Theme); err != nil {
			return err
		}
	}
	return reports.WriteView(w, format, v.Table, theme, r.Parts(v.Table))
}

// FindPeriod gives the first and last day of the result's period with this label, or zero dates.
func (r *Result) FindPeriod(label string) (first, last calendar.Date, err error) {
	periods, err := r.Table("periods")
	if err != nil {
		return first, last, err
	}
	for row := range periods.Rows {
		if strings.EqualFold(periods.Text(row, "period"), label) {
			if first, err = calendar.Parse(periods.Text(row, "from")); err == nil {
				last, err = calendar.Parse(periods.Text(row, "to"))
			}
			break
		}
	}
	return first, last, err
}
