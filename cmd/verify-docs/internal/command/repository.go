package command

import (
	"fmt"
	"io/fs"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"verifydocs/cmd/verify-docs/internal/settings"
	"verifydocs/internal/page"
	"verifydocs/internal/shell"
	"verifydocs/internal/source"
)

// checkNotInRepository returns an error if the working directory is inside a docs repository but not at its top.
// Without this, the embedded guide would be checked, and the user would take its result for their own.
func (c *Call) checkNotInRepository() error {
	named, err := os.Getwd()
	if err != nil {
		return err
	}
	here, err := source.RealPath(named)
	if err != nil {
		return err
	}
	for _, start := range []string{here, named} {
		for dir := range parents(start) {
			if isProject(dir, start) {
				return c.insideProjectError(here, dir)
			}
		}
	}
	file := featureInRepository(here)
	if file == "" {
		return nil
	}
	for dir := range parents(file) {
		if isDir(dir, "docs") && isDir(dir, "features") {
			return c.insideProjectError(here, dir)
		}
	}
	if exists("features") {
		return nil // only --docs is missing, and opening it will say so
	}
	return fmt.Errorf("this repository has features of its own, such as %s: "+
		"name its directories with --docs and --features", file)
}

func (c *Call) insideProjectError(here, dir string) error {
	way, err := filepath.Rel(here, dir)
	if err != nil {
		return err
	}
	inside := fmt.Sprintf("this is inside a docs repository, whose directories are %s and %s: run from %s",
		filepath.Join(dir, "docs"), filepath.Join(dir, "features"), dir)
	if exists(filepath.Join(dir, settings.Name)) { // No flag can name that file.
		return fmt.Errorf("%s, where its %s is", inside, settings.Name)
	}
	call := c.own()
	for _, name := range sourceFlags {
		call = call.With(name, shell.Flag(name, filepath.Join(way, name)))
	}
	return fmt.Errorf("%s, or else run: %s", inside, call.By(c.typedProgram()))
}

// parents yields the directories above an absolute path, nearest first.
func parents(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for path != filepath.Dir(path) && yield(filepath.Dir(path)) {
			path = filepath.Dir(path)
		}
	}
}

func isDir(dir, name string) bool {
	info, err := os.Stat(filepath.Join(dir, name))
	return err == nil && info.IsDir()
}

// isProject reports whether dir is the top of the docs repository that holds the directory below. Normally dir has both
// docs and features. One of them is enough if below is inside it and holds a page or feature, as in a repository that
// has no features yet.
func isProject(dir, below string) bool {
	if isDir(dir, "docs") && isDir(dir, "features") {
		return true
	}
	name, _ := source.Under(dir, below)
	if first, _, _ := strings.Cut(name, "/"); first != "docs" && first != "features" {
		return false
	}
	found := false
	_ = filepath.WalkDir(below, func(path string, _ fs.DirEntry, _ error) error {
		found = page.IsSource(path) || filepath.Ext(path) == ".feature"
		if found {
			return fs.SkipAll
		}
		return nil
	})
	return found
}

// featureInRepository gives a feature with a Docs: line in the git repository that holds a directory, if it has one.
func featureInRepository(dir string) string {
	// Without git, or outside a repository, there is no output.
	search := exec.Command("git", "-C", dir, "grep", "--untracked", "-lzE", "^[[:space:]]*Docs:", "--", ":/*.feature")
	found, _ := search.Output()
	name, _, _ := strings.Cut(string(found), "\x00")
	if name == "" {
		return ""
	}
	return filepath.Join(dir, name)
}
