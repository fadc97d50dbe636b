package corpus

import (
	"context"
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/themeflow/themeflow/corpus/internal/hashed"
	"github.com/themeflow/themeflow/internal/parallel"
)

const (
	sketchBins = 64
	// Two articles are compared if a whole band of eight bins agrees.
	sketchBands = sketchBins / 8
	// leastLikeness is the share of their runs of three words that near-duplicates
	// have in common (Jaccard). It allows about one changed word in 35.
	leastLikeness = 0.85
	// leastSketched is the fewest words of a near-duplicate. Shorter articles may be
	// one formula filled in differently, so they must agree in every word.
	leastSketched = 50
)

// A sketch is a one-permutation MinHash of an article's runs of three words: a
// byte of the least hash in each bin, or 0 for an empty bin.
type sketch [sketchBins]uint8

// sketchWords gives the hash of all the words, and their sketch.
func sketchWords(words []int32, folds []uint64) (wording uint64, s sketch) {
	var least [sketchBins]uint64
	for bin := range least {
		least[bin] = math.MaxUint64
	}
	var beforeLast, last uint64
	for _, form := range words {
		next := folds[form]
		run := (bits.RotateLeft64(beforeLast, 42) ^ bits.RotateLeft64(last, 21) ^ next) * 0x9e3779b97f4a7c15
		least[run>>58] = min(least[run>>58], run)
		wording = wording*0xd6e8feb86659fd93 + run
		beforeLast, last = last, next
	}
	for bin, run := range least {
		if run != math.MaxUint64 {
			s[bin] = max(1, uint8(run>>16))
		}
	}
	return wording, s
}

// likeness estimates the Jaccard similarity of two articles.
func (s *sketch) likeness(other *sketch) float64 {
	same, empty := 0, 0
	for at := 0; at < sketchBins; at += 8 {
		a, b := binary.LittleEndian.Uint64(s[at:]), binary.LittleEndian.Uint64(other[at:])
		same += zeroBytes(a ^ b)
		empty += zeroBytes(a | b)
	}
	return float64(same-empty) / float64(sketchBins-empty)
}

func zeroBytes(x uint64) int {
	const low = 0x7f7f7f7f7f7f7f7f
	return bits.OnesCount64(^(x&low + low | x | low))
}

// key gives what an article is filed under in a band, if anything. The band after the last is of exact repeats.
func (r *record) key(band int) (key uint64, filed bool) {
	if band == sketchBands {
		return r.wording, true
	}
	return binary.LittleEndian.Uint64(r.sketch[8*band:]), r.words >= leastSketched
}

func (r *record) repeats(other *record) bool {
	shorter, longer := min(r.words, other.words), max(r.words, other.words)
	return r.wording == other.wording ||
		shorter >= leastSketched && float64(shorter) >= leastLikeness*float64(longer) && r.sketch.likeness(&other.sketch) >= leastLikeness
}

// findDuplicates sets the original of each article after the old ones, which are
// preferred as originals. In each band, an article is compared with the first one
// filed with it, so the cost is linear and the input's order does not matter.
func findDuplicates(ctx context.Context, articles []*record, old int) error {
	precedes := func(i, j int32) bool {
		if int(i) < old || int(j) < old {
			return i < j
		}
		return earlier(articles[i], articles[j]) < 0
	}
	// Each article points to one that precedes it, or to itself.
	parent := make([]int32, len(articles))
	for i, r := range articles {
		parent[i] = r.original
	}
	root := func(i int32) int32 {
		for parent[i] != i {
			parent[i] = parent[parent[i]]
			i = parent[i]
		}
		return i
	}
	pairsOf := func(_, band int) (pairs [][2]int32, _ error) {
		var firsts hashed.Table[int32]
		firsts.Reserve(len(articles))
		for _, r := range articles {
			if key, filed := r.key(band); filed {
				if first, added := firsts.Add(key); added || precedes(r.number, *first) {
					*first = r.number
				}
			}
		}
		for _, r := range articles[old:] {
			if key, filed := r.key(band); filed {
				if first := *firsts.Find(key); first != r.number && r.repeats(articles[first]) {
					pairs = append(pairs, [2]int32{first, r.number})
				}
			}
		}
		return pairs, nil
	}
	err := parallel.Ordered(ctx, sketchBands+1, pairsOf, func(pairs [][2]int32) error {
		for _, pair := range pairs {
			a, b := root(pair[0]), root(pair[1])
			if a != b && precedes(b, a) {
				a, b = b, a
			}
			if int(b) >= old {
				parent[b] = a
			}
		}
		return nil
	})
	for _, r := range articles[old:] {
		r.original = root(r.number)
	}
	return err
}
