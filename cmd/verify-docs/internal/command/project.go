package command

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"verifydocs/cmd/verify-docs/internal/edit"
	"verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/cmd/verify-docs/internal/settings"
	"verifydocs/cmd/verify-docs/internal/trace"
	"verifydocs/docs"
	"verifydocs/features"
	"verifydocs/internal/claims"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/shell"
	"verifydocs/internal/source"
)

// project is the user's pages and features, checked.
type project struct {
	*run.Suite
	// affected are the scenarios that --since keeps, if it was given.
	affected map[*claims.Binding]bool
}

// faulty reports whether its problems fail a run.
func (p project) faulty() bool {
	return slices.ContainsFunc(p.Problems, func(problem model.Problem) bool { return !problem.Warning && !problem.Inherited })
}

// runnable gives those of the scenarios whose claims have no fault.
func (p project) runnable(scenarios []*claims.Binding) []*claims.Binding {
	atFault := p.AtFault()
	return lists.Filter(scenarios, func(s *claims.Binding) bool { return !atFault[s.Anchor] })
}

// placed completes a result for those who will read it. A problem that the base has too becomes a warning, and each
// finding is placed where its writer edits it.
func (c *Call) placed(ctx context.Context, p project, result *model.Result) *model.Result {
	c.advise(p, result.Problems)
	for i, problem := range result.Problems {
		result.Problems[i].Warning = problem.Warning || problem.Inherited
	}
	trace.Run(result, p.Guide)
	result.Head = onHead(ctx, result)
	return result
}

// advise says in each problem how to make its feature follow its page.
func (c *Call) advise(p project, problems []model.Problem) {
	edit.Advise(p.Guide, problems, edit.AdviceOptions{
		Strict: c.Strict, AfterAccept: c.Given.Verb == "accept", Faults: run.Faults,
		PullRequest: c.Since != "" || os.Getenv("GITHUB_ACTIONS") == "true" || os.Getenv("VERIFY_DOCS_ACTION") != "",
	})
}

func exists(dir string) bool {
	_, err := os.Stat(dir)
	return !errors.Is(err, fs.ErrNotExist)
}

// embedded reports whether the call is about the guide inside the binary, since it names and finds no other.
func (c *Call) embedded() bool {
	return c.Docs+c.Features+c.Since == "" && !slices.ContainsFunc([]string{"docs", "features", settings.Name}, exists)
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
		if err := c.checkNotInRepository(); err != nil {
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
	docsRoot, err := c.docs()
	if err != nil {
		return p, err
	}
	featuresRoot, err := c.source("features", c.Features, features.FS)
	if err != nil {
		return p, err
	}
	p.Suite = run.Load(docsRoot, featuresRoot)
	if len(p.Anchors)+len(p.Problems) == 0 {
		return p, c.noClaimError(p)
	}
	return p, nil
}

// noClaimError advises a draft of the first page that has something to claim.
func (c *Call) noClaimError(p project) error {
	for _, name := range claims.PageNames(p.Docs, true) {
		if _, err := edit.Draft(p.Guide, p.Docs.Path(name)); err == nil {
			draft := c.line(shell.Command{Verb: "draft", Arg: p.Docs.Path(name)})
			return fmt.Errorf("%s has no claim; %s", p.Features.Dir, draft.To("to start a feature for a page"))
		}
	}
	return fmt.Errorf("%s has no claim, and %s has no page to draft one from", p.Features.Dir, p.Docs.Dir)
}

// checkPaths adds a problem for each dependency that is a path, and is not under the root.
func (p project) checkPaths(root string) {
	for _, s := range p.Bindings() {
		p.Problems = append(p.Problems, p.Plan(s.Scenario).MissingPaths(root)...)
	}
	model.SortProblems(p.Problems)
	p.Problems = slices.Compact(p.Problems)
}

// requireTied adds the problems that --strict finds in some claims.
func (p project) requireTied(some []*claims.Anchor) {
	for _, claim := range some {
		p.Problems = append(p.Problems, claim.Strict()...)
	}
	model.SortProblems(p.Problems)
}

// load reads the project, and then applies --strict and --since and checks the outputs against its files.
func (c *Call) load(ctx context.Context) (project, error) {
	p, err := c.read()
	if err = cmp.Or(err, c.settings.CheckPaths()); err != nil {
		return p, err
	}
	p.checkPaths(c.Run.Env.Root)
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
	if err := c.protectSources(p); err != nil {
		return p, err
	}
	p.affected, err = c.applySince(ctx, p)
	return p, err
}

// protectSources refuses outputs that would replace the project's pages, linked or not, or its features.
func (c *Call) protectSources(p project) error {
	if c.Outputs.JSON+c.Outputs.JUnit+c.Outputs.Site == "" {
		return nil
	}
	if p.Docs.Embedded {
		return c.Outputs.CheckSources(p.Results(), nil, nil)
	}
	files := lists.Map(claims.PageNames(p.Docs, true), p.Docs.Path)
	for _, page := range p.Pages {
		files = append(files, page.Path)
	}
	for _, feature := range p.Files {
		files = append(files, feature.Path)
	}
	return c.Outputs.CheckSources(p.Results(), []string{p.Docs.Dir, p.Features.Dir}, files)
}
