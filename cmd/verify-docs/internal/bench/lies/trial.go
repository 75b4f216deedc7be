package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"verifydocs/internal/model"
)

// trial tells lies to the binary, in copies of the project.
type trial struct {
	ctx                             context.Context
	binary, docs, features, scratch string
	// runFlags go to the run.
	runFlags []string
	routes   []route
	// holesOnly leaves a lie unjudged once it has changed a step, so that nothing runs.
	holesOnly bool
	// steps is a feature with all shared steps.
	steps string
}

// survey checks the project as it is.
func (t *trial) survey() (*model.Result, error) {
	guide, _, err := t.results(t.scratch, "check", "--docs", t.docs, "--features", t.features)
	if err != nil {
		return nil, err
	}
	t.steps, err = definitions(t.features, guide.Problems)
	return guide, err
}

// judge gives each lie its attempts, and each attempt its outcome.
func (t *trial) judge(lies []*lie) error {
	log.Printf("Checking %d lies", len(lies))
	byRules := map[string][]*lie{}
	for _, l := range lies {
		key := fmt.Sprint(l.page.Page, l.ruleLines())
		byRules[key] = append(byRules[key], l)
	}
	work := make(chan []*lie, len(byRules))
	for _, group := range byRules {
		work <- group
	}
	close(work)
	var workers errgroup.Group
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() error {
			c, err := t.newCopy()
			for group := range work {
				if err == nil {
					err = c.tell(group)
				}
			}
			return err
		})
	}
	if err := workers.Wait(); err != nil || t.holesOnly {
		return err
	}
	return t.runChanged(lies)
}

// projectCopy has all the pages, the shared steps, and only the Rules that a trial needs.
type projectCopy struct {
	*trial
	dir string
}

func (t *trial) newCopy() (projectCopy, error) {
	dir, err := os.MkdirTemp(t.scratch, "")
	if err != nil {
		return projectCopy{}, err
	}
	c := projectCopy{t, dir}
	err = os.CopyFS(c.page(""), os.DirFS(t.docs))
	if t.steps != "" {
		err = errors.Join(err, write(filepath.Join(dir, "features", "steps.feature"), t.steps))
	}
	return c, err
}

func (c projectCopy) page(name string) string { return filepath.Join(c.dir, "docs", name) }

func (c projectCopy) feature(name string) string {
	return filepath.Join(c.dir, "features", "rules", name)
}

func (c projectCopy) flags() []string {
	return []string{"--strict", "--docs", c.page(""), "--features", filepath.Join(c.dir, "features")}
}

func write(path, text string) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644))
}

func (c projectCopy) put(page, source string, f features) error {
	errs := []error{write(c.page(page), source)}
	for file, text := range f {
		errs = append(errs, write(c.feature(file), text))
	}
	return errors.Join(errs...)
}

// name gives a feature's path under the features root.
func (t *trial) name(file string) string {
	name, _ := filepath.Rel(t.features, file)
	return name
}

// tell takes lies about the same Rules as far as check can.
func (c projectCopy) tell(lies []*lie) error {
	truth, whole, page := features{}, features{}, lies[0].page
	for file, lines := range lies[0].ruleLines() {
		source, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		name := c.name(file)
		whole[name] = parse(string(source)).withoutSteps()
		d := parse(whole[name])
		truth[name] = d.only(d.rulesAt(lines))
	}
	fault, err := c.check(page.Page, page.Source, truth)
	var obstacle string
	if fault != nil {
		obstacle = "without the lie, check says: " + fault.Reason
	} else if len(truth.scenarios()) == 0 {
		obstacle = "Cucumber finds no scenario in its feature"
	}
	for _, l := range lies {
		l.truth, l.whole = truth, whole
		for _, r := range c.routes {
			if obstacle != "" {
				l.attempts = append(l.attempts, &attempt{route: r, outcome: notJudged, why: obstacle})
			} else if err == nil {
				err = c.tellBy(r, l)
			}
		}
	}
	return errors.Join(err, c.put(page.Page, page.Source, nil), os.RemoveAll(c.feature("")))
}

func (c projectCopy) tellBy(r route, l *lie) error {
	if r == accepted {
		f, err := c.accept(l)
		if err != nil {
			return err
		}
		return c.try(r, l, f)
	}
	titles, lists := l.truth.typed(l, false), l.truth.typed(l, true)
	if err := c.try(r, l, titles); err != nil || maps.Equal(titles, lists) {
		return err
	}
	return c.try(r, l, lists)
}

// accept forces a lie into its Rules, and gives the features as that leaves them. The other Rules of their files
// are there meanwhile, since accept gives up sooner among sentences that no Rule quotes.
func (c projectCopy) accept(l *lie) (features, error) {
	args := append([]string{"accept"}, c.flags()...)
	for file, lines := range l.ruleLines() {
		for _, line := range lines {
			args = append(args, fmt.Sprintf("%s:%d", c.feature(c.name(file)), line))
		}
	}
	if err := c.put(l.page.Page, l.source, l.whole); err != nil {
		return nil, err
	}
	if _, err := c.exec(args...); err != nil {
		return nil, err
	}
	after := features{}
	for file, lines := range l.ruleLines() {
		name := c.name(file)
		text, err := os.ReadFile(c.feature(name))
		if err != nil {
			return nil, err
		}
		after[name] = parse(string(text)).only(parse(l.whole[name]).rulesAt(lines))
	}
	return after, nil
}

// try adds an attempt to a lie. One that is left without an outcome needs a run.
func (c projectCopy) try(r route, l *lie, f features) (err error) {
	before, after := l.truth.scenarios(), f.scenarios()
	a := &attempt{route: r, features: f, added: without(after, before), removed: without(before, after)}
	reached := !slices.EqualFunc(before, after, func(a, b scenario) bool { return a.runs == b.runs })
	same := slices.IndexFunc(l.attempts, func(other *attempt) bool { return maps.Equal(other.features, f) })
	l.attempts = append(l.attempts, a)
	switch {
	case reached && c.holesOnly:
		return nil
	case same >= 0:
		a.fault = l.attempts[same].fault
	default:
		a.fault, err = c.check(l.page.Page, l.source, f)
	}
	switch {
	case a.fault != nil && r == typed && (a.fault.Quoted != "" || maps.Equal(f, l.truth)):
		a.outcome, a.why = notJudged, "the measure could not type it: "+a.fault.Reason
	case a.fault != nil:
		a.outcome, a.why = redByCheck, a.fault.Reason
	case !reached:
		a.outcome = hole
	}
	return err
}

// check gives the first fault of a page and its features, if the command exits 1.
func (c projectCopy) check(page, source string, f features) (*model.Problem, error) {
	if err := c.put(page, source, f); err != nil {
		return nil, err
	}
	run, code, err := c.results(c.dir, append([]string{"check"}, c.flags()...)...)
	if err != nil || code == 0 {
		return nil, err
	}
	i := slices.IndexFunc(run.Problems, func(p model.Problem) bool { return !p.Warning })
	if i < 0 || code != model.ExitFailed {
		return nil, fmt.Errorf("check of %s exits %d, with %d problems", page, code, len(run.Problems))
	}
	return &run.Problems[i], nil
}

// results runs a command that writes JSON, which passes through a directory.
func (t *trial) results(dir string, args ...string) (run *model.Result, code int, err error) {
	file := filepath.Join(dir, "results.json")
	if code, err = t.exec(append(args, "--json", file)...); err != nil {
		return nil, code, err
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, code, err
	}
	err = errors.Join(json.Unmarshal(data, &run), os.Remove(file))
	return run, code, err
}

// exec gives the exit code of verify-docs, or an error unless it reaches a verdict.
func (t *trial) exec(args ...string) (int, error) {
	cmd := exec.CommandContext(t.ctx, t.binary, args...)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.Env = append(os.Environ(), "GITHUB_ACTIONS=")
	out, err := cmd.CombinedOutput()
	code := cmd.ProcessState.ExitCode()
	if err == nil || code == model.ExitFailed || code == model.ExitIncomplete {
		return code, t.ctx.Err()
	}
	return code, fmt.Errorf("%s %s: %w\n%s", t.binary, args[0], err, strings.TrimSpace(string(out)))
}
