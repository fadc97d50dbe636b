package result

import (
	"cmp"
	"context"
	"errors"

	"github.com/themeflow/themeflow/internal/corpus/selection"
	"github.com/themeflow/themeflow/internal/job"
	"github.com/themeflow/themeflow/internal/reports"
	"github.com/themeflow/themeflow/internal/table"
	"github.com/themeflow/themeflow/internal/topics"
)

// A GroupWord is a word that one group uses more than the others do, within a theme's passages. docs/questions.md lists its fields.
type GroupWord = reports.GroupWord

// Select measures the articles that a query selects in the result in dir, on their own words, and gives one of their tables.
// Adjust may change Cycles, such as the period or the column of groups, for this answer alone. The query's Limit has no effect.
func Select[R Trend | Period | Group | GroupTrend | GroupWord](ctx context.Context, dir string, q Query, adjust Adjust) (rows []R, err error) {
	if len(q.Match) > 0 {
		return nil, errors.New("curves are of articles that dates and columns select, and Match selects text")
	}
	if q.Theme < 0 {
		return nil, topics.NoTheme(q.Theme)
	}
	part := job.Part{Query: selection.Query(q), Adjust: adjust}
	err = job.Select(ctx, dir, reports.SheetOf[R](), cmp.Or(q.Theme, reports.AllThemes), part, func(parts table.Parts, _ []string) error {
		for row, err := range table.Rows[R](parts) {
			if err != nil {
				return err
			}
			rows = append(rows, row)
		}
		return nil
	})
	return rows, err
}
