package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// The formulas are on kernel.Gather and kernel.Dots. Rows are whole groups of
// eight values at every level, so with AVX-512 a row may end in half a vector.
const (
	groupBytes  = 32
	stripGroups = 12 // accumulators that fit in AVX2's registers
)

var rowKernels = []kernel{
	{"gatherStrip", "func(dst, table []float32, width int, rows []int32, weights []float32)", isa.gatherStrip},
	{"dotsByFours", "func(dst, table []float32, rows []int32, vector []float32)", isa.dotsByFours},
}

// rowAt returns the address of the table's row whose number is at an address.
func rowAt(number operand.Mem, table, rowBytes reg.Register) reg.Register {
	row := build.GP64()
	build.MOVLQSX(number, row)
	build.IMULQ(rowBytes, row)
	build.ADDQ(table, row)
	return row
}

// gatherStrip has one loop for each length of dst, with all its sums in registers.
func (s isa) gatherStrip() {
	dst, size, table, rowBytes := base("dst"), length("dst"), base("table"), integer("width")
	rows, count, weights := base("rows"), length("rows"), base("weights")
	build.SHLQ(operand.U8(2), rowBytes)
	done := label("done")
	for groups := 1; groups <= stripGroups; groups++ {
		longer := label("longer")
		build.CMPQ(size, operand.U8(8*groups))
		build.JNE(longer)
		sums := s.zeros((groups*groupBytes + s.bytes - 1) / s.bytes)
		narrow := func(i int, v reg.VecVirtual) reg.Register {
			if (i+1)*s.bytes > groups*groupBytes {
				return v.AsY()
			}
			return v
		}
		repeat(count, func() {
			row, weight := rowAt(at(rows, 0), table, rowBytes), s.broadcast32(at(weights, 0))
			for i, sum := range sums {
				build.VFMADD231PS(at(row, i*s.bytes), narrow(i, weight), narrow(i, sum))
			}
			add(4, rows)
			add(4, weights)
		})
		for i, sum := range sums {
			build.VMOVUPS(narrow(i, sum), at(dst, i*s.bytes))
		}
		build.JMP(done)
		build.Label(string(longer))
	}
	build.Label(string(done))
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
