package commit

import (
	"context"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/themeflow/themeflow/internal/must"
)

type files = map[string]string

func keepNone(string) bool { return false }

func stage(t *testing.T, dir string, contents files) *Change {
	t.Helper()
	c, err := Begin(t.Context(), dir)
	must.Succeed(t, err)
	for name, text := range contents {
		must.Succeed(t, c.Write(name, func(w io.Writer) error {
			_, err := io.WriteString(w, text)
			return err
		}))
	}
	return c
}

func put(t *testing.T, dir string, contents files) (warnings []string) {
	t.Helper()
	c := stage(t, dir, contents)
	defer c.Close()
	warnings, err := c.Commit(t.Context(), keepNone)
	must.Succeed(t, err)
	return warnings
}

// expect compares every file but the manifest and the locks.
func expect(t *testing.T, dir string, want files) {
	t.Helper()
	names, err := listFiles(dir)
	must.Succeed(t, err)
	got := files{}
	for _, name := range names {
		if name != manifestName && name != writeLockName && name != installLockName {
			text, err := os.ReadFile(filepath.Join(dir, name))
			must.Succeed(t, err)
			got[name] = string(text)
		}
	}
	if !maps.Equal(got, want) {
		t.Errorf("the folder holds %v, want %v", got, want)
	}
}

func write(t *testing.T, dir, name, text string) {
	t.Helper()
	must.Succeed(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
}

func TestUsersFilesSurvive(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "notes.txt", "mine")
	put(t, dir, files{"a.csv": "1", "edited.csv": "1", "gone.csv": "1", "edited-gone.csv": "1", "store/model": "1"})
	write(t, dir, "edited.csv", "x")
	write(t, dir, "edited-gone.csv", "y")
	write(t, dir, "store/mine", "z")

	warnings := put(t, dir, files{"a.csv": "2", "edited.csv": "2", "figures/b.svg": "2"})
	want := files{"notes.txt": "mine", "a.csv": "2", "edited.csv": "2", "edited.yours-1.csv": "x", "edited-gone.yours-1.csv": "y", "store/mine": "z", "figures/b.svg": "2"}
	expect(t, dir, want)
	if len(warnings) != 2 || !strings.Contains(warnings[0], "edited.yours-1.csv") {
		t.Errorf("warnings: %q", warnings)
	}

	c := stage(t, dir, files{"a.csv": "3", "notes.txt": "3"})
	_, err := c.Commit(t.Context(), keepNone)
	c.Close()
	if err == nil || !strings.Contains(err.Error(), "notes.txt was not written by themeflow") {
		t.Errorf("got %v", err)
	}
	expect(t, dir, want)
}

func TestFailedFirstChangeLeavesNothing(t *testing.T) {
	parent := t.TempDir()
	c := stage(t, filepath.Join(parent, "a", "b"), files{"a.csv": "1"})
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := c.Commit(cancelled, keepNone); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	c.Close()
	if entries, _ := os.ReadDir(parent); len(entries) > 0 {
		t.Errorf("left %v", entries)
	}
}

func TestOneWriterAtATime(t *testing.T) {
	dir := t.TempDir()
	first := stage(t, dir, files{"a.csv": "1"})
	defer first.Close()
	if _, err := Begin(t.Context(), dir); err == nil || !strings.Contains(err.Error(), "another themeflow command") {
		t.Errorf("got %v", err)
	}
	_, err := first.Commit(t.Context(), keepNone)
	must.Succeed(t, err)
	expect(t, dir, files{"a.csv": "1"})
}

// A commit is stopped before its commit point, then after each move in turn.
func TestRecoveryFromEveryStep(t *testing.T) {
	before := files{"a.csv": "1", "b.csv": "1", "gone.csv": "1", "store/model": "1"}
	after := files{"a.csv": "2", "b.csv": "2", "new.csv": "2", "store/model": "2"}
	for steps := range len(after) + 2 {
		dir := t.TempDir()
		put(t, dir, before)
		c := stage(t, dir, after)
		staged, err := c.prepare(keepNone)
		must.Succeed(t, err)
		want := before
		if steps > 0 {
			want = after
			must.Succeed(t, c.root.Rename(stagedName, committedName))
			for _, name := range staged[:steps-1] {
				must.Succeed(t, c.root.Rename(committedName+"/"+name, name))
			}
		}
		must.Succeed(t, errors.Join(c.lock.Close(), c.root.Close())) // as the death of a process does

		if steps%2 == 0 {
			stage(t, dir, nil).Close()
		} else {
			must.Succeed(t, Read(t.Context(), dir, func() error { return nil }))
		}
		expect(t, dir, want)
	}
}

func TestReadersSeeNoMixture(t *testing.T) {
	dir := t.TempDir()
	put(t, dir, files{"a": "", "store/z": ""})
	writing, stop := context.WithCancel(t.Context())
	var reader sync.WaitGroup
	defer reader.Wait()
	defer stop()
	reader.Go(func() {
		for writing.Err() == nil {
			err := Read(t.Context(), dir, func() error {
				a, errA := os.ReadFile(filepath.Join(dir, "a"))
				z, errZ := os.ReadFile(filepath.Join(dir, "store/z"))
				if string(a) != string(z) {
					t.Errorf("saw %q with %q", a, z)
				}
				return errors.Join(errA, errZ)
			})
			if err != nil {
				t.Error(err)
			}
		}
	})
	for i := range 10 {
		put(t, dir, files{"a": strconv.Itoa(i), "store/z": strconv.Itoa(i)})
	}
}

func TestReadRefusesAForeignStoredFile(t *testing.T) {
	dir := t.TempDir()
	if err := Read(t.Context(), dir, nil); !errors.Is(err, ErrNoResult) {
		t.Errorf("got %v", err)
	}
	put(t, dir, files{"store/model": "1"})
	write(t, dir, "store/model", "2")
	if err := Read(t.Context(), dir, func() error { return nil }); err == nil || !strings.Contains(err.Error(), "from another result") {
		t.Errorf("got %v", err)
	}
}

func TestWriteFileKeepsTheOldFileOnFailure(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "a", "old")
	failure := errors.New("stopped")
	err := WriteFile(filepath.Join(dir, "a"), func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<17))
		return failure
	})
	if !errors.Is(err, failure) {
		t.Errorf("got %v", err)
	}
	expect(t, dir, files{"a": "old"})
}
