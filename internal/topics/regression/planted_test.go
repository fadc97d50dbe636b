package regression

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/themeflow/themeflow/internal/calendar"
	"github.com/themeflow/themeflow/internal/must"
)

var byYear = calendar.Period{Unit: calendar.Year, Count: 1}

// A planting describes an archive by year, whose speakers return and each lean one way.
type planting struct {
	years, perYear, speakers int
	// The share strays from 30% by an AR(1) process with this correlation, which moves about so far in the archive.
	correlation, stray float64
	// jump is added from the break on, and gap from then on for the speakers on the left.
	jump, gap float64
	// sideStray is that of the left's own process.
	sideStray float64
}

// process has a standard deviation of stray or, as a random walk, twice that at its end.
func (p planting) process(random *rand.Rand, stray float64) []float64 {
	values, step := make([]float64, p.years), stray*math.Sqrt(1-p.correlation*p.correlation)
	value := stray * random.NormFloat64()
	if p.correlation == 1 {
		value, step = 0, 2*stray/math.Sqrt(float64(p.years))
	}
	for year := range values {
		value = p.correlation*value + step*random.NormFloat64()
		values[year] = value
	}
	return values
}

// draw puts the break anywhere in the middle half that leaves each side enough years.
func (p planting) draw(seed uint64) (rows []Row, at calendar.Date) {
	random := rand.New(rand.NewPCG(seed, uint64(p.years)))
	margin := max(leastPeriods, p.years/4)
	cut := margin + random.IntN(p.years-2*margin+1)
	leanings := make([]float64, p.speakers)
	for i := range leanings {
		leanings[i] = 0.3 * (random.Float64() - 0.5)
	}
	all, left := p.process(random, p.stray), p.process(random, p.sideStray)
	for year := range p.years {
		for range p.perYear {
			// Half of the speakers are active at a time, and they are replaced one by one.
			speaker := year*p.speakers/(2*p.years) + random.IntN(p.speakers/2)
			share, side := 0.3+all[year]+leanings[speaker], "right"
			if year >= cut {
				share += p.jump
			}
			if speaker%3 == 0 {
				share, side = share+left[year], "left"
				if year >= cut {
					share += p.gap
				}
			}
			hits := 0.0
			for range 4 {
				if random.Float64() < share {
					hits++
				}
			}
			date, _ := calendar.New(1900+year, 1+random.IntN(12), 1+random.IntN(28))
			words := math.Round(200 * math.Exp(0.6*random.NormFloat64()))
			rows = append(rows, Row{Date: date, Share: hits / 4, Weight: words, Unit: int32(speaker), Values: []string{side}})
		}
	}
	return rows, calendar.Date{Year: int16(1900 + cut)}
}

func (a *Answer) effect(kind Kind) Effect {
	return a.Of(kind)[0]
}

// rates are parts of the archives. Sandwich is that in which an error clustered by speaker alone finds a false break.
type rates struct{ level, slope, mean, covered, power, meanPower, sandwich float64 }

func (r rates) String() string {
	return fmt.Sprintf("false level %.1f%%, false slope %.1f%%, false mean %.1f%%, covered %.1f%%, power %.0f%% (of the mean %.0f%%); false by speakers alone %.0f%%",
		100*r.level, 100*r.slope, 100*r.mean, 100*r.covered, 100*r.power, 100*r.meanPower, 100*r.sandwich)
}

const plantedJump = 0.1

// breakRates tests archives without a break, and as many others with one.
func breakRates(archives int, period calendar.Period, draw func(seed uint64, jump float64) ([]Row, calendar.Date)) (r rates) {
	count := func(rate *float64, happened bool) {
		if happened {
			*rate += 1 / float64(archives)
		}
	}
	for seed := range uint64(archives) {
		rows, at := draw(2*seed, 0)
		a := must.Get(Test(rows, Question{Period: period, Break: at}))
		e := a.effect(LevelChange)
		count(&r.level, e.Clear())
		count(&r.slope, a.effect(SlopeChange).Clear())
		count(&r.mean, a.effect(MeanChange).Clear())
		count(&r.sandwich, math.Abs(e.Estimate) > 2*e.SamplingError)
		rows, at = draw(2*seed+1, plantedJump)
		a = must.Get(Test(rows, Question{Period: period, Break: at}))
		e = a.effect(LevelChange)
		count(&r.meanPower, a.effect(MeanChange).Low > 0)
		count(&r.covered, e.Low <= plantedJump && plantedJump <= e.High)
		count(&r.power, e.Low > 0)
	}
	return r
}

func (p planting) breakRates(archives int) rates {
	return breakRates(archives, byYear, func(seed uint64, jump float64) ([]Row, calendar.Date) {
		p.jump = jump
		return p.draw(seed)
	})
}

func TestFalseBreaksAreRare(t *testing.T) {
	for _, correlation := range []float64{0.5, 1} {
		r := planting{years: 20, perYear: 60, speakers: 60, correlation: correlation, stray: 0.04}.breakRates(100)
		if r.level > 0.08 || r.slope > 0.08 || r.covered < 0.92 || r.power < 0.1 || r.sandwich < 0.1 {
			t.Errorf("a correlation of %v: %v", correlation, r)
		}
	}
}

func TestGroupsDifferSince(t *testing.T) {
	const archives = 100
	p := planting{years: 24, perYear: 120, speakers: 240, correlation: 0.5, stray: 0.04, sideStray: 0.02}
	var falseDifferences, falseDates, dated int
	for seed := range uint64(archives) {
		p.gap = 0
		rows, _ := p.draw(seed)
		a := must.Get(Test(rows, Question{Period: byYear, Covariates: []Covariate{{Column: "side"}}}))
		if a.effect(Difference).Clear() {
			falseDifferences++
		}
		if a.Since != nil {
			falseDates++
		}
		p.gap = 0.3
		rows, at := p.draw(seed)
		a = must.Get(Test(rows, Question{Period: byYear, Covariates: []Covariate{{Column: "side"}}}))
		if a.Since != nil && a.Since.Group == "left" && math.Abs(float64(a.Since.From.Year-at.Year)) <= 2 {
			dated++
		}
	}
	t.Logf("of %d: %d false differences, %d false dates, %d dated within a run", archives, falseDifferences, falseDates, dated)
	if falseDifferences > 7 || falseDates > 5 || dated < 85 {
		t.Fail()
	}
}
