package markdown

import (
	"bytes"
	"regexp"
	"strings"
)

const (
	selectorPattern = `[#.][\pL\pN_][\pL\pN_:.-]*`
	valuePattern    = `=(?:"[^"]*"|'[^']*'|[^\s{}]+)`
)

var (
	// attributeList is as kramdown, Python-Markdown and Hugo write one. Without its colon
	// it has only an element's own attributes, since {topic="a"} may well be text.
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
	m := markup{length: len(list), contents: string(list) == "{:toc}"}
	if id := listedID.FindSubmatch(list); id != nil {
		m.listedID = string(id[1])
	}
	return m, true
}
