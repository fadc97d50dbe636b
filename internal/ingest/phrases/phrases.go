// Package phrases finds the collocations of a sample, and the hyphenated pairs that are one word.
package phrases

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/themeflow/themeflow/internal/corpus/stemming"
	"github.com/themeflow/themeflow/internal/corpus/tokens"
	"github.com/themeflow/themeflow/internal/ingest/sample"
	"github.com/themeflow/themeflow/internal/parallel"
)

const (
	// leastBond is the least count(ab) / sqrt(count(a) count(b)) of a phrase: the
	// geometric mean of the shares of its two words' uses that it holds.
	leastBond = 0.25
	// A name is a phrase too if it holds leastNameShare of the uses of either capitalised word.
	leastNameShare = 0.6
	// leastLift is how many times more often than by chance its words must meet.
	leastLift = 10
	// A third word joins a pair if it goes with nearlyAll of the pair's uses, or with
	// leastExtension of them when those are leastThirdShare of its own.
	nearlyAll       = 0.9
	leastExtension  = 0.6
	leastThirdShare = 0.15
	// leastPhraseStretches is the fewest stretches of the sample that a phrase is in.
	leastPhraseStretches = 5
	mostPhrases          = 4000
	// noUnit stands for a word that can be in no phrase.
	noUnit = 0
	// A piece of parallel work has so many words, or so many units.
	wordsAtOnce, unitsAtOnce = 1 << 16, 256
)

// A phraseFinder works on units, which are the frequent forms with their capitals kept apart,
// so that "United Nations" is measured against "Nations" and not "nations".
type phraseFinder struct {
	*sample.Sample
	// Unit u is unitWords[u/2], and is capitalised if u is odd.
	unitWords []stemming.Word
	// units has one for each held word.
	units []int32
	uses  []int32
	total float64 // of uses
	least int32   // held stretches that a phrase is in
}

// findUnits gives each held word its unit, and counts their uses.
func (f *phraseFinder) findUnits(ctx context.Context, barred map[stemming.Stem]bool) error {
	unitOf := make([][2]int32, len(f.Forms)) // without and with a capital
	f.unitWords = []stemming.Word{noUnit: {}}
	for i, form := range f.Forms {
		if !form.Stem.IsStop() && f.Counts[i] >= leastPhraseStretches && !barred[form.Stem] {
			unit := 2 * int32(len(f.unitWords))
			unitOf[i] = [2]int32{unit, unit + 1}
			f.unitWords = append(f.unitWords, form.Word)
		}
	}
	f.units = make([]int32, len(f.Words)+1)
	err := parallel.Ranges(ctx, len(f.Words), wordsAtOnce, func(_, from, to int) {
		for at := from; at < to; at++ {
			capital := 0
			if f.Marks[at]&tokens.Cased != 0 {
				capital = 1
			}
			f.units[at] = unitOf[f.Words[at]][capital]
		}
	})
	f.uses = make([]int32, 2*len(f.unitWords))
	for _, unit := range f.units {
		f.uses[unit]++
	}
	f.total = float64(int32(len(f.units)) - f.uses[noUnit])
	f.uses[noUnit] = 0
	return err
}

// joined gives the unit at a place if it may continue a phrase. The first word of an article never does.
func (f *phraseFinder) joined(at int32) int32 {
	if f.Marks[at]&tokens.Joint == tokens.Apart {
		return noUnit
	}
	return f.units[at]
}

// A spread counts the uses of something, and the stretches that they are in.
type spread struct{ uses, stretches, lastStretch int32 }

// plus adds a use, in the stretch that starts at a word.
func (c spread) plus(stretch int32) spread {
	if c.uses == 0 || c.lastStretch != stretch {
		c.stretches++
	}
	return spread{c.uses + 1, c.stretches, stretch}
}

// A Phrase is a collocation, with the stem of each of its words.
type Phrase struct {
	Words []stemming.Word
	Parts []stemming.Stem
	uses  int32
}

// Find gives the collocations of two and three words, commonest first. None has
// a barred word, or seems to be in fewer than minCount stretches of the archive.
func Find(ctx context.Context, s *sample.Sample, barred map[stemming.Stem]bool, minCount int) ([]Phrase, error) {
	f := &phraseFinder{Sample: s}
	if err := f.findUnits(ctx, barred); err != nil {
		return nil, err
	}
	starts, held := f.listPairs()
	inSample := math.Ceil(float64(minCount) * held / float64(s.Stretches))
	f.least = max(leastPhraseStretches, int32(min(held+1, inSample)))
	byUnit := make([][]Phrase, len(starts))
	followers := make([][]spread, parallel.Workers())
	err := parallel.Ranges(ctx, len(starts), unitsAtOnce, func(worker, from, to int) {
		followers[worker] = sample.Resized(followers[worker], len(f.uses))
		for a := from; a < to; a++ {
			byUnit[a] = f.startingWith(int32(a), starts[a], followers[worker])
		}
	})
	found := slices.Concat(byUnit...)
	byText := func(a, b stemming.Word) int { return cmp.Compare(a.Text, b.Text) }
	slices.SortFunc(found, func(a, b Phrase) int {
		return cmp.Or(cmp.Compare(b.uses, a.uses), slices.Compare(a.Parts, b.Parts), slices.CompareFunc(a.Words, b.Words, byText))
	})
	return found[:min(len(found), mostPhrases)], err
}

// startingWith gives the phrases that grow from the pairs of a unit. Followers is scratch space by unit, which it leaves zero.
func (f *phraseFinder) startingWith(a int32, pairs []pairStart, followers []spread) (found []Phrase) {
	for _, p := range pairs {
		followers[p.next] = followers[p.next].plus(p.stretch)
	}
	for _, p := range pairs {
		if c := followers[p.next]; c.stretches >= f.least && f.isBound(a, p.next, c.uses) {
			found = append(found, f.phrase(c.uses, a, p.next))
			found = append(found, f.triples(a, p.next, pairs, float64(c.uses))...)
		}
		followers[p.next] = spread{}
	}
	return found
}

func (f *phraseFinder) phrase(uses int32, units ...int32) Phrase {
	var words []stemming.Word
	for _, unit := range units {
		words = append(words, f.unitWords[unit/2])
	}
	return Phrase{words, stemming.StemsOf(words), uses}
}

// A pairStart is the place of a unit that the unit next continues. Stretch is the first word of its stretch.
type pairStart struct{ at, stretch, next int32 }

// listPairs gives, for each unit, the pairs that start with it. It also counts the held stretches.
func (f *phraseFinder) listPairs() (starts [][]pairStart, stretches float64) {
	starts = make([][]pairStart, len(f.uses))
	room := make([]pairStart, int(f.total))
	for unit, uses := range f.uses {
		starts[unit], room = room[:0], room[uses:]
	}
	for from, to := range f.HeldStretches {
		stretches++
		for at := from; at < to; at++ {
			if unit, next := f.units[at], f.joined(at+1); min(unit, next) != noUnit {
				starts[unit] = append(starts[unit], pairStart{at, from, next})
			}
		}
	}
	return starts, stretches
}

// triples adds to a pair of so many uses the unit that mostly stands after it, and the one that mostly stands before.
func (f *phraseFinder) triples(a, b int32, starts []pairStart, uses float64) (found []Phrase) {
	before, after := map[int32]spread{}, map[int32]spread{}
	for _, p := range starts {
		if p.next != b {
			continue
		}
		if f.joined(p.at) != noUnit {
			before[f.units[p.at-1]] = before[f.units[p.at-1]].plus(p.stretch)
		}
		after[f.joined(p.at+2)] = after[f.joined(p.at+2)].plus(p.stretch)
	}
	for place, counts := range map[int]map[int32]spread{0: before, 2: after} {
		delete(counts, noUnit)
		for third, c := range counts {
			needed := min(nearlyAll*uses, max(leastExtension*uses, leastThirdShare*float64(f.uses[third])))
			if c.stretches >= f.least && float64(c.uses) >= needed {
				found = append(found, f.phrase(c.uses, slices.Insert([]int32{a, b}, place, third)...))
			}
		}
	}
	return found
}

func (f *phraseFinder) isBound(a, b, together int32) bool {
	product := float64(f.uses[a]) * float64(f.uses[b])
	bond := float64(together) / math.Sqrt(product)
	areCapitalised := a%2 == 1 && b%2 == 1
	isName := areCapitalised && float64(together) >= leastNameShare*float64(min(f.uses[a], f.uses[b])) && bond >= leastBond/2
	return a/2 != b/2 && (bond >= leastBond || isName) && float64(together)*f.total >= leastLift*product
}
