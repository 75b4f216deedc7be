// Package command is what each command of verify-docs does. A function's int is the
// exit code, and its error means that the call was wrong.
package command

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"verifydocs/docs"
	"verifydocs/features"
	"verifydocs/internal/claims"
	"verifydocs/internal/report"
	"verifydocs/internal/results"
	"verifydocs/internal/run"
)

// ExitInterrupted is the exit code after Ctrl-C or SIGTERM.
const ExitInterrupted = 130

// Call is a command line.
type Call struct {
	Stdout, Stderr io.Writer
	// Program is how the binary was named, for the commands that it suggests.
	Program string

	// Docs and Features are empty unless given.
	Docs, Features  string
	Filter          run.Filter
	Since, Shard    string
	Run             run.Options
	MinCoverage     float64
	AllowIncomplete bool
	Outputs         report.Outputs
}

func exists(dir string) bool {
	_, err := os.Stat(dir)
	return !errors.Is(err, fs.ErrNotExist)
}

func (c *Call) embedded() bool {
	return c.Docs == "" && c.Features == "" && c.Since == "" && !exists("docs") && !exists("features")
}

// source opens the docs or features root. A link cannot lead out of it.
func (c *Call) source(kind, given string, builtIn fs.FS) (claims.Source, error) {
	if c.embedded() {
		return claims.Source{FS: builtIn, Dir: kind, Embedded: true}, nil
	}
	dir := filepath.Clean(cmp.Or(given, kind))
	root, err := os.OpenRoot(dir)
	if err != nil {
		return claims.Source{}, fmt.Errorf("cannot open the %s directory (--%[1]s names it): %w", kind, err)
	}
	return claims.Source{FS: root.FS(), Dir: dir}, nil
}

func (c *Call) docs() (claims.Source, error) {
	if c.embedded() {
		fmt.Fprintln(c.Stderr, "There is no docs or features directory here, so this is the embedded guide.")
	}
	return c.source("docs", c.Docs, docs.FS)
}

// project is the user's pages and features, checked.
type project struct {
	*run.Suite
	docs, features claims.Source
}

func (c *Call) load() (p project, err error) {
	if p.docs, err = c.docs(); err != nil {
		return p, err
	}
	if p.features, err = c.source("features", c.Features, features.FS); err != nil {
		return p, err
	}
	if p.Suite = run.Load(p.docs, p.features); len(p.Claims)+len(p.Problems) == 0 {
		return p, fmt.Errorf("%s has no claim: `%s draft PAGE#SECTION` starts a feature", p.features.Dir, c.Program)
	}
	return p, nil
}

// checkOutputs refuses, before any work, what would fail only at the end.
func (c *Call) checkOutputs() error {
	if !(c.MinCoverage >= 0 && c.MinCoverage <= 100) {
		return errors.New("--min-coverage takes a percentage from 0 to 100")
	}
	return c.Outputs.Check()
}

// finish holds the run to --min-coverage, prints it, writes its reports and gives its exit code.
func (c *Call) finish(result *results.Run, text func(io.Writer, *results.Run)) (int, error) {
	if coverage := result.Coverage(); coverage.Percent() < c.MinCoverage {
		low := results.Problem{Path: cmp.Or(c.Docs, "docs"), Reason: fmt.Sprintf("coverage is %.1f%% (%d of %d), below --min-coverage %g",
			coverage.Percent(), coverage.Covered, coverage.Total, c.MinCoverage), Detail: "`verify-docs check --uncovered` lists what has no scenario"}
		if !slices.Contains(result.Problems, low) {
			result.Problems = append(result.Problems, low)
		}
	}
	report.Problems(c.Stdout, result.Problems)
	text(c.Stdout, result)
	return result.ExitCode(c.AllowIncomplete), errors.Join(c.Outputs.Write(result), report.GitHub(c.Stdout, result, os.Getenv))
}
