package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// leastHeap is the size, in bytes, below which garbage is not worth collecting.
	leastHeap = 72 << 20
	// goLeastHeap is Go's own, which costs a short run some thirty collections. The percentage scales it too.
	goLeastHeap = 4 << 20
	// leastGrowth, in percent, is half of Go's default: the large tables hold no pointers, so collecting is cheap.
	leastGrowth = 50
)

// paceCollector sets how far the heap may grow, now and after each collection, unless the user has.
func paceCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(max(leastGrowth, int(100*leastHeap/max(goLeastHeap, live[0].Value.Uint64()))-100))
	runtime.AddCleanup(new([16]byte), func(struct{}) { paceCollector() }, struct{}{})
}
