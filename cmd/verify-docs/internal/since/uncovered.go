package since

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/trace"
	"verifydocs/internal/claims"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/source"
)

// text is what a unit says, wherever it stands.
type text struct{ header, words string }

func textOf(u page.Unit) text { return text{u.Header, u.Text} }

// unlinkedPages reads the pages that are still there, and that features linked to only at the base.
func (c *comparison) unlinkedPages() (pages []*claims.Doc) {
	name := func(p *claims.Doc) string { return p.Name }
	for _, was := range unmatched(c.then.Pages, name, c.now.Pages, name) {
		if _, err := fs.Stat(c.now.Docs.FS, was.Name); err != nil {
			continue
		}
		if p, err := claims.OpenPage(c.now.Docs, was.Path); err == nil {
			pages = append(pages, p)
		}
	}
	return pages
}

// comparePages reports each new or changed unit that has no scenario: with a warning on a linked page or, under
// coverNew, with an error on any page. Text that only moved or was rewrapped is not new.
func (c *comparison) comparePages() {
	var gained []unitAt // the uncovered units that their own pages did not have
	lost := counts[text]{}
	// comparePage compares a page with the page of the same name at the base. p is nil for a deleted page.
	comparePage := func(name string, p *claims.Doc, reported bool) {
		added, left := c.changesTo(name, p)
		for text, count := range left {
			lost[text] += count
		}
		for _, unit := range added {
			if reported {
				gained = append(gained, unitAt{p, unit})
			}
		}
	}
	seen := map[string]bool{} // pages, by name and by real path
	for _, p := range c.pages {
		resolved, _ := source.RealPath(p.Path)
		seen[p.Name], seen[resolved] = true, true
		if c.differs(p.Name) {
			comparePage(p.Name, p, true)
		}
	}
	if !c.coverNew && len(gained) == 0 {
		return
	}
	// HTML files are pages only in a guide that has some. Beside Markdown they are layouts and the like.
	for _, name := range claims.PageNames(c.now.Docs, c.now.HasBuilt()) {
		resolved, err := source.RealPath(c.now.Docs.Path(name))
		known := seen[name] || seen[resolved] // under another name, through a link
		seen[name], seen[resolved] = true, true
		if known || err != nil || !c.differs(name) {
			continue
		}
		if p := c.open(name); p != nil {
			comparePage(name, p, c.coverNew)
		}
	}
	for _, name := range claims.PageNames(c.then.Docs, c.now.HasBuilt()) {
		if !seen[name] {
			comparePage(name, nil, false)
		}
	}
	for _, g := range gained {
		if !lost.take(g.text()) {
			c.report(g.page, g.index, model.Source{})
		}
	}
}

// changesTo gives the uncovered units that a page has gained, and the texts that it has lost. p is nil for a deleted
// page.
func (c *comparison) changesTo(name string, p *claims.Doc) (gained []int, lost counts[text]) {
	content, _ := c.then.Docs.Read(name) // a page that was not there had no text
	lost = counts[text]{}
	for _, u := range page.ParseOrBlank(name, content).Units {
		lost[textOf(u)]++
	}
	if p == nil {
		return nil, lost
	}
	uncovered := p.Uncovered()
	for i, u := range p.Units {
		if _, found := slices.BinarySearch(uncovered, i); !found {
			lost.take(textOf(u))
		}
	}
	return slices.DeleteFunc(uncovered, func(unit int) bool { return lost.take(textOf(p.Units[unit])) }), lost
}

func (c *comparison) differs(name string) bool { return !isSame(c.now.Docs, c.then.Docs, name) }

func (c *comparison) report(p *claims.Doc, unit int, from model.Source) {
	if c.underRepair[unitAt{p, unit}] {
		return
	}
	problem := p.NotCovered(unit, model.NewText)
	problem.Warning, problem.Source = !c.coverNew, from
	c.Problems = append(c.Problems, problem)
}

// open reads a page that no feature links to. It gives nil if it cannot, which under coverNew is a problem.
func (c *comparison) open(name string) *claims.Doc {
	path := c.now.Docs.Path(name)
	p, err := claims.OpenPage(c.now.Docs, path)
	if err != nil && c.coverNew {
		problem := model.Problem{Kind: model.UnreadablePage, Path: path, Reason: err.Error()}
		if refusal, refused := errors.AsType[*page.Refusal](err); refused {
			problem.Line, problem.Reason = refusal.Line, refusal.Reason
		}
		c.Problems = append(c.Problems, problem)
	}
	return p
}

// compareBuilt is comparePages for a guide of built pages. When git does not track those, there is no earlier page
// to compare with. Then text is new if its source has changed and did not have its words.
func (c *comparison) compareBuilt(ctx context.Context, sources *trace.Sources, sourcesThen source.Tree) error {
	changed, before := editedSources(sources, sourcesThen)
	docs, names := c.now.Docs, claims.PageNames(c.now.Docs, true)
	tracked, _ := git(ctx, docs.Dir, "ls-files", "-z") // outside a repository it has nothing
	if slices.ContainsFunc(slices.Concat(splitNUL(tracked), claims.PageNames(c.then.Docs, true)), page.IsBuilt) {
		c.comparePages()
		if len(changed) > 0 && !slices.ContainsFunc(names, c.differs) {
			c.Notes = append(c.Notes, fmt.Sprintf(
				"Sources have changed, and no page under %s has. If it is built from them, build it again.", docs.Dir))
		}
		return nil
	}
	if c.coverNew && len(sources.Names) == 0 {
		return errors.New("--cover-new cannot tell what is new: git does not track the built pages, " +
			"and their sources are not under " + sources.Tree.Dir)
	}
	c.noPagesThen = true
	c.note("Each scenario with a block or a table is affected: git does not track the built pages under " + docs.Dir)
	if len(changed) == 0 {
		return nil
	}
	pages := map[string]*claims.Doc{}
	for _, p := range c.now.Pages {
		pages[p.Name] = p
	}
	for _, name := range names {
		if c.coverNew && pages[name] == nil && page.IsBuilt(name) {
			if p := c.open(name); p != nil {
				pages[name] = p
			}
		}
	}
	for _, p := range pages {
		tracer := sources.Tracer(p.Name, p.Page)
		for _, unit := range p.Uncovered() {
			if m, found := tracer.Unit(unit, 0); found && changed[m.Name] && !strings.Contains(before, m.Wording) {
				c.report(p, unit, m.Source)
			}
		}
	}
	return nil
}

// editedSources gives the source files that are new or have changed, and the earlier wording of all that have changed
// or been deleted.
func editedSources(now *trace.Sources, then source.Tree) (changed map[string]bool, before string) {
	changed = map[string]bool{}
	for _, name := range now.Names {
		changed[name] = true
	}
	var wording strings.Builder
	for _, name := range trace.List(then) {
		was, _ := then.Read(name)
		if is, err := now.Tree.Read(name); err == nil && bytes.Equal(is, was) {
			delete(changed, name)
		} else {
			wording.WriteString(trace.Wording(string(was)))
		}
	}
	return changed, wording.String()
}
