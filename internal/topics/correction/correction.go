package correction

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/topics"
)

// A Population is an archive without its text, as a model labelled it before any edit.
type Population struct {
	Infos []corpus.Info
	IDs   []uint64
	// Founding counts the first articles, which keep their numbers through any update.
	Founding int
	Themes   []topics.Theme
	// Labels owe nothing to the sample. They are needed for the articles of its frame alone.
	Labels *topics.Labels
}

// A Correction holds a model's errors on a sample. Its themes are those after the edits.
// A caller sums its observations and predictions over any set of articles, into an [Evidence].
type Correction struct {
	Design
	// Frame counts the first articles, which had a chance to be drawn.
	Frame int
	// Scale multiplies every prediction. It is the slope of the coders' answers on the model's, from 0 to 1,
	// so that a poor model does not make the estimate worse than the coded text alone would.
	Scale float64

	population   Population
	numbers      []int32
	observations []Observation // by article
	themes       []*Theme      // by number
}

// A Design says what was sampled.
type Design struct {
	Units int
	// Whole says that the units are whole articles, and Stratified that their chances were unequal.
	Whole, Stratified bool
	// CrossValidated says that the model learnt from the sample.
	CrossValidated bool
	// DrawsPerUnit is what a unit is worth in independent draws of equal chance. It is less
	// than 1 where the words' chances differ, or where passages were drawn together with others of their article.
	DrawsPerUnit float64
}

// An Amount is some words of a theme, or a part of a unit's words.
type Amount struct {
	Theme int32
	Value float64
}

// An Observation is a coded unit, or its copy in a reprint.
type Observation struct {
	// Unit is the same for all the copies, which are one draw.
	Article, Unit int32
	// Words is the number of the archive's words that it stands for.
	Words float64
	// Errors are the coders' part of those words less the scaled prediction, for the themes that have either.
	Errors []Amount
}

// A Refusal says why a sample corrects nothing, as a clause.
type Refusal string

// A unit is a [Unit] that was found in the archive.
type unit struct {
	article int32
	// words are its own, and chance is theirs to be drawn. It stands for weight words of the archive.
	words, chance, weight float64
	// coded and predicted are parts of 1, by fitted theme.
	coded, predicted []Amount
}

// New compares a sample with the labels. Numbers gives each fitted theme's number after the edits.
func New(p Population, s *Sample, numbers []int32) (*Correction, Refusal) {
	c := &Correction{population: p, numbers: numbers, Frame: p.Founding}
	if s.Frame.Articles <= len(p.IDs) && FrameOf(p.IDs[:s.Frame.Articles]) == s.Frame {
		c.Frame = s.Frame.Articles
	}
	c.Whole = !slices.ContainsFunc(s.Units, func(u Unit) bool { return u.Words > 0 })
	c.Stratified = slices.ContainsFunc(s.Units, func(u Unit) bool { return u.Probability > 0 })
	c.CrossValidated = s.Taught
	units := c.find(s.Units)
	if c.Units = len(units); c.Units < LeastSample {
		return nil, Refusal(fmt.Sprintf("the sample has %s, and needs %d", display.Count(c.Units, "coded item"), LeastSample))
	}
	reprints := c.reprints()
	c.weigh(units, reprints)
	if refusal := c.check(units); refusal != "" {
		return nil, refusal
	}
	c.Scale = slope(units, s.Choices)
	c.measureThemes(units)
	if draws := float64(c.Units) * c.DrawsPerUnit; draws < LeastSample-rounding {
		return nil, Refusal(fmt.Sprintf("the sample’s %s are worth %d independent draws, and it needs %d",
			display.Count(c.Units, "coded item"), int(draws), LeastSample))
	}
	c.observe(units, reprints)
	for theme, known := range correctable(s.Choices, numbers) {
		if !known {
			c.themes[theme] = nil
		}
	}
	return c, ""
}

// OfArticles is [New] for shares of articles: each counts as one word, and the model predicts its own theme.
func OfArticles(p Population, s *Sample, numbers []int32) (*Correction, Refusal) {
	c, refusal := New(p, s, numbers) // the check of the sample needs the articles' lengths
	switch {
	case c == nil:
		return nil, refusal
	case !c.Whole:
		return nil, "they are shares of articles, and the sample is of passages"
	}
	p.Infos, p.Labels = slices.Clone(p.Infos), &topics.Labels{Articles: p.Labels.Articles}
	for i := range p.Infos {
		p.Infos[i].Words = 1
	}
	return New(p, s, numbers)
}

// Part estimates a theme's words in an article of the frame. Summed over any articles
// it is unbiased, and its scatter includes the sample's noise, so it can stand in a regression (Egami et al. 2023).
func (c *Correction) Part(article, theme int32) float64 {
	mean := c.themes[theme].meanError
	words := c.Scale*valueOf(c.Predicted(article), theme) + mean*float64(c.population.Infos[article].Words)
	for _, o := range c.Observations(article) {
		words += valueOf(o.Errors, theme) - mean*o.Words
	}
	return words
}

// Theme is nil for a theme that the coders could not choose. Theme 0 is the background.
func (c *Correction) Theme(number int) *Theme { return c.themes[number] }

// Predicted gives the words that the model expects of each theme in an article of the frame, before scaling.
func (c *Correction) Predicted(article int32) []Amount {
	words := c.population.Infos[article].Words
	return c.edited(nil, c.predict(article, 0, words), float64(words))
}

// Observations gives those in one article, without copying.
func (c *Correction) Observations(article int32) []Observation {
	first := func(article int32) int {
		at, _ := slices.BinarySearchFunc(c.observations, article, func(o Observation, article int32) int { return cmp.Compare(o.Article, article) })
		return at
	}
	return c.observations[first(article):first(article+1)]
}

// find gives the units that are still in the frame, in order of article.
func (c *Correction) find(stored []Unit) (units []unit) {
	articles := make(map[uint64]int32, len(stored))
	for _, u := range stored {
		articles[u.Article] = -1
	}
	for article, id := range c.population.IDs[:c.Frame] {
		if _, coded := articles[id]; coded {
			articles[id] = int32(article)
		}
	}
	for _, u := range stored {
		article := articles[u.Article]
		if article < 0 || len(u.Answers) == 0 {
			continue
		}
		all := c.population.Infos[article].Words
		words := cmp.Or(u.Words, all)
		if words == 0 || u.FirstWord+words > all { // an update has shortened the article
			continue
		}
		found := unit{article: article, words: float64(words), chance: u.Probability, predicted: c.predict(article, u.FirstWord, words)}
		for _, answer := range u.Answers {
			found.coded = add(found.coded, answer, 1/float64(len(u.Answers)))
		}
		units = append(units, found)
	}
	slices.SortStableFunc(units, func(a, b unit) int { return cmp.Compare(a.article, b.article) })
	return units
}

// predict gives the fitted themes' parts of some words. Coders of whole articles give all the words one
// theme, which is best foreseen by the mean of the article's own theme and its passages' parts.
func (c *Correction) predict(article, first, words int32) (parts []Amount) {
	var covered int32
	for _, p := range c.population.Labels.Of(int(article)) {
		if shared := min(first+words, p.FirstWord+p.Words) - max(first, p.FirstWord); shared > 0 {
			parts = add(parts, p.Theme, float64(shared))
			covered += shared
		}
	}
	var restTheme int32
	rest := float64(words - covered)
	outOf := float64(words)
	if c.Whole {
		restTheme = c.population.Labels.Articles[article].Theme
		rest = float64(max(1, covered))
		outOf = rest + float64(covered)
	}
	if rest > 0 {
		parts = add(parts, restTheme, rest)
	}
	for i := range parts {
		parts[i].Value /= outOf
	}
	return parts
}

// reprints lists the copies of each original, if the design left them out.
func (c *Correction) reprints() map[int32][]int32 {
	copies := map[int32][]int32{}
	for article, info := range c.population.Infos[:c.Frame] {
		if c.Stratified && int(info.Original) != article && info.Words > 0 {
			copies[info.Original] = append(copies[info.Original], int32(article))
		}
	}
	return copies
}

// weigh fills in the units' weights and, if they were equal, their chances.
func (c *Correction) weigh(units []unit, reprints map[int32][]int32) {
	var coded float64
	for _, u := range units {
		coded += u.words
	}
	chance := min(1, coded/c.words())
	if c.Whole {
		chance = float64(len(units)) / float64(c.Frame)
	}
	for i := range units {
		u := &units[i]
		u.chance = cmp.Or(u.chance, chance)
		u.weight = c.standsFor(u, u.article)
		for _, reprint := range reprints[u.article] {
			u.weight += c.standsFor(u, reprint)
		}
	}
}

// words counts those of the frame.
func (c *Correction) words() (words float64) {
	for _, info := range c.population.Infos[:c.Frame] {
		words += float64(info.Words)
	}
	return words
}

// standsFor is the weight of a unit's copy in an article, in words.
func (c *Correction) standsFor(u *unit, article int32) float64 {
	infos := c.population.Infos
	return u.words / u.chance * float64(infos[article].Words) / float64(infos[u.article].Words)
}

func (c *Correction) observe(units []unit, reprints map[int32][]int32) {
	for i := range units {
		u := &units[i]
		for _, article := range append([]int32{u.article}, reprints[u.article]...) {
			words := c.standsFor(u, article)
			c.observations = append(c.observations, Observation{article, int32(i), words, c.errorsOf(u, words)})
		}
	}
	slices.SortStableFunc(c.observations, func(a, b Observation) int { return cmp.Compare(a.Article, b.Article) })
}

// errorsOf gives a unit's errors, for so many words.
func (c *Correction) errorsOf(u *unit, words float64) []Amount {
	return c.edited(c.edited(nil, u.coded, words), u.predicted, -c.Scale*words)
}

// edited adds a multiple of the fitted themes' amounts to those of the themes after the edits.
func (c *Correction) edited(to, fitted []Amount, times float64) []Amount {
	for _, a := range fitted {
		to = add(to, c.numbers[a.Theme], times*a.Value)
	}
	return to
}

func add(amounts []Amount, theme int32, value float64) []Amount {
	if at := slices.IndexFunc(amounts, func(a Amount) bool { return a.Theme == theme }); at >= 0 {
		amounts[at].Value += value
		return amounts
	}
	return append(amounts, Amount{theme, value})
}

func valueOf(amounts []Amount, theme int32) float64 {
	if at := slices.IndexFunc(amounts, func(a Amount) bool { return a.Theme == theme }); at >= 0 {
		return amounts[at].Value
	}
	return 0
}

// correctable says, by number after the edits, which themes consist of whole answers that the coders had.
// Text of any other theme was "none" to them, so the background is correctable only if all themes are.
func correctable(choices, numbers []int32) []bool {
	known := slices.Repeat([]bool{true}, len(numbers))
	for fitted, choice := range choices {
		switch theme := numbers[fitted]; {
		case choice == 0 && theme != 0:
			known[theme], known[0] = false, false
		case numbers[choice] != theme:
			known[theme], known[numbers[choice]] = false, false
		}
	}
	return known
}
