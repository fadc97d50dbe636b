package result

import (
	"context"

	"github.com/themeflow/themeflow/internal/corpus/selection"
	"github.com/themeflow/themeflow/internal/reports"
	"github.com/themeflow/themeflow/internal/terms"
)

// Terms are the uses of some words. Each method gives a table of docs/questions.md, as rows with a field for each column:
//
//	Totals(ctx, byGroup)  uses and rates over all periods, or within each group
//	Trends(ctx, byGroup)  the same for each period
//	Forms(ctx)            the spellings that were found
//	Concordance(ctx)      each use with the text around it, as a sequence
//	Company(ctx)          the words that share their sentences, in each era
//	Themes(ctx)           the themes that hold them
//
// The query's Limit applies to the last four. The field Notices names the queries that have no use.
type Terms = terms.Terms

// The rows that the methods of [Terms] give.
type (
	// A TermCount is a row of Totals or Trends.
	TermCount = reports.TermCount
	// A TermForm is a row of Forms.
	TermForm = reports.TermForm
	// A TermUse is a row of Concordance.
	TermUse = reports.TermUse
	// A TermCompany is a row of Company.
	TermCompany = reports.TermCompany
	// A TermTheme is a row of Themes.
	TermTheme = reports.TermTheme
)

// Terms counts each word or phrase of q.Match in the text that the rest of q selects. The result must stay open while
// they are in use. Adjust may change Cycles, such as the period or the column of groups, for this answer alone.
func (r *Result) Terms(ctx context.Context, q Query, adjust Adjust) (*Terms, error) {
	if !r.isOpen() {
		return nil, errNotOpen
	}
	return terms.Count(ctx, r.stored, selection.Query(q), adjust)
}
