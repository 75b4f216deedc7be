package tools

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Survey is what the cache holds, in bytes.
type Survey struct {
	Dir string
	// Unused is what no pin and no run uses. Busy counts the entries that only a run keeps from being so.
	Size, Unused int64
	Busy         int
	// unused are the entries and repositories that can go. spare are such jars, in repositories that must stay.
	unused, spare []string
}

// entryName matches the name of an entry.
var entryName = regexp.MustCompile(`^[\w.-]+-[0-9a-f]{12}$`)

// withLocks lists what has a lock beside it, in a directory of the cache. Nothing else is ever counted or removed.
func withLocks(dir string) (paths []string) {
	for _, lock := range glob(dir, "*.lock") {
		paths = append(paths, strings.TrimSuffix(lock, ".lock"))
	}
	return paths
}

// Survey measures the cache. apps are those whose jars are pinned.
func (b Box) Survey(ctx context.Context, apps []JavaApp) (s Survey, err error) {
	if s.Dir, err = CacheDir(); err != nil {
		return s, err
	}
	pinned := b.pinned(ctx, apps)
	var ours, keptJars, otherJars []string
	for _, dir := range withLocks(s.Dir) {
		switch {
		case !entryName.MatchString(filepath.Base(dir)):
			continue
		case slices.ContainsFunc(pinned, func(e entry) bool { return e.dir() == dir }):
			keptJars = append(keptJars, jarsOf(dir)...)
		case inUse(dir):
			s.Busy++
			keptJars = append(keptJars, jarsOf(dir)...)
		default:
			s.unused, otherJars = append(s.unused, dir), append(otherJars, jarsOf(dir)...)
		}
		ours = append(ours, dir)
	}
	for _, repository := range withLocks(inCache(repositories)) {
		ours = append(ours, repository)
		inside := func(jar string) bool { return strings.HasPrefix(filepath.Clean(jar), repository+"/") }
		if !slices.ContainsFunc(keptJars, inside) {
			s.unused = append(s.unused, repository)
			continue
		}
		for _, jar := range otherJars {
			if inside(jar) && !slices.Contains(keptJars, jar) && !slices.Contains(s.spare, jar) {
				s.spare = append(s.spare, jar)
			}
		}
	}
	s.Size, s.Unused = size(ours), size(s.unused)+size(s.spare)
	return s, nil
}

// pinned lists the entries that the pins use.
func (b Box) pinned(ctx context.Context, apps []JavaApp) []entry {
	entries := []entry{b.venvEntry(nil), nodeEntry([]string{b.KafkaJS()}, "")}
	lists, _ := fs.Glob(b.Files, "python/*.txt")
	for _, list := range lists {
		entries = append(entries, b.venvEntry(b.Pins(path.Base(list))))
	}
	jdk, _ := JDK.Check(ctx)
	for _, app := range apps {
		jars := b.jarsEntry(app)
		entries = append(entries, jars, b.appEntry(app, jdk, jarsOf(jars.dir())))
	}
	return entries
}

// size adds up the files under some paths. It follows no link, and passes over what goes while it looks.
func size(paths []string) (total int64) {
	for _, root := range paths {
		_ = filepath.WalkDir(root, func(path string, _ fs.DirEntry, _ error) error {
			if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() {
				total += info.Size()
			}
			return nil
		})
	}
	return total
}

// Prune removes what no pin and no run uses, and gives the survey that it went by.
// It waits for the downloads that are under way, and a run that needs the cache meanwhile waits for it.
func (b Box) Prune(ctx context.Context, apps []JavaApp) (s Survey, err error) {
	if _, err := CacheDir(); err != nil {
		return s, err
	}
	err = exclusively(ctx, inCache(pruneLock), func() (err error) {
		s, err = b.Survey(ctx, apps)
		for _, dir := range s.unused {
			err = errors.Join(err, exclusively(ctx, dir+".lock", func() error { return remove(dir) }))
		}
		for _, jar := range s.spare {
			err = errors.Join(err, os.RemoveAll(jar))
		}
		return err
	})
	return s, err
}

// remove deletes an entry's mark first, so that one that is half removed is not taken for whole.
func remove(dir string) error {
	_ = os.Remove(filepath.Join(dir, completeMark))
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	return os.Remove(dir + ".lock")
}
