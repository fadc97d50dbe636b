package store

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/corpus/selection"
	"github.com/themeflow/themeflow/internal/reports"
	"github.com/themeflow/themeflow/internal/topics"
)

// Passages gives the passages that a query picks, with their text: best first if
// it has a limit, and otherwise in the order of the archive.
func (r *Result) Passages(ctx context.Context, q selection.Query) iter.Seq2[reports.Quotation, error] {
	return func(yield func(reports.Quotation, error) bool) {
		passages, err := r.Select(ctx, q)
		names, source := r.Names(), articleSource{archive: r.archive}
		for len(passages) > 0 && err == nil {
			// Passages of one article that come in order are cut in one pass over its text.
			n := 1
			for n < len(passages) && passages[n].Article == passages[0].Article && passages[n].Start >= passages[n-1].End {
				n++
			}
			var article corpus.Article
			if article, err = source.first(passages); err != nil {
				break
			}
			for _, quotation := range reports.Quote(article, passages[:n], names, false) {
				if !yield(quotation, nil) {
					return
				}
			}
			passages = passages[n:]
			err = ctx.Err()
		}
		if err != nil {
			yield(reports.Quotation{}, err)
		}
	}
}

// Select gives what [Result.Passages] does, without the text.
func (r *Result) Select(ctx context.Context, q selection.Query) ([]topics.Passage, error) {
	chosen, err := q.Articles(r.archive)
	if err != nil {
		return nil, err
	}
	if len(q.Match) == 0 {
		return r.pick(ctx, q, func(p topics.Passage) bool { return chosen.Has(int(p.Article)) })
	}
	uses, err := r.Uses(ctx, q.Match, chosen)
	if err != nil {
		return nil, err
	}
	return r.pick(ctx, q, func(p topics.Passage) bool { return uses.Within(int(p.Article), p.Start, p.End) })
}

// Labelled gives the passages of some articles, without their text and in the order of the archive. Theme 0 stands for all themes.
func (r *Result) Labelled(ctx context.Context, theme int, among selection.Articles) (topics.Labels, error) {
	passages, err := r.pick(ctx, selection.Query{Theme: theme}, func(p topics.Passage) bool { return among.Has(int(p.Article)) })
	return topics.Labels{Passages: passages}, err
}

func (r *Result) pick(ctx context.Context, q selection.Query, accept filter) ([]topics.Passage, error) {
	if r.inOrder != nil && q.Theme == 0 && q.Limit <= 0 {
		return slices.DeleteFunc(slices.Clone(r.inOrder), func(p topics.Passage) bool { return !accept(p) }), nil
	}
	var lists [][]topics.Passage
	found := 0
	for _, theme := range r.ranking.themes {
		if q.Theme == 0 || q.Theme == theme.number {
			list, err := r.ranking.best(ctx, theme, q.Limit, accept)
			if err != nil {
				return nil, err
			}
			lists = append(lists, list)
			found += len(list)
		}
	}
	if len(lists) == 0 {
		return nil, topics.NoTheme(q.Theme)
	}
	if q.Limit <= 0 {
		all := slices.Concat(lists...)
		slices.SortFunc(all, func(a, b topics.Passage) int {
			return cmp.Or(cmp.Compare(a.Article, b.Article), cmp.Compare(a.Start, b.Start))
		})
		return all, nil
	}
	picked := make([]topics.Passage, 0, found)
	for turn := 0; len(lists) > 0 && len(picked) < q.Limit; turn++ {
		lists = slices.DeleteFunc(lists, func(list []topics.Passage) bool { return len(list) <= turn })
		for _, list := range lists {
			picked = append(picked, list[turn])
		}
	}
	return picked[:min(len(picked), q.Limit)], nil
}

// An articleSource reads a whole block where many passages in a row lie in it.
type articleSource struct {
	archive *corpus.Archive
	from    int
	block   []corpus.Article
}

// first gives the article of the first of the passages.
func (s *articleSource) first(passages []topics.Passage) (corpus.Article, error) {
	const many = 8
	number := int(passages[0].Article)
	if number < s.from || number >= s.from+len(s.block) {
		block := s.archive.BlockOf(number)
		if len(passages) < many || s.archive.BlockOf(int(passages[many-1].Article)) != block {
			return s.archive.Article(number)
		}
		articles, err := s.archive.ReadArticles(block)
		if err != nil {
			return corpus.Article{}, err
		}
		s.from, _ = s.archive.BlockRange(block)
		s.block = articles
	}
	return s.block[number-s.from], nil
}

// Article gives a whole article, cut into its passages and the background between them.
func (r *Result) Article(ctx context.Context, id string) iter.Seq2[reports.Quotation, error] {
	return func(yield func(reports.Quotation, error) bool) {
		pieces, err := r.cutArticle(ctx, id)
		if err != nil {
			yield(reports.Quotation{}, err)
		}
		for _, piece := range pieces {
			if !yield(piece, nil) {
				return
			}
		}
	}
}

// Find gives the number of the article with an id.
func (r *Result) Find(id string) (int, error) {
	number, found, err := r.archive.Find(id)
	if err == nil && !found {
		number, found, err = r.archive.Find(strings.TrimPrefix(id, "'")) // as CSV guards an id that looks like a formula
	}
	if err == nil && !found {
		err = fmt.Errorf("no article has the id %q; the ids are in %s", id, ArticlesName)
	}
	return number, err
}

func (r *Result) cutArticle(ctx context.Context, id string) ([]reports.Quotation, error) {
	number, err := r.Find(id)
	if err != nil {
		return nil, err
	}
	article, err := r.archive.Article(number)
	if err != nil {
		return nil, err
	}
	passages, err := r.pick(ctx, selection.Query{}, func(p topics.Passage) bool { return int(p.Article) == number })
	if err != nil {
		return nil, err
	}
	return reports.Quote(article, passages, r.Names(), true), nil
}
