package kernel

import "slices"

// AppendBelow appends the values that are at least 0 and less than limit.
func AppendBelow(kept, values []int32, limit int32) []int32 {
	n := len(kept)
	kept = slices.Grow(kept, len(values))[:n+len(values)]
	for _, value := range values {
		kept[n] = value
		if uint32(value) < uint32(limit) { // compiles without a branch, which the words of a text would mispredict
			n++
		}
	}
	return kept[:n]
}

// AppendMembers appends the values whose bit is set in members, which has 64 to a word.
func AppendMembers(kept, values []int32, members []uint64) []int32 {
	n := len(kept)
	kept = slices.Grow(kept, len(values))[:n+len(values)]
	for _, value := range values {
		kept[n] = value
		n += int(members[uint32(value)/64] >> (uint32(value) % 64) & 1)
	}
	return kept[:n]
}
