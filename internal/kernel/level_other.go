//go:build !amd64 || noasm

package kernel

func bestLevel() Level { return PureGo }
