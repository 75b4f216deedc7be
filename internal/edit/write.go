package edit

import (
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/page"
	"verifydocs/internal/phrase"
	"verifydocs/internal/quote"
	"verifydocs/internal/value"
)

// write gives the lines of a quote of a passage with marks, or none if no lines would be read back as just that.
func write(p *claims.Page, at quote.Passage, w wording) []string {
	plain := p.Write(at)
	if len(w.marks) == 0 || plain == nil {
		return plain
	}
	parts := []page.Range{{End: len(w.text)}}
	if u := p.Units[at.First]; u.Kind == page.Row {
		parts = []page.Range{{End: len(u.Header)}, {Start: len(w.text) - len(u.Text), End: len(w.text)}}
	}
	// The most readable form comes first.
	for _, style := range []style{{escaped: brackets, inCode: true}, {escaped: special}} {
		var lines []string
		for _, part := range parts {
			lines = append(lines, style.markdown(w, part))
		}
		if len(parts) == 1 {
			lines = quote.Wrap(strings.SplitSeq(lines[0], " "))
		}
		for i := range lines {
			lines[i] = strings.ReplaceAll(lines[i], noBreak, " ")
		}
		if readsBack(p, at, w, lines) {
			return lines
		}
	}
	return nil
}

// style is a way to write marks in Markdown.
type style struct {
	escaped *regexp.Regexp
	// inCode puts a mark on part of a code span inside its backticks, and leaves a figure as it is.
	inCode bool
}

var (
	brackets = regexp.MustCompile(`[\[\]]`)
	special  = regexp.MustCompile("\\\\\\||[\\\\`*_~\\[\\]<{&]")
)

// noBreak stands for a space inside a mark until the lines are wrapped. No page's text has it.
const noBreak = "\n"

func (s style) markdown(w wording, part page.Range) string {
	var out strings.Builder
	marks := slices.DeleteFunc(slices.Clone(w.marks), func(m mark) bool { return !within(m.Range, part) })
	s.part(&out, w, part, marks, false)
	return out.String()
}

// part writes some of the text with the marks in it. Inside backticks it is verbatim.
func (s style) part(out *strings.Builder, w wording, part page.Range, marks []mark, verbatim bool) {
	groups := outermost(marks)
	for at := part.Start; at < part.End; {
		next := part.End
		if len(groups) > 0 {
			next = groups[0][0].Start
		}
		code, isCode := w.firstOf(value.Code, at, part.End)
		figure, isFigure := w.firstOf(value.Figure, at, part.End)
		isCode = isCode && !verbatim
		switch {
		case isCode && code.Start == at && s.inCode && len(groups) > 0 && holdsWhole(code, groups):
			var inside strings.Builder
			var held []mark
			for ; len(groups) > 0 && within(groups[0][0].Range, code); groups = groups[1:] {
				held = append(held, groups[0]...)
			}
			s.part(&inside, w, code, held, true)
			out.WriteString(page.CodeSpan(inside.String()))
			at = code.End
		case next == at:
			m := groups[0][0]
			var inside strings.Builder
			s.part(&inside, w, m.Range, groups[0][1:], verbatim)
			marked := inside.String()
			for _, name := range m.names {
				marked = "[" + marked + "](<" + name + ">)"
			}
			out.WriteString(strings.ReplaceAll(marked, " ", noBreak))
			at, groups = m.End, groups[1:]
		case isCode && code.Start == at:
			next = min(next, code.End)
			out.WriteString(page.CodeSpan(w.text[at:next]))
			at = next
		case isFigure && figure.Start == at:
			next = min(next, figure.End)
			out.WriteString(s.escape(w.text[at:next], s.inCode))
			at = next
		default:
			if isCode {
				next = min(next, code.Start)
			}
			if isFigure {
				next = min(next, figure.Start)
			}
			text := s.escape(w.text[at:next], verbatim)
			if strings.HasSuffix(text, "!") && !verbatim && len(groups) > 0 && next == groups[0][0].Start {
				text = text[:len(text)-1] + "&#33;" // or the mark would be an image
			}
			out.WriteString(text)
			at = next
		}
	}
}

// holdsWhole reports whether the first mark is a proper part of a code span, and no mark crosses the span's end.
func holdsWhole(code page.Range, groups [][]mark) bool {
	crosses := func(g []mark) bool { return overlaps(g[0].Range, code) && !within(g[0].Range, code) }
	return groups[0][0].Range != code && within(groups[0][0].Range, code) && !slices.ContainsFunc(groups, crosses)
}

// firstOf gives the first stretch of a kind of value between two offsets.
func (w wording) firstOf(kind value.Kind, start, end int) (page.Range, bool) {
	for _, v := range w.values {
		if v.Kind == kind && overlaps(v.Range, page.Range{Start: start, End: end}) {
			return page.Range{Start: max(start, v.Start), End: min(end, v.End)}, true
		}
	}
	return page.Range{}, false
}

func (s style) escape(text string, verbatim bool) string {
	if verbatim {
		return text
	}
	return s.escaped.ReplaceAllStringFunc(text, func(found string) string {
		if found == `\|` { // a row's text has this escape already
			return found
		}
		return `\` + found
	})
}

// readsBack reports whether check would find the lines at the passage, with just these marks.
func readsBack(p *claims.Page, at quote.Passage, w wording, lines []string) bool {
	source := "Feature: F\nRule: R\n" + feature.QuoteLabel + " " + strings.Join(lines, "\n"+feature.QuoteLabel+" ")
	rules := feature.Parse("", source, phrase.NewBook(nil), nil).Rules
	if len(rules) != 1 {
		return false
	}
	written, finder := rules[0].Quote, p.Quotes
	signed := written.Marked(finder.Open, finder.Close)
	spans := finder.Spans(signed, w.text)
	found := finder.Locate(signed, finder.Within(p.Units[at.First].Section))
	if len(spans) != len(written.Marks) || !slices.Equal(found, []quote.Passage{at}) {
		return false
	}
	count := 0
	for _, m := range w.marks {
		count += len(m.names)
	}
	for i, read := range written.Marks {
		isIt := func(m mark) bool { return m.Range == spans[i] && slices.Contains(m.names, read.Name) }
		if !slices.ContainsFunc(w.marks, isIt) || hasMarkSyntax(p, read.Name) {
			return false
		}
	}
	return count == len(spans)
}
