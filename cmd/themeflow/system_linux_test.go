package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/themeflow/themeflow/internal/must"
)

func TestMoreCoresDuringAFit(t *testing.T) {
	var cores unix.CPUSet
	must.Succeed(t, unix.SchedGetaffinity(0, &cores))
	if cores.Count() < 2 {
		t.Skip("there is only one core")
	}
	if _, err := exec.LookPath("taskset"); err != nil {
		t.Skip("taskset is not installed")
	}
	first := 0
	for !cores.IsSet(first) {
		first++
	}
	dir := t.TempDir()
	readings := save(t, filepath.Join(dir, "readings.txt"), strings.Repeat(contents(t, "../../testdata/hmm/readings.txt")+"\n", 20))
	p := launch(t, fmt.Sprintf("taskset -cp %d $$ && touch '%s/confined'", first, dir),
		"hmm", "fit", "../../testdata/hmm/lies-guess.json", readings, "--tolerance", "0", "--iterations", "1000000", "-o", filepath.Join(dir, "fitted.json"))
	p.await(filepath.Join(dir, "confined"))
	time.Sleep(time.Second)
	threads, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*", p.Process.Pid))
	must.Succeed(t, err)
	for _, thread := range threads {
		id, _ := strconv.Atoi(filepath.Base(thread))
		must.Succeed(t, unix.SchedSetaffinity(id, &cores))
	}
	time.Sleep(2 * time.Second) // Go looks for more cores once a second
	_ = p.Process.Signal(syscall.SIGINT)
	p.wait().refused(t, 1, "interrupted")
}
