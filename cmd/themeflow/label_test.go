package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestLabelWarnsOfArticlesThatTheModelDoesNotFit(t *testing.T) {
	f := newFixture(t)
	for text, warning := range map[string]string{
		"Zork blorp quux flimflam.":       "does not know 100% of the words",
		"It was what they had been with.": "only 0% of the words",
	} {
		input := save(t, filepath.Join(t.TempDir(), "other.csv"), "date,text\n2020-01-01,"+text+"\n")
		out := t.TempDir()
		stderr := succeed(t, "label", input, "--model", f.dir, "-o", out).stderr
		for where, said := range map[string]string{"standard error": stderr, "run.json": contents(t, out, "run.json")} {
			if !strings.Contains(said, warning) {
				t.Errorf("%s lacks %q", where, warning)
			}
		}
	}
	if stderr := succeed(t, "edit", f.dir, "--drop", "1,2,3,4").stderr; stderr != "" {
		t.Errorf("dropping themes gave %q", stderr)
	}
}
