//go:build unix && long

package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/themeflow/themeflow/internal/must"
)

func TestSignalsAtManyMoments(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	eachTrial(t, func(t *testing.T, tr trial) {
		start := time.Now()
		launch(t, "", tr.args(copyFolder(t, tr.base))...).wait()
		length := time.Since(start)
		committed := map[bool]int{}
		for range 15 {
			committed[tr.stop(t, syscall.SIGINT, "staged", time.Duration(random.Int64N(int64(length))))]++
			committed[tr.stop(t, syscall.SIGKILL, "staged", time.Duration(random.Int64N(int64(length))))]++
			committed[tr.stop(t, syscall.SIGKILL, "staged/store/manifest", time.Duration(random.Int64N(int64(5*time.Millisecond))))]++
			committed[tr.stop(t, syscall.SIGKILL, "committed", time.Duration(random.Int64N(int64(time.Millisecond))))]++
		}
		t.Logf("%d stopped before the commit point and %d after it", committed[false], committed[true])
	})
}

func TestRacingCommands(t *testing.T) {
	eachTrial(t, func(t *testing.T, tr trial) {
		for range 5 {
			dir := copyFolder(t, tr.base)
			a, b := launch(t, "", tr.args(dir)...), launch(t, "", tr.args(dir)...)
			for range 20 {
				if got := succeed(t, "trends", dir, "--format", "csv").stdout; got != tr.before["trends.csv"] && got != tr.after["trends.csv"] {
					t.Error("a reader saw neither result")
				}
			}
			if a, b := a.wait(), b.wait(); a.status != 0 && b.status != 0 {
				t.Errorf("both failed: %s%s", a.stderr, b.stderr)
			}
			expectSame(t, tr.after, snapshot(t, dir), "")
		}
	})
}

// The disk is a small tmpfs that only this test's own processes see.
func TestFullDisk(t *testing.T) {
	if exec.Command("unshare", "-rm", "mount", "-t", "tmpfs", "tmpfs", t.TempDir()).Run() != nil {
		t.Skip("this system does not let a process mount a private tmpfs")
	}
	self, err := os.Executable()
	must.Succeed(t, err)
	const script = `disk=$1 from=$2 to=$3 room=$4; shift 4
		mount -t tmpfs -o size=64m tmpfs "$disk" && cp -r "$from" "$disk/out" || exit 9
		mount -o remount,size=$(($(du -sk "$disk" | cut -f1) + room))k "$disk" || exit 9
		"$0" "$@" >/dev/null; status=$?
		cp -r "$disk/out" "$to"; exit $status`
	eachTrial(t, func(t *testing.T, tr trial) {
		for room := 0; ; room += 32 {
			disk, copied := t.TempDir(), filepath.Join(t.TempDir(), "out")
			cmd := exec.Command("unshare", append([]string{"-rm", "sh", "-c", script, self, disk, tr.base, copied, fmt.Sprint(room)}, tr.args(filepath.Join(disk, "out"))...)...)
			cmd.Env = append(os.Environ(), asProgram+"=1")
			message, err := cmd.CombinedOutput()
			if err == nil {
				expectSame(t, tr.after, snapshot(t, copied), "")
				t.Logf("succeeded with %d KB free", room)
				return
			}
			if !strings.Contains(string(message), "free some space") || !maps.Equal(tr.before, snapshot(t, copied)) {
				t.Fatalf("with %d KB free: %s; changed: %v", room, message, differing(tr.before, snapshot(t, copied), ""))
			}
		}
	})
}
