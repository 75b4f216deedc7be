// Package claims joins pages and features into claims, and finds where they have drifted apart. It knows no broker.
//
// [Load] gives a [Guide]. Each of its claims has an [Anchor], which holds it to its page, and each scenario a
// [Binding], which holds it to its Gherkin. A [Resolver] gives the same scenarios to a user's own godog suite.
package claims

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"verifydocs/internal/feature"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/source"
)

// Guide is a set of pages and the features that link to them.
type Guide struct {
	Anchors  []*Anchor // in order of feature file, then line
	Problems []model.Problem
	// Pages are those that some feature links to, in sidebar order.
	Pages []*Doc
	Files []*File // in order of name

	Docs, Features source.Tree
	// Clients and Book are the vocabulary.
	Clients model.Clients
	Book    *feature.Book

	own     *feature.Own // of every feature
	library *library
}

// Load reads every feature and the pages that they link to. It never stops at a
// fault: all are in the guide's Problems, in order of path and line. A guide with
// a problem that is more than a warning can be reported on, but should not be run.
func Load(docs, features source.Tree, vocabulary model.Vocabulary) *Guide {
	g := loadFeatures(docs, features, vocabulary, false)
	g.gather()
	g.followRenames()
	g.offerFixes()
	for _, f := range g.Files {
		g.Problems = append(g.Problems, f.Problems...)
	}
	inPages := make([][]model.Problem, len(g.Pages))
	lists.InParallel(g.Pages, func(i int, p *Doc) {
		inPages[i] = append(g.library.brokenLinks(p), p.Warnings(1, math.MaxInt)...)
	})
	g.Problems = append(g.Problems, slices.Concat(inPages...)...)
	model.SortProblems(g.Problems)
	g.Problems = slices.Compact(g.Problems)
	return g
}

// readFeatures finds the features, and reads the steps that they define. It gives those that have a text.
func (g *Guide) readFeatures() []*File {
	g.findFeatures()
	lists.InParallel(g.Files, func(_ int, f *File) { f.read() })
	var all feature.Definitions
	for _, f := range g.Files {
		all = append(all, f.Definitions...)
	}
	g.own = feature.NewOwn(all)
	return lists.Filter(g.Files, func(f *File) bool { return len(f.Problems) == 0 })
}

// loadFeatures loads each feature on its own. Open is that of the [feature.Book].
func loadFeatures(docs, features source.Tree, vocabulary model.Vocabulary, open bool) *Guide {
	g := &Guide{Docs: docs, Features: features, Clients: vocabulary.Clients, Book: feature.NewBook(vocabulary.Phrases)}
	g.library, g.Book.Open = newLibrary(docs), open
	lists.InParallel(g.readFeatures(), func(_ int, f *File) { f.load(g.own) })
	return g
}

// Definitions lists the steps that the features under a root define.
func Definitions(features source.Tree) feature.Definitions {
	g := &Guide{Features: features}
	g.readFeatures()
	return g.own.All()
}

// gather lists the claims and the pages of all features, and notes what the claims cover.
func (g *Guide) gather() {
	linked := map[*Doc]bool{}
	for _, f := range g.Files {
		g.Anchors = append(g.Anchors, f.Anchors...)
		for _, link := range f.Links {
			if link.Page != nil {
				linked[link.Page] = true
			}
		}
	}
	position := func(p *Doc) float64 { return *cmp.Or(p.Position, new(math.Inf(1))) }
	g.Pages = slices.SortedFunc(maps.Keys(linked), func(a, b *Doc) int {
		return cmp.Or(strings.Compare(path.Dir(a.Name), path.Dir(b.Name)),
			cmp.Compare(position(a), position(b)), strings.Compare(a.Name, b.Name))
	})
	for _, c := range g.Anchors {
		c.markCover()
	}
	model.Identify(g.claims())
}

func (g *Guide) claims() []*model.Claim {
	claims := make([]*model.Claim, len(g.Anchors))
	for i, c := range g.Anchors {
		claims[i] = c.Claim
	}
	return claims
}

// Bindings lists the scenarios of all claims, in order.
func (g *Guide) Bindings() []*Binding { return bindingsOf(g.Anchors) }

func bindingsOf(anchors []*Anchor) (all []*Binding) {
	for _, c := range anchors {
		all = append(all, c.Bindings...)
	}
	return all
}

// HasBuilt reports whether some feature links to a built page.
func (g *Guide) HasBuilt() bool {
	return slices.ContainsFunc(g.Pages, func(p *Doc) bool { return p.Built })
}

// Outdated lists the features that need verify-docs upgrade. What they cover is not known.
func (g *Guide) Outdated() []*File {
	return lists.Filter(g.Files, func(f *File) bool { return f.Outdated })
}

// Results judges the guide's claims, and gives them with its pages and problems. The digest covers the linked pages
// and the features, by their names under their roots.
func (g *Guide) Results() *model.Result {
	run, digest := &model.Result{Version: model.Version, Claims: g.claims(), Problems: slices.Clone(g.Problems)}, sha256.New()
	for _, p := range g.Pages {
		content := p.WholeContent()
		fmt.Fprintf(digest, "page %q %d\n%s", p.Name, len(content), content)
		run.Pages = append(run.Pages, model.LinkedPage{
			Page: p.Name, Path: p.Path, Title: cmp.Or(p.Title, p.Name), Source: p.Source, Coverage: p.coverage(),
			Images: p.images,
		})
	}
	for _, f := range g.Files {
		fmt.Fprintf(digest, "feature %q %d\n%s", f.Name, len(f.Source), f.Source)
	}
	run.Digest = hex.EncodeToString(digest.Sum(nil))
	run.Judge()
	return run
}

// AtFault gives the claims that one of the guide's problems, other than a warning, is about. Whatever their
// scenarios did, it would prove nothing of the page. A problem in a page, such as a broken link, is about no claim.
func (g *Guide) AtFault() map[*Anchor]bool {
	files := map[string]*File{}
	for _, f := range g.Files {
		files[f.Path] = f
	}
	atFault := map[*Anchor]bool{}
	for _, p := range g.Problems {
		if f := files[p.Path]; f != nil && !p.Warning {
			for _, c := range g.concerned(f, p) {
				atFault[c] = true
			}
		}
	}
	for _, c := range g.Anchors {
		if !c.placed || c.Rule.Unsound {
			atFault[c] = true
		}
	}
	return atFault
}

// concerned lists the claims that a problem in a feature is about.
func (g *Guide) concerned(f *File, p model.Problem) (claims []*Anchor) {
	if slices.ContainsFunc(f.Links, func(l *Link) bool { return l.Line == p.Line }) {
		return lists.Filter(f.Anchors, func(c *Anchor) bool { return c.Link != nil && c.Link.Line == p.Line })
	}
	// A syntax error may have cut any definition short.
	garbled := p.Kind == model.SyntaxError
	if len(f.Definitions) > 0 && (garbled || f.FirstRuleLine == 0 || p.Line < f.FirstRuleLine) {
		if !garbled && p.Line >= f.Definitions[0].Line {
			return slices.Collect(maps.Keys(g.usersOf(f, p.Line)))
		}
		claims = slices.Collect(maps.Keys(g.usersOf(f, anyLine)))
	}
	// What stands above the first Rule serves them all.
	within := lists.Filter(f.Anchors, func(c *Anchor) bool { return p.Line < f.FirstRuleLine || c.Rule.Extent.Holds(p.Line) })
	isAtFault := func(c *Anchor) bool { return c.IsRow() && c.Path == p.PagePath && c.Line == p.PageLine }
	if slices.ContainsFunc(within, isAtFault) {
		within = lists.Filter(within, isAtFault)
	}
	return append(claims, within...)
}

// including adds to a list each item that it lacks.
func including[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}
