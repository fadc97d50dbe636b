package hmm

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/themeflow/themeflow/internal/must"
)

// A story is one way to produce a sequence: a list of stays.
type story struct {
	stays []stay
	path  []int32
	score float64
}

// A stay's duration is the one that was drawn, which may outlast the sequence.
type stay struct{ state, duration int }

// enumerate lists every possible story. Without durations, each stay lasts 1.
func enumerate[O any](m Model[O], sequence []O) (stories []story) {
	emitted := newRows(len(sequence), len(m.Start))
	m.Emissions.LogLikelihoods(emitted, sequence)
	var extend func(so story)
	extend = func(so story) {
		if so.score == logZero {
			return
		}
		if len(so.path) == len(sequence) {
			stories = append(stories, so)
			return
		}
		for state, p := range m.Start {
			if len(so.path) > 0 {
				p = m.Transitions.At(int(so.path[len(so.path)-1]), state)
			}
			durations := []float64{1}
			if m.Durations != nil {
				durations = m.Durations[state]
			}
			for d, lasts := range durations {
				next := story{append(slices.Clone(so.stays), stay{state, d + 1}), slices.Clone(so.path), so.score + math.Log(p) + math.Log(lasts)}
				for range min(d+1, len(sequence)-len(so.path)) {
					next.score += emitted.Row(len(next.path))[state]
					next.path = append(next.path, int32(state))
				}
				extend(next)
			}
		}
	}
	extend(story{})
	return stories
}

func sumScores(stories []story) float64 {
	total := logZero
	for _, s := range stories {
		total = max(total, s.score) + math.Log1p(math.Exp(-math.Abs(total-s.score)))
	}
	return total
}

// bestPaths returns the score of the best reading of each path. Stories that
// differ only in how far the last stay outlasts the sequence are one reading.
func bestPaths(stories []story) map[string]float64 {
	best := map[string]float64{}
	for from := 0; from < len(stories); {
		first, to := stories[from], from+1
		for to < len(stories) && slices.Equal(stories[to].path, first.path) &&
			slices.Equal(stories[to].stays[:len(stories[to].stays)-1], first.stays[:len(first.stays)-1]) {
			to++
		}
		if score, ok := best[string(first.path)]; !ok || sumScores(stories[from:to]) > score {
			best[string(first.path)] = sumScores(stories[from:to])
		}
		from = to
	}
	return best
}

func compareWithEnumeration[O any](t *testing.T, m Model[O], sequence []O) {
	t.Helper()
	ctx, sequences, stories := t.Context(), [][]O{sequence}, enumerate(m, sequence)
	if len(stories) == 0 {
		wantImpossible(t, m, sequence)
		return
	}
	tolerance, e := 1e-9, m.newEngine(new(memory))
	if _, ok := any(e).(*lanes); ok {
		tolerance = 1e-5
	}
	total, states := sumScores(stories), len(m.Start)
	near(t, "log-likelihood", must.Get(m.LogLikelihood(ctx, sequences)), total, tolerance)

	paths, score, err := m.Viterbi(ctx, sequences)
	if err != nil {
		t.Fatal(err)
	}
	best, top := bestPaths(stories), logZero
	for _, score := range best {
		top = max(top, score)
	}
	near(t, "Viterbi score", score, top, tolerance)
	near(t, "score of the Viterbi path", best[string(paths[0])], top, tolerance)

	want, got := m.newCounts(Parts{}), m.newCounts(Parts{})
	g, posteriors := m.Transitions.moves(), make([]float64, len(sequence)*states)
	for _, s := range stories {
		weight := math.Exp(s.score - total)
		want.start[s.path[0]] += weight
		for at, state := range s.path {
			posteriors[at*states+int(state)] += weight
		}
		for i, stay := range s.stays {
			if i > 0 {
				first := g.first[s.stays[i-1].state]
				want.moves[first+slices.Index(g.to[first:], int32(stay.state))] += weight
			}
			if m.Durations != nil {
				want.durations[stay.state][stay.duration-1] += weight
			}
		}
	}
	tolerance *= max(1, math.Abs(total)/1e4) // of logarithms this large, only so many digits are left
	allNear(t, "posteriors", slices.Concat(must.Get(m.Posteriors(ctx, sequences))[0]...), posteriors, tolerance)
	occupancy := make([]float64, states)
	for i, p := range posteriors {
		occupancy[i%states] += p
	}
	allNear(t, "occupancy", must.Get(m.Occupancy(ctx, sequences)), occupancy, tolerance)
	must.Get(e.expect(ctx, must.Get(newBatch(m.Emissions, sequences)), got))
	allNear(t, "starts", got.start, want.start, tolerance)
	allNear(t, "moves", got.moves, want.moves, tolerance)
	allNear(t, "durations", slices.Concat(got.durations...), slices.Concat(want.durations...), tolerance)

	confidence := shaped[float32](sequences)
	must.Get(must.Get(m.NewDecoder()).Confidence(ctx, sequences, paths, confidence))
	for at, state := range paths[0] {
		near(t, "confidence", float64(confidence[0][at]), posteriors[at*states+int(state)], max(tolerance, 1e-6))
	}
}

// wantImpossible checks that every call names the first position that no story reaches.
func wantImpossible[O any](t *testing.T, m Model[O], sequence []O) {
	t.Helper()
	position := 0
	for len(enumerate(m, sequence[:position+1])) > 0 {
		position++
	}
	ctx, sequences := t.Context(), [][]O{nil, sequence}
	_, scoring := m.LogLikelihood(ctx, sequences)
	_, _, decoding := m.Viterbi(ctx, sequences)
	_, smoothing := m.Posteriors(ctx, sequences)
	_, fitting := m.Fit(ctx, sequences, FitOptions{})
	for _, err := range []error{scoring, decoding, smoothing, fitting} {
		if at, ok := errors.AsType[*ObservationError](err); !ok || !errors.Is(err, ErrImpossible) || at.Sequence != 1 || at.Position != position {
			t.Fatalf("got %v, want position %d of sequence 1 to be impossible", err, position)
		}
	}
}

func TestAgainstEnumeration(t *testing.T) {
	eachLevel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(3, 4))
		for trial := range 120 {
			states, zeros := 1+random.IntN(3), []float64{0, 0.5}[trial%2]
			symbols, readings := make([]int32, 1+random.IntN(5)), make([]float64, 1+random.IntN(5))
			for at := range symbols {
				symbols[at] = random.Int32N(3)
			}
			for at := range readings {
				readings[at] = random.NormFloat64() * []float64{2, 2, 30, 1000}[random.IntN(4)]
			}
			categorical, gaussian := randomCategorical(random, states, 3, zeros), randomGaussian(random, states, zeros)
			star := randomStar(random, states, 3, 2)
			starOfSymbols := star
			starOfSymbols.Emissions = must.Get(NewCategorical(randomRows(random, states+1, 3, zeros)))
			if trial%3 == 0 {
				categorical.Durations, gaussian.Durations = randomRows(random, states, 3, zeros), randomRows(random, states, 4, zeros)
				star.Durations = randomRows(random, states+1, 2, zeros)
			}
			withTape([]int{1, tapeBytes}[random.IntN(2)], func() {
				compareWithEnumeration(t, categorical, symbols)
				compareWithEnumeration(t, gaussian, readings)
				compareWithEnumeration(t, star, symbols)
				compareWithEnumeration(t, starOfSymbols, symbols)
			})
		}
	})
}
