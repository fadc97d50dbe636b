package lifecycle

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/kernel"
	"github.com/themeflow/themeflow/internal/reason"
)

// A Clustering makes the values of a column, such as speakers, the independent units.
type Clustering struct {
	// Of holds each article's cluster. A reprint is in its original's, since it is no evidence of its own.
	Of []int32
	// Count is the number of clusters, and Effective Kish's number of equal ones that they are worth.
	Count     int
	Effective float64
	// Blank counts the articles without a value, which are one cluster, and Moved the reprints whose own value differs.
	Blank, Moved int

	values int // bounds the clusters' numbers
}

// readClustering is nil without a column.
func readClustering(a *corpus.Archive, infos []corpus.Info, o Options) (*Clustering, error) {
	if o.Cluster == "" {
		return nil, nil
	}
	column, err := readCells(a, o.Cluster)
	if err != nil {
		return nil, err
	}
	return newClustering(column, infos, o)
}

func newClustering(column groupColumn, infos []corpus.Info, o Options) (*Clustering, error) {
	c := &Clustering{Of: make([]int32, len(infos)), values: len(column.names)}
	blank := int32(slices.Index(column.names, BlankGroup))
	sizes := make([]float64, len(column.names))
	for article, info := range infos {
		cluster := column.ofArticle[info.Original]
		c.Of[article] = cluster
		sizes[cluster] += o.Measure.Of(Volume{Articles: 1, Words: float64(info.Words)})
		if cluster == blank {
			c.Blank++
		}
		if cluster != column.ofArticle[article] {
			c.Moved++
		}
	}
	var all sums
	for _, size := range sizes {
		if size > 0 {
			all.addUnit(size, size, 1)
		}
	}
	c.Count, c.Effective = int(all.units), evidence{all: all}.size()
	switch {
	case c.Count < MinClusters:
		return nil, reason.New(reason.TooFewClusters, "the column %q makes %s, and an interval needs %d",
			o.Cluster, display.Count(c.Count, "cluster"), MinClusters)
	case c.Effective < LeastEffectiveClusters:
		return nil, reason.New(reason.TooFewClusters, "one value of the column %q, %q, holds most of the %s, so its clusters give no interval",
			o.Cluster, column.names[slices.Index(sizes, slices.Max(sizes))], o.Measure)
	}
	return c, nil
}

// Warnings say what a reader of the intervals must know about the clusters of a column.
func (c *Clustering) Warnings(column string) (warnings []string) {
	if c == nil {
		return nil
	}
	warn := func(applies bool, format string, values ...any) {
		if applies {
			warnings = append(warnings, fmt.Sprintf(format, values...))
		}
	}
	warn(c.Effective < fewClusters, "the %s of %q are worth %.0f of equal size: so few give wide intervals, and little stands out from noise",
		display.Count(c.Count, "cluster"), column, c.Effective)
	warn(c.Blank > 0, "the column %q is blank in %s, taken together as one cluster", column, display.Count(c.Blank, "article"))
	warn(c.Moved > 0, "a reprint is in the cluster of its original, which has another value of %q for %s", column, display.Count(c.Moved, "reprint"))
	return warnings
}

// A clusterPart is a cluster's y words of a theme among its n words.
type clusterPart struct {
	cluster int32
	y, n    float64
}

// clusterSums are a weighted sum of bins. A cluster may lie in several, so its squares do not add up as those of
// [sums] do. The terms are kept instead, and added up only for an interval or a test. Nil stands for no clusters.
type clusterSums struct {
	of *clusteredTheme
	// A bin has parts. Any other sum is first + by·second.
	parts         []clusterPart
	first, second *clusterSums
	by            float64
}

// A clusteredTheme is what all the sums of one theme share.
type clusteredTheme struct {
	clusters int
	// correlation is that of two articles of one cluster, over the whole series.
	correlation float64
}

func (c *clusterSums) plus(by float64, other *clusterSums) *clusterSums {
	if other == nil {
		return c
	}
	return &clusterSums{of: other.of, first: c, second: other, by: by}
}

// each visits the parts of every term, with the term's weight.
func (c *clusterSums) each(by float64, visit func(by float64, parts []clusterPart)) {
	for ; c != nil; c = c.first {
		visit(by, c.parts)
		c.second.each(by*c.by, visit)
	}
}

// totals has one part for each cluster, some of which may be empty.
func (c *clusterSums) totals() []clusterPart {
	if c.second == nil {
		return c.parts
	}
	totals := make([]clusterPart, c.of.clusters)
	c.each(1, func(by float64, parts []clusterPart) {
		for _, p := range parts {
			totals[p.cluster].y += by * p.y
			totals[p.cluster].n += by * p.n
		}
	})
	return totals
}

// addClusters orders a series' articles by cluster. Order lists its articles.
func (in *labelled) addClusters(s *Series, order []int32) {
	if in.clustering == nil {
		return
	}
	s.clusters = in.clustering.values
	s.byCluster = kernel.Sequence(len(order))
	for at, number := range order {
		s.articles[at].cluster = in.clustering.Of[number]
	}
	slices.SortStableFunc(s.byCluster, func(a, b int32) int { return cmp.Compare(s.articles[a].cluster, s.articles[b].cluster) })
}

// tallyClusters sums a theme by cluster in each bin. It is nil without clusters.
func (s *Series) tallyClusters(theme int, into bins) []clusterSums {
	if s.byCluster == nil {
		return nil
	}
	own := make([]float32, len(s.articles))
	for _, p := range s.parts[theme] {
		own[p.article] = p.words
	}
	add := func(parts []clusterPart, at int32, weight float64) []clusterPart {
		a := s.articles[at]
		if len(parts) == 0 || parts[len(parts)-1].cluster != a.cluster {
			parts = append(parts, clusterPart{cluster: a.cluster})
		}
		parts[len(parts)-1].y += weight * float64(own[at])
		parts[len(parts)-1].n += weight * float64(a.words)
		return parts
	}
	tallies := make([]clusterSums, into.count)
	var whole []clusterPart
	for _, at := range s.byCluster {
		whole = add(whole, at, 1)
		date := &s.dates[s.articles[at].date]
		for offset, weight := range date.weights {
			for bin, last := into.of(date.first + offset); bin <= last; bin++ {
				tallies[bin].parts = add(tallies[bin].parts, at, weight)
			}
		}
	}
	of := &clusteredTheme{clusters: s.clusters}
	overall := evidence{theme: s.wholes[theme], all: s.whole}
	if d := overall.designOf(whole, 0); d.members > 1 {
		of.correlation = min(1, max(0, (d.ownEffect-1)/(d.members-1)))
	}
	for i := range tallies {
		tallies[i].of = of
	}
	return tallies
}

// A clusterDesign says what clusters cost a share.
type clusterDesign struct {
	// ownEffect is the share's variance over clusters, divided by that over articles. It is 0 where neither shows.
	ownEffect float64
	// effect is that ratio shrunk toward the theme's usual one. It is never under 1.
	effect float64
	// members is the effective number of articles in a cluster, and freedom the variance's degrees of freedom.
	members, freedom float64
	enough           bool
}

func (e evidence) design() clusterDesign {
	return e.designOf(e.clusters.totals(), e.clusters.of.correlation)
}

// designOf takes the variance as Σ (y-pn)²/(1-n/N) / N² over clusters, which is Bell and McCaffrey's correction for few of them.
func (e evidence) designOf(clusters []clusterPart, correlation float64) clusterDesign {
	p, total := e.labelledShare(), e.all.words
	var theme, all sums
	var scatter float64
	for _, c := range clusters {
		if c.n > rounding*total {
			theme.addUnit(c.y, c.n, 1)
			all.addUnit(c.n, c.n, 1)
			scatter += (c.y - p*c.n) * (c.y - p*c.n) / max(rounding, 1-c.n/total)
		}
	}
	size := evidence{all: all}.size()
	d := clusterDesign{members: max(1, e.size()/size), freedom: max(1, size-1)}
	d.enough = all.units >= MinClusters && atLeast(size, LeastEffectiveClusters)
	carriers := 0.0
	if dispersion, _ := e.ownDispersion(); dispersion > rounding && size > leastSize {
		d.ownEffect = scatter / (total * total) / (dispersion * p * (1 - p) / e.size())
		carriers = min(theme.words*theme.words/theme.squares, size-1)
	}
	usual := 1 + (d.members-1)*correlation
	if size <= leastSize {
		usual = d.members // one cluster shows nothing of the others
	}
	d.effect = max(1, shrunk(d.ownEffect, carriers, usual))
	return d
}

// differs is the p-value of the test that two sets of articles have one share. With clusters
// it takes the sets as independent, which errs toward silence where they have clusters in common.
func differs(a, b evidence, usual float64) float64 {
	first, second := a.trials(usual), b.trials(usual)
	if a.clusters == nil || b.clusters == nil {
		return differ(first, second)
	}
	one, other := a.design(), b.design()
	if !one.enough || !other.enough {
		return 1
	}
	// Welch and Satterthwaite's degrees of freedom, for variances in proportion to 1/n.
	part := second.n / (first.n + second.n)
	t := distuv.StudentsT{Sigma: 1, Nu: 1 / (part*part/one.freedom + (1-part)*(1-part)/other.freedom)}
	return 2 * t.CDF(-math.Sqrt(max(0, gain(first, second))))
}

// joinAlike takes out, weakest first, the cuts that do not hold over clusters. The search for cuts adds up
// the steps' evidence, and so counts a cluster once for each step that it lies in.
func (h *history) joinAlike(ends []int, penalty float64) []int {
	starts := append([]int{0}, ends...)
	run := func(i int) evidence {
		return h.over(Stretch{h.forPhases[starts[i]].From, h.forPhases[starts[i+1]-1].To})
	}
	for len(starts) > 2 {
		values := make([]float64, len(starts)-2)
		for i := range values {
			values[i] = differs(run(i), run(i+1), h.usual)
		}
		weakest := slices.Index(values, slices.Max(values))
		if weakest < 0 || values[weakest] < chiSquareTail(penalty) {
			break
		}
		starts = slices.Delete(starts, weakest+1, weakest+2)
	}
	return starts[1:]
}
