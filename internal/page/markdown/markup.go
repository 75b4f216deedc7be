package markdown

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/util"
)

// markup is a tag, a comment, an expression or an attribute list: source that is not shown as text.
type markup struct {
	offset, length      int
	name                string // of a tag
	template            string // the name of a template's tag
	attributes          []byte
	closing, closed     bool // </a> and <a />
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

// attribute gives the value of a tag's attribute, unless that is an expression.
func (m markup) attribute(name string) string {
	for _, match := range tagAttribute.FindAllSubmatch(m.attributes, -1) {
		if string(match[1]) == name && match[4] == nil {
			return string(bytes.Join(match[2:], nil))
		}
	}
	return ""
}

// opens reports whether the markup is a tag that a closing tag must follow.
func (m markup) opens() bool {
	return m.name != "" && !m.closing && !m.closed && !slices.Contains(voidTags, elementName(m.name))
}

// isComponent reports whether the markup is the tag of a JSX component.
func (m markup) isComponent() bool { return elementName(m.name) != strings.ToLower(m.name) }

// scanner finds markup. Each search spends its budget, which keeps a
// page full of unclosed comments or tags from taking quadratic time.
type scanner struct {
	budget int
}

// scanAt reads the markup at an offset.
func (s *scanner) scanAt(source []byte, at int) (markup, bool) {
	m, ok := s.find(source[at:])
	if !ok && source[at] == '{' {
		m, ok = attributesAt(source, at)
	}
	m.offset = at
	s.budget -= m.length
	return m, ok
}

func (s *scanner) find(text []byte) (markup, bool) {
	switch {
	case len(text) < 2:
		return markup{}, false
	case bytes.HasPrefix(text, []byte("<!--")):
		m, ok := s.comment(text, "-->")
		m.expression = includingComment.Match(text[:m.length])
		return m, ok
	case text[1] == '%' && liquidComment.Match(text[:min(len(text), 64)]):
		return s.comment(text, "endcomment", "%}")
	case bytes.HasPrefix(text, []byte("{::comment}")):
		return s.comment(text, "{:/", "}")
	case text[0] == '{' && (text[1] == '{' || text[1] == '%'):
		return templateTag(text)
	case text[0] == '{':
		return s.scriptComment(text)
	case text[0] == '<':
		return s.tag(text)
	}
	return markup{}, false
}

// comment reads one that ends once each closer has come, in turn.
func (s *scanner) comment(text []byte, closers ...string) (markup, bool) {
	length := 2
	for _, closer := range closers {
		if length = s.through(text, length, closer); length == 0 {
			return markup{}, false
		}
	}
	return markup{length: length, comment: true}, true
}

// through gives the length of text up to the end of the first closer after from, or 0.
func (s *scanner) through(text []byte, from int, closer string) int {
	at := bytes.Index(text[from:], []byte(closer))
	if at < 0 {
		s.budget -= len(text)
		return 0
	}
	return from + at + len(closer)
}

func (s *scanner) scriptComment(text []byte) (markup, bool) {
	start := 1 + util.TrimLeftSpaceLength(text[1:])
	if !bytes.HasPrefix(text[start:], []byte("/*")) {
		return markup{}, false
	}
	end := s.through(text, start+2, "*/")
	if end == 0 {
		return markup{}, false
	}
	end += util.TrimLeftSpaceLength(text[end:])
	if end == len(text) || text[end] != '}' {
		s.budget -= end
		return markup{}, false
	}
	return markup{length: end + 1, comment: true}, true
}

func (s *scanner) tag(text []byte) (markup, bool) {
	match := tagStart.FindSubmatch(text[:min(len(text), 128)])
	if match == nil {
		return markup{}, false
	}
	m := markup{name: string(match[2]), closing: len(match[1]) > 0}
	start := len(match[0]) - 1
	if m.name == "" { // a JSX fragment
		m.length = start + 1
		return m, text[start] == '>'
	}
	end := s.attributesEnd(text, start)
	if end == 0 {
		return markup{}, false
	}
	m.length, m.attributes, m.closed = end+1, text[start:end], text[end-1] == '/'
	if m.opens() && (m.name == "script" || m.name == "style") {
		if length := s.through(text, end, "</"+m.name+">"); length > 0 {
			m.length, m.closed = length, true
		}
	}
	return m, true
}

// attributesEnd finds the > that ends a tag. It gives 0 for prose such as "a <b, and c> d".
func (s *scanner) attributesEnd(text []byte, at int) int {
	for at < len(text) {
		length := 0
		switch c := text[at]; {
		case c == '>':
			return at
		case c == '{':
			length = s.expression(text[at:])
		case c == '=':
			length = s.attributeValue(text[at:])
		case c == '_' || c == ':' || util.IsAlphaNumeric(c) && !util.IsNumeric(c):
			length = 1 + prefixLength(text[at+1:], func(c byte) bool {
				return util.IsAlphaNumeric(c) || strings.IndexByte("_:.-", c) >= 0
			})
		case c == '/' || util.IsSpace(c):
			length = 1
		}
		if length == 0 {
			break
		}
		at += length
	}
	s.budget -= at
	return 0
}

// attributeValue gives the length of the equals sign and value at the start of text, or 0.
func (s *scanner) attributeValue(text []byte) int {
	at := 1 + util.TrimLeftSpaceLength(text[1:])
	if at == len(text) || text[at] == '{' {
		return at
	}
	return s.value(text, at)
}

// value gives the end of the attribute's value that starts at an offset and is no expression, or 0.
func (s *scanner) value(text []byte, at int) int {
	if text[at] == '"' || text[at] == '\'' {
		computed := templatedValue.Find(text[at+1 : min(len(text), at+maxTemplateTag)])
		return s.through(text, at+1+len(computed), string(text[at]))
	}
	return at + prefixLength(text[at:], func(c byte) bool { return c != '>' && !util.IsSpace(c) })
}

// expression gives the length of the JavaScript in braces at the start of text, or 0.
func (s *scanner) expression(text []byte) int {
	depth := 0
	for at := 0; at < len(text); at++ {
		switch text[at] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				s.budget -= at
				return at + 1
			}
		case '\\':
			at++
		case '"', '\'', '`':
			at += stringLength(text[at:])
		}
	}
	s.budget -= len(text)
	return 0
}

// stringLength gives the distance to the quotation mark that closes a JavaScript
// string. It gives 0 for an apostrophe in JSX text, which nothing on its line closes.
func stringLength(text []byte) int {
	for at := 1; at < len(text) && (text[at] != '\n' || text[0] == '`'); at++ {
		switch text[at] {
		case '\\':
			at++
		case text[0]:
			return at
		}
	}
	return 0
}

func prefixLength(text []byte, in func(byte) bool) int {
	length := 0
	for length < len(text) && in(text[length]) {
		length++
	}
	return length
}
