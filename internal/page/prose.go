package page

import (
	"bytes"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// prose is running text as rendered, with white space collapsed. Its styles are flat
// runs and not a tree, so that it can be cut between sentences in the middle of one.
type prose struct {
	text    string
	runs    []run
	origins origins
	breaks  []int // the offsets in text at which a tag such as <p> ends a sentence
	// offset is where a cell or code block starts in the source. An empty one has no origins to find that from.
	offset int
}

// run is the style of a prose's text from start to the start of the next run.
type run struct {
	start int
	style
	// aside is drawn but is no part of the prose's text: words that are struck out, or an image in a title.
	// A run that has one is empty.
	aside  string
	figure *figure
}

// style is how some text is shown.
type style struct {
	emphasis, strong bool
	// code is set in a code span, inside which no sentence can end. codeTag is set between <code> tags in Markdown,
	// where a sentence can.
	code, codeTag bool
	// Words that are struck or hidden are no part of the text. The struck ones are still drawn.
	struck, hidden bool
	link           string
}

// span is part of a prose's text.
type span struct {
	*prose
	start, end int
}

// inCodeOrFigure reports whether a byte of the text is in a code span or a figure, where no sentence ends.
func (p *prose) inCodeOrFigure(at int) bool {
	r := &p.runs[p.runAt(at)]
	return r.code || r.figure != nil
}

// figureAt gives the figure that holds a byte of the text, if there is one.
func (p *prose) figureAt(at int) *figure {
	if at >= len(p.text) {
		return nil
	}
	return p.runs[p.runAt(at)].figure
}

func (p *prose) all() span { return span{p, 0, len(p.text)} }

// runAt gives the index of the run that holds a byte of the text.
func (p *prose) runAt(at int) int {
	return sort.Search(len(p.runs), func(i int) bool { return p.runs[i].start > at }) - 1
}

// each visits the runs of a span with their text. An aside goes with the text after it.
func (s span) each(visit func(run, string)) {
	first := max(0, s.runAt(s.start-1))
	for i := first; i < len(s.runs) && s.runs[i].start <= s.end; i++ {
		r, end := s.runs[i], len(s.text)
		if i+1 < len(s.runs) {
			end = s.runs[i+1].start
		}
		from, to := max(r.start, s.start), min(end, s.end)
		switch {
		case from < to:
			visit(r, s.text[from:to])
		case r.aside != "" && r.start >= s.start && (r.start < s.end || s.end == len(s.text)):
			visit(r, "")
		}
	}
}

// has reports whether the span has a character of some class outside its figures.
func (s span) has(class func(rune) bool) (found bool) {
	s.each(func(r run, text string) { found = found || r.figure == nil && strings.ContainsFunc(text, class) })
	return found
}

func isVisible(r rune) bool { return !unicode.IsSpace(r) }

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

// origins map rendered text to the source, in the order of the text.
type origins []origin

// origin is a stretch of text and its source. If the two are equally long they match byte for byte.
// If not, as with an entity or an escape, every byte of the text stands for the whole of the source.
type origin struct{ text, source Range }

func (o origin) verbatim() bool { return o.text.End-o.text.Start == o.source.End-o.source.Start }

func (list *origins) add(text, source Range) {
	next := origin{text, source}
	if n := len(*list); n > 0 {
		if last := &(*list)[n-1]; last.source.End == source.Start && last.verbatim() && next.verbatim() {
			last.text.End, last.source.End = text.End, source.End
			return
		}
	}
	*list = append(*list, next)
}

// of gives the source of one byte of the text. There must be at least one origin.
func (list origins) of(at int) Range {
	o := list[sort.Search(len(list)-1, func(i int) bool { return list[i].text.End > at })]
	if !o.verbatim() {
		return o.source
	}
	start := min(o.source.Start+at-o.text.Start, o.source.End-1)
	return Range{start, start + 1}
}

// Literal gives text that is already rendered in the form of a sentence's Unit.Text.
func Literal(text string) string { return literal(text).text }

func literal(text string) *prose {
	w := writer{text: make([]byte, 0, len(text))}
	w.literal(text, 0, style{})
	return w.finish()
}

// writer makes prose, a character at a time.
type writer struct {
	// title is true for a heading, label or caption. Those are never quoted, so their text leaves figures out.
	title bool
	// raw is every character of a title, with all white space and hidden words, as heading ids need them.
	raw []byte

	prose  prose
	text   []byte
	struck []byte // words that are struck out, and not yet in a run

	// White space is held back until the next character, so that a stretch of it becomes one space or none.
	space      bool
	spaceStyle style
	spaceFrom  Range
}

// finish gives what was written.
func (w *writer) finish() *prose {
	w.flushStruck()
	made := w.prose
	made.text = string(w.text)
	return &made
}

// literal adds text that stands at an offset in the source just as it is shown.
func (w *writer) literal(text string, offset int, s style) {
	for at := 0; at < len(text); {
		at += w.letter(text[at:], offset+at, s)
	}
}

// letter adds the first character of text, and gives the number of bytes that it took. A letter with combining
// accents, as macOS may store it, is added in its composed form (NFC).
func (w *writer) letter(text string, offset int, s style) int {
	if text[0] < utf8.RuneSelf && (len(text) == 1 || text[1] < utf8.RuneSelf) {
		w.add(rune(text[0]), byteAt(offset), s)
		return 1
	}
	length := norm.NFC.NextBoundaryInString(text, true)
	for _, r := range norm.NFC.String(text[:length]) {
		w.add(r, Range{offset, offset + length}, s)
	}
	return length
}

// addSpace adds white space that stands for something else, such as the end of a line.
func (w *writer) addSpace(offset int, s style) { w.add(' ', byteAt(offset), s) }

// addFigure adds a figure, if it is not nil, and the part of the source that it stands for.
func (w *writer) addFigure(f *figure, from Range, s style) {
	if f == nil || s.struck || s.hidden || w.title && !f.isImage {
		return
	}
	w.flushStruck()
	f.markup, s.code, s.codeTag = Literal(f.markup), false, false
	if w.title {
		w.prose.runs = append(w.prose.runs, run{start: len(w.text), style: s, aside: f.markup, figure: f})
		return
	}
	w.flushSpace(rune(f.markup[0]))
	at := len(w.text)
	w.prose.runs = append(w.prose.runs, run{start: at, style: s, figure: f})
	w.text = append(w.text, f.markup...)
	w.prose.origins.add(Range{at, len(w.text)}, from)
}

// add takes a character, and the part of the source that it stands for.
func (w *writer) add(r rune, from Range, s style) {
	if unicode.IsControl(r) && !unicode.IsSpace(r) {
		r = utf8.RuneError
	}
	if w.title {
		w.raw = utf8.AppendRune(w.raw, r)
	}
	if s.hidden {
		return
	}
	if s.struck {
		w.struck = utf8.AppendRune(w.struck, r)
		if !unicode.IsSpace(r) {
			return
		}
		s = style{} // the space still parts the words on either side
	}
	if unicode.IsSpace(r) {
		if w.space {
			s.code, from = s.code && w.spaceStyle.code, w.spaceFrom
		}
		w.space, w.spaceStyle, w.spaceFrom = true, s, from
		return
	}
	w.flushStruck()
	w.flushSpace(r)
	w.put(r, from, s)
}

func (w *writer) flushStruck() {
	if len(w.struck) == 0 {
		return
	}
	if words := bytes.TrimSpace(w.struck); len(words) > 0 {
		w.prose.runs = append(w.prose.runs, run{start: len(w.text), style: style{struck: true}, aside: string(words)})
	}
	w.struck = w.struck[:0]
}

// flushSpace writes pending white space, except between characters of a script
// that has no spaces, where it only comes from wrapping.
func (w *writer) flushSpace(next rune) {
	last, size := utf8.DecodeLastRune(w.text)
	if w.space && size > 0 && (!unspaced(last) || !unspaced(next)) {
		w.put(' ', w.spaceFrom, w.spaceStyle)
	}
	w.space = false
}

func (w *writer) put(r rune, from Range, s style) {
	at, runs := len(w.text), w.prose.runs
	if n := len(runs); n == 0 || runs[n-1].style != s || runs[n-1].aside != "" || runs[n-1].figure != nil {
		w.prose.runs = append(runs, run{start: at, style: s})
	}
	w.text = utf8.AppendRune(w.text, r)
	w.prose.origins.add(Range{at, len(w.text)}, from)
}

// unspaced reports whether a character is Chinese or Japanese, or their punctuation.
func unspaced(r rune) bool {
	return r >= 0x3001 && (r <= 0x30FF || r >= 0xFF01 && r <= 0xFF9F || unicode.Is(unicode.Han, r))
}
