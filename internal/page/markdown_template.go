package page

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"sort"
	"strings"
)

// maxTemplateTag bounds the search for the end of a template's tag.
const maxTemplateTag = 1024

var (
	templateStart = regexp.MustCompile(`^(\{\{[<%]|\{%-?)\s*(/?)\s*([A-Za-z][\w/.-]*)`)
	firstArgument = regexp.MustCompile(`^\s*(?:\w+=)?(?:"([^"]*)"|([\w-]+))`)
	// noteShortcodes are those with which Hugo's themes draw an admonition.
	noteShortcodes = strings.Fields("admonition alert callout caution hint info note notice tip warning")
	// silentTags add no text, and show what they wrap as it is written.
	silentTags = slices.Concat(noteShortcodes,
		strings.Fields("columns details endraw endtab endtabs expand figure img pageinfo raw tab tabs toc top"))
)

// templateTag reads a Hugo shortcode's tag, or one of Liquid or Jinja.
func templateTag(text []byte) (markup, bool) {
	text = text[:min(len(text), maxTemplateTag)]
	match := templateStart.FindSubmatch(text)
	if match == nil {
		return markup{}, false
	}
	closer := map[string]string{"{{<": ">}}", "{{%": "%}}", "{%": "%}", "{%-": "%}"}[string(match[1])]
	arguments, _, closed := bytes.Cut(text[len(match[0]):], []byte(closer))
	return markup{
		length: len(match[0]) + len(arguments) + len(closer), template: string(match[3]),
		arguments: arguments, closing: len(match[2]) > 0,
	}, closed
}

func (m markup) isNote() bool { return slices.Contains(noteShortcodes, m.template) }

// language gives the language of a shortcode whose content is code, such as a tab of Docsy, and otherwise nothing.
func (m markup) language() string {
	if !slices.Contains([]string{"code", "code-block", "tab"}, m.template) || m.attribute("text") == "true" ||
		bytes.HasSuffix(m.arguments, []byte("/")) {
		return ""
	}
	return cmp.Or(m.attribute("codelang"), m.attribute("lang"))
}

// suppliesText reports whether markup may put text on the page that is not written there, or change what it wraps.
func (m markup) suppliesText() bool {
	switch {
	case m.closing || strings.HasPrefix(m.template, "end"):
		return false
	case m.template != "":
		return !slices.Contains(silentTags, m.template)
	}
	isComponent := elementName(m.name) != strings.ToLower(m.name)
	return m.expression || m.name == "CodeBlock" || m.closed && isComponent
}

var templatedLink = regexp.MustCompile(`(?:\]\(|\]: +)((?:[^\s(){}]*(?:\{\{[^{}]*\}\}|\{%[^{}]*%\}))+)`)

// maskLinks replaces the spaces and parentheses in link targets that a template computes, as in [a]({{< ref "b" >}}),
// so that goldmark still sees a link. Offsets do not change.
func maskLinks(source []byte) []byte {
	if !hasTemplate(string(source)) {
		return source
	}
	masked := bytes.Clone(source)
	for _, match := range templatedLink.FindAllSubmatchIndex(source, -1) {
		for at := match[2]; at < match[3]; at++ {
			if strings.IndexByte(" \t\n()", masked[at]) >= 0 {
				masked[at] = '+'
			}
		}
	}
	return masked
}

func hasTemplate(text string) bool {
	return strings.Contains(text, "{{") || strings.Contains(text, "{%")
}

var (
	// Code holds braces of its own, so only what is surely a generator's counts there.
	templateInCode = regexp.MustCompile(`\{\{-?\s*(?:site\.|page\.|#include|[<%]\s*\w).*?\}\}|` +
		`\{%-?\s*(?:include|link|raw).*?%\}|\{!.*?!\}|^\s*(?:-+8<-+(?:\s.*)?|\{\{\s*\w+\(.*\)\s*\}\})\s*$`)
	templateInText = regexp.MustCompile(`^(?:` + strings.Join([]string{
		`\{\{.*?\}\}`, `\{#\s.*?#\}`, // a variable, and a comment of Jinja
		`\{!.*?!\}`, `-+8<-+(?:\s.*)?`, `<<< +\S+`, `\[!(?:INCLUDE|include|code-).*`, // includes
		"\\{[a-z][\\w:-]*\\}`.*?`", // a role of MyST
		`@[a-z]+:?\[.*?\]`,         // a link or variable of Paradox
	}, "|") + `)`)
	// lineConstruct is a label of MyST, a directive of Paradox or the border of a grid table.
	lineConstruct = regexp.MustCompile(`^(?:\([\w:.-]+\)=\s*$|@@@* ?[a-z].*|\+(?:-{3,}\+){2,}\s*$)`)
	mdxExpression = regexp.MustCompile(`^\{[^#].*?\}`)
	rawRegion     = regexp.MustCompile(`(?s)\{%-?\s*raw\s*-?%\}(.*?)\{%-?\s*endraw`)
	rawLine       = regexp.MustCompile(`^\s*\{%-?\s*(?:end)?raw\s*-?%\}\s*$`)
)

// addUnread records the construct in part of the source. Only the first of each line is kept.
func (r *markdownReader) addUnread(start, end int) {
	if line := r.lineAt(start); len(r.Unread) == 0 || r.Unread[len(r.Unread)-1].Line != line {
		r.Unread = append(r.Unread, Construct{Text: Literal(string(r.source[start:end])), Line: line})
	}
}

// unreadInText records the template construct that starts at an offset of running text, if there is one.
func (r *markdownReader) unreadInText(at int) {
	text := r.source[at:min(len(r.source), at+maxTemplateTag)]
	if len(text) < 3 || !opensConstruct(text) {
		return
	}
	text, _, _ = bytes.Cut(text, []byte("\n"))
	construct := templateInText.Find(text)
	if construct == nil && (text[0] == '@' || at == 0 || r.source[at-1] == '\n') {
		construct = lineConstruct.Find(text)
	}
	if construct == nil && r.mdx {
		construct = mdxExpression.Find(text)
	}
	if construct != nil && !r.isRaw(at) {
		r.addUnread(at, at+len(construct))
	}
}

// opensConstruct is a cheap first test, which keeps the regular expressions from running at every character.
func opensConstruct(text []byte) bool {
	switch string(text[:3]) {
	case "--8", "<<<", "+--", "[!I", "[!i", "[!c":
		return true
	}
	return text[0] == '{' || text[0] == '@' || text[0] == '('
}

// unreadInCode records the first template construct in a line of code or a code span, if there is one.
func (r *markdownReader) unreadInCode(start, end int) {
	code := r.source[start:end]
	if !bytes.Contains(code, []byte("{")) && !bytes.Contains(code, []byte("8<")) {
		return
	}
	if at := templateInCode.FindIndex(code); at != nil && !r.isRaw(start+at[0]) {
		r.addUnread(start+at[0], start+at[1])
	}
}

func (r *markdownReader) isRaw(at int) bool {
	i := sort.Search(len(r.raw), func(i int) bool { return r.raw[i][3] > at })
	return i < len(r.raw) && r.raw[i][2] <= at
}
