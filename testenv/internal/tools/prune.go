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
	// Unused is what no pin and no run uses. Busy counts the entries that no pin uses, but a running process does.
	Size, Unused int64
	Busy         int
	// unused are the entries and repositories that can go. unusedJars can go too, from repositories that must stay.
	unused, unusedJars []string
}

// entryName matches the name of an entry.
var entryName = regexp.MustCompile(`^[\w.-]+-[0-9a-f]{12}$`)

// withLocks lists the paths in dir that have a .lock file beside them. We made those, and count or remove no others.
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
			if inside(jar) && !slices.Contains(keptJars, jar) && !slices.Contains(s.unusedJars, jar) {
				s.unusedJars = append(s.unusedJars, jar)
			}
		}
	}
	s.Size, s.Unused = size(ours), size(s.unused)+size(s.unusedJars)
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

// size adds up the files under some paths. It follows no link, and ignores a file that is removed meanwhile.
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

// Prune removes what no pin and no run uses, and returns the survey from before the removal.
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
		for _, jar := range s.unusedJars {
			err = errors.Join(err, os.RemoveAll(jar))
		}
		return err
	})
	return s, err
}

// remove deletes an entry. Its mark goes first, so that a half-removed entry is not taken for a complete one.
func remove(dir string) error {
	_ = os.Remove(filepath.Join(dir, completeMark))
	if err := os.RemoveAll(dir); err != nil {
		return err
	}
	return os.Remove(dir + ".lock")
}
