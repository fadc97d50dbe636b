package terms

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"strings"
	"unicode"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/corpus/selection"
	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/reports"
)

// contextPoints is the most code points on either side of a use: some fifteen English words.
const contextPoints = 90

// Concordance gives the uses with the text around them, query by query in the order of the archive.
// With a Limit, it gives so many of each query's, evenly spaced among them all.
func (t *Terms) Concordance(ctx context.Context) iter.Seq2[reports.TermUse, error] {
	return func(yield func(reports.TermUse, error) bool) {
		for query := range t.queries {
			articles, picked := t.spaced(query)
			more, err := t.concordance(ctx, query, articles, picked, func(use reports.TermUse) bool { return yield(use, nil) })
			if err != nil {
				yield(reports.TermUse{}, err)
			}
			if !more {
				return
			}
		}
	}
}

// Lines gives a page of the first query's whole concordance: at most so many lines after those skipped. It also counts them all.
func Lines(ctx context.Context, t *Terms, skipped, most int) (lines []reports.TermUse, total int, err error) {
	total = t.total(0)
	articles, picked := t.pick(0, min(most, total-skipped), func(line int) int { return skipped + line })
	_, err = t.concordance(ctx, 0, articles, picked, func(line reports.TermUse) bool {
		lines = append(lines, line)
		return true
	})
	return lines, total, err
}

func (t *Terms) concordance(ctx context.Context, query int, articles selection.Articles, picked map[int][]int,
	yield func(reports.TermUse) bool,
) (more bool, err error) {
	uses, err := t.uses(ctx, query, articles)
	if err != nil {
		return false, err
	}
	labels, err := t.result.Labelled(ctx, 0, articles)
	if err != nil {
		return false, err
	}
	columns := t.archive.Summary().Columns
	for number, places := range uses {
		if len(places) == 0 {
			continue
		}
		article, err := t.archive.Article(number)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return false, err
		}
		content, own := display.CodePoints{Text: article.Content()}, labels.Of(number)
		row := reports.TermUse{
			Query: t.queries[query], ID: article.ID, Date: article.Date.String(), Title: article.Title,
			Others: reports.InputValues(article, columns),
		}
		for i, place := range places {
			if picked != nil && !slices.Contains(picked[number], i) {
				continue
			}
			row.Theme, row.Start, row.End = themeAt(own, place.Start), place.Start, place.End
			row.Left, row.Match, row.Right = around(&content, place)
			if !yield(row) {
				return false, nil
			}
		}
	}
	return true, nil
}

func (t *Terms) total(query int) (uses int) {
	for _, count := range t.counts[query] {
		uses += int(count)
	}
	return uses
}

// spaced picks the middle use of each of Limit equal runs. The positions are nil if all uses are wanted.
func (t *Terms) spaced(query int) (articles selection.Articles, picked map[int][]int) {
	total, limit := t.total(query), t.selection.Limit
	if limit <= 0 || limit >= total {
		return t.withUses(query), nil
	}
	return t.pick(query, limit, func(run int) int { return (2*run + 1) * total / (2 * limit) })
}

// pick takes n uses by their rising ranks among all. It gives their articles, and their positions among each article's uses.
func (t *Terms) pick(query, n int, rank func(int) int) (articles selection.Articles, picked map[int][]int) {
	articles, picked = make(selection.Articles, t.archive.Len()), map[int][]int{}
	article, before := 0, 0
	for i := range n {
		use := rank(i)
		for ; use >= before+int(t.counts[query][article]); article++ {
			before += int(t.counts[query][article])
		}
		articles[article], picked[article] = true, append(picked[article], use-before)
	}
	return articles, picked
}

// around gives a use and the text on either side, each on one line. A word that the limit cuts is left out.
func around(content *display.CodePoints, use corpus.Place) (left, match, right string) {
	left = singleSpaced(content.Slice(max(0, use.Start-contextPoints), use.Start))
	if space := strings.IndexByte(left, ' '); use.Start > contextPoints && space >= 0 && space < len(left)/2 {
		left = left[space:]
	}
	right = content.Slice(use.End, use.End+contextPoints)
	isCut := content.Slice(use.End+contextPoints, use.End+contextPoints+1) != ""
	right = singleSpaced(right)
	if space := strings.LastIndexByte(right, ' '); isCut && space > len(right)/2 {
		right = right[:space]
	}
	return strings.TrimLeft(left, " "), singleSpaced(content.Slice(use.Start, use.End)), strings.TrimRight(right, " ")
}

// singleSpaced copies a text with one space for each run of blanks.
func singleSpaced(text string) string {
	var spaced strings.Builder
	afterBlank := false
	for _, r := range text {
		isBlank := unicode.IsSpace(r)
		if !isBlank {
			spaced.WriteRune(r)
		} else if !afterBlank {
			spaced.WriteByte(' ')
		}
		afterBlank = isBlank
	}
	return spaced.String()
}
