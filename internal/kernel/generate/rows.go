package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The formulas are on kernel.Dots and kernel.Multiply. Rows are whole groups of
// eight values at every level, so with AVX-512 a row may end in half a vector.
const (
	groupBytes = 32
	cacheLine  = 64
)

var rowKernels = []kernel{
	{"multiplyFour", "func(dst, a0, a1, a2, a3, b []float32, width int)", isa.multiplyFour},
	{"dotsByFours", "func(dst, table []float32, rows []int32, vector []float32)", isa.dotsByFours},
}

// rowAt returns the address of the table's row whose number is at an address.
func rowAt(number operand.Mem, table, rowBytes operand.Op) reg.Register {
	row := build.GP64()
	build.MOVLQSX(number, row)
	build.IMULQ(rowBytes, row)
	build.ADDQ(table, row)
	return row
}

// dotsByFours takes four rows at a time, so that their horizontal sums share the shuffles.
func (s isa) dotsByFours() {
	dst, table, numbers, fours := base("dst"), base("table"), base("rows"), length("rows")
	vector, rowBytes := base("vector"), length("vector")
	build.SHRQ(operand.U8(2), fours)
	build.SHLQ(operand.U8(2), rowBytes)
	repeat(fours, func() {
		var rows []reg.Register
		for i := range 4 {
			rows = append(rows, rowAt(at(numbers, 4*i), table, rowBytes))
		}
		sums, offset := s.zeros(4), zero()
		again, test := label("again"), label("test")
		if s.bytes > groupBytes {
			// The half vector goes first, since writing it clears the upper half of a sum.
			build.TESTQ(operand.U32(groupBytes), rowBytes)
			build.JZ(test)
			values := build.YMM()
			build.VMOVUPS(at(vector, 0), values)
			for i, sum := range sums {
				build.VFMADD231PS(at(rows[i], 0), values, sum.AsY())
			}
			add(groupBytes, offset)
			build.JMP(test)
		}
		build.Label(string(again))
		values := s.load(indexed(vector, offset, 1))
		for i, sum := range sums {
			build.VFMADD231PS(indexed(rows[i], offset, 1), values, sum)
		}
		add(s.bytes, offset)
		build.Label(string(test))
		build.CMPQ(offset, rowBytes)
		build.JB(again)
		build.VMOVUPS(s.foldFour(sums, build.VADDPS), at(dst, 0))
		add(16, numbers)
		add(16, dst)
	})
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
