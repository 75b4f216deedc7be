package claims

import (
	"fmt"
	"strings"

	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/page/formats"
	"verifydocs/internal/quote"
	"verifydocs/internal/tie"
)

// blank renders the quotes of a page that cannot be read.
var blank = quote.NewFinder(formats.ParseOrBlank("blank.md", nil))

// finder gives what renders the claim's quote.
func (c *Anchor) finder() *quote.Finder {
	if c.Link == nil || c.Link.Page == nil {
		return blank
	}
	return c.Link.Page.Quotes
}

// readText renders the claim's quote or row, and finds its values and outcomes.
func (c *Anchor) readText() {
	finder, written := c.finder(), c.Rule.Quote
	if c.quoteUnits != nil {
		c.text = finder.Map(quote.Passage{First: c.quoteUnits[0], End: c.quoteUnits[0] + len(c.quoteUnits)})
	} else {
		c.text = quote.Map{Text: finder.Read(written.Lines)}
		c.text.Figures = finder.FiguresIn(written.Lines, c.text.Text)
		c.text.Code = finder.Spans(written.Coded(finder.Open, finder.Close), c.text.Text)
	}
	c.Quote = tie.Read(c.text.Text, c.text.Code, c.text.Figures, c.file.clients)
	c.Claim.Quote = c.Text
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

// resultAt gives some words of the claim as results hold them.
func (c *Anchor) resultAt(name string, words page.Range) model.Tie {
	at, text := c.text.Place(words), c.words(words)
	return model.Tie{
		Name: name, Text: text, Value: text, Line: at.Line, Column: at.Column, EndLine: at.EndLine, EndColumn: at.EndColumn,
	}
}

// problemAt gives a fault in the claim's feature that has its cause in some of the claim's words.
func (c *Anchor) problemAt(line int, words page.Range, reason, detail string) model.Problem {
	problem := model.Problem{Path: c.File, Line: line, Reason: reason, Detail: detail}
	if at := c.text.Place(words); at.Line > 0 {
		problem.PagePath, problem.PageLine = c.Path, at.Line
		problem.Reason += fmt.Sprintf(" (%s:%d:%d)", c.Path, at.Line, at.Column)
	}
	return problem
}
