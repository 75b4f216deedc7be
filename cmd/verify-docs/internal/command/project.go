package command

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/cmd/verify-docs/internal/trace"
	"verifydocs/docs"
	"verifydocs/features"
	"verifydocs/internal/claims"
	"verifydocs/internal/model"
	"verifydocs/internal/source"
)

// project is the user's pages and features, checked.
type project struct {
	*run.Suite
	docs, features source.Tree
}

// sound gives those of the scenarios whose claims have no fault.
func (p project) sound(scenarios []*claims.Binding) []*claims.Binding {
	atFault := p.AtFault()
	return slices.DeleteFunc(slices.Clone(scenarios), func(s *claims.Binding) bool { return atFault[s.Anchor] })
}

// traced adds to a run of the project where the sources of its built pages have what it found.
func (p project) traced(result *model.Result) *model.Result {
	trace.Run(result, p.Guide)
	return result
}

func exists(dir string) bool {
	_, err := os.Stat(dir)
	return !errors.Is(err, fs.ErrNotExist)
}

func (c *Call) embedded() bool {
	return c.Docs == "" && c.Features == "" && c.Since == "" && !exists("docs") && !exists("features")
}

// source opens the docs or features root. A link cannot lead out of it.
func (c *Call) source(kind, given string, builtIn fs.FS) (source.Tree, error) {
	if c.embedded() {
		return source.Tree{FS: builtIn, Dir: kind, Embedded: true}, nil
	}
	dir := filepath.Clean(cmp.Or(given, kind))
	root, err := os.OpenRoot(dir)
	if err != nil {
		return source.Tree{}, fmt.Errorf("cannot open the %s directory (--%[1]s names it): %w", kind, err)
	}
	return source.Tree{FS: root.FS(), Dir: dir}, nil
}

func (c *Call) docs() (source.Tree, error) {
	if c.Docs == "" && c.Features == "" && !exists("docs") {
		if err := checkNotInRepository(); err != nil {
			return source.Tree{}, err
		}
	}
	if c.embedded() {
		fmt.Fprintln(c.Stderr, "There is no docs or features directory here, so this is the embedded guide.")
	}
	return c.source("docs", c.Docs, docs.FS)
}

// read reads and checks the pages and features.
func (c *Call) read() (p project, err error) {
	if p.docs, err = c.docs(); err != nil {
		return p, err
	}
	if p.features, err = c.source("features", c.Features, features.FS); err != nil {
		return p, err
	}
	p.Suite = run.Load(p.docs, p.features)
	if len(p.Anchors)+len(p.Problems) == 0 {
		return p, fmt.Errorf("%s has no claim: `%s draft PAGE#SECTION` starts a feature", p.features.Dir, c.Program)
	}
	return p, nil
}

// requireTied adds the problems that --strict finds in some claims.
func (p project) requireTied(some []*claims.Anchor) {
	for _, claim := range some {
		p.Problems = append(p.Problems, claim.Strict()...)
	}
	model.SortProblems(p.Problems)
}

// load is read, with what --strict and the outputs ask for.
func (c *Call) load() (project, error) {
	p, err := c.read()
	if err != nil {
		return p, err
	}
	if c.Strict {
		named, err := p.SelectClaims(c.Filter.Paths)
		if err != nil && !model.Faulty(p.Problems) { // a fault may be why a path matches nothing
			return p, err
		}
		p.requireTied(slices.Collect(maps.Keys(named)))
	}
	if c.Outputs.JSON != "" || c.Outputs.Site != "" {
		p.LoadImages()
	}
	return p, c.spare(p)
}

// spare refuses outputs that would land on the project's pages, linked or not, or on its features.
func (c *Call) spare(p project) error {
	if c.Outputs.JSON+c.Outputs.JUnit+c.Outputs.Site == "" {
		return nil
	}
	if p.docs.Embedded {
		return c.Outputs.Spare(p.Results(), nil, nil)
	}
	var files []string
	for _, name := range claims.PageNames(p.docs, true) {
		files = append(files, p.docs.Path(name))
	}
	for _, page := range p.Pages {
		files = append(files, page.Path)
	}
	for _, feature := range p.Files {
		files = append(files, feature.Path)
	}
	return c.Outputs.Spare(p.Results(), []string{p.docs.Dir, p.features.Dir}, files)
}
