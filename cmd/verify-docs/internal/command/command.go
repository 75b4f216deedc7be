// Package command is what each command of verify-docs does. A function's int is the
// exit code, and its error means that the call was wrong.
package command

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/report"
	"verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/cmd/verify-docs/internal/site"
	"verifydocs/internal/model"
	"verifydocs/testenv"
)

// Call is a command line.
type Call struct {
	Stdout, Stderr io.Writer
	// Program is how the binary was named, for the commands that it suggests.
	Program string

	// Docs and Features are empty unless given.
	Docs, Features  string
	Filter          run.Filter
	Since, Shard    string
	CoverNew        bool
	Run             run.Options
	MinCoverage     float64
	AllowIncomplete bool
	// With are the values of --with.
	With []string
	// Strict makes an error of each quote, value and outcome that no quoted title has.
	Strict bool
	// Todo lists each @todo claim.
	Todo    bool
	Outputs report.Outputs

	shard     *model.Shard // of Shard, once that is checked
	interrupt interrupt
}

// checkOutputs refuses, before any work, what would fail only at the end.
func (c *Call) checkOutputs() error {
	if !(c.MinCoverage >= 0 && c.MinCoverage <= 100) {
		return errors.New("--min-coverage takes a percentage from 0 to 100")
	}
	c.interrupt.Lock() // trying a path makes a file
	defer c.interrupt.Unlock()
	return c.Outputs.Check()
}

// shown gives the problems as they are printed.
func (c *Call) shown(problems []model.Problem) []model.Problem {
	if c.Todo {
		return problems
	}
	return report.FoldTodos(problems)
}

// finish holds the run to --min-coverage, prints it, writes its reports and gives its exit code.
func (c *Call) finish(result *model.Result, text func(io.Writer, *model.Result)) (int, error) {
	if coverage := result.Coverage(); coverage.Percent() < c.MinCoverage {
		low := model.Problem{
			Path: cmp.Or(c.Docs, "docs"),
			Reason: fmt.Sprintf("coverage is %.1f%% (%d of %d), below --min-coverage %g",
				coverage.Percent(), coverage.Covered, coverage.Total, c.MinCoverage),
			Detail: "`verify-docs check --uncovered` lists what has no scenario",
		}
		if !slices.Contains(result.Problems, low) {
			result.Problems = append(result.Problems, low)
		}
	}
	shown := *result
	shown.Problems = c.shown(result.Problems)
	report.Problems(c.Stdout, shown.Problems)
	text(c.Stdout, &shown)
	c.Outputs.Clients = roster()
	err := errors.Join(c.Outputs.WriteHolding(&c.interrupt, result), report.GitHub(c.Stdout, &shown, os.Getenv))
	return result.ExitCode(c.AllowIncomplete), err
}

// roster calls each client by its word in steps, less any version.
func roster() (clients site.Roster) {
	for _, c := range testenv.Clients() {
		title, _, _ := strings.Cut(c.Word, " ")
		clients = append(clients, site.Client{Name: c.Name, Title: title})
	}
	return clients
}
