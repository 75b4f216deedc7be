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

// Box is the cache directory, and the driver sources and pins that fill it.
type Box struct {
	Files fs.FS
	// With are the releases that stand in for pinned ones.
	With []Choice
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

// entry is a directory in the cache, named after what it is built from.
type entry struct {
	name   string
	inputs []string
	// proof is a file inside that must still resolve, such as a link to a system interpreter.
	proof string
}

const completeMark = ".complete"

// inCache is a path in the cache. Whatever writes there first takes a lock, which fails if there is no cache.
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
	files := append(jarsOf(dir), filepath.Join(dir, completeMark), filepath.Join(dir, e.proof))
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

// install is ensure for a long job, which is announced and needs some programs.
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

// Cached returns the directory that build makes of these inputs, which it does once on this machine.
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
