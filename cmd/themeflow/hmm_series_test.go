//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/themeflow/themeflow/internal/must"
)

const levelsGuess = `{"states": ["high", "low"], "start": [0.5, 0.5], "transitions": [[0.9, 0.1], [0.1, 0.9]], "emissions": {"means": [1, 0], "variances": [1, 1]}}`

func TestHMMRefusesYearsBesideValues(t *testing.T) {
	for _, separator := range []string{";", "\t", "   "} {
		table := save(t, filepath.Join(t.TempDir(), "rain.tsv"), strings.ReplaceAll("1871 3.5\n1872 2.9\n1873 4.1\n", " ", separator))
		attempt(t, "hmm", "decode", liesModel, table).refused(t, 1, "looks like a table")
	}
}

func TestHMMFitFindsLevelsFarFromTheGuess(t *testing.T) {
	for seed, levels := range [][2]float64{{900, 1400}, {40, 60}, {-7000, -6000}, {2e6, 3e6}} {
		dir, gap := t.TempDir(), levels[1]-levels[0]
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		var readings strings.Builder
		for i := range 1000 {
			fmt.Fprintln(&readings, levels[i/100%2]+gap/8*random.NormFloat64())
		}
		fitted := filepath.Join(dir, "fitted.json")
		r := perform(t, "hmm", "fit", save(t, filepath.Join(dir, "guess.json"), levelsGuess), save(t, filepath.Join(dir, "readings.txt"), readings.String()), "-o", fitted)
		var model struct{ Emissions struct{ Means []float64 } }
		must.Succeed(t, json.Unmarshal([]byte(contents(t, fitted)), &model))
		if means := model.Emissions.Means; math.Abs(means[0]-levels[1]) > gap/20 || math.Abs(means[1]-levels[0]) > gap/20 || strings.Contains(r.stderr, "died") {
			t.Errorf("for the levels %v, high and low are %v: %s", levels, means, r.stderr)
		}
	}
}

func TestHMMFitNamesAStateThatDied(t *testing.T) {
	dir := t.TempDir()
	guess, readings := save(t, filepath.Join(dir, "guess.json"), levelsGuess), save(t, filepath.Join(dir, "readings.txt"), "90 95 140 150 92")
	r := perform(t, "hmm", "fit", guess, readings, "--freeze", "emissions", "--format", "json", "-o", filepath.Join(dir, "fitted.json"))
	var answer struct {
		Dead []string `json:"dead_states"`
	}
	must.Succeed(t, json.Unmarshal([]byte(r.stdout), &answer))
	if fmt.Sprint(answer.Dead) != "[low]" || !strings.Contains(r.stderr, `"low" died`) {
		t.Errorf("got %+v", r)
	}
}

func TestHMMFitKeepsAnEditedModel(t *testing.T) {
	const readings = "../../testdata/hmm/readings.txt"
	fitted := filepath.Join(t.TempDir(), "fitted.json")
	for range 2 {
		perform(t, "hmm", "fit", liesModel, readings, "-o", fitted)
	}
	save(t, fitted, strings.Replace(contents(t, fitted), `"calm"`, `"at ease"`, 1))
	attempt(t, "hmm", "fit", liesModel, readings, "-o", fitted).refused(t, 1, "was changed")
	perform(t, "hmm", "fit", fitted, readings, "-o", fitted)
}
