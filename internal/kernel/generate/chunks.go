package main

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

var chunkKernels = []kernel{
	{"findEdges", "func(edges []int32, text []byte, first int32, open int) int", isa.findEdges},
	{"probeChunks", "func(chunks [][4]uint64, text []byte, edges []int32, masks *[17][2]uint64, slots []uint32, shift int, entries *byte, entryBytes int)", isa.probeChunks},
}

// bitPlaces has eight bytes for each value of a byte: the places of its set bits, lowest first.
var bitPlaces = func() operand.Mem {
	table := build.GLOBL("bitPlaces", attr.RODATA|attr.NOPTR)
	for value := range 256 {
		var places uint64
		for bit := 7; bit >= 0; bit-- {
			if value>>bit&1 == 1 {
				places = places<<8 | uint64(bit)
			}
		}
		build.DATA(8*value, operand.U64(places))
	}
	return table
}()

var (
	aboveSpace = build.ConstData("aboveSpace", operand.U32(0x21212121))
	eight      = build.ConstData("eight", operand.U32(8))
)

// findEdges looks the edges of eight bytes up in a table, so that no branch depends on the text.
func (s isa) findEdges() {
	edges, text, vectors, last, found := base("edges"), base("text"), length("text"), integer("open"), zero()
	least, step, first, table := s.broadcast32(aboveSpace), s.broadcast32(eight), s.broadcast32(parameter("first")), build.GP64()
	build.LEAQ(bitPlaces, table)
	build.SHRQ(operand.U8(5), vectors)
	repeat(vectors, func() {
		bytes, raised, filled, changes := s.load(at(text, 0)), s.vector(), build.GP64(), build.GP64()
		build.VPMAXUB(least, bytes, raised)
		build.VPCMPEQB(bytes, raised, raised)
		build.VPMOVMSKB(raised, filled.As32())
		build.LEAQ(indexed(last, filled, 2), changes)
		build.XORQ(filled, changes)
		build.SHRQ(operand.U8(31), filled)
		build.MOVQ(filled, last)
		for range 4 {
			some, places := build.GP64(), s.vector()
			build.MOVBQZX(changes.As8(), some)
			build.SHRQ(operand.U8(8), changes)
			build.VPMOVZXBD(indexed(table, some, 8), places)
			build.VPADDD(first, places, places)
			build.VMOVUPS(places, indexed(edges, found, 4))
			build.VPADDD(step, first, first)
			build.POPCNTQ(some, some)
			build.ADDQ(some, found)
		}
		add(s.bytes, text)
	})
	build.Store(found, build.ReturnIndex(0))
}

// probeChunks asks for every slot before it reads one. The layout and the hash are on kernel.Chunk and kernel.Key.
func (isa) probeChunks() {
	const keyBytes, edgesAt, guessAt, chunkBytes = 16, 16, 24, 32
	chunk, text, edges, masks, slots, shift := base("chunks"), base("text"), base("edges"), integer("masks"), base("slots"), integer("shift")
	longest, mix, spread := constant(keyBytes), constant(0xd6e8feb86659fd93), constant(0x9e3779b97f4a7c15)
	repeat(length("chunks"), func() {
		start, size := build.GP64(), build.GP64()
		build.MOVQ(at(edges, 0), size)
		build.MOVQ(size, at(chunk, edgesAt))
		build.MOVL(size.As32(), start.As32())
		build.SHRQ(operand.U8(32), size)
		build.SUBQ(start, size)
		build.CMPQ(size, longest)
		build.CMOVQHI(longest, size)
		build.ADDQ(size, size)
		key := []reg.Register{build.GP64(), build.GP64()}
		for i, half := range key {
			build.MOVQ(indexed(text, start, 1).Offset(8*i), half)
			build.ANDQ(indexed(masks, size, 8).Offset(8*i), half)
			build.MOVQ(half, at(chunk, 8*i))
		}
		hash := key[1]
		build.IMULQ(mix, hash)
		build.XORQ(key[0], hash)
		build.IMULQ(spread, hash)
		build.SHRXQ(shift, hash, hash)
		build.MOVQ(hash, at(chunk, guessAt))
		build.PREFETCHT0(indexed(slots, hash, 4))
		add(8, edges)
		add(chunkBytes, chunk)
	})
	chunk, entries, entryBytes := base("chunks"), integer("entries"), integer("entryBytes")
	repeat(length("chunks"), func() {
		guess := build.GP64()
		build.MOVQ(at(chunk, guessAt), guess)
		build.MOVL(indexed(slots, guess, 4), guess.As32())
		build.MOVQ(guess, at(chunk, guessAt))
		build.IMULQ(entryBytes, guess)
		build.PREFETCHT0(indexed(entries, guess, 1))
		add(chunkBytes, chunk)
	})
}
