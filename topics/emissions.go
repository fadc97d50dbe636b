package topics

import (
	"context"
	"math"

	"github.com/themeflow/themeflow/hmm"
	"github.com/themeflow/themeflow/internal/kernel"
	"github.com/themeflow/themeflow/internal/parallel"
	"github.com/themeflow/themeflow/topics/internal/mixture"
)

// A Reading says how a model turns its themes into passages. It is stored with
// the model, so that a model labels text in the same way in every release.
type Reading struct {
	// Ordinary is μ: a theme state emits (1−μ) p(w|theme) + μ p(w|background).
	Ordinary float64 `json:"ordinary"`
	// Temper is the power to which the chain raises each term's odds. Terms are
	// not independent, and at full weight a few of them make a passage.
	Temper float64 `json:"temper"`
	// Flatten is α: text from outside the archive is modelled as p(w|background)^α, normalised.
	Flatten float64 `json:"flatten"`
	// Margin is the mean log-odds, in nats a term, by which a passage must beat
	// both the background and that outside text.
	Margin float64 `json:"margin"`
	// LongestSentence is the most words in a sentence that is never cut.
	LongestSentence int `json:"longest_sentence"`
}

func readingFor(o Options) Reading {
	if o.Textbook {
		return Reading{Ordinary: 1e-6, Temper: 1, Flatten: 1} // μ only keeps the logarithms finite
	}
	return Reading{mixture.Knob("mu", 0.6), mixture.Knob("temper", 0.5), mixture.Knob("flatten", 0.5), mixture.Knob("margin", 0.1), 250}
}

// emissions are the tables that labelling looks terms up in.
type emissions struct {
	// logOdds holds ln(p(w|state) / p(w|background)), in one row of width entries for each term.
	logOdds []float32
	width   int
	// outside holds the same for text from outside the archive.
	outside []float32
	// odds are the tempered odds of the chain.
	odds *hmm.Odds
}

func (m *Model) emissions(ctx context.Context) (*emissions, error) {
	r, terms := m.Reading, len(m.Background)
	e := &emissions{width: kernel.RowWidth(len(m.Themes)), outside: make([]float32, terms)}
	e.logOdds = make([]float32, terms*e.width)
	// Most terms are absent from most themes, and share one value.
	absent := float32(math.Log(r.Ordinary))
	err := parallel.Ranges(ctx, terms, 256, func(_, from, to int) {
		for j, theme := range m.Themes {
			for term := from; term < to; term++ {
				e.logOdds[term*e.width+j] = absent
				if own := (1 - r.Ordinary) * float64(theme.Probabilities[term]/m.Background[term]); own > 1e-4*r.Ordinary {
					e.logOdds[term*e.width+j] = float32(math.Log(own + r.Ordinary))
				}
			}
		}
	})
	if err != nil {
		return nil, err
	}
	ownK := mixture.Knob("own", 0)
	var total float64
	for _, p := range m.Background {
		total += math.Pow(float64(p), r.Flatten)
	}
	for term, p := range m.Background {
		own := ownK
		e.outside[term] = float32(math.Log(own + (1-own)*math.Pow(float64(p), r.Flatten-1)/total))
	}
	temper := func(logOdds float32) float32 { return float32(math.Exp(r.Temper * float64(logOdds))) }
	absentOdds := temper(absent)
	e.odds, err = hmm.NewOdds(terms, len(m.Themes), func(term int, odds []float32) {
		for j := range odds {
			odds[j] = absentOdds
			if logOdds := e.logOdds[term*e.width+j]; logOdds != absent {
				odds[j] = temper(logOdds)
			}
		}
	})
	return e, err
}

// weigh returns the mean log-odds of the terms in a theme and in outside text, against the background.
func (e *emissions) weigh(terms []int32, theme int32) (evidence, outside float32) {
	for _, term := range terms {
		evidence += e.logOdds[int(term)*e.width+int(theme)-1]
		outside += e.outside[term]
	}
	return evidence / float32(len(terms)), outside / float32(len(terms))
}
