// Package terms answers questions about words from an open result: how often they are
// used, by whom, in what forms, lines and company, and in which themes.
//
// The methods of [Terms] are public through package result. What only the commands and the server need is a function.
package terms

import (
	"context"
	"slices"
	"sort"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/corpus/search"
	"github.com/themeflow/themeflow/internal/corpus/selection"
	"github.com/themeflow/themeflow/internal/reason"
	"github.com/themeflow/themeflow/internal/store"
	"github.com/themeflow/themeflow/internal/topics"
	"github.com/themeflow/themeflow/internal/topics/lifecycle"
)

// Terms holds the uses of some queries in a selection of a result, which must stay open. It is safe for concurrent use.
type Terms struct {
	// Notices name the queries that have no use, with words like them, and doubts about the periods or the clusters.
	Notices []reason.Reason

	result    *store.Result
	archive   *corpus.Archive
	selection selection.Query
	queries   []string
	frame     *lifecycle.Frame
	group     string
	excerpt   string
	// articles are those that the dates and columns select, as a list and as a set.
	articles []int32
	selected selection.Articles
	// ofTheme has the passages of the selection's theme, if it has one.
	ofTheme topics.Labels
	counts  [][]int32 // by query and article
}

// Count searches the text that q selects for each query of its Match. Adjust, if not nil, may change the result's Cycles.
func Count(ctx context.Context, r *store.Result, q selection.Query, adjust store.Adjust) (*Terms, error) {
	t := &Terms{result: r, archive: r.Archive(), selection: q}
	s, err := r.Search(q.Match)
	if err != nil {
		return nil, err
	}
	t.queries = s.Queries
	if err := t.layOut(adjust); err != nil {
		return nil, err
	}
	if err := t.selectText(ctx); err != nil {
		return nil, err
	}
	if err := t.count(ctx, s); err != nil {
		return nil, err
	}
	where := "the archive"
	if t.selected != nil || q.Theme != 0 || t.excerpt != "" {
		where = "the text that was selected"
	}
	for query, counts := range t.counts {
		if slices.Max(counts) == 0 {
			notice, err := s.NoUse(query, where)
			if err != nil {
				return nil, err
			}
			t.Notices = append(t.Notices, notice)
		}
	}
	return t, t.noteClosedForms(ctx)
}

func (t *Terms) layOut(adjust store.Adjust) error {
	settings, err := t.result.Settings()
	if err != nil {
		return err
	}
	if err := adjust.Apply(&settings, "Cycles"); err != nil {
		return err
	}
	if settings.Cycles.Group != "" {
		if t.group, err = corpus.FindColumn(t.archive.Summary().Columns, settings.Cycles.Group); err != nil {
			return err
		}
	}
	settings.Cycles.Measure = lifecycle.OfWords
	if t.frame, err = lifecycle.NewFrame(t.archive, nil, nil, settings.Cycles); err != nil {
		return err
	}
	t.excerpt, t.Notices = settings.Excerpt, reason.Each(reason.DoubtfulTrends, t.frame.Warnings...)
	return nil
}

func (t *Terms) selectText(ctx context.Context) (err error) {
	if t.selected, err = t.selection.Articles(t.archive); err != nil {
		return err
	}
	t.articles = make([]int32, 0, t.archive.Len())
	for article := range t.archive.Len() {
		if t.selected.Has(article) {
			t.articles = append(t.articles, int32(article))
		}
	}
	if summary := t.archive.Summary(); len(t.articles) == 0 {
		return reason.New(reason.NothingSelected, "no article is selected; the archive runs from %s to %s", summary.First, summary.Last)
	}
	if t.selection.Theme != 0 {
		t.ofTheme, err = t.result.Labelled(ctx, t.selection.Theme, t.selected)
	}
	return err
}

func (t *Terms) count(ctx context.Context, s *search.Search) error {
	t.counts = make([][]int32, len(t.queries))
	for query := range t.counts {
		t.counts[query] = make([]int32, t.archive.Len())
	}
	wanted := t.selected.Has
	if t.selection.Theme != 0 {
		wanted = func(article int) bool { return len(t.ofTheme.Of(article)) > 0 }
	}
	return s.Each(ctx, wanted, func(article int, r search.Found) {
		for query, counts := range t.counts {
			counts[article] = int32(r.Count(query))
			if t.selection.Theme != 0 {
				counts[article] = int32(len(t.inTheme(article, r.Places(query))))
			}
		}
	})
}

// inTheme leaves out the uses that lie outside the selection's theme.
func (t *Terms) inTheme(article int, uses []corpus.Place) []corpus.Place {
	if t.selection.Theme == 0 || len(uses) == 0 {
		return uses
	}
	own := t.ofTheme.Of(article)
	return slices.DeleteFunc(uses, func(use corpus.Place) bool { return themeAt(own, use.Start) == 0 })
}

// withUses gives the articles in which a query was counted.
func (t *Terms) withUses(query int) selection.Articles {
	articles := make(selection.Articles, t.archive.Len())
	for article, count := range t.counts[query] {
		articles[article] = count > 0
	}
	return articles
}

// uses finds again where a query's uses lie in some articles. Counting keeps no places, which can be many.
func (t *Terms) uses(ctx context.Context, query int, among selection.Articles) (selection.Uses, error) {
	uses, err := t.result.Uses(ctx, t.queries[query:query+1], among)
	for article := range uses {
		uses[article] = t.inTheme(article, uses[article])
	}
	return uses, err
}

// perQuery joins the rows that each query's uses give.
func perQuery[R any](ctx context.Context, t *Terms, rowsOf func(query int, uses selection.Uses) ([]R, error)) (all []R, err error) {
	for query := range t.queries {
		uses, err := t.uses(ctx, query, t.withUses(query))
		if err != nil {
			return nil, err
		}
		rows, err := rowsOf(query, uses)
		if err != nil {
			return nil, err
		}
		all = append(all, rows...)
	}
	return all, nil
}

// themeAt gives the theme at a code point among one article's passages, or 0 for the background.
func themeAt(p []topics.Passage, point int32) int32 {
	if i := sort.Search(len(p), func(i int) bool { return p[i].End > point }); i < len(p) && p[i].Start <= point {
		return p[i].Theme
	}
	return 0
}

// firstOf keeps all rows unless the limit is positive.
func firstOf[R any](rows []R, limit int) []R {
	if limit <= 0 {
		return rows
	}
	return rows[:min(limit, len(rows))]
}
