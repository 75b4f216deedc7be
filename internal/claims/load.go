package claims

import (
	"cmp"
	"io/fs"
	"math"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"verifydocs/internal/results"
)

// Load reads every feature and the pages that they link to. It never stops at a
// fault: all are in the guide's Problems, in order of path and line. A guide with
// a problem that is more than a warning can be reported on, but should not be run.
func Load(docs, features Source, vocabulary []Phrase) *Guide {
	g := &Guide{docs: docs, features: features}
	g.findFeatures()

	pages, phrases := newLibrary(docs), &phrasebook{phrases: vocabulary}
	inParallel(len(g.files), func(i int) {
		g.files[i].load(features, pages, phrases)
	})
	g.gather()

	broken := make([][]results.Problem, len(g.Pages))
	inParallel(len(g.Pages), func(i int) { broken[i] = pages.brokenLinks(g.Pages[i]) })
	g.Problems = append(g.Problems, slices.Concat(broken...)...)
	SortProblems(g.Problems)
	g.Problems = slices.Compact(g.Problems)
	return g
}

// SortProblems puts problems in order of path, then line.
func SortProblems(problems []results.Problem) {
	slices.SortStableFunc(problems, func(a, b results.Problem) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line, strings.Compare(a.Reason, b.Reason))
	})
}

// inParallel gives each worker neighbouring indexes. Neighbouring features share a
// page, so workers that took turns would wait for each other to parse it.
func inParallel(count int, do func(int)) {
	var group sync.WaitGroup
	workers := runtime.GOMAXPROCS(0)
	for worker := range workers {
		group.Go(func() {
			for i := worker * count / workers; i < (worker+1)*count/workers; i++ {
				do(i)
			}
		})
	}
	group.Wait()
}

func (g *Guide) findFeatures() {
	g.features.walk(func(name string, entry fs.DirEntry, err error) {
		problem := results.Problem{Path: g.features.path(name), Warning: err == nil}
		switch lower := strings.ToLower(name); {
		case err != nil:
			problem.Reason = "directory " + g.features.explain(err).Error()
		case strings.HasSuffix(name, ".feature"):
			g.files = append(g.files, &feature{name: name, path: problem.Path, regular: entry.Type().IsRegular()})
		case strings.HasSuffix(lower, ".feature.md") || misspelt(path.Ext(name), []string{".feature"}) != "" && !strings.HasSuffix(name, "~"):
			problem.Reason = "file is not read, because its name does not end in .feature"
		case entry.Type()&fs.ModeSymlink != 0:
			if _, err := fs.Stat(g.features.FS, name); err != nil {
				problem.Reason = "not followed: its target " + g.features.explain(err).Error()
			}
		}
		if problem.Reason != "" {
			g.Problems = append(g.Problems, problem)
		}
	})
	slices.SortFunc(g.files, func(a, b *feature) int { return strings.Compare(a.name, b.name) })
}

// gather joins what was found in each feature on its own.
func (g *Guide) gather() {
	linked := map[*Page]bool{}
	for _, f := range g.files {
		g.Claims = append(g.Claims, f.claims...)
		for _, link := range f.links {
			if link.page != nil && !linked[link.page] {
				linked[link.page] = true
				g.Pages = append(g.Pages, link.page)
			}
		}
	}
	slices.SortFunc(g.Pages, func(a, b *Page) int {
		return cmp.Or(strings.Compare(path.Dir(a.Name), path.Dir(b.Name)),
			cmp.Compare(a.position(), b.position()), strings.Compare(a.Name, b.Name))
	})
	for _, c := range g.Claims {
		c.markCover()
	}
	g.offerFixes()
	for _, f := range g.files {
		g.Problems = append(g.Problems, f.problems...)
	}
}

func (p *Page) position() float64 {
	if p.Position == nil {
		return math.Inf(1)
	}
	return *p.Position
}

// Scenarios lists the scenarios of all claims, in order.
func (g *Guide) Scenarios() []*Scenario {
	var all []*Scenario
	for _, c := range g.Claims {
		all = append(all, c.Scenarios...)
	}
	return all
}
