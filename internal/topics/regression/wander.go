package regression

import (
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A wander says how the periods' true shares may stray from the fitted lines. They are taken to follow a rough or a smooth
// [process], up to a random walk, with shocks that last one period. Few periods cannot tell such models apart,
// so all on a grid are kept, each weighted by its restricted likelihood.
type wander struct {
	cells  []cell
	cellOf []int // by row
	// within are the rows' residuals from their cell's mean.
	within []float64
	models []model
}

// A cell is a period, or a run of them, on one side of the break.
type cell struct {
	day, residual float64 // weighted means
	weight        float64
	// squares is Σw²/(Σw)², and variance that of residual from the sampling of articles.
	squares, variance float64
}

// A model has a process with its variance, the variance of shocks, and a weight.
type model struct {
	process
	variance, shock, weight float64
}

func newWander(f *fit, l lines) *wander {
	w := &wander{cellOf: make([]int, len(f.rows)), within: make([]float64, len(f.rows))}
	w.gather(f, l)
	w.measureSampling(f, l)
	w.weighModels(l)
	return w
}

// gather joins periods on each side if there are over mostCells, but leaves a side its leastPeriods.
func (w *wander) gather(f *fit, l lines) {
	var first, last [2]int
	for i, row := range f.rows {
		side := l.side(row.day)
		if last[side] = row.period; i == 0 || side != l.side(f.rows[i-1].day) {
			first[side] = row.period
		}
	}
	previous := [2]int{-1, -1}
	for i, row := range f.rows {
		side := l.side(row.day)
		length := max(1, min((f.periods+mostCells-1)/mostCells, (last[side]-first[side]+1)/leastPeriods))
		if key := [2]int{side, (row.period - first[side]) / length}; key != previous {
			previous, w.cells = key, append(w.cells, cell{})
		}
		w.cellOf[i] = len(w.cells) - 1
		c := &w.cells[w.cellOf[i]]
		c.weight += row.Weight
		c.squares += row.Weight * row.Weight
		c.day += row.Weight * row.day
		c.residual += row.Weight * f.residuals[i]
	}
	for i := range w.cells {
		c := &w.cells[i]
		c.day /= c.weight
		c.residual /= c.weight
		c.squares /= c.weight * c.weight
	}
}

// measureSampling leaves a unit's own mean out of the cells' variances. Speakers who return
// bring the same leanings to every period, so those cannot explain how the periods differ.
func (w *wander) measureSampling(f *fit, l lines) {
	sums, counts := make([]float64, f.units), make([]float64, f.units)
	for i, row := range f.rows {
		c := w.cells[w.cellOf[i]]
		if c.squares < 1 {
			w.within[i] = (f.residuals[i] - c.residual) / math.Sqrt(1-c.squares)
		}
		sums[row.unit] += w.within[i]
		counts[row.unit]++
	}
	var scatter, weights [2]float64
	for i, row := range f.rows {
		c, own := &w.cells[w.cellOf[i]], w.within[i]
		if n := counts[row.unit]; n > 1 {
			own = (own - sums[row.unit]/n) / math.Sqrt(1-1/n)
		}
		c.variance += square(own * row.Weight / c.weight)
	}
	for _, c := range w.cells {
		freedom := 1/c.squares - 1
		scatter[l.side(c.day)] += freedom * c.variance / c.squares
		weights[l.side(c.day)] += freedom
	}
	for i := range w.cells {
		c := &w.cells[i]
		freedom, usual := 1/c.squares-1, scatter[l.side(c.day)]/max(1, weights[l.side(c.day)])
		c.variance = (freedom*c.variance + priorUnits*usual*c.squares) / (freedom + priorUnits)
	}
}

// A candidate is a process with its prior chance.
type candidate struct {
	process
	prior float64
}

// processes are those tried for an archive of so many days.
func processes(length float64) []candidate {
	all := []candidate{{process{memory: walkMemory * length}, walkPrior}}
	for k := 1; k <= memories; k++ {
		memory := length / math.Pow(2, float64(k))
		all = append(all,
			candidate{process{memory: memory}, (1 - walkPrior - smoothPrior) / memories},
			candidate{process{memory: memory, smooth: true}, smoothPrior / memories})
	}
	return all
}

// weighModels lays out the grid. A model's size is the variance that its process shows about its own mean in this archive.
func (w *wander) weighModels(l lines) {
	n := float64(len(w.cells))
	var scatter, precision float64
	for _, c := range w.cells {
		scatter += (c.residual*c.residual + c.variance) / n
		precision += 1 / c.variance / n
	}
	if scatter == 0 {
		return
	}
	least := max(scatter/sizeRange, 1/precision/(smallestOneIn*n))
	if math.IsInf(precision, 1) { // one article a period shows no sampling apart from the shocks
		least = scatter / (smallestOneIn * n)
	}
	shocks := []float64{0}
	for shock := 2 * scatter; shock > least*n; shock /= shockStep {
		shocks = append(shocks, shock)
	}
	length, even := w.cells[len(w.cells)-1].day-w.cells[0].day, slices.Repeat([]float64{1 / n}, len(w.cells))
	var logs []float64 // of the models' weights
	for _, p := range processes(length) {
		steps := p.steps(w.cells)
		shown := 1 - correlated(even, steps)
		for size := least; size < largestSize*scatter; size *= sizeStep {
			for i, shock := range shocks {
				m := model{process: p.process, variance: size / shown, shock: shock}
				logWeight := w.logLikelihood(m, steps, l) + math.Log(p.prior) + sizePower*math.Log(size)
				if i == 0 { // no shocks are as likely as some
					logWeight += math.Log(max(1, float64(len(shocks)-1)))
				}
				w.models = append(w.models, m)
				logs = append(logs, logWeight)
			}
		}
	}
	total := floats.LogSumExp(logs)
	for i := range w.models {
		w.models[i].weight = math.Exp(logs[i] - total)
	}
}

// logLikelihood is the restricted one, -(ln|V| + ln|X'V⁻¹X| + r'Pr)/2. Kalman's filter whitens the lines' terms X and the residuals r.
func (w *wander) logLikelihood(m model, steps []step, l lines) float64 {
	const most = 5 // two terms for each side, and the residual
	var crossed [most][most]float64
	var states [most]state
	var explained covariance
	var buffer [2]term
	last, deviance := 2*l.sides, 0.0
	for i, c := range w.cells {
		var innovation [most]float64
		for _, t := range l.terms(c.day, buffer[:0]) {
			innovation[t.column] = t.value
		}
		innovation[last] = c.residual
		explained = explained.after(steps[i])
		gain := state{m.variance - explained[0][0], -explained[0][1]} // the state's covariance with the cell
		total := gain[0] + m.shock + c.variance
		for a := range last + 1 {
			expected := steps[i].of(states[a])
			innovation[a] -= expected[0]
			scaled := innovation[a] / total
			states[a] = state{expected[0] + gain[0]*scaled, expected[1] + gain[1]*scaled}
			for b := range a + 1 {
				crossed[a][b] += scaled * innovation[b]
			}
		}
		for a := range gain {
			explained[a][0] += gain[a] * gain[0] / total
			explained[a][1] += gain[a] * gain[1] / total
		}
		deviance += math.Log(total)
	}
	for pivot := range last { // Gauss's elimination leaves r'Pr in the corner
		deviance += math.Log(crossed[pivot][pivot])
		for a := pivot + 1; a <= last; a++ {
			for b := pivot + 1; b <= a; b++ {
				crossed[a][b] -= crossed[a][pivot] * crossed[b][pivot] / crossed[pivot][pivot]
			}
		}
	}
	return -(deviance + crossed[last][last]) / 2
}

// misfit is the part of the lines' step that the cells nearest to the break do not show.
// Two lines through a curve or a burst leave a step that is not in the data.
func (w *wander) misfit(l lines) float64 {
	mean := func(cells []cell) float64 {
		var sum, weight float64
		for _, c := range cells {
			sum, weight = sum+c.weight*c.residual, weight+c.weight
		}
		return sum / weight
	}
	after := slices.IndexFunc(w.cells, func(c cell) bool { return l.side(c.day) == 1 })
	near := func(cells int) int { return max(leastNear, cells/nearOneIn) }
	return mean(w.cells[after-near(after):after]) - mean(w.cells[after:after+near(len(w.cells)-after)])
}

// errors gives an estimate's error under each model: that of sampling within the periods, plus what wandering adds.
// None has less variance than sampling, the sandwich of the whole residuals, or than the square of a known bias.
func (w *wander) errors(e estimator, sampling, bias float64) []component {
	freedom := e.freedom()
	if freedom < 1 {
		return nil
	}
	loadings, weight := make([]float64, len(w.cells)), 0.0
	for i, influence := range e.influence {
		loadings[w.cellOf[i]] += influence
		weight += e.rows[i].Weight
	}
	sum, independent := floats.Sum(loadings), 0.0
	for i, c := range w.cells {
		independent += loadings[i] * loadings[i] * c.variance
		loadings[i] -= sum * c.weight / weight // a level's wandering is measured from the archive's mean
	}
	within := max(independent, e.sandwich(w.within, e.units, byUnit))
	spreads, squares := map[process]float64{}, floats.Dot(loadings, loadings)
	bins := map[int]component{}
	for _, m := range w.models {
		if _, known := spreads[m.process]; !known {
			spreads[m.process] = correlated(loadings, m.steps(w.cells))
		}
		variance := max(sampling, bias*bias, within+m.variance*spreads[m.process]+m.shock*squares)
		at := int(varianceBins * math.Log(variance))
		bins[at] = component{weight: bins[at].weight + m.weight, variance: bins[at].variance + m.weight*variance}
	}
	var errors []component
	for _, at := range slices.Sorted(maps.Keys(bins)) {
		if c := bins[at]; c.weight > negligible {
			c.variance /= c.weight
			c.freedom = min(mostFreedom, freedom*square(c.variance/sampling)) // Satterthwaite's: only the sampling part is uncertain here
			errors = append(errors, c)
		}
	}
	return errors
}
