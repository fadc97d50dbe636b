// Package parallel spreads numbered pieces of work over the cores and merges
// their results in order, so that a result never depends on the number of cores.
package parallel

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// workers is read once, since GOMAXPROCS follows the cores that the system grants
// and could outgrow the scratch space of work that is under way.
var workers = runtime.GOMAXPROCS(0)

// Workers is the number of goroutines that one call uses at most: the cores that the program
// started with. The worker number given to a function is below it, so it can index scratch space.
func Workers() int { return workers }

// SetWorkers sets Workers and GOMAXPROCS, and returns the former Workers. No work may be under way.
func SetWorkers(n int) (former int) {
	former, workers = workers, n
	runtime.GOMAXPROCS(n)
	return former
}

// For calls work for each i in [0, n). After a failure no further piece
// starts, and the error of the lowest i is returned.
func For(ctx context.Context, n int, work func(worker, i int) error) error {
	var (
		next     atomic.Int64
		group    sync.WaitGroup
		mutex    sync.Mutex
		failedAt = n
		failure  error
	)
	run := func(worker int) {
		for ctx.Err() == nil {
			i := int(next.Add(1)) - 1
			if i >= n {
				return
			}
			if err := work(worker, i); err != nil {
				next.Store(int64(n))
				mutex.Lock()
				if i < failedAt {
					failedAt, failure = i, err
				}
				mutex.Unlock()
			}
		}
	}
	for worker := 1; worker < min(Workers(), runtime.GOMAXPROCS(0), n); worker++ {
		group.Go(func() { run(worker) })
	}
	run(0)
	group.Wait()
	if failure != nil {
		return failure
	}
	return ctx.Err()
}

// All calls each function once, side by side if there are cores for it.
func All(ctx context.Context, jobs ...func() error) error {
	return For(ctx, len(jobs), func(_, i int) error { return jobs[i]() })
}

// Ranges cuts [0, n) into pieces of the given size and calls work for each.
// It fails only when ctx is cancelled.
func Ranges(ctx context.Context, n, size int, work func(worker, from, to int)) error {
	return For(ctx, (n+size-1)/size, func(worker, i int) error {
		work(worker, i*size, min(n, (i+1)*size))
		return nil
	})
}
