package kernel

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unsafe"
)

// EdgeWindow is the number of bytes that AppendEdges takes at a time.
const EdgeWindow = 64

// AppendEdges appends the start and the end of each chunk in text[from:to], which is
// whole windows. An odd number of edges leaves a chunk open.
func AppendEdges(edges []int32, text []byte, from, to int) []int32 {
	held := len(edges)
	edges = slices.Grow(edges, to-from+8) // the kernel stores eight at a time
	return edges[:held+findEdges(edges[held:cap(edges)], text[from:to], int32(from), held&1)]
}

func findEdgesGo(edges []int32, text []byte, first int32, open int) (found int) {
	const high = 0x8080808080808080
	last := uint64(open)
	for ; len(text) >= EdgeWindow; text, first = text[EdgeWindow:], first+EdgeWindow {
		var filled uint64
		for at := EdgeWindow - 8; at >= 0; at -= 8 {
			x := binary.LittleEndian.Uint64(text[at:])
			// Adding 0x5f carries into the high bit from 0x21 up; the product gathers the high bits.
			filled = filled<<8 | ((x&^high+0x5f5f5f5f5f5f5f5f|x)&high)*0x0002040810204081>>56
		}
		for changes := filled ^ (filled<<1 | last); changes != 0; changes &= changes - 1 {
			edges[found] = first + int32(bits.TrailingZeros64(changes))
			found++
		}
		last = filled >> 63
	}
	return found
}

// KeyBytes is the size from which a chunk no longer fits in a key.
const KeyBytes = 16

// A Key is a short chunk's bytes, padded with zeros. That of a longer chunk is zero.
type Key struct{ Low, High uint64 }

// Hash has its best bits at the top.
func (k Key) Hash() uint64 { return (k.Low ^ k.High*0xd6e8feb86659fd93) * 0x9e3779b97f4a7c15 }

// A Chunk is a run of bytes above the space.
type Chunk struct {
	Key        Key
	Start, End int32
	// Guess is what the first slot of the key holds.
	Guess uint64
}

// ProbeChunks fills a chunk for each pair of edges from a hash table, whose slots are a power
// of two and hold numbers of entries. It asks for those entries early, since the time of a
// look-up is all in waiting for memory. KeyBytes of text must follow every start.
func ProbeChunks[Entry any](chunks []Chunk, text []byte, edges []int32, slots []uint32, entries []Entry) {
	probeChunks(unsafe.Slice((*[4]uint64)(unsafe.Pointer(unsafe.SliceData(chunks))), len(chunks)), text, edges[:2*len(chunks)], &keyMasks,
		slots, bits.LeadingZeros64(uint64(len(slots)-1)), (*byte)(unsafe.Pointer(&entries[0])), int(unsafe.Sizeof(entries[0])))
}

var keyMasks = func() (masks [KeyBytes + 1][2]uint64) {
	for size := range KeyBytes {
		masks[size] = [2]uint64{1<<(8*size) - 1, 1<<(8*max(0, size-8)) - 1}
	}
	return masks
}()

func probeChunksGo(chunks [][4]uint64, text []byte, edges []int32, masks *[17][2]uint64, slots []uint32, shift int, _ *byte, _ int) {
	for i := range chunks {
		start, end := edges[2*i], edges[2*i+1]
		bytes, mask := (*[KeyBytes]byte)(text[start:]), &masks[min(uint32(end-start), KeyBytes)]
		k := Key{binary.LittleEndian.Uint64(bytes[:8]) & mask[0], binary.LittleEndian.Uint64(bytes[8:]) & mask[1]}
		*(*Chunk)(unsafe.Pointer(&chunks[i])) = Chunk{k, start, end, k.Hash() >> (shift & 63)}
	}
	// In a loop this short, the processor waits for many slots at once.
	for i := range chunks {
		chunks[i][3] = uint64(slots[chunks[i][3]])
	}
}
