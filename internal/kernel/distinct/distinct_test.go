package distinct

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestBothMatchTheirPlainTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var counter Counter
	var lister Lister
	for range 200 {
		limit := 1 + random.IntN(30)
		run := make([]int32, random.IntN(50))
		var wantValues, wantCounts []int32
		for i := range run {
			run[i] = random.Int32N(int32(limit))
			if at := slices.Index(wantValues, run[i]); at >= 0 {
				wantCounts[at]++
			} else {
				wantValues, wantCounts = append(wantValues, run[i]), append(wantCounts, 1)
			}
		}
		if values, counts := counter.Count(run, limit); !slices.Equal(values, wantValues) || !slices.Equal(counts, wantCounts) {
			t.Errorf("%v counts as %v and %v", run, values, counts)
		}
		if values := lister.Append(nil, run, limit); !slices.Equal(values, wantValues) {
			t.Errorf("%v lists as %v", run, values)
		}
	}
}
