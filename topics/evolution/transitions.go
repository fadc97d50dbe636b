package evolution

import (
	"math"
	"slices"
)

const (
	smoothing = 0.01
	// nullPart is the part of the null's pairs that the calibrated threshold lets through.
	nullPart = 0.05
	// A transition needs one of its spans to account for leastWeight of the other's words.
	leastWeight = 0.3
)

// unrelated is the distance between spans with no word in common.
var unrelated = -math.Log(smoothing)

// A direction is one of the two ways through time.
type direction int

const (
	earlier direction = iota
	later
)

// A node is a span while the graph is built.
type node struct {
	*Span
	group int // in its interval's grouping
	words distribution
	links [2][]*link // by direction
}

// A link is a transition while the graph is built.
type link struct {
	ends     [2]*node // by direction
	distance float64
	// weights[d] is the part of the other end's words that ends[d] accounts for.
	weights [2]float64
}

// distance is KL(p ‖ (1−smoothing) q + smoothing p) in nats, with q given by
// term. Smoothing with p itself keeps it between 0 and unrelated whatever the
// spans' size and the rarity of their words, so one threshold suits them all.
func distance(p distribution, q []float32) float64 {
	total := unrelated
	for _, word := range p {
		if shared := q[word.Term]; shared > 0 {
			total -= word.Probability * math.Log1p((1-smoothing)/smoothing*float64(shared)/word.Probability)
		}
	}
	return max(total, 0)
}

// nullDistances are those between different spans of one interval, of which
// neither can descend from the other. Each span's nearest is left out, since
// the two may have just split.
func nullDistances(nodes []*node, scratch []float32) []float64 {
	var all []float64
	for _, source := range nodes {
		source.words.spreadInto(scratch)
		var distances []float64
		for _, target := range nodes {
			if target != source {
				distances = append(distances, distance(target.words, scratch))
			}
		}
		source.words.clearFrom(scratch)
		slices.Sort(distances)
		all = append(all, distances[min(1, len(distances)):]...)
	}
	return all
}

// calibrate returns the distance that nullPart of the null lies under. A null
// too small to have such a part gives three quarters of unrelated.
func calibrate(null []float64) float64 {
	at := int(nullPart * float64(len(null)))
	if at == 0 {
		return 0.75 * unrelated
	}
	slices.Sort(null)
	return null[at]
}

// connect returns the transitions from some spans to some later ones.
func connect(sources, targets []*node, threshold float64, background, scratch []float32) []*link {
	var links []*link
	near := map[*node][]*link{}
	for _, source := range sources {
		source.words.spreadInto(scratch)
		for _, target := range targets {
			if d := distance(target.words, scratch); d < threshold {
				l := &link{ends: [2]*node{source, target}, distance: d}
				links, near[source], near[target] = append(links, l), append(near[source], l), append(near[target], l)
			}
		}
		source.words.clearFrom(scratch)
	}
	for _, source := range sources {
		weigh(source, near[source], later, background, scratch)
	}
	for _, target := range targets {
		weigh(target, near[target], earlier, background, scratch)
	}
	return slices.DeleteFunc(links, func(l *link) bool { return max(l.weights[earlier], l.weights[later]) < leastWeight })
}

// weigh explains a span's words as a mix of the background and of the spans at
// end d of its links, by EM, and records the weights of the mix.
func weigh(n *node, links []*link, d direction, background, scratch []float32) {
	parts := make([][]float64, len(links)+1) // each one's probabilities of n's words
	read := func(byTerm []float32) []float64 {
		probabilities := make([]float64, len(n.words))
		for w, word := range n.words {
			probabilities[w] = float64(byTerm[word.Term])
		}
		return probabilities
	}
	for i, l := range links {
		l.ends[d].words.spreadInto(scratch)
		parts[i] = read(scratch)
		l.ends[d].words.clearFrom(scratch)
	}
	parts[len(links)] = read(background)

	mix := slices.Repeat([]float64{1}, len(parts))
	for range 15 {
		next := make([]float64, len(parts))
		for w, word := range n.words {
			var total float64
			for i, part := range parts {
				total += mix[i] * part[w]
			}
			pull := word.Probability / total
			for i, part := range parts {
				next[i] += mix[i] * part[w] * pull
			}
		}
		mix = next
	}
	for i, l := range links {
		l.weights[d] = mix[i]
	}
}

func (l *link) attach() {
	source, target := l.ends[earlier], l.ends[later]
	source.links[later], target.links[earlier] = append(source.links[later], l), append(target.links[earlier], l)
}

// loose returns the spans that have no transition in a direction.
func loose(nodes []*node, d direction) []*node {
	return slices.DeleteFunc(slices.Clone(nodes), func(n *node) bool { return len(n.links[d]) > 0 })
}
