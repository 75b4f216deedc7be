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

	"verifydocs/internal/claims"
	"verifydocs/internal/page"
	"verifydocs/internal/phrase"
	"verifydocs/internal/replace"
	"verifydocs/internal/results"
	runner "verifydocs/internal/run"
	"verifydocs/internal/source"
)

// Change is the new text of one feature.
type Change struct {
	Path string
	// Notes are what a person should look at, by line of the new text: each new Unbound: line, and each renamed step.
	Notes []results.Problem

	source string
	lines  []line
}

// upgrade is the state of upgrading one repository.
type upgrade struct {
	docs, features source.Tree
	language       runner.Language
	clients        []string
	builtIn        *phrase.Book
	files          []*file
	definitions    []*definition
	pages          map[string]*claims.Page
}

// Plan gives the changes that upgrade a repository, in the order in which to make them, and why it leaves some files
// out. With strict, features that have no marks get quoted titles too.
func Plan(docs, features source.Tree, language runner.Language, strict bool) ([]Change, []results.Problem) {
	guide := language.Read(docs, features)
	u := &upgrade{
		docs: docs, features: features, language: language, clients: guide.Clients.Names(),
		builtIn: phrase.NewBook(language.Phrases), pages: map[string]*claims.Page{},
	}
	for _, f := range guide.Files {
		u.readFile(f.Name)
	}
	for _, f := range u.files {
		for _, r := range f.rules {
			u.readRule(r)
		}
	}
	renames := u.rename()
	anyMarked := slices.ContainsFunc(u.files, (*file).isMarked)
	for _, f := range u.files {
		f.wantsSamples = anyMarked || strict
		for _, r := range f.rules {
			if r.isToChange(strict) && f.faults == nil {
				r.form = r.firstForm()
				r.plan()
			}
		}
	}
	for u.review() {
	}
	return u.changes(renames)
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

func (u *upgrade) page(name string) (p *claims.Page, err error) {
	if p = u.pages[name]; p == nil {
		p, err = claims.OpenPage(u.docs, u.docs.Path(name))
		u.pages[name] = p
	}
	return p, err
}

// changes lists the files that differ from their drafts. A renamed step's callers must change with its definition,
// so then it is all files or none. The definition comes last, so that an upgrade that stops halfway can be run again.
func (u *upgrade) changes(renames bool) (changes []Change, faults []results.Problem) {
	var last []Change
	for _, f := range u.files {
		if faults = append(faults, f.faults...); f.faults != nil || f.text() == f.source {
			continue
		}
		c := Change{Path: f.path, source: f.source, lines: f.draft, Notes: f.notes()}
		if slices.ContainsFunc(f.definitions, func(d *definition) bool { return d.collides }) {
			last = append(last, c)
		} else {
			changes = append(changes, c)
		}
	}
	claims.SortProblems(faults)
	if renames && faults != nil {
		return nil, faults
	}
	return append(changes, last...), faults
}

func (f *file) notes() (notes []results.Problem) {
	for i, l := range f.draft {
		if l.note != "" {
			notes = append(notes, results.Problem{Path: f.path, Line: i + 1, Reason: l.note})
		}
	}
	return notes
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
