package hmm

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/themeflow/themeflow/internal/kernel"
	"github.com/themeflow/themeflow/internal/must"
)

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

func eachLevel(t *testing.T, test func(t *testing.T)) {
	kernel.EachLevel(func(level kernel.Level) { t.Run(level.String(), test) })
}

// randomRows returns distributions in which about the given share of the
// entries, but never all of a row, are zero.
func randomRows(random *rand.Rand, rows, width int, zeros float64) [][]float64 {
	table := make([][]float64, rows)
	for i := range table {
		table[i] = make([]float64, width)
		for j := range table[i] {
			if random.Float64() >= zeros {
				table[i][j] = 1
			}
		}
		table[i][random.IntN(width)] = 1
	}
	return randomTable(table, random)
}

func randomModel[O any](random *rand.Rand, emissions Emissions[O], zeros float64) Model[O] {
	n := emissions.States()
	return Model[O]{Start: randomRows(random, 1, n, zeros)[0], Transitions: must.Get(NewDense(randomRows(random, n, n, zeros))), Emissions: emissions}
}

func randomCategorical(random *rand.Rand, states, symbols int, zeros float64) Model[int32] {
	return randomModel(random, must.Get(NewCategorical(randomRows(random, states, symbols, zeros))), zeros)
}

func randomGaussian(random *rand.Rand, states int, zeros float64) Model[float64] {
	means, variances := make([]float64, states), make([]float64, states)
	for j := range means {
		means[j], variances[j] = 2*random.NormFloat64(), 0.5+random.Float64()
	}
	return randomModel(random, must.Get(NewGaussian(means, variances)), zeros)
}

// sample draws one sequence of each length.
func sample[O any](m Model[O], random *rand.Rand, lengths ...int) (sequences [][]O, paths [][]int32) {
	sequences, paths = make([][]O, len(lengths)), make([][]int32, len(lengths))
	for i, length := range lengths {
		for state, observation := range must.Get(m.Sample(random)) {
			if len(paths[i]) == length {
				break
			}
			sequences[i], paths[i] = append(sequences[i], observation), append(paths[i], state)
		}
	}
	return sequences, paths
}

func matrixOf(t Transitions) [][]float64 {
	rows := make([][]float64, t.States())
	for i := range rows {
		for j := range rows {
			rows[i] = append(rows[i], t.At(i, j))
		}
	}
	return rows
}

// parameters lists all of a model's numbers.
func parameters[O any](m Model[O]) []float64 {
	rows := slices.Concat([][]float64{m.Start}, matrixOf(m.Transitions), m.Durations)
	switch e := any(m.Emissions).(type) {
	case *Categorical:
		rows = append(rows, e.Probabilities()...)
	case *Gaussian:
		rows = append(rows, e.Means(), e.Variances())
	}
	return slices.Concat(rows...)
}
