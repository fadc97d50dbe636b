package kernel

// StarLanes is the number of sequences that a star kernel advances together:
// each step ends in a sum across a row, whose latency the other lanes hide.
const StarLanes = 4

// Lanes holds one value for each sequence.
type Lanes = [StarLanes]float32

// Symbols holds the symbol of each sequence at one position.
type Symbols = [StarLanes]int32

// The rows of Star.Rows.
const (
	StarStay    = iota // P(j→j)
	StarTrip           // P(hub→j)·P(j→hub)
	StarEntered        // Count adds the expected moves hub→j, over trip
	StarStayed         // Count adds the expected moves j→j, over stay
	StarLeft           // Count adds the expected moves j→hub
	StarRows
)

// Star is a hidden Markov model whose spokes connect only through a hub.
//
// With α and β the usual forward and backward values and P the likelihood,
// position t of one sequence is held as
//
//	scale(t) = α(t−1, hub) / α(t, hub)
//	x(t, j)  = α(t, j) · P(j→hub) / α(t−1, hub)
//	y(t, j)  = β(t, j) · α(t−1, hub) / (P · P(j→hub))
//
// so spoke j has the posterior x·y. Every spoke feeds the hub and is fed
// by it, which keeps these ratios within bounds that do not depend on t.
//
// A frame is one row of Width values for each lane, and a tape is one frame for
// each position. Every method takes the symbols of positions 0 to n, which must
// be rows of Odds, and makes the n steps between them.
type Star struct {
	Odds  []float32 // a row for each symbol: its odds in each spoke against the hub
	Rows  []float32 // StarRows rows
	Width int       // of every row; from Pad32
	Hub   float32   // P(hub→hub)
}

// Row returns one of the StarRows rows.
func (s *Star) Row(row int) []float32 { return s.Rows[row*s.Width:][:s.Width] }

// Forward fills frames 1 to n of x and scales 2 to n+1 from those before them:
//
//	x(t)       = (stay·x(t−1)·scale(t−1) + trip) · odds(t)
//	scale(t+1) = 1 / (Hub + scale(t) · Σ x(t))
func (s *Star) Forward(symbols []Symbols, x []float32, scales []Lanes) {
	starForward(s.Odds, s.Rows, s.Width, s.Hub, symbols, s.frames(x, len(symbols)), scales[:len(symbols)+1])
}

// Best is Forward with maxima in place of sums: the recursion of Viterbi.
func (s *Star) Best(symbols []Symbols, x []float32, scales []Lanes) {
	starBest(s.Odds, s.Rows, s.Width, s.Hub, symbols, s.frames(x, len(symbols)), scales[:len(symbols)+1])
}

// Count moves the frame y from position n back to 0, fills in the hub's
// posteriors before hub[n], and adds up the spokes' expected moves:
//
//	y(t−1)   = (stay·odds(t)·y(t) + hub(t)·scale(t)) · scale(t−1)
//	hub(t−1) = Hub·hub(t)·scale(t) + Σ trip·odds(t)·y(t)
//
// A lane whose y and hub are zero adds nothing.
func (s *Star) Count(symbols []Symbols, x []float32, scales []Lanes, y []float32, hub []Lanes) {
	n := len(symbols)
	starCount(s.Odds, s.Rows, s.Width, s.Hub, symbols, s.frames(x, n), scales[:n], s.frames(y, 1), hub[:n])
}

// Smooth is Count that adds nothing up, but multiplies frames 0 to n−1 of x by y.
func (s *Star) Smooth(symbols []Symbols, x []float32, scales []Lanes, y []float32, hub []Lanes) {
	n := len(symbols)
	starSmooth(s.Odds, s.Rows, s.Width, s.Hub, symbols, s.frames(x, n), scales[:n], s.frames(y, 1), hub[:n])
}

func (s *Star) frames(tape []float32, n int) []float32 { return tape[:n*StarLanes*s.Width] }
