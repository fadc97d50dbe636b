package kernel

import "math"

// Below reports whether every value is at least 0 and less than a positive limit.
func Below(values []int32, limit int) bool {
	whole := len(values) &^ 15
	return uint(max(maxUnsigned(values[:whole]), maxUnsignedGo(values[whole:]))) < min(uint(limit), 1<<31)
}

func maxUnsignedGo(values []int32) (top uint32) {
	for _, value := range values {
		top = max(top, uint32(value))
	}
	return top
}

// Interleave sets symbols[t] to position t of each sequence.
func Interleave(symbols []Symbols, sequences *[StarLanes][]int32) {
	n, whole, s := len(symbols), len(symbols)&^3, sequences
	interleave(symbols[:whole], s[0][:n], s[1][:n], s[2][:n], s[3][:n])
	interleaveGo(symbols[whole:], s[0][whole:], s[1][whole:], s[2][whole:], s[3][whole:])
}

func interleaveGo(symbols []Symbols, a, b, c, d []int32) {
	for t := range symbols {
		at := &symbols[t]
		at[0], at[1], at[2], at[3] = a[t], b[t], c[t], d[t]
	}
}

// A Product is a number of any size for each lane: Fraction·2^Exponent.
type Product struct {
	Fraction [StarLanes]float64
	Exponent [StarLanes]int64
}

// NewProduct returns ones.
func NewProduct() Product { return Product{Fraction: [StarLanes]float64{1, 1, 1, 1}} }

// Multiply multiplies each lane by that lane of every factor. Factors are
// positive, finite and not denormal.
func (p *Product) Multiply(factors []Lanes) {
	whole := len(factors) &^ 3
	multiply(&p.Fraction, &p.Exponent, factors[:whole])
	multiplyGo(&p.Fraction, &p.Exponent, factors[whole:])
}

func multiplyGo(fraction *[StarLanes]float64, exponent *[StarLanes]int64, factors []Lanes) {
	const fractionBits, bias = 52, 1023
	for lane, value := range fraction {
		for t := range factors {
			bits := math.Float64bits(value * float64(factors[t][lane]))
			exponent[lane] += int64(bits>>fractionBits) - bias
			value = math.Float64frombits(bits&(1<<fractionBits-1) | bias<<fractionBits)
		}
		fraction[lane] = value
	}
}

// Log returns the natural logarithm of one lane.
func (p *Product) Log(lane int) float64 {
	return math.Log(p.Fraction[lane]) + float64(p.Exponent[lane])*math.Ln2
}
