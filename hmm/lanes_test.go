package hmm

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/themeflow/themeflow/internal/kernel"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance*max(1, math.Abs(want))) {
		t.Fatalf("%s = %v, want %v", what, got, want)
	}
}

func allNear(t *testing.T, what string, got, want []float64, tolerance float64) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s has %d values, want %d", what, len(got), len(want))
	}
	for i := range want {
		near(t, what, got[i], want[i], tolerance)
	}
}

// withTape runs test with blocks so short that most sequences span several.
func withTape(bytes int, test func()) {
	defer func(before int) { tapeBytes = before }(tapeBytes)
	tapeBytes = bytes
	test()
}

func shaped[T, O any](sequences [][]O) [][]T {
	shape := make([][]T, len(sequences))
	for i, sequence := range sequences {
		shape[i] = make([]T, len(sequence))
	}
	return shape
}

func randomSymbols(random *rand.Rand, sequences, longest, symbols int) [][]int32 {
	all := make([][]int32, sequences)
	for i := range all {
		all[i] = make([]int32, random.IntN(longest+1))
		for t := range all[i] {
			all[i][t] = random.Int32N(int32(symbols))
			if t > 0 && random.IntN(2) == 0 {
				all[i][t] = all[i][t-1]
			}
		}
	}
	return all
}

// randomStar returns a star with odds whose logarithms spread as widely as
// given. A few odds are zero, and a few spokes unreachable or never stayed in.
func randomStar(random *rand.Rand, k, symbols int, spread float64) Model[int32] {
	small := func() float64 { return math.Exp(-spread * (0.01 + random.Float64())) }
	start, enter, stay, total := make([]float64, k+1), make([]float64, k), make([]float64, k), 0.0
	for j := range k {
		if random.IntN(8) > 0 {
			start[j+1], enter[j] = small()/float64(k), small()/float64(k)
		}
		if random.IntN(8) > 0 {
			stay[j] = 1 - small()
		}
		total += start[j+1]
	}
	start[0] = 1 - total
	return Model[int32]{Start: start, Transitions: must(NewStar(enter, stay)), Emissions: must(NewOdds(symbols, k, func(_ int, odds []float32) {
		for j := range odds {
			if random.IntN(20) > 0 {
				odds[j] = float32(math.Exp(spread * (2*random.Float64() - 1)))
			}
		}
	}))}
}

// pathScore is the log-probability of a path, straight from the definition.
func pathScore[O any](m Model[O], sequence []O, path []int32) (score float64) {
	rows := newRows(len(sequence), len(m.Start))
	m.Emissions.LogLikelihoods(rows, sequence)
	for t, state := range path {
		p := m.Start[state]
		if t > 0 {
			p = m.Transitions.At(int(path[t-1]), int(state))
		}
		score += math.Log(p) + rows.Row(t)[state]
	}
	return score
}

func TestFloat32StarAgreesWithFloat64(t *testing.T) {
	kernel.EachLevel(func(level kernel.Level) {
		t.Run(level.String(), func(t *testing.T) {
			random, fast := rand.New(rand.NewPCG(1, 2)), 0
			for trial := range 90 {
				k := []int{1, 2, 7, 8, 9, 16, 17, 30, 40, 100}[trial%10]
				m := randomStar(random, k, 12, []float64{1, 5, 13}[trial%3])
				if _, ok := m.newEngine().(*lanes); ok {
					fast++
				}
				sequences := randomSymbols(random, 1+random.IntN(9), []int{3, 40, 40, 400}[trial%4], 12)
				withTape([]int{1, tapeBytes}[random.IntN(2)], func() { compareEngines(t, m, sequences, random) })
			}
			if fast < 75 {
				t.Errorf("only %d models took the float32 path", fast)
			}
		})
	})
}

func compareEngines(t *testing.T, m Model[int32], sequences [][]int32, random *rand.Rand) {
	t.Helper()
	ctx, b := t.Context(), must(newBatch(m.Emissions, sequences))
	fast, exact := m.newEngine(), serial[int32]{m.newSolver()}
	const tolerance = 1e-4

	got, want := m.newCounts(Parts{}), m.newCounts(Parts{})
	logLikelihood := must(exact.expect(ctx, b, want))
	near(t, "log-likelihood", must(fast.expect(ctx, b, got)), logLikelihood, tolerance)
	near(t, "score", must(fast.score(ctx, b)), logLikelihood, tolerance)
	allNear(t, "starts", got.start, want.start, tolerance)
	allNear(t, "moves", got.moves, want.moves, tolerance)

	paths := shaped[int32](sequences)
	best := must(exact.viterbi(ctx, b, shaped[int32](sequences)))
	near(t, "Viterbi score", must(fast.viterbi(ctx, b, paths)), best, tolerance)
	total := 0.0
	for i, path := range paths {
		total += pathScore(m, sequences[i], path)
	}
	near(t, "score of the paths", total, best, 1e-7)

	for _, path := range paths {
		for at := range path {
			if random.IntN(4) == 0 {
				path[at] = random.Int32N(int32(len(m.Start)))
			}
		}
	}
	confidence := shaped[float32](sequences)
	must(fast.confidence(ctx, b, paths, confidence))
	for i, posterior := range must(m.Posteriors(ctx, sequences)) {
		for at, row := range posterior {
			near(t, "confidence", float64(confidence[i][at]), row[paths[i][at]], tolerance)
		}
	}
}
