package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

var scanKernels = []kernel{
	{"maxUnsigned", "func(values []int32) uint32", isa.maxUnsigned},
	{"interleave", "func(symbols [][4]int32, a, b, c, d []int32)", isa.interleave},
	{"multiply", "func(fraction *[4]float64, exponent *[4]int64, factors [][4]float32)", isa.multiply},
}

// maxUnsigned takes a multiple of 16 values.
func (s isa) maxUnsigned() {
	values, vectors, top := base("values"), length("values"), s.zeros(1)[0]
	build.SHRQ(operand.U8(4), vectors)
	repeat(vectors, func() {
		for offset := 0; offset < 64; offset += s.bytes {
			build.VPMAXUD(at(values, offset), top, top)
		}
		add(64, values)
	})
	s.spread32(top, build.VPMAXUD)
	result := build.GP32()
	build.VMOVD(top.AsX(), result)
	build.Store(result, build.ReturnIndex(0))
}

// interleave transposes squares of four positions.
func (isa) interleave() {
	symbols, squares, offset := base("symbols"), length("symbols"), zero()
	sequences := []reg.Register{base("a"), base("b"), base("c"), base("d")}
	build.SHRQ(operand.U8(2), squares)
	repeat(squares, func() {
		var pairs [2][2]reg.Register // [sequences a and b, or c and d][earlier or later positions]
		for i := range pairs {
			first := build.XMM()
			build.VMOVUPS(indexed(sequences[2*i], offset, 1), first)
			for half, unpack := range []combiner{build.VUNPCKLPS, build.VUNPCKHPS} {
				pairs[i][half] = build.XMM()
				unpack(indexed(sequences[2*i+1], offset, 1), first, pairs[i][half])
			}
		}
		for t := range 4 {
			position := build.XMM()
			[]combiner{build.VUNPCKLPD, build.VUNPCKHPD}[t%2](pairs[1][t/2], pairs[0][t/2], position)
			build.VMOVUPS(position, indexed(symbols, offset, lanes).Offset(t*laneBytes))
		}
		add(16, offset)
	})
}

var (
	exponentBias = build.ConstData("exponentBias", operand.U64(1023))
	oneDouble    = build.ConstData("oneDouble", operand.F64(1))
)

// multiply takes four factors at a time, whose product float64 always holds.
func (isa) multiply() {
	fractionAt, exponentAt := integer("fraction"), integer("exponent")
	factors, fours := base("factors"), length("factors")
	fraction, exponent, bias, one := build.YMM(), build.YMM(), build.YMM(), build.YMM()
	build.VMOVUPD(at(fractionAt, 0), fraction)
	build.VMOVUPD(at(exponentAt, 0), exponent)
	build.VBROADCASTSD(exponentBias, bias)
	build.VBROADCASTSD(oneDouble, one)
	build.SHRQ(operand.U8(2), fours)
	repeat(fours, func() {
		product, next := build.YMM(), build.YMM()
		build.VCVTPS2PD(at(factors, 0), product)
		for t := 1; t < 4; t++ {
			build.VCVTPS2PD(at(factors, t*laneBytes), next)
			build.VMULPD(next, product, product)
		}
		build.VMULPD(product, fraction, fraction)
		build.VPSRLQ(operand.U8(52), fraction, next)
		build.VPSUBQ(bias, next, next)
		build.VPADDQ(next, exponent, exponent)
		build.VPSLLQ(operand.U8(12), fraction, fraction)
		build.VPSRLQ(operand.U8(12), fraction, fraction)
		build.VORPD(one, fraction, fraction)
		add(4*laneBytes, factors)
	})
	build.VMOVUPD(fraction, at(fractionAt, 0))
	build.VMOVUPD(exponent, at(exponentAt, 0))
}
