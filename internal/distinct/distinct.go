// Package distinct counts the values in runs of small numbers, such as the terms of a window.
package distinct

import "slices"

// A Counter counts one run after another in the same memory. The zero value is ready.
type Counter struct {
	byValue        []int32 // all zero between runs
	values, counts []int32
}

// Count gives the distinct values of a run, which are from 0 to below limit, in order of
// first use, and how often each is used. The results hold until the next call.
func (c *Counter) Count(run []int32, limit int) (values, counts []int32) {
	c.byValue = slices.Grow(c.byValue[:0], limit)[:limit]
	c.values, c.counts = slices.Grow(c.values[:0], len(run)), slices.Grow(c.counts[:0], len(run))
	byValue, values, earlier := c.byValue, c.values[:len(run)], c.counts[:len(run)]
	// In one loop, text would mispredict a branch, or else each count would wait for the last.
	for i, value := range run {
		earlier[i] = byValue[value]
		byValue[value]++
	}
	found := 0
	for i, value := range run {
		values[found] = value
		found += int(uint32(earlier[i]-1) >> 31)
	}
	values, counts = values[:found], earlier[:found]
	for i, value := range values {
		counts[i], byValue[value] = byValue[value], 0
	}
	return values, counts
}
