package progress_test

import (
	"context"
	"fmt"

	"github.com/themeflow/themeflow/internal/progress"
)

type printed struct{}

func (printed) Add(n int64) { fmt.Println(n, "more") }
func (printed) Done()       { fmt.Println("done") }

func Example() {
	ctx := progress.Watch(context.Background(), func(name string, total int64) progress.Task {
		fmt.Println(name, total)
		return printed{}
	})
	task := progress.Start(ctx, "Labelling", 2)
	progress.Start(progress.Watch(ctx, nil), "A hidden step", 1).Done()
	task.Add(2)
	task.Done()
	// Output:
	// Labelling 2
	// 2 more
	// done
}
