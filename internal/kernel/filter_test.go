package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAppendBelowMatchesItsPlainTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for limit := range int32(20) {
		values := make([]int32, random.IntN(50))
		want := []int32{-7}
		for i := range values {
			values[i] = random.Int32N(24) - 4
			if values[i] >= 0 && values[i] < limit {
				want = append(want, values[i])
			}
		}
		if got := AppendBelow([]int32{-7}, values, limit); !slices.Equal(got, want) {
			t.Errorf("below %d, %v gives %v, want %v", limit, values, got, want)
		}
	}
}

func TestAppendMembersMatchesItsPlainTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20 {
		members := []uint64{random.Uint64(), random.Uint64(), random.Uint64()}
		values := make([]int32, random.IntN(50))
		want := []int32{-7}
		for i := range values {
			values[i] = random.Int32N(int32(64 * len(members)))
			if members[values[i]/64]&(1<<(values[i]%64)) != 0 {
				want = append(want, values[i])
			}
		}
		if got := AppendMembers([]int32{-7}, values, members); !slices.Equal(got, want) {
			t.Errorf("of %x, %v gives %v, want %v", members, values, got, want)
		}
	}
}
