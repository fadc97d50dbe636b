//go:build long

package hmm

import (
	"math/rand/v2"
	"testing"
)

// Stars from well inside to beyond what fitsFloat32 admits.
func TestFloat32HoldsUpToItsBound(t *testing.T) {
	eachLevel(t, func(t *testing.T) {
		random, fast := rand.New(rand.NewPCG(19, 20)), 0
		const trials = 6000
		for range trials {
			m := randomStar(random, 1+random.IntN(12), 6, 8+20*random.Float64())
			if _, ok := m.newEngine(new(memory)).(*lanes); ok {
				fast++
			}
			compareEngines(t, m, randomSymbols(random, 5, 200, 6), random)
		}
		if fast < trials/4 || fast > trials*3/4 {
			t.Errorf("%d of %d models took the float32 path, so the bound is not straddled", fast, trials)
		}
	})
}
