//go:build unix

package main

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/themeflow/themeflow/internal/must"
)

// attempt runs a command in a process of its own.
func attempt(t *testing.T, args ...string) reply {
	t.Helper()
	return launch(t, "", args...).wait()
}

// perform is attempt for a command that must succeed.
func perform(t *testing.T, args ...string) reply {
	t.Helper()
	r := attempt(t, args...)
	if r.status != 0 {
		t.Fatalf("%q: status %d: %s", args, r.status, r.stderr)
	}
	return r
}

func expectArticles(t *testing.T, dir string, want int) {
	t.Helper()
	if got := len(csvRows(t, dir, "articles.csv")); got != want {
		t.Errorf("the result has %d articles, want %d", got, want)
	}
}

func TestAChangedTableBlocksNoLaterReport(t *testing.T) {
	dir := newFixture(t).dir
	perform(t, "report", dir, "--group", "outlet", "--figures", "svg")
	written := snapshot(t, dir)
	save(t, filepath.Join(dir, "groups.csv"), "my table")
	save(t, filepath.Join(dir, "figures", "groups.svg"), "my figure")
	if r := perform(t, "report", dir, "--group", ""); !strings.Contains(r.stderr, "groups.yours-1.csv") {
		t.Errorf("the warnings are %q", r.stderr)
	}
	perform(t, "report", dir, "--group", "outlet")
	written["groups.yours-1.csv"], written["figures/groups.yours-1.svg"] = "my table", "my figure"
	expectSame(t, written, snapshot(t, dir), "")
}

func TestAnEditedFigureIsKept(t *testing.T) {
	dir := newFixture(t).dir
	for format, edit := range map[string]func(string) string{
		"svg": func(drawn string) string { return strings.Replace(drawn, `fill="#fff"`, `fill="#eee"`, 1) },
		"pdf": func(drawn string) string { return drawn + "% an annotation, which an editor appends\n" },
		"png": func(drawn string) string { return strings.Replace(drawn, "pHYs", "pHYt", 1) },
	} {
		path := filepath.Join(t.TempDir(), "themes."+format)
		perform(t, "figure", dir, "-o", path)
		perform(t, "figure", dir, "-o", path, "--chart", "trends")
		edited := edit(contents(t, path))
		save(t, path, edited)
		attempt(t, "figure", dir, "-o", path).refused(t, 1, path, "your work")
		if contents(t, path) != edited {
			t.Errorf("the edited %s is lost", format)
		}
	}
}

func TestPrivateFilesStayPrivate(t *testing.T) {
	f := newFixture(t)
	eachFile := func(do func(path string, mode fs.FileMode)) {
		for name := range snapshot(t, f.dir) {
			info, err := os.Stat(filepath.Join(f.dir, name))
			must.Succeed(t, err)
			do(filepath.Join(f.dir, name), info.Mode().Perm())
		}
	}
	want := func(path string) fs.FileMode {
		if filepath.Base(path) == "report.html" {
			return 0o644
		}
		return 0o600
	}
	eachFile(func(path string, _ fs.FileMode) { must.Succeed(t, os.Chmod(path, want(path))) })

	writer, input := waitingUpdate(t, f.dir)
	_, err := input.WriteString(strings.Repeat("\n", 1<<20)) // more than a pipe holds, so the reading has begun
	must.Succeed(t, err)
	staged, err := os.Stat(filepath.Join(f.dir, "store", "staged"))
	must.Succeed(t, err)
	if staged.Mode().Perm() != 0o700 {
		t.Errorf("the files being written are in a folder of mode %v", staged.Mode())
	}
	must.Succeed(t, writer.Process.Kill())
	writer.wait()

	for _, args := range [][]string{
		{"run", f.early, "-k", "4", "--group", "outlet", "--figures", "svg", "-o", f.dir},
		{"edit", f.dir, "--rename", "1=Mine"},
		{"update", f.dir, f.all},
	} {
		if r := launch(t, "umask 0", args...).wait(); r.status != 0 {
			t.Fatal(r.stderr)
		}
		eachFile(func(path string, mode fs.FileMode) {
			if mode != want(path) {
				t.Errorf("after %s, %s has mode %v", args[0], path, mode)
			}
		})
	}
}
