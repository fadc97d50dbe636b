package job

import (
	"context"
	"iter"
	"slices"
	"sort"
	"strings"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/corpus/search"
	"github.com/themeflow/themeflow/internal/corpus/selection"
	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/source"
	"github.com/themeflow/themeflow/internal/topics"
)

// titleColumn keeps an article's title, which is part of its excerpt only if it was selected.
const titleColumn = "article_title"

// selectedPlaces gives, by article, the passages of a query's theme, or the sentences around its words, or the parts of both.
func selectedPlaces(ctx context.Context, a *corpus.Archive, l *topics.Labels, q selection.Query, around int) ([][]corpus.Place, error) {
	selected, err := q.Articles(a)
	if err != nil {
		return nil, err
	}
	passages := make([][]corpus.Place, a.Len())
	for _, p := range l.Passages {
		if int(p.Theme) == q.Theme && selected.Has(int(p.Article)) {
			passages[p.Article] = append(passages[p.Article], corpus.Place{Start: p.Start, End: p.End})
		}
	}
	if len(q.Match) == 0 {
		return passages, nil
	}
	words, err := search.New(a, q.Match)
	if err != nil {
		return nil, err
	}
	places, err := selection.FindUses(ctx, words, selected)
	if err != nil {
		return nil, err
	}
	inTheme := func(article int, places []corpus.Place) []corpus.Place {
		if q.Theme == 0 {
			return places
		}
		return overlaps(places, passages[article])
	}
	var block corpus.Block
	for article, uses := range places {
		if places[article] = inTheme(article, uses); places[article] == nil {
			continue
		}
		if article >= block.First+len(block.Articles) {
			if err := a.ReadWords(a.BlockOf(article), &block); err != nil {
				return nil, err
			}
		}
		sentences := block.Articles[article-block.First].Sentences
		places[article] = inTheme(article, sentencesAround(sentences, places[article], around))
	}
	return places, nil
}

// overlaps gives the parts of some places that lie within others, which are in order and apart.
func overlaps(places, within []corpus.Place) (parts []corpus.Place) {
	for _, p := range places {
		first, end := p.Touches(within)
		for i := first; i < end; i++ {
			parts = append(parts, corpus.Place{Start: max(p.Start, within[i].Start), End: min(p.End, within[i].End)})
		}
	}
	return parts
}

// sentencesAround gives the sentences of the uses, with so many on either side. Neighbours are one place.
func sentencesAround(sentences []corpus.Sentence, uses []corpus.Place, around int) (places []corpus.Place) {
	slices.SortFunc(uses, func(a, b corpus.Place) int { return int(a.Start - b.Start) })
	around = min(around, len(sentences))
	taken := -1 // the last sentence of the last place
	for _, use := range uses {
		at := sort.Search(len(sentences)-1, func(i int) bool { return sentences[i].End > use.Start })
		first, last := max(0, at-around), min(len(sentences)-1, at+around)
		if places == nil || first > taken+1 {
			places = append(places, corpus.Place{Start: sentences[first].Start})
		}
		places[len(places)-1].End = sentences[last].End
		taken = last
	}
	return places
}

// excerpts gives each article that has selected places, with those for its text, a paragraph each.
func excerpts(a *corpus.Archive, places [][]corpus.Place) iter.Seq2[source.Given, error] {
	return func(yield func(source.Given, error) bool) {
		for block := range a.Blocks() {
			from, to := a.BlockRange(block)
			if !slices.ContainsFunc(places[from:to], func(of []corpus.Place) bool { return of != nil }) {
				continue
			}
			articles, err := a.ReadArticles(block)
			if err != nil {
				yield(source.Given{}, err)
				return
			}
			for i, article := range articles {
				if places[from+i] != nil && !yield(excerptOf(article, places[from+i]), nil) {
					return
				}
			}
		}
	}
}

func excerptOf(article corpus.Article, places []corpus.Place) source.Given {
	content := display.CodePoints{Text: article.Content()}
	var paragraphs []string
	for _, place := range places {
		paragraphs = append(paragraphs, content.Slice(place.Start, place.End))
	}
	fields := slices.Clone(article.Fields)
	if article.Title != "" {
		fields = append(fields, corpus.Field{Name: titleColumn, Value: article.Title})
	}
	return source.Given{ID: article.ID, Date: article.Date, Text: strings.Join(paragraphs, "\n\n"), Fields: fields}
}
