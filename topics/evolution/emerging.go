package evolution

import (
	"cmp"
	"context"
	"slices"

	"github.com/themeflow/themeflow/internal/progress"
	"github.com/themeflow/themeflow/topics"
)

// emergingCap is the most windows, of the old articles and of the new, that Emerging reads.
const emergingCap = 6000

// Emerging finds what the articles from number firstNew on are about that the
// model, fitted on those before, has no theme for. The new articles are fitted
// as one interval would be. A span of theirs is emerging if the old articles
// lack such text and no theme of the model is close to it. The largest is first.
func Emerging(ctx context.Context, s *topics.Sample, m *topics.Model, firstNew int) ([]EmergingTheme, error) {
	infos, err := s.Archive.Infos()
	if err != nil {
		return nil, err
	}
	var oldWindows, newWindows []int32
	for window, article := range s.Article {
		if int(article) < firstNew {
			oldWindows = append(oldWindows, int32(window))
		} else {
			newWindows = append(newWindows, int32(window))
		}
	}
	emerging := []EmergingTheme{}
	if len(oldWindows) == 0 || len(newWindows) == 0 {
		return emerging, nil
	}
	g := newGrouping(s, spread(newWindows, emergingCap))
	if err := g.fit(progress.Watch(ctx, nil), &tables{}, m.Themes, len(s.Background), m.Options.Seed); err != nil {
		return nil, err
	}
	before := text{newGrouping(s, spread(oldWindows, emergingCap))}
	scratch := make([]float32, len(s.Background))
	for j, members := range g.members {
		words := g.distribution(j)
		if g.generic(j, words) || g.missing(words, before) < birthPart || known(words, m.Themes) {
			continue
		}
		e := EmergingTheme{Subject: g.subject(j, words, s, scratch), First: infos[g.article[members[0]]].Date}
		e.Match(m.Themes, m.Background)
		// The words that are common in all text say nothing of its past.
		marks := slices.DeleteFunc(g.telling(words), func(w topics.Word) bool { return g.ratio(w.Term, before)*rarerBy > 1 })
		e.Before = e.Share * marks.median(func(term int32) float64 { return g.ratio(term, before) })
		for _, i := range members {
			date := infos[g.article[i]].Date
			if date.Compare(e.First) < 0 {
				e.First = date
			}
			if date.Compare(e.Last) > 0 {
				e.Last = date
			}
		}
		emerging = append(emerging, e)
	}
	slices.SortStableFunc(emerging, func(a, b EmergingTheme) int { return cmp.Compare(b.Share, a.Share) })
	return emerging, nil
}

// known reports whether one theme's leading words make up most of the distribution.
func known(words distribution, themes []topics.Theme) bool {
	const most = 0.6
	return slices.ContainsFunc(themes, func(theme topics.Theme) bool { return words.heldBy(theme.Words) > most })
}
