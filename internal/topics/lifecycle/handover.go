package lifecycle

import (
	"cmp"
	"slices"

	"github.com/themeflow/themeflow/internal/topics"
)

// A side is one theme of a possible handover.
type side struct {
	// own and other are its evidence on its own side of the change, and on the other.
	own, other evidence
	words      []topics.Word
	// inOwn counts those words beside its passages on its side, and inOther beside the other theme's on theirs.
	inOwn, inOther [][]plainCount
}

type handoverCandidate struct {
	Handover
	from, to side
}

// handoverCandidates pairs themes whose curves cross, and asks for the counts that will show whether they are related.
func (in *labelled) handoverCandidates(c *census, r *Result, histories func(position int) history) []handoverCandidate {
	var candidates []handoverCandidate
	var rising []int
	for i, cycle := range r.Cycles {
		if cycle.Emerged != Never || cycle.Trend.Direction == Rising {
			rising = append(rising, i)
		}
	}
	for i, cycle := range r.Cycles {
		if cycle.Faded == Never && cycle.Trend.Direction != Falling {
			continue
		}
		old := histories(i)
		for _, j := range nearestInWords(in.themes, i, rising) {
			successor := histories(j)
			if cycle.Corrected != r.Cycles[j].Corrected { // their shares cannot be compared
				continue
			}
			before, after, found := crossing(&old, &successor, Stretch{cycle.life(r.Bulk).From, r.Cycles[j].life(r.Bulk).To})
			if !found {
				continue
			}
			sideOf := func(h *history, theme topics.Theme, own, other Stretch, otherTheme int) side {
				terms := leadingTerms(theme)
				inOwn, inOther := c.ask(terms, h.theme, own), c.ask(terms, otherTheme, other)
				return side{h.over(own), h.over(other), theme.Words[:len(terms)], inOwn, inOther}
			}
			from := sideOf(&old, in.themes[i], before, after, successor.theme)
			to := sideOf(&successor, in.themes[j], after, before, old.theme)
			candidates = append(candidates, handoverCandidate{Handover{
				From: old.theme, To: successor.theme, Before: before, After: after,
				FromBefore: from.own.share(), FromAfter: from.other.share(), ToBefore: to.other.share(), ToAfter: to.own.share(),
			}, from, to})
		}
	}
	return candidates
}

// nearestInWords picks, from some positions, the other themes that have most in common with one theme's words.
func nearestInWords(themes []topics.Theme, position int, among []int) []int {
	common := make([]float64, len(themes))
	for _, other := range among {
		for _, word := range themes[position].Words {
			if probabilities := themes[other].Probabilities; int(word.Term) < len(probabilities) {
				common[other] += min(word.Probability, float64(probabilities[word.Term]))
			}
		}
	}
	nearest := slices.DeleteFunc(slices.Clone(among), func(other int) bool { return other == position })
	slices.SortStableFunc(nearest, func(a, b int) int { return cmp.Compare(common[b], common[a]) })
	return nearest[:min(successorsTried, len(nearest))]
}

// crossing cuts a stretch where the lead passes from one theme to another. It finds none
// unless the one falls as the other rises, by like amounts, with no time between that has neither.
func crossing(old, successor *history, within Stretch) (before, after Stretch, found bool) {
	var steps []Stretch
	for _, step := range old.forPhases {
		if step.From >= within.From && step.To <= within.To {
			steps = append(steps, step)
		}
	}
	// The cut leaves the most words on their own theme's side.
	cut, lead, longestLead := 0, 0.0, 0.0
	for i, step := range steps {
		lead += old.over(step).excess(0) - successor.over(step).excess(0)
		if lead > longestLead {
			cut, longestLead = i+1, lead
		}
	}
	if cut == 0 || cut == len(steps) {
		return before, after, false
	}
	before, after = Stretch{steps[0].From, steps[cut-1].To}, Stretch{steps[cut].From, steps[len(steps)-1].To}
	oldBefore, oldAfter := old.over(before).share(), old.over(after).share()
	newBefore, newAfter := successor.over(before).share(), successor.over(after).share()
	loss, gain := oldBefore-oldAfter, newAfter-newBefore
	if oldBefore < turnsBy*oldAfter || newAfter < turnsBy*newBefore || max(loss, gain) > balancedBy*min(loss, gain) {
		return before, after, false
	}
	reach := (len(steps) + nearOneIn - 1) / nearOneIn
	from, to := steps[max(0, cut-reach)].From, steps[min(len(steps), cut+reach)-1].To
	for _, near := range []Stretch{{from, before.To}, {after.From, to}} {
		if balancedBy*(old.over(near).share()+successor.over(near).share()) < min(oldBefore, newAfter) {
			return before, after, false
		}
	}
	return before, after, true
}

// carriedBy is the part of a theme's leading words, by probability, that the other theme's passages
// keep up in its own time. A word counts in the ratio of the two rates, up to 1, if it is typical
// of both themes' passages.
func (s side) carriedBy(other side) (part float64, shared []string) {
	var all float64
	for i, word := range s.words {
		all += word.Probability
		here, there := s.inOwn[i][0], s.inOther[i][0]
		if !here.typicalOf(s.own) || !there.typicalOf(other.own) {
			continue
		}
		kept := min(1, there.inside/other.own.text.theme/(here.inside/s.own.text.theme))
		part += kept * word.Probability
		if kept >= leastSharedRate {
			shared = append(shared, word.Text)
		}
	}
	return part / all, shared
}

// typicalOf reports whether a word is much commoner in a theme's passages than in the rest of the text of their time.
func (c plainCount) typicalOf(e evidence) bool {
	return c.inside > 0 && c.inside*(e.text.all-e.text.theme) >= typicalBy*(c.uses-c.inside)*e.text.theme
}

// addHandovers gives each falling theme the successor that is nearest in words, if any is near enough.
// The subject then goes on, so the one has not faded, nor has the other emerged.
func (r *Result) addHandovers(candidates []handoverCandidate, position []int) {
	nearest := 0.0
	for _, c := range candidates {
		kept, keptWords := c.from.carriedBy(c.to)
		inherited, inheritedWords := c.to.carriedBy(c.from)
		for _, word := range slices.Concat(keptWords, inheritedWords) {
			if !slices.Contains(c.Words, word) {
				c.Words = append(c.Words, word)
			}
		}
		if len(c.Words) == 0 || min(kept, inherited) < leastCarried || max(kept, inherited) < wellCarried {
			continue
		}
		carried := kept + inherited
		if last := len(r.Handovers) - 1; last < 0 || r.Handovers[last].From != c.From {
			r.Handovers, nearest = append(r.Handovers, c.Handover), carried
		} else if carried > nearest {
			r.Handovers[last], nearest = c.Handover, carried
		}
	}
	for _, h := range r.Handovers {
		r.Cycles[position[h.From]].Faded, r.Cycles[position[h.To]].Emerged = Never, Never
	}
}
