package page

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
)

// A Figure is something in running text that a reader sees and that is not words: an image, an icon, a checkbox, or
// the tag of a component or shortcode. It stands in the text as its markup, so a quote must hold it.
type Figure struct {
	// Markup is in one form, however the page spells it. Read as Markdown, it gives the same figure again.
	Markup string
	// Opens is true of a tag that wraps the words after it.
	Opens bool

	isImage             bool
	source, description string
}

// Image is the figure of an image, in any syntax.
func Image(description, source string) Figure {
	description = Literal(description)
	markup := "![" + special.ReplaceAllString(description, `\$0`) + "](" + abridge(inAddress.Replace(source)) + ")"
	return Figure{Markup: markup, isImage: true, source: source, description: description}
}

// inAddress encodes what Markdown would not read as part of an image's address.
var inAddress = strings.NewReplacer(" ", "%20", "\n", "%20", "\t", "%20", "(", "%28", ")", "%29",
	"<", "%3C", ">", "%3E", `\`, "%5C")

// Checkbox is the figure of a checkbox, in any syntax.
func Checkbox(checked bool) Figure {
	if checked {
		return Figure{Markup: "[x]"}
	}
	return Figure{Markup: "[ ]"}
}

// Digest is a short text that changes when some other does.
func Digest(text string) string { return fmt.Sprintf("%.4x", sha256.Sum256([]byte(text))) }

// abridge shortens a value that no one would want in a quote, such as the data of an image.
func abridge(value string) string {
	const longest, kept = 200, 30
	if len(value) <= longest {
		return value
	}
	return strings.ToValidUTF8(value[:kept], "") + "~" + Digest(value)
}

// Element is an element of HTML, or a component.
type Element struct {
	// Name is in lower case, unless it is a component's.
	Name       string
	Attributes []Attribute
	// Empty is true if nothing stands between its tags, or if it has only one.
	Empty bool
}

// Attribute is an attribute of an Element. The Value of a JSX expression has its braces, and a spread has no Name.
type Attribute struct{ Name, Value string }

var (
	// embedding elements draw something of their own in place of their content.
	embedding = strings.Fields("audio canvas embed iframe input meter object progress source video")
	// iconic elements are drawn by a style sheet when they are empty.
	iconic = strings.Fields("b div em i span")
)

// Draws reports whether an element of HTML is a figure whatever it holds.
func Draws(name string) bool { return name == "img" || slices.Contains(embedding, name) }

// MayBeIcon reports whether an element of HTML can be a figure when it is empty.
func MayBeIcon(name string) bool { return slices.Contains(iconic, name) }

// Figure gives that of an element of HTML which draws something: an image, an icon, a control or a medium.
func (e Element) Figure() (_ Figure, is bool) {
	switch kind := strings.ToLower(e.value("type")); {
	case e.Name == "img":
		return Image(e.value("alt"), cmp.Or(e.value("src"), e.value("data-src"), e.value("srcset"))), true
	case e.Name == "input" && kind == "checkbox" && !strings.HasPrefix(e.value("checked"), "{"):
		return Checkbox(e.has("checked") || e.has("defaultChecked")), true
	case slices.Contains(embedding, e.Name):
		e.Empty = true
		return e.Tag(), kind != "hidden"
	case MayBeIcon(e.Name) && e.Empty:
		isAnchor := e.Name != "i" && e.has("id")
		return e.Tag(), !isAnchor && slices.ContainsFunc(e.Attributes, Attribute.matters)
	}
	return Figure{}, false
}

// Tag gives the element's opening tag as a figure, with its attributes in order.
func (e Element) Tag() Figure {
	var attributes []string
	for _, a := range e.Attributes {
		if a.matters() {
			attributes = append(attributes, " "+a.String())
		}
	}
	slices.Sort(attributes)
	markup := "<" + e.Name + strings.Join(attributes, "")
	if e.Empty {
		return Figure{Markup: markup + " />"}
	}
	return Figure{Markup: markup + ">", Opens: true}
}

// ClosingTag is the figure that ends what an [Element.Tag] wraps.
func ClosingTag(name string) Figure { return Figure{Markup: "</" + name + ">"} }

func (e Element) index(name string) int {
	return slices.IndexFunc(e.Attributes, func(a Attribute) bool { return strings.EqualFold(a.Name, name) })
}

func (e Element) has(name string) bool { return e.index(name) >= 0 }

func (e Element) value(name string) string {
	if i := e.index(name); i >= 0 {
		return e.Attributes[i].Value
	}
	return ""
}

// matters is false of an attribute that changes nothing on the screen, or that a framework adds to scope its styles.
func (a Attribute) matters() bool {
	return a.Name != "aria-hidden" && !strings.HasPrefix(a.Name, "data-v-") && !strings.HasPrefix(a.Name, "data-astro-")
}

// String is the attribute as a tag has it.
func (a Attribute) String() string {
	switch {
	case a.Name == "" || a.Value == "":
		return a.Name + a.Value
	case strings.HasPrefix(a.Value, "{") && strings.HasSuffix(a.Value, "}"):
		return a.Name + "=" + a.Value
	}
	return a.Name + `="` + abridge(strings.NewReplacer("&", "&amp;", `"`, "&quot;").Replace(a.Value)) + `"`
}

// Figures lists the markup of the figures in a sentence, or in a row's header and cells, in order.
func (p *Page) Figures(unit int) (all []string) {
	u := &p.Units[unit]
	if u.Kind == Sentence {
		return u.span.figures()
	}
	for _, cell := range slices.Concat(u.head, u.cells) {
		all = append(all, cell.all().figures()...)
	}
	return all
}

// FiguresOf is Figures for some Markdown, as [Page.Text] renders it.
func (p *Page) FiguresOf(markdown string) []string { return p.inline(markdown).all().figures() }

func (s span) figures() (all []string) {
	s.each(func(r run, text string) {
		if r.figure != nil && text != "" {
			all = append(all, text)
		}
	})
	return all
}

// FindFigures gives the ranges of some figures in a rendered text. It passes over those that the text lacks.
func FindFigures(text string, figures []string) (ranges []Range) {
	done := 0
	for _, markup := range figures {
		if strings.HasPrefix(text, "|") {
			markup = escapePipes(markup)
		}
		if at := strings.Index(text[done:], markup); at >= 0 {
			done += at + len(markup)
			ranges = append(ranges, Range{done - len(markup), done})
		}
	}
	return ranges
}

// WithoutFigures gives a rendered text with spaces in the place of each byte of some figures.
func WithoutFigures(text string, figures []string) string {
	if len(figures) == 0 {
		return text
	}
	blanked := []byte(text)
	for _, r := range FindFigures(text, figures) {
		copy(blanked[r.Start:], strings.Repeat(" ", r.End-r.Start))
	}
	return string(blanked)
}

// Words is a unit's Text [WithoutFigures].
func (p *Page) Words(unit int) string {
	u := &p.Units[unit]
	if u.Kind == Sentence {
		return WithoutFigures(u.Text, u.span.figures())
	}
	var figures []string
	for _, cell := range u.cells {
		figures = append(figures, cell.all().figures()...)
	}
	return WithoutFigures(u.Text, figures)
}
