package claims

import (
	"regexp"
	"strings"

	"verifydocs/internal/page"
	"verifydocs/internal/quote"
)

var markdownSign = regexp.MustCompile("[\\\\`*_~\\[\\]<{&]")

// Markdown writes some of the claim's text as a title or an Unbound: line takes it.
func (c *Anchor) Markdown(r page.Range) string { return Markdown(c.finder(), c.text, r) }

// Markdown writes some of a rendered text so that a page renders it back. It escapes nothing unless it must.
func Markdown(finder *quote.Finder, text quote.Map, r page.Range) string {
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
