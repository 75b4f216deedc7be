package main

import (
	"errors"
	"fmt"
	"log"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"verifydocs/cmd/verify-docs/internal/bench/harness"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
)

// route is a way for a lie to get from the page into the features.
type route string

const (
	accepted route = "accept"
	typed    route = "typed"
)

// attempt is a lie as one route leaves the features.
type attempt struct {
	route    route
	features features
	// added are the scenarios that the true features lack, and removed are those that only they have.
	added, removed []*model.Scenario
	fault          *model.Problem
	outcome        outcome
	why            string
}

// trial tells lies to the binary, in copies of the project.
type trial struct {
	harness.Harness
	docs, features string
	runFlags       []string
	routes         []route
	// holesOnly leaves a lie unjudged once it has changed a step, so that nothing runs.
	holesOnly bool
	// steps is a feature with all shared steps.
	steps string
}

// survey runs check on the unchanged project, to learn its pages and claims.
func (t *trial) survey() (*model.Result, error) {
	run, err := t.Results("check", "--docs", t.docs, "--features", t.features)
	if err == nil {
		t.steps = sharedSteps(t.features, run.Result.Problems)
	}
	return run.Result, err
}

// judge gives each lie its attempts, and each attempt its outcome.
func (t *trial) judge(lies []*lie) error {
	log.Printf("Checking %d lies", len(lies))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for _, group := range lists.Groups(lies, func(l *lie) string { return fmt.Sprint(l.page.Page, l.ruleLines()) }) {
		workers.Go(func() error { return t.tell(group) })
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

func (t *trial) newCopy() (c projectCopy, err error) {
	c.trial = t
	if c.dir, err = os.MkdirTemp(t.Scratch, ""); err != nil {
		return c, err
	}
	err = os.CopyFS(filepath.Join(c.dir, "docs"), os.DirFS(t.docs))
	if t.steps != "" {
		err = errors.Join(err, write(filepath.Join(c.dir, "features", "steps.feature"), t.steps))
	}
	return c, err
}

func (c projectCopy) feature(name string) string {
	return filepath.Join(c.dir, "features", "rules", name)
}

// args gives the arguments of a command on the copy.
func (c projectCopy) args(command ...string) []string {
	docs, features := filepath.Join(c.dir, "docs"), filepath.Join(c.dir, "features")
	return append(command, "--strict", "--docs", docs, "--features", features)
}

func write(path, text string) error {
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644))
}

func (c projectCopy) put(page, source string, f features) error {
	err := write(filepath.Join(c.dir, "docs", page), source)
	for name, text := range f {
		err = errors.Join(err, write(c.feature(name), text))
	}
	return err
}

// subject is the Rules that some lies are about, before any lie.
type subject struct {
	// truth has their files with only those Rules, and whole has the same files with all their Rules.
	truth, whole features
	// isAbout picks those Rules in each file by position, since accept may move their lines.
	isAbout map[string]func(position int) bool
	// paths name them as FEATURE:LINE, before any change.
	paths []string
}

func (c projectCopy) readSubject(l *lie) (*subject, error) {
	s := &subject{truth: features{}, whole: features{}, isAbout: map[string]func(int) bool{}}
	for file, lines := range l.ruleLines() {
		content, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		text, _ := page.Decode(content) // the survey has read it
		name, _ := filepath.Rel(c.features, file)
		rules := parse(text).Rules
		s.isAbout[name] = func(i int) bool { return i < len(rules) && slices.Contains(lines, rules[i].Line) }
		s.truth[name], s.whole[name] = only(text, s.isAbout[name]), only(text, func(int) bool { return true })
		for _, line := range lines {
			s.paths = append(s.paths, fmt.Sprintf("%s:%d", c.feature(name), line))
		}
	}
	return s, nil
}

// tell tries some lies about the same Rules by each route, in a new copy of the project. It only runs check, so the
// attempts that pass it and change a step are left without an outcome.
func (t *trial) tell(lies []*lie) error {
	c, err := t.newCopy()
	defer os.RemoveAll(c.dir)
	if err != nil {
		return err
	}
	s, err := c.readSubject(lies[0])
	if err != nil {
		return err
	}
	stored, obstacle := lies[0].page, ""
	fault, err := c.check(stored.Page, stored.Source, s.truth)
	if fault != nil {
		obstacle = "without the lie, check says: " + fault.Reason
	} else if len(s.truth.scenarios()) == 0 {
		obstacle = "Cucumber finds no scenario in its feature"
	}
	for _, l := range lies {
		l.subject = s
		for _, r := range c.routes {
			switch {
			case obstacle != "":
				l.attempts = append(l.attempts, &attempt{route: r, outcome: notJudged, why: obstacle})
			case err == nil && r == accepted:
				err = c.tellByAccept(l)
			case err == nil:
				err = c.tellByTyping(l)
			}
		}
	}
	return err
}

func (c projectCopy) tellByTyping(l *lie) error {
	titles, lists := l.truth.typed(l, false), l.truth.typed(l, true)
	if err := c.try(typed, l, titles); err != nil || maps.Equal(titles, lists) {
		return err
	}
	return c.try(typed, l, lists)
}

// tellByAccept forces a lie into its Rules through accept. The other Rules of their files are present meanwhile, since
// accept would otherwise take their sentences for candidates, and give up more often.
func (c projectCopy) tellByAccept(l *lie) error {
	if err := c.put(l.page.Page, l.source, l.whole); err != nil {
		return err
	}
	if _, err := c.Exec(append(c.args("accept"), l.paths...)...); err != nil {
		return err
	}
	after := features{}
	for name, isAbout := range l.isAbout {
		text, err := os.ReadFile(c.feature(name))
		if err != nil {
			return err
		}
		after[name] = only(string(text), isAbout)
	}
	return c.try(accepted, l, after)
}

// try adds an attempt to a lie. One that is left without an outcome needs a run.
func (c projectCopy) try(r route, l *lie, f features) (err error) {
	before, after := l.truth.scenarios(), f.scenarios()
	a := &attempt{route: r, features: f, added: without(after, before), removed: without(before, after)}
	changesSteps := !slices.Equal(lists.Map(before, keyOf), lists.Map(after, keyOf))
	same := slices.IndexFunc(l.attempts, func(other *attempt) bool { return maps.Equal(other.features, f) })
	l.attempts = append(l.attempts, a)
	switch {
	case changesSteps && c.holesOnly:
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
	case !changesSteps:
		a.outcome = hole
	}
	return err
}

// check gives the first fault of a page and its features, if the command exits 1.
func (c projectCopy) check(page, source string, f features) (*model.Problem, error) {
	if err := c.put(page, source, f); err != nil {
		return nil, err
	}
	run, err := c.Results(c.args("check")...)
	if err != nil || run.Code == model.ExitOK {
		return nil, err
	}
	problems := run.Result.Problems
	i := slices.IndexFunc(problems, func(p model.Problem) bool { return !p.Warning })
	if i < 0 || run.Code != model.ExitFailed {
		return nil, fmt.Errorf("check of %s exits %d, with %d problems", page, run.Code, len(problems))
	}
	return &problems[i], nil
}

// runChanged judges the attempts that passed check and changed a step. The scenarios that they replaced run too,
// since a failure shows nothing unless those pass. Each scenario stands beside its own copy of the page, so no lie can
// disturb another, and one run, with one start of each JVM, judges them all.
func (t *trial) runChanged(lies []*lie) error {
	c, err := t.newCopy()
	if err != nil {
		return err
	}
	var open []*attempt
	places := map[string]string{}
	for _, l := range lies {
		for _, a := range l.attempts {
			if a.outcome == "" {
				open = append(open, a)
				err = errors.Join(err, c.add(places, l.page.Page, l.page.Source, l.truth, a.removed),
					c.add(places, l.page.Page, l.source, a.features, a.added))
			}
		}
	}
	run := harness.Run{Result: &model.Result{}}
	if err == nil && len(places) > 0 {
		log.Printf("Running %d scenarios, with their lies and without", len(places))
		run, err = c.Results(slices.Concat(c.args(), c.runFlags, slices.Sorted(maps.Values(places)))...)
	}
	if err != nil {
		return err
	}
	ran := byPlace(run)
	resultsOf := func(scenarios []*model.Scenario) (all []*model.Scenario) {
		for _, s := range scenarios {
			found := ran[places[keyOf(s)]]
			if len(found) == 0 {
				found = []*model.Scenario{{Status: model.NotRun, Reason: "the results lack it"}}
			}
			all = append(all, found...)
		}
		return all
	}
	for _, a := range open {
		a.outcome, a.why = verdict(resultsOf(a.removed), resultsOf(a.added))
	}
	return nil
}

// add writes into the copy those scenarios that it lacks, with a copy of their page. places has the FILE:LINE of each
// scenario in the copy, by its key.
func (c projectCopy) add(places map[string]string, page, source string, f features, scenarios []*model.Scenario) error {
	id, needed := fmt.Sprint(len(places)), features{}
	// The copy stands beside the page, so its links lead where the page's do.
	pageCopy := strings.TrimSuffix(page, path.Ext(page)) + "-copy-" + id + path.Ext(page)
	docsLine := regexp.MustCompile(`(?m)^([ \t]*Docs:[ \t]*)` + regexp.QuoteMeta(page))
	for _, s := range scenarios {
		if key, file := keyOf(s), filepath.Join(id, s.File); places[key] == "" {
			needed[file] = docsLine.ReplaceAllString(f[s.File], "${1}"+pageCopy)
			places[key] = fmt.Sprintf("%s:%d", c.feature(file), s.Line)
		}
	}
	if len(needed) == 0 {
		return nil
	}
	return c.put(pageCopy, source, needed)
}

// byPlace gives the results by FILE:LINE. A row whose cell is a list has several.
func byPlace(run harness.Run) map[string][]*model.Scenario {
	ran := map[string][]*model.Scenario{}
	for _, s := range run.Result.Scenarios() {
		// A fault that shows only in a run, such as a setting that the client lacks, exits 1 as a failure does.
		isAtFault := func(p model.Problem) bool { return !p.Warning && p.Path == s.File }
		if s.Status == model.NotRun && slices.ContainsFunc(run.Result.Problems, isAtFault) {
			s.Failure = &model.Failure{Message: s.Reason}
		}
		ran[harness.Place(s)] = append(ran[harness.Place(s)], s)
	}
	return ran
}
