package display

import (
	"math/rand/v2"
	"testing"
)

func TestCodePointsCutAsRunesDo(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	runes := make([]rune, 5*checkpointGap)
	for i := range runes {
		if runes[i] = 'a' + random.Int32N(26); random.IntN(20) == 0 {
			runes[i] = []rune("é中😀")[random.IntN(3)]
		}
	}
	text := CodePoints{Text: string(runes)}
	for range 500 {
		end := int32(len(runes)) - random.Int32N(2)*random.Int32N(int32(len(runes)))
		start := random.Int32N(end + 1)
		if got, want := text.Slice(start, end), string(runes[start:end]); got != want {
			t.Fatalf("from %d to %d: got %q, want %q", start, end, got, want)
		}
	}
}
