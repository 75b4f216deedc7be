package main

import (
	"errors"
	"fmt"
	"log"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/model"
)

// batch is one project with every changed scenario, each beside its own copy of the page. So no lie can disturb
// another, and one run, with one start of each JVM, judges them all.
type batch struct {
	projectCopy
	// places has the FILE:LINE of a scenario, by what it runs.
	places map[string]string
	paths  []string
}

// runChanged judges the attempts that passed check and changed a step. The scenarios that they replaced run too,
// since a failure shows nothing unless those pass.
func (t *trial) runChanged(lies []*lie) error {
	c, err := t.newCopy()
	if err != nil {
		return err
	}
	b := &batch{projectCopy: c, places: map[string]string{}}
	var open []*attempt
	for _, l := range lies {
		for _, a := range l.attempts {
			if a.outcome == "" {
				open = append(open, a)
				err = errors.Join(err, b.add(l.page.Page, l.page.Source, l.truth, a.removed),
					b.add(l.page.Page, l.source, a.features, a.added))
			}
		}
	}
	if err != nil {
		return err
	}
	ran, err := b.run()
	if err != nil {
		return err
	}
	resultsOf := func(scenarios []scenario) (all []*model.Scenario) {
		for _, s := range scenarios {
			found := ran[b.places[s.runs]]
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

// add takes in those of some scenarios that it lacks.
func (b *batch) add(page, source string, f features, scenarios []scenario) error {
	id, needed := fmt.Sprint(len(b.paths)), features{}
	// The copy stands beside the page, so its links lead where the page's do.
	pageCopy := strings.TrimSuffix(page, path.Ext(page)) + "-copy-" + id + path.Ext(page)
	docsLine := regexp.MustCompile(`(?m)^([ \t]*Docs:[ \t]*)` + regexp.QuoteMeta(page))
	for _, s := range scenarios {
		if b.places[s.runs] == "" {
			file := filepath.Join(id, s.file)
			needed[file] = docsLine.ReplaceAllString(f[s.file], "${1}"+pageCopy)
			b.places[s.runs] = fmt.Sprintf("%s:%d", b.feature(file), s.line)
			b.paths = append(b.paths, b.places[s.runs])
		}
	}
	if len(needed) == 0 {
		return nil
	}
	return b.put(pageCopy, source, needed)
}

func (b *batch) run() (map[string][]*model.Scenario, error) {
	if len(b.paths) == 0 {
		return map[string][]*model.Scenario{}, nil
	}
	log.Printf("Running %d scenarios, with their lies and without", len(b.paths))
	run, _, err := b.results(b.dir, append(append(b.flags(), b.runFlags...), b.paths...)...)
	if err != nil {
		return nil, err
	}
	return byPlace(run), nil
}

// byPlace gives the results by FILE:LINE. A row whose cell is a list has several.
func byPlace(run *model.Result) map[string][]*model.Scenario {
	ran := map[string][]*model.Scenario{}
	for _, c := range run.Claims {
		for _, s := range c.Scenarios {
			// A fault that shows only in a run, such as a setting that the client lacks, exits 1 as a failure does.
			if s.Status == model.NotRun && slices.ContainsFunc(run.Problems, func(p model.Problem) bool {
				return !p.Warning && p.Path == s.File
			}) {
				s.Failure = &model.Failure{Message: s.Reason}
			}
			place := fmt.Sprintf("%s:%d", s.File, s.Line)
			ran[place] = append(ran[place], s)
		}
	}
	return ran
}
