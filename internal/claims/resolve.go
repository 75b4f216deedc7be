package claims

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"verifydocs/internal/feature"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/page/formats"
	"verifydocs/internal/source"
	"verifydocs/internal/suggest"
)

// read reads the feature's text, and the steps that it defines. It reports whether there is a text.
func (f *File) read(features source.Tree) bool {
	read := features.Read
	if f.regular {
		read = features.ReadRegular
	}
	content, err := read(f.Name)
	if err != nil {
		f.fault(1, "feature "+err.Error(), "")
		return false
	}
	if f.Source, err = page.Decode(content); f.refused(f.Path, err) {
		return false
	}
	f.Definitions = feature.Define(f.Path, f.Source)
	return true
}

// load parses the feature, finds its claims on their pages, and binds their scenarios.
func (f *File) load(own feature.Definitions, pages *library) {
	f.File, f.own, f.pages = feature.Parse(f.Path, f.Source, f.phrases, own), own, pages
	f.unclear = map[*feature.Rule]bool{}
	links := map[*feature.Label]*Link{}
	for _, label := range f.File.Links {
		links[label] = newLink(label)
		f.Links = append(f.Links, links[label])
	}
	for _, rule := range f.Rules {
		f.Anchors = append(f.Anchors, f.newClaim(rule, links[rule.Link]))
	}
	for _, link := range f.Links {
		f.resolve(link, pages)
	}
	var byRule [][]*Anchor
	for _, c := range f.Anchors {
		claims := []*Anchor{c}
		if c.Rule.Table != nil && c.placed {
			claims = f.resolveTable(c)
		}
		byRule = append(byRule, claims)
	}
	f.Anchors = slices.Concat(byRule...)
	for _, c := range f.Anchors {
		if c.readText(); c.isRow() {
			c.readColumns()
		}
	}
	if f.refuseOutdated() {
		return
	}
	for _, claims := range byRule {
		f.bindRule(claims)
	}
}

// Reread gives what the feature would be with another text, among the same pages and features.
func (f *File) Reread(source string) *File {
	other := &File{File: &feature.File{Path: f.Path, Source: source}, Name: f.Name, phrases: f.phrases, clients: f.clients}
	own := slices.DeleteFunc(slices.Clone(f.own), func(d *feature.Definition) bool { return d.Path == f.Path })
	other.load(append(own, feature.Define(f.Path, source)...), f.pages)
	return other
}

func (f *File) fault(line int, reason, detail string) *model.Problem {
	f.Problems = append(f.Problems, model.Problem{Path: f.Path, Line: line, Reason: reason, Detail: detail})
	return &f.Problems[len(f.Problems)-1]
}

// refused reports whether an error is the refusal of a file, and makes that a fault at the file's own line.
func (f *File) refused(path string, err error) bool {
	refusal, ok := errors.AsType[*page.Refusal](err)
	if ok {
		f.fault(refusal.Line, refusal.Reason, "").Path = path
	}
	return ok
}

func newLink(label *feature.Label) *Link {
	name, id := SplitTarget(label.Text)
	if name != "" {
		name = path.Clean(name)
	}
	return &Link{Line: label.Line, name: name, id: id}
}

func (f *File) newClaim(rule *feature.Rule, link *Link) *Anchor {
	c := &Anchor{Rule: rule, Link: link, file: f, Claim: &model.Claim{
		RuleName: rule.Name, File: f.Path, RuleLine: rule.Line, Tag: rule.Tag, Reason: rule.Reason,
	}}
	if rule.Block != nil && !strings.Contains(rule.Block.Text, inSection) {
		c.Block = rule.Block.Text
	}
	if link != nil {
		link.Anchors = append(link.Anchors, c)
	}
	return c
}

// resolve finds a link's section, and each of its claims there.
func (f *File) resolve(link *Link, pages *library) {
	for _, c := range link.Anchors {
		c.Page, c.Path, c.Section = link.name, pages.docs.Path(link.name), link.id
	}
	if link.name == "" {
		f.fault(link.Line, "Docs: line names no page", "write it as Docs: PAGE#SECTION")
		return
	}
	page, err := pages.named(link.name)
	if f.refused(pages.docs.Path(link.name), err) {
		return
	}
	if err != nil && !f.missingPage(link, pages, err) {
		return
	}
	if err == nil {
		link.Page = page
		link.Section, link.exact = page.FindSection(link.id)
	}
	found := err != nil || link.exact || f.missingHeading(link, pages)
	if link.exact && link.isEmptied() {
		f.emptiedSection(link, pages)
	}
	for _, c := range link.Anchors {
		c.Page, c.Path = link.Page.Name, link.Page.Path // the file may spell the name otherwise
		if found {
			f.resolveClaim(c, pages)
		}
	}
}

// missingPage reports a page that cannot be read. If it is gone and its claims are on another, it points the link
// there and returns true.
func (f *File) missingPage(link *Link, pages *library, err error) bool {
	detail, gone := "", errors.Is(err, source.ErrMissing)
	if gone || errors.Is(err, source.ErrLeavesRoot) || !formats.IsPage(link.name) {
		detail = "Docs: takes a path under " + pages.docs.Path(".")
		if other := pages.nearest(link.name); other != "" {
			detail = "nearest page: " + other
		}
	}
	f.fault(link.Line, fmt.Sprintf("page %s %s", link.name, err), suggest.WithOddity(link.name, detail))
	// The address of a built page has no extension.
	gone = gone || path.Ext(link.name) == "" && slices.ContainsFunc(pages.names(), formats.IsBuilt)
	if gone {
		link.problem = new(len(f.Problems) - 1)
	}
	return gone && f.follow(link, pages)
}

func (f *File) resolveClaim(c *Anchor, pages *library) {
	page, section := c.Link.Page, c.Link.Section
	c.Section, c.Line = page.Sections[section].ID, page.Sections[section].Line
	c.placed = true
	if c.Rule.WholeSection() {
		c.Units = page.Quotes.Within(section).Units()
	}
	if c.Rule.Block != nil {
		f.resolveBlock(c)
	}
	if len(c.Rule.Quote.Lines) > 0 {
		f.resolveQuote(c, pages)
	}
}

// faultOnPage reports a fault in a feature that has its cause on a line of a page.
func (f *File) faultOnPage(line int, page *Page, pageLine int, reason, detail string) {
	problem := f.fault(line, reason, detail)
	problem.PagePath, problem.PageLine = page.Path, pageLine
}

func (f *File) resolveQuote(c *Anchor, pages *library) {
	page, section := c.Link.Page, c.Link.Section
	found := page.Quotes.Locate(c.Rule.Quote.Lines, page.Quotes.Within(section))
	if len(found) == 0 {
		if f.quotesCell(c) {
			return
		}
		f.missingQuote(c, pages)
		if len(page.Quotes.Locate(c.Rule.Quote.Lines, page.Quotes.Whole())) == 0 {
			c.Drift = new(f.Problems[len(f.Problems)-1])
		}
		return
	}
	c.Line = page.Units[found[0].First].Line
	if len(found) > 1 {
		var places []string
		for _, at := range found[:min(len(found), 10)] {
			places = append(places, page.place(at.First))
		}
		f.faultOnPage(c.Rule.Quote.At[0], page, page.Units[found[1].First].Line,
			fmt.Sprintf("quote occurs %d times in %s", len(found), page.Target(section)),
			"at "+strings.Join(places, ", ")+"\nquote a neighbouring sentence with it, or reword the page")
		return
	}
	c.quoteUnits = found[0].Units()
	c.Units = append(found[0].Units(), c.Units...)
}

// place gives a unit's position as path:line:column.
func (p *Page) place(unit int) string {
	return fmt.Sprintf("%s:%d:%d", p.Path, p.Units[unit].Line, p.Units[unit].Column)
}
