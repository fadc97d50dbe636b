package main

import (
	"os"
	"runtime/debug"
)

// The heap may grow by growthPercent and spareMB between collections. Go's doubling
// from 4 MB would cost a short run thirty collections, and a long one more memory.
const growthPercent, spareMB = 40, 24

// ballast is never touched, so it takes no memory, but the collector counts it as live.
// It is in pieces because Go clears the whole of one that overlaps used memory.
var ballast [spareMB * 100 / growthPercent][]byte

// paceCollector leaves a user's own GOGC alone.
func paceCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(-1)
	for i := range ballast {
		ballast[i] = make([]byte, 1<<20)
	}
	debug.SetGCPercent(growthPercent)
}
