package page

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/reports/chart"
	"github.com/themeflow/themeflow/internal/topics"
)

const (
	// quotesAPoint is the most passages shown for one point of a curve.
	quotesAPoint = 3
	// mostQuotedPoints bounds the points of one set of curves that get a passage.
	// Past it, neighbouring periods share one.
	mostQuotedPoints = 6000
	mostGroupPoints  = mostQuotedPoints / 4
	// ampleQuotes is the size of sample up to which weaker and weaker points get more than one passage.
	ampleQuotes = 3000
	// leastFurtherQuotes are added to those of the points, however many these are.
	leastFurtherQuotes = 500
	// bestQuotes is the number of passages on a theme's page.
	bestQuotes = 6
)

// A candidate is a passage with its worth as an example.
type candidate struct {
	*topics.Passage
	worth   float32
	reprint bool
}

// A shortlist holds the best candidates of one point of a curve, best first.
type shortlist [quotesAPoint]candidate

func (s *shortlist) offer(c candidate) {
	for i := range s {
		if s[i].Passage == nil || c.beats(s[i]) {
			s[i], c = c, s[i]
		}
		if c.Passage == nil {
			return
		}
	}
}

// beats puts a reprint last: it is an example only where a point has no other.
func (c candidate) beats(other candidate) bool {
	if c.reprint != other.reprint {
		return other.reprint
	}
	return c.worth > other.worth
}

// A sampler chooses the passages that the page embeds, from their labels alone.
type sampler struct {
	*builder
	// archive and groups hold a shortlist for each period of each curve: a theme's, and a theme's in each drawn group.
	archive, groups [][]shortlist
}

func (b *builder) newSampler(ctx context.Context) (*sampler, error) {
	curves := func(n int) [][]shortlist {
		return slices.Collect(slices.Chunk(make([]shortlist, n*len(b.Periods)), len(b.Periods)))
	}
	drawn := b.drawnGroups()
	s := &sampler{b, curves(len(b.Lines)), curves(len(b.Lines) * drawn)}
	// Each worker takes some of the themes, so a shortlist is offered its passages in order.
	passages := b.study.Labels.Passages
	shares := parallel.Workers()
	return s, parallel.Ranges(ctx, shares, 1, func(_, share, _ int) {
		for i := range passages {
			if uint32(passages[i].Theme)%uint32(shares) == uint32(share) {
				s.offer(&passages[i], drawn)
			}
		}
	})
}

func (s *sampler) offer(p *topics.Passage, drawnGroups int) {
	// An article with a coarse date stands for one of the periods that it may lie in, behind those dated there.
	covered := s.periodsOf(p.Article)
	periods := covered.To - covered.From + 1
	// A long passage makes up more of its point, and has more good sentences to quote.
	const addedWords = 16 // so that length matters little among short passages
	c := candidate{
		Passage: p,
		worth:   p.Quality() * float32(math.Log(float64(addedWords+p.Words))),
		reprint: s.infos[p.Article].Original != p.Article,
	}
	if periods > 1 {
		c.worth /= 2
	}
	period := covered.From + int(p.Article)%periods
	theme := s.Line(int(p.Theme)).Position
	s.archive[theme][period].offer(c)
	if group := s.groupOfArticle(p.Article); group >= 0 && group < drawnGroups {
		s.groups[theme*drawnGroups+group][period].offer(c)
	}
}

func (b *builder) periodsOf(article int32) periodRange {
	date := b.infos[article].Date
	period := b.Options.Period
	return periodRange{max(0, period.Index(date)-b.Axis.First), min(len(b.Periods)-1, period.Index(date.Last())-b.Axis.First)}
}

func (b *builder) groupsOfArticle(article int32) []int32 {
	if b.GroupsOf == nil {
		return nil
	}
	return b.GroupsOf[article]
}

// groupOfArticle is the one under which an article is quoted, or -1. Of several with curves, the smallest has most need of it.
func (b *builder) groupOfArticle(article int32) int {
	group := -1
	for _, g := range b.groupsOfArticle(article) {
		if group < 0 || int(g) < b.drawnGroups() {
			group = int(g)
		}
	}
	return group
}

// best picks a theme's clearest passage from each of a few ranges of periods that hold equal amounts of it.
func (s *sampler) best(line *chart.Line) (passages []*topics.Passage) {
	var total, before float64
	for _, point := range line.Points {
		total += point.Words
	}
	var parts [bestQuotes]shortlist
	for period, list := range s.archive[line.Position] {
		for _, c := range list {
			if c.Passage != nil {
				parts[min(bestQuotes-1, int(bestQuotes*(before+line.Points[period].Words/2)/total))].offer(c)
			}
		}
		before += line.Points[period].Words
	}
	for rank := range quotesAPoint {
		for _, part := range parts {
			if c := part[rank]; c.Passage != nil && len(passages) < bestQuotes && (!c.reprint || passages == nil) {
				passages = append(passages, c.Passage)
			}
		}
	}
	slices.SortStableFunc(passages, func(a, b *topics.Passage) int {
		return s.infos[a.Article].Date.Compare(s.infos[b.Article].Date)
	})
	return passages
}

// behindPoints returns the best passage of every point, and then further ones, the strongest points' first.
func (s *sampler) behindPoints() (leading, further []*topics.Passage) {
	points := thinned(s.archive, mostQuotedPoints)
	for _, list := range slices.Concat(points, thinned(s.groups, mostGroupPoints)) {
		leading = append(leading, list[0].Passage)
	}
	type rankedList struct {
		shortlist
		strength float64 // beside the theme's mean
	}
	ranked := each(points, func(list shortlist) rankedList {
		line := s.Line(int(list[0].Theme))
		return rankedList{list, line.Points[s.periodsOf(list[0].Article).From].Share / line.Cycle.Share}
	})
	slices.SortStableFunc(ranked, func(a, b rankedList) int { return cmp.Compare(b.strength, a.strength) })
	for _, list := range ranked {
		for _, c := range list.shortlist[1:] {
			if c.Passage != nil && !c.reprint {
				further = append(further, c.Passage)
			}
		}
	}
	return leading, first(max(ampleQuotes-len(leading), leastFurtherQuotes), further)
}

// thinned returns the shortlists that are not empty, with runs of periods pooled until there are few enough.
func thinned(curves [][]shortlist, most int) (points []shortlist) {
	for width := 1; width == 1 || len(points) > most; width += 1 + width/4 {
		points = points[:0]
		for _, lists := range curves {
			for run := range slices.Chunk(lists, width) {
				var pooled shortlist
				for _, list := range run {
					for _, c := range list {
						if c.Passage != nil {
							pooled.offer(c)
						}
					}
				}
				if pooled[0].Passage != nil {
					points = append(points, pooled)
				}
			}
		}
		if len(curves) > 0 && width >= len(curves[0]) {
			break
		}
	}
	return points
}
