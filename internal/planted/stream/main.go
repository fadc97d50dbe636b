// Stream writes a generated archive of any size to standard output as JSON Lines:
//
//	go run ./internal/planted/stream -words 1e9 | themeflow run - -o out
//
// Its last two themes are the hard ones to find: one has 0.5% of the words, and
// one is confined to the middle year. Their first words go to standard error.
package main

import (
	"context"
	"flag"
	"log"
	"os"

	"github.com/themeflow/themeflow/internal/planted"
)

func main() {
	words := flag.Float64("words", 1e6, "about how many words to write")
	themes := flag.Int("themes", 30, "number of themes, at least 3")
	years := flag.Int("years", 20, "number of years")
	garbled := flag.Float64("garbled", 0.03, "part of the longer words that are garbled")
	seed := flag.Uint64("seed", 1, "seed")
	flag.Parse()
	log.SetFlags(0)
	if *themes < 3 || *years < 1 || *words < 1000 {
		log.Fatal("give at least 3 themes, 1 year and 1000 words")
	}

	const passageWords, meanPassages = 125, 2
	steady, middle := *themes-2, *years/2
	archive := planted.New(planted.Spec{
		Seed: *seed,
		Themes: append(planted.Steady(steady),
			planted.Rare(0.005, float64(steady)), planted.Theme{Weight: planted.During(2, middle, middle)}),
		Articles: int(*words / (passageWords * meanPassages)),
		Periods:  *years,
		Words:    passageWords,
		Passages: 2*meanPassages - 1,
		Garbled:  planted.Constant(*garbled),
	})
	log.Println("rare theme:", archive.Words(steady+1, 0)[:5])
	log.Println("theme of", archive.Spec.FirstYear+middle, "alone:", archive.Words(steady+2, 0)[:5])
	if err := archive.WriteJSONLines(context.Background(), os.Stdout); err != nil {
		log.Fatal(err)
	}
}
