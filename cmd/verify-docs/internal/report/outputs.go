// Package report turns results into outputs: terminal text, JSON, JUnit XML,
// GitHub annotations with a job summary, and the site. It also reads saved
// results back and merges shards.
//
// It reads results only, and runs nothing. All text in results comes from pages,
// features and the software under test, so each output escapes it for its medium.
package report

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"verifydocs/cmd/verify-docs/internal/site"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/source"
)

// Outputs holds the paths given to --json, --junit and --site. An empty one is not written.
type Outputs struct {
	JSON, JUnit, Site string
	// Clients is how the site names and orders them.
	Clients site.Roster
}

// An output is one of those flags, with its format. The site is a directory, and has only a flag and a path.
type output struct {
	flag, path string
	holds      string // the format's name
	encode     func(*model.Result) ([]byte, error)
	// wrote reports whether a file's content is in this format, and from verify-docs.
	wrote func(io.Reader) bool
}

const siteFlag = "--site"

func (o Outputs) each(do func(output) error) error {
	var errs []error
	for _, out := range []output{
		{"--json", o.JSON, "JSON results", encodeJSON, isResults},
		{"--junit", o.JUnit, "a JUnit report", encodeJUnit, isOurJUnit},
		{flag: siteFlag, path: o.Site},
	} {
		if out.path == "" {
			continue
		}
		errs = append(errs, out.cannotWrite(do(out)))
	}
	return errors.Join(errs...)
}

// cannotWrite names the output in an error, which may be nil.
func (out output) cannotWrite(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s %s: %w", out.flag, out.path, err)
}

// occupies lists the paths that an output may replace. A directory among them includes all that is in it.
func (out output) occupies() []string {
	switch path := resolve(out.path); {
	case out.flag == siteFlag:
		entries := append([]string{manifest}, site.Entries...)
		return lists.Map(entries, func(entry string) string { return filepath.Join(path, entry) })
	case isStream(out.path):
		return nil
	default:
		return []string{path}
	}
}

// Writes reports whether a file, named by its real path, is one of the outputs or in the site's directory.
func (o Outputs) Writes(file string) bool {
	return slices.ContainsFunc([]string{o.JSON, o.JUnit, o.Site}, func(path string) bool {
		return path != "" && source.Within(resolve(path), file)
	})
}

// Check refuses, before a run is wasted, the paths that Write could not use. Among them is any that holds another kind
// of file, or is named like a page or a feature. Missing parent directories are fine. It leaves nothing on disk.
func (o Outputs) Check() error {
	var earlier []output
	return o.each(func(out output) error {
		for _, other := range earlier {
			if clash(out.occupies(), other.occupies()) {
				return fmt.Errorf("%s writes there too", other.flag)
			}
		}
		earlier = append(earlier, out)
		for _, name := range append(out.occupies(), out.path) {
			if kind := sourceKind(name); kind != "" {
				return fmt.Errorf("%s is the name of a %s; name another file", filepath.Base(name), kind)
			}
		}
		if out.flag == siteFlag {
			return checkSite(resolve(out.path))
		}
		return out.checkFile()
	})
}

// sourceKind tells a page or feature by its name. A built page is named like a file of the site, so only
// CheckSources can guard it.
func sourceKind(name string) string {
	switch {
	case page.IsSource(name):
		return "page"
	case strings.EqualFold(filepath.Ext(name), ".feature"):
		return "feature"
	}
	return ""
}

// CheckSources refuses an output that would replace one of the sources, which are pages and features, whatever links
// lead to them. It also refuses a site that would stand among them, or that has a foreign file where one of the run's
// pages would go. roots are the docs and features directories.
func (o Outputs) CheckSources(run *model.Result, roots, sources []string) error {
	resolved := lists.Map(sources, resolve)
	return o.each(func(out output) error {
		places, dir := out.occupies(), resolve(out.path)
		for _, root := range roots {
			if root = resolve(root); out.flag == siteFlag && source.Within(root, dir) {
				if dir == root {
					return errors.New("it is the docs or features directory; name another")
				}
				places = append(places, dir)
			}
		}
		for i, file := range sources {
			if clash(places, resolved[i:i+1]) {
				return fmt.Errorf("%s is there; name another place", file)
			}
		}
		if out.flag == siteFlag {
			return checkSiteFiles(dir, site.PageFiles(run))
		}
		return nil
	})
}

// clash reports whether a path of one list is a path of the other, or lies below one.
func clash(these, those []string) bool {
	return slices.ContainsFunc(these, func(a string) bool {
		return slices.ContainsFunc(those, func(b string) bool { return source.Within(a, b) || source.Within(b, a) })
	})
}

// Write writes every output that it can, and reports those that it could not. A reader sees either the earlier file or
// the whole new one. It renders first, and then holds the lock while it replaces all the files. It does not hold the
// lock for a pipe, which may block.
func (o Outputs) Write(lock sync.Locker, run *model.Result) error {
	stores := map[string]func() error{}
	early := o.each(func(out output) error {
		if out.flag == siteFlag {
			files, err := site.Render(run, o.Clients)
			if err == nil {
				stores[out.flag] = func() error { return writeSite(resolve(out.path), files) }
			}
			return err
		}
		data, err := out.encode(run)
		if err != nil {
			return err
		}
		if isStream(out.path) {
			return appendFile(out.path, data)
		}
		stores[out.flag] = func() error { return out.replaceFile(data) }
		return nil
	})
	lock.Lock()
	defer lock.Unlock()
	return errors.Join(early, o.each(func(out output) error {
		if store := stores[out.flag]; store != nil {
			return store()
		}
		return nil
	}))
}
