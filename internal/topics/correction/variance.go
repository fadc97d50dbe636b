package correction

import (
	"math"
	"slices"
)

// A Theme holds what the whole sample says about the variance of one theme's errors.
type Theme struct {
	scale, drawsPerUnit float64
	whole               bool
	// meanError is that of a word.
	meanError float64
	// inside and outside are the usual variance of an error, in text that the model does and does not give to the theme.
	inside, outside float64
	// effect is the variance under the design, over that of independent draws from an endless archive.
	effect float64
	// uncoded is the part of the archive's words that no coder read.
	uncoded float64
	// oversampling is the theme's part of the units, over its part of the words.
	oversampling float64
}

// slope regresses the coders' answers on the predictions, with one slope for all the choices, so that corrected shares still add up.
func slope(units []unit, choices []int32) float64 {
	var weight, products, squares float64
	coded, predicted := make([]float64, len(choices)), make([]float64, len(choices))
	for _, u := range units {
		var chosen []Amount
		for _, a := range u.predicted {
			chosen = add(chosen, choices[a.Theme], a.Value)
		}
		weight += u.weight
		for _, a := range chosen {
			products += u.weight * a.Value * valueOf(u.coded, a.Theme)
			squares += u.weight * a.Value * a.Value
			predicted[a.Theme] += u.weight * a.Value
		}
		for _, a := range u.coded {
			coded[a.Theme] += u.weight * a.Value
		}
	}
	for theme := range choices {
		products -= coded[theme] * predicted[theme] / weight
		squares -= predicted[theme] * predicted[theme] / weight
	}
	if products >= squares {
		return 1
	}
	return max(0, products/squares)
}

// byArticle cuts units into those of each article.
func byArticle(units []unit) (runs [][]unit) {
	from := 0
	for i := range units {
		if i+1 == len(units) || units[i+1].article != units[i].article {
			runs = append(runs, units[from:i+1])
			from = i + 1
		}
	}
	return runs
}

// pairs counts the ordered pairs of units that share an article.
func pairs(units []unit) (n float64) {
	for _, run := range byArticle(units) {
		n += float64(len(run) * (len(run) - 1))
	}
	return n
}

// clustering is 1 - πᵢπⱼ/πᵢⱼ for two passages of one article: the weight of their errors' product in
// Horvitz and Thompson's variance. It is 0 if passages were drawn one by one, and near 1 if articles were drawn first.
func (c *Correction) clustering(units []unit) float64 {
	found := pairs(units)
	if c.Stratified || found == 0 {
		return 0
	}
	var expected float64
	perWord := float64(len(units)) / c.words()
	for _, info := range c.population.Infos[:c.Frame] {
		due := perWord * float64(info.Words)
		expected += due * max(0, due-units[0].chance) // a unit makes no pair with itself
	}
	return max(0, 1-expected/found)
}

// evenness is Kish's allowance for unequal chances: 1 if all units had the same, or all words.
// A piece that is drawn in proportion to its words weighs no more for being short and unlikely.
func evenness(units []unit) float64 {
	var byUnit, byWord moments
	for _, u := range units {
		byUnit.add(u.weight/u.words, 1)
		byWord.add(u.weight, 1)
	}
	kish := func(m moments) float64 { return m.sum * m.sum / m.squares / m.weight }
	return max(kish(byUnit), kish(byWord))
}

// moments are Σge², Σge and Σg over errors e with weights g. Units without an error may be left to all, the sum of every g.
type moments struct{ squares, sum, weight float64 }

func (m *moments) add(e, g float64) {
	m.squares += g * e * e
	m.sum += g * e
	m.weight += g
}

// about is Σg(e-mean)².
func (m moments) about(mean, all float64) float64 {
	return max(0, m.squares-2*mean*m.sum+mean*mean*all)
}

// A spread holds one theme's moments under each weight that its variance needs.
type spread struct {
	// byWords gives the mean error. Usual and inside are for all the text, and for that which the model gives to the theme.
	byWords, usual, inside moments
	// These are for independent draws, draws from a finite archive, and articles.
	independent, finite, clustered moments
	predictedWords, predictedUnits float64
}

// addUnit counts a unit with error e, of which the model gives the part p to the theme. Size is its weight beside the mean.
func (s *spread) addUnit(u *unit, e, p, size float64) {
	left := max(0, 1-u.chance)
	s.byWords.add(e, u.weight)
	s.usual.add(e, u.weight*size*left)
	s.inside.add(e, u.weight*size*left*p)
	s.independent.add(e, u.weight*u.weight)
	s.finite.add(e, u.weight*u.weight*left)
	s.predictedWords += u.weight * p
	s.predictedUnits += p
}

// sizes gives each unit's weight beside that of the unit that holds an average word. Whole articles
// count alike: their lengths differ so much that a few would decide the usual variance.
func (c *Correction) sizes(units []unit) []float64 {
	if c.Whole {
		return slices.Repeat([]float64{1}, len(units))
	}
	var sum, squares float64
	for _, u := range units {
		sum += u.weight
		squares += u.weight * u.weight
	}
	sizes := make([]float64, len(units))
	for i, u := range units {
		sizes[i] = u.weight * sum / squares
	}
	return sizes
}

// measureThemes fills in the themes and DrawsPerUnit. It takes time in proportion to the units plus the themes.
func (c *Correction) measureThemes(units []unit) {
	spreads, sizes := make([]spread, len(c.numbers)), c.sizes(units)
	var all spread
	var read float64
	for i := range units {
		u := &units[i]
		predicted := c.edited(nil, u.predicted, 1)
		for _, e := range c.errorsOf(u, 1) {
			spreads[e.Theme].addUnit(u, e.Value, valueOf(predicted, e.Theme), sizes[i])
		}
		all.addUnit(u, 0, 1, sizes[i])
		read += u.weight * u.chance
	}
	for _, run := range byArticle(units) {
		var weight float64
		var errors []Amount
		for i := range run {
			weight += run[i].weight
			for _, e := range c.errorsOf(&run[i], run[i].weight) {
				errors = add(errors, e.Theme, e.Value)
			}
		}
		for _, e := range errors {
			spreads[e.Theme].clustered.add(e.Value/weight, weight*weight)
		}
		all.clustered.add(0, weight*weight)
	}
	clustering := c.clustering(units)
	var oneByOne, clustered float64
	for _, s := range spreads {
		theme, finite, designed := s.theme(all, clustering)
		c.themes = append(c.themes, theme)
		oneByOne += finite
		clustered += designed
	}
	c.DrawsPerUnit = evenness(units) / max(1, ratio(clustered, oneByOne))
	for _, theme := range c.themes {
		theme.scale, theme.drawsPerUnit = c.Scale, c.DrawsPerUnit
		theme.whole = c.Whole
		theme.uncoded = max(0, 1-read/all.byWords.weight)
	}
}

// theme also gives the variance of the theme's total error, had the units been drawn one by one, and as they were.
func (s spread) theme(all spread, clustering float64) (t *Theme, finite, designed float64) {
	words := all.byWords.weight
	mean := s.byWords.sum / words
	independent := s.independent.about(mean, all.independent.weight)
	finite = s.finite.about(mean, all.finite.weight)
	designed = finite + clustering*max(0, s.clustered.about(mean, all.clustered.weight)-independent)
	inside := s.inside.about(mean, s.inside.weight)
	outside := max(0, s.usual.about(mean, all.usual.weight)-inside)
	clusters := max(1, ratio(designed, finite))
	return &Theme{
		meanError:    mean,
		inside:       clusters * ratio(inside, s.predictedWords),
		outside:      clusters * ratio(outside, words-s.predictedWords),
		effect:       ratio(designed, independent),
		oversampling: ratio(s.predictedUnits/all.predictedUnits, s.predictedWords/words),
	}, finite, designed
}

// ratio is 0 where there is nothing to divide by.
func ratio(a, b float64) float64 {
	if r := a / b; b > 0 && !math.IsInf(r, 0) {
		return r
	}
	return 0
}
