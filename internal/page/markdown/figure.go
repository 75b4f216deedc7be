package markdown

import (
	"bytes"
	"html"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html/atom"

	"verifydocs/internal/page"
)

var (
	// plainComponents only style the words that they wrap, or link them, as long as they have only plainAttributes.
	plainComponents = slices.Concat(noteShortcodes, strings.Fields("abbr box code danger em fragment highlight "+
		"important kbd link mark small span strong template term text"))
	plainAttributes = strings.Fields("class classname color hidden href id key rel size style target title to type")
	// notHTML are names that package atom knows from elsewhere.
	notHTML = strings.Fields("icon image svg")
	// controlTags decide what a template writes, and write nothing themselves.
	controlTags = strings.Fields("assign capture case elif else elsif for if set unless when")
	imageTags   = strings.Fields("figure img")
)

// figure gives what a reader sees of some markup within running text, if anything. rest is the source after it.
func (m markup) figure(written, rest []byte) (_ page.Figure, is bool) {
	switch {
	case m.template != "":
		seen := m.supplies() && !slices.Contains(controlTags, m.template) || slices.Contains(imageTags, m.template)
		return page.Figure{Markup: string(written)}, seen && !m.closing
	case m.expression:
		return page.Figure{Markup: string(written)}, true
	case m.name == "" || slices.Contains(blockTags, m.name) && !page.MayBeIcon(m.name):
		return page.Figure{}, false
	}
	name := elementName(m.name)
	// Whatever its name, an element that strikes out or hides itself is no figure.
	struck, _ := m.conceals()
	if _, hidden := page.Conceals("", m.eachAttribute); struck || hidden {
		return page.Figure{}, false
	}
	isHTML := atom.Lookup([]byte(name)) != 0 && !slices.Contains(notHTML, name)
	isPlain := slices.Contains(plainComponents, strings.ToLower(name))
	if m.closing {
		return page.ClosingTag(m.name), !isHTML && !isPlain
	}
	e := page.Element{Name: name, Attributes: m.elementAttributes(), Empty: !m.opens() || m.closerLength(rest) > 0}
	if isHTML {
		return e.Figure()
	}
	says := func(a page.Attribute) bool { return !slices.Contains(plainAttributes, strings.ToLower(a.Name)) }
	if isPlain && !e.Empty && !slices.ContainsFunc(e.Attributes, says) {
		return page.Figure{}, false
	}
	// A word in angle brackets, as in List<String> or <your topic>, is no component: nothing closes it.
	closed := e.Empty || bytes.Contains(rest[:min(len(rest), maxTemplateTag)], []byte("</"+m.name))
	e.Name = m.name
	return e.Tag(), closed || bytes.Contains(m.attributes, []byte("="))
}

// closerLength measures some source up to the end of the tag's closing tag, if only spaces stand before that.
// A highlighter's span around a space is not empty.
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

var attributeName = regexp.MustCompile(`^[\w:.-]+`)

// elementAttributes reads the attributes of a tag, with whole expressions, however their braces nest.
func (m markup) elementAttributes() (all []page.Attribute) {
	text := bytes.TrimSuffix(m.attributes, []byte("/"))
	for {
		if text = bytes.TrimLeft(text, " \t\n/"); len(text) == 0 {
			return all
		}
		a := page.Attribute{Name: string(attributeName.Find(text))}
		rest, hasValue := bytes.CutPrefix(util.TrimLeftSpace(text[len(a.Name):]), []byte("="))
		if text = util.TrimLeftSpace(rest); len(text) > 0 && (hasValue || a.Name == "") {
			a.Value, text = cutValue(text)
		}
		all = append(all, a)
	}
}

// cutValue reads the attribute's value that opens some text. It takes one byte at least.
func cutValue(text []byte) (value string, rest []byte) {
	var s scanner
	if text[0] == '{' {
		length := max(1, s.expression(text))
		return string(text[:length]), text[length:]
	}
	length := max(1, s.value(text, 0))
	if value = string(text[:length]); length > 1 && (text[0] == '"' || text[0] == '\'') {
		value = value[1 : length-1]
	}
	return html.UnescapeString(value), text[length:]
}
