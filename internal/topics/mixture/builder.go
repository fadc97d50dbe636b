package mixture

import "github.com/themeflow/themeflow/internal/kernel/distinct"

// A Builder counts runs of terms into the rows of a matrix.
type Builder struct {
	*Counts
	counter distinct.Counter
}

// NewBuilder starts a matrix of no rows.
func NewBuilder(terms int) *Builder { return &Builder{Counts: NewCounts(terms)} }

// AddRow appends the counts of a run of terms.
func (b *Builder) AddRow(run []int32) {
	terms, counts := b.counter.Count(run, b.Terms)
	b.Term = append(b.Term, terms...)
	for _, count := range counts {
		b.Count = append(b.Count, float32(count))
	}
	b.endRow()
}

// Join adds up neighbouring rows that have the same owner.
func (c *Counts) Join(owners []int32) *Counts {
	b := NewBuilder(c.Terms)
	uses := c.unfolded()
	first := 0
	for i, owner := range owners {
		if i+1 == len(owners) || owners[i+1] != owner {
			b.AddRow(uses.Term[uses.Offsets[first]:uses.Offsets[i+1]])
			first = i + 1
		}
	}
	return b.Counts
}
