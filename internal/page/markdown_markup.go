package page

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// markup is a tag, a comment, an expression or an attribute list: source that is not shown as text.
type markup struct {
	offset, length      int
	name                string // the name of an HTML or JSX tag
	template            string // the name of a template's tag
	arguments           []byte // all that follows the name
	closing, closed     bool   // </a> and <a />
	comment, expression bool
	// listedID is the id in an attribute list, and contents is true for kramdown's {:toc}.
	listedID string
	contents bool
}

var (
	tagStart      = regexp.MustCompile(`^<(/?)([A-Za-z][\w.-]*)?[\s/>]`)
	tagAttribute  = regexp.MustCompile(`([\w:.-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\{\{[^}]*\}\}|\{[^}]*\})|(\S+)))?`)
	liquidComment = regexp.MustCompile(`^\{%-?\s*comment\s*-?%\}`)
	// templatedValue opens an attribute's value, up to the end of a template's tag, which may hold quotation marks.
	templatedValue = regexp.MustCompile(`^(?:[^"'{<>]*(?:\{\{[^{}]*\}\}|\{%[^{}]*%\}))+`)
	// includingComment is replaced with a file by VitePress, or by a plugin of MkDocs.
	includingComment = regexp.MustCompile(`^<!--\s*(?:@include:|codeinclude)`)
	voidTags         = strings.Fields("area base br col embed hr img input link meta source track wbr")
	// blockTags end a sentence even in the middle of a line.
	blockTags = strings.Fields("Admonition Details TabItem Tabs blockquote dd details div dl dt " +
		"figcaption h1 h2 h3 h4 h5 h6 li ol p pre section summary table td th tr ul")
)

func (m markup) end() int { return m.offset + m.length }

// attribute gives the value of a tag's or a shortcode's attribute, unless that is an expression.
func (m markup) attribute(name string) string {
	for _, match := range tagAttribute.FindAllSubmatch(m.arguments, -1) {
		if string(match[1]) == name && match[4] == nil {
			return string(bytes.Join(match[2:], nil))
		}
	}
	return ""
}

// attributes gives a tag's attributes, with entities resolved, and with whole expressions however their braces nest.
func (m markup) attributes() (all []html.Attribute) {
	new(scanner).attributes(slices.Concat(m.arguments, []byte(">")), 0, func(key, written []byte) {
		value := string(written)
		if strings.HasPrefix(value, `"`) || strings.HasPrefix(value, "'") {
			value = html.UnescapeString(value[1 : len(value)-1])
		} else if !strings.HasPrefix(value, "{") {
			value = html.UnescapeString(value)
		}
		all = append(all, html.Attribute{Key: string(key), Val: value})
	})
	return all
}

// element gives the tag as an element, for deciding whether it conceals its content. Besides the real attributes, it
// has anything that looks like one inside a JSX spread or a template's tag, since that may hide the content too.
func (m markup) element() element {
	e := element{name: elementName(m.name), attributes: m.attributes()}
	for _, match := range tagAttribute.FindAllSubmatch(m.arguments, -1) {
		e.attributes = append(e.attributes, html.Attribute{Key: string(match[1]), Val: string(bytes.Join(match[2:], nil))})
	}
	return e
}

// elementName gives an HTML element's name in lower case. One in mixed case is a component's, and stays.
func elementName(name string) string {
	if name == strings.ToUpper(name) {
		return strings.ToLower(name)
	}
	return name
}

// opens reports whether the markup is a tag that a closing tag must follow.
func (m markup) opens() bool {
	return m.name != "" && !m.closing && !m.closed && !slices.Contains(voidTags, elementName(m.name))
}

var (
	// plainComponents only style the words that they wrap, or link them, as long as they have only plainAttributes.
	plainComponents = slices.Concat(noteShortcodes, strings.Fields("abbr box code danger em fragment highlight "+
		"important kbd link mark small span strong template term text"))
	plainAttributes = strings.Fields("class classname color hidden href id key rel size style target title to type")
	// notHTML are names that package atom knows, but that are not HTML elements.
	notHTML = strings.Fields("icon image svg")
	// controlTags decide what a template writes, and write nothing themselves.
	controlTags = strings.Fields("assign capture case elif else elsif for if set unless when")
	imageTags   = strings.Fields("figure img")
)

// figure gives what a reader sees of the markup within running text, or nil. rest is the source after it.
func (m markup) figure(written string, rest []byte) *figure {
	switch {
	case m.closing && m.template != "":
		return nil
	case m.expression, slices.Contains(imageTags, m.template),
		m.template != "" && m.suppliesText() && !slices.Contains(controlTags, m.template):
		return &figure{markup: written}
	case m.name == "" || slices.Contains(blockTags, m.name) && !slices.Contains(iconTags, m.name):
		return nil
	}
	// Whatever its name, an element that strikes out or hides itself is no figure.
	e := m.element()
	if struck, _ := e.conceals(); struck || e.hidesItself() {
		return nil
	}
	e.attributes, e.empty = m.attributes(), !m.opens() || m.closerLength(rest) > 0
	isHTML := atom.Lookup([]byte(e.name)) != 0 && !slices.Contains(notHTML, e.name)
	isPlain := slices.Contains(plainComponents, strings.ToLower(e.name))
	isUnusual := func(a html.Attribute) bool { return !slices.Contains(plainAttributes, strings.ToLower(a.Key)) }
	switch {
	case m.closing && (isHTML || isPlain):
		return nil
	case m.closing:
		return closingTag(m.name)
	case isHTML:
		return e.figure()
	case isPlain && !e.empty && !slices.ContainsFunc(e.attributes, isUnusual):
		return nil
	}
	// A word in angle brackets, as in List<String> or <your topic>, is no component: nothing closes it.
	closed := e.empty || bytes.Contains(rest[:min(len(rest), maxTemplateTag)], []byte("</"+m.name))
	if !closed && !bytes.Contains(m.arguments, []byte("=")) {
		return nil
	}
	e.name = m.name
	return e.tag()
}

// closerLength is given the source after the tag. If the element is empty, it gives the length up to the end of the
// closing tag, and otherwise 0. White space counts as empty, except in a <span>, which highlighters put around spaces.
func (m markup) closerLength(source []byte) int {
	spaces := 0
	if m.name != "span" {
		spaces = util.TrimLeftSpaceLength(source)
	}
	if closer := "</" + m.name + ">"; m.opens() && bytes.HasPrefix(source[spaces:], []byte(closer)) {
		return spaces + len(closer)
	}
	return 0
}
