//go:build !noasm

package kernel

import "golang.org/x/sys/cpu"

func bestLevel() Level {
	switch x86 := &cpu.X86; {
	case !x86.HasAVX2 || !x86.HasFMA || !x86.HasBMI1 || !x86.HasBMI2:
		return PureGo
	case x86.HasAVX512F && x86.HasAVX512VL && x86.HasAVX512DQ:
		return AVX512
	}
	return AVX2
}
