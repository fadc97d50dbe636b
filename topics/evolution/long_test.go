//go:build long

package evolution_test

import (
	"testing"

	"github.com/themeflow/themeflow/topics/evolution"
)

func TestPlantedHistoriesOverManySeeds(t *testing.T) {
	for _, study := range []struct {
		name                         string
		seeds, periods, articlesEach int
	}{
		{"8 years of 200 articles", 40, 8, 200},
		{"10 years of 500 articles", 15, 10, 500},
		{"20 years of 150 articles", 30, 20, 150}, // intervals of two years: half the changes fall within one
	} {
		t.Run(study.name, func(t *testing.T) {
			totals := tallies{}
			for seed := range uint64(study.seeds) {
				h := randomHistory(seed, study.periods, study.articlesEach)
				if wrong := h.score(build(t, draw(t, h.spec), 0, evolution.Options{}), totals); len(wrong) > 0 {
					t.Logf("seed %d: %q", seed, wrong)
				}
			}
			for _, kind := range kinds {
				t.Logf("%-10s %v", kind, totals[kind])
				if !(totals[kind].recall() >= 0.9 && totals[kind].precision() >= 0.9) {
					t.Errorf("%s is under 90%%", kind)
				}
			}
		})
	}
}
