// Package upgrade rewrites features that have marks and Means: lines as plain Gherkin with quoted titles. It is the
// only code that knows marks.
//
// In the old format, a quote marked some words as [TEXT](<name>), and they filled <name> in the steps. The cells of
// a Table: did so by their headers. A Means: line turned such words into other values.
//
// The package reads that format (read.go, marks.go) and lists the runs that each Rule had (runs.go). It plans and
// writes a draft (plan.go, titles.go, write.go), and has today's checker read it. It amends the draft until the
// checker finds the same runs and nothing untied (review.go). If no draft gets there, the file stays as it is.
package upgrade

import (
	"slices"

	"verifydocs/cmd/verify-docs/internal/rewrite"
	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/model"
	"verifydocs/internal/tie"
)

// Change is the new text of one feature.
type Change struct {
	Path string
	// Unbound are the Unbound: lines that it adds, each with its line in the new text.
	Unbound []model.Problem

	file *file
}

// Apply rewrites the feature.
func (c Change) Apply() error { return rewrite.Save(c.Path, c.file.source, c.file.draft) }

// repository is the state of upgrading all features.
type repository struct {
	guide       *claims.Guide
	files       []*file
	definitions []*definition
	pages       map[string]*claims.Doc
}

// Plan gives the changes that upgrade a repository, and why it leaves some files out.
// With strict, features that have no marks get quoted titles too.
func Plan(guide *claims.Guide, strict bool) ([]Change, []model.Problem) {
	repo := &repository{guide: guide, pages: map[string]*claims.Doc{}}
	for _, f := range guide.Files {
		repo.readFile(f)
	}
	for _, f := range repo.files {
		for _, r := range f.rules {
			r.readTexts()
		}
	}
	anyMarked := slices.ContainsFunc(repo.files, (*file).isMarked)
	for _, f := range repo.files {
		f.wantsSamples = anyMarked || strict
		wanted := strict || f.isMarked() || f.hasUnbound() || anyMarked && !f.neededMarks()
		for _, r := range f.rules {
			if wanted && r.texts != nil && f.refusals == nil {
				r.form = r.firstForm()
				r.plan()
			}
		}
	}
	for repo.review() { // until no Rule needs another draft
	}
	return repo.changes()
}

func (f *file) isMarked() bool {
	return len(f.means) > 0 || slices.ContainsFunc(f.rules, func(r *rule) bool { return r.marked })
}

// hasUnbound reports whether a Rule that is not in today's form has an Unbound: line, and so was written for --strict.
func (f *file) hasUnbound() bool {
	return slices.ContainsFunc(f.rules, func(r *rule) bool {
		return r.texts != nil && len(r.labels(feature.UnboundLabel)) > 0
	})
}

// neededMarks reports whether a tested quote has a number or a client, which the old --strict wanted marked. A file
// with neither may have passed --strict with no marks, and needs titles to go on passing.
func (f *file) neededMarks() bool {
	return slices.ContainsFunc(f.rules, func(r *rule) bool {
		return len(runsOf(r.texts)) > 0 &&
			slices.ContainsFunc(r.texts[0].values(), func(v tie.Term) bool { return v.Kind != tie.Code })
	})
}

// changes lists the files that differ from their drafts, and the faults of those that are refused.
func (repo *repository) changes() (changes []Change, faults []model.Problem) {
	for _, f := range repo.files {
		faults = append(faults, f.refusals...)
		if f.refusals != nil || slices.Equal(rewrite.Split(rewrite.Join(f.draft)), rewrite.Split(f.source)) {
			continue
		}
		c := Change{Path: f.Path, file: f}
		for _, r := range f.rules {
			for _, d := range r.drafts {
				for i, text := range d.unbound {
					reason := feature.UnboundLabel + " " + text
					c.Unbound = append(c.Unbound, model.Problem{Path: f.Path, Line: d.unboundLine + i, Reason: reason})
				}
			}
		}
		changes = append(changes, c)
	}
	model.SortProblems(faults)
	return changes, faults
}

// unique removes repeats from a list, and keeps its order.
func unique[T comparable](items []T) (kept []T) {
	for _, item := range items {
		if !slices.Contains(kept, item) {
			kept = append(kept, item)
		}
	}
	return kept
}
