package server

import (
	"cmp"
	"fmt"
	"math"
	"net/http"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/corpus/selection"
	"github.com/themeflow/themeflow/internal/kernel"
	"github.com/themeflow/themeflow/internal/language"
	"github.com/themeflow/themeflow/internal/topics/lifecycle"
)

// The lengths of pages and lists.
const (
	passagesAPage = 20
	linesAPage    = 25
	mostValues    = 50
	mostWords     = 12 // of a search's forms, or of its company in one era
)

// A listing is one page of a list.
type listing struct {
	Total int `json:"total"`
	// Skipped counts the items of the earlier pages, and Size those of a full page.
	Skipped int `json:"skipped"`
	Size    int `json:"size"`
	Items   any `json:"items"`
}

// passages come best first or, with order=archive, as the archive has them.
func (v *view) passages(r *http.Request) (any, error) {
	q, errQuery := query(r)
	skip, errPage := skipped(r, passagesAPage)
	if err := cmp.Or(errQuery, errPage); err != nil {
		return nil, err
	}
	if r.FormValue("order") != "archive" {
		q.Limit = math.MaxInt
	}
	all, err := v.Select(r.Context(), q)
	if err != nil {
		return nil, err
	}
	shown := all[min(skip, len(all)):min(skip+passagesAPage, len(all))]
	var sought selection.Uses
	if len(q.Match) > 0 {
		articles := make(selection.Articles, v.Archive().Len())
		for _, p := range shown {
			articles[p.Article] = true
		}
		if sought, err = v.Uses(r.Context(), q.Match, articles); err != nil {
			return nil, err
		}
	}
	items, err := v.page.Passages(shown, sought)
	return listing{len(all), skip, passagesAPage, items}, err
}

// article is the one with an id or, without that, with a number from 1.
func (v *view) article(r *http.Request) (any, error) {
	if id := r.FormValue("id"); id != "" {
		article, err := v.Find(id)
		if err != nil {
			return nil, err
		}
		return v.page.Article(article)
	}
	n, err := number(r, "number")
	if err != nil {
		return nil, err
	}
	if n < 1 || n > v.Archive().Len() {
		return nil, fmt.Errorf("there is no article %d among the %d that there are", n, v.Archive().Len())
	}
	return v.page.Article(n - 1)
}

// curves are those of every theme within the articles that where selects.
func (v *view) curves(r *http.Request) (any, error) {
	q, err := query(r)
	if err != nil {
		return nil, err
	}
	selected, err := selection.Query{Where: q.Where}.Articles(v.Archive())
	if err != nil {
		return nil, err
	}
	return v.page.Curves(r.Context(), selected)
}

// values lists the groups of a column whose names hold what is typed, the largest first.
func (v *view) values(r *http.Request) (any, error) {
	column, err := corpus.FindColumn(v.Archive().Summary().Columns, r.FormValue("column"))
	if err != nil {
		return nil, err
	}
	names, _, err := lifecycle.Split(v.Archive(), column, kernel.Sequence(v.Archive().Len()))
	typed := language.Fold(r.FormValue("typed"))
	names = slices.DeleteFunc(names, func(name string) bool { return !strings.Contains(language.Fold(name), typed) })
	return names[:min(len(names), mostValues)], err
}
