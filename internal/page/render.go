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
	for _, draw := range p.parts {
		draw(r)
	}
	return r.out.String()
}

// ImageSources lists the addresses of the page's images, as it writes them.
func (p *Page) ImageSources() (sources []string) {
	p.HTML(Hooks{Image: func(source string) string {
		sources = append(sources, source)
		return ""
	}})
	return sources
}

func (b *builder) draw(part func(*renderer)) { b.parts = append(b.parts, part) }

// drawTag draws a fixed piece of HTML on a line of its own. The tag must not come from the page.
func (b *builder) drawTag(tag string) { b.draw(func(r *renderer) { r.printf("%s\n", tag) }) }

// drawUnits draws the block that holds the units added since first. Outside a list, it then calls the After hook.
func (b *builder) drawUnits(first int, part func(r *renderer, units []int)) {
	end, inList := len(b.Units), b.openLists > 0
	b.draw(func(r *renderer) {
		var units []int
		for unit := first; unit < end; unit++ {
			units = append(units, unit)
		}
		part(r, units)
		if units != nil && !inList && r.hooks.After != nil {
			r.out.WriteString(r.hooks.After(units))
		}
	})
}

// drawElement draws an element around the blocks that content adds.
func (b *builder) drawElement(name string, content func()) {
	b.drawTag("<" + name + ">")
	content()
	b.drawTag("</" + name + ">")
}

// drawList is drawElement for a list.
func (b *builder) drawList(ordered bool, start int, items func()) {
	opening, closing, first := "<ul>", "</ul>", len(b.Units)
	if ordered {
		opening, closing = fmt.Sprintf(`<ol start="%d">`, start), "</ol>"
	}
	b.drawTag(opening)
	b.openLists++
	items()
	b.openLists--
	b.drawUnits(first, func(r *renderer, _ []int) { r.printf("%s\n", closing) })
}

// openAdmonition draws the start of a note, warning or the like. The title is read only when the page is drawn, so the
// caller may still overwrite it.
func (b *builder) openAdmonition(kind string, title *prose) {
	b.draw(func(r *renderer) {
		r.printf(`<div class="admonition admonition-%s" role="note">`, html.EscapeString(strings.ToLower(kind)))
		r.printf("<p class=\"admonition-title\">%s</p>\n", r.span(title.all()))
	})
}

func (b *builder) closeAdmonition() { b.drawTag("</div>") }

// defaultTitle gives the title of an admonition that has only a type.
func defaultTitle(kind string) string { return strings.ToUpper(kind[:1]) + strings.ToLower(kind[1:]) }

// drawLabel draws the label of a tab, or a caption.
func (b *builder) drawLabel(label *prose) {
	b.draw(func(r *renderer) { r.printf("<p class=\"tab-label\">%s</p>\n", r.span(label.all())) })
}

type renderer struct {
	page  *Page
	hooks Hooks
	out   strings.Builder
}

func (r *renderer) printf(format string, args ...any) { fmt.Fprintf(&r.out, format, args...) }

func (r *renderer) heading(level int, id string, title *prose, opensPage bool) {
	if opensPage && r.hooks.OmitTitle {
		r.printf("<span id=\"%s\"></span>\n", html.EscapeString(id))
	} else {
		r.printf("<h%d id=\"%s\">%s</h%[1]d>\n", level, html.EscapeString(id), r.span(title.all()))
	}
}

func (r *renderer) paragraph(p *prose, tight bool, units []int) {
	var out strings.Builder
	at := 0
	for _, index := range units {
		s := r.page.Units[index].span
		out.WriteString(r.span(span{p, at, s.start}))
		sentence := r.span(s)
		if r.hooks.Sentence != nil {
			sentence = r.hooks.Sentence(index, sentence)
		}
		out.WriteString(sentence)
		at = s.end
	}
	if at < len(p.text) || units == nil {
		out.WriteString(r.span(span{p, at, len(p.text)}))
	}
	if tight {
		r.printf("%s\n", out.String())
	} else {
		r.printf("<p>%s</p>\n", out.String())
	}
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

func (r *renderer) table(head []*prose, alignments []string, units []int) {
	cells := func(tag string, row []*prose) string {
		var out strings.Builder
		for i, cell := range row {
			class := ""
			if alignments[i] != "" {
				class = fmt.Sprintf(` class="align-%s"`, alignments[i])
			}
			fmt.Fprintf(&out, "<%s%s>%s</%[1]s>", tag, class, r.span(cell.all()))
		}
		return out.String()
	}
	r.printf("<div class=\"table\"><table>\n<thead><tr>%s</tr></thead>\n<tbody>\n", cells("th", head))
	for _, index := range units {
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
		if piece.link != link {
			flush()
			link = piece.link
		}
		pending.WriteString(r.styled(piece, text))
	})
	flush()
	return out.String()
}

// figure draws an image that can be loaded. It names any other, and shows a figure of another kind as its markup.
func (r *renderer) figure(f *figure) string {
	if !f.isImage {
		return `<span class="image">` + html.EscapeString(f.markup) + "</span>"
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
	case piece.struck:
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
	wrap(piece.code || piece.codeTag, "code")
	wrap(piece.emphasis, "em")
	wrap(piece.strong, "strong")
	return text
}

// target gives the href for a link, or nothing if its scheme is unsafe or the Link hook drops it.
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
