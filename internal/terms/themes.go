package terms

import (
	"context"
	"maps"
	"slices"

	"github.com/themeflow/themeflow/internal/corpus/selection"
	"github.com/themeflow/themeflow/internal/reports"
	"github.com/themeflow/themeflow/internal/topics"
)

// Themes gives the themes in whose passages each query's uses lie, those with the most first.
// Theme 0 is the background. A Limit keeps so many for each query.
func (t *Terms) Themes(ctx context.Context) ([]reports.TermTheme, error) {
	labels, err := t.result.Labelled(ctx, 0, t.selected)
	if err != nil {
		return nil, err
	}
	infos, err := t.archive.Infos()
	if err != nil {
		return nil, err
	}
	words := map[int32]int{}
	for _, article := range t.articles {
		words[0] += int(infos[article].Words)
	}
	for _, p := range labels.Passages {
		words[p.Theme] += int(p.Words)
		words[0] -= int(p.Words)
	}
	return perQuery(ctx, t, func(query int, uses selection.Uses) ([]reports.TermTheme, error) {
		return firstOf(t.themes(query, uses, &labels, words), t.selection.Limit), nil
	})
}

func (t *Terms) themes(query int, uses selection.Uses, labels *topics.Labels, words map[int32]int) (rows []reports.TermTheme) {
	counts, articles, lastArticle := map[int32]int{}, map[int32]int{}, map[int32]int{}
	total := 0
	for article, places := range uses {
		if len(places) == 0 {
			continue
		}
		own := labels.Of(article)
		total += len(places)
		for len(places) > 0 { // a run of uses in one theme at a time, to spare the maps
			theme, run := themeAt(own, places[0].Start), 1
			for run < len(places) && themeAt(own, places[run].Start) == theme {
				run++
			}
			if counts[theme] += run; counts[theme] == run || lastArticle[theme] != article {
				articles[theme]++
				lastArticle[theme] = article
			}
			places = places[run:]
		}
	}
	names := t.result.Names()
	names[0] = reports.BackgroundName
	for _, theme := range slices.Sorted(maps.Keys(counts)) {
		rows = append(rows, reports.TermTheme{
			Query: t.queries[query], Theme: int(theme), Name: names[int(theme)],
			Uses: counts[theme], Articles: articles[theme], Share: float64(counts[theme]) / float64(total),
			Rate: reports.RateWords * float64(counts[theme]) / float64(words[theme]),
		})
	}
	slices.SortStableFunc(rows, func(a, b reports.TermTheme) int { return b.Uses - a.Uses })
	return rows
}
