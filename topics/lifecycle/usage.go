package lifecycle

import "slices"

// A usage counts the terms of some passages.
type usage struct {
	byTerm []termUse
	used   []int32
	// passages and terms count all that was read, and originals the passages that are no reprints.
	passages, terms, originals int
}

type termUse struct {
	count int32
	// holders counts the original passages that have the term, of which latest is the last.
	holders, latest int32
}

func (u *usage) reset() {
	for _, term := range u.used {
		u.byTerm[term] = termUse{}
	}
	*u = usage{byTerm: u.byTerm, used: u.used[:0]}
}

func (u *usage) add(e *excerpt) {
	u.passages++
	u.terms += len(e.terms)
	holder := int32(0)
	if !e.reprint {
		u.originals++
		holder = 1
	}
	n, mark := len(u.used), int32(u.passages)
	used := slices.Grow(u.used, len(e.terms))[:n+len(e.terms)]
	// Sign bits stand in for tests, which would be mispredicted half of the time.
	for _, term := range e.terms {
		use := &u.byTerm[term]
		used[n] = term
		n += int(uint32(use.count-1) >> 31)
		use.count++
		use.holders += holder & ((use.latest - mark) >> 31)
		use.latest = mark
	}
	u.used = used[:n]
}

// merge adds the counts of other passages.
func (u *usage) merge(other *usage) {
	u.passages, u.terms, u.originals = u.passages+other.passages, u.terms+other.terms, u.originals+other.originals
	for _, term := range other.used {
		use := &u.byTerm[term]
		if use.count == 0 {
			u.used = append(u.used, term)
		}
		use.count += other.byTerm[term].count
		use.holders += other.byTerm[term].holders
	}
}

// clearlyMore reports whether twice the share of u's passages hold the term as of other's, beyond noise.
func (u *usage) clearlyMore(term int32, other *usage) bool {
	here := trials{float64(u.byTerm[term].holders), float64(u.originals)}
	there := trials{float64(other.byTerm[term].holders), float64(other.originals)}
	return here.share() >= 2*there.share() && differ(here, there) < 0.001
}
