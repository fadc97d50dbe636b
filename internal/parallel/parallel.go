// Package parallel spreads numbered pieces of work over the cores and merges
// their results in order, so that a result never depends on the number of cores.
package parallel

import (
	"context"
	"iter"
	"runtime"
	"sync"
	"sync/atomic"
)

// Workers is the number of goroutines that one call uses at most. The worker
// number given to a function is below it, so it can index scratch space.
func Workers() int { return runtime.GOMAXPROCS(0) }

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
	for worker := 1; worker < min(Workers(), n); worker++ {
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

// Ordered calls work for each i in [0, n), and merge with each result in order of i.
func Ordered[T any](ctx context.Context, n int, work func(worker, i int) (T, error), merge func(T) error) error {
	numbers := func(yield func(int, error) bool) {
		for i := 0; i < n && yield(i, nil); i++ {
		}
	}
	return Stream(ctx, numbers, work, merge)
}

// Stream calls work for each piece, and merge, on the caller's goroutine, with
// each result in the pieces' order. It holds a few results for each worker at
// most, returns the first error in that order, and leaves no goroutine running.
func Stream[In, Out any](ctx context.Context, pieces iter.Seq2[In, error], work func(worker int, piece In) (Out, error), merge func(Out) error) error {
	type job struct {
		piece  In
		result Out
		err    error
		done   chan struct{}
	}
	var group sync.WaitGroup
	defer group.Wait()
	running, stop := context.WithCancel(ctx)
	defer stop()

	ahead := 3 * Workers()
	waiting, inOrder := make(chan *job, ahead), make(chan *job, ahead)
	group.Go(func() {
		defer close(inOrder)
		defer close(waiting)
		for piece, err := range pieces {
			next := &job{piece: piece, err: err, done: make(chan struct{})}
			select {
			case inOrder <- next:
				waiting <- next
			case <-running.Done():
				return
			}
			if err != nil {
				return
			}
		}
	})
	for worker := range Workers() {
		group.Go(func() {
			for next := range waiting {
				if next.err == nil {
					next.err = running.Err()
				}
				if next.err == nil {
					next.result, next.err = work(worker, next.piece)
				}
				close(next.done)
			}
		})
	}
	for next := range inOrder {
		<-next.done
		if next.err != nil {
			return next.err
		}
		if err := merge(next.result); err != nil {
			return err
		}
	}
	return ctx.Err()
}
