package topics

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/topics/internal/mixture"
)

// MaxThemes is the largest k.
const MaxThemes = 1000

// Discover fits the themes alone, without the hidden Markov model. Keyword
// themes come first, then the others by falling size.
func Discover(ctx context.Context, s *Sample, o Options) ([]Theme, error) {
	m, err := discover(ctx, s, o, false)
	if err != nil {
		return nil, err
	}
	return m.Themes, nil
}

// discover returns a model that has its themes, and no transitions yet. Its
// states emit the themes' own words, or with usage all the words of their windows.
func discover(ctx context.Context, s *Sample, o Options, usage bool) (*Model, error) {
	var err error
	if o.K, err = s.chooseK(o); err != nil {
		return nil, err
	}
	m := &Model{Background: s.Background, Options: o, Reading: readingFor(o)}
	windows, settings := s.Windows, mixture.Options{Themes: o.K, Seed: o.Seed, General: !o.Textbook, Usage: usage && !o.Textbook}
	if settings.Keywords, m.Warnings, err = keywordTerms(s.Vocabulary, o.Keywords); err != nil {
		return nil, err
	}
	if o.Textbook {
		windows = s.Windows.Join(s.Article)
		settings.Lambda, settings.Passes, settings.Counted, settings.Initial = 0.9, 100, true, randomThemes(o, s.Background)
	}
	fitted, err := mixture.Fit(ctx, windows, s.Background, settings)
	if err != nil {
		return nil, err
	}
	if m.general = fitted.General; m.general == nil {
		m.general = make([]float32, len(s.Background))
	}
	m.Training.Windows = windows.Rows()
	sizes := make([]float64, o.K)
	m.Themes = make([]Theme, o.K)
	err = parallel.Ranges(ctx, o.K, 1, func(_, j, _ int) {
		probabilities := fitted.Probabilities[j]
		theme := Theme{Number: j + 1, Words: Words(s.Vocabulary, probabilities), Probabilities: probabilities, emits: probabilities}
		if settings.Usage {
			theme.emits = fitted.Usage[j]
		}
		theme.Name = nameOf(theme.Words, theme.emits, s.Background)
		m.Themes[j], sizes[j] = theme, float64(fitted.Sizes[j])
	})
	if err != nil {
		return nil, err
	}
	for j, keywords := range o.Keywords {
		m.Themes[j].Name, m.Themes[j].Keywords = keywords.Name, keywords.Words
	}
	m.numberBySize(sizes)
	return m, nil
}

// randomThemes is the textbook's start: the background with each term scaled at random.
func randomThemes(o Options, background []float32) [][]float32 {
	random := rand.New(rand.NewPCG(o.Seed, 2))
	themes := make([][]float32, o.K)
	for j := range themes {
		for _, p := range background {
			themes[j] = append(themes[j], p*float32(random.ExpFloat64()))
		}
	}
	return themes
}

// chooseK checks the number of themes, or chooses it: the cube root of the
// number of windows gives 3 themes for 30 articles, 10 for 1,000 and 40 for 60,000.
func (s *Sample) chooseK(o Options) (int, error) {
	windows, terms := s.Windows.Rows(), s.Vocabulary.Len()
	if o.Textbook {
		windows = len(slices.Compact(slices.Clone(s.Article)))
	}
	most := min(windows/2, terms/2)
	switch {
	case o.K < 0 || o.K == 1 || o.K > MaxThemes:
		return 0, fmt.Errorf("k is %d, and the limit is 2 to %d themes", o.K, MaxThemes)
	case most < 2:
		return 0, fmt.Errorf("too little text for themes (different pieces of text: %d; words that recur: %d); add articles, or check the text column with `themeflow inspect`", windows, terms)
	case o.K > 0 && o.K < len(o.Keywords):
		return 0, fmt.Errorf("k is %d, but the keywords name %d themes; raise -k or leave it out", o.K, len(o.Keywords))
	case max(o.K, len(o.Keywords)) > most:
		return 0, fmt.Errorf("%d themes are more than this archive can bear: it has %d different pieces of text and %d words that recur; use -k %d or less", max(o.K, len(o.Keywords)), windows, terms, most)
	case o.K > 0:
		return o.K, nil
	}
	k := max(2, int(math.Round(1.05*math.Cbrt(float64(windows)))))
	return min(most, MaxThemes, max(k, len(o.Keywords)+(k+1)/2)), nil
}

// numberBySize sorts the discovered themes by falling size, after the keyword
// themes, and returns the new number of each old number.
func (m *Model) numberBySize(sizes []float64) []int32 {
	var total float64
	for _, size := range sizes {
		total += size
	}
	for j := range m.Themes {
		m.Themes[j].Size = sizes[j] / max(total, math.SmallestNonzeroFloat64)
	}
	slices.SortStableFunc(m.Themes[len(m.Options.Keywords):], func(a, b Theme) int { return cmp.Compare(b.Size, a.Size) })
	numbers, start := make([]int32, len(m.Themes)+1), slices.Clone(m.Start)
	for j := range m.Themes {
		if start != nil {
			m.Start[j+1] = start[m.Themes[j].Number]
		}
		numbers[m.Themes[j].Number], m.Themes[j].Number = int32(j+1), j+1
	}
	return numbers
}
