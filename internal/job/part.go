package job

import (
	"context"
	"errors"
	"slices"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/corpus/selection"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/reports"
	"github.com/themeflow/themeflow/internal/store"
	"github.com/themeflow/themeflow/internal/table"
	"github.com/themeflow/themeflow/internal/topics"
	"github.com/themeflow/themeflow/internal/topics/study"
)

// A Part is some of a result's articles.
type Part struct {
	selection.Query
	// Grouped asks for their groups.
	Grouped bool
	// Adjust may change Cycles, such as the period or the column of groups.
	Adjust store.Adjust
}

// LoadPart gives the [study.Part] of a result. The caller closes its Archive.
func LoadPart(ctx context.Context, dir string, p Part) (*study.Study, error) {
	return load(ctx, dir, p.study)
}

func (p Part) study(ctx context.Context, old *store.Contents) (*study.Study, error) {
	if err := p.Adjust.Apply(&old.Settings, "Cycles"); err != nil {
		return nil, err
	}
	o := old.Settings.Options
	if !p.Grouped {
		o.Cycles.Group = ""
	} else if o.Cycles.Group == "" {
		return nil, reason.New(reason.NoGroupColumn, "this result compares no groups")
	}
	selected, err := p.Articles(old.Archive)
	if err != nil {
		return nil, err
	}
	return study.Part(ctx, old.Archive, old.Fitted, old.Edits, o, selected.Has)
}

// Select makes a table of a part of the result in dir, for a theme or [reports.AllThemes], and hands it to use with the warnings of its curves.
// Where the table has periods, the part's dates choose among those, so each row is what it would be without them.
func Select(ctx context.Context, dir string, sheet *reports.Sheet, theme int, part Part, use func(table.Parts, []string) error) error {
	if sheet.Selects == reports.NoSelection {
		return reason.New(reason.WholeArchiveTable, "the table %s is of the whole archive, under the result's own settings", sheet.Name)
	}
	if theme == 0 && sheet.Selects == reports.ByArticle {
		return reason.New(reason.NoSuchTheme, "the table %s is of themes, and 0 is the background", sheet.Name)
	}
	if err := errors.Join(part.From.Check(), part.To.Check()); err != nil {
		return err
	}
	asked := part.Query
	part.Grouped = sheet.OfGroups()
	if sheet.Selects == reports.ByPeriod {
		part.From, part.To = calendar.Date{}, calendar.Date{}
	}
	s, err := LoadPart(ctx, dir, part)
	if err != nil {
		return err
	}
	defer s.Archive.Close()
	if theme > 0 && !slices.ContainsFunc(s.Themes, func(t topics.Theme) bool { return t.Number == theme }) {
		return topics.NoTheme(theme)
	}
	return use(sheet.OfPart(ctx, s, theme, asked), s.Warnings())
}
