package claims

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/feature"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/quote"
	"verifydocs/internal/shell"
	"verifydocs/internal/suggest"
	"verifydocs/internal/tie"
)

// Anchor holds a claim to its Rule and to its words on the page. A Rule with a table has one for each row.
type Anchor struct {
	*model.Claim
	Bindings []*Binding // one for each of the claim's scenarios

	Rule *feature.Rule
	Link *Link // nil when the Rule has no Docs: line

	// Quote is the quote or the row as rendered. One that has drifted is as the feature words it.
	tie.Quote
	Untied []Untied
	// Drift is the fault of a quote that is no longer on its page, without the advice on accept. Others have none.
	Drift *model.Problem

	file       *File
	placed     bool         // its section is found
	text       page.Excerpt // where the words of Quote stand on the page
	inCell     bool         // it quotes part of a row
	quoteUnits []int        // nil unless the quote or row is found
	columns    []column     // of a row
	// tied is the text that quoted titles have, or the cells that steps use.
	tied []page.Range
	// titled is true when some title is quoted, and explained when an Unbound: line says why none is.
	titled, explained bool
}

// otherSection, on a Block: line, comes before the id of another section.
const otherSection = " in #"

func (f *File) newAnchor(rule *feature.Rule, link *Link) *Anchor {
	c := &Anchor{Rule: rule, Link: link, file: f, Claim: &model.Claim{
		RuleName: rule.Name, File: f.Path, RuleLine: rule.Line, Tag: rule.Tag, Reason: rule.Reason,
	}}
	if rule.Block != nil && !strings.Contains(rule.Block.Text, otherSection) {
		c.Block = rule.Block.Text
	}
	if link != nil {
		c.Page, c.Path, c.Section = link.name, f.guide.Docs.Path(link.name), link.id
		link.Anchors = append(link.Anchors, c)
	}
	return c
}

// locate finds the claim's block and quote in its section.
func (c *Anchor) locate() {
	p, section := c.Link.Page, c.Link.Section
	c.Section, c.Line, c.placed = p.Sections[section].ID, p.Sections[section].Line, true
	if c.Rule.WholeSection() {
		c.Units = p.Quotes.Within(section).Units()
	}
	if c.Rule.Block != nil {
		c.locateBlock()
	}
	if c.hasQuote() {
		c.locateQuote()
	}
}

func (c *Anchor) hasQuote() bool { return len(c.Rule.Quote.Lines) > 0 }

// locateBlock finds the block on the Block: line. One from another section is only run: the claim is not about it,
// and so does not cover it.
func (c *Anchor) locateBlock() {
	f, p, section, line := c.file, c.Link.Page, c.Link.Section, c.Rule.Block.Line
	name, id, borrowed := strings.Cut(c.Rule.Block.Text, otherSection)
	found := true
	if title, _ := BlockTitle(name); borrowed {
		section, found = p.FindSection(id)
	} else {
		c.Block = cmp.Or(title, name)
	}
	unit, problem := c.findBlock(name, section, line)
	switch {
	case borrowed && !c.hasQuote() && c.Rule.Table == nil:
		f.Fault(line, "a Rule that runs another section's block needs a quote or a Table: line",
			"to claim the block itself, name its section on the Docs: line")
	case !found:
		f.Fault(line, fmt.Sprintf("no heading #%s in %s", id, p.Name), "")
	case name == "":
		f.Fault(line, "Block: line names no block", p.listBlocks(section))
	case problem != nil:
		f.Problems = append(f.Problems, *problem)
	case borrowed:
		c.Code = p.block(unit)
	default:
		c.Line, c.Units, c.Code = p.Units[unit].Line, []int{unit}, p.block(unit)
		if !c.Rule.Untested() && strings.TrimSpace(c.Code.Code) == "" {
			f.faultOnPage(line, p, c.Line, fmt.Sprintf("code block %s is empty", name),
				"only code that stands on the page can be run")
		}
	}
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

func (c *Anchor) locateQuote() {
	f, p, section, written := c.file, c.Link.Page, c.Link.Section, c.Rule.Quote
	switch found := p.Quotes.Locate(written.Lines, p.Quotes.Within(section)); {
	case len(found) == 1:
		c.Line, c.quoteUnits = p.Units[found[0].First].Line, found[0].Units()
		c.Units = slices.Concat(c.quoteUnits, c.Units)
	case len(found) > 1:
		c.Line = p.Units[found[0].First].Line
		var places []string
		for _, at := range found[:min(len(found), 10)] {
			places = append(places, p.place(at.First))
		}
		f.faultOnPage(written.At[0], p, p.Units[found[1].First].Line,
			fmt.Sprintf("quote occurs %d times in %s", len(found), p.Target(section)),
			"at "+strings.Join(places, ", ")+"\nquote a neighbouring sentence with it, or reword the page")
	case !c.locateInCell():
		c.missingQuote()
	}
}

// locateInCell reports whether a claim quotes sentences from the cells of an HTML table in Markdown, and warns if so.
// Released features may do that. The rest of the row could change unseen, so the row is not covered.
func (c *Anchor) locateInCell() bool {
	p := c.Link.Page
	if p.Built {
		return false
	}
	rows := p.RowsSaying(c.Link.Section, p.Quotes.Running(c.Rule.Quote.Lines))
	if c.inCell = len(rows) == 1; c.inCell {
		c.Line = p.Units[rows[0]].Line
		const reason = "quote is only part of a table's row, so the row is not covered"
		problem := c.file.faultOnPage(c.Rule.Quote.At[0], p, c.Line, reason, "")
		problem.Warning = true
		problem.Advise("to quote the row", shell.Command{Verb: "draft", Arg: p.place(rows[0])})
	}
	return c.inCell
}

// blank renders the quotes of a page that cannot be read.
var blank = quote.NewFinder(page.ParseOrBlank("blank.md", nil))

// finder gives what renders the claim's quote.
func (c *Anchor) finder() *quote.Finder {
	if c.Link == nil || c.Link.Page == nil {
		return blank
	}
	return c.Link.Page.Quotes
}

// readText renders the claim's quote or row, and finds its values and outcomes.
func (c *Anchor) readText() {
	if c.quoteUnits == nil {
		c.readWritten(c.Rule.Quote)
	} else {
		c.setText(c.finder().Map(quote.Passage{First: c.quoteUnits[0], End: c.quoteUnits[0] + len(c.quoteUnits)}))
	}
	if c.IsRow() {
		names := c.Link.Page.ColumnNames(c.quoteUnits[0])
		for i, cell := range c.Link.Page.Cells(c.quoteUnits[0]) {
			c.columns = append(c.columns, column{name: names[i], Range: quote.Shift(cell.Range, c.headerLength())})
		}
	}
}

// readWritten takes the claim's text from its feature, since the page does not have it.
func (c *Anchor) readWritten(written feature.Quote) {
	finder := c.finder()
	text := finder.Read(written.Lines)
	code := finder.Spans(written.Coded(finder.Open, finder.Close), text)
	c.setText(page.Excerpt{Text: text, Code: code, Figures: finder.FiguresIn(written.Lines, text)})
}

func (c *Anchor) setText(text page.Excerpt) {
	c.text, c.Quote = text, tie.Read(text.Text, text.Code, text.Figures, c.file.guide.Clients)
	c.Claim.Quote = text.Text
}

// headerLength is how much of the claim's text is the header of a table, which claims nothing.
func (c *Anchor) headerLength() int {
	if c.quoteUnits == nil || c.Link.Page.Units[c.quoteUnits[0]].Kind != page.Row {
		return 0
	}
	return len(c.Text) - len(c.Link.Page.Units[c.quoteUnits[0]].Text)
}

// words gives part of the claim's text as a reader sees it.
func (c *Anchor) words(r page.Range) string {
	text := c.Text[r.Start:r.End]
	if strings.HasPrefix(c.Text, "|") {
		return strings.ReplaceAll(text, `\|`, "|")
	}
	return text
}

// Render gives some Markdown of the claim's feature as the page would show it. It may be copied from there.
func (c *Anchor) Render(text string) string {
	if literal := page.Literal(text); !strings.ContainsAny(text, "\\`*_~[<{&") || strings.Contains(c.Text, literal) {
		return literal
	}
	return c.finder().Text(text)
}

// tieAt gives some words of the claim as results hold them.
func (c *Anchor) tieAt(name string, words page.Range) model.Tie {
	at, text := c.text.Locate(words), c.words(words)
	return model.Tie{
		Name: name, Text: text, Value: text, Line: at.Line, Column: at.Column, EndLine: at.EndLine, EndColumn: at.EndColumn,
	}
}

// problemAt gives a fault in the claim's feature that has its cause in some of the claim's words.
func (c *Anchor) problemAt(line int, words page.Range, reason, detail string) model.Problem {
	problem := model.Problem{Path: c.File, Line: line, Reason: reason, Detail: detail}
	if at := c.text.Locate(words); at.Line > 0 {
		problem.PagePath, problem.PageLine = c.Path, at.Line
		problem.Reason += fmt.Sprintf(" (%s:%d:%d)", c.Path, at.Line, at.Column)
	}
	return problem
}

var markdownSign = regexp.MustCompile("[\\\\`*_~\\[\\]<{&]")

// Markdown writes some of the claim's text as a title or an Unbound: line takes it.
func (c *Anchor) Markdown(r page.Range) string { return Markdown(c.finder(), c.text, r) }

// Markdown writes some of a rendered text so that a page renders it back. It escapes nothing unless it must.
func Markdown(finder *quote.Finder, text page.Excerpt, r page.Range) string {
	write := func(prose func(string) string) string {
		var out strings.Builder
		done := r.Start
		for _, code := range text.Code {
			if start, end := max(code.Start, done), min(code.End, r.End); start < end {
				out.WriteString(prose(text.Text[done:start]) + page.CodeSpan(text.Text[start:end]))
				done = end
			}
		}
		return out.String() + prose(text.Text[done:r.End])
	}
	if plain := write(strings.Clone); finder.Text(plain) == page.Literal(text.Text[r.Start:r.End]) {
		return plain
	}
	return write(func(prose string) string { return markdownSign.ReplaceAllString(prose, `\$0`) })
}
