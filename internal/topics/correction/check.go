package correction

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"

	"github.com/themeflow/themeflow/internal/corpus"
	"github.com/themeflow/themeflow/internal/display"
)

// check refuses a sample that its design would hardly ever give.
func (c *Correction) check(units []unit) Refusal {
	if evidence := cmp.Or(c.tooFewArticles(units), c.equalCodes(units), c.oddMix(units)); evidence != "" {
		return Refusal("the coded text is not a random sample of the archive: " + evidence)
	}
	return ""
}

func (c *Correction) tooFewArticles(units []unit) string {
	articles := len(byArticle(units))
	if c.Whole || c.Stratified || articles >= fewArticles {
		return ""
	}
	var expected float64
	perWord := float64(len(units)) / c.words()
	for _, info := range c.population.Infos[:c.Frame] {
		expected -= math.Expm1(-perWord * float64(info.Words))
	}
	if expected < float64(clusteredOver*articles) {
		return ""
	}
	return fmt.Sprintf("its %s lie in %s of the %s, where as many drawn at random would lie in about %s",
		display.Count(len(units), "passage"), display.Number(articles), display.Count(c.Frame, "article"), display.Number(int(math.Round(expected))))
}

// equalCodes finds a quota, by the lower tail of χ²: counts more even than equally common codes would give.
func (c *Correction) equalCodes(units []unit) string {
	var counts []Amount
	for _, u := range units {
		for _, a := range u.coded {
			counts = add(counts, a.Theme, a.Value)
		}
	}
	if c.Stratified || units[0].chance == 1 || len(counts) < 2 {
		return ""
	}
	each := float64(len(units)) / float64(len(counts))
	fewest, most := math.Inf(1), 0.0
	var chiSquare float64
	for _, a := range counts {
		off := math.Abs(a.Value-each) + 0.5 // for continuity
		chiSquare += off * off / each
		fewest = min(fewest, a.Value)
		most = max(most, a.Value)
	}
	switch {
	case mathext.GammaIncReg(float64(len(counts)-1)/2, chiSquare/2) > refusalLevel:
		return ""
	case fewest == most:
		return fmt.Sprintf("each of its %d codes has exactly %.0f examples", len(counts), most)
	}
	return fmt.Sprintf("each of its %d codes has from %.0f to %.0f examples, which is more even than chance gives", len(counts), fewest, most)
}

// A class is a kind of text, with its size in the archive and its part of each unit.
type class struct {
	// is completes "its articles are".
	is      string
	archive float64
	sample  classSums
}

// classSums are Σy, Σy² and Σy·n over the sample's articles, each of weight n with y in a class.
type classSums struct{ sum, squares, crossed float64 }

func (s *classSums) add(y, n float64) {
	s.sum += y
	s.squares += y * y
	s.crossed += y * n
}

// oddMix compares the sample with the archive by date, length and predicted theme, and words the plainest difference.
// Whole articles are counted, since each had one chance. Passages are weighed by their words, with their article as the unit.
func (c *Correction) oddMix(units []unit) string {
	m := c.newMix()
	for article, info := range c.population.Infos[:c.Frame] {
		size := float64(info.Words)
		if c.Whole {
			size = min(1, size)
		}
		themes := c.kindsOf(int32(article), c.predict(int32(article), 0, info.Words), size)
		m.archive += size
		m.each(info, size, themes, func(of *class, part float64) { of.archive += part })
	}
	for _, run := range byArticle(units) {
		var size float64
		var themes []Amount
		for _, u := range run {
			if c.Whole {
				u.weight = 1
			}
			size += u.weight
			for _, a := range c.kindsOf(u.article, u.predicted, u.weight) {
				themes = add(themes, a.Theme, a.Value)
			}
		}
		m.sample.add(size, size)
		m.each(c.population.Infos[run[0].article], size, themes, func(of *class, part float64) { of.sample.add(part, size) })
	}
	odd := slices.MaxFunc(m.classes, func(a, b class) int { return cmp.Compare(m.deviance(a), m.deviance(b)) })
	if math.Erfc(math.Sqrt(m.deviance(odd)/2)) > refusalLevel/float64(len(m.classes)) {
		return ""
	}
	pattern := "%.1f%% of its words are in text %s, against %.1f%% of the archive’s"
	if c.Whole {
		pattern = "%.1f%% of its articles are %s, against %.1f%% of the archive’s"
	}
	return fmt.Sprintf(pattern, 100*odd.sample.sum/m.sample.sum, odd.is, 100*odd.archive/m.archive)
}

// kindsOf shares a size among the themes predicted. A whole article counts for its own theme alone.
func (c *Correction) kindsOf(article int32, predicted []Amount, size float64) []Amount {
	if c.Whole {
		return []Amount{{c.population.Labels.Articles[article].Theme, size}}
	}
	kinds := slices.Clone(predicted)
	for i := range kinds {
		kinds[i].Value *= size
	}
	return kinds
}

// A mix counts an archive and its sample in classes: first those of the themes, by number, and then one for each test.
type mix struct {
	classes []class
	tests   []func(corpus.Info) bool
	archive float64
	sample  classSums
}

func (c *Correction) newMix() *mix {
	m := &mix{classes: []class{{is: "given to no theme by the model"}}}
	for _, theme := range c.population.Themes {
		m.classes = append(m.classes, class{is: fmt.Sprintf("given to “%s” by the model", theme.Name)})
	}
	add := func(is string, test func(corpus.Info) bool) {
		if is != m.classes[len(m.classes)-1].is {
			m.classes = append(m.classes, class{is: is})
			m.tests = append(m.tests, test)
		}
	}
	infos := slices.Clone(c.population.Infos[:c.Frame])
	slices.SortFunc(infos, func(a, b corpus.Info) int { return a.Date.Compare(b.Date) })
	for i := 1; i < cuts; i++ {
		last := infos[i*len(infos)/cuts].Date
		add(fmt.Sprintf("dated up to %s", last), func(info corpus.Info) bool { return info.Date.Compare(last) <= 0 })
	}
	slices.SortFunc(infos, func(a, b corpus.Info) int { return cmp.Compare(a.Words, b.Words) })
	for i := 1; i < cuts; i++ {
		longest := infos[i*len(infos)/cuts].Words
		is := "of " + display.Count(int(longest), "word") + " or fewer"
		if !c.Whole {
			is = "from articles " + is
		}
		add(is, func(info corpus.Info) bool { return info.Words <= longest })
	}
	return m
}

// each visits the classes that an article lies in.
func (m *mix) each(info corpus.Info, size float64, themes []Amount, visit func(c *class, size float64)) {
	for _, a := range themes {
		visit(&m.classes[a.Theme], a.Value)
	}
	tested := m.classes[len(m.classes)-len(m.tests):]
	for i, test := range m.tests {
		if test(info) {
			visit(&tested[i], size)
		}
	}
}

// deviance is the binomial one of a class's share of the sample, from its share of the archive. It is 0 if they are not plainly apart.
func (m *mix) deviance(c class) float64 {
	all := m.sample
	p, q := min(1, c.sample.sum/all.sum), c.archive/m.archive
	apart := func(a, b float64) bool { return max(a, b) > plainlyBy*min(a, b) }
	if q <= 0 || q >= 1 || !apart(p, q) && !apart(1-p, 1-q) {
		return 0
	}
	trials := all.sum * all.sum / all.squares
	if scatter := c.sample.squares - 2*p*c.sample.crossed + p*p*all.squares; p > 0 && p < 1 && scatter > 0 {
		trials = min(trials, p*(1-p)*all.sum*all.sum/scatter) // the class may have the heaviest articles
	}
	term := func(p, q float64) float64 {
		if p == 0 {
			return 0
		}
		return p * math.Log(p/q)
	}
	return 2 * trials * (term(p, q) + term(1-p, 1-q))
}
