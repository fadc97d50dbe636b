// Package hashed numbers 64-bit hashes. Words, phrases and sentences are known
// by such hashes while an archive is built, so no table needs their text.
package hashed

import (
	"math/bits"
	"slices"
)

// Chain extends the hash of a sequence by one more hash. A sequence starts from 0.
func Chain(sequence, next uint64) uint64 {
	high, low := bits.Mul64(sequence^0x9e3779b97f4a7c15, next^0xd6e8feb86659fd93)
	return high ^ low
}

// An Index numbers hashes from 0 in the order in which they are added. It is
// several times faster than a map, as its keys need no further hashing.
// The zero value is empty.
type Index struct {
	// keys are by number.
	keys []uint64
	// slots is open-addressed. Each has a key's number plus one, or 0 if it is empty.
	slots []int32
	shift uint8
}

// Len is the number of keys.
func (x *Index) Len() int { return len(x.keys) }

// Find gives a key's number, or -1.
func (x *Index) Find(key uint64) int32 {
	if len(x.keys) == 0 {
		return -1
	}
	return *x.slotOf(key) - 1
}

// Add gives a key's number, and whether the key is new.
func (x *Index) Add(key uint64) (number int32, added bool) {
	if 2*len(x.keys) >= len(x.slots) {
		x.Reserve(max(32, 2*len(x.keys)))
	}
	slot := x.slotOf(key)
	if added = *slot == 0; added {
		x.keys = append(x.keys, key)
		*slot = int32(len(x.keys))
	}
	return *slot - 1, added
}

func (x *Index) slotOf(key uint64) *int32 {
	for i := key * 0x9e3779b97f4a7c15 >> (x.shift & 63); ; i = (i + 1) & uint64(len(x.slots)-1) {
		if slot := &x.slots[i]; *slot == 0 || x.keys[*slot-1] == key {
			return slot
		}
	}
}

// Reserve makes room for a number of keys in all.
func (x *Index) Reserve(keys int) {
	if 2*keys <= len(x.slots) {
		return
	}
	size := bits.Len(uint(2*keys - 1))
	x.slots, x.shift = make([]int32, 1<<size), uint8(64-size)
	clear(x.slots) // a fresh page that is read before it is written is mapped twice
	x.keys = slices.Grow(x.keys, len(x.slots)/2-len(x.keys))
	for number, key := range x.keys {
		*x.slotOf(key) = int32(number + 1)
	}
}

// Clear removes every key and keeps the memory.
func (x *Index) Clear() {
	clear(x.slots)
	x.keys = x.keys[:0]
}

// A Table holds a value for each key of an [Index].
type Table[V any] struct {
	index Index
	// Values are in the order of adding.
	Values []V
}

// Find gives the value of a key, or nil. The pointer holds until the next Add.
func (t *Table[V]) Find(key uint64) *V {
	if number := t.index.Find(key); number >= 0 {
		return &t.Values[number]
	}
	return nil
}

// Add gives the value of a key, which is the zero value if the key is new.
func (t *Table[V]) Add(key uint64) (value *V, added bool) {
	number, added := t.index.Add(key)
	if added {
		var zero V
		t.Values = append(t.Values, zero)
	}
	return &t.Values[number], added
}

// Reserve makes room for a number of keys in all.
func (t *Table[V]) Reserve(keys int) {
	t.index.Reserve(keys)
	t.Values = slices.Grow(t.Values, max(0, keys-len(t.Values)))
}

// Clear removes every key and keeps the memory.
func (t *Table[V]) Clear() {
	t.index.Clear()
	t.Values = t.Values[:0]
}
