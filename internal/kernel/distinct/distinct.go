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
	byValue := c.byValue
	values = slices.Grow(c.values[:0], min(len(run), limit)+1)
	values = values[:cap(values)]
	n := 0
	for _, value := range run {
		values[n] = value
		if byValue[value] == 0 { // compiles without a branch, which the words of a text would mispredict
			n++
		}
		byValue[value]++
	}
	values, counts = values[:n], slices.Grow(c.counts[:0], n)[:n]
	for i, value := range values {
		counts[i] = byValue[value]
		byValue[value] = 0
	}
	c.values, c.counts = values, counts
	return values, counts
}

// A Lister is a [Counter] that does not count, and takes half the time. The zero value is ready.
type Lister struct {
	// lastRun holds, by value, the number of the last run that had it.
	lastRun []uint32
	runs    uint32
}

// Append appends the distinct values of a run, which are from 0 to below limit, in order of first use.
// The run may lie in the spare room of values.
func (l *Lister) Append(values, run []int32, limit int) []int32 {
	if l.runs++; l.runs == 0 || len(l.lastRun) < limit {
		l.lastRun, l.runs = make([]uint32, limit), 1
	}
	lastRun, thisRun, n := l.lastRun, l.runs, len(values)
	values = slices.Grow(values, len(run))[:n+len(run)]
	for _, value := range run {
		last := lastRun[value]
		lastRun[value] = thisRun
		values[n] = value
		if last != thisRun {
			n++
		}
	}
	return values[:n]
}
