package quote

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"verifydocs/internal/page"
)

// signsFor picks a pair of rare brackets that a page lacks. They are punctuation,
// so that emphasis beside one renders as it does beside the bracket of a link.
func signsFor(source string) (open, close string) {
	for _, first := range []rune{'\u2e55', '\u2e57', '\u2e59', '\u2e5b', '\u2e22', '\u2e24'} {
		open, close = string(first), string(first+1)
		if !strings.Contains(source, open) && !strings.Contains(source, close) {
			break
		}
	}
	return open, close
}

// unsigned gives rendered text without the signs.
func (p *Finder) unsigned(text string) string {
	if !strings.Contains(text, p.Open) {
		return text
	}
	return page.Literal(strings.NewReplacer(p.Open, "", p.Close, "").Replace(text))
}

// Read renders a quote that may not be on the page, in the form of [Finder.Rendered].
func (p *Finder) Read(quote []string) string {
	if rows := p.Rows(quote); rows != nil {
		return strings.Join(rows, " ")
	}
	return p.Running(quote)
}

// FiguresIn gives the ranges of a quote's figures in text, which is the quote as rendered.
func (p *Finder) FiguresIn(quote []string, text string) []page.Range {
	ranges := p.findFigures(quote, text)
	for _, at := range checkbox.FindAllStringIndex(text, -1) {
		ranges = append(ranges, page.Range{Start: at[0], End: at[1]})
	}
	return ranges
}

// checkbox is one in a quote, which has no list to tell it from text.
var checkbox = regexp.MustCompile(`\[[ x]\]`)

// findFigures is FiguresIn without the checkboxes. It passes over the figures that the text lacks.
func (p *Finder) findFigures(quote []string, text string) (ranges []page.Range) {
	done := 0
	for _, markup := range p.FiguresOf(strings.ReplaceAll(strings.Join(quote, " "), `\|`, "|")) {
		if markup = p.unsigned(markup); strings.HasPrefix(text, "|") {
			markup = strings.ReplaceAll(markup, "|", `\|`)
		}
		if at := strings.Index(text[done:], markup); at >= 0 {
			done += at + len(markup)
			ranges = append(ranges, page.Range{Start: done - len(markup), End: done})
		}
	}
	return ranges
}

// Spans finds the parts of a quote that stand between signs, in the order in which they end.
// They are ranges of text, which is the quote as rendered. A part that renders as nothing is missing.
func (p *Finder) Spans(quote []string, text string) []page.Range {
	if spans, ok := p.align(strings.Join(p.signedRows(quote), " "), text); ok {
		return spans
	}
	for _, read := range readings {
		if spans, ok := p.align(read(p, quote), text); ok {
			return spans
		}
	}
	return nil
}

// align walks through two texts that differ only in signs and spaces, if they do.
func (p *Finder) align(signed, text string) (spans []page.Range, ok bool) {
	var starts []int
	at := 0
	for _, r := range signed {
		next := len(text) - len(strings.TrimLeft(text[at:], " "))
		switch sign := string(r); {
		case r == ' ':
		case sign == p.Open:
			starts = append(starts, next)
		case sign == p.Close && len(starts) > 0:
			spans = append(spans, page.Range{Start: min(at, starts[len(starts)-1]), End: at})
			starts = starts[:len(starts)-1]
		case strings.HasPrefix(text[next:], sign):
			at = next + utf8.RuneLen(r)
		default:
			return nil, false
		}
	}
	return spans, at == len(text)
}

// Shift moves a range.
func Shift(r page.Range, by int) page.Range {
	return page.Range{Start: r.Start + by, End: r.End + by}
}

// Map is the old name of page.Excerpt, until its callers have switched.
type Map = page.Excerpt

// Map gives a passage of sentences, or one row after its header.
func (p *Finder) Map(at Passage) page.Excerpt { return p.Quoted(at.First, at.End) }
