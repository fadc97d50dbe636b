package topics

import (
	"context"
	"math"

	"github.com/themeflow/themeflow/hmm"
	"github.com/themeflow/themeflow/internal/kernel"
	"github.com/themeflow/themeflow/internal/parallel"
)

// A Reading says how a model turns its themes into passages. It is stored with
// the model, so that a model labels text in the same way in every release.
type Reading struct {
	// Ordinary is μ: a theme state emits (1−μ) × its own words + μ × the background.
	Ordinary float64 `json:"ordinary"`
	// OrdinaryInBackground is the same for the background state, whose own words are those that all themes use alike.
	OrdinaryInBackground float64 `json:"ordinary_in_background"`
	// Temper is the power to which the chain raises each term's odds. Terms are
	// not independent, and at full weight a few of them make a passage.
	Temper float64 `json:"temper"`
	// Flatten is α: text from outside the archive is modelled as p(w|background)^α, normalised.
	Flatten float64 `json:"flatten"`
	// Margin is the mean log-odds, in nats a term, by which a passage must beat
	// the archive's words, the background state and that outside text.
	Margin float64 `json:"margin"`
	// LongestSentence is the number of words from which a sentence is cut like text that has none.
	LongestSentence int `json:"longest_sentence"`
}

func readingFor(o Options) Reading {
	if o.Textbook {
		return Reading{Ordinary: 1e-6, Temper: 1, Flatten: 1} // μ only keeps the logarithms finite
	}
	return Reading{Ordinary: 0.2, OrdinaryInBackground: 0.3, Temper: 0.7, Flatten: 0.5, Margin: 0.15, LongestSentence: 200}
}

// emissions are the tables that labelling looks terms up in.
type emissions struct {
	// logOdds holds ln(p(w|state) / p(w|archive)), in one row of width entries for each term.
	logOdds []float32
	width   int
	// rivals hold the same for the two other accounts of a passage.
	rivals []rivals
	// odds are the tempered odds of the chain, against the background state.
	odds *hmm.Odds
}

// rivals are a term's log-odds in the archive's own text about no theme, and in text from outside the archive.
type rivals struct{ general, outside float32 }

func (m *Model) emissions(ctx context.Context) (*emissions, error) {
	r, terms, k := m.Reading, len(m.Background), len(m.Themes)
	e := &emissions{width: kernel.RowWidth(k), rivals: make([]rivals, terms)}
	e.logOdds = make([]float32, terms*e.width)
	states := make([]state, k)
	for j, theme := range m.Themes {
		states[j] = m.newState(theme.emits, r.Ordinary)
	}
	var total float64
	for _, p := range m.Background {
		total += math.Pow(float64(p), r.Flatten)
	}
	background, logTotal, tempered := m.newState(m.general, r.OrdinaryInBackground), math.Log(total), make([]float32, terms*k)
	err := parallel.Ranges(ctx, terms, 256, func(_, from, to int) {
		for term := from; term < to; term++ {
			logOdds, odds := background.odds(term)
			e.rivals[term] = rivals{logOdds, float32((r.Flatten-1)*math.Log(float64(m.Background[term])) - logTotal)}
			inverse := 1 / odds
			for j := range states {
				logOdds, odds := states[j].odds(term)
				e.logOdds[term*e.width+j], tempered[term*k+j] = logOdds, odds*inverse
			}
		}
	})
	if err != nil {
		return nil, err
	}
	e.odds, err = hmm.NewOdds(terms, k, func(term int, odds []float32) { copy(odds, tempered[term*k:]) })
	return e, err
}

// A state emits (1−μ) × its own words, and the archive's words for the rest.
type state struct {
	*Model
	own       []float32
	mu, floor float64
	// Most terms are none of its own, and share these.
	logFloor, temperedFloor float32
}

func (m *Model) newState(own []float32, mu float64) state {
	var total float64
	for _, p := range own {
		total += float64(p)
	}
	s := state{Model: m, own: own, mu: mu, floor: 1 - (1-mu)*min(total, 1)}
	s.logFloor, s.temperedFloor = s.both(s.floor)
	return s
}

// odds gives a term's log-odds and tempered odds against the archive.
func (s *state) odds(term int) (logOdds, tempered float32) {
	if p := s.own[term]; p > 0 {
		return s.both(s.floor + (1-s.mu)*float64(p/s.Background[term]))
	}
	return s.logFloor, s.temperedFloor
}

func (s *state) both(odds float64) (float32, float32) {
	logOdds := math.Log(odds)
	return float32(logOdds), float32(math.Exp(s.Reading.Temper * logOdds))
}

// weigh returns the mean log-odds of the terms in a theme, against the best of
// the archive as a whole and the two rivals.
func (e *emissions) weigh(terms []int32, theme int32) float32 {
	var own, general, outside float64
	for _, term := range terms {
		own += float64(e.logOdds[int(term)*e.width+int(theme)-1])
		general += float64(e.rivals[term].general)
		outside += float64(e.rivals[term].outside)
	}
	return float32((own - max(0, general, outside)) / float64(len(terms)))
}
