package tokens

import (
	"math/bits"

	"github.com/cespare/xxhash/v2"
)

const (
	// keyBytes is the size from which a chunk no longer fits in a key.
	keyBytes = 16
	// longestCached bounds the chunks that are cached at all: longer ones seldom recur.
	longestCached = 96
	// The table grows from the first size to the last, and is emptied when that is half full.
	firstEntries = 1 << 8
	lastEntries  = 1 << 19
	mostPieces   = 1 << 19
)

// A key is a short chunk's bytes, padded with zeros. A longer chunk's key is its
// hash and its size, which no short chunk equals, since its first byte is not zero.
type key struct{ low, high uint64 }

var keyMasks = func() (masks [keyBytes][2]uint64) {
	for size := range masks {
		masks[size] = [2]uint64{1<<(8*size) - 1, 1<<(8*max(0, size-8)) - 1}
	}
	return masks
}()

type entry struct {
	key   key
	piece piece
}

// A cache maps chunks to their pieces, in an open-addressed table.
type cache struct {
	entries []entry
	shift   uint8
	used    int
	// pieces holds those of the chunks that have several.
	pieces []piece
	// passing holds the last such chunk that was not cached.
	passing []piece
}

func (c *cache) clear() {
	clear(c.entries)
	c.used, c.pieces = 0, c.pieces[:0]
	if c.entries == nil {
		c.resize(firstEntries)
	}
}

func (c *cache) full() bool { return 2*c.used >= lastEntries || len(c.pieces) >= mostPieces }

func (c *cache) resize(size int) {
	old := c.entries
	c.entries, c.shift = make([]entry, size), uint8(64-bits.TrailingZeros(uint(size)))
	for _, e := range old {
		if e.key != (key{}) {
			*c.find(e.key) = e
		}
	}
}

// find gives the entry with a key, or the empty one where it belongs.
func (c *cache) find(k key) *entry {
	for i := (k.low + k.high*0xd6e8feb86659fd93) * 0x9e3779b97f4a7c15 >> (c.shift & 63); ; i = (i + 1) & uint64(len(c.entries)-1) {
		if e := &c.entries[i]; e.key == k || e.key.low == 0 {
			return e
		}
	}
}

// add stores a chunk's pieces in an empty entry, if there is room, and returns
// the one piece that stands for them.
func (c *cache) add(empty *entry, k key, pieces []piece) piece {
	if c.full() {
		return c.pass(pieces)
	}
	p := c.pass(pieces)
	if len(pieces) > 1 {
		p.form = int32(len(c.pieces))
		p.length = uint16(len(pieces))
		c.pieces = append(c.pieces, pieces...)
	}
	*empty = entry{k, p}
	if c.used++; 2*c.used > len(c.entries) {
		c.resize(min(lastEntries, 4*len(c.entries)))
	}
	return p
}

// pass returns the piece that stands for a chunk's pieces, until the next call.
func (c *cache) pass(pieces []piece) piece {
	if len(pieces) == 1 {
		return pieces[0]
	}
	c.passing = pieces
	p := piece{flags: several}
	for _, each := range pieces {
		p.runes += each.runes
	}
	return p
}

func (c *cache) piecesOf(p piece) []piece {
	if p.length == 0 {
		return c.passing
	}
	return c.pieces[p.form:][:p.length]
}

// long finds the pieces of a chunk that does not fit in a key.
func (c *cache) long(chunk []byte, s *splitter) piece {
	if len(chunk) > longestCached {
		return c.pass(s.split(chunk))
	}
	k := key{uint64(len(chunk)) << 8, xxhash.Sum64(chunk)}
	e := c.find(k)
	if e.key == k {
		return e.piece
	}
	return c.add(e, k, s.split(chunk))
}
