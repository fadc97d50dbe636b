package kernel_test

import (
	"fmt"

	"github.com/themeflow/themeflow/internal/kernel"
)

func ExampleArgMax() {
	row := make([]float32, kernel.Pad32(3))
	copy(row, []float32{0.2, 0.7, 0.1})
	fmt.Println(kernel.ArgMax(row))
	// Output: 1
}
