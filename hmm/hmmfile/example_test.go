package hmmfile_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/themeflow/themeflow/hmm/hmmfile"
)

func Example() {
	coin, _, err := hmmfile.Read(strings.NewReader(`{"start": [1], "transitions": [[1]],
		"emissions": {"symbols": ["heads", "tails"], "probabilities": [[0.5, 0.5]]}}`))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(coin.ReadObservations(strings.NewReader("heads tails\n\nTails"), hmmfile.Spelling{}))
	// Output: [[0 1] [1]] <nil>
}
