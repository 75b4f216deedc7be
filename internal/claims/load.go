package claims

import (
	"cmp"
	"math"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"verifydocs/internal/feature"
	"verifydocs/internal/model"
	"verifydocs/internal/source"
)

// Load reads every feature and the pages that they link to. It never stops at a
// fault: all are in the guide's Problems, in order of path and line. A guide with
// a problem that is more than a warning can be reported on, but should not be run.
func Load(docs, features source.Tree, vocabulary model.Vocabulary) *Guide {
	g := &Guide{Docs: docs, Features: features, Clients: vocabulary.Clients}
	readable, own := g.readFeatures()

	pages, phrases := newLibrary(docs), feature.NewBook(vocabulary.Phrases)
	inParallel(len(readable), func(i int) {
		f := readable[i]
		f.phrases, f.clients = phrases, vocabulary.Clients
		f.load(own, pages)
	})
	g.gather(pages)

	broken := make([][]model.Problem, len(g.Pages))
	inParallel(len(g.Pages), func(i int) {
		broken[i] = append(pages.brokenLinks(g.Pages[i]), g.Pages[i].Warnings(1, math.MaxInt)...)
	})
	g.Problems = append(g.Problems, slices.Concat(broken...)...)
	SortProblems(g.Problems)
	g.Problems = slices.Compact(g.Problems)
	return g
}

// readFeatures finds and reads the features. It gives those that have a text, and the steps that they define.
func (g *Guide) readFeatures() (readable []*File, own feature.Definitions) {
	g.findFeatures()
	read := make([]bool, len(g.Files))
	inParallel(len(g.Files), func(i int) { read[i] = g.Files[i].read(g.Features) })
	for i, f := range g.Files {
		if read[i] {
			readable, own = append(readable, f), append(own, f.Definitions...)
		}
	}
	return readable, own
}

// Definitions lists the steps that the features under a root define.
func Definitions(features source.Tree) feature.Definitions {
	_, own := (&Guide{Features: features}).readFeatures()
	return own
}

// SortProblems puts problems in order of path, then line.
func SortProblems(problems []model.Problem) {
	slices.SortStableFunc(problems, func(a, b model.Problem) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line, strings.Compare(a.Reason, b.Reason),
			a.PageLine-b.PageLine, strings.Compare(a.Detail, b.Detail))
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

// gather joins what was found in each feature on its own.
func (g *Guide) gather(pages *library) {
	linked := map[*Page]bool{}
	for _, f := range g.Files {
		g.Anchors = append(g.Anchors, f.Anchors...)
		for _, link := range f.Links {
			if link.Page != nil && !linked[link.Page] {
				linked[link.Page] = true
				g.Pages = append(g.Pages, link.Page)
			}
		}
	}
	slices.SortFunc(g.Pages, func(a, b *Page) int {
		return cmp.Or(strings.Compare(path.Dir(a.Name), path.Dir(b.Name)),
			cmp.Compare(a.position(), b.position()), strings.Compare(a.Name, b.Name))
	})
	var all []*model.Claim
	for _, c := range g.Anchors {
		c.markCover()
		all = append(all, c.Claim)
	}
	model.Identify(all)
	g.followRenames()
	g.offerFixes(pages)
	for _, f := range g.Files {
		g.Problems = append(g.Problems, f.Problems...)
	}
}

func (p *Page) position() float64 {
	if p.Position == nil {
		return math.Inf(1)
	}
	return *p.Position
}

// Scenarios lists the scenarios of all claims, in order.
func (g *Guide) Bindings() []*Binding {
	var all []*Binding
	for _, c := range g.Anchors {
		all = append(all, c.Bindings...)
	}
	return all
}
