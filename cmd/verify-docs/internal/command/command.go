// Package command implements the commands of verify-docs. Each is a method of Call that returns an exit code and an
// error. An error means that the call was wrong, and main then exits with 2.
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
	"verifydocs/cmd/verify-docs/internal/settings"
	"verifydocs/cmd/verify-docs/internal/site"
	"verifydocs/internal/model"
	"verifydocs/internal/shell"
	"verifydocs/internal/source"
	"verifydocs/testenv"
)

// Call holds the parsed flags and the output streams of one invocation.
type Call struct {
	Stdout, Stderr io.Writer
	// Program is how the binary was named, and Given what it was passed, for the commands that it advises.
	Program string
	Given   Given
	// ReadSettings reads the verify-docs.yaml of a directory.
	ReadSettings func(dir source.Tree) (settings.File, error)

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

	settings  settings.File
	shard     *model.Shard // Shard, parsed
	interrupt interrupt
}

// checkOutputs refuses, before any work, what would fail only at the end.
func (c *Call) checkOutputs() error {
	if !(c.MinCoverage >= 0 && c.MinCoverage <= 100) {
		return errors.New("--min-coverage takes a percentage from 0 to 100")
	}
	c.interrupt.Lock() // the check creates a temporary file, which an interrupt must not leave behind
	defer c.interrupt.Unlock()
	return c.Outputs.Check()
}

// shown gives the problems to print. Without --todo, the @todo warnings of a page become one.
func (c *Call) shown(problems []model.Problem) []model.Problem {
	if c.Todo {
		return problems
	}
	return report.FoldTodos(problems)
}

// finish applies --min-coverage, redacts and prints the result, writes the outputs and gives the exit code.
func (c *Call) finish(result *model.Result, text func(io.Writer, *model.Result)) (int, error) {
	// A claim that has lost its place on the page covers nothing until it is mended, and fails the run by itself.
	adrift := slices.ContainsFunc(result.Problems, func(p model.Problem) bool { return !p.Warning && p.PagePath != "" })
	if coverage := result.Coverage(); coverage.Percent() < c.MinCoverage && !adrift {
		low := model.Problem{
			Path: cmp.Or(c.Docs, "docs"),
			Reason: fmt.Sprintf("coverage is %.1f%% (%d of %d), below --min-coverage %g",
				coverage.Percent(), coverage.Covered, coverage.Total, c.MinCoverage),
		}
		low.Advise("to list what has no scenario", shell.Command{Verb: "check", Flag: "uncovered"})
		// Merged results may have it already, under a docs directory that report does not know.
		if !slices.ContainsFunc(result.Problems, func(p model.Problem) bool { return p.Reason == low.Reason }) {
			result.Problems = append(result.Problems, low)
		}
	}
	c.completeAll(result)
	result = redacted(result)
	shown := *result
	// Only the terminal may name the binary by a path that no other machine has.
	result.ChangeCommands(renamed(c.storedProgram(), c.typedProgram()))
	shown.Problems = c.shown(result.Problems)
	report.Problems(c.Stdout, shown.Problems)
	text(c.Stdout, &shown)
	result.ChangeCommands(renamed(c.typedProgram(), c.storedProgram()))
	shown.Problems = c.shown(result.Problems)
	c.Outputs.Clients = roster()
	err := errors.Join(c.Outputs.Write(&c.interrupt, result), report.GitHub(c.Stdout, &shown, os.Getenv))
	return result.ExitCode(c.AllowIncomplete), err
}

// roster gives the site a title for each client: the name that steps use, without any version.
func roster() (clients site.Roster) {
	for _, c := range testenv.Clients() {
		title, _, _ := strings.Cut(c.Word, " ")
		clients = append(clients, site.Client{Name: c.Name, Title: title})
	}
	return clients
}
