// Package tools finds the system's programs, and keeps the pinned jars and
// Python packages in the user's cache directory. It installs nothing system-wide.
package tools

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// Box downloads and builds what drivers and examples need, and keeps it in the cache.
type Box struct {
	// Files is testenv/drivers: the drivers' sources, and the files that pin their dependencies.
	Files fs.FS
	// With are the releases, chosen with --with, that replace pinned ones.
	With []Choice
	// Product is the repository, in which dependencies that are paths are found.
	Product Product
	// Notify gets a line of progress. It is called from any goroutine.
	Notify func(format string, args ...any)
}

// CacheDir is $VERIFY_DOCS_CACHE, or verify-docs in the user's cache directory.
func CacheDir() (string, error) {
	if dir := os.Getenv("VERIFY_DOCS_CACHE"); dir != "" {
		return filepath.Abs(dir)
	}
	dir, err := os.UserCacheDir()
	return filepath.Join(dir, "verify-docs"), err
}

// entry is a directory in the cache. Its name ends in a hash of the inputs that it is built from.
type entry struct {
	name   string
	inputs []string
	// mustExist is a file inside, without which the entry is built again. It may be a link, as to the system's Python.
	mustExist string
}

const completeMark = ".complete"

// inCache is a path in the cache. It can ignore CacheDir's error, since every writer first takes a lock that reports it.
func inCache(name ...string) string {
	root, _ := CacheDir()
	return filepath.Join(root, filepath.Join(name...))
}

func (e entry) dir() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q", inCache(), e.inputs))
	return inCache(fmt.Sprintf("%s-%x", e.name, sum[:6]))
}

func (e entry) complete() bool {
	dir := e.dir()
	files := append(jarsOf(dir), filepath.Join(dir, completeMark), filepath.Join(dir, e.mustExist))
	return !slices.ContainsFunc(files, func(file string) bool { return !exists(file) })
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// ensure returns the entry's directory, building it under a lock unless it is complete.
// No prune removes it from then until this process ends.
func (e entry) ensure(ctx context.Context, build func(dir string) error) (string, error) {
	dir := e.dir()
	// The mark is written last, so a build that was cut short is thrown away by the next.
	fill := func() error {
		if e.complete() { // Another run has built it meanwhile.
			return nil
		}
		if err := errors.Join(os.RemoveAll(dir), os.Mkdir(dir, 0o755)); err != nil {
			return err
		}
		if err := build(dir); err != nil {
			return errors.Join(err, os.RemoveAll(dir))
		}
		return os.WriteFile(filepath.Join(dir, completeMark), nil, 0o644)
	}
	return dir, betweenPrunes(ctx, func() error {
		if !e.complete() {
			if err := exclusively(ctx, dir+".lock", fill); err != nil {
				return err
			}
		}
		return markInUse(ctx, dir)
	})
}

// install is ensure for a long job. If the job must run, it checks for the programs in needs, and reports progress.
func (b Box) install(
	ctx context.Context, e entry, what string, job func(dir string) error, needs ...Program,
) (string, error) {
	return e.ensure(ctx, func(dir string) error {
		if err := Require(ctx, needs...); err != nil {
			return err
		}
		return b.Announce(what, func() error { return job(dir) })
	})
}

// Cached returns the cache's directory for these inputs. It calls build to fill it, unless an earlier run has.
func Cached(ctx context.Context, name string, inputs []string, build func(dir string) error) (string, error) {
	return entry{name: name, inputs: inputs}.ensure(ctx, build)
}

// Announce reports a long job when it begins, every ten seconds, and when it has succeeded.
func (b Box) Announce(what string, job func() error) error {
	b.Notify("%s (first use only)", what)
	began := time.Now()
	tick := time.NewTicker(10 * time.Second)
	defer tick.Stop()
	done := make(chan error)
	go func() { done <- job() }()
	for {
		select {
		case <-tick.C:
			b.Notify("%s: %.0f s so far", what, time.Since(began).Seconds())
		case err := <-done:
			if err != nil {
				return fmt.Errorf("%s failed: %w", what, err)
			}
			b.Notify("%s: done in %.0f s", what, time.Since(began).Seconds())
			return nil
		}
	}
}

// file is an embedded file, with any chosen releases in it. The names are constants, so a missing one is a bug.
func (b Box) file(name string) string {
	data, err := fs.ReadFile(b.Files, name)
	if err != nil {
		panic(err)
	}
	text := string(data)
	for _, c := range b.With {
		text = c.apply(name, text)
	}
	return text
}

// glob lists the paths under dir that match a pattern. dir itself is no pattern, and has no match if it is empty.
func glob(dir, pattern string) []string {
	found, _ := fs.Glob(os.DirFS(dir), pattern)
	for i, name := range found {
		found[i] = filepath.Join(dir, name)
	}
	return found
}
