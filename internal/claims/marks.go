package claims

import (
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/feature"
	"verifydocs/internal/page"
	"verifydocs/internal/page/formats"
	"verifydocs/internal/quote"
	"verifydocs/internal/results"
	"verifydocs/internal/suggest"
)

// Mark is words of a claim that fill a name: a mark of its quote, or a cell of its row or part of one.
type Mark struct {
	page.Range // of the claim's Text
	Name, Text string
	// Line is that of the mark in the feature, or of the Table: line.
	Line int
}

// blank renders the quotes of a page that cannot be read.
var blank = quote.NewFinder(formats.ParseOrBlank("blank.md", nil))

// finder gives what renders the claim's quote.
func (c *Claim) finder() *quote.Finder {
	if c.Link == nil || c.Link.Page == nil {
		return blank
	}
	return c.Link.Page.Quotes
}

// written gives the Rule's quote. What looks like a mark is none if the page has it too.
func (c *Claim) written() feature.Quote {
	if len(c.Rule.Quote.Marks) == 0 || c.finder() == blank {
		return c.Rule.Quote
	}
	return c.Rule.Quote.Without(c.Link.Page.markLike())
}

// quoted gives the claim's quote as its finder takes it.
func (c *Claim) quoted() []string { return c.written().Marked(c.finder().Open, c.finder().Close) }

// quotedOn gives the claim's quote as the finder of any page takes it.
func (c *Claim) quotedOn(p *Page) []string {
	return c.Rule.Quote.Without(p.markLike()).Marked(p.Quotes.Open, p.Quotes.Close)
}

// readMarks renders the claim's quote, and finds its marks there.
func (f *File) readMarks(c *Claim) {
	finder, written := c.finder(), c.written()
	if c.quoteUnits != nil {
		c.text = finder.Map(quote.Passage{First: c.quoteUnits[0], End: c.quoteUnits[0] + len(c.quoteUnits)})
	} else {
		c.text = quote.Map{Text: finder.Read(c.quoted())}
		c.text.Figures = finder.FiguresIn(c.quoted(), c.text.Text)
		c.text.Code = finder.Spans(written.Coded(finder.Open, finder.Close), c.text.Text)
	}
	c.Text = c.text.Text
	c.Result.Quote = c.Text
	if len(written.Marks) == 0 {
		return
	}
	spans := finder.Spans(c.quoted(), c.Text)
	for i, m := range written.Marks {
		if !slices.Contains(c.names, m.Name) {
			c.names = append(c.names, m.Name)
		}
		switch {
		case len(spans) != len(written.Marks):
			f.fault(written.At[0], "a mark is in a part of the quote that the page does not show",
				"a mark cannot stand in a link's target, a tag or a comment")
		case spans[i].Start == spans[i].End:
			f.fault(m.Line, fmt.Sprintf("mark <%s> has no text", m.Name), "")
		default:
			c.Marks = append(c.Marks, Mark{spans[i], m.Name, c.words(spans[i]), m.Line})
		}
	}
	slices.SortStableFunc(c.Marks, func(a, b Mark) int { return a.Start - b.Start })
}

// words gives part of the claim's text as a reader sees it.
func (c *Claim) words(r page.Range) string {
	text := c.Text[r.Start:r.End]
	if strings.HasPrefix(c.Text, "|") {
		return strings.ReplaceAll(text, `\|`, "|")
	}
	return text
}

// Meanings lists the Means: lines that serve a name, with their texts rendered.
// The Rule's come first, and outrank the Feature's for the same text.
func (c *Claim) Meanings(name string) []feature.Meaning {
	var meanings []feature.Meaning
	seen := map[string]bool{}
	for _, m := range slices.Concat(c.Rule.Meanings, c.file.Meanings) {
		if m.Name != name {
			continue
		}
		m.Text = c.render(m.Text)
		if !seen[m.Text] {
			meanings, seen[m.Text] = append(meanings, m), true
		}
	}
	return meanings
}

// render gives the text of a Means: or Unbound: line as the page would show it. It may be copied from there.
func (c *Claim) render(text string) string {
	if literal := page.Literal(text); !strings.ContainsAny(text, "\\`*_~[<{&") || strings.Contains(c.Text, literal) {
		return literal
	}
	return c.finder().Text(text)
}

// valuesOf gives what some words put in the place of a name. They put nothing if its meanings lack them.
func (c *Claim) valuesOf(name, text string) []string {
	meanings := c.Meanings(name)
	if len(meanings) == 0 && text != "" {
		return []string{text}
	}
	for _, m := range meanings {
		if m.Text == text {
			return m.Values
		}
	}
	return nil
}

// resolveMarks gives each mark once for each of its values, with its place on the page.
func (c *Claim) resolveMarks(marks []Mark) (resolved []results.Mark) {
	for _, m := range marks {
		at := c.text.Place(m.Range)
		for _, value := range c.valuesOf(m.Name, m.Text) {
			resolved = append(resolved, results.Mark{
				Name: m.Name, Text: m.Text, Value: value,
				Line: at.Line, Column: at.Column, EndLine: at.EndLine, EndColumn: at.EndColumn,
			})
		}
	}
	return resolved
}

// faultAt reports a fault in a feature that has its cause in some words of a claim.
func (f *File) faultAt(line int, c *Claim, words page.Range, reason, detail string) {
	problem := f.fault(line, reason, detail)
	if at := c.text.Place(words); at.Line > 0 {
		problem.PagePath, problem.PageLine = c.Result.Path, at.Line
		problem.Reason += fmt.Sprintf(" (%s:%d:%d)", c.Result.Path, at.Line, at.Column)
	}
}

// checkMarks reports each mark that cannot change what its scenarios do.
func (f *File) checkMarks(c *Claim, used map[string]bool) {
	for _, m := range c.Marks {
		switch {
		case !used[m.Name] && c.Rule.Tag != results.Todo && !c.Rule.Unsound:
			f.fault(m.Line, fmt.Sprintf("no step uses the mark <%s>", m.Name), fmt.Sprintf(
				"put <%s> in a step, its table or its doc string; a title, a comment and a row that is left "+
					"at its default do not count", m.Name))
		case c.valuesOf(m.Name, m.Text) != nil:
		case m.Text == "":
			f.faultAt(m.Line, c, m.Range, fmt.Sprintf("the cell for <%s> is empty", m.Name),
				fmt.Sprintf("fill it, or say what it stands for: Means: <%s> = VALUE", m.Name))
		default:
			var known []string
			for _, meaning := range c.Meanings(m.Name) {
				known = append(known, fmt.Sprintf("%q", meaning.Text))
			}
			f.faultAt(m.Line, c, m.Range, fmt.Sprintf("%q has no meaning as <%s>", m.Text, m.Name), fmt.Sprintf(
				"<%s> has meanings for: %s\nto add one: Means: <%[1]s> %[3]s = VALUE",
				m.Name, strings.Join(known, ", "), m.Text))
		}
	}
}

// checkMeanings reports the Means: lines of a Rule or Feature that serve none of its claims, or that disagree.
func (f *File) checkMeanings(meanings []feature.Meaning, claims []*Claim) {
	var names []string
	for _, c := range claims {
		if c.Rule.Table != nil && c.quoteUnits == nil { // its headers are unknown
			return
		}
		names = append(names, c.names...)
	}
	first := map[[2]string]int{}
	for _, m := range meanings {
		key := [2]string{m.Name, blank.Text(m.Text)}
		if line, twice := first[key]; twice {
			f.fault(m.Line, fmt.Sprintf("%q has a meaning as <%s> on line %d already", m.Text, m.Name, line),
				"to run a scenario with several values, write: each of VALUE; VALUE")
		} else if !slices.Contains(names, m.Name) {
			f.fault(m.Line, fmt.Sprintf("no mark or header is named <%s>", m.Name),
				suggest.DidYouMean(suggest.Nearest(m.Name, names, quote.Close)))
		}
		first[key] = m.Line
	}
}
