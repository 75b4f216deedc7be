package claims

import (
	"errors"
	"fmt"
	"path"
	"strconv"
	"strings"

	"verifydocs/internal/markdown"
	"verifydocs/internal/results"
)

// docsLink is a Docs: line, and the claims that it places.
type docsLink struct {
	line     int
	name, id string
	claims   []*Claim
	page     *Page // nil if it cannot be read
	section  int
	exact    bool // the heading is there under this id
}

// addLink records a Docs: line, unless its description already has one.
func (r *reader) addLink(l descriptionLine, earlier *docsLink) *docsLink {
	if earlier != nil {
		r.fault(l.line, "second Docs: line", "give each Rule its own Docs: line")
		return earlier
	}
	link := &docsLink{line: l.line}
	if link.name, link.id = splitTarget(l.text); link.name != "" {
		link.name = path.Clean(link.name)
	}
	r.links = append(r.links, link)
	return link
}

// resolve finds a link's section, and each of its claims there.
func (f *feature) resolve(link *docsLink, pages *library) {
	for _, c := range link.claims {
		c.Result.Page, c.Result.Path, c.Result.Section = link.name, pages.docs.path(link.name), link.id
	}
	if link.name == "" {
		f.fault(link.line, "Docs: line names no page", "write it as Docs: PAGE#SECTION")
		return
	}
	page, err := pages.page(link.name)
	if err != nil {
		detail := ""
		if errors.Is(err, errMissing) || errors.Is(err, errLeavesRoot) || !markdown.IsPage(link.name) {
			detail = "Docs: takes a path under " + pages.docs.path(".")
			if other := pages.nearest(link.name); other != "" {
				detail = "nearest page: " + other
			}
		}
		f.fault(link.line, fmt.Sprintf("page %s %s", link.name, err), detail)
		return
	}
	link.page = page
	if link.section, link.exact = page.section(link.id); !link.exact && !f.renamedHeading(link) {
		return
	}
	for _, c := range link.claims {
		f.resolveClaim(c)
	}
}

func (f *feature) resolveClaim(c *Claim) {
	page, section := c.link.page, c.link.section
	c.Result.Section, c.Result.Line = page.Sections[section].ID, page.Sections[section].Line
	if c.blockLine == 0 && len(c.quote.lines) == 0 {
		c.Result.Units = page.within(section).units()
	}
	if c.blockLine != 0 {
		f.resolveBlock(c)
	}
	if len(c.quote.lines) > 0 {
		f.resolveQuote(c)
	}
}

// faultOnPage reports a fault in a feature that has its cause on a line of a page.
func (f *feature) faultOnPage(line int, page *Page, pageLine int, reason, detail string) {
	problem := f.fault(line, reason, detail)
	problem.PagePath, problem.PageLine = page.Path, pageLine
}

func (f *feature) resolveQuote(c *Claim) {
	page, section := c.link.page, c.link.section
	found := page.locate(c.quote, page.within(section))
	if len(found) == 0 {
		f.missingQuote(c)
		return
	}
	c.Result.Line, c.Result.Quote = page.Units[found[0].first].Line, page.text(found[0])
	if len(found) > 1 {
		var places []string
		for _, at := range found[:min(len(found), 10)] {
			places = append(places, page.place(at.first))
		}
		f.faultOnPage(c.quote.at[0], page, page.Units[found[1].first].Line,
			fmt.Sprintf("quote occurs %d times in %s", len(found), page.target(section)),
			"at "+strings.Join(places, ", ")+"\nquote a neighbouring sentence with it, or reword the page")
		return
	}
	c.quoteUnits = found[0].units()
	c.Result.Units = append(found[0].units(), c.Result.Units...)
}

// place gives a unit's position as path:line:column.
func (p *Page) place(unit int) string {
	return fmt.Sprintf("%s:%d:%d", p.Path, p.Units[unit].Line, p.Units[unit].Column)
}

// blocks lists the code blocks within part of a page.
func (p *Page) blocks(within passage) []int {
	var blocks []int
	for i := within.first; i < within.end; i++ {
		if p.Units[i].Kind == markdown.Code {
			blocks = append(blocks, i)
		}
	}
	return blocks
}

// blockTitle gives the title on a Block: line, bare or as the fence has it. A bare number is a position.
func blockTitle(name string) (title string, position int) {
	if position, err := strconv.Atoi(name); err == nil {
		return "", position
	}
	quoted := strings.TrimPrefix(name, "title=")
	if last := len(quoted) - 1; last > 0 && quoted[0] == quoted[last] && strings.ContainsAny(quoted[:1], `"'`) {
		return quoted[1:last], 0
	}
	return name, 0
}

// blocksNamed finds the blocks that a Block: line names.
func (p *Page) blocksNamed(name string, within passage) []int {
	title, position := blockTitle(name)
	var found []int
	for i, unit := range p.blocks(within) {
		if i+1 == position || title != "" && p.Units[unit].Title == title {
			found = append(found, unit)
		}
	}
	return found
}

func (f *feature) resolveBlock(c *Claim) {
	page, section, name := c.link.page, c.link.section, c.Result.Block
	found := page.blocksNamed(name, page.within(section))
	if title, _ := blockTitle(name); title != "" {
		c.Result.Block = title
	}
	switch {
	case name == "":
		f.fault(c.blockLine, "Block: line names no block", page.listBlocks(section))
	case len(found) == 0:
		f.faultOnPage(c.blockLine, page, c.Result.Line, fmt.Sprintf("no code block %s in %s", name, page.target(section)), page.listBlocks(section))
	case len(found) > 1:
		f.faultOnPage(c.blockLine, page, page.Units[found[1]].Line,
			fmt.Sprintf("%d code blocks in %s have the title %s; name one by its position", len(found), page.target(section), name), page.listBlocks(section))
	default:
		u := page.Units[found[0]]
		c.Result.Line, c.Result.Units = u.Line, found
		c.Block = &Block{Language: u.Language, Code: u.Text, Path: page.Path, Line: u.CodeLine}
		if untested := c.Result.Tag == results.Exempt || c.Result.Tag == results.Todo; !untested && strings.TrimSpace(u.Text) == "" {
			f.faultOnPage(c.blockLine, page, u.Line, fmt.Sprintf("code block %s is empty", name), "only code that stands on the page can be run")
		}
	}
}

func (p *Page) listBlocks(section int) string {
	var lines []string
	for i, unit := range p.blocks(p.within(section)) {
		lines = append(lines, fmt.Sprintf("Block: %d is %s (%s:%d)", i+1, describe(p.Units[unit]), p.Path, p.Units[unit].Line))
	}
	if len(lines) == 0 {
		return "the section has no code blocks"
	}
	return strings.Join(lines, "\n")
}

// describe gives a unit in one line.
func describe(u markdown.Unit) string {
	if u.Kind != markdown.Code {
		return u.Text
	}
	text := strings.TrimSpace(u.Language + " code block")
	if u.Title != "" {
		text += fmt.Sprintf(" %q", u.Title)
	}
	return text
}
