package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/reg"
)

var densityKernels = []kernel{
	{"exponentiate", "func(rows, padding []float64, n int) float64", isa.exponentiate},
	{"parabolas", "func(rows, xs, centres, peaks, slopes []float64)", isa.parabolas},
}

func (s isa) parabolas() {
	size, row, xs := bytes64(length("centres")), base("rows"), base("xs")
	centres, peaks, slopes := base("centres"), base("peaks"), base("slopes")
	repeat(length("xs"), func() {
		x := s.broadcast64(at(xs, 0))
		s.eachVector(size, func(offset reg.Register) {
			v := s.vector()
			build.VSUBPD(indexed(centres, offset, 1), x, v)
			build.VMULPD(v, v, v)
			build.VMULPD(indexed(slopes, offset, 1), v, v)
			build.VSUBPD(v, s.load(indexed(peaks, offset, 1)), v)
			build.VMOVUPD(v, indexed(row, offset, 1))
		})
		build.ADDQ(size, row)
		add(8, xs)
	})
}

func (s isa) exponentiate() {
	s.withoutDenormals(func() {
		size, row, padding, tops := bytes64(length("padding")), base("rows"), base("padding"), s.zeros(1)[0]
		repeat(integer("n"), func() {
			padded := func(offset reg.Register) reg.VecVirtual {
				v := s.load(indexed(row, offset, 1))
				build.VADDPD(indexed(padding, offset, 1), v, v)
				return v
			}
			top := s.constant64(math.Inf(-1))
			s.eachVector(size, func(offset reg.Register) { build.VMAXPD(padded(offset), top, top) })
			s.spread64(top, build.VMAXPD)
			build.VADDPD(top, tops, tops)
			s.eachVector(size, func(offset reg.Register) {
				v := padded(offset)
				build.VSUBPD(top, v, v)
				build.VMOVUPD(v, indexed(row, offset, 1))
			})
			build.ADDQ(size, row)
		})
		build.VMOVSD(tops.AsX(), address(build.ReturnIndex(0)))
		s.exp(base("rows"), row)
	})
}

// exp replaces the values from one address to another, none above 0, by their exponentials.
func (s isa) exp(values, end reg.Register) {
	const lowest = -709 // makes k + 1023 zero, and so the result
	floor, exp := s.constant64(lowest), s.newExp(double)
	again, done := label("again"), label("done")
	build.Label(string(again))
	build.CMPQ(values, end)
	build.JAE(done)
	r := s.vector()
	build.VMAXPD(at(values, 0), floor, r) // keeps NaN
	build.VMOVUPD(exp(r), at(values, 0))
	add(s.bytes, values)
	build.JMP(again)
	build.Label(string(done))
}
