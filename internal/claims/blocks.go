package claims

import (
	"fmt"
	"strconv"
	"strings"

	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/quote"
	"verifydocs/internal/suggest"
)

// Blocks lists the code blocks within part of a page.
func (p *Page) Blocks(within quote.Passage) []int {
	var blocks []int
	for i := within.First; i < within.End; i++ {
		if p.Units[i].Kind == page.Code {
			blocks = append(blocks, i)
		}
	}
	return blocks
}

// BlockTitle gives the title on a Block: line, bare or as the fence has it. A bare number is a position.
func BlockTitle(name string) (title string, position int) {
	if position, err := strconv.Atoi(name); err == nil {
		return "", position
	}
	quoted := strings.TrimPrefix(name, "title=")
	if last := len(quoted) - 1; last > 0 && quoted[0] == quoted[last] && strings.ContainsAny(quoted[:1], `"'`) {
		return quoted[1:last], 0
	}
	return name, 0
}

// BlocksNamed finds the blocks that a Block: line names.
func (p *Page) BlocksNamed(name string, within quote.Passage) []int {
	title, position := BlockTitle(name)
	var found []int
	for i, unit := range p.Blocks(within) {
		if i+1 == position || title != "" && p.Units[unit].Title == title {
			found = append(found, unit)
		}
	}
	return found
}

// findBlock finds the block that a line of the claim's feature names in a section, or says why it cannot.
func (c *Anchor) findBlock(name string, section, line int) (unit int, problem *model.Problem) {
	p := c.Link.Page
	found := p.BlocksNamed(name, p.Quotes.Within(section))
	if len(found) == 1 {
		return found[0], nil
	}
	problem = &model.Problem{
		Path: c.File, Line: line, PagePath: p.Path, PageLine: p.Sections[section].Line,
		Reason: fmt.Sprintf("no code block %s in %s", name, p.Target(section)),
		Detail: suggest.WithOddity(name, p.listBlocks(section)),
	}
	if len(found) > 1 {
		problem.PageLine = p.Units[found[1]].Line
		problem.Reason = fmt.Sprintf("%d code blocks in %s have the title %s; name one by its position",
			len(found), p.Target(section), name)
	}
	return 0, problem
}

func (p *Page) block(unit int) *model.Block {
	u := &p.Units[unit]
	return &model.Block{Language: u.Language, Code: u.Text, Path: p.Path, Line: u.CodeLine}
}

// inSection, on a Block: line, comes before the id of another section.
const inSection = " in #"

func (f *File) resolveBlock(c *Anchor) {
	p, name, line := c.Link.Page, c.Rule.Block.Text, c.Rule.Block.Line
	if title, id, elsewhere := strings.Cut(name, inSection); elsewhere {
		f.borrowBlock(c, title, id)
		return
	}
	if title, _ := BlockTitle(name); title != "" {
		c.Block = title
	}
	unit, problem := c.findBlock(name, c.Link.Section, line)
	switch {
	case name == "":
		f.fault(line, "Block: line names no block", p.listBlocks(c.Link.Section))
	case problem != nil:
		f.Problems = append(f.Problems, *problem)
	default:
		c.Line, c.Units, c.Code = p.Units[unit].Line, []int{unit}, p.block(unit)
		if !c.Rule.Untested() && strings.TrimSpace(c.Code.Code) == "" {
			f.faultOnPage(line, p, c.Line, fmt.Sprintf("code block %s is empty", name),
				"only code that stands on the page can be run")
		}
	}
}

// borrowBlock gives the claim a block to run from another section of its page. The claim is not about that block,
// and so does not cover it.
func (f *File) borrowBlock(c *Anchor, name, id string) {
	p, line := c.Link.Page, c.Rule.Block.Line
	section, found := p.FindSection(id)
	switch {
	case len(c.Rule.Quote.Lines) == 0 && c.Rule.Table == nil:
		f.fault(line, "a Rule that runs another section's block needs a quote or a Table: line",
			"to claim the block itself, name its section on the Docs: line")
	case !found:
		f.fault(line, fmt.Sprintf("no heading #%s in %s", id, p.Name), "")
	default:
		unit, problem := c.findBlock(name, section, line)
		if problem != nil {
			f.Problems = append(f.Problems, *problem)
			return
		}
		c.Code = p.block(unit)
	}
}

// blockName gives the name of the block that a step names, if it does.
func (f *File) blockName(step string) string {
	start, end := f.phrases.Argument(step, "block")
	return step[start:end]
}

// resolveStepBlocks gives each step the block that it names, and lists the blocks' units.
func (c *Anchor) resolveStepBlocks(steps []model.Step) (units []int, problems []model.Problem) {
	for i, step := range steps {
		name := c.file.blockName(step.Text)
		if name == "" || !c.placed {
			continue
		}
		if unit, problem := c.findBlock(name, c.Link.Section, step.Line); problem != nil {
			problems = append(problems, *problem)
		} else {
			steps[i].Block, units = c.Link.Page.block(unit), append(units, unit)
		}
	}
	return units, problems
}

func (p *Page) listBlocks(section int) string {
	var lines []string
	for i, unit := range p.Blocks(p.Quotes.Within(section)) {
		lines = append(lines, fmt.Sprintf("Block: %d is %s (%s:%d)", i+1, Describe(p.Units[unit]), p.Path, p.Units[unit].Line))
	}
	if len(lines) == 0 {
		return "the section has no code blocks"
	}
	return strings.Join(lines, "\n")
}

// Describe gives a unit in one line.
func Describe(u page.Unit) string {
	if u.Kind != page.Code {
		return u.Text
	}
	text := strings.TrimSpace(u.Language + " code block")
	if u.Title != "" {
		text += fmt.Sprintf(" %q", u.Title)
	}
	return text
}
