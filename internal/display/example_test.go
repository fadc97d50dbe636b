package display_test

import (
	"fmt"

	"github.com/themeflow/themeflow/internal/display"
)

func ExampleCount() {
	fmt.Println(display.Count(0, "theme"))
	fmt.Println(display.Count(1, "article"))
	fmt.Println(display.Count(12_003_045, "word"))
	// Output:
	// 0 themes
	// 1 article
	// 12,003,045 words
}

func ExampleClip() {
	fmt.Println(display.Clip("déjà vu", 7), display.Clip("déjà vu", 4))
	// Output: déjà vu déjà…
}
