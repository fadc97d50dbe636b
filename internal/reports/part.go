package reports

import (
	"context"
	"errors"
	"slices"

	"github.com/themeflow/themeflow/internal/corpus/selection"
	"github.com/themeflow/themeflow/internal/table"
	"github.com/themeflow/themeflow/internal/topics/study"
)

// A Selectability says whether a sheet can be made of some of the articles, and what their dates then choose.
type Selectability int

// The zero value is for a sheet that needs the whole archive.
const (
	NoSelection Selectability = iota
	ByPeriod                  // dates choose rows
	ByArticle                 // dates choose articles
)

// OfPart makes the rows of a [study.Part] that concern a theme, or [AllThemes], and the query's periods.
func (s *Sheet) OfPart(ctx context.Context, of *study.Study, theme int, q selection.Query) table.Parts {
	from := withNames(of)
	if s.asked != nil {
		t, err := s.asked(ctx, from, theme)
		return func(yield func(*table.Table, error) bool) {
			if err != nil {
				yield(nil, err)
				return
			}
			yield(t.Clone(), nil) // a terminal lays it out, and then asks again
		}
	}
	periods := map[table.Cell]bool{}
	for _, p := range of.Cycles.Periods {
		if q.Overlaps(p.First, p.Last) {
			periods[table.Text(p.Label)] = true
		}
	}
	number := table.Integer(int64(theme))
	return func(yield func(*table.Table, error) bool) {
		if len(periods) == 0 {
			yield(nil, errors.New("no period of the result lies within those dates"))
			return
		}
		for part := range s.countParts(from) {
			if s.curves && theme != AllThemes && from.curveTheme(part%perCurve(from)) != theme {
				continue
			}
			t := s.adapted(from, s.rows.part(from, part))
			t.Rows = slices.DeleteFunc(t.Rows, func(row []table.Cell) bool {
				return theme != AllThemes && t.Cell(row, "theme") != number || s.Selects == ByPeriod && !periods[t.Cell(row, "period")]
			})
			t.Drop("peak") // a part has no events
			if err := ctx.Err(); !yield(t, err) || err != nil {
				return
			}
		}
	}
}
