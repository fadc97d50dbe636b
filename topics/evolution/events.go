package evolution

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

const (
	// Text is missing from another time if it is rarer there by rarerBy, with a chance under significance.
	rarerBy      = 4
	significance = 0.01
	// horizon is the number of intervals that a birth must follow, or a death precede, without such text.
	horizon = 2
)

// A census counts the windows that are clearly of each group of a grouping.
type census struct {
	clear   []int // by group
	windows int
}

// clearLeads gives, for each group, half the median lead of its windows over their next best group.
func (g *grouping) clearLeads() []float32 {
	bars := make([]float32, len(g.members))
	for j, members := range g.members {
		leads := make([]float32, len(members))
		for n, i := range members {
			_, leads[n] = best(g.scoresOf(int(i)))
		}
		slices.Sort(leads)
		bars[j] = leads[len(leads)/2] / 2
	}
	return bars
}

// census sorts the windows of the others, or with none its own, among g's groups.
func (g *grouping) census(vocabulary int, others ...*grouping) census {
	c, bars := census{clear: make([]int, len(g.members))}, g.clearLeads()
	count := func(scores []float32) {
		c.windows++
		if j, lead := best(scores); j != nowhere && lead >= bars[j] {
			c.clear[j]++
		}
	}
	if len(others) == 0 {
		for i := range g.group {
			count(g.scoresOf(i))
		}
		return c
	}
	local, scores := g.localTerms(vocabulary), make([]float32, g.width)
	var terms []int32
	var counts []float32
	for _, other := range others {
		for i := range other.group {
			terms, counts = terms[:0], counts[:0]
			theirTerms, theirCounts := other.windows.Row(i)
			for n, term := range theirTerms {
				if term = local[other.terms[term]]; term >= 0 {
					terms, counts = append(terms, term), append(counts, theirCounts[n])
				}
			}
			g.score(scores, terms, counts)
			count(scores[:len(g.members)])
		}
	}
	return c
}

// lacks reports whether text like group j's, which home counts, is missing from the text that c counts.
func (c census) lacks(j int, home census) bool {
	if rarerBy*c.clear[j]*home.windows > home.clear[j]*c.windows || c.windows == 0 || home.clear[j] == 0 {
		return false
	}
	evenly := distuv.Binomial{N: float64(c.clear[j] + home.clear[j]), P: float64(c.windows) / float64(c.windows+home.windows)}
	return evenly.CDF(float64(c.clear[j])) < significance
}

// beside returns at most n of the groupings next to interval i in a direction.
func (b *builder) beside(i int, d direction, n int) []*grouping {
	if d == earlier {
		return b.groupings[max(0, i-n):i]
	}
	return b.groupings[i+1 : min(len(b.groupings), i+1+n)]
}

// missing tells, for each span of interval i, whether the next n intervals in a direction lack its text.
func (b *builder) missing(i int, d direction, n int) []bool {
	g, others := b.groupings[i], b.beside(i, d, n)
	missing := make([]bool, len(g.members))
	if len(others) > 0 {
		home, away := g.census(0), g.census(len(b.sample.Background), others...)
		for j := range missing {
			missing[j] = away.lacks(j, home)
		}
	}
	return missing
}

// stem returns the span in a direction that accounts for twice as much of n as any other, if there is one.
func (n *node) stem(d direction) *node {
	var stem *node
	var first, second float64
	for _, l := range n.links[d] {
		if w := l.weights[d]; w > first {
			stem, first, second = l.ends[d], w, first
		} else {
			second = math.Max(second, w)
		}
	}
	if first < leastWeight || first < 2*second {
		return nil
	}
	return stem
}

// eventsOf finds the events that set the spans of interval i apart from what
// lies in a direction: births and splits if that is earlier, deaths and merges
// if later. The one pair is the other with time reversed.
func (b *builder) eventsOf(i int, d direction) []Event {
	if len(b.beside(i, d, 1)) == 0 {
		return nil
	}
	var events []Event
	add := func(kinds [2]Kind, here, there []int) {
		if d == earlier {
			events = append(events, Event{kinds[d], i, there, here})
		} else {
			events = append(events, Event{kinds[d], i + 1, here, there})
		}
	}
	if ends := loose(b.nodes[i], d); len(ends) > 0 {
		missing := b.missing(i, d, horizon)
		for _, n := range ends {
			if missing[n.group] {
				add([2]Kind{Birth, Death}, []int{n.Number}, []int{})
			}
		}
	}

	var stems []*node
	branches := map[*node][]*node{}
	for _, n := range b.nodes[i] {
		if stem := n.stem(d); stem != nil {
			if branches[stem] = append(branches[stem], n); len(branches[stem]) == 2 {
				stems = append(stems, stem)
			}
		}
	}
	if len(stems) == 0 {
		return events
	}
	// Branches whose text was there all along, in the stem or elsewhere, are only a finer fit.
	missing := b.missing(i, d, 1)
	for _, stem := range stems {
		if slices.ContainsFunc(branches[stem], func(n *node) bool { return missing[n.group] }) {
			var numbers []int
			for _, n := range branches[stem] {
				numbers = append(numbers, n.Number)
			}
			add([2]Kind{Split, Merge}, numbers, []int{stem.Number})
		}
	}
	return events
}
