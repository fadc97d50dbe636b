package hmm_test

import (
	"context"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/themeflow/themeflow/hmm"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// Were the years hot or cold, given small, medium and large tree rings? The
// model and its answers are those of Mark Stamp's tutorial.
func Example_treeRings() {
	const small, medium, large = 0, 1, 2
	model := hmm.Model[int32]{
		Start:       []float64{0.6, 0.4}, // hot, cold
		Transitions: must(hmm.NewDense([][]float64{{0.7, 0.3}, {0.4, 0.6}})),
		Emissions:   must(hmm.NewCategorical([][]float64{{0.1, 0.4, 0.5}, {0.7, 0.2, 0.1}})),
	}
	ctx, rings := context.Background(), [][]int32{{small, medium, small, large}}

	fmt.Printf("probability %.7f\n", math.Exp(must(model.LogLikelihood(ctx, rings))))
	paths, logProbability, err := model.Viterbi(ctx, rings)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("likeliest path %v, with probability %.7f\n", paths[0], math.Exp(logProbability))
	posterior := must(model.Posteriors(ctx, rings))[0]
	fmt.Printf("posteriors %.6f\n", posterior)
	fmt.Println("likeliest states", posterior.Path())
	// Output:
	// probability 0.0096296
	// likeliest path [1 1 1 0], with probability 0.0028224
	// posteriors [[0.188170 0.811830] [0.519432 0.480568] [0.228878 0.771122] [0.803979 0.196021]]
	// likeliest states [1 0 1 0]
}

// Two states that start almost alike learn from 50,000 characters of English
// that vowels and consonants alternate. This text says "the" so often that h
// counts as a vowel.
func Example_letters() {
	const alphabet = "abcdefghijklmnopqrstuvwxyz "
	var text []int32
	for _, letter := range strings.ReplaceAll(string(must(os.ReadFile("../testdata/hmm/letters.txt"))), "\n", " ") {
		if symbol := strings.IndexRune(alphabet, letter); symbol >= 0 {
			text = append(text, int32(symbol))
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	nearlyUniform := func() []float64 {
		row := make([]float64, len(alphabet))
		for i := range row {
			shift := 0.002 * random.Float64()
			row[i] += 1/float64(len(row)) + shift
			row[(i+1)%len(row)] -= shift
		}
		return row
	}
	model := hmm.Model[int32]{
		Start:       []float64{0.51, 0.49},
		Transitions: must(hmm.NewDense([][]float64{{0.48, 0.52}, {0.51, 0.49}})),
		Emissions:   must(hmm.NewCategorical([][]float64{nearlyUniform(), nearlyUniform()})),
	}
	fit := must(model.Fit(context.Background(), [][]int32{text}, hmm.FitOptions{Tolerance: 1e-6}))

	p := fit.Model.Emissions.(*hmm.Categorical).Probabilities()
	groups := map[bool]string{} // by whether a letter goes with a
	for i, letter := range alphabet[:26] {
		groups[p[0][i] > p[1][i] == (p[0][0] > p[1][0])] += string(letter)
	}
	fmt.Println(fit.Stop, groups[true], groups[false])
	// Output: converged aehiou bcdfgjklmnpqrstvwxyz
}

// A nervous subject's readings vary more than a calm one's, and the mood changes
// about once in 1,000 readings. Training finds both variances, and decoding the changes.
func Example_lieDetector() {
	subject := hmm.Model[float64]{
		Start:       []float64{0.5, 0.5},
		Transitions: must(hmm.NewDense([][]float64{{0.999, 0.001}, {0.001, 0.999}})),
		Emissions:   must(hmm.NewGaussian([]float64{0, 0}, []float64{1, 4})),
	}
	const n = 10000
	var moods []int32
	var readings []float64
	variance := 0.0
	for mood, reading := range must(subject.Sample(rand.New(rand.NewPCG(1, 0)))) {
		moods, readings = append(moods, mood), append(readings, reading)
		if variance += reading * reading / n; len(readings) == n {
			break
		}
	}

	ctx, guess := context.Background(), subject
	guess.Emissions = must(hmm.NewGaussian([]float64{0, 0}, []float64{variance / 2, variance * 2}))
	fit := must(guess.Fit(ctx, [][]float64{readings}, hmm.FitOptions{}))
	fmt.Printf("variances %.1f\n", fit.Model.Emissions.(*hmm.Gaussian).Variances())

	paths, _, err := fit.Model.Viterbi(ctx, [][]float64{readings})
	if err != nil {
		log.Fatal(err)
	}
	for _, path := range [][]int32{moods, paths[0]} {
		var changes []int
		for t := 1; t < n; t++ {
			if path[t] != path[t-1] {
				changes = append(changes, t)
			}
		}
		fmt.Println(changes)
	}
	// Output:
	// variances [1.0 4.0]
	// [13 4005 5545 6560 6795 7470 7751 8261 8693 9064]
	// [4003 5544 6555 6795 7470 7754 8262 8695 9059]
}

// With durations, a stay can have a least length: here a lone 1 is taken for noise.
func Example_durations() {
	model := hmm.Model[int32]{
		Start:       []float64{0.5, 0.5},
		Transitions: must(hmm.NewDense([][]float64{{0, 1}, {1, 0}})),
		Emissions:   must(hmm.NewCategorical([][]float64{{0.9, 0.1}, {0.1, 0.9}})),
		Durations:   [][]float64{{0, 0, 0.3, 0.4, 0.3}, {0, 0, 0.5, 0.5}},
	}
	paths, _, err := model.Viterbi(context.Background(), [][]int32{{0, 0, 1, 0, 0, 1, 1, 1, 0}})
	fmt.Println(paths, err)
	// Output: [[0 0 0 0 0 1 1 1 0]] <nil>
}

// A star with odds finds runs of telling symbols against a background, state 0.
func ExampleOdds() {
	table := [][]float32{{0.5, 0.5}, {20, 0.5}, {0.5, 20}} // by symbol: in state 1, in state 2
	model := hmm.Model[int32]{
		Start:       []float64{0.8, 0.1, 0.1},
		Transitions: must(hmm.NewStar([]float64{0.05, 0.05}, []float64{0.9, 0.9})),
		Emissions:   must(hmm.NewOdds(3, 2, func(symbol int, odds []float32) { copy(odds, table[symbol]) })),
	}
	paths, _, err := model.Viterbi(context.Background(), [][]int32{{0, 0, 1, 0, 1, 1, 0, 2, 2, 2}})
	fmt.Println(paths, err)
	// Output: [[0 0 1 1 1 1 0 2 2 2]] <nil>
}

// poisson is emissions of counts, with a rate for each state.
type poisson []float64

func (p poisson) States() int               { return len(p) }
func (p poisson) Check([]uint) (int, error) { return 0, nil }

func (p poisson) LogLikelihoods(into hmm.Rows, counts []uint) {
	for t, count := range counts {
		logFactorial, _ := math.Lgamma(float64(count + 1))
		for j, rate := range p {
			into.Row(t)[j] = float64(count)*math.Log(rate) - rate - logFactorial
		}
	}
}

func ExampleEmissions() {
	model := hmm.Model[uint]{
		Start:       []float64{0.5, 0.5},
		Transitions: must(hmm.NewDense([][]float64{{0.9, 0.1}, {0.1, 0.9}})),
		Emissions:   poisson{2, 15},
	}
	paths, _, err := model.Viterbi(context.Background(), [][]uint{{1, 3, 2, 14, 9, 17, 2}})
	fmt.Println(paths, err)
	// Output: [[0 0 0 1 1 1 0]] <nil>
}
