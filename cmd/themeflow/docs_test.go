//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/themeflow/themeflow/internal/must"
)

var shellBlock = regexp.MustCompile("(?ms)^```sh\n(.*?)^```")

func TestDocumentedCommands(t *testing.T) { runPages(t, false) }

// runPages runs each sh block that calls themeflow, on the pages that download data or on
// the others. A page's blocks share a scratch folder that holds testdata.
func runPages(t *testing.T, downloading bool) {
	self, err := os.Executable()
	must.Succeed(t, err)
	bin := t.TempDir()
	must.Succeed(t, os.Symlink(self, filepath.Join(bin, "themeflow")))
	pages, err := filepath.Glob("../../docs/*.md")
	must.Succeed(t, err)
	ran := 0
	for _, page := range append(pages, "../../README.md") {
		var script strings.Builder
		for _, block := range shellBlock.FindAllStringSubmatch(contents(t, page), -1) {
			script.WriteString(runnable(block[1]))
		}
		if script.Len() == 0 || strings.Contains(script.String(), "npm pack") != downloading {
			continue
		}
		ran++
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			shell := exec.Command("sh", "-ex", "-c", script.String())
			shell.Dir = t.TempDir()
			must.Succeed(t, os.CopyFS(filepath.Join(shell.Dir, "testdata"), os.DirFS("../../testdata")))
			shell.Env = append(os.Environ(), asProgram+"=1", "PATH="+bin+string(os.PathListSeparator)+os.Getenv("PATH"))
			var trace strings.Builder
			shell.Stderr = &trace
			if err := shell.Run(); err != nil {
				t.Errorf("%v:\n%s", err, &trace)
			}
		})
	}
	if ran == 0 {
		t.Error("no page has a command")
	}
}

// runnable is empty for a block that never calls themeflow. It leaves out the lines that
// fetch, build or test the program, or enter its checkout.
func runnable(block string) string {
	var script strings.Builder
	calls := false
	for line := range strings.Lines(strings.ReplaceAll(block, "go run ./cmd/themeflow ", "themeflow ")) {
		switch word, _, _ := strings.Cut(strings.TrimSpace(line), " "); word {
		case "go", "git", "cd", ".ci/run":
			continue
		case "themeflow":
			calls = true
		}
		script.WriteString(line)
	}
	if !calls {
		return ""
	}
	return script.String()
}
