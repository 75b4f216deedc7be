package upgrade

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/quote"
	"verifydocs/internal/tie"
)

// claim is a Rule's quote or block, or one row of its table, as the old format had it.
type claim struct {
	rule *rule
	page *claims.Doc
	// quote is its lines without marks, and Map the same as rendered.
	quote []string
	quote.Map
	// row is the unit of the page, and cells are its columns, for a row of a table.
	row   int
	cells []cell
	names []string // of its marks, or its table's headers
	marks []mark
	runs  []*run
}

type cell struct {
	page.Range // of the claim's text
	name, text string
}

// mark is words that fill a name: a mark of a quote, or a cell of a row or an item in it.
type mark struct {
	cell
	line   int
	values []string // none if its name has meanings, and not one for these words
}

// readRule finds what the page gives a Rule, and the runs that it has with that. A Rule that is in today's form has
// no claims. Neither has one whose page cannot be read, which matters only if it has marks.
func (u *upgrade) readRule(r *rule) {
	f, tables := r.file, named(r.description, feature.TableLabel)
	fillsTable := len(tables) > 0 && r.hasUnfilledName()
	r.marked = len(named(r.description, meansLabel)) > 0
	seemsMarked := r.marked || fillsTable || markEnd.MatchString(r.quoteText())
	p, id, fault := u.pageOf(r)
	switch {
	case p == nil && seemsMarked:
		f.refuse(fault.Line, fault.Reason, "its marks cannot be read without the page")
	case fillsTable:
		u.readTable(r, p, id, tables[0])
	case p != nil && (len(tables) == 0 || r.marked):
		r.claims = []*claim{r.readQuote(p)}
	}
	if len(r.claims) == 0 {
		return
	}
	u.bind(r)
	r.marked = r.marked || len(namesUsed(r.runs())) > 0 || len(tables) == 0 && len(r.claims[0].marks) > 0
	if !r.marked && (len(tables) > 0 || slices.ContainsFunc(r.scenarios, r.claims[0].isCurrent)) {
		r.claims = nil
	}
}

// isCurrent reports whether a scenario has what only today's form has.
func (c *claim) isCurrent(s *scenario) bool {
	_, quoted := tie.Quote{Text: c.Text}.Unquote(s.Name)
	return quoted || slices.Contains(tagNames(s.Tags), feature.StepTag)
}

var anyName = regexp.MustCompile(`<[^<>\s](?:[^<>\n]*[^<>\s])?>`)

// hasUnfilledName reports whether a step has a <name> that no Examples fill.
func (r *rule) hasUnfilledName() bool {
	for _, s := range r.scenarios {
		for _, t := range s.templates() {
			if anyName.MatchString(fmt.Sprint(r.backgroundSteps(), t.steps())) {
				return true
			}
		}
	}
	return false
}

// pageOf gives the page and the id of the section that a Rule is about, or why there is no page.
func (u *upgrade) pageOf(r *rule) (p *claims.Doc, id string, fault model.Problem) {
	links := slices.Concat(named(r.description, feature.DocsLabel), named(r.file.description, feature.DocsLabel))
	if len(links) == 0 {
		return nil, "", model.Problem{Line: lineOf(r.node.Location), Reason: "claim has no Docs: line"}
	}
	name, id := claims.SplitTarget(links[0].text)
	p, err := u.page(name)
	if err != nil {
		fault = model.Problem{Line: links[0].line, Reason: err.Error()}
	}
	return p, id, fault
}

func (u *upgrade) readTable(r *rule, p *claims.Doc, id string, table label) {
	position, _ := strconv.Atoi(table.text)
	section, found := p.FindSection(id)
	switch {
	case !found:
		r.file.refuse(table.line, p.NoHeading(id).Error(), "the table's cells fill the steps, so mend the Docs: line first")
	case position < 1 || position > len(p.Tables(section)):
		r.file.refuse(table.line, fmt.Sprintf("no table %s in %s", table.text, p.Target(section)), "")
	default:
		for _, unit := range p.Tables(section)[position-1].Units() {
			r.claims = append(r.claims, r.readRow(p, unit, table.line, u.clients))
		}
	}
}

func (r *rule) quoteText() string {
	var lines []string
	for _, l := range named(r.description, feature.QuoteLabel) {
		lines = append(lines, l.text)
	}
	return strings.Join(lines, "\n")
}

// readQuote finds the marks of a quote. One that has drifted has them too, as the feature words it.
func (r *rule) readQuote(p *claims.Doc) *claim {
	c, text, finder := &claim{rule: r, page: p}, r.quoteText(), p.Quotes
	marks, lines := findMarks(text, p.Source), named(r.description, feature.QuoteLabel)
	if len(lines) == 0 {
		return c
	}
	signed := unmark(text, marks, finder.Open, finder.Close)
	c.quote, c.Text = unmark(text, marks, "", ""), finder.Read(signed)
	if found := finder.Locate(signed, finder.Whole()); len(found) > 0 {
		c.Text = finder.Rendered(found[0])
		// Emphasis may render otherwise once the brackets beside it are gone.
		if !slices.Contains(finder.Locate(c.quote, finder.Whole()), found[0]) {
			c.quote = p.Write(found[0])
		}
		wrapped := quote.Wrap(strings.FieldsSeq(strings.Join(c.quote, " ")))
		if len(marks) > 0 && finder.Rows(c.quote) == nil && slices.Contains(finder.Locate(wrapped, finder.Whole()), found[0]) {
			c.quote = wrapped
		}
	}
	c.Code = finder.Spans(feature.Quote{Lines: c.quote}.Coded(finder.Open, finder.Close), c.Text)
	spans := finder.Spans(signed, c.Text)
	for i, m := range marks {
		line := lines[strings.Count(text[:m.close], "\n")].line
		if len(spans) != len(marks) || spans[i].Start == spans[i].End {
			r.file.refuse(line, fmt.Sprintf("the mark <%s> has no text that the page shows", m.name), "")
			break
		}
		if !slices.Contains(c.names, m.name) {
			c.names = append(c.names, m.name)
		}
		c.addMark(m.name, spans[i], line)
	}
	slices.SortStableFunc(c.marks, func(a, b mark) int { return cmp.Compare(a.Start, b.Start) })
	return c
}

// readRow makes a mark of each cell of a row, or of each item in it.
func (r *rule) readRow(p *claims.Doc, unit, line int, clients []string) *claim {
	at := quote.Passage{First: unit, End: unit + 1}
	text := p.Quotes.Map(at)
	c := &claim{rule: r, page: p, quote: p.Write(at), Map: text, row: unit, names: p.ColumnNames(unit)}
	for i, found := range p.Cells(unit) {
		whole := quote.Shift(found.Range, len(c.Text)-len(p.Units[unit].Text))
		name := c.names[i]
		c.cells = append(c.cells, cell{whole, name, found.Text})
		meant := slices.ContainsFunc(r.meanings(), func(m meaning) bool { return m.name == name })
		items := listItems(c.Text, whole)
		isOther := func(item page.Range) bool {
			if meant {
				return c.valuesOf(name, c.words(item)) == nil
			}
			return !tie.IsClient(c.words(item), clients) && !slices.Contains(c.Code, item)
		}
		if meant && !isOther(whole) || slices.ContainsFunc(items, isOther) {
			items = []page.Range{whole}
		}
		for _, item := range items {
			c.addMark(name, item, line)
		}
	}
	return c
}

// listSeparator is what parted the items of a cell.
var listSeparator = regexp.MustCompile(`,? (?:and|or) |, `)

func listItems(text string, whole page.Range) (items []page.Range) {
	start := whole.Start
	for _, at := range listSeparator.FindAllStringIndex(text[whole.Start:whole.End], -1) {
		items = append(items, page.Range{Start: start, End: whole.Start + at[0]})
		start = whole.Start + at[1]
	}
	return append(items, page.Range{Start: start, End: whole.End})
}

func (c *claim) addMark(name string, at page.Range, line int) {
	c.marks = append(c.marks, mark{cell{at, name, c.words(at)}, line, c.valuesOf(name, c.words(at))})
}

func (c *claim) values() []tie.Term {
	return tie.Values(c.Text, c.Code, nil, c.rule.file.upgrade.clients)
}

// place gives the line of a row on its page.
func (c *claim) place() string { return fmt.Sprintf("%s:%d", c.page.Path, c.page.Units[c.row].Line) }

// words gives part of the claim's text as a reader sees it.
func (c *claim) words(r page.Range) string {
	if strings.HasPrefix(c.Text, "|") {
		return strings.ReplaceAll(c.Text[r.Start:r.End], `\|`, "|")
	}
	return c.Text[r.Start:r.End]
}

// meanings lists the Rule's Means: lines, and then the Feature's, which they outrank.
func (r *rule) meanings() (all []meaning) {
	for _, l := range slices.Concat(named(r.description, meansLabel), meansLines(r.file.description)) {
		if m, ok := parseMeaning(l.text); ok {
			all = append(all, m)
		} else {
			r.file.refuse(l.line, "Means: line cannot be read", "write it as Means: <name> TEXT = VALUE")
		}
	}
	return all
}

// valuesOf gives what some words put in the place of a name.
func (c *claim) valuesOf(name, text string) []string {
	meant := false
	for _, m := range c.rule.meanings() {
		if m.name == name && c.render(m.text) == text {
			return m.values
		}
		meant = meant || m.name == name
	}
	if meant || text == "" {
		return nil
	}
	return []string{text}
}

// render gives the text of a Means: or Unbound: line as the page would show it. It may be copied from there.
func (c *claim) render(text string) string {
	if literal := page.Literal(text); !strings.ContainsAny(text, "\\`*_~[<{&") || strings.Contains(c.Text, literal) {
		return literal
	}
	return c.page.Quotes.Text(text)
}
