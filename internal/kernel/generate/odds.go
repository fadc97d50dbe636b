package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The formula is on kernel.RelativeOdds.
var oddsKernels = []kernel{
	{"relativeOdds", "func(rows []float32, n, width, base int, widest, least float32)", isa.relativeOdds},
}

func (s isa) relativeOdds() {
	const atLeast = operand.U8(13)
	row, size, column := base("rows"), integer("width"), integer("base")
	build.SHLQ(operand.U8(2), size)
	least, exp := s.broadcast32(parameter("least")), s.newExp(single)
	repeat(integer("n"), func() {
		against := s.load(at(row, 0))
		s.eachVector(size, func(offset reg.Register) { build.VMAXPS(indexed(row, offset, 1), against, against) })
		s.spread32(against, build.VMAXPS)
		build.VSUBPS(s.broadcast32(parameter("widest")), against, against)
		build.VMAXPS(s.broadcast32(indexed(row, column, 4)), against, against)
		s.eachVector(size, func(offset reg.Register) {
			x, kept := s.load(indexed(row, offset, 1)), s.vector()
			build.VSUBPS(against, x, x)
			build.VCMPPS(atLeast, least, x, kept)
			build.VANDPS(kept, x, x) // keeps the series clear of slow denormals
			build.VANDPS(exp(x), kept, kept)
			build.VMOVUPS(kept, indexed(row, offset, 1))
		})
		build.ADDQ(size, row)
	})
}

// constant32 returns a fresh register filled with a value, rounded to float32.
func (s isa) constant32(value float64) reg.VecVirtual {
	return s.broadcast32(build.ConstData(string(label("single")), operand.U32(math.Float32bits(float32(value)))))
}
