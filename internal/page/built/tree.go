package built

import (
	"bytes"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"verifydocs/internal/page"
)

// The parser's tree has no places in it. So the parser is given a copy of the source in which
// some tags have their offset as an attribute, and each text is replaced by its range, as "(START END)".

const offsetAttribute = "verify-docs-offset"

var placedTags = strings.Fields("a h1 h2 h3 h4 h5 h6 pre svg td th tr")

// placer makes that copy, a token at a time, so that it knows how far the parser has come.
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

// places reports whether the tag just read needs its offset. A figure does, and an icon has no content.
func (p *placer) places(name string) bool {
	if page.MayBeIcon(name) {
		return strings.HasPrefix(strings.TrimLeft(p.source[p.at:], " \t\n"), "</")
	}
	return slices.Contains(placedTags, name) || page.Draws(name) || isCustom(name)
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

func (r *reader) parse(within page.Range) (*html.Node, *page.Refusal) {
	tokenizer := html.NewTokenizer(strings.NewReader(r.source[within.Start:within.End]))
	p := &placer{source: r.source, tokenizer: tokenizer, at: within.Start}
	document, err := html.Parse(p)
	if err != nil { // the parser has no other reason to fail
		return nil, &page.Refusal{Line: r.Line(p.at - 1), Reason: "elements are nested more than 512 deep"}
	}
	return document, nil
}

// offsetOf gives the offset of a placed tag, or that of the last text if the parser supplied the element.
func (r *reader) offsetOf(n *html.Node) int {
	if offset, err := strconv.Atoi(attribute(n, offsetAttribute)); err == nil {
		r.at = offset
	}
	return r.at
}

// A piece is some text and its source, which is as long unless it is an entity.
type piece struct {
	text string
	from page.Range
}

var entity = regexp.MustCompile(`^&#?[0-9A-Za-z]{1,32};?`)

// pieces yields the text of a text node. White space that stands alone takes the place of the text before it.
func (r *reader) pieces(n *html.Node) iter.Seq[piece] {
	return func(yield func(piece) bool) {
		for part := range strings.SplitSeq(n.Data, ")") {
			space, numbers, _ := strings.Cut(part, "(")
			for i := range len(space) {
				if !yield(piece{space[i : i+1], page.Range{Start: r.at, End: r.at + 1}}) {
					return
				}
			}
			first, last, _ := strings.Cut(numbers, " ")
			start, _ := strconv.Atoi(first)
			end, _ := strconv.Atoi(last)
			for end = min(end, len(r.source)); start < end; {
				next := r.pieceAt(max(0, start), end)
				start, r.at = next.from.End, next.from.End-1
				if !yield(next) {
					return
				}
			}
		}
	}
}

func (r *reader) pieceAt(start, end int) piece {
	text := r.source[start:end]
	if text[0] == '&' {
		written := entity.FindString(text)
		if shown := html.UnescapeString(written); shown != written {
			return piece{shown, page.Range{Start: start, End: start + len(written)}}
		}
	}
	if next := strings.IndexByte(text[1:], '&'); next >= 0 {
		text = text[:1+next]
	}
	return piece{text, page.Range{Start: start, End: start + len(text)}}
}
