package page

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Writer makes prose, a character at a time.
type Writer struct {
	// Title is true for a heading or the like, which no quote holds. Its figures are no part of its text.
	Title bool

	prose  Prose
	text   []byte
	raw    []byte
	struck []byte // words that are struck out, and not yet in a run

	space      bool // white space is pending
	spaceStyle Style
	spaceFrom  Range
}

// NewWriter makes room for about size bytes of text.
func NewWriter(size int) *Writer {
	return &Writer{text: make([]byte, 0, size), raw: make([]byte, 0, size)}
}

// Prose gives what was written.
func (w *Writer) Prose() *Prose {
	w.flushStruck()
	prose := w.prose
	prose.text = string(w.text)
	return &prose
}

// Raw gives every character that was written, with all white space and hidden words, as heading ids need them.
func (w *Writer) Raw() string { return string(w.raw) }

// Literal adds text that stands at an offset in the source just as it is shown.
func (w *Writer) Literal(text string, offset int, s Style) {
	for at := 0; at < len(text); {
		at += w.Letter(text[at:], offset+at, s)
	}
}

// Letter is Literal for the first character of some text, and gives its length there. A letter
// whose accents are stored apart, as macOS may store them, is added as the one character that it shows.
func (w *Writer) Letter(text string, offset int, s Style) int {
	if text[0] < utf8.RuneSelf && (len(text) == 1 || text[1] < utf8.RuneSelf) {
		w.Add(rune(text[0]), Range{offset, offset + 1}, s)
		return 1
	}
	length := norm.NFC.NextBoundaryInString(text, true)
	for _, r := range norm.NFC.String(text[:length]) {
		w.Add(r, Range{offset, offset + length}, s)
	}
	return length
}

// Space adds white space that stands for something else, such as the end of a line.
func (w *Writer) Space(offset int, s Style) { w.Add(' ', Range{offset, offset + 1}, s) }

// Break ends a sentence, whatever the punctuation.
func (w *Writer) Break() { w.prose.breaks = append(w.prose.breaks, len(w.text)) }

// Figure adds a figure, and the part of the source that it stands for.
func (w *Writer) Figure(f Figure, from Range, s Style) {
	if s.Struck || s.Hidden || w.Title && !f.isImage {
		return
	}
	w.flushStruck()
	f.Markup, s.Code, s.CodeTag = Literal(f.Markup), false, false
	if w.Title {
		w.prose.runs = append(w.prose.runs, run{start: len(w.text), Style: s, aside: f.Markup, figure: &f})
		return
	}
	w.flushSpace(rune(f.Markup[0]))
	at := len(w.text)
	w.prose.runs = append(w.prose.runs, run{start: at, Style: s, figure: &f})
	w.text = append(w.text, f.Markup...)
	w.prose.origins.add(Range{at, len(w.text)}, from)
}

// Add takes a character, and the part of the source that it stands for.
func (w *Writer) Add(r rune, from Range, s Style) {
	if unicode.IsControl(r) && !unicode.IsSpace(r) {
		r = utf8.RuneError
	}
	w.raw = utf8.AppendRune(w.raw, r)
	if s.Hidden {
		return
	}
	if s.Struck {
		w.struck = utf8.AppendRune(w.struck, r)
		if !unicode.IsSpace(r) {
			return
		}
		s = Style{} // the space still parts the words on either side
	}
	if unicode.IsSpace(r) {
		if w.space {
			s.Code, from = s.Code && w.spaceStyle.Code, w.spaceFrom
		}
		w.space, w.spaceStyle, w.spaceFrom = true, s, from
		return
	}
	w.flushStruck()
	w.flushSpace(r)
	w.put(r, from, s)
}

func (w *Writer) flushStruck() {
	if len(w.struck) == 0 {
		return
	}
	if words := bytes.TrimSpace(w.struck); len(words) > 0 {
		w.prose.runs = append(w.prose.runs, run{start: len(w.text), Style: Style{Struck: true}, aside: string(words)})
	}
	w.struck = w.struck[:0]
}

// flushSpace writes pending white space, except between characters of a script
// that has no spaces, where it only comes from wrapping.
func (w *Writer) flushSpace(next rune) {
	last, size := utf8.DecodeLastRune(w.text)
	if w.space && size > 0 && (!unspaced(last) || !unspaced(next)) {
		w.put(' ', w.spaceFrom, w.spaceStyle)
	}
	w.space = false
}

func (w *Writer) put(r rune, from Range, s Style) {
	at, runs := len(w.text), w.prose.runs
	if n := len(runs); n == 0 || runs[n-1].Style != s || runs[n-1].aside != "" || runs[n-1].figure != nil {
		w.prose.runs = append(runs, run{start: at, Style: s})
	}
	w.text = utf8.AppendRune(w.text, r)
	w.prose.origins.add(Range{at, len(w.text)}, from)
}

// unspaced reports whether a character is Chinese or Japanese, or their punctuation.
func unspaced(r rune) bool {
	return r >= 0x3001 && (r <= 0x30FF || r >= 0xFF01 && r <= 0xFF9F || unicode.Is(unicode.Han, r))
}
