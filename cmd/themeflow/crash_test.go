//go:build unix

package main

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/themeflow/themeflow/internal/must"
)

// A process is themeflow, running apart from the test.
type process struct {
	*exec.Cmd
	stdout, stderr strings.Builder
	ended          chan struct{}
}

// launch runs a shell command, such as a limit, and then themeflow in the same process.
func launch(t *testing.T, prelude string, args ...string) *process {
	t.Helper()
	self, err := os.Executable()
	must.Succeed(t, err)
	p := &process{Cmd: exec.Command("sh", append([]string{"-c", prelude + "\n" + `exec "$0" "$@"`, self}, args...)...), ended: make(chan struct{})}
	p.Env = append(os.Environ(), asProgram+"=1")
	p.Stdout, p.Stderr = &p.stdout, &p.stderr
	must.Succeed(t, p.Start())
	go func() {
		_ = p.Wait() // the status is read later
		close(p.ended)
	}()
	return p
}

func (p *process) wait() reply {
	<-p.ended
	return reply{p.ProcessState.ExitCode(), p.stdout.String(), p.stderr.String()}
}

// await returns once a file exists, or the process has ended.
func (p *process) await(path string) {
	for {
		select {
		case <-p.ended:
			return
		case <-time.After(20 * time.Microsecond):
			if _, err := os.Stat(path); err == nil {
				return
			}
		}
	}
}

// A trial is one command on an edited result that also holds a file of the user's.
type trial struct {
	base          string
	args          func(dir string) []string
	before, after map[string]string
}

func eachTrial(t *testing.T, test func(*testing.T, trial)) {
	f := newFixture(t)
	succeed(t, "edit", f.dir, "--rename", "1=Mine")
	save(t, filepath.Join(f.dir, "notes.txt"), "mine")
	for _, line := range [][]string{
		{"run", f.all, "-k", "4", "--discard-edits", "-o", "OUT"},
		{"update", "OUT", f.all},
		{"edit", "OUT", "--merge", "1,2"},
		{"report", "OUT", "--by", "week"},
		{"update", "OUT", "--undo"},
	} {
		t.Run(line[0], func(t *testing.T) {
			if slices.Contains(line, "--undo") {
				succeed(t, "update", f.dir, f.all)
			}
			tr := trial{base: f.dir, before: snapshot(t, f.dir), args: func(dir string) []string {
				args := slices.Clone(line)
				args[slices.Index(args, "OUT")] = dir
				return args
			}}
			dir := copyFolder(t, f.dir)
			succeed(t, tr.args(dir)...)
			tr.after = snapshot(t, dir)
			test(t, tr)
		})
	}
}

// expectWhole checks that the next commands work, and find the earlier result or the new one.
func (tr trial) expectWhole(t *testing.T, dir string) (changed bool) {
	t.Helper()
	succeed(t, "themes", dir)
	found := snapshot(t, dir)
	maps.DeleteFunc(found, func(name, _ string) bool { return strings.HasPrefix(name, "store/staged/") })
	if maps.Equal(found, tr.after) {
		return true
	}
	expectSame(t, tr.before, found, "")
	// Even a writer that then refuses its task clears away what the last one left.
	invoke(t, "edit", dir, "--drop", "99").refused(t, 1, "no theme 99")
	expectSame(t, tr.before, snapshot(t, dir), "")
	return false
}

// stop sends a signal some time after a file appears in the store.
func (tr trial) stop(t *testing.T, signal syscall.Signal, file string, delay time.Duration) (changed bool) {
	t.Helper()
	dir := copyFolder(t, tr.base)
	p := launch(t, "", tr.args(dir)...)
	p.await(filepath.Join(dir, "store", file))
	time.Sleep(delay)
	_ = p.Process.Signal(signal) // it may have ended
	r := p.wait()
	if signal == syscall.SIGINT && r.status == 1 {
		r.refused(t, 1, "interrupted")
		expectSame(t, tr.before, snapshot(t, dir), "")
	}
	return tr.expectWhole(t, dir)
}

func TestNothingIsLost(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		tr.stop(t, syscall.SIGINT, "staged", 0)
		tr.stop(t, syscall.SIGKILL, "staged/store/tables.bin", 0)
		if !tr.stop(t, syscall.SIGKILL, "committed", 0) {
			t.Error("a kill after the commit point undid the commit")
		}

		// A limit on the size of files makes writes fail as a full disk does.
		dir := copyFolder(t, tr.base)
		launch(t, "ulimit -f 8", tr.args(dir)...).wait().refused(t, 1, "too large")
		expectSame(t, tr.before, snapshot(t, dir), "")
	})
}

// waitingUpdate starts a command that holds the folder for as long as it waits for its input.
func waitingUpdate(t *testing.T, dir string) (p *process, input *os.File) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	must.Succeed(t, syscall.Mkfifo(pipe, 0o600))
	input, err := os.OpenFile(pipe, os.O_RDWR, 0)
	must.Succeed(t, err)
	t.Cleanup(func() { input.Close() })
	p = launch(t, "exec <'"+pipe+"'", "update", dir, "-")
	p.await(filepath.Join(dir, "store", "staged"))
	return p, input
}

func TestInterruptWhileInputIsSilent(t *testing.T) {
	dir := newFixture(t).dir
	p, _ := waitingUpdate(t, dir)
	must.Succeed(t, p.Process.Signal(syscall.SIGINT))
	p.wait().refused(t, 1, "interrupted")
	expectSame(t, snapshot(t, shared.dir), snapshot(t, dir), "")
}

func TestTwoCommandsAtOnce(t *testing.T) {
	f := newFixture(t)
	before := snapshot(t, f.dir)
	first, input := waitingUpdate(t, f.dir)

	for _, args := range [][]string{{"run", f.all, "-o", f.dir}, {"update", f.dir, f.all}, {"edit", f.dir, "--drop", "1"}, {"report", f.dir}} {
		launch(t, "", args...).wait().refused(t, 1, "another themeflow command")
	}
	if got := succeed(t, "trends", f.dir, "--format", "csv").stdout; got != before["trends.csv"] {
		t.Error("a reader did not get the earlier result")
	}

	_, err := input.WriteString(contents(t, f.all))
	must.Succeed(t, err)
	must.Succeed(t, input.Close())
	if r := first.wait(); r.status != 0 || len(csvRows(t, f.dir, "articles.csv")) != allArticles {
		t.Errorf("the first command did not finish: %+v", r)
	}
}
