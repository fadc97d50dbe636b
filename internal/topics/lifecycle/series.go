package lifecycle

import (
	"math"
	"slices"

	"github.com/themeflow/themeflow/internal/topics/correction"
)

// A Series is a set of articles on the time axis: the archive, or one group.
// Its shares are corrected for the themes that it [Series.Corrects].
// It keeps articles, not points, so its size does not grow with periods times themes.
type Series struct {
	// Volumes has one entry a period.
	Volumes []Volume
	// Total is the volume of all periods together.
	Total Volume
	// Bulk is the periods without those of the archive's stray dates. Events are sought in it.
	Bulk Stretch

	articles []article // an article's reprints follow it
	parts    map[int][]part
	// everything has all the words of each article as its part.
	everything []part
	dates      []placement
	// own, all and whole are the sums of all words: in each period, in its window, and in all periods.
	own, all []sums
	whole    sums
	// wholes has each theme's sums in all periods.
	wholes   map[int]sums
	labelled []float64 // the themes' words in each period's window
	// typical is the dispersion of a small theme in this archive: Σy²/Σyn over all themes.
	typical float64
	ofUses  bool // for a [Counting]
	window  int
	coded   *codedSeries // nil without a correction
	// inWords is nil unless the shares are of articles.
	inWords *Series
	// byCluster orders the articles by their clusters, whose numbers are under clusters. It is nil without any.
	byCluster []int32
	clusters  int
}

// An article is what the sums need to know of one.
type article struct {
	unit    int32 // position of the first of the article and its reprints
	date    int32 // position in Series.dates
	words   float32
	cluster int32
}

// A part is the words that one theme has in one article. Parts are ordered by article.
type part struct {
	article int32
	words   float32
}

// A placement is the periods that a date covers.
type placement struct {
	first   int
	weights []float64 // of each period from first; they sum to 1
}

func (p placement) stretch() Stretch { return Stretch{p.first, p.first + len(p.weights) - 1} }

func (p placement) equal(q placement) bool {
	return p.first == q.first && slices.Equal(p.weights, q.weights)
}

// Curve computes a theme's point in every period. Theme 0 is the background.
// It takes time in proportion to the periods plus the theme's articles.
func (s *Series) Curve(theme int) []Point {
	own, inWindow := s.tallyPeriods(s.parts[theme])
	usual := within(own, s.own, s.usual(s.overall(theme)))
	clusters := s.tallyClusters(theme, sliding(len(s.Volumes), s.window))
	if s.inWords != nil {
		own = s.inWords.tally(s.inWords.parts[theme], sliding(len(s.Volumes), 1))
	}
	none := math.NaN()
	points := make([]Point, len(s.Volumes))
	for period := range points {
		if s.Volumes[period].Words == 0 {
			points[period] = Point{0, none, none, none, none, none}
			continue
		}
		words := inWindow[period].words
		e := evidence{theme: inWindow[period], all: s.all[period]}
		if clusters != nil {
			e.clusters = &clusters[period]
		}
		estimate := e.estimate(s.prior(usual, e))
		points[period] = Point{own[period].words, estimate.Share, estimate.Low, estimate.High, words / float64(s.width(period)), none}
		if theme != 0 {
			points[period].Normalized = words / s.labelled[period]
		}
	}
	if s.Corrects(theme) {
		s.correct(theme, points)
	}
	return points
}

// Window is the periods that a point of a curve is taken over.
func (s *Series) Window(period int) Stretch {
	return Stretch{max(0, period-s.window/2), min(len(s.Volumes)-1, period+(s.window-1)/2)}
}

// width counts the periods in the window around one.
func (s *Series) width(period int) int { return s.Window(period).To - s.Window(period).From + 1 }

// tallyPeriods sums parts in each period, and in the window around it.
func (s *Series) tallyPeriods(parts []part) (own, inWindow []sums) {
	own = s.tally(parts, sliding(len(s.Volumes), 1))
	if s.window == 1 {
		return own, own
	}
	return own, s.tally(parts, sliding(len(s.Volumes), s.window))
}

// Overall is a theme's share of all periods together. Theme 0 is the background.
func (s *Series) Overall(theme int) Estimate {
	overall := s.overall(theme)
	return overall.estimate(s.prior(s.usual(overall), overall))
}

// usual is the dispersion of a theme's whole evidence, shrunk toward that of all themes.
func (s *Series) usual(whole evidence) float64 { return whole.dispersion(s.typical) }

func (s *Series) overall(theme int) evidence {
	whole := totals{bins: single, all: []sums{s.whole}}
	if s.coded != nil {
		whole.sample = s.coded.whole
	}
	return s.asEvidence(theme, []sums{s.wholes[theme]}, whole)[0]
}

// totals are bins with the sums that are the same for every theme.
type totals struct {
	bins
	all    []sums
	sample []correction.Evidence
}

func (s *Series) totals(into bins) totals {
	return totals{into, s.tally(s.everything, into), s.tallySample(into)}
}

// evidenceIn tallies a theme into bins.
func (s *Series) evidenceIn(theme int, into totals) []evidence {
	return s.asEvidence(theme, s.tally(s.parts[theme], into.bins), into)
}

// asEvidence adds to a theme's sums in some bins those of all words, of the coded sample and of the clusters.
func (s *Series) asEvidence(theme int, byBin []sums, into totals) []evidence {
	tallies := make([]evidence, into.count)
	for i, own := range byBin {
		tallies[i] = evidence{theme: own, all: into.all[i]}
	}
	for i, coded := range s.tallyErrors(theme, into.bins, into.sample) {
		tallies[i].coded = coded
	}
	clusters := s.tallyClusters(theme, into.bins)
	for i := range clusters {
		tallies[i].clusters = &clusters[i]
	}
	return tallies
}

// bins send each period to the sums, first to last, that it counts in.
type bins struct {
	count int
	of    func(period int) (first, last int)
	// compared says that the bins will be tested against each other. A unit
	// that lies in several then shares out one unit's evidence among them.
	compared bool
}

// single puts all periods together.
var single = bins{count: 1, of: func(int) (int, int) { return 0, 0 }}

// sliding has one bin a period, which holds the window around that period.
func sliding(periods, width int) bins {
	return bins{count: periods, of: func(period int) (int, int) {
		return max(0, period-(width-1)/2), min(periods-1, period+width/2)
	}}
}

// apart has one bin a period, for tests. Its bins can be added up to those of a run of periods.
func apart(periods int) bins {
	b := sliding(periods, 1)
	b.compared = true
	return b
}

// tally sums parts into bins, with an article and its reprints as one unit.
func (s *Series) tally(parts []part, into bins) []sums {
	totals := make([]sums, into.count)
	var unit unitSums
	for next := 0; next < len(parts); {
		at := int(parts[next].article)
		this := s.articles[at]
		date := &s.dates[this.date]
		if len(date.weights) == 1 && int(this.unit) == at && (at+1 == len(s.articles) || s.articles[at+1].unit != this.unit) {
			// Most units are one article in one period.
			first, last := into.of(date.first)
			for bin := first; bin <= last; bin++ {
				totals[bin].addUnit(float64(parts[next].words), float64(this.words), 1)
			}
			next++
			continue
		}
		for at = int(this.unit); at < len(s.articles) && s.articles[at].unit == this.unit; at++ {
			words := float32(0)
			if next < len(parts) && int(parts[next].article) == at {
				words = parts[next].words
				next++
			}
			unit.add(float64(words), float64(s.articles[at].words), &s.dates[s.articles[at].date], into)
		}
		unit.moveTo(totals, into.compared)
	}
	return totals
}

// unitSums gathers one unit that has several articles, or lies in several periods.
type unitSums struct {
	bins    []unitBin
	touched []int
	article int
}

type unitBin struct {
	words, all float64
	// weight is the largest share of any one article that falls in the bin.
	weight, latestWeight float64
	latest               int
}

func (u *unitSums) add(words, all float64, date *placement, into bins) {
	if u.bins == nil {
		u.bins = make([]unitBin, into.count)
	}
	u.article++
	for i, weight := range date.weights {
		first, last := into.of(date.first + i)
		for at := first; at <= last; at++ {
			bin := &u.bins[at]
			if bin.latest == 0 {
				u.touched = append(u.touched, at)
			}
			if bin.latest != u.article {
				bin.latest, bin.latestWeight = u.article, 0
			}
			bin.latestWeight += weight
			bin.weight = max(bin.weight, bin.latestWeight)
			bin.words += weight * words
			bin.all += weight * all
		}
	}
}

func (u *unitSums) moveTo(totals []sums, compared bool) {
	all := 0.0
	for _, at := range u.touched {
		all += u.bins[at].all
	}
	for _, at := range u.touched {
		bin := u.bins[at]
		if compared {
			bin.weight = bin.all / all
		}
		if bin.all > 0 {
			totals[at].addUnit(bin.words, bin.all, bin.weight)
		}
		u.bins[at] = unitBin{}
	}
	u.touched = u.touched[:0]
}
