package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The formula is on kernel.MultiplyFour. Rows are whole groups of
// eight values at every level, so with AVX-512 a row may end in half a vector.
const (
	groupBytes = 32
	cacheLine  = 64
)

var rowKernels = []kernel{
	{"multiplyFour", "func(dst, a0, a1, a2, a3, b []float32, width int)", isa.multiplyFour},
}

// rowAt returns the address of the table's row whose number is at an address.
func rowAt(number operand.Mem, table, rowBytes operand.Op) reg.Register {
	row := build.GP64()
	build.MOVLQSX(number, row)
	build.IMULQ(rowBytes, row)
	build.ADDQ(table, row)
	return row
}

// A strip is a run of groups, held in registers.
type strip struct {
	isa
	groups int
	sums   []reg.VecVirtual
}

func (s isa) newStrip(groups int) strip {
	return strip{s, groups, s.zeros((groups*groupBytes + s.bytes - 1) / s.bytes)}
}

// narrow gives the part of v that the strip's vector i uses.
func (s strip) narrow(i int, v reg.VecVirtual) reg.Register {
	if (i+1)*s.bytes > s.groups*groupBytes {
		return v.AsY()
	}
	return v
}

// each calls body with each of the strip's registers and its place after first.
func (s strip) each(first operand.Mem, body func(i int, sum reg.Register, place operand.Mem)) {
	for i, sum := range s.sums {
		body(i, s.narrow(i, sum), first.Offset(i*s.bytes))
	}
}

func (s strip) store(first operand.Mem) {
	s.each(first, func(_ int, sum reg.Register, place operand.Mem) { build.VMOVUPS(sum, place) })
}

// multiplyFour loads each vector of b once for four rows of a, a strip of three vectors at a time.
func (s isa) multiplyFour() {
	rows := []reg.Register{base("a0"), base("a1"), base("a2"), base("a3")}
	rowBytes, offset, inner := integer("width"), zero(), length("a0")
	build.SHLQ(operand.U8(2), rowBytes)
	for groups := 3 * s.bytes / groupBytes; groups > 0; groups-- {
		again, shorter, end := label("again"), label("shorter"), build.GP64()
		build.Label(string(again))
		build.LEAQ(at(offset, groups*groupBytes), end)
		build.CMPQ(end, rowBytes)
		build.JHI(shorter)
		strips := []strip{s.newStrip(groups), s.newStrip(groups), s.newStrip(groups), s.newStrip(groups)}
		b, dst, column := base("b"), base("dst"), zero()
		build.ADDQ(offset, b)
		repeat(clone(inner), func() {
			values := make([]reg.Register, len(strips[0].sums))
			strips[0].each(at(b, 0), func(i int, _ reg.Register, place operand.Mem) {
				values[i] = strips[0].narrow(i, s.vector())
				build.VMOVUPS(place, values[i])
			})
			for r, own := range strips {
				weight := s.broadcast32(indexed(rows[r], column, 4))
				own.each(at(b, 0), func(i int, sum reg.Register, _ operand.Mem) { build.VFMADD231PS(values[i], own.narrow(i, weight), sum) })
			}
			build.ADDQ(rowBytes, b)
			build.INCQ(column)
		})
		for _, own := range strips {
			own.store(indexed(dst, offset, 1))
			build.ADDQ(rowBytes, dst)
		}
		build.MOVQ(end, offset)
		build.JMP(again)
		build.Label(string(shorter))
	}
}
