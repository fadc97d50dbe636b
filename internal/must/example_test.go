package must_test

import (
	"fmt"
	"strconv"

	"github.com/themeflow/themeflow/internal/must"
)

func ExampleGet() {
	defer func() { fmt.Println(recover()) }()
	fmt.Println(must.Get(strconv.Atoi("7")))
	must.Get(strconv.Atoi("seven"))
	// Output:
	// 7
	// strconv.Atoi: parsing "seven": invalid syntax
}
