package kernel

import "unsafe"

const cacheLine = 64

// Aligned returns n zeros that start on a cache line, so that no vector of a
// padded row straddles two.
func Aligned[T float32 | float64](n int) []T {
	size := int(unsafe.Sizeof(T(0)))
	values := make([]T, n+cacheLine/size)
	skip := int(-uintptr(unsafe.Pointer(&values[0]))%cacheLine) / size
	return values[skip : skip+n : skip+n]
}
