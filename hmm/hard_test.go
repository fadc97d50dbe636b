package hmm

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/themeflow/themeflow/internal/must"
)

func twoGaussians(transitions [][]float64, start ...float64) Model[float64] {
	return Model[float64]{Start: start, Transitions: must.Get(NewDense(transitions)), Emissions: must.Get(NewGaussian([]float64{0, 10}, []float64{1, 1}))}
}

var sticky = [][]float64{{0.9, 0.1}, {0.1, 0.9}}

func TestUnvisitedStateAndUnseenSymbol(t *testing.T) {
	m := Model[int32]{
		Start:       []float64{1, 0},
		Transitions: must.Get(NewDense([][]float64{{1, 0}, {0.3, 0.7}})),
		Emissions:   must.Get(NewCategorical([][]float64{{0.2, 0.3, 0.5}, {0.6, 0.3, 0.1}})),
	}
	fit := must.Get(m.Fit(t.Context(), [][]int32{{0, 1, 1, 1}}, FitOptions{}))
	allNear(t, "parameters", parameters(fit.Model), []float64{1, 0, 1, 0, 0.3, 0.7, 0.25, 0.75, 0, 0.6, 0.3, 0.1}, 1e-15)

	readings := must.Get(twoGaussians([][]float64{{1, 0}, {0.3, 0.7}}, 1, 0).Fit(t.Context(), [][]float64{{1, 3}}, FitOptions{}))
	allNear(t, "parameters", parameters(readings.Model), []float64{1, 0, 1, 0, 0.3, 0.7, 2, 10, 1, 1}, 1e-15)
}

func TestSequencesOfLengthOneLeaveTransitionsAlone(t *testing.T) {
	fit := must.Get(twoGaussians(sticky, 0.5, 0.5).Fit(t.Context(), [][]float64{{-1}, {1}, {0}, {9}, {11}}, FitOptions{}))
	allNear(t, "parameters", parameters(fit.Model), []float64{0.6, 0.4, 0.9, 0.1, 0.1, 0.9, 0, 10, 2.0 / 3, 1}, 1e-9)
}

func TestConstantReadings(t *testing.T) {
	for _, c := range []struct{ value, floor, want float64 }{{0, 0, 1e-6}, {0.1, 0, 1e-6}, {1e15 / 3, 0, 1e-6}, {5, 0.25, 0.25}, {5, 30, 30}} {
		sequences := [][]float64{slices.Repeat([]float64{c.value}, 500)}
		fit := must.Get(twoGaussians(sticky, 0.5, 0.5).Fit(t.Context(), sequences, FitOptions{MinVariance: c.floor, Restarts: 1}))
		near(t, "log-likelihood", fit.LogLikelihood(), -250*math.Log(2*math.Pi*c.want), 1e-9)
		if fit.Stop != Converged {
			t.Errorf("%+v: %s", c, fit.Stop)
		}
	}
}

func TestVarianceSurvivesALargeOffsetAndATinyUnit(t *testing.T) {
	for _, c := range []struct{ offset, unit float64 }{{1e9, 1}, {0, 1e-12}} {
		m := Model[float64]{Start: []float64{1}, Transitions: must.Get(NewDense([][]float64{{1}})), Emissions: must.Get(NewGaussian([]float64{0}, []float64{1}))}
		sequences := [][]float64{slices.Repeat([]float64{c.offset - c.unit, c.offset + c.unit}, 300)}
		variance := must.Get(m.Fit(t.Context(), sequences, exactly(1))).Model.Emissions.(*Gaussian).Variances()[0]
		near(t, "variance in units", variance/c.unit/c.unit, 1, 1e-12)
	}
}

func TestOutlierAThousandDeviationsOut(t *testing.T) {
	eachLevel(t, func(t *testing.T) {
		for _, m := range []Model[float64]{twoGaussians(sticky, 0.5, 0.5), twoGaussians([][]float64{{0.9, 0.1}, {0, 1}}, 1, 0)} {
			for _, sequence := range [][]float64{{0, 1, 1000, 0, 10}, {1000, 0, 0}, {0, 1000, -2000, 0}} {
				compareWithEnumeration(t, m, sequence)
			}
			sequences, _ := sample(m, rand.New(rand.NewPCG(1, 2)), 200, 200, 200)
			sequences[1][100] = 1000
			neverFalls(t, m, sequences, 1e-8)
		}
	})
}

// Plain scaling drops state 0 for good in the first part, without any sign of it.
func TestStateThatFadesSlowlyComesBack(t *testing.T) {
	m := twoGaussians([][]float64{{0.9, 0.1}, {0, 1}}, 1, 0)
	sequence := slices.Concat(slices.Repeat([]float64{6}, 100), slices.Repeat([]float64{4}, 200))
	near(t, "log-likelihood", must.Get(m.LogLikelihood(t.Context(), [][]float64{sequence})), sumScores(enumerate(m, sequence)), 1e-12)
}

func TestMessagesNameTheFault(t *testing.T) {
	failure := func(_ any, err error) error { return err }
	ctx, m := t.Context(), twoGaussians(sticky, 0.5, 0.5)
	with := func(change func(*Model[float64])) error {
		changed := m
		change(&changed)
		return changed.Check()
	}
	star := randomStar(rand.New(rand.NewPCG(1, 1)), 2, 3, 1)
	decoder := must.Get(star.NewDecoder())
	broken := Model[string]{Start: []float64{1}, Transitions: must.Get(NewDense([][]float64{{1}})), Emissions: worsening{math.NaN()}}
	for want, err := range map[string]error{
		"row 2 of the transitions sums to 0.9,":           failure(NewDense([][]float64{{0.5, 0.5}, {0.5, 0.4}})),
		"row 1 of the transitions has 1 entries, not 2":   failure(NewDense([][]float64{{1}, {0.5, 0.5}})),
		"row 1 of the emissions sums to 2,":               failure(NewCategorical([][]float64{{1, 1}})),
		"row 1 of the emissions: entry 2 is -0.5":         failure(NewCategorical([][]float64{{1.5, -0.5}})),
		"variance 2 is 0":                                 failure(NewGaussian([]float64{0, 0}, []float64{1, 0})),
		"the hub's row sums to 1.2,":                      failure(NewStar([]float64{0.6, 0.6}, []float64{0, 0})),
		"stay of state 1 is NaN":                          failure(NewStar([]float64{0.6}, []float64{math.NaN()})),
		"symbol 0 in state 1 are +Inf":                    failure(NewOdds(1, 1, func(_ int, odds []float32) { odds[0] = float32(math.Inf(1)) })),
		"start sums to 0.5,":                              with(func(m *Model[float64]) { m.Start = []float64{0.5, 0} }),
		"start has 1 probabilities":                       with(func(m *Model[float64]) { m.Start = []float64{1} }),
		"row 2 of the durations sums to 0,":               with(func(m *Model[float64]) { m.Durations = [][]float64{{1}, {}} }),
		"sequence 2, position 3: the reading NaN":         failure(m.LogLikelihood(ctx, [][]float64{{0}, {0, 0, math.NaN()}})),
		"sequence 1, position 18: symbol 3 is not":        failure(star.LogLikelihood(ctx, [][]int32{slices.Insert(make([]int32, 40), 17, 3)})),
		"sequence 1, position 1: symbol -1 is not":        failure(star.LogLikelihood(ctx, [][]int32{{-1}})),
		"position 1: the emissions gave a log-likelihood": failure(broken.LogLikelihood(ctx, [][]string{{"a"}})),
		"no observations":                                 failure(m.Fit(ctx, [][]float64{{}}, FitOptions{})),
		"smoothing is -1":                                 failure(m.Fit(ctx, [][]float64{{0}}, FitOptions{Smoothing: -1})),
		"cannot be sampled":                               failure(star.Sample(nil)),
		"paths[0] has length 0":                           failure(decoder.Viterbi(ctx, [][]int32{{0}}, [][]int32{{}})),
		"the model has no state 3":                        failure(decoder.Confidence(ctx, [][]int32{{0}}, [][]int32{{3}}, [][]float32{{0}})),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
