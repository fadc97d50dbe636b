package hmm

import (
	"errors"
	"math"
	"math/rand/v2"
)

// Categorical emissions give each state a distribution over symbols, which are
// numbered from 0.
type Categorical struct {
	byState  [][]float64
	p, logP  []float64 // a row of states for each symbol
	nSymbols int
}

// NewCategorical returns the emissions in which state j emits symbol s with
// probability rows[j][s].
func NewCategorical(rows [][]float64) (*Categorical, error) {
	if len(rows) == 0 {
		return nil, errors.New("the emissions have no rows")
	}
	if err := checkTable("emissions", rows, len(rows[0])); err != nil {
		return nil, err
	}
	return newCategorical(cloneTable(rows)), nil
}

func newCategorical(rows [][]float64) *Categorical {
	states, symbols := len(rows), len(rows[0])
	c := &Categorical{byState: rows, nSymbols: symbols, p: make([]float64, states*symbols), logP: make([]float64, states*symbols)}
	for j, row := range rows {
		for symbol, p := range row {
			c.p[symbol*states+j], c.logP[symbol*states+j] = p, math.Log(p)
		}
	}
	return c
}

// Probabilities returns a copy of each state's distribution.
func (c *Categorical) Probabilities() [][]float64 { return cloneTable(c.byState) }

// States returns the number of states.
func (c *Categorical) States() int { return len(c.byState) }

// Check finds the first symbol that is out of range.
func (c *Categorical) Check(symbols []int32) (int, error) { return checkSymbols(symbols, c.nSymbols) }

// LogLikelihoods implements Emissions.
func (c *Categorical) LogLikelihoods(into Rows, symbols []int32) { lookUp(into, c.logP, symbols) }

func (c *Categorical) likelihoods(into Rows, symbols []int32) { lookUp(into, c.p, symbols) }

func lookUp(into Rows, table []float64, symbols []int32) {
	if into.states == 2 { // a call to copy would cost as much as the whole step
		for t, symbol := range symbols {
			*(*[2]float64)(into.values[t*into.width:]) = [2]float64(table[2*int(symbol):])
		}
		return
	}
	for t, symbol := range symbols {
		copy(into.Row(t), table[int(symbol)*into.states:])
	}
}

// Sample draws a symbol.
func (c *Categorical) Sample(state int, random *rand.Rand) int32 {
	return int32(draw(c.byState[state], random))
}

// Randomise draws new distributions that have the same zeros.
func (c *Categorical) Randomise(_ [][]int32, random *rand.Rand) Emissions[int32] {
	return newCategorical(randomTable(c.byState, random))
}

// NewStatistics implements Trainable.
func (c *Categorical) NewStatistics() Statistics[int32] {
	return &symbolCounts{c, make([]float64, len(c.p))}
}

type symbolCounts struct {
	before *Categorical
	counts []float64 // laid out like before.p
}

func (s *symbolCounts) Add(symbols []int32, posteriors Rows) {
	for t, symbol := range symbols {
		addTo(s.counts[int(symbol)*posteriors.states:], posteriors.Row(t))
	}
}

func (s *symbolCounts) Merge(other Statistics[int32]) { addTo(s.counts, other.(*symbolCounts).counts) }

func (s *symbolCounts) Estimate(options FitOptions) Emissions[int32] {
	rows, counts := make([][]float64, s.before.States()), make([]float64, s.before.nSymbols)
	for j, before := range s.before.byState {
		for symbol := range counts {
			counts[symbol] = s.counts[symbol*len(rows)+j]
		}
		rows[j] = estimate(counts, before, options.Smoothing)
	}
	return newCategorical(rows)
}
