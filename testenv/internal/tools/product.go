package tools

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Product is the repository whose docs are tested.
//
// What is built from it goes into a directory of the run, and never into the cache. So no run can get an older state
// of it, and none leaves anything behind.
type Product struct {
	// Root is its absolute path.
	Root string
	// Env has the variables that it is given, each as NAME=VALUE.
	Env []string
}

// IsPath reports whether a dependency is a path under the root, such as . or ./client, and not a registry's package.
func IsPath(dependency string) bool { return strings.HasPrefix(dependency, ".") }

// SplitPaths parts dependencies into those that are paths and the others.
func SplitPaths(dependencies []string) (paths, named []string) {
	for _, d := range dependencies {
		if IsPath(d) {
			paths = append(paths, d)
		} else {
			named = append(named, d)
		}
	}
	return paths, named
}

// BuildError says that a dependency which is a path does not build. The product is to blame, and not the machine.
type BuildError struct{ text string }

func (e *BuildError) Error() string { return e.text }

// MachineTrouble is what a compiler or a package manager says when the machine, and not the code, has stopped it.
var MachineTrouble = regexp.MustCompile(`(?i:no space left on device|signal: killed|killed signal|insufficient memory)|` +
	`OutOfMemoryError|\bdial tcp\b|(?:reading|Get) "?https?://\S+ (?:5\d\d |EOF|read tcp|net/http|tls:)|` +
	`after connection broken by|Could not fetch URL|` +
	`npm (?:error|ERR!) (?:network|code E(?:NOTFOUND|CONN\w+|AI_AGAIN|TIMEDOUT|5\d\d))`)

// buildStep has start run a command that builds the paths, and blames them if that ends with an error of its own.
// The error has {root} in place of root, which may be a copy.
func buildStep(paths []string, root string, cmd *exec.Cmd, start func() error) error {
	var log bytes.Buffer
	cmd.Stderr = &log
	err := start()
	if err == nil || cmd.ProcessState == nil || MachineTrouble.MatchString(log.String()+err.Error()) {
		return err
	}
	return DoesNotBuild(paths, strings.ReplaceAll(err.Error(), root+"/", "{root}/"))
}

// DoesNotBuild makes a BuildError.
func DoesNotBuild(paths []string, why string) error {
	return &BuildError{fmt.Sprintf("%s does not build: %s", strings.Join(paths, ", "), why)}
}

// mirror makes dir stand in for the root, so that builds can write beside the source. The paths are copied, less what
// skip matches. All around them is linked, since a build may read a file such as ../README.md.
func (p Product) mirror(dir string, paths []string, skip *regexp.Regexp) error {
	root, err := filepath.EvalSymlinks(p.Root)
	if err != nil {
		return err
	}
	m := mirror{root: root, dir: dir, skip: skip}
	for _, name := range paths {
		target, err := filepath.EvalSymlinks(filepath.Join(root, name))
		if err != nil {
			return err
		}
		inner, _ := filepath.Rel(root, target)
		m.copied = append(m.copied, path.Clean(name), inner)
	}
	for _, ours := range []string{dir, filepath.Dir(dir), filepath.Dir(filepath.Dir(dir)), inCache()} {
		if resolved, err := filepath.EvalSymlinks(ours); err == nil {
			m.ours = append(m.ours, resolved)
		}
	}
	return m.add(".")
}

type mirror struct {
	root, dir string
	// copied are the paths to copy, and ours the directories of the run and the cache, which may lie among them.
	copied, ours []string
	skip         *regexp.Regexp
}

// add mirrors a path under the root, and all that it holds.
func (m mirror) add(name string) error {
	from, to := filepath.Join(m.root, name), filepath.Join(m.dir, name)
	within := func(outer, inner string) bool { return outer == "." || strings.HasPrefix(inner+"/", outer+"/") }
	isCopied := slices.ContainsFunc(m.copied, func(c string) bool { return within(c, name) })
	isNeeded := slices.ContainsFunc(m.copied, func(c string) bool { return within(name, c) })
	info, err := os.Lstat(from)
	switch {
	case err != nil:
		return err
	case !isNeeded && isCopied && (slices.Contains(m.ours, from) || isDisposable(from)),
		!isNeeded && (isCopied || name == ".git") && m.skip.MatchString(name):
		return nil
	case info.Mode()&fs.ModeSymlink != 0:
		return m.link(from, to)
	case !isNeeded && (!isCopied || path.Base(name) == ".git"):
		return os.Symlink(from, to)
	case info.Mode().IsRegular():
		return copyFile(from, to, info.Mode())
	case !info.IsDir():
		return nil
	}
	entries, err := os.ReadDir(from)
	if err = cmp.Or(err, os.MkdirAll(to, 0o755)); err != nil {
		return err
	}
	for _, entry := range entries {
		// An editor's temporary file may be gone by now, and what the user cannot read is no input of a build.
		err := m.add(path.Join(name, entry.Name()))
		if err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
			return err
		}
	}
	return nil
}

// link mirrors a link. One that leads to a place under the root then leads to that place in the mirror.
func (m mirror) link(from, to string) error {
	target, err := filepath.EvalSymlinks(from)
	if err != nil {
		return nil // It leads nowhere.
	}
	if inner, _ := filepath.Rel(m.root, target); filepath.IsLocal(inner) {
		target = filepath.Join(m.dir, inner)
	}
	return os.Symlink(target, to)
}

// isDisposable reports whether a directory is a Python environment, or says that it is a cache.
func isDisposable(dir string) bool {
	return exists(filepath.Join(dir, "pyvenv.cfg")) || exists(filepath.Join(dir, "CACHEDIR.TAG"))
}

func copyFile(from, to string, mode fs.FileMode) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	target, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode.Perm()|0o600)
	if err != nil {
		return err
	}
	_, err = io.Copy(target, source)
	return errors.Join(err, target.Close())
}
