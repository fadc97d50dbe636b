package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A precision is the constants and instructions of exp for one width of float.
type precision struct {
	// Adding shifter to x/ln 2 leaves k, with the exponent's bias, in the lowest bits.
	shifter float64
	// ln 2 is in two parts, so that k times the first is exact.
	ln2High, ln2Low float64
	fractionBits    operand.U8
	degree          int

	constant                                                func(isa, float64) reg.VecVirtual
	move, sub, mul, shift, fmaFactor, fmaSum, fmaNegatedSum func(...operand.Op)
}

var (
	// single is for values within ±80. The 9th term of its series is below 2^−27.
	single = precision{
		shifter: 0x1.8p23 + 127, ln2High: 0x1.62e4p-1, ln2Low: math.Ln2 - 0x1.62e4p-1, fractionBits: 23, degree: 7,
		constant: isa.constant32, move: build.VMOVUPS, sub: build.VSUBPS, mul: build.VMULPS, shift: build.VPSLLD,
		fmaFactor: build.VFMADD213PS, fmaSum: build.VFMADD231PS, fmaNegatedSum: build.VFNMADD231PS,
	}
	// The 14th term of double's series is below 2^−57.
	double = precision{
		shifter: 0x1.8p52 + 1023, ln2High: 0x1.62e42feep-1, ln2Low: math.Ln2 - 0x1.62e42feep-1, fractionBits: 52, degree: 13,
		constant: isa.constant64, move: build.VMOVAPD, sub: build.VSUBPD, mul: build.VMULPD, shift: build.VPSLLQ,
		fmaFactor: build.VFMADD213PD, fmaSum: build.VFMADD231PD, fmaNegatedSum: build.VFNMADD231PD,
	}
)

// newExp returns exp as 2^k·e^r, where k = round(x/ln 2) and e^r is its Taylor series. It uses its argument up.
func (s isa) newExp(p precision) func(x reg.VecVirtual) reg.VecVirtual {
	shifter, log2E := p.constant(s, p.shifter), p.constant(s, math.Log2E)
	high, low := p.constant(s, p.ln2High), p.constant(s, p.ln2Low)
	coefficient := func(n int) reg.VecVirtual { return p.constant(s, 1/math.Gamma(float64(n+1))) }
	return func(r reg.VecVirtual) reg.VecVirtual {
		power, k := s.vector(), s.vector()
		p.move(shifter, power)
		p.fmaSum(log2E, r, power)
		p.sub(shifter, power, k)
		p.fmaNegatedSum(high, k, r)
		p.fmaNegatedSum(low, k, r)
		p.shift(p.fractionBits, power, power)
		series := coefficient(p.degree)
		for n := p.degree - 1; n >= 0; n-- {
			series = s.fuse(p.fmaFactor, p.fmaSum, series, r, coefficient(n))
		}
		p.mul(power, series, series)
		return series
	}
}
