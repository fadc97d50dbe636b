package evolution

import "slices"

const (
	// A birth needs birthPart of a span's words to be missing from the horizon intervals before it.
	horizon   = 2
	birthPart = 0.4
	// A split needs branchPart of the words that set a branch apart to be missing
	// before it, or the togetherness of two branches' words to fall by partedBy.
	branchPart = 0.5
	partedBy   = 0.5
	// leastHeld is the part of a branch that must be both its own and the stem's for togetherness to count.
	leastHeld = 0.05
)

// beside returns the text of at most n intervals next to interval i in a direction.
func (b *builder) beside(i int, d direction, n int) text {
	if d == earlier {
		return b.groupings[max(0, i-n):i]
	}
	return b.groupings[i+1 : min(len(b.groupings), i+1+n)]
}

// stem returns the link to the span in a direction that clearly accounts for more of n than any other, if there is one.
func (n *node) stem(d direction) *link {
	const asNear = 0.3 // nats
	if len(n.links[d]) == 0 {
		return nil
	}
	main := heaviest(n.links[d], d)
	rival := func(l *link) bool {
		return l != main && (2*l.weights[d] > main.weights[d] || l.weights[1-d] > sideWeight && l.distance < main.distance+asNear)
	}
	if main.weights[d] < leastWeight || slices.ContainsFunc(n.links[d], rival) {
		return nil
	}
	return main
}

// parted reports whether two branches of the stem at end d of their links
// differ in a way that the stem's time did not know: the words that set one
// apart were missing then, or they shared the stem's windows with the other's.
// If neither, the branches are only a finer fit of what was there already.
func (b *builder) parted(toX, toY *link, d direction) bool {
	stem, x, y := toX.ends[d], toX.ends[1-d], toY.ends[1-d]
	here, there := b.groupings[x.Interval], b.groupings[stem.Interval]
	ofX, ofY := x.words.apartFrom(y.words), y.words.apartFrom(x.words)
	if max(here.missing(ofX, text{there}), here.missing(ofY, text{there})) >= branchPart {
		return true
	}
	// Any cut of a few articles leaves words apart, and words that the stem hardly has are together in it by chance.
	const chanceApart = 2.5 // over the number of articles
	testable := func(n *node, apart distribution, to *link) bool {
		return apart.mass() >= leastApart+chanceApart/float64(n.Articles) && apart.heldBy(stem.words) >= leastHeld && to.distance < b.near
	}
	return testable(x, ofX, toX) && testable(y, ofY, toY) &&
		there.togetherness(ofX, ofY, stem.group)-here.togetherness(ofX, ofY, x.group, y.group) > partedBy
}

// eventsOf finds the events that set the spans of interval i apart from what
// lies in a direction: births and splits if that is earlier, deaths and merges
// if later. The one pair is the other with time reversed.
func (b *builder) eventsOf(i int, d direction) []Event {
	var events []Event
	add := func(kinds [2]Kind, here, there []int) {
		if d == earlier {
			events = append(events, Event{kinds[d], i, there, here})
		} else {
			events = append(events, Event{kinds[d], i + 1, here, there})
		}
	}
	var stems []*node
	branches := map[*node][]*link{}
	for _, n := range b.nodes[i] {
		if len(n.links[d]) == 0 && b.groupings[i].missing(n.words, b.beside(i, d, horizon)) >= birthPart {
			add([2]Kind{Birth, Death}, []int{n.Number}, []int{})
		}
		if l := n.stem(d); l != nil {
			stem := l.ends[d]
			if branches[stem] = append(branches[stem], l); len(branches[stem]) == 2 {
				stems = append(stems, stem)
			}
		}
	}
	for _, stem := range stems {
		// Spans are in order of size, so each branch is set against the largest.
		largest := branches[stem][0]
		numbers := []int{largest.ends[1-d].Number}
		for _, l := range branches[stem][1:] {
			if b.parted(largest, l, d) {
				numbers = append(numbers, l.ends[1-d].Number)
			}
		}
		if len(numbers) > 1 {
			add([2]Kind{Split, Merge}, numbers, []int{stem.Number})
		}
	}
	return events
}

// lasting drops a merge of spans that have all only just split, and a split into
// spans that all merge at once. Those come of a parent that lingers beside its
// heirs, or of one interval's finer fit, unless the same spans split and merge
// and are as far apart as different themes.
func (b *builder) lasting(events []Event) []Event {
	nodes, scratch := slices.Concat(b.nodes...), b.scratchOf(0)
	distinct := func(spans []int) bool {
		x, y := nodes[spans[0]-1].words, nodes[spans[1]-1].words
		x.spreadInto(scratch)
		defer x.clearFrom(scratch)
		return distance(y, scratch) > max(b.near, 0.75*unrelated)
	}
	branches := func(e Event) []int {
		if e.Kind == Split {
			return e.To
		}
		return e.From
	}
	return slices.DeleteFunc(slices.Clone(events), func(e Event) bool {
		own := branches(e)
		return len(own) > 1 && slices.ContainsFunc(events, func(other Event) bool {
			theirs := branches(other)
			within := other.Kind != e.Kind && !slices.ContainsFunc(own, func(span int) bool { return !slices.Contains(theirs, span) })
			return within && (len(theirs) > len(own) || !distinct(own))
		})
	})
}
