package commit

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// newLock's file can be opened by everyone who can read the folder.
func newLock(dir, name string, options ...flock.Option) *flock.Flock {
	return flock.New(filepath.Join(dir, name), append(options, flock.SetPermissions(0o666))...)
}

func lockForWriting(dir string) (*flock.Flock, error) {
	// An exclusive lock over NFS needs a file that is open for writing.
	lock := newLock(dir, writeLockName, flock.SetFlag(os.O_CREATE|os.O_RDWR))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("cannot write to %s: %w", dir, err)
	}
	// A failed first run removes its lock file, perhaps just after it was opened here.
	held, _ := lock.Stat()
	named, _ := os.Stat(lock.Path())
	if !locked || !os.SameFile(held, named) {
		lock.Close()
		return nil, fmt.Errorf("another themeflow command is writing to %s; try again when it has finished", dir)
	}
	return lock, nil
}

type lockKind bool

const shared, exclusive lockKind = false, true

// lockInstall waits for the install lock, which nobody holds for long.
func lockInstall(ctx context.Context, dir string, kind lockKind) (*flock.Flock, error) {
	const retry = 5 * time.Millisecond
	if kind == exclusive {
		lock := newLock(dir, installLockName, flock.SetFlag(os.O_CREATE|os.O_RDWR))
		_, err := lock.TryLockContext(ctx, retry)
		return lock, err
	}
	// A copy of a result may lack the lock file, and be read-only. Reading must not need to make it.
	lock := newLock(dir, installLockName, flock.SetFlag(os.O_RDONLY))
	if _, err := lock.TryRLockContext(ctx, retry); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return lock, nil
}
