package lifecycle

import (
	"math"

	"github.com/themeflow/themeflow/internal/topics/correction"
)

// pools join thin periods, so that one or two articles never make an event.
type pools struct {
	// periods holds the sums of all words in each period.
	periods []sums
	// forPhases are the steps of phases, bursts and trends; forPeaks the candidates for a peak.
	forPhases, forPeaks []Stretch
	// peakUnits is the least that such a candidate has.
	peakUnits float64
	filled    int
	// units holds what each period adds to a pool.
	units []float64
}

// A pooling holds the pools of the themes that are not corrected, and of those that are.
type pooling struct {
	plain, coded pools
	totals       totals
}

func (s *Series) pooling() pooling {
	totals := s.totals(apart(len(s.Volumes)))
	periods := totals.all
	units := make([]float64, len(periods))
	for i, all := range periods {
		units[i] = all.units
		if i < s.Bulk.From || i > s.Bulk.To {
			units[i] = math.NaN()
		}
	}
	p := pooling{totals: totals, plain: newPools(periods, units, MinArticles, min(mostPeakUnits, float64(int(s.whole.units/peakPoolOneIn))))}
	if s.coded != nil {
		draws := s.coded.draws(totals.sample)
		for i, sampled := range s.coded.sampled {
			if !sampled || math.IsNaN(units[i]) {
				draws[i] = math.NaN()
			}
		}
		p.coded = newPools(periods, draws, correction.LeastDraws, manyDraws)
	}
	return p
}

// newPools gives a step the least units, and a candidate for a peak no fewer. A period with NaN units starts or ends none.
func newPools(periods []sums, units []float64, least, forPeak float64) pools {
	p := pools{periods: periods, units: units, peakUnits: max(least, forPeak)}
	for _, all := range p.periods {
		if all.words > 0 {
			p.filled++
		}
	}
	for size := least; p.forPhases == nil || len(p.forPhases) > maxPools; size *= poolGrowth {
		p.forPhases = p.join(size)
	}
	p.forPeaks = p.join(p.peakUnits)
	return p
}

// join makes runs of periods with at least so many units each. A run starts
// and ends on a period with text, and a short last one joins the one before.
func (p pools) join(units float64) []Stretch {
	stretches := []Stretch{}
	held := 0.0
	for period := range p.periods {
		if !p.counts(period) {
			continue
		}
		if len(stretches) == 0 || atLeast(held, units) {
			stretches = append(stretches, Stretch{From: period})
			held = 0
		}
		stretches[len(stretches)-1].To = period
		held += p.units[period]
	}
	if last := len(stretches) - 1; last > 0 && !atLeast(held, units) {
		stretches[last-1].To = stretches[last].To
		return stretches[:last]
	}
	return stretches
}

func (p pools) counts(period int) bool {
	return p.periods[period].words > 0 && !math.IsNaN(p.units[period])
}

// around lists the shortest runs that hold a period and are large enough for a peak, one for each start.
func (p pools) around(period int) (runs []Stretch) {
	for from := period; from >= 0; from-- {
		if !p.counts(from) {
			continue
		}
		held, to := 0.0, from-1
		for to+1 < len(p.periods) && !atLeast(held, p.peakUnits) {
			if to++; p.counts(to) {
				held += p.units[to]
			}
		}
		if to < period {
			break
		}
		if atLeast(held, p.peakUnits) {
			runs = append(runs, Stretch{from, to})
		}
	}
	return runs
}

func atLeast(units, wanted float64) bool { return units >= wanted-rounding }

// A history is one theme's evidence along the time axis.
type history struct {
	pools
	theme int
	bulk  Stretch
	own   []evidence // of each period
	whole evidence
	// usual is the dispersion over the whole archive. It includes the theme's
	// changes over time, so tests that use it err toward silence.
	usual float64
}

func (s *Series) history(theme int, either pooling) history {
	p, whole := either.plain, s.overall(theme)
	if s.Corrects(theme) {
		p = either.coded
	}
	h := history{p, theme, s.Bulk, s.evidenceIn(theme, either.totals), whole, s.usual(whole)}
	text := make([]sums, len(h.own))
	if s.inWords != nil {
		text = s.inWords.tally(s.inWords.parts[theme], apart(len(h.own)))
	}
	for period := range h.own {
		own := &h.own[period]
		own.text = textSize{own.theme.words, own.all.words}
		if s.inWords != nil {
			own.text = textSize{text[period].words, s.Volumes[period].Words}
		}
	}
	return h
}

// over is the evidence of a run of periods.
func (h *history) over(s Stretch) (e evidence) {
	for period := s.From; period <= s.To; period++ {
		e = e.plus(h.own[period])
	}
	return e
}

// steps gives the trials of each of forPhases. However many articles a step has, its share is taken to wander.
func (h *history) steps() []trials {
	mean := h.whole.share()
	steps := make([]trials, len(h.forPhases))
	for i, stretch := range h.forPhases {
		t := h.over(stretch).trials(h.usual)
		kept := 1 / (1 + t.n*wander*wander*mean)
		steps[i] = trials{t.hits * kept, t.n * kept}
	}
	return steps
}
