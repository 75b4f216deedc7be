package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"verifydocs/internal/results"
)

// trial gives each lie its own copy of the pages and of its features, as docs/N and features/N in one scratch
// project. So no lie can disturb another, and one run, with one start of each JVM, judges them all.
type trial struct {
	ctx                                    context.Context
	binary, docs, features, kafka, scratch string
}

// truth names the copy that has no lie.
const truth = "truth"

func (t *trial) judge(lies []*lie) error {
	log.Printf("Forcing %d lies through accept", len(lies))
	var claims []results.Claim
	for _, l := range lies {
		claims = append(claims, l.claims...)
	}
	if err := t.copy(truth, claims); err != nil {
		return err
	}
	if _, fault, err := t.check(truth); err != nil || fault != nil {
		return errors.Join(err, fmt.Errorf("the guide does not pass check --strict as it is: %v", fault))
	}
	if err := t.admit(truth); err != nil {
		return err
	}
	var paths []string
	for i, l := range lies {
		places, err := t.force(fmt.Sprint(i), l)
		if err != nil {
			return err
		}
		paths = append(paths, places...)
	}
	if len(paths) == 0 {
		return nil
	}

	log.Print("Running the claims that passed check, with their lies and without")
	slices.Sort(paths)
	run, err := t.results(slices.Concat(t.project(""), []string{"--kafka", t.kafka}, slices.Compact(paths))...)
	if err != nil {
		return err
	}
	for i, l := range lies {
		if l.outcome == "" {
			l.outcome, l.why = verdict(t.about(l, truth, run), t.about(l, fmt.Sprint(i), run))
		}
	}
	return nil
}

// force tells a lie in a copy of its own. It gives the lie its outcome, or else the paths that would run it.
func (t *trial) force(name string, l *lie) (paths []string, err error) {
	if err := t.copy(name, l.claims); err != nil {
		return nil, err
	}
	if err := os.WriteFile(filepath.Join(t.docsRoot(name), name, l.page.Page), []byte(l.source), 0o644); err != nil {
		return nil, err
	}
	accept := append([]string{"accept"}, t.project(name)...)
	for _, c := range l.claims {
		accept = append(accept, fmt.Sprintf("%s:%d", t.feature(name, c), c.RuleLine))
	}
	if err := t.run(accept...); err != nil {
		return nil, err
	}
	checked, fault, err := t.check(name)
	// In the run, the true copy's definitions serve them all.
	if err := errors.Join(err, os.Remove(t.stepsFile(name))); err != nil {
		return nil, err
	}
	if fault != nil {
		l.outcome, l.why = redByCheck, fault.Reason
		if slices.ContainsFunc(checked.Problems, drift) {
			l.outcome = notForced
		}
		return nil, errors.Join(os.RemoveAll(t.docsRoot(name)), os.RemoveAll(filepath.Join(t.scratch, "features", name)))
	}
	for _, c := range l.claims {
		paths = append(paths, t.place(truth, c, t.feature(truth, c)))
	}
	for _, c := range t.about(l, name, checked) {
		paths = append(paths, t.place(name, c, c.File))
	}
	return paths, t.admit(name)
}

// drift is true of a quote that accept has left as it was.
func drift(p results.Problem) bool { return strings.HasPrefix(p.Reason, "quote not found") }

// place selects a claim in a copy. A row goes by its line of the page, since its Rule may have the whole table.
func (t *trial) place(name string, c results.Claim, feature string) string {
	if strings.HasPrefix(c.Quote, "|") {
		return fmt.Sprintf("%s:%d", path.Join(name, strings.TrimPrefix(c.Page, name+"/")), c.Line)
	}
	return fmt.Sprintf("%s:%d", feature, c.RuleLine)
}

// about finds a lie's claims in the results of a copy.
func (t *trial) about(l *lie, name string, run *results.Run) []results.Claim {
	return slices.DeleteFunc(slices.Clone(run.Claims), func(c results.Claim) bool {
		return c.Page != path.Join(name, l.page.Page) || !slices.ContainsFunc(l.claims, func(own results.Claim) bool {
			return c.File == t.feature(name, own) && slices.Equal(c.Units, own.Units) && c.Tag == ""
		})
	})
}

// project gives the flags for one copy, or for all.
func (t *trial) project(name string) []string {
	return []string{"--strict", "--docs", t.docsRoot(name), "--features", filepath.Join(t.scratch, "features", name)}
}

// check gives a copy's results, and its first problem that is more than a warning.
func (t *trial) check(name string) (*results.Run, *results.Problem, error) {
	run, err := t.results(append([]string{"check"}, t.project(name)...)...)
	if err != nil {
		return nil, nil, err
	}
	if i := slices.IndexFunc(run.Problems, func(p results.Problem) bool { return !p.Warning }); i >= 0 {
		return run, &run.Problems[i], nil
	}
	return run, nil, nil
}

func (t *trial) results(args ...string) (*results.Run, error) {
	file := filepath.Join(t.scratch, "results.json")
	if err := t.run(append(args, "--json", file)...); err != nil {
		return nil, err
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var run results.Run
	return &run, errors.Join(json.Unmarshal(data, &run), os.Remove(file))
}

// run gives an error unless verify-docs reaches a verdict.
func (t *trial) run(args ...string) error {
	cmd := exec.CommandContext(t.ctx, t.binary, args...)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.Env = append(os.Environ(), "GITHUB_ACTIONS=")
	out, err := cmd.CombinedOutput()
	if code := cmd.ProcessState.ExitCode(); err == nil || code == results.ExitFailed || code == results.ExitIncomplete {
		return t.ctx.Err()
	}
	return fmt.Errorf("%s %s: %w\n%s", t.binary, args[0], err, out)
}
