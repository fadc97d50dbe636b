package parallel_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/themeflow/themeflow/internal/parallel"
)

func ExampleOrdered() {
	err := parallel.Ordered(context.Background(), 4,
		func(_, i int) (int, error) { return i * i, nil },
		func(square int) error { fmt.Print(square, " "); return nil })
	fmt.Println(err)
	// Output: 0 1 4 9 <nil>
}

func TestRangesVisitEveryIndexOnce(t *testing.T) {
	visits := make([]int, 1003)
	err := parallel.Ranges(t.Context(), len(visits), 10, func(_, from, to int) {
		for i := from; i < to; i++ {
			visits[i]++
		}
	})
	for i, n := range visits {
		if err != nil || n != 1 {
			t.Fatalf("index %d visited %d times, error %v", i, n, err)
		}
	}
}

func TestTheEarliestErrorWins(t *testing.T) {
	fail := func(_, i int) error {
		if i >= 50 {
			return fmt.Errorf("piece %d", i)
		}
		return nil
	}
	merged := 0
	ordered := parallel.Ordered(t.Context(), 500,
		func(worker, i int) (int, error) { return i, fail(worker, i) },
		func(int) error { merged++; return nil })
	for _, err := range []error{ordered, parallel.For(t.Context(), 500, fail)} {
		if err == nil || err.Error() != "piece 50" {
			t.Errorf("got %v, want piece 50", err)
		}
	}
	if merged != 50 {
		t.Errorf("merged %d results, want 50", merged)
	}
}

func TestCancellingStopsAnEndlessStream(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	endless := func(yield func(int, error) bool) {
		for yield(0, nil) {
		}
	}
	err := parallel.Stream(ctx, endless,
		func(_, piece int) (int, error) { return piece, nil },
		func(int) error { cancel(); return nil })
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want cancellation", err)
	}
}

func TestAStreamMergesInOrderAndRunsLittleAhead(t *testing.T) {
	defer parallel.SetWorkers(parallel.SetWorkers(8))
	broken := errors.New("the input broke off")
	var merged atomic.Int64
	pieces := func(yield func(int64, error) bool) {
		for i := range int64(2000) {
			if ahead := i - merged.Load(); ahead > 3*8 {
				t.Errorf("piece %d is fetched %d ahead of the merging", i, ahead)
			}
			if !yield(i, nil) {
				return
			}
		}
		yield(0, broken)
	}
	err := parallel.Stream(t.Context(), pieces, func(_ int, piece int64) (int64, error) {
		for range piece % 100 / 99 * 200 { // every hundredth piece lags
			runtime.Gosched()
		}
		return piece, nil
	}, func(piece int64) error {
		if due := merged.Add(1) - 1; piece != due {
			return fmt.Errorf("piece %d came in place of %d", piece, due)
		}
		return nil
	})
	if !errors.Is(err, broken) || merged.Load() != 2000 {
		t.Errorf("merged %d pieces, and then: %v", merged.Load(), err)
	}
}

func TestAStreamMayStartFromALockedThread(t *testing.T) {
	defer parallel.SetWorkers(parallel.SetWorkers(4))
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	pieces := func(yield func(int, error) bool) {
		for i := 0; i < 1000 && yield(i, nil); i++ {
		}
	}
	sum := 0
	err := parallel.Stream(t.Context(), pieces,
		func(_, piece int) (int, error) { runtime.Gosched(); return piece, nil },
		func(piece int) error { sum += piece; return nil })
	if err != nil || sum != 999*1000/2 {
		t.Errorf("got %d, %v", sum, err)
	}
}

func TestScratchSpaceOutlastsAGainOfCores(t *testing.T) {
	defer parallel.SetWorkers(parallel.SetWorkers(2))
	scratch := make([]int, parallel.Workers())
	runtime.GOMAXPROCS(8)
	err := parallel.For(t.Context(), 1000, func(worker, _ int) error {
		scratch[worker]++
		runtime.Gosched()
		return nil
	})
	if err != nil || scratch[0]+scratch[1] != 1000 {
		t.Errorf("the workers did %v pieces (error: %v)", scratch, err)
	}
}
