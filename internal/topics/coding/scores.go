package coding

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/themeflow/themeflow/internal/display"
	"github.com/themeflow/themeflow/internal/topics"
	"github.com/themeflow/themeflow/internal/topics/wilson"
)

// A Confusion counts what cross-validation made of the coded texts. It names no article, so it goes wherever its model goes.
type Confusion struct {
	// Folds is 0 if the examples could not be cross-validated. No cell's Predicted then means anything.
	Folds int `json:"folds"`
	// Texts counts the distinct coded texts, Passages those that are not whole articles, and Articles those that they lie in.
	Texts    int `json:"texts"`
	Passages int `json:"passages"`
	Articles int `json:"articles"`
	// Disputed counts the texts that were given different codes.
	Disputed int `json:"disputed"`
	// DesignEffect is how many texts count as one in the accuracy's interval, since those of one article fare alike. It is 0 without folds.
	DesignEffect float64 `json:"design_effect"`
	// Cells are in order of Coded, then of Predicted.
	Cells []Cell `json:"cells"`
}

// A Cell is the texts that coders gave to one theme, and the model to one. 0 is none.
type Cell struct {
	Coded     int32 `json:"coded"`
	Predicted int32 `json:"predicted"`
	// Texts is not whole where coders differ, since their answers share a text.
	Texts float64 `json:"texts"`
}

// Compare counts a codebook's examples by their fitted themes. v may be nil.
func Compare(book topics.Codebook, m *topics.Model, v *topics.Validation) *Confusion {
	answers := map[topics.Example][]int32{} // by text
	articles := map[int32]bool{}
	for _, e := range book.Examples {
		answers[e.Uncoded()] = append(answers[e.Uncoded()], e.Code)
		articles[e.Article] = true
	}
	c := &Confusion{Texts: len(answers), Articles: len(articles)}
	for text, codes := range answers {
		if !text.Whole() {
			c.Passages++
		}
		if slices.Min(codes) != slices.Max(codes) {
			c.Disputed++
		}
	}
	for i, e := range book.Examples {
		cell := Cell{Coded: m.ThemeOf(e.Code), Texts: 1 / float64(len(answers[e.Uncoded()]))}
		if v != nil {
			c.Folds, cell.Predicted = v.Folds, v.Themes[i]
		}
		c.Cells = append(c.Cells, cell)
	}
	if c.Folds > 0 {
		c.DesignEffect = designEffect(book.Examples, c.Cells)
	}
	c.Cells = summed(c.Cells)
	return c
}

// designEffect takes one cell for each example. With accuracy p over n texts, of which article a has nₐ and hₐ right,
// it is m/(m−1) · Σ(hₐ − p·nₐ)² / (n·p·(1−p)) over the m articles, and at least 1.
func designEffect(examples []topics.Example, cells []Cell) float64 {
	var allTexts, allHits float64
	texts, hits := map[int32]float64{}, map[int32]float64{}
	for i, cell := range cells {
		texts[examples[i].Article] += cell.Texts
		allTexts += cell.Texts
		if cell.Coded == cell.Predicted {
			hits[examples[i].Article] += cell.Texts
			allHits += cell.Texts
		}
	}
	p := allHits / allTexts
	if p == 0 || p == 1 {
		return 1
	}
	var squares float64
	for _, article := range slices.Sorted(maps.Keys(texts)) {
		deviation := hits[article] - p*texts[article]
		squares += deviation * deviation
	}
	articles := float64(len(texts))
	return max(1, articles/(articles-1)*squares/(allTexts*p*(1-p)))
}

// summed joins the cells of the same themes.
func summed(cells []Cell) (sums []Cell) {
	slices.SortStableFunc(cells, func(a, b Cell) int {
		return cmp.Or(cmp.Compare(a.Coded, b.Coded), cmp.Compare(a.Predicted, b.Predicted))
	})
	for _, cell := range cells {
		if last := len(sums) - 1; last >= 0 && sums[last].Coded == cell.Coded && sums[last].Predicted == cell.Predicted {
			sums[last].Texts += cell.Texts
		} else {
			sums = append(sums, cell)
		}
	}
	return sums
}

// Scores say how well a model has learnt its codes, on text like the coded text. NaN means not measured.
type Scores struct {
	// Confusion is by the themes' numbers after the edits. A theme that is no code's counts as none.
	Confusion
	// Codes are in order of theme. None comes first, if any text was coded or predicted so.
	Codes []Score
	// Accuracy is the part of the texts whose code was predicted. MacroF1 is the mean F1 of the codes, with none if it has examples.
	Accuracy, MacroF1 float64
	// Low and High are the 95% bounds of Accuracy, with articles as the units.
	Low, High float64
	// Numbers gives, for each fitted theme's number, the one under which it is scored.
	Numbers []int32
}

// A Score is that of one code.
type Score struct {
	Theme int
	// Examples counts the texts with the code, and Predicted those that the model gave it.
	Examples, Predicted   float64
	Precision, Recall, F1 float64
	// MistakenFor is the commonest wrong prediction for its examples, or nil.
	MistakenFor *int
}

// Score takes the themes after the edits, and each fitted theme's number among them.
func (c Confusion) Score(themes []topics.Theme, numbers []int32) *Scores {
	byTheme := map[int32]*Score{0: {}}
	for _, theme := range themes {
		if theme.Examples > 0 {
			byTheme[int32(theme.Number)] = &Score{Theme: theme.Number}
		}
	}
	s := &Scores{Confusion: c, Numbers: slices.Clone(numbers)}
	for fitted, number := range numbers {
		if byTheme[number] == nil {
			s.Numbers[fitted] = 0
		}
	}
	s.Cells = nil
	for _, cell := range c.Cells {
		s.Cells = append(s.Cells, Cell{s.Numbers[cell.Coded], s.Numbers[cell.Predicted], cell.Texts})
	}
	s.Cells = summed(s.Cells)

	right, mostWrong := map[int32]float64{}, map[int32]float64{}
	for _, cell := range s.Cells {
		byTheme[cell.Coded].Examples += cell.Texts
		if c.Folds == 0 {
			continue
		}
		byTheme[cell.Predicted].Predicted += cell.Texts
		if cell.Coded == cell.Predicted {
			right[cell.Coded] = cell.Texts
		} else if cell.Texts > mostWrong[cell.Coded] {
			mostWrong[cell.Coded] = cell.Texts
			byTheme[cell.Coded].MistakenFor = new(int(cell.Predicted))
		}
	}
	var averaged float64
	for _, theme := range slices.Sorted(maps.Keys(byTheme)) {
		code, hits := *byTheme[theme], right[theme]
		if c.Folds == 0 {
			hits = math.NaN()
		}
		code.Precision = hits / code.Predicted
		code.Recall = hits / code.Examples
		code.F1 = math.NaN()
		if code.Examples > 0 {
			code.F1 = 2 * hits / (code.Examples + code.Predicted)
			s.Accuracy += hits / float64(c.Texts)
			s.MacroF1 += code.F1
			averaged++
		}
		if code.Examples+code.Predicted > 0 {
			s.Codes = append(s.Codes, code)
		}
	}
	s.MacroF1 /= averaged
	s.Low, s.High = wilson.Interval(s.Accuracy, float64(c.Texts)/c.DesignEffect, wilson.Student95(float64(c.Articles-1)))
	return s
}

// Of gives a theme's score, or nil if it is no code's. The scores may be nil.
func (s *Scores) Of(theme int) *Score {
	if s == nil {
		return nil
	}
	if at := slices.IndexFunc(s.Codes, func(code Score) bool { return code.Theme == theme }); at >= 0 {
		return &s.Codes[at]
	}
	return nil
}

// Weaknesses holds a short plain phrase for each reason to read a code's theme with care.
func (s Score) Weaknesses() (weaknesses []string) {
	switch {
	case math.IsNaN(s.F1):
		weaknesses = append(weaknesses, "its code could not be cross-validated, since all the coded text lies in one article")
	case s.F1 < LeastF1:
		weaknesses = append(weaknesses, fmt.Sprintf("its code was learnt badly, with a cross-validated F1 of %.2f", math.Floor(100*s.F1)/100))
	}
	if examples := int(math.Round(s.Examples)); examples < LeastExamples {
		weaknesses = append(weaknesses, "its code has only "+display.Count(max(1, examples), "example"))
	}
	return weaknesses
}

// Describe says what was coded, as in "300 passages of 120 articles".
func (c Confusion) Describe() string {
	switch c.Passages {
	case 0:
		return display.Count(c.Texts, "coded article")
	case c.Texts:
		return fmt.Sprintf("%s of %s", display.Count(c.Texts, "coded passage"), display.Count(c.Articles, "article"))
	}
	return fmt.Sprintf("%s and %s", display.Count(c.Texts-c.Passages, "coded article"), display.Count(c.Passages, "coded passage"))
}
