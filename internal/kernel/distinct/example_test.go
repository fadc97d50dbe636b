package distinct_test

import (
	"fmt"

	"github.com/themeflow/themeflow/internal/kernel/distinct"
)

func ExampleCounter() {
	var counter distinct.Counter
	fmt.Println(counter.Count([]int32{2, 0, 2, 2, 1, 0}, 3))
	fmt.Println(counter.Count([]int32{7, 2}, 8))
	fmt.Println(counter.Count(nil, 8))
	// Output:
	// [2 0 1] [3 2 1]
	// [7 2] [1 1]
	// [] []
}

func ExampleLister() {
	var lister distinct.Lister
	values := lister.Append(nil, []int32{2, 0, 2, 2, 1, 0}, 3)
	fmt.Println(lister.Append(values, []int32{2, 2}, 3))
	fmt.Println(lister.Append(nil, []int32{7, 2, 7}, 8))
	// Output:
	// [2 0 1 2]
	// [7 2]
}
