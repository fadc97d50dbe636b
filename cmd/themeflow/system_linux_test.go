package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"

	"github.com/themeflow/themeflow/internal/must"
)

// flockError, in the environment, is the number of the error that every flock call of the process then gives.
const flockError = "THEMEFLOW_TEST_FLOCK_ERROR"

func init() {
	number, err := strconv.Atoi(os.Getenv(flockError))
	if err != nil {
		return
	}
	filter := []unix.SockFilter{
		{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS}, // the call's number
		{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: unix.SYS_FLOCK, Jf: 1},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ERRNO | uint32(number)},
		{Code: unix.BPF_RET | unix.BPF_K, K: unix.SECCOMP_RET_ALLOW},
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		panic(err)
	}
	if _, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_TSYNC, uintptr(unsafe.Pointer(&program))); errno != 0 {
		panic(errno)
	}
}

func TestFileSystemWithoutLocks(t *testing.T) {
	for _, errno := range []syscall.Errno{syscall.ENOLCK, syscall.ENOSYS, syscall.EOPNOTSUPP} {
		t.Run(errno.Error(), func(t *testing.T) {
			f := newFixture(t)
			t.Setenv(flockError, strconv.Itoa(int(errno)))
			dir := filepath.Join(t.TempDir(), "out")
			perform(t, "run", f.early, "-k", "5", "--by", "month", "-o", dir)
			expectSame(t, snapshot(t, f.dir), snapshot(t, dir), "")

			writer, _ := waitingUpdate(t, dir)
			attempt(t, "edit", dir, "--drop", "1").refused(t, 1, "another themeflow command")
			must.Succeed(t, writer.Process.Kill())
			writer.wait()
			if got := perform(t, "trends", dir, "--format", "csv").stdout; got != contents(t, dir, "trends.csv") {
				t.Errorf("the view is\n%s", got)
			}
			marker := filepath.Join(dir, "store", "write.lock.held")
			attempt(t, "update", dir, f.all).refused(t, 1, "has no locks", "delete "+marker)
			must.Succeed(t, os.Remove(marker))
			perform(t, "update", dir, f.all)
			expectArticles(t, dir, allArticles)
		})
	}
}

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
	p := launch(t, fmt.Sprintf("taskset -cp %d $$ >/dev/null && touch '%s/confined'", first, dir),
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
