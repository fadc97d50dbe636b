package evolution

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"
)

const (
	// A word is missing from a text if it is rarer there by rarerBy, with a chance under significance.
	rarerBy      = 3
	significance = 0.02
)

// A text is the windows of one or more groupings.
type text []*grouping

// holding counts the windows that hold a term.
func (t text) holding(term int32) (windows float64) {
	for _, g := range t {
		if local, found := slices.BinarySearch(g.terms, term); found {
			windows += float64(g.holding[local])
		}
	}
	return windows
}

func (t text) windows() (n float64) {
	for _, g := range t {
		n += float64(len(g.group))
	}
	return n
}

// ratio is how widespread a term of g is in another text, relative to g.
func (g *grouping) ratio(term int32, other text) float64 {
	return other.holding(term) / other.windows() / (text{g}.holding(term) / text{g}.windows())
}

// telling weighs the leading words as p ln(1 + p/background), which plays down those that all text has.
func (g *grouping) telling(words distribution) distribution {
	words = slices.Clone(words[:min(len(words), keptWords)])
	for i, word := range words {
		local, _ := slices.BinarySearch(g.terms, word.Term)
		words[i].Probability *= math.Log1p(word.Probability * float64(g.rarity[local]))
	}
	return words
}

// missing is the part of some leading words of g that another text lacks.
func (g *grouping) missing(words distribution, other text) (part float64) {
	words = g.telling(words)
	evenly := other.windows() / (other.windows() + text{g}.windows())
	for _, word := range words {
		here, there := text{g}.holding(word.Term), other.holding(word.Term)
		if g.ratio(word.Term, other)*rarerBy <= 1 && (distuv.Binomial{N: here + there, P: evenly}).CDF(there) < significance {
			part += word.Probability / words.mass()
		}
	}
	return part
}

// generic reports whether group j gathers text that is about nothing in
// particular. Such a group suits its windows poorly. So does a theme that fills
// much of the archive, and so of the background, but its words are rare in the other groups.
func (g *grouping) generic(j int, words distribution) bool {
	const poorly, large, rareBy = 0.45, 0.1, 6
	if len(words) == 0 || g.meanScore(j) >= poorly*g.typical {
		return len(words) == 0
	}
	return g.size[j] < large*g.total || rareBy*words.median(func(term int32) float64 {
		local, _ := slices.BinarySearch(g.terms, term)
		counts := g.counts[local*g.width:][:g.width]
		return float64((sum(counts) - counts[j]) / (g.total - g.size[j]) / (counts[j] / g.size[j]))
	}) > 1
}

// togetherness says how far two sets of words share the windows of some groups:
// about 1 if every window draws on both alike, and 0 if none holds both. With
// x and y the numbers of each set's words in a window, it is
//
//	Σ xy / √(Σ x(x−1) × Σ y(y−1))
func (g *grouping) togetherness(first, second distribution, groups ...int) float64 {
	set := make([]uint8, len(g.terms))
	for s, words := range []distribution{first, second} {
		for _, word := range words {
			if local, found := slices.BinarySearch(g.terms, word.Term); found {
				set[local] = uint8(s + 1)
			}
		}
	}
	var xy, xx, yy float64
	for _, j := range groups {
		for _, i := range g.members[j] {
			var held [3]float64
			terms, _ := g.windows.Row(int(i))
			for _, term := range terms {
				held[set[term]]++
			}
			x, y := held[1], held[2]
			xy, xx, yy = xy+x*y, xx+x*(x-1), yy+y*(y-1)
		}
	}
	return xy / math.Sqrt((xx+1)*(yy+1))
}
