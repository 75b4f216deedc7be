package page

import "sort"

// Prose is running text as rendered, with white space collapsed. Its styles are flat
// runs and not a tree, so that it can be cut between sentences in the middle of one.
type Prose struct {
	text    string
	runs    []run
	origins origins
	breaks  []int // where markup ends a sentence
	// offset is the place in the source of a table cell, which has no origins when it is empty.
	offset int
}

// run is the style of a prose's text from start to the start of the next run.
type run struct {
	start int
	Style
	// aside makes it a run without text: it is words that are struck out, or an image in a title.
	aside  string
	figure *Figure
}

// Style is how some text is shown.
type Style struct {
	Emphasis, Strong bool
	// Code is a code span, in which no sentence ends. CodeTag is one in which a sentence may.
	Code, CodeTag bool
	// Struck and Hidden words are no part of the text. The struck ones are still drawn.
	Struck, Hidden bool
	Link           string
}

// span is part of a prose's text.
type span struct {
	*Prose
	start, end int
}

// Text is the prose as rendered.
func (p *Prose) Text() string { return p.text }

// Truncate keeps the first bytes of the text.
func (p *Prose) Truncate(length int) {
	p.runs, p.text = p.runs[:p.runAt(length-1)+1], p.text[:length]
}

// solidAt reports whether a byte of the text is in a code span or a figure, where no sentence ends.
func (p *Prose) solidAt(at int) bool {
	r := &p.runs[p.runAt(at)]
	return r.Code || r.figure != nil
}

// figureAt gives the figure that holds a byte of the text, if there is one.
func (p *Prose) figureAt(at int) *Figure {
	if at >= len(p.text) {
		return nil
	}
	return p.runs[p.runAt(at)].figure
}

func (p *Prose) all() span { return span{p, 0, len(p.text)} }

// runAt gives the index of the run that holds a byte of the text.
func (p *Prose) runAt(at int) int {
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
