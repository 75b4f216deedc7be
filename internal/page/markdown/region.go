package markdown

import (
	"bytes"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"verifydocs/internal/page"
)

var kindRegion = ast.NewNodeKind("Region")

// regionNode is a template's code block, a <pre> or a <table>. It runs to its closing tag, whatever stands
// between, and its children are the text after that tag on the same line.
type regionNode struct {
	ast.BaseBlock
	before []markup // the tags before it on its line
	opener markup
	margin []byte     // what stands before those tags
	inner  page.Range // between the opening and the closing tag
	end    int
	parts  []tablePart
}

func (n *regionNode) Kind() ast.NodeKind            { return kindRegion }
func (n *regionNode) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

type regionParser struct{}

func (regionParser) Trigger() []byte                             { return []byte("<{") }
func (regionParser) CanInterruptParagraph() bool                 { return true }
func (regionParser) CanAcceptIndentedLine() bool                 { return true }
func (regionParser) Close(ast.Node, text.Reader, parser.Context) {}

func (regionParser) Continue(ast.Node, text.Reader, parser.Context) parser.State { return parser.Close }

func (regionParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	st, source := stateOf(pc), reader.Source()
	_, segment := reader.PeekLine()
	if pc.BlockIndent() > 3 && !st.ignoresIndent(segment.Start) && !inParagraph(pc) {
		return nil, parser.NoChildren
	}
	start := segment.Start + util.TrimLeftSpaceLength(source[segment.Start:segment.Stop])
	node := st.region(source, start, segment.Stop)
	st.checkSearches(start)
	if node == nil {
		return nil, parser.NoChildren
	}
	margin := source[max(0, start-4*maxDepth):start]
	node.margin = margin[bytes.LastIndexByte(margin, '\n')+1:]
	st.track(node.before)
	for line := []byte{}; line != nil && segment.Stop < node.end; line, segment = reader.PeekLine() {
		reader.AdvanceLine()
	}
	reader.Advance(segment.Padding + max(0, node.end-segment.Start))
	return node, parser.HasChildren
}

// region reads the one that opens after nothing but tags on a line.
func (st *state) region(source []byte, at, lineEnd int) *regionNode {
	node := &regionNode{}
	for at < lineEnd {
		m, ok := st.scanAt(source, at)
		if !ok {
			return nil
		}
		at += m.length
		node.opener, node.inner.Start = m, at
		switch {
		case m.template == "highlight" && !m.closing:
			node.inner.End, node.end = st.closer(source, at, highlightEnd)
		case m.language() != "" && (m.template != "tab" || !st.textTabs):
			node.inner.End, node.end = st.shortcodeEnd(source, at)
		case m.opens() && m.name == "pre":
			node.inner.End, node.end = st.preEnd(source, at)
		case m.opens() && elementName(m.name) == "table" && !st.inCell:
			node.parts, node.end = st.tableParts(source, at)
		}
		if node.end > 0 {
			return node
		}
		node.before = append(node.before, m)
		at += prefixLength(source[at:], func(c byte) bool { return c == ' ' || c == '\t' })
	}
	return nil
}

var (
	highlightEnd     = regexp.MustCompile(`\{(?:%-?\s*endhighlight\s*-?%|\{[<%]\s*/\s*highlight\s*[>%]\})\}`)
	codeShortcodeEnd = regexp.MustCompile(`\{\{<\s*/\s*(?:tab|code|code-block)\s*>\}\}`)
	preCloser        = regexp.MustCompile(`</pre\s*>`)
	// computedPre is the content of a <pre> that is a JSX expression.
	computedPre = regexp.MustCompile("^\\s*(?:<code[^>]*>\\s*)?\\{`")
)

// closer gives the start and end of the next closing tag, or zeros.
func (s *scanner) closer(source []byte, from int, tag *regexp.Regexp) (start, end int) {
	at := tag.FindIndex(source[from:])
	if at == nil {
		s.budget -= len(source) - from
		return 0, 0
	}
	return from + at[0], from + at[1]
}

// shortcodeEnd gives zeros if the content has a fence, and so is Markdown after all.
func (s *scanner) shortcodeEnd(source []byte, from int) (start, end int) {
	start, end = s.closer(source, from, codeShortcodeEnd)
	if end > 0 && bytes.Contains(source[from:start], []byte("```")) {
		s.budget -= end - from
		return 0, 0
	}
	return start, end
}

func (s *scanner) preEnd(source []byte, from int) (start, end int) {
	if computedPre.Match(source[from:min(len(source), from+maxTemplateTag)]) {
		return 0, 0
	}
	return s.closer(source, from, preCloser)
}

// lines cuts part of the region into lines, without the margin of its list item or quote.
func (n *regionNode) lines(source []byte, within page.Range) []text.Segment {
	marginal := " \t"
	if bytes.Contains(n.margin, []byte(">")) {
		marginal += ">"
	}
	var lines []text.Segment
	at := within.Start
	for line := range bytes.Lines(source[within.Start:within.End]) {
		margin := 0
		if at > within.Start {
			margin = prefixLength(line[:min(len(line), len(n.margin))], func(c byte) bool {
				return strings.IndexByte(marginal, c) >= 0
			})
		}
		lines = append(lines, text.NewSegment(at+margin, at+len(line)))
		at += len(line)
	}
	return lines
}

// unwrapParser passes over the fences of Docusaurus's mdx-code-block, whose content is MDX and not code.
type unwrapParser struct{ markupParser }

var mdxFence = regexp.MustCompile("^\\s*(`{3,}|~{3,})[ \t]*mdx-code-block\\s*$")

func (unwrapParser) Trigger() []byte { return []byte("`~") }

func (unwrapParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	st, source := stateOf(pc), reader.Source()
	line, segment := reader.PeekLine()
	switch match := mdxFence.FindSubmatch(line); {
	case segment.Start <= st.unwrapped.End && st.unwrapped.End < segment.Stop && st.unwrapped.End > 0:
	case match != nil && segment.Start >= st.unwrapped.End && pc.BlockIndent() <= 3:
		st.unwrapped = page.Range{Start: segment.Stop, End: segment.Stop}
		for line := range bytes.Lines(source[segment.Stop:]) {
			if at := bytes.Index(line, match[1]); at >= 0 && closingFence.Match(bytes.TrimSpace(line)) {
				st.unwrapped.End += at
				break
			}
			st.unwrapped.End += len(line)
		}
	default:
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return &markupNode{end: segment.Stop}, parser.NoChildren
}
