// Package watch tells when files have been saved.
package watch

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"verifydocs/internal/source"
)

// quiet is how long nothing must happen before a save counts as done. An editor may save in several steps, and git
// changes several files.
const quiet = 30 * time.Millisecond

// Root is a file, or a directory with all that is under it, and a test of which files count. It need not exist yet.
type Root struct {
	Path string
	// Counts gets a file's real path.
	Counts func(file string) bool
}

// State has a digest of each file that counts, by its real path.
type State map[string]string

// Changes lists the files that differ from an earlier state, in order.
func (s State) Changes(earlier State) []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(s)), maps.Keys(earlier))
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return s[name] == earlier[name] })
}

// Watcher wakes at the system's events, and then looks at the files to see what has changed.
type Watcher struct {
	events  *fsnotify.Watcher
	digests map[string]digest // by path
}

// digest stands for a file's content and mode, for as long as its size, mode and time are the stamp.
type digest struct{ stamp, sum string }

// New gives a Watcher, which must be closed.
func New() (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch files: %w", err)
	}
	return &Watcher{events, map[string]digest{}}, nil
}

// Close frees the watches.
func (w *Watcher) Close() { _ = w.events.Close() }

// Look gives the state of some roots, and watches their directories from then on.
func (w *Watcher) Look(roots []Root) (state State, err error) {
	state = State{}
	for _, root := range roots {
		path, _ := filepath.Abs(root.Path)
		parent := filepath.Dir(path)
		for _, missing := os.Stat(parent); missing != nil && parent != "/"; _, missing = os.Stat(parent) {
			parent = filepath.Dir(parent)
		}
		_ = w.events.Add(parent) // to see the root itself come and go; it may not be ours to read
		if real, missing := source.RealPath(path); missing == nil {
			err = errors.Join(err, w.walk(real, root.Counts, state))
		}
	}
	return state, err
}

func (w *Watcher) walk(root string, counts func(string) bool, state State) error {
	return filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil: // it has just been removed, or is not ours to read
		case path != root && isScratch(entry.Name()):
			if entry.IsDir() {
				return fs.SkipDir
			}
		case entry.IsDir():
			if err := w.events.Add(path); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
				return fmt.Errorf("cannot watch %s: %w", path, err)
			}
		case counts(path) || entry.Type() == fs.ModeSymlink:
			if info, err := entry.Info(); err == nil {
				state[path] = w.digestOf(path, info)
			}
		}
		return nil
	})
}

// digestOf goes by content, so that a build which writes the same file again is no change.
func (w *Watcher) digestOf(path string, info fs.FileInfo) string {
	stamp := fmt.Sprint(info.Size(), info.Mode(), info.ModTime().UnixNano())
	if w.digests[path].stamp != stamp {
		sum := sha256.New()
		target, _ := os.Readlink(path)
		if info.Mode().IsRegular() {
			if file, err := os.Open(path); err == nil { // one that cannot be read counts as empty
				_, _ = io.Copy(sum, file)
				file.Close()
			}
		}
		w.digests[path] = digest{stamp, fmt.Sprintf("%s %s %x", info.Mode(), target, sum.Sum(nil))}
	}
	return w.digests[path].sum
}

// isScratch reports whether a name is one that editors and tools write by themselves.
func isScratch(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "#") || strings.HasSuffix(name, "~") ||
		name == "node_modules" || name == "__pycache__"
}

// Wait returns once the roots' state is no longer the one given, or ctx has ended.
func (w *Watcher) Wait(ctx context.Context, roots []Root, known State) error {
	for {
		if now, err := w.Look(roots); err != nil || !maps.Equal(now, known) {
			return err
		}
		if err := w.awaitEvents(ctx); err != nil {
			return err
		}
	}
}

// awaitEvents waits for an event, and then until they pause. A file that is written without a pause, such as a log,
// holds it up only briefly. An error of the watcher counts as an event, since it means that some were lost.
func (w *Watcher) awaitEvents(ctx context.Context) error {
	var paused, longest <-chan time.Time
	for {
		select {
		case <-w.events.Events:
		case <-w.events.Errors:
		case <-paused:
			return nil
		case <-longest:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
		if paused = time.After(quiet); longest == nil {
			longest = time.After(10 * quiet)
		}
	}
}
