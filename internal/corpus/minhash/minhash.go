// Package minhash estimates how much wording two texts share, from a small sketch of each.
package minhash

import (
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
)

const (
	// Bins is the length of a sketch.
	Bins = 64
	// Bands is the number of its runs of eight bins. Texts that are much alike nearly always agree in a whole band.
	Bands = Bins / 8
)

// A Sketch is a one-permutation MinHash of a text's runs of three words: a
// byte of the least hash in each bin, or 0 for an empty bin. Archives store it.
type Sketch [Bins]uint8

// Of gives the hash of all the words, and their sketch. Each word is a position in hashes.
func Of(words []int32, hashes []uint64) (wording uint64, s Sketch) {
	var least [Bins]uint64
	for bin := range least {
		least[bin] = math.MaxUint64
	}
	var beforeLast, last uint64
	// Some hashes are fetched before any is binned, so that the waits for memory overlap.
	var runs [64]uint64
	for some := range slices.Chunk(words, len(runs)) {
		for i, word := range some {
			next := hashes[word]
			runs[i] = (bits.RotateLeft64(beforeLast, 42) ^ bits.RotateLeft64(last, 21) ^ next) * 0x9e3779b97f4a7c15
			beforeLast, last = last, next
		}
		for _, run := range runs[:len(some)] {
			bin := run >> 58
			least[bin] = min(least[bin], run)
			wording = wording*0xd6e8feb86659fd93 + run
		}
	}
	for bin, run := range &least {
		if run != math.MaxUint64 {
			s[bin] = max(1, uint8(run>>16))
		}
	}
	return wording, s
}

// Band gives the bins of a band.
func (s *Sketch) Band(band int) uint64 { return binary.LittleEndian.Uint64(s[8*band:]) }

// Jaccard estimates the share of their runs that two texts have in common.
func (s *Sketch) Jaccard(other *Sketch) float64 {
	same, empty := 0, 0
	for bin, own := range s {
		if own == other[bin] {
			same++
		}
		if own|other[bin] == 0 {
			empty++
		}
	}
	return float64(same-empty) / float64(Bins-empty)
}
