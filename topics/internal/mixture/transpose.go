package mixture

import (
	"context"

	"github.com/themeflow/themeflow/internal/parallel"
)

// transposed returns the matrix by term: each row lists its windows in rising order.
func (c *Counts) transposed(ctx context.Context) (*Counts, error) {
	size := c.Rows()/parallel.Workers() + 1
	next := make([][]int32, (c.Rows()+size-1)/size) // by piece and term: first a count, then a position
	err := parallel.Ranges(ctx, c.Rows(), size, func(_, from, to int) {
		counts := make([]int32, c.Terms)
		for _, term := range c.Term[c.Offsets[from]:c.Offsets[to]] {
			counts[term]++
		}
		next[from/size] = counts
	})
	if err != nil {
		return nil, err
	}
	t := &Counts{c.Rows(), make([]int32, c.Terms+1), make([]int32, len(c.Term)), make([]float32, len(c.Term))}
	position := int32(0)
	for term := range c.Terms {
		for _, piece := range next {
			piece[term], position = position, position+piece[term]
		}
		t.Offsets[term+1] = position
	}
	return t, parallel.Ranges(ctx, c.Rows(), size, func(_, from, to int) {
		piece := next[from/size]
		for i := from; i < to; i++ {
			terms, counts := c.Row(i)
			for n, term := range terms {
				t.Term[piece[term]], t.Count[piece[term]] = int32(i), counts[n]
				piece[term]++
			}
		}
	})
}

// WithoutRareTerms drops the terms that occur in fewer than least windows, and
// returns the former number of each term that is left.
func (c *Counts) WithoutRareTerms(least int32) (*Counts, []int32) {
	numbers := make([]int32, c.Terms)
	for _, term := range c.Term {
		numbers[term]++
	}
	var kept []int32
	entries := 0
	for term, windows := range numbers {
		numbers[term] = -1
		if windows >= least {
			numbers[term] = int32(len(kept))
			kept = append(kept, int32(term))
			entries += int(windows)
		}
	}
	if len(kept) == c.Terms {
		return c, kept
	}
	compact := &Counts{len(kept), make([]int32, 1, len(c.Offsets)), make([]int32, 0, entries), make([]float32, 0, entries)}
	for i := range c.Rows() {
		terms, counts := c.Row(i)
		for n, term := range terms {
			if numbers[term] >= 0 {
				compact.Term, compact.Count = append(compact.Term, numbers[term]), append(compact.Count, counts[n])
			}
		}
		compact.Offsets = append(compact.Offsets, int32(len(compact.Term)))
	}
	return compact, kept
}
