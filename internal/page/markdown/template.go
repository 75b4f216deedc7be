package markdown

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"sort"
	"strings"

	"verifydocs/internal/page"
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
		attributes: arguments, closing: len(match[2]) > 0,
	}, closed
}

// argument gives the first argument of a template's tag.
func (m markup) argument() string {
	if match := firstArgument.FindSubmatch(m.attributes); match != nil {
		return string(match[1]) + string(match[2])
	}
	return ""
}

// language gives that of a shortcode whose content is code, such as a tab of Docsy.
func (m markup) language() string {
	if !slices.Contains([]string{"code", "code-block", "tab"}, m.template) || m.attribute("text") == "true" ||
		bytes.HasSuffix(m.attributes, []byte("/")) {
		return ""
	}
	return cmp.Or(m.attribute("codelang"), m.attribute("lang"))
}

// supplies reports whether markup may put text on the page that is not written there, or change what it wraps.
func (m markup) supplies() bool {
	switch {
	case m.closing || strings.HasPrefix(m.template, "end"):
		return false
	case m.template != "":
		return !slices.Contains(silentTags, m.template)
	}
	return m.expression || m.name == "CodeBlock" || m.closed && m.isComponent()
}

var templatedLink = regexp.MustCompile(`(?:\]\(|\]: +)((?:[^\s(){}]*(?:\{\{[^{}]*\}\}|\{%[^{}]*%\}))+)`)

// maskLinks gives the source for the parser, in which a link's target is one word even if a template computes it.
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

// unread collects the template constructs that are not read.
type unread struct {
	*page.Builder
	source []byte
	mdx    bool
	raw    [][]int // what Liquid leaves as it is, in order
	found  []page.Construct
}

func newUnread(b *page.Builder, source []byte, mdx bool) *unread {
	u := &unread{Builder: b, source: source, mdx: mdx}
	if bytes.Contains(source, []byte("endraw")) {
		u.raw = rawRegion.FindAllSubmatchIndex(source, -1)
	}
	return u
}

// add records the construct in part of the source.
func (u *unread) add(start, end int) {
	if line := u.Line(start); len(u.found) == 0 || u.found[len(u.found)-1].Line != line {
		u.found = append(u.found, page.Construct{Text: page.Literal(string(u.source[start:end])), Line: line})
	}
}

// inMarkup looks at a tag. One of a table or a <pre> comes here only if it could not be read as such.
func (u *unread) inMarkup(m markup) {
	if m.supplies() || m.opens() && (m.name == "table" || m.name == "pre") {
		u.add(m.offset, m.offset+m.length)
	}
}

// inText looks at the running text from an offset.
func (u *unread) inText(at int) {
	text := u.source[at:min(len(u.source), at+maxTemplateTag)]
	if len(text) < 3 || !opensConstruct(text) {
		return
	}
	text, _, _ = bytes.Cut(text, []byte("\n"))
	construct := templateInText.Find(text)
	if construct == nil && (text[0] == '@' || at == 0 || u.source[at-1] == '\n') {
		construct = lineConstruct.Find(text)
	}
	if construct == nil && u.mdx {
		construct = mdxExpression.Find(text)
	}
	if construct != nil && !u.isRaw(at) {
		u.add(at, at+len(construct))
	}
}

// opensConstruct spares most letters the search for a construct.
func opensConstruct(text []byte) bool {
	return strings.IndexByte("{@(", text[0]) >= 0 ||
		slices.Contains([]string{"--8", "<<<", "+--", "[!I", "[!i", "[!c"}, string(text[:3]))
}

// inCode looks at a line of code, or a code span.
func (u *unread) inCode(start, end int) {
	code := u.source[start:end]
	if !bytes.Contains(code, []byte("{")) && !bytes.Contains(code, []byte("8<")) {
		return
	}
	if at := templateInCode.FindIndex(code); at != nil && !u.isRaw(start+at[0]) {
		u.add(start+at[0], start+at[1])
	}
}

func (u *unread) isRaw(at int) bool {
	i := sort.Search(len(u.raw), func(i int) bool { return u.raw[i][3] > at })
	return i < len(u.raw) && u.raw[i][2] <= at
}

// list gives the first construct of each line, in order.
func (u *unread) list() []page.Construct {
	slices.SortStableFunc(u.found, func(a, b page.Construct) int { return a.Line - b.Line })
	return slices.CompactFunc(u.found, func(a, b page.Construct) bool { return a.Line == b.Line })
}
