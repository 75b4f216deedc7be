package page

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

// The tree from html.Parse has no source positions. So the parser is given a copy of the source in which
// some tags have their offset as an attribute, and each text is replaced by its range, as "(START END)".

const offsetAttribute = "verify-docs-offset"

var placedTags = strings.Fields("a h1 h2 h3 h4 h5 h6 img pre svg td th tr")

// placer is a reader of that copy. It makes a token at a time, so that it knows the offset at which the parser fails.
type placer struct {
	source    string
	tokenizer *html.Tokenizer
	at, texts int
	out       bytes.Buffer
}

func (p *placer) Read(into []byte) (int, error) {
	if p.out.Len() == 0 && !p.next() {
		return 0, io.EOF
	}
	return p.out.Read(into)
}

func (p *placer) next() bool {
	kind := p.tokenizer.Next()
	start := p.at
	p.at += len(p.tokenizer.Raw())
	raw := p.source[start:p.at]
	switch kind {
	case html.ErrorToken:
		return false
	case html.TextToken:
		p.text(raw, start)
	case html.StartTagToken, html.SelfClosingTagToken:
		if kind == html.SelfClosingTagToken { // as <title/> in SVG
			p.tokenizer.NextIsNotRawText()
		}
		if name, _ := p.tokenizer.TagName(); p.places(string(name)) {
			fmt.Fprintf(&p.out, `<%s %s="%d" `, name, offsetAttribute, start)
			raw = raw[len("<")+len(name):]
		}
		fallthrough
	default:
		p.out.WriteString(raw)
	}
	return true
}

// places reports whether the tag just read needs its offset. Whatever may be a figure does. Common tags such as <span>
// are figures only when they are empty, so only then do they get one.
func (p *placer) places(name string) bool {
	if slices.Contains(iconTags, name) {
		return strings.HasPrefix(strings.TrimLeft(p.source[p.at:], " \t\n"), "</")
	}
	return slices.Contains(placedTags, name) || slices.Contains(embeddingTags, name) || isCustom(name)
}

func (p *placer) text(raw string, start int) {
	// The parser copies a text each time that it joins another to it. A comment keeps them apart.
	if p.texts++; p.texts%64 == 0 {
		p.out.WriteString("<!---->")
	}
	if strings.Trim(raw, " \t\n\f") == "" { // white space has rules of its own, as between the rows of a table
		p.out.WriteString(raw)
	} else {
		fmt.Fprintf(&p.out, "(%d %d)", start, p.at)
	}
}

// parse reads part of the source as a browser does.
func (r *htmlReader) parse(within Range) *html.Node {
	tokenizer := html.NewTokenizer(strings.NewReader(r.Source[within.Start:within.End]))
	p := &placer{source: r.Source, tokenizer: tokenizer, at: within.Start}
	document, err := html.Parse(p)
	if err != nil { // the parser has no other reason to fail
		panic(&exceededLimit{p.at - 1, "elements are nested more than 512 deep"})
	}
	return document
}

// offsetOf gives the offset of a placed tag, or that of the last text if the parser supplied the element.
func (r *htmlReader) offsetOf(n *html.Node) int {
	if offset, err := strconv.Atoi(attribute(n, offsetAttribute)); err == nil {
		r.at = offset
	}
	return r.at
}

var htmlEntity = regexp.MustCompile(`^&#?[0-9A-Za-z]{1,32};?`)

// eachText looks up the ranges in a text node, and visits their text in pieces. A piece is either one entity, or text
// that equals its source. White space between tags has no range, so it gets the position of the text before it.
func (r *htmlReader) eachText(n *html.Node, visit func(text string, from Range)) {
	for part := range strings.SplitSeq(n.Data, ")") {
		space, numbers, _ := strings.Cut(part, "(")
		for i := range len(space) {
			visit(space[i:i+1], byteAt(r.at))
		}
		first, last, _ := strings.Cut(numbers, " ")
		start, _ := strconv.Atoi(first)
		end, _ := strconv.Atoi(last)
		for start, end = max(0, start), min(end, len(r.Source)); start < end; start = r.at + 1 {
			text, length := firstText(r.Source[start:end])
			r.at = start + length - 1
			visit(text, Range{start, start + length})
		}
	}
}

// firstText decodes the entity that source starts with, or else takes the text up to the next "&". The length is that
// of the source it used.
func firstText(source string) (text string, length int) {
	if source[0] == '&' {
		written := htmlEntity.FindString(source)
		if shown := html.UnescapeString(written); shown != written {
			return shown, len(written)
		}
	}
	plain, _, _ := strings.Cut(source[1:], "&")
	return source[:1+len(plain)], 1 + len(plain)
}
