package tools

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"
	"time"

	"github.com/gofrs/flock"
)

// These are the cache's locks. The kernel lets go of each when its process ends, however that happens.
//
//   - A prune locks pruneLock exclusively. Runs share it while they look for something in the cache, or add it.
//   - A run that builds an entry, or downloads into a repository, locks the .lock file beside it exclusively.
//   - The processes that have used an entry share a lock on its completeMark, which tells a prune to keep it.

const (
	pruneLock = "prune.lock"
	lockPoll  = 50 * time.Millisecond
)

// exclusively runs f once nobody else holds the lock.
func exclusively(ctx context.Context, path string, f func() error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	lock := flock.New(path)
	if _, err := lock.TryLockContext(ctx, lockPoll); err != nil {
		return err
	}
	defer lock.Close()
	return f()
}

// betweenPrunes runs f while no prune is under way. A cache that is read-only needs no lock, and can be given none.
func betweenPrunes(ctx context.Context, f func() error) error {
	root, err := CacheDir()
	if err == nil {
		err = os.MkdirAll(root, 0o755)
	}
	if err != nil {
		return err
	}
	lock := flock.New(inCache(pruneLock), flock.SetPermissions(0o644))
	_, err = lock.TryRLockContext(ctx, lockPoll)
	if err != nil && !errors.Is(err, fs.ErrPermission) && !errors.Is(err, syscall.EROFS) {
		return err
	}
	defer lock.Close()
	return f()
}

// locked runs f while no prune is under way, and nobody else holds the lock.
func locked(ctx context.Context, path string, f func() error) error {
	return betweenPrunes(ctx, func() error { return exclusively(ctx, path, f) })
}

// used holds the lock on each entry that this process has used, by its directory.
var used sync.Map

// markInUse protects a complete entry from pruning until this process ends.
func markInUse(ctx context.Context, dir string) error {
	lock := flock.New(filepath.Join(dir, completeMark), flock.SetFlag(os.O_RDONLY))
	if _, err := lock.TryRLockContext(ctx, lockPoll); err != nil {
		return err
	}
	// The earlier lock is on another file if the entry has been built again since.
	if earlier, had := used.Swap(dir, lock); had {
		return earlier.(*flock.Flock).Close()
	}
	return nil
}

// inUse reports whether a process that is still running has used the entry. It returns true if it cannot tell.
func inUse(dir string) bool {
	lock := flock.New(filepath.Join(dir, completeMark), flock.SetFlag(os.O_RDWR))
	defer lock.Close()
	free, err := lock.TryLock()
	return !free && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR)
}
