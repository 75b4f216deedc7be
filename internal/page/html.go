package page

import (
	"fmt"
	"html"
	"net/url"
	"slices"
	"strings"
)

// Hooks let a caller add its own markup to a page. Any may be nil. An index is into
// Page.Units. What a hook returns is trusted as HTML, except for Link.
type Hooks struct {
	// Sentence is given a sentence's HTML, which may hold links, and returns what stands in its place.
	Sentence func(index int, html string) string
	// Row is given a row's <td> elements and returns the whole <tr>.
	Row func(index int, cells string) string
	// Code returns the whole of a code block, and must escape the unit's text itself.
	Code func(index int, unit Unit) string
	// Link rewrites a link's target. An empty or unsafe result leaves the link's text alone.
	Link func(target string) string
	// Image gives the address to load an image from. With none, the image is named in brackets.
	Image func(source string) string
	// After returns what follows a paragraph, table, code block or outermost list, given its units.
	After func(indexes []int) string
	// OmitTitle leaves out the heading that opens the page with its title, but keeps its id.
	OmitTitle bool
}

// HTML draws the page. All of its text is escaped and none of its tags pass through.
// Links are relative, http, https or mailto.
// The classes used are admonition, admonition-TYPE, admonition-title, tab-label,
// image, table, code-title, and align-left, align-center and align-right.
func (p *Page) HTML(hooks Hooks) string {
	r := &renderer{page: p, hooks: hooks}
	blocks := p.blocks
	if hooks.OmitTitle && len(blocks) > 0 && blocks[0].Kind == HeadingBlock && blocks[0].Number == 1 {
		r.printf("<span id=\"%s\"></span>\n", html.EscapeString(blocks[0].Name))
		blocks = blocks[1:]
	}
	r.blocks(blocks)
	return r.out.String()
}

type renderer struct {
	page   *Page
	hooks  Hooks
	out    strings.Builder
	inList bool
}

func (r *renderer) printf(format string, args ...any) { fmt.Fprintf(&r.out, format, args...) }

func (r *renderer) blocks(blocks []*Block) {
	for _, b := range blocks {
		r.block(b)
		holds := b.Kind == ParagraphBlock || b.Kind == TableBlock || b.Kind == CodeBlock || b.Kind == ListBlock
		if holds && !r.inList && b.First < b.End && r.hooks.After != nil {
			indexes := make([]int, b.End-b.First)
			for i := range indexes {
				indexes[i] = b.First + i
			}
			r.out.WriteString(r.hooks.After(indexes))
		}
	}
}

func (r *renderer) block(b *Block) {
	switch b.Kind {
	case ParagraphBlock:
		if b.Tight {
			r.printf("%s\n", r.paragraph(b))
		} else {
			r.printf("<p>%s</p>\n", r.paragraph(b))
		}
	case HeadingBlock:
		r.printf("<h%d id=\"%s\">%s</h%[1]d>\n", b.Number, html.EscapeString(b.Name), r.span(b.Text.all()))
	case CodeBlock:
		r.code(b.First)
	case TableBlock:
		r.table(b)
	case ListBlock:
		outer := r.inList
		r.inList = true
		if b.Ordered {
			r.container(fmt.Sprintf(`<ol start="%d">`, b.Number), b, "</ol>")
		} else {
			r.container("<ul>", b, "</ul>")
		}
		r.inList = outer
	case ItemBlock:
		r.container("<li>", b, "</li>")
	case QuoteBlock:
		r.container("<blockquote>", b, "</blockquote>")
	case AdmonitionBlock:
		r.container(fmt.Sprintf(`<div class="admonition admonition-%s" role="note"><p class="admonition-title">%s</p>`,
			html.EscapeString(b.Name), r.span(b.Text.all())), b, "</div>")
	case LabelBlock:
		r.printf("<p class=\"tab-label\">%s</p>\n", r.span(b.Text.all()))
	case RuleBlock:
		r.printf("<hr>\n")
	}
}

func (r *renderer) container(open string, b *Block, closing string) {
	r.printf("%s\n", open)
	r.blocks(b.Children)
	r.printf("%s\n", closing)
}

func (r *renderer) paragraph(b *Block) string {
	if b.First == b.End {
		return r.span(b.Text.all())
	}
	var out strings.Builder
	at := 0
	for index := b.First; index < b.End; index++ {
		s := r.page.Units[index].span
		if at < s.start {
			out.WriteString(r.span(span{b.Text, at, s.start}))
		}
		sentence := r.span(s)
		if r.hooks.Sentence != nil {
			sentence = r.hooks.Sentence(index, sentence)
		}
		out.WriteString(sentence)
		at = s.end
	}
	if at < len(b.Text.text) {
		out.WriteString(r.span(span{b.Text, at, len(b.Text.text)}))
	}
	return out.String()
}

func (r *renderer) code(index int) {
	u := r.page.Units[index]
	if r.hooks.Code != nil {
		r.out.WriteString(r.hooks.Code(index, u))
		return
	}
	if u.Title != "" {
		r.printf("<p class=\"code-title\">%s</p>\n", html.EscapeString(u.Title))
	}
	r.printf("<pre><code>%s</code></pre>\n", html.EscapeString(u.Text))
}

func (r *renderer) table(b *Block) {
	cells := func(tag string, row []*Prose) string {
		var out strings.Builder
		for i, cell := range row {
			class := ""
			if b.alignments[i] != "" {
				class = fmt.Sprintf(` class="align-%s"`, b.alignments[i])
			}
			fmt.Fprintf(&out, "<%s%s>%s</%[1]s>", tag, class, r.span(cell.all()))
		}
		return out.String()
	}
	r.printf("<div class=\"table\"><table>\n<thead><tr>%s</tr></thead>\n<tbody>\n", cells("th", b.head))
	for index := b.First; index < b.End; index++ {
		row := cells("td", r.page.Units[index].cells)
		if r.hooks.Row != nil {
			r.printf("%s\n", r.hooks.Row(index, row))
		} else {
			r.printf("<tr>%s</tr>\n", row)
		}
	}
	r.printf("</tbody>\n</table></div>\n")
}

// span draws text with every element closed, even where the span cuts a style or link.
func (r *renderer) span(s span) string {
	var out, pending strings.Builder
	link := ""
	flush := func() {
		if target := r.target(link); target != "" {
			fmt.Fprintf(&out, `<a href="%s">%s</a>`, html.EscapeString(target), pending.String())
		} else {
			out.WriteString(pending.String())
		}
		pending.Reset()
	}
	s.each(func(piece run, text string) {
		if piece.Link != link {
			flush()
			link = piece.Link
		}
		pending.WriteString(r.styled(piece, text))
	})
	flush()
	return out.String()
}

// ImageSources lists the addresses of the page's images, as it writes them.
func (p *Page) ImageSources() (sources []string) {
	p.HTML(Hooks{Image: func(source string) string {
		sources = append(sources, source)
		return ""
	}})
	return sources
}

// figure draws an image that can be loaded. It names any other, and shows a figure of another kind as its markup.
func (r *renderer) figure(f *Figure) string {
	if !f.isImage {
		return `<span class="image">` + html.EscapeString(f.Markup) + "</span>"
	}
	if r.hooks.Image != nil {
		if address := r.hooks.Image(f.source); address != "" {
			return fmt.Sprintf(` <img src="%s" alt="%s"> `, html.EscapeString(address), html.EscapeString(f.description))
		}
	}
	return ` <span class="image">[` + html.EscapeString(strings.TrimSuffix("image: "+f.description, ": ")) + "]</span>"
}

func (r *renderer) styled(piece run, text string) string {
	switch {
	case piece.Struck:
		return " <del>" + html.EscapeString(piece.aside) + "</del> "
	case piece.figure != nil:
		return r.figure(piece.figure)
	}
	text = html.EscapeString(text)
	wrap := func(on bool, tag string) {
		if on {
			text = "<" + tag + ">" + text + "</" + tag + ">"
		}
	}
	wrap(piece.Code || piece.CodeTag, "code")
	wrap(piece.Emphasis, "em")
	wrap(piece.Strong, "strong")
	return text
}

// target gives the address that a link may have, or nothing.
func (r *renderer) target(link string) string {
	if link != "" && r.hooks.Link != nil {
		link = r.hooks.Link(link)
	}
	link = strings.TrimSpace(link)
	parsed, err := url.Parse(link)
	if err != nil || !slices.Contains([]string{"", "http", "https", "mailto"}, parsed.Scheme) {
		return ""
	}
	return link
}
