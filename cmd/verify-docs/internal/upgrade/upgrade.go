// Package upgrade rewrites features that have marks and Means: lines as plain Gherkin with quoted titles. It is the
// only code that knows marks.
//
// It reads the old format itself, and lists the runs of each Rule. It then writes a draft, has today's checker read
// it, and amends it until the checker finds the same runs and nothing untied. A file for which no draft does is
// refused, and stays as it is.
package upgrade

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/replace"
	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/source"
	"verifydocs/internal/tie"
)

// Change is the new text of one feature.
type Change struct {
	Path string
	// Unbound are the Unbound: lines that it adds, each with its line in the new text.
	Unbound []model.Problem

	source string
	lines  []line
}

// upgrade is the state of upgrading one repository.
type upgrade struct {
	docs, features source.Tree
	clients        []string
	files          []*file
	definitions    []*definition
	pages          map[string]*claims.Doc
}

// Plan gives the changes that upgrade a repository, and why it leaves some files out.
// With strict, features that have no marks get quoted titles too.
func Plan(guide *claims.Guide, strict bool) ([]Change, []model.Problem) {
	u := &upgrade{
		docs: guide.Docs, features: guide.Features, clients: guide.Clients.Names(),
		pages: map[string]*claims.Doc{},
	}
	for _, f := range guide.Files {
		u.readFile(f.Name)
	}
	for _, f := range u.files {
		for _, r := range f.rules {
			u.readRule(r)
		}
	}
	anyMarked := slices.ContainsFunc(u.files, (*file).isMarked)
	for _, f := range u.files {
		f.wantsSamples = anyMarked || strict
		wanted := strict || f.isMarked() || f.hasExcuse() || anyMarked && !f.lacksMarks()
		for _, r := range f.rules {
			if wanted && r.claims != nil && f.faults == nil {
				r.form = r.firstForm()
				r.plan()
			}
		}
	}
	for u.review() {
	}
	return u.changes()
}

func (f *file) isMarked() bool {
	return len(meansLines(f.description)) > 0 || slices.ContainsFunc(f.rules, func(r *rule) bool { return r.marked })
}

// hasExcuse reports whether a Rule that is not in today's form has an Unbound: line, and so was written for --strict.
func (f *file) hasExcuse() bool {
	return slices.ContainsFunc(f.rules, func(r *rule) bool {
		return r.claims != nil && len(named(r.description, feature.UnboundLabel)) > 0
	})
}

// lacksMarks reports whether a tested quote has a number or a client, which --strict wanted marked. A file with
// neither and no marks may have passed --strict, and then must still.
func (f *file) lacksMarks() bool {
	return slices.ContainsFunc(f.rules, func(r *rule) bool {
		return len(r.runs()) > 0 && slices.ContainsFunc(r.claims[0].values(), func(v tie.Term) bool {
			return v.Kind != tie.Code
		})
	})
}

func (u *upgrade) readFile(name string) {
	f := &file{name: name, path: u.features.Path(name), upgrade: u}
	u.files = append(u.files, f)
	content, err := u.features.Read(name)
	if err == nil {
		f.source, err = page.Decode(content)
	}
	if refusal, ok := errors.AsType[*page.Refusal](err); ok {
		f.refuse(refusal.Line, refusal.Reason, "")
	} else if err != nil {
		f.refuse(1, "feature "+err.Error(), "")
	} else if f.parse() {
		u.definitions = append(u.definitions, f.definitions...)
	}
}

func (u *upgrade) page(name string) (p *claims.Doc, err error) {
	if p = u.pages[name]; p == nil {
		p, err = claims.OpenPage(u.docs, u.docs.Path(name))
		u.pages[name] = p
	}
	return p, err
}

// changes lists the files that differ from their drafts, and the faults of those that are refused.
func (u *upgrade) changes() (changes []Change, faults []model.Problem) {
	for _, f := range u.files {
		if faults = append(faults, f.faults...); f.faults != nil || f.text() == f.source {
			continue
		}
		c := Change{Path: f.path, source: f.source, lines: f.draft}
		for i, l := range f.draft {
			if l.excuse != "" {
				c.Unbound = append(c.Unbound, model.Problem{Path: f.path, Line: i + 1, Reason: l.excuse})
			}
		}
		changes = append(changes, c)
	}
	model.SortProblems(faults)
	return changes, faults
}

// Apply rewrites the feature. Each line ends as the one that it comes from did, and the file as it did.
func (c Change) Apply() error {
	return replace.File(c.Path, c.source, func(old []string) (lines []string) {
		ending := func(line string) string { return line[len(strings.TrimRight(line, "\r\n")):] }
		for _, l := range c.lines {
			lines = append(lines, l.text, cmp.Or(ending(old[l.from-1]), ending(old[0])))
		}
		if old[len(old)-1] != "" {
			lines = lines[:len(lines)-1]
		}
		return lines
	})
}
