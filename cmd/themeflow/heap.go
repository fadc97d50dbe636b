package main

import (
	"os"
	"runtime/debug"
)

// ballast is never touched, so it takes no memory, but the collector counts it as live.
var ballast []byte

// paceCollector lets the heap grow by 40% and 32 MB between collections, unless the user has set GOGC.
// Go's doubling from 4 MB would cost a short run thirty collections, and a long one more memory.
func paceCollector() {
	const growth, spare = 40, 32 << 20
	if os.Getenv("GOGC") == "" {
		ballast = make([]byte, spare*100/growth)
		debug.SetGCPercent(growth)
	}
}
