package lifecycle

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/kernel"
	"github.com/themeflow/themeflow/internal/origin"
	"github.com/themeflow/themeflow/internal/parallel"
)

// A groupColumn is an input column as groups of articles.
type groupColumn struct {
	names     []string // largest group first
	ofArticle []int32  // position in names
	// starts is nil unless the cells are lists. An article then has the run of ofArticle from its start to the next one's.
	starts []int32
}

// of gives an article's groups.
func (c groupColumn) of(article int32) []int32 {
	if c.starts == nil {
		return c.ofArticle[article : article+1]
	}
	return c.ofArticle[c.starts[article]:c.starts[article+1]]
}

// readCells makes one group of each whole cell, even of a list.
func readCells(a *corpus.Archive, name string) (groupColumn, error) {
	values, ofArticle, err := a.Column(name)
	return newGroupColumn(values, ofArticle), err
}

// readGroups puts an article in the group of each value that its cell lists. Without a name, there are no groups.
func readGroups(a *corpus.Archive, name string) (groupColumn, error) {
	if name == "" {
		return groupColumn{}, nil
	}
	cells, cellOf, err := a.Column(name)
	if err != nil || !a.HoldsLists(name, cells) {
		return newGroupColumn(cells, cellOf), err
	}
	var values []string
	ofCell, numbers := make([][]int32, len(cells)), map[string]int32{}
	for i, cell := range cells {
		seen := map[string]bool{}
		for _, member := range append(origin.Members(cell), "") {
			key := corpus.ValueKey(member)
			if seen[key] || member == "" && len(seen) > 0 {
				continue
			}
			if _, known := numbers[member]; !known {
				numbers[member], values = int32(len(values)), append(values, member)
			}
			seen[key], ofCell[i] = true, append(ofCell[i], numbers[member])
		}
	}
	var valueOf []int32
	starts := []int32{0}
	for _, cell := range cellOf {
		valueOf = append(valueOf, ofCell[cell]...)
		starts = append(starts, int32(len(valueOf)))
	}
	c := newGroupColumn(values, valueOf)
	c.starts = starts
	return c, nil
}

// compared counts the groups that get curves however long those are, with the pool of the others.
func (c groupColumn) compared() int { return min(len(c.names), leastGroupCurves+1) }

// newGroupColumn joins the values that have one [corpus.ValueKey], under their commonest spelling.
func newGroupColumn(values []string, valueOf []int32) groupColumn {
	counts := make([]int, len(values))
	for _, value := range valueOf {
		counts[value]++
	}
	type group struct {
		name     string
		articles int
		values   []int32
	}
	var groups []*group
	byKey := map[string]*group{}
	commonest := kernel.Sequence(len(values))
	slices.SortStableFunc(commonest, func(a, b int32) int { return counts[b] - counts[a] })
	for _, value := range commonest {
		if counts[value] == 0 {
			break
		}
		name := cmp.Or(strings.Join(strings.Fields(values[value]), " "), BlankGroup)
		key := corpus.ValueKey(name)
		if byKey[key] == nil {
			byKey[key] = &group{name: name}
			groups = append(groups, byKey[key])
		}
		byKey[key].articles += counts[value]
		byKey[key].values = append(byKey[key].values, value)
	}
	slices.SortStableFunc(groups, func(a, b *group) int { return b.articles - a.articles })
	c := groupColumn{ofArticle: make([]int32, len(valueOf))}
	ofValue := make([]int32, len(values))
	for i, g := range groups {
		c.names = append(c.names, g.name)
		for _, value := range g.values {
			ofValue[value] = int32(i)
		}
	}
	for article, value := range valueOf {
		c.ofArticle[article] = ofValue[value]
	}
	return c
}

// addGroups measures each group on its own words. Order lists the articles to measure, as byUnit does.
func (in *labelled) addGroups(ctx context.Context, r *Result, column groupColumn, order []int32) error {
	most := min(MaxGroups, MaxGroupShares/max(1, len(in.themes)))
	names, members := column.split(order, most)
	if len(names) > most {
		r.Warnings = append(r.Warnings, fmt.Sprintf(
			"the column %q has %d values: the %d largest groups are compared, and the rest are pooled as %s",
			r.Options.Group, len(column.names), most, OtherGroups))
	} else if len(names) == 1 {
		r.Warnings = append(r.Warnings, fmt.Sprintf(
			"the column %q has one value, so there are no groups to compare", r.Options.Group))
	}
	c, err := in.newComparison(ctx, r, len(names))
	if err != nil {
		return err
	}
	c.byCluster = in.clustering.divides(column, in.infos)
	room := mostGroupPoints/(len(r.Periods)*(len(in.themes)+1)) - 1
	// A series takes memory for every period, so only those that give curves are kept.
	curveNames, curveMembers := column.split(order, min(most, max(leastGroupCurves, room)))
	r.Groups, r.AllGroups = make([]Group, len(curveNames)), make([]GroupShares, len(names))
	err = parallel.Ranges(ctx, len(names), 1, func(_, g, _ int) {
		group := c.measure(names[g], members[g])
		r.AllGroups[g] = GroupShares{group.Name, group.Total, group.Contrasts}
		if g < len(r.Groups) {
			r.Groups[g] = group
		}
	})
	if err != nil {
		return err
	}
	if last := len(curveNames) - 1; curveNames[last] != names[last] {
		r.Groups[last] = c.measure(OtherGroups, curveMembers[last])
	}
	if slices.ContainsFunc(r.AllGroups, func(g GroupShares) bool { return g.Name != BlankGroup && ClearAsEra(g.Contrasts) }) {
		r.Warnings = append(r.Warnings, fmt.Sprintf(
			"some groups by %q are mostly of other times than the other articles, so what is clear of them may be true only of their times",
			r.Options.Group))
	}
	r.GroupsOf = make([][]int32, len(in.infos))
	for g, articles := range curveMembers {
		for _, article := range articles {
			r.GroupsOf[article] = append(r.GroupsOf[article], int32(g))
		}
	}
	return parallel.Ranges(ctx, len(in.themes), 1, func(_, i, _ int) { rank(r.AllGroups, i, c.wholes[i].share()) })
}

// ClearAsEra reports whether a group clearly differs from the others, but has too few beside it in time to be compared there.
func ClearAsEra(contrasts []GroupContrast) bool {
	return slices.ContainsFunc(contrasts, func(c GroupContrast) bool { return c.Clear && math.IsNaN(c.Alongside) })
}

// GroupsOverlap reports whether some article is in several groups.
func (r *Result) GroupsOverlap() bool {
	return slices.ContainsFunc(r.GroupsOf, func(groups []int32) bool { return len(groups) > 1 })
}

// split shares articles out among their groups, the largest first. Those beyond the most are pooled.
func (c groupColumn) split(articles []int32, most int) (names []string, members [][]int32) {
	all := make([][]int32, len(c.names))
	for _, article := range articles {
		for _, g := range c.of(article) {
			all[g] = append(all[g], article)
		}
	}
	largest := slices.DeleteFunc(kernel.Sequence(len(all)), func(g int32) bool { return len(all[g]) == 0 })
	slices.SortStableFunc(largest, func(a, b int32) int { return len(all[b]) - len(all[a]) })
	named := make([]bool, len(all))
	for _, g := range largest[:min(len(largest), most)] {
		names, members = append(names, c.names[g]), append(members, all[g])
		named[g] = true
	}
	if len(largest) > most {
		names = append(names, OtherGroups)
		members = append(members, slices.DeleteFunc(slices.Clone(articles), func(article int32) bool {
			return !slices.ContainsFunc(c.of(article), func(g int32) bool { return !named[g] })
		}))
	}
	return names, members
}

// divides reports whether there are clusters, and some group has several. Where the groups are
// the clusters, as speakers may be, what sets a cluster apart is no noise, but the thing to be found.
func (c *Clustering) divides(column groupColumn, infos []corpus.Info) bool {
	if c == nil {
		return false
	}
	clusterOf := map[int32]int32{}
	for article, info := range infos {
		if int(info.Original) != article {
			continue
		}
		for _, group := range column.of(int32(article)) {
			if cluster, seen := clusterOf[group]; seen && cluster != c.Of[article] {
				return true
			}
			clusterOf[group] = c.Of[article]
		}
	}
	return false
}

// A comparison holds what every group is set against. Its slices are by theme.
type comparison struct {
	in     *labelled
	result *Result
	times  totals
	wholes []evidence
	byTime [][]evidence
	level  float64
	// byCluster says that clusters are the units of the ranking.
	byCluster bool
}

func (in *labelled) newComparison(ctx context.Context, r *Result, groups int) (*comparison, error) {
	c := &comparison{
		in: in, result: r, times: r.totals(r.times()), level: contrastLevel / float64(len(in.themes)*groups),
		wholes: make([]evidence, len(in.themes)), byTime: make([][]evidence, len(in.themes)),
	}
	return c, parallel.Ranges(ctx, len(in.themes), 1, func(_, i, _ int) {
		c.wholes[i] = r.overall(in.themes[i].Number)
		c.byTime[i] = r.evidenceIn(in.themes[i].Number, c.times)
	})
}

func (c *comparison) measure(name string, articles []int32) Group {
	r := c.result
	group := Group{Name: name, Series: c.in.series(articles, len(r.Periods), r.window), Contrasts: make([]GroupContrast, len(c.wholes))}
	all, uncorrected := group.totals(c.times.bins), group.Uncorrected()
	for i, theme := range c.in.themes {
		own, usual := group.overall(theme.Number), r.usual(c.wholes[i])
		found := GroupContrast{
			Contrast: contrast(theme.Number, own, c.wholes[i], usual, c.level), Alongside: math.NaN(),
			Stated: own.estimate(group.usual(own)), Shrunk: math.NaN(),
		}
		if found.Model = found.Stated; own.corrected() {
			found.Model = uncorrected.Overall(theme.Number)
		}
		if atLeast(own.all.units, leastRankedUnits) && name != OtherGroups && name != BlankGroup {
			if !c.byCluster {
				own = own.byArticle()
			}
			found.trials = own.trials(usual)
		}
		some, rest, amid := alongside(group.evidenceIn(theme.Number, all), c.byTime[i])
		if amid || 2*some.all.words > group.whole.words {
			found.Alongside = max(0, rest.share())
			found.Clear = found.Clear && contrastWith(theme.Number, some, rest, usual, contrastLevel).Clear &&
				(some.share() > found.Alongside) == (found.Share > found.Elsewhere)
		}
		group.Contrasts[i] = found
	}
	return group
}

// times are runs of periods with like numbers of units.
func (s *Series) times() bins {
	runs := s.pooling().plain.join(max(leastClassUnits, s.whole.units/timeClasses))
	timeOf := make([]int, len(s.Volumes))
	for time, run := range runs {
		for period := run.From; period <= run.To; period++ {
			timeOf[period] = time
		}
	}
	return bins{max(1, len(runs)), func(period int) (int, int) { return timeOf[period], timeOf[period] }, true}
}

// alongside keeps the times at which a group has other articles beside it, and weights
// those to as many words as the group has then. Its arguments are by time.
// If such a time lies amid the group's own, and not only at their ends, the group is no era.
func alongside(group, all []evidence) (some, rest evidence, amid bool) {
	hasText := func(e evidence) bool { return e.all.words > 0 }
	for time, own := range group {
		others := all[time].minus(own)
		if hasText(own) && others.all.words >= 1 && atLeast(others.all.units, MinArticles) {
			by := own.all.words / others.all.words
			some = some.plus(own)
			rest = rest.plus(others.weighted(by))
			amid = amid || slices.ContainsFunc(group[:time], hasText) && slices.ContainsFunc(group[time+1:], hasText)
		}
	}
	return some, rest, amid
}
