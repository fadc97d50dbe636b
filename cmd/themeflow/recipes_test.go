package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

// TestRecipes runs the manual's code for R and pandas, and compares a sum from its tables with Go's.
func TestRecipes(t *testing.T) {
	f := newFixture(t)
	words := 0.0
	for _, passage := range csvRows(t, f.dir, "passages.csv") {
		if passage["theme"] == "3" {
			words += passage.number(t, "words")
		}
	}
	for _, c := range []struct {
		language, sum string
		// probes succeed if their program can run the recipe.
		probes [][]string
	}{
		{"python", `print(articles["theme_3"].sum())`, [][]string{{"python3", "-c", "import pandas"}, {"/usr/bin/python3", "-c", "import pandas"}}},
		{"r", `cat(sum(one$words))`, [][]string{{"Rscript", "--version"}}},
	} {
		t.Run(c.language, func(t *testing.T) {
			t.Parallel()
			recipe := regexp.MustCompile(fmt.Sprintf("(?ms)^```%s\n(.*?)^```", c.language)).FindStringSubmatch(contents(t, "../../docs/results.md"))
			if recipe == nil {
				t.Fatal("the page has no recipe")
			}
			for _, probe := range c.probes {
				if exec.Command(probe[0], probe[1:]...).Run() != nil {
					continue
				}
				script := exec.Command(probe[0], save(t, filepath.Join(t.TempDir(), "recipe"), recipe[1]+c.sum+"\n"))
				var problems strings.Builder
				script.Dir, script.Stderr = filepath.Dir(f.dir), &problems
				output, err := script.Output()
				if got, _ := strconv.ParseFloat(strings.TrimSpace(string(output)), 64); err != nil || got != words || words == 0 {
					t.Errorf("got %q, want %g words (%v)\n%s", output, words, err, &problems)
				}
				return
			}
			t.Skipf("%q fails, so the recipe cannot be run", c.probes[0])
		})
	}
}
