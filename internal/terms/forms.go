package terms

import (
	"cmp"
	"context"
	"slices"
	"sync"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/corpus/selection"
	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/language"
	"github.com/themeflow/themeflow/internal/reports"
)

// Forms gives the spellings that each query found, without capitals and the commonest first. A Limit keeps so many of each.
func (t *Terms) Forms(ctx context.Context) ([]reports.TermForm, error) {
	return perQuery(ctx, t, func(query int, uses selection.Uses) ([]reports.TermForm, error) {
		forms, err := t.forms(ctx, query, uses)
		return firstOf(forms, t.selection.Limit), err
	})
}

func (t *Terms) forms(ctx context.Context, query int, uses selection.Uses) (rows []reports.TermForm, err error) {
	l, err := language.Find(t.archive.Summary().Language)
	if err != nil {
		return nil, err
	}
	var mutex sync.Mutex
	rowOf := map[string]int{}
	hasUse := func(number int) bool { return len(uses[number]) > 0 }
	err = t.archive.EachArticle(ctx, hasUse, func(_, number int, article *corpus.Article) {
		content, counts := display.CodePoints{Text: article.Content()}, map[string]int{}
		for _, use := range uses[number] {
			counts[l.Lower(language.Normalize(singleSpaced(content.Slice(use.Start, use.End))))]++
		}
		mutex.Lock()
		defer mutex.Unlock()
		for form, count := range counts {
			if _, known := rowOf[form]; !known {
				rowOf[form], rows = len(rows), append(rows, reports.TermForm{Query: t.queries[query], Form: form})
			}
			rows[rowOf[form]].Uses += count
			rows[rowOf[form]].Articles++
		}
	})
	slices.SortFunc(rows, func(a, b reports.TermForm) int { return cmp.Or(b.Uses-a.Uses, cmp.Compare(a.Form, b.Form)) })
	return rows, err
}
