package upgrade

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"verifydocs/internal/lists"

	messages "github.com/cucumber/messages/go/v34"

	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/page"
	"verifydocs/internal/quote"
	"verifydocs/internal/tie"
)

// markedText is a Rule's quote, or one row of its table, with its marks. That of a Rule with only a block is empty.
type markedText struct {
	rule *rule
	page *claims.Doc
	// quote is its lines without marks, and Excerpt the same as rendered.
	quote []string
	page.Excerpt
	// row is the unit of the page, and cells are its columns, for a row of a table.
	row   int
	cells []namedWords
	names []string // of its marks, or its table's headers
	marks []*mark
	runs  []*run
}

// namedWords is a mark's words with its name, or a cell with its header.
type namedWords struct {
	page.Range // of the rendered text
	name, text string
}

// mark is words that fill a name: a mark of a quote, or a cell of a row or an item in it.
type mark struct {
	namedWords
	line   int
	values []string // what it puts in the steps; nil if its name has Means: lines, but none for these words
}

// isTranslated reports whether a Means: line turns the mark's words into others.
func (m *mark) isTranslated() bool { return !slices.Equal(m.values, []string{m.text}) }

// readTexts reads a Rule's quote or table rows, and lists the runs that they give it. It leaves the Rule with no texts
// if it is in today's format. A page that cannot be read is a fault only if the Rule seems to have marks.
func (r *rule) readTexts() {
	tables := r.labels(feature.TableLabel)
	fillsTable := len(tables) > 0 && slices.ContainsFunc(r.templates(), func(t template) bool {
		return anyName.MatchString(textOf(r.stepsOf(t)))
	})
	r.marked = len(r.labels(meansLabel)) > 0
	switch p, id, link, err := r.openPage(); {
	case err != nil && (r.marked || fillsTable || markEnd.MatchString(r.labelText(feature.QuoteLabel))):
		r.file.refuse(link, err.Error(), "its marks cannot be read without the page")
	case fillsTable:
		r.readTable(p, id, tables[0])
	case err == nil && (len(tables) == 0 || r.marked):
		r.texts = []*markedText{r.readQuote(p)}
	}
	if len(r.texts) == 0 {
		return
	}
	r.listRuns()
	r.marked = r.marked || len(namesUsed(runsOf(r.texts))) > 0 || len(tables) == 0 && len(r.texts[0].marks) > 0
	if !r.marked && (len(tables) > 0 || slices.ContainsFunc(r.scenarios, r.texts[0].isCurrent)) {
		r.texts = nil
	}
}

var anyName = regexp.MustCompile(`<[^<>\s](?:[^<>\n]*[^<>\s])?>`)

// isCurrent reports whether a scenario has a quoted title or a @step tag, which only today's format has.
func (t *markedText) isCurrent(s *messages.Scenario) bool {
	_, quoted := tie.Quote{Text: t.Text}.Unquote(s.Name)
	return quoted || slices.Contains(tagNames(s.Tags), feature.StepTag)
}

// openPage gives the page and the id of the section that a Rule is about, and the line that names them.
func (r *rule) openPage() (p *claims.Doc, id string, line int, err error) {
	repo, links := r.file.repo, slices.Concat(r.labels(feature.DocsLabel), r.file.links)
	if len(links) == 0 {
		return nil, "", feature.LineOf(r.Location), errors.New("claim has no Docs: line")
	}
	name, id := claims.SplitTarget(links[0].Text)
	if repo.pages[name] == nil {
		repo.pages[name], err = claims.OpenPage(repo.guide.Docs, repo.guide.Docs.Path(name))
	}
	return repo.pages[name], id, links[0].Line, err
}

func (r *rule) readTable(p *claims.Doc, id string, table feature.Label) {
	position, _ := strconv.Atoi(table.Text)
	switch section, found := p.FindSection(id); {
	case !found:
		r.file.refuse(table.Line, p.NoHeading(id).Error(), "the table's cells fill the steps, so mend the Docs: line first")
	case position < 1 || position > len(p.Tables(section)):
		r.file.refuse(table.Line, fmt.Sprintf("no table %s in %s", table.Text, p.Target(section)), "")
	default:
		for _, unit := range p.Tables(section)[position-1].Units() {
			r.texts = append(r.texts, r.readRow(p, unit, table.Line))
		}
	}
}

// readQuote finds the marks of a quote. If the quote has drifted, it takes the text from the feature.
func (r *rule) readQuote(p *claims.Doc) *markedText {
	t, source, finder := &markedText{rule: r, page: p}, r.labelText(feature.QuoteLabel), p.Quotes
	marks, lines := findMarks(source, p.Source), r.labels(feature.QuoteLabel)
	if len(lines) == 0 {
		return t
	}
	signed := unmark(source, marks, finder.Open, finder.Close)
	t.quote, t.Text = unmark(source, marks, "", ""), finder.Read(signed)
	if found := finder.Locate(signed, finder.Whole()); len(found) > 0 {
		quotesIt := func(lines []string) bool { return slices.Contains(finder.Locate(lines, finder.Whole()), found[0]) }
		t.Text = finder.Map(found[0]).Text
		if !quotesIt(t.quote) { // emphasis may render otherwise once the brackets beside it are gone
			t.quote = p.Write(found[0])
		}
		wrapped := quote.Wrap(strings.FieldsSeq(strings.Join(t.quote, " ")))
		if len(marks) > 0 && finder.Rows(t.quote) == nil && quotesIt(wrapped) {
			t.quote = wrapped
		}
	}
	t.Code = finder.Spans(feature.Quote{Lines: t.quote}.Coded(finder.Open, finder.Close), t.Text)
	spans := finder.Spans(signed, t.Text)
	for i, m := range marks {
		line := lines[strings.Count(source[:m.close], "\n")].Line
		if len(spans) != len(marks) || spans[i].Start == spans[i].End {
			r.file.refuse(line, fmt.Sprintf("the mark <%s> has no text that the page shows", m.name), "")
			break
		}
		t.names = unique(append(t.names, m.name))
		t.addMark(m.name, spans[i], line)
	}
	slices.SortStableFunc(t.marks, func(a, b *mark) int { return cmp.Compare(a.Start, b.Start) })
	return t
}

// readRow makes a mark of each cell of a row, or of each item of a cell that is a list.
func (r *rule) readRow(p *claims.Doc, unit, line int) *markedText {
	at := quote.Passage{First: unit, End: unit + 1}
	t := &markedText{rule: r, page: p, quote: p.Write(at), Excerpt: p.Quotes.Map(at), row: unit, names: p.ColumnNames(unit)}
	for i, cell := range p.Cells(unit) {
		name, whole := t.names[i], quote.Shift(cell.Range, len(t.Text)-len(p.Units[unit].Text))
		t.cells = append(t.cells, namedWords{whole, name, cell.Text})
		hasMeanings := slices.ContainsFunc(r.meanings(), func(m meaning) bool { return m.name == name })
		isNoValue := func(item page.Range) bool {
			if hasMeanings {
				return t.valuesOf(name, t.words(item)) == nil
			}
			return !tie.IsClient(t.words(item), r.file.repo.guide.Clients.Names()) && !slices.Contains(t.Code, item)
		}
		items := t.cut(whole, listSeparator, nil)
		if hasMeanings && !isNoValue(whole) || slices.ContainsFunc(items, isNoValue) {
			items = []page.Range{whole}
		}
		for _, item := range items {
			t.addMark(name, item, line)
		}
	}
	return t
}

// listSeparator separates the items of a list in the old format. Unlike [tie.Separator], it has no "nor".
var listSeparator = regexp.MustCompile(`,? (?:and|or) |, `)

// cut divides some of the text at each separator that is outside some ranges. A part may be empty.
func (t *markedText) cut(r page.Range, separator *regexp.Regexp, uncut []page.Range) (parts []page.Range) {
	start := r.Start
	for _, at := range separator.FindAllStringIndex(t.Text[r.Start:r.End], -1) {
		if found := (page.Range{Start: r.Start + at[0], End: r.Start + at[1]}); !tie.Overlaps(found, uncut...) {
			parts, start = append(parts, page.Range{Start: start, End: found.Start}), found.End
		}
	}
	return append(parts, page.Range{Start: start, End: r.End})
}

func (t *markedText) addMark(name string, at page.Range, line int) {
	t.marks = append(t.marks, &mark{namedWords{at, name, t.words(at)}, line, t.valuesOf(name, t.words(at))})
}

func (t *markedText) marksNamed(name string) []*mark {
	return lists.Filter(t.marks, func(m *mark) bool { return m.name == name })
}

func (t *markedText) whole() page.Range { return page.Range{End: len(t.Text)} }

func (t *markedText) values() []tie.Term {
	return tie.Values(t.Text, t.Code, nil, t.rule.file.repo.guide.Clients.Names())
}

// place gives the line of a row on its page.
func (t *markedText) place() string {
	return fmt.Sprintf("%s:%d", t.page.Path, t.page.Units[t.row].Line)
}

// words gives part of the text as a reader sees it.
func (t *markedText) words(r page.Range) string {
	if strings.HasPrefix(t.Text, "|") {
		return strings.ReplaceAll(t.Text[r.Start:r.End], `\|`, "|")
	}
	return t.Text[r.Start:r.End]
}

// render gives the text of a Means: or Unbound: line as the page would show it. It may be copied from there.
func (t *markedText) render(text string) string {
	if literal := page.Literal(text); !strings.ContainsAny(text, "\\`*_~[<{&") || strings.Contains(t.Text, literal) {
		return literal
	}
	return t.page.Quotes.Text(text)
}

// valuesOf gives what some words put in the place of a name.
func (t *markedText) valuesOf(name, words string) []string {
	meanings := lists.Filter(t.rule.meanings(), func(m meaning) bool { return m.name == name })
	for _, m := range meanings {
		if t.render(m.text) == words {
			return m.values
		}
	}
	if len(meanings) > 0 || words == "" {
		return nil
	}
	return []string{words}
}

// meanings lists the Rule's Means: lines, and then the Feature's, which they outrank.
func (r *rule) meanings() (all []meaning) {
	for _, l := range slices.Concat(r.labels(meansLabel), r.file.means) {
		if m, ok := parseMeaning(l.Text); ok {
			all = append(all, m)
		} else {
			r.file.refuse(l.Line, "Means: line cannot be read", "write it as Means: <name> TEXT = VALUE")
		}
	}
	return all
}

// meaning is a Means: line, which turns words of the page into values for steps.
type meaning struct {
	name, text string
	values     []string // several after "each of"
}

var (
	meaningName = regexp.MustCompile(`^<(.+?)>(\s.*)$`)
	oddSpace    = regexp.MustCompile(`[\t\p{Zs}]`)
)

func parseMeaning(line string) (m meaning, ok bool) {
	match := meaningName.FindStringSubmatch(oddSpace.ReplaceAllString(line, " "))
	if match == nil {
		return m, false
	}
	// CutOutsideCode gives an empty text if it finds no separator. The ">" tells that from a line whose text is empty.
	text, value := feature.CutOutsideCode(">"+match[2]+" ", " = ")
	text, ok = strings.CutPrefix(text, ">")
	m = meaning{match[1], strings.TrimSpace(text), []string{value}}
	if list, several := strings.CutPrefix(value, "each of "); several {
		m.values = nil
		for item := range strings.SplitSeq(list, ";") {
			m.values = append(m.values, strings.TrimSpace(item))
		}
	}
	return m, ok
}

// markSyntax is where a [TEXT](<name>) stands in a quote: the offsets of its [, of its ], and after its ).
type markSyntax struct {
	name             string
	open, close, end int
}

var (
	markEnd = regexp.MustCompile(`\]\(<([\pL_](?:[\pL\pN_ .-]*[\pL\pN_])?)>\)`)
	// pageName tells an ordinary link in angle brackets from a mark.
	pageName = regexp.MustCompile(`(?i)\.(?:mdx?|html?)$`)
)

// findMarks finds a quote's marks, in the order in which they end. If the page's source has the same ](<name>), that is
// an ordinary link.
func findMarks(quote, page string) (marks []markSyntax) {
	names := map[int]string{}
	for _, at := range markEnd.FindAllStringSubmatchIndex(quote, -1) {
		if name := quote[at[2]:at[3]]; !pageName.MatchString(name) && !strings.Contains(page, quote[at[0]:at[1]]) {
			names[at[0]] = name
		}
	}
	// span has, for each byte, the number of its code span or 0. Two brackets pair up only if theirs is the same.
	span := make([]int, len(quote))
	for i, code := range feature.CodeSpans(quote) {
		for at := code[0]; at < code[1]; at++ {
			span[at] = i + 1
		}
	}
	var opened []int
	for at := 0; at < len(quote); at++ {
		switch c := quote[at]; {
		case c == '\\' && span[at] == 0:
			at++
		case c == '[':
			opened = append(opened, at)
		case c == ']' && len(opened) > 0:
			i, name := len(opened)-1, names[at]
			for i >= 0 && span[opened[i]] != span[at] {
				i--
			}
			if i < 0 && name == "" {
				continue
			}
			if i < 0 { // the mark starts or ends in the middle of a code span
				i = len(opened) - 1
			}
			open := opened[i]
			opened = opened[:i]
			if isImage := span[open] == 0 && strings.HasSuffix(quote[:open], "!"); name != "" && !isImage {
				marks = append(marks, markSyntax{name, open, at, at + len("](<>)") + len(name)})
			}
		}
	}
	return marks
}

// unmark gives a quote's lines with the text of each mark between two signs, in place of its syntax.
func unmark(quote string, marks []markSyntax, open, close string) []string {
	pieces := make([]string, len(quote)) // what becomes of each byte
	for i := range pieces {
		pieces[i] = quote[i : i+1]
	}
	for _, m := range marks {
		clear(pieces[m.close:m.end])
		pieces[m.open], pieces[m.close] = open, close
	}
	return strings.Split(strings.Join(pieces, ""), "\n")
}
