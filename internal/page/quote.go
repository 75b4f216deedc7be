package page

import (
	"regexp"
	"strings"
)

// Text renders Markdown as running text, in the form of a sentence's Unit.Text. A quote is Markdown, whatever the
// format of its page. Reference links resolve as they do on the page.
func (p *Page) Text(markdown string) string { return p.inline(markdown).text }

// FiguresOf lists the markup of the figures in some Markdown, as [Page.Text] renders it.
func (p *Page) FiguresOf(markdown string) (all []string) {
	for _, r := range p.inline(markdown).runs {
		if r.figure != nil {
			all = append(all, r.figure.markup)
		}
	}
	return all
}

// RowText renders one line of a Markdown table in the form of a row's Unit.Text.
func (p *Page) RowText(line string) string {
	line = strings.TrimPrefix(strings.TrimSpace(line), "|")
	var cells []*prose
	start := 0
	for at := 0; at <= len(line); at++ {
		if at == len(line) && start < at || at < len(line) && line[at] == '|' && (at == 0 || line[at-1] != '\\') {
			cells = append(cells, p.inline(unescapePipes(line[start:at])))
			start = at + 1
		}
	}
	return rowText(cells)
}

// Quote writes units as lines of Markdown that Text or RowText render back to them:
// one line for consecutive sentences, or the header and the row for a single row.
func (p *Page) Quote(first, end int) []string {
	if u := p.Units[first]; u.Kind == Row {
		cell := func(c *prose) string { return p.quote([]span{c.all()}) }
		return []string{joinCells(u.head, cell), joinCells(u.cells, cell)}
	}
	var spans []span
	for _, u := range p.Units[first:end] {
		spans = append(spans, u.span)
	}
	return []string{p.quote(spans)}
}

var (
	backticks = regexp.MustCompile("`+")
	special   = regexp.MustCompile("[\\\\`*_~\\[\\]<{&]")
)

func escapeMarkdown(text string) string { return special.ReplaceAllString(text, `\$0`) }

// quote prefers the most readable form that renders back to the same text.
func (p *Page) quote(spans []span) string {
	write := func(piece func(run, string) string) string {
		var out strings.Builder
		for _, s := range spans {
			out.WriteByte(' ')
			s.each(func(r run, text string) { out.WriteString(piece(r, text)) })
		}
		return out.String()[1:]
	}
	want := Literal(write(func(_ run, text string) string { return text }))
	for _, plain := range []func(string) string{strings.Clone, escapeMarkdown} {
		quote := write(func(r run, text string) string {
			if r.code && text != "" {
				return CodeSpan(text)
			}
			if r.figure != nil {
				return text
			}
			return plain(text)
		})
		if p.Text(quote) == want {
			return quote
		}
	}
	return escapeMarkdown(want)
}

// CodeSpan writes code as a Markdown span, whatever backticks it holds.
func CodeSpan(code string) string {
	fence := "`"
	for _, ticks := range backticks.FindAllString(code, -1) {
		fence = max(fence, ticks+"`")
	}
	if len(fence) > 1 {
		code = " " + code + " "
	}
	return fence + code + fence
}
