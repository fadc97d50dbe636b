package lifecycle

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/internal/topics"
)

// addCycles finds each theme's events, and each period's characteristic themes.
func (r *Result) addCycles(ctx context.Context, themes []topics.Theme) error {
	type found struct {
		cycle  Cycle
		strong map[int]Contrast
	}
	r.pooled = r.pooling()
	return parallel.Ordered(ctx, len(themes), func(_, i int) (found, error) {
		h := r.history(themes[i].Number, r.pooled)
		cycle := h.cycle()
		if r.window > 1 && cycle.Peak != nil {
			cycle.Peak = cmp.Or(r.windowPeak(&h, cycle.Phases), cycle.Peak)
		}
		cycle.Articles = len(r.text().parts[h.theme])
		return found{cycle, h.strongPeriods(len(themes))}, nil
	}, func(f found) error {
		r.Cycles = append(r.Cycles, f.cycle)
		for period, c := range f.strong {
			r.Periods[period].offer(c)
		}
		return nil
	})
}

// strongPeriods gives, by period, the contrasts in which the theme is above its share of the other periods.
func (h *history) strongPeriods(themes int) map[int]Contrast {
	strong := map[int]Contrast{}
	for period, own := range h.own {
		if own.excess(h.whole.share()) > 0 {
			c := contrast(h.theme, own, h.whole, h.usual, contrastLevel/float64(themes*h.filled))
			if c.Share > c.Elsewhere {
				strong[period] = c
			}
		}
	}
	return strong
}

// offer keeps a theme among the period's characteristic ones if its excess is among the largest.
func (p *Period) offer(c Contrast) {
	list := append(p.Characteristic, c)
	slices.SortStableFunc(list, func(a, b Contrast) int { return cmp.Compare(b.Share-b.Elsewhere, a.Share-a.Elsewhere) })
	p.Characteristic = list[:min(len(list), mostCharacteristic)]
}

func (h *history) cycle() Cycle {
	none := math.NaN()
	c := Cycle{Theme: h.theme, Corrected: h.whole.corrected(), Estimate: h.whole.estimate(h.usual), Emerged: Never, Faded: Never}
	c.Trend = Trend{Direction: NoTrend, Early: none, Late: none, P: none}
	if c.Share == 0 && h.whole.theme.words == 0 {
		c.Phases = []Phase{{h.bulk, c.Estimate, Steady}}
		return c
	}
	steps := h.steps()
	c.Phases = h.phases(steps)
	c.Emerged, c.Faded = lifespan(c.Phases, c.Share, h.bulk)
	c.Bursts = h.bursts(c.Phases)
	c.Peak = h.peak(c.Phases)
	if len(steps) >= leastTrendPools {
		c.Trend = h.trend(steps)
	}
	// What came and went has not risen or fallen, wherever in the archive it did so.
	inBursts := 0.0
	for _, burst := range c.Bursts {
		inBursts += h.over(burst.Stretch).excess(0)
	}
	reversed := c.Trend.Direction == Rising && c.Faded != Never || c.Trend.Direction == Falling && c.Emerged != Never
	if reversed || 2*inBursts > h.whole.excess(0) {
		c.Trend.Direction = NoTrend
	}
	return c
}

// peak picks among the pools.
func (h *history) peak(phases []Phase) *Peak {
	candidates := make([]Peak, 0, len(h.forPeaks))
	for _, stretch := range h.forPeaks {
		if e := h.over(stretch); e.theme.words > 0 || e.corrected() {
			candidates = append(candidates, Peak{Stretch: stretch, Estimate: e.estimate(h.usual)})
		}
	}
	if len(candidates) == 0 { // the theme is in strays alone
		candidates = append(candidates, Peak{Stretch: Stretch{0, len(h.periods) - 1}, Estimate: h.whole.estimate(h.usual)})
	}
	peak := highestSure(candidates)

	most := math.Inf(-1)
	peak.Period = (peak.From + peak.To) / 2 // stays if no single period has a corrected share
	for period := peak.From; period <= peak.To; period++ {
		if excess := h.own[period].excess(h.whole.share()); h.own[period].share() > 0 && excess > most {
			peak.Period, most = period, excess
		}
	}
	peak.Clear = h.standsOut(peak, phases)

	// A pool may join the highest period to its lower neighbour. It is moved only after the test, which allows for no such search.
	candidates = []Peak{peak}
	for _, run := range h.around(peak.Period) {
		moved := peak
		moved.Stretch, moved.Estimate = run, h.over(run).estimate(h.usual)
		candidates = append(candidates, moved)
	}
	peak = highestSure(candidates)
	return &peak
}

// windowPeak picks among the points of a curve with a sliding window, so that the peak is one of them. It is nil if none has an interval.
func (s *Series) windowPeak(h *history, phases []Phase) *Peak {
	var candidates []Peak
	for period, p := range s.Curve(h.theme) {
		if period >= s.Bulk.From && period <= s.Bulk.To && p.Share > 0 && !math.IsNaN(p.Low) {
			candidates = append(candidates, Peak{Period: period, Stretch: s.Window(period), Estimate: Estimate{p.Share, p.Low, p.High}})
		}
	}
	if candidates == nil {
		return nil
	}
	peak := highestSure(candidates)
	peak.Clear = h.standsOut(peak, phases)
	return &peak
}

// highestSure has the largest share, among the candidates whose interval starts nearly as high as any.
func highestSure(candidates []Peak) Peak {
	surest := 0.0
	for _, p := range candidates {
		surest = max(surest, p.Low)
	}
	candidates = slices.DeleteFunc(candidates, func(p Peak) bool { return p.Low < leastPeakLowPart*surest })
	return slices.MaxFunc(candidates, func(a, b Peak) int { return cmp.Compare(a.Share, b.Share) })
}

func (h *history) standsOut(peak Peak, phases []Phase) bool {
	return contrast(h.theme, h.over(peak.Stretch), h.whole, h.usual, peakLevel/float64(len(h.forPeaks))).Clear ||
		slices.ContainsFunc(phases, func(p Phase) bool { return p.Level == High && p.From <= peak.Period && peak.Period <= p.To })
}
