package hmm

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/themeflow/themeflow/internal/must"
	"github.com/themeflow/themeflow/internal/parallel"
)

func exactly(iterations int) FitOptions { return FitOptions{Iterations: iterations, Tolerance: -1} }

func TestStarAgreesWithDense(t *testing.T) {
	eachLevel(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(5, 6))
		for _, k := range []int{1, 3, 8, 12, 30, 70} {
			star, sequences := randomStar(random, k, 10, 2), randomSymbols(random, 9, 60, 10)
			for _, tolerance := range []float64{1e-4, 1e-10} {
				dense := star
				dense.Transitions = must.Get(NewDense(matrixOf(star.Transitions)))
				got, want := must.Get(star.Fit(t.Context(), sequences, exactly(4))), must.Get(dense.Fit(t.Context(), sequences, exactly(4)))
				allNear(t, "history", got.LogLikelihoods, want.LogLikelihoods, tolerance)
				allNear(t, "parameters", parameters(got.Model), parameters(want.Model), tolerance)
				_, gotScore, _ := star.Viterbi(t.Context(), sequences)
				paths, wantScore, err := dense.Viterbi(t.Context(), sequences)
				if err != nil {
					t.Fatal(err)
				}
				near(t, "Viterbi score", gotScore, wantScore, tolerance)
				for i, path := range paths {
					wantScore -= pathScore(dense, sequences[i], path)
				}
				near(t, "Viterbi score less that of its paths", wantScore, 0, 1e-9)
				star.Emissions = must.Get(NewCategorical(randomRows(random, k+1, 10, 0)))
			}
		}
	})
}

func neverFalls[O any](t *testing.T, m Model[O], sequences [][]O, noise float64) {
	t.Helper()
	fit := must.Get(m.Fit(t.Context(), sequences, exactly(15)))
	for i, value := range fit.LogLikelihoods[1:] {
		if !(value >= fit.LogLikelihoods[i]-noise) {
			t.Fatalf("the log-likelihood fell: %v", fit.LogLikelihoods)
		}
	}
	near(t, "last log-likelihood", fit.LogLikelihood(), must.Get(fit.Model.LogLikelihood(t.Context(), sequences)), 0)
	before, probabilities := parameters(m), len(parameters(m))
	if _, ok := any(m.Emissions).(*Gaussian); ok {
		probabilities -= 2 * len(m.Start)
	}
	for i, value := range parameters(fit.Model) {
		if math.IsNaN(value) || i < probabilities && before[i] == 0 && value != 0 {
			t.Fatalf("parameter %d went from %v to %v", i, before[i], value)
		}
	}
}

func TestLikelihoodNeverFallsAndZerosStay(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for trial := range 40 {
		states, zeros := 1+random.IntN(5), []float64{0, 0.4}[trial%2]
		categorical, gaussian := randomCategorical(random, states, 6, zeros), randomGaussian(random, states, zeros)
		if trial%4 > 1 {
			categorical.Durations, gaussian.Durations = randomRows(random, states, 5, zeros), randomRows(random, states, 5, zeros)
		}
		symbols, _ := sample(categorical, random, 40, 1, 0, 25)
		readings, _ := sample(gaussian, random, 40, 1, 0, 25)
		neverFalls(t, categorical, symbols, 1e-9)
		neverFalls(t, gaussian, readings, 1e-9)
		neverFalls(t, randomStar(random, states, 6, 3), symbols, 1e-4)
	}
}

func TestGeometricDurationsAreThePlainModel(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	const length = 60
	plain := randomGaussian(random, 3, 0)
	timed, leaving := plain, matrixOf(plain.Transitions)
	for j, row := range leaving {
		stay, durations := row[j], make([]float64, length)
		for i := range row {
			row[i] /= 1 - stay
		}
		row[j] = 0
		for d := range durations {
			durations[d] = math.Pow(stay, float64(d)) * (1 - stay)
		}
		durations[length-1] /= 1 - stay // and all longer ones, which no sequence can tell apart
		timed.Durations = append(timed.Durations, durations)
	}
	timed.Transitions = must.Get(NewDense(leaving))
	ctx := t.Context()
	sequences, _ := sample(plain, random, length, 17, 1)

	near(t, "log-likelihood", must.Get(timed.LogLikelihood(ctx, sequences)), must.Get(plain.LogLikelihood(ctx, sequences)), 1e-12)
	allNear(t, "posteriors", slices.Concat(must.Get(timed.Posteriors(ctx, sequences))[0]...), slices.Concat(must.Get(plain.Posteriors(ctx, sequences))[0]...), 1e-11)
	gotPaths, got, _ := timed.Viterbi(ctx, sequences)
	wantPaths, want, _ := plain.Viterbi(ctx, sequences)
	near(t, "Viterbi score", got, want, 1e-12)
	if !slices.EqualFunc(gotPaths, wantPaths, slices.Equal) {
		t.Errorf("paths %v, want %v", gotPaths, wantPaths)
	}
}

func TestPlantedModelWithDurationsIsRecovered(t *testing.T) {
	truth := Model[int32]{
		Start:       []float64{1, 0, 0},
		Transitions: must.Get(NewDense([][]float64{{0, 0.8, 0.2}, {0.5, 0, 0.5}, {1, 0, 0}})),
		Emissions:   must.Get(NewCategorical([][]float64{{0.9, 0.05, 0.05}, {0.1, 0.8, 0.1}, {0, 0.1, 0.9}})),
		Durations:   [][]float64{{0, 0, 0.3, 0.7, 0}, {0.1, 0.6, 0, 0, 0.3}, {0, 0, 0, 0.5, 0.5}},
	}
	sequences, _ := sample(truth, rand.New(rand.NewPCG(1, 1)), 5000, 5000)
	guess := Model[int32]{
		Start:       []float64{0.4, 0.3, 0.3},
		Transitions: must.Get(NewDense([][]float64{{0, 0.5, 0.5}, {0.5, 0, 0.5}, {0.5, 0.5, 0}})),
		Emissions:   must.Get(NewCategorical([][]float64{{0.6, 0.2, 0.2}, {0.2, 0.6, 0.2}, {0.2, 0.2, 0.6}})),
		Durations:   slices.Repeat([][]float64{{0.2, 0.2, 0.2, 0.2, 0.2}}, 3),
	}
	fit := must.Get(guess.Fit(t.Context(), sequences, FitOptions{Tolerance: 1e-5}))
	allNear(t, "parameters", parameters(fit.Model), parameters(truth), 0.06)
}

func TestFrozenPartsStayAndOthersMove(t *testing.T) {
	random := rand.New(rand.NewPCG(11, 12))
	m := randomCategorical(random, 2, 3, 0)
	m.Durations = randomRows(random, 2, 3, 0)
	sequences, _ := sample(m, random, 50, 50)
	before := parameters(m)
	bounds := []int{0, 2, 6, 12, 18} // of start, transitions, durations and emissions
	for part, frozen := range []Parts{{Start: true}, {Transitions: true}, {Durations: true}, {Emissions: true}} {
		after := parameters(must.Get(m.Fit(t.Context(), sequences, FitOptions{Iterations: 3, Frozen: frozen, Restarts: 3})).Model)
		for other := range 4 {
			from, to := bounds[other], bounds[other+1]
			if same := slices.Equal(after[from:to], before[from:to]); same != (other == part) {
				t.Errorf("with %+v, part %d went from %v to %v", frozen, other, before[from:to], after[from:to])
			}
		}
	}
	allNear(t, "the given model", parameters(m), before, 0)
}

func TestSmoothingAddsToPossibleOutcomes(t *testing.T) {
	m := Model[int32]{Start: []float64{1}, Transitions: must.Get(NewDense([][]float64{{1}})), Emissions: must.Get(NewCategorical([][]float64{{0.5, 0.25, 0.25, 0}}))}
	fit := must.Get(m.Fit(t.Context(), [][]int32{{0, 0, 0, 1}}, FitOptions{Smoothing: 2}))
	allNear(t, "parameters", parameters(fit.Model), []float64{1, 1, 0.5, 0.3, 0.2, 0}, 1e-15)
}

func TestRestartsEscapeASymmetricStart(t *testing.T) {
	half := [][]float64{{0.5, 0.5}, {0.5, 0.5}}
	m := Model[int32]{Start: half[0], Transitions: must.Get(NewDense(half)), Emissions: must.Get(NewCategorical(half))}
	sequences := [][]int32{slices.Repeat([]int32{0, 1}, 50)}
	near(t, "log-likelihood without restarts", must.Get(m.Fit(t.Context(), sequences, FitOptions{})).LogLikelihood(), 100*math.Log(0.5), 1e-12)
	fit := must.Get(m.Fit(t.Context(), sequences, FitOptions{Restarts: 5}))
	near(t, "log-likelihood with restarts", fit.LogLikelihood(), 0, 1e-5)
	if fit.Restart == 0 {
		t.Error("the given start is said to have won")
	}
}

// worsening are a caller's emissions whose every update is for the worse.
type worsening struct{ logLikelihood float64 }

func (w worsening) States() int                           { return 1 }
func (w worsening) Check([]string) (int, error)           { return 0, nil }
func (w worsening) NewStatistics() Statistics[string]     { return w }
func (w worsening) Add([]string, Rows)                    {}
func (w worsening) Merge(Statistics[string])              {}
func (w worsening) Estimate(FitOptions) Emissions[string] { return worsening{w.logLikelihood - 1} }
func (w worsening) LogLikelihoods(into Rows, words []string) {
	for t := range words {
		into.Row(t)[0] = w.logLikelihood
	}
}

func TestStopReasons(t *testing.T) {
	random := rand.New(rand.NewPCG(13, 14))
	m := randomGaussian(random, 2, 0)
	sequences, _ := sample(m, random, 300)
	if fit := must.Get(m.Fit(t.Context(), sequences, FitOptions{Iterations: 2})); fit.Stop != IterationLimit || len(fit.LogLikelihoods) != 3 {
		t.Errorf("two iterations gave %q after %v", fit.Stop, fit.LogLikelihoods)
	}
	if fit := must.Get(m.Fit(t.Context(), sequences, FitOptions{})); fit.Stop != Converged || len(fit.LogLikelihoods) < 5 {
		t.Errorf("the defaults gave %q after %v", fit.Stop, fit.LogLikelihoods)
	}
	bad := Model[string]{Start: []float64{1}, Transitions: must.Get(NewDense([][]float64{{1}})), Emissions: worsening{-1}}
	if fit := must.Get(bad.Fit(t.Context(), [][]string{{"a"}}, FitOptions{})); fit.Stop != LikelihoodFell || fit.Model.Emissions != bad.Emissions || fit.LogLikelihood() != -1 {
		t.Errorf("worsening emissions gave %+v", fit)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := m.Fit(cancelled, sequences, FitOptions{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled fit gave %v", err)
	}
}

func TestAPlateauIsNotConvergence(t *testing.T) {
	m := Model[int32]{
		Start:       []float64{0.5, 0.5},
		Transitions: must.Get(NewDense([][]float64{{0.495, 0.505}, {0.505, 0.495}})),
		Emissions:   must.Get(NewCategorical([][]float64{{0.3001, 0.6999}, {0.2999, 0.7001}})),
	}
	sequences := slices.Repeat([][]int32{slices.Repeat([]int32{0, 1}, 50), slices.Repeat([]int32{1, 0}, 50)}, 2)
	fit := must.Get(m.Fit(t.Context(), sequences, FitOptions{Tolerance: 1e-6}))
	if gain := fit.LogLikelihoods[2] - fit.LogLikelihoods[1]; gain > 400*1e-6 {
		t.Fatalf("a second gain of %v is no plateau", gain)
	}
	near(t, "log-likelihood", fit.LogLikelihood(), 4*math.Log(0.5), 1e-4)
}

func TestSameBitsOnAnyNumberOfCores(t *testing.T) {
	defer parallel.SetWorkers(parallel.Workers())
	random := rand.New(rand.NewPCG(15, 16))
	sequences := randomSymbols(random, 300, 600, 8)
	for _, m := range []Model[int32]{randomStar(random, 5, 8, 2), randomCategorical(random, 3, 8, 0)} {
		var results [][]float64
		for _, cores := range []int{1, 5} {
			parallel.SetWorkers(cores)
			fit := must.Get(m.Fit(t.Context(), sequences, FitOptions{Iterations: 2, Restarts: 1}))
			results = append(results, append(parameters(fit.Model), fit.LogLikelihoods...))
		}
		allNear(t, "results", results[1], results[0], 0)
	}
}
