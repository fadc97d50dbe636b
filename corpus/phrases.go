package corpus

import (
	"cmp"
	"math"
	"slices"

	"github.com/themeflow/themeflow/corpus/internal/tokens"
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
)

// A phraseFinder works on units, which are the frequent forms with their capitals kept apart,
// so that "United Nations" is measured against "Nations" and not "nations".
type phraseFinder struct {
	*sample
	// Unit u has the stem stems[u/2], and is capitalised if u is odd.
	stems []Stem
	// units has one for each held word, or -1 where the word can be in no phrase.
	units []int32
	uses  []int32
	total float64 // of uses
	least int32   // held stretches that a phrase is in
	// The pairs that start with unit u are starts[firstStart[u]:firstStart[u+1]].
	starts     []pairStart
	firstStart []int32
}

type pairStart struct{ at, stretch, next int32 }

// followers counts what follows something, by unit.
type followers struct {
	counts []follower
	seen   []int32
}

type follower struct{ uses, stretches, lastStretch int32 }

func (f *followers) add(unit, stretch int32) {
	c := &f.counts[unit]
	if c.uses == 0 {
		f.seen = append(f.seen, unit)
	}
	if c.uses == 0 || c.lastStretch != stretch {
		c.stretches++
	}
	c.uses, c.lastStretch = c.uses+1, stretch
}

func (f *followers) clear() {
	for _, unit := range f.seen {
		f.counts[unit] = follower{}
	}
	f.seen = f.seen[:0]
}

// findPhrases gives the stems of the collocations of two and three words, commonest
// first. None has a word for which barred is true, or lies in boilerplate, or
// seems to be in fewer than minCount stretches of the archive.
func (s *sample) findPhrases(boilerplate *boilerplateSet, barred func(Stem) bool, minCount int) [][]Stem {
	f := &phraseFinder{sample: s}
	f.findUnits(boilerplate, barred)
	held := f.indexPairs()
	f.least = max(leastPhraseStretches, int32(min(float64(held)+1, math.Ceil(float64(minCount)*float64(held)/float64(s.stretches)))))
	type phrase struct {
		parts []Stem
		uses  int32
	}
	var found []phrase
	f.collocations(func(uses int32, units ...int32) {
		parts := make([]Stem, len(units))
		for i, unit := range units {
			parts[i] = f.stems[unit/2]
		}
		found = append(found, phrase{parts, uses})
	})
	slices.SortFunc(found, func(a, b phrase) int { return cmp.Or(cmp.Compare(b.uses, a.uses), slices.Compare(a.parts, b.parts)) })
	phrases := make([][]Stem, min(len(found), mostPhrases))
	for i := range phrases {
		phrases[i] = found[i].parts
	}
	return phrases
}

func (f *phraseFinder) findUnits(boilerplate *boilerplateSet, barred func(Stem) bool) {
	// A form's first unit, or a negative number even once 1 is added.
	firstUnit := make([]int32, len(f.forms))
	for i, form := range f.forms {
		if firstUnit[i] = -2; !form.stem.isStop() && f.counts[i] >= leastPhraseStretches && !barred(form.stem) {
			firstUnit[i], f.stems = 2*int32(len(f.stems)), append(f.stems, form.stem)
		}
	}
	f.units = make([]int32, len(f.words)+1)
	for at, form := range f.words {
		f.units[at] = max(-1, firstUnit[form]+int32(f.marks[at]&tokens.Cased/tokens.Cased))
	}
	bar := func(from, to int32) {
		for at := from; at < to; at++ {
			f.units[at] = -1
		}
	}
	bar(int32(len(f.words)), int32(len(f.units)))
	wordKeys := f.wordKeys()
	for i, from := range f.sentences[:len(f.sentences)-1] {
		if to := f.sentences[i+1]; boilerplate.has(f.words[from:to], f.marks[from], wordKeys) {
			bar(from, to)
		}
	}
	for article := range f.heldArticles() {
		from, to := f.article(article)
		bar(to-int32(boilerplate.signOff(f.words[from:to], wordKeys)), to)
	}
}

// joined gives the unit at a place if it may continue a phrase, or else -1.
func (f *phraseFinder) joined(at int32) int32 {
	apart := (int32(f.marks[at]&tokens.Joint) - 1) >> 31
	return f.units[at] | apart
}

// indexPairs sorts the pairs by their first unit, by counting. It returns the number of held stretches.
func (f *phraseFinder) indexPairs() int32 {
	f.uses = make([]int32, 2*len(f.stems)+1)
	for _, unit := range f.units {
		f.uses[unit+1]++
	}
	f.uses = f.uses[1:]
	f.firstStart = make([]int32, len(f.uses)+2)
	for at, unit := range f.units[:len(f.words)] {
		f.firstStart[unit+2] += 1 + f.joined(int32(at)+1)>>31
	}
	f.firstStart = f.firstStart[1:]
	f.firstStart[0] = 0
	for unit, uses := range f.uses {
		f.firstStart[unit+1] += f.firstStart[unit]
		f.total += float64(uses)
	}
	f.starts = make([]pairStart, f.firstStart[len(f.uses)])
	filled, stretch := slices.Clone(f.firstStart), int32(0)
	for article := range f.heldArticles() {
		from, to := f.article(article)
		for start, end := range stretchesOf(int(to - from)) {
			for at := from + int32(start); at < from+int32(end); at++ {
				if unit, next := f.units[at], f.joined(at+1); unit|next >= 0 {
					f.starts[filled[unit]] = pairStart{at, stretch, next}
					filled[unit]++
				}
			}
			stretch++
		}
	}
	return stretch
}

func (f *phraseFinder) isBound(a, b, together int32) bool {
	product := float64(f.uses[a]) * float64(f.uses[b])
	bond := float64(together) / math.Sqrt(product)
	isName := a&b&1 == 1 && float64(together) >= leastNameShare*float64(min(f.uses[a], f.uses[b])) && bond >= leastBond/2
	return a/2 != b/2 && (bond >= leastBond || isName) && float64(together)*f.total >= leastLift*product
}

// collocations calls found with each phrase and its uses.
func (f *phraseFinder) collocations(found func(uses int32, units ...int32)) {
	next := followers{counts: make([]follower, len(f.uses))}
	beside := followers{counts: make([]follower, len(f.uses))}
	for a := range int32(len(f.uses)) {
		starts := f.starts[f.firstStart[a]:f.firstStart[a+1]]
		if len(starts) < leastPhraseStretches {
			continue
		}
		next.clear()
		for _, start := range starts {
			next.add(start.next, start.stretch)
		}
		for _, b := range next.seen {
			pair := next.counts[b]
			if pair.stretches < f.least || !f.isBound(a, b, pair.uses) {
				continue
			}
			found(pair.uses, a, b)
			if c, uses := f.third(starts, b, &beside, func(at int32) int32 { return f.joined(at + 2) }); c >= 0 {
				found(uses, a, b, c)
			}
			if c, uses := f.third(starts, b, &beside, f.before); c >= 0 {
				found(uses, c, a, b)
			}
		}
	}
}

// before gives the unit that a phrase could have before a place, or -1.
func (f *phraseFinder) before(at int32) int32 {
	if f.joined(at) < 0 {
		return -1
	}
	return f.units[at-1]
}

// third finds the unit that mostly stands beside the pair of a unit's starts and b, or -1.
func (f *phraseFinder) third(starts []pairStart, b int32, counts *followers, beside func(at int32) int32) (unit, uses int32) {
	counts.clear()
	pairs := 0.0
	for _, start := range starts {
		if start.next == b {
			pairs++
			if unit := beside(start.at); unit >= 0 {
				counts.add(unit, start.stretch)
			}
		}
	}
	for _, unit := range counts.seen {
		c := counts.counts[unit]
		needed := min(nearlyAll*pairs, max(leastExtension*pairs, leastThirdShare*float64(f.uses[unit])))
		if c.stretches >= f.least && float64(c.uses) >= needed {
			return unit, c.uses
		}
	}
	return -1, 0
}
