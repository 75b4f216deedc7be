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

// entryName matches what we make in the cache. Whatever else is there is never counted or removed.
var entryName = regexp.MustCompile(`^[\w.-]+-[0-9a-f]{12}$`)

// Survey measures the cache. apps are those whose jars are pinned.
func (b Box) Survey(ctx context.Context, apps []JavaApp) (s Survey, err error) {
	if s.Dir, err = CacheDir(); err != nil {
		return s, err
	}
	entries, stores := ours(s.Dir)
	kept, keptJars := b.pinned(ctx, apps)
	for _, dir := range entries {
		if !kept[dir] && inUse(dir) {
			jars, _ := jarsOf(dir)
			kept[dir], keptJars = true, append(keptJars, jars...)
			s.Busy++
		}
	}
	spare := map[string]bool{}
	for _, dir := range entries {
		if !kept[dir] {
			s.unused = append(s.unused, dir)
			jars, _ := jarsOf(dir)
			for _, jar := range jars {
				spare[jar] = !slices.Contains(keptJars, jar)
			}
		}
	}
	for _, store := range stores {
		inside := func(jar string) bool { return strings.HasPrefix(filepath.Clean(jar), store+string(filepath.Separator)) }
		if !slices.ContainsFunc(keptJars, inside) {
			s.unused = append(s.unused, store)
			continue
		}
		for jar, unused := range spare {
			if unused && inside(jar) {
				s.spare = append(s.spare, jar)
			}
		}
	}
	s.Size, s.Unused = size(slices.Concat(entries, stores)), size(slices.Concat(s.unused, s.spare))
	return s, nil
}

// ours lists the cache's entries, and its Maven repositories.
func ours(root string) (entries, stores []string) {
	found, _ := fs.Glob(os.DirFS(root), "*")
	for _, name := range found {
		dir := filepath.Join(root, name)
		_, noLock := os.Stat(dir + ".lock")
		if entryName.MatchString(name) && (noLock == nil || strings.HasPrefix(name, "releases-")) {
			entries = append(entries, dir)
		}
	}
	// Earlier releases had one repository for all, named maven.
	locks, _ := fs.Glob(os.DirFS(root), repositories+"/*.lock")
	shared, _ := fs.Glob(os.DirFS(root), "maven.lock")
	for _, lock := range append(locks, shared...) {
		stores = append(stores, filepath.Join(root, strings.TrimSuffix(lock, ".lock")))
	}
	return entries, stores
}

// pinned gives the directories of the entries that the pins use, and the jars that those stand for.
func (b Box) pinned(ctx context.Context, apps []JavaApp) (dirs map[string]bool, jars []string) {
	entries := []entry{b.venvEntry(nil), nodeEntry([]string{b.KafkaJS()}, "")}
	lists, _ := fs.Glob(b.Files, "python/*.txt")
	for _, list := range lists {
		entries = append(entries, b.venvEntry(b.Pins(path.Base(list))))
	}
	jdk, _ := JDK.Check(ctx)
	for _, app := range apps {
		dir, _ := b.jarsEntry(app).dir()
		own, _ := jarsOf(dir)
		entries, jars = append(entries, b.jarsEntry(app), b.appEntry(app, jdk, own)), append(jars, own...)
	}
	dirs = map[string]bool{}
	for _, e := range entries {
		dir, _ := e.dir()
		dirs[dir] = true
	}
	return dirs, jars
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
	root, err := CacheDir()
	if err != nil {
		return s, err
	}
	err = exclusively(ctx, filepath.Join(root, pruneLock), func() (err error) {
		if s, err = b.Survey(ctx, apps); err != nil {
			return err
		}
		return s.remove(ctx)
	})
	return s, err
}

func (s Survey) remove(ctx context.Context) (err error) {
	for _, dir := range s.unused {
		err = errors.Join(err, exclusively(ctx, dir+".lock", func() error {
			// The mark goes first, so that an entry that is half removed is not taken for whole.
			_ = os.Remove(filepath.Join(dir, completeMark))
			if err := os.RemoveAll(dir); err != nil {
				return err
			}
			return os.Remove(dir + ".lock")
		}))
	}
	for _, jar := range s.spare {
		err = errors.Join(err, os.RemoveAll(jar))
	}
	return err
}
