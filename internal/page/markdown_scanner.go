package page

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/util"
)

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

// comment reads a comment that ends after each of the closers has been found, in order.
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
	// The attributes are not kept, since they would only fill memory if the tag is never closed.
	end := s.attributes(text, start, func(_, _ []byte) {})
	if end == 0 {
		return markup{}, false
	}
	m.length, m.arguments, m.closed = end+1, text[start:end], text[end-1] == '/'
	if m.opens() && (m.name == "script" || m.name == "style") {
		if length := s.through(text, end, "</"+m.name+">"); length > 0 {
			m.length, m.closed = length, true
		}
	}
	return m, true
}

// attributes visits a tag's attributes, and gives the offset of its ">". That is 0 for prose like "a <b, and c> d".
func (s *scanner) attributes(text []byte, at int, visit func(key, value []byte)) (end int) {
	for {
		at += prefixLength(text[at:], func(c byte) bool { return c == '/' || util.IsSpace(c) })
		if at < len(text) && text[at] == '>' {
			return at
		}
		key, value, length := s.attribute(text[at:])
		if length == 0 {
			s.budget -= at
			return 0
		}
		visit(key, value)
		at += length
	}
}

// attribute reads the attribute or spread that opens some text. The length is 0 if there is none.
// The value is as written, with its quotation marks or braces.
func (s *scanner) attribute(text []byte) (key, value []byte, length int) {
	inName := func(c byte) bool { return util.IsAlphaNumeric(c) || c == '_' || c == ':' || c == '.' || c == '-' }
	if len(text) > 0 && !util.IsNumeric(text[0]) && text[0] != '.' && text[0] != '-' {
		key = text[:prefixLength(text, inName)]
	}
	rest := text[len(key):]
	rest, hasValue := bytes.CutPrefix(rest[prefixLength(rest, util.IsSpace):], []byte("="))
	rest = rest[prefixLength(rest, util.IsSpace):]
	at := len(text) - len(rest)
	switch {
	case len(rest) == 0 || !hasValue && (len(key) > 0 || rest[0] != '{'):
		return key, nil, len(key)
	case rest[0] == '{':
		length = s.expression(rest)
	case rest[0] == '"' || rest[0] == '\'':
		computed := templatedValue.Find(rest[1:min(len(rest), maxTemplateTag)])
		length = s.through(rest, 1+len(computed), string(rest[0]))
	default:
		length = prefixLength(rest, func(c byte) bool { return c != '>' && !util.IsSpace(c) })
		if bytes.HasPrefix(text[at+length-1:], []byte("/>")) {
			length--
		}
		return key, rest[:length], at + length
	}
	if length == 0 {
		return nil, nil, 0
	}
	return key, rest[:length], at + length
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

// blanks gives the length of the spaces and tabs that open some text.
func blanks(text []byte) int { return len(text) - len(bytes.TrimLeft(text, " \t")) }

// moduleLength measures imports and exports, which run to a blank line outside all brackets.
func (s *scanner) moduleLength(source []byte) int {
	depth, firstBlank := 0, len(source)
	for at := 0; at < len(source); at++ {
		switch source[at] {
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		case '\\':
			at++
		case '"', '\'', '`':
			at += stringLength(source[at:])
		case '\n':
			if next, _, _ := bytes.Cut(source[at+1:], []byte("\n")); !util.IsBlank(next) {
				continue
			}
			if firstBlank = min(firstBlank, at); depth <= 0 {
				return at
			}
		}
	}
	if depth <= 0 {
		return len(source)
	}
	s.budget -= len(source)
	return firstBlank
}

const (
	selectorPattern = `[#.][\pL\pN_][\pL\pN_:.-]*`
	valuePattern    = `=(?:"[^"]*"|'[^']*'|[^\s{}]+)`
)

var (
	// attributeList matches {: #id .class} and the like, from kramdown, Python-Markdown and Hugo. Without the colon
	// it takes only well-known HTML attributes, since {topic="a"} may well be text.
	attributeList = regexp.MustCompile(`^\{(?::toc|:(?:\s*(?:` + selectorPattern + `|[\w-]+` + valuePattern + `))+|` +
		`(?:\s*(?:` + selectorPattern + `|(?:align|class|data-[\w-]+|height|loading|rel|style|target|width)` +
		valuePattern + `))+)\s*\}`)
	listedID = regexp.MustCompile(`[{:\s]#([^\s{}]+)`)
)

// attributesAt reads the attribute list at an offset. One without a colon must follow an element, or end its line.
func attributesAt(source []byte, at int) (markup, bool) {
	const longest = 256
	list := attributeList.Find(source[at:min(len(source), at+longest)])
	if list == nil {
		return markup{}, false
	}
	rest := bytes.TrimLeft(source[at+len(list):], " \t")
	followsElement := at > 0 && strings.IndexByte(")]`*_:", source[at-1]) >= 0
	if list[1] != ':' && !followsElement && len(rest) > 0 && rest[0] != '\n' {
		return markup{}, false
	}
	return markup{length: len(list), listedID: captured(listedID, string(list)), contents: string(list) == "{:toc}"}, true
}
