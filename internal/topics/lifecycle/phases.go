package lifecycle

import (
	"cmp"
	"math"
	"slices"
)

// phases cuts the steps where the share changes.
func (h *history) phases(steps []trials) []Phase {
	var phases []Phase
	from, strongest := 0, 0.0
	penalty := 2*math.Log(float64(len(steps))) + extraPenalty
	ends := partition(steps, penalty)
	if h.whole.clusters != nil {
		ends = h.joinAlike(ends, penalty)
	}
	for _, end := range ends {
		stretch := Stretch{h.forPhases[from].From, h.forPhases[end-1].To}
		phases = append(phases, Phase{Stretch: stretch, Estimate: h.over(stretch).estimate(h.usual)})
		from = end
		strongest = max(strongest, phases[len(phases)-1].Share)
	}
	for i, phase := range phases {
		switch {
		case len(phases) == 1:
			phases[i].Level = Steady
		case phase.Share < strongest/quietBy:
			phases[i].Level = Quiet
		case phase.Share < strongest*highPart:
			phases[i].Level = Active
		default:
			phases[i].Level = High
		}
	}
	return phases
}

// partition gives the ends of the runs that minimise the deviance plus a penalty
// for each run. It is exact: Jackson's optimal partitioning, by dynamic programming.
func partition(steps []trials, penalty float64) (ends []int) {
	cost, start := make([]float64, len(steps)+1), make([]int, len(steps)+1)
	for end := 1; end <= len(steps); end++ {
		cost[end] = math.Inf(1)
		var run trials
		for from := end - 1; from >= 0; from-- {
			run = run.plus(steps[from])
			total := cost[from] + run.deviance() + penalty
			if total <= cost[end] {
				cost[end], start[end] = total, from
			} else if total > cost[end]+penalty {
				break // a longer run can save one penalty at most
			}
		}
	}
	for end := len(steps); end > 0; end = start[end] {
		ends = append(ends, end)
	}
	slices.Reverse(ends)
	return ends
}

// lifespan finds the ends of a theme that is all but absent at first or at last.
func lifespan(phases []Phase, overall float64, time Stretch) (emerged, faded int) {
	strongest := slices.MaxFunc(phases, func(a, b Phase) int { return cmp.Compare(a.Share, b.Share) }).Share
	absent := func(i int) bool {
		return phases[i].Share < min(strongest/absentUnderStrongestBy, overall/absentUnderOverallBy)
	}
	first, last := 0, len(phases)-1
	emerged, faded = Never, Never
	for ; absent(first); first++ {
		emerged = phases[first+1].From
	}
	for ; absent(last); last-- {
		faded = phases[last].From
	}
	if absenceOneIn*(emerged-time.From) < time.length() {
		emerged = Never
	}
	if absenceOneIn*(time.To+1-faded) < time.length() {
		faded = Never
	}
	return emerged, faded
}

// bursts are the longest runs of phases that are short, and well above both the phase on either side and the overall share.
func (h *history) bursts(phases []Phase) (bursts []Burst) {
	longest := max(1, min(h.bulk.length()/shortBurstOneIn, shortBurst), h.bulk.length()/burstOneIn)
	for first := 1; first < len(phases)-1; first++ {
		last, weakest := Never, math.Inf(1)
		for end := first; end < len(phases)-1 && phases[end].To-phases[first].From < longest; end++ {
			weakest = min(weakest, phases[end].Share)
			if weakest >= max(burstBy*phases[first-1].Share, burstBy*phases[end+1].Share, burstOverallBy*h.whole.share()) {
				last = end
			}
		}
		if last == Never {
			continue
		}
		stretch := Stretch{phases[first].From, phases[last].To}
		baseline := h.over(phases[first-1].Stretch).plus(h.over(phases[last+1].Stretch)).share()
		bursts = append(bursts, Burst{stretch, h.over(stretch).estimate(h.usual), baseline})
		first = last
	}
	return bursts
}
