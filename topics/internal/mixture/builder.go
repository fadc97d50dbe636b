package mixture

import "slices"

// A Builder counts runs of terms into the rows of a matrix.
type Builder struct {
	*Counts
	tally []int32 // by term; all zero between rows
}

// NewBuilder starts a matrix of no rows.
func NewBuilder(terms int) *Builder { return &Builder{NewCounts(terms), make([]int32, terms)} }

// AddRow appends the counts of a run of terms.
func (b *Builder) AddRow(run []int32) {
	first, n := len(b.Term), len(b.Term)
	distinct, tally := slices.Grow(b.Term, len(run))[:n+len(run)], b.tally
	for _, term := range run {
		distinct[n] = term
		n += int(uint32(tally[term]-1) >> 31) // without a branch, which text would mispredict
		tally[term]++
	}
	b.Term, b.Offsets = distinct[:n], append(b.Offsets, int32(n))
	b.Count = slices.Grow(b.Count, n-first)[:n]
	counts := b.Count[first:]
	for i, term := range b.Term[first:] {
		counts[i], tally[term] = float32(tally[term]), 0
	}
}

// Join adds up neighbouring rows that have the same owner.
func (c *Counts) Join(owners []int32) *Counts {
	b := NewBuilder(c.Terms)
	var run []int32
	for i, owner := range owners {
		terms, counts := c.Row(i)
		for n, term := range terms {
			for range int(counts[n]) {
				run = append(run, term)
			}
		}
		if i+1 == len(owners) || owners[i+1] != owner {
			b.AddRow(run)
			run = run[:0]
		}
	}
	return b.Counts
}
