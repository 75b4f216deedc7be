package markdown

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"verifydocs/internal/page"
)

// pageParser is CommonMark with the common extensions of GitHub and the site generators, and with MDX's
// rules in place of raw HTML, so that Markdown straight after a tag is still Markdown.
var pageParser = parser.NewParser(
	parser.WithBlockParsers(
		util.Prioritized(setextParser{parser.NewSetextHeadingParser()}, 100),
		util.Prioritized(parser.NewThematicBreakParser(), 200),
		util.Prioritized(parser.NewListParser(), 300),
		util.Prioritized(limitedContainer{parser.NewListItemParser()}, 400),
		util.Prioritized(parser.NewATXHeadingParser(), 500),
		util.Prioritized(unwrapParser{}, 550),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 600),
		util.Prioritized(limitedContainer{parser.NewBlockquoteParser()}, 700),
		util.Prioritized(limitedContainer{boxParser{}}, 720),
		util.Prioritized(limitedContainer{regionParser{}}, 750),
		util.Prioritized(markupParser{}, 800),
		util.Prioritized(limitedContainer{indentParser{}}, 850),
		util.Prioritized(parser.NewCodeBlockParser(), 900),
		util.Prioritized(parser.NewParagraphParser(), 1000),
	),
	inlineParsers(),
	parser.WithInlineParsers(util.Prioritized(extension.NewTaskCheckBoxParser(), 0)),
	parser.WithParagraphTransformers(util.Prioritized(paragraphLimits{}, 0)),
	parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	parser.WithParagraphTransformers(util.Prioritized(extension.NewTableParagraphTransformer(), 200)),
)

// quoteParser reads all of its input as running text.
var quoteParser = parser.NewParser(
	parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 100)),
	inlineParsers(),
)

func inlineParsers() parser.Option {
	return parser.WithInlineParsers(
		util.Prioritized(limitedInline{parser.NewCodeSpanParser()}, 100),
		util.Prioritized(footnoteMarkParser{}, 150),
		util.Prioritized(limitedInline{parser.NewLinkParser()}, 200),
		util.Prioritized(parser.NewAutoLinkParser(), 300),
		util.Prioritized(inlineMarkupParser{}, 400),
		util.Prioritized(limitedInline{parser.NewEmphasisParser()}, 500),
		util.Prioritized(limitedInline{extension.NewStrikethroughParser()}, 600),
	)
}

// setextParser takes no underline straight after a table, where goldmark would
// make a heading of the text above the table.
type setextParser struct{ parser.BlockParser }

var delimiterRow = regexp.MustCompile(`^[\s|:]*-[\s|:-]*$`)

// IsDelimiterRow reports whether a line is of the kind that follows a table's header.
func IsDelimiterRow(line string) bool { return delimiterRow.MatchString(line) }

func (p setextParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	node, state := p.BlockParser.Open(parent, reader, pc)
	if node == nil {
		return node, state
	}
	paragraph, st := pc.LastOpenedBlock().Node, stateOf(pc)
	isDelimiter := func(line text.Segment) bool { return delimiterRow.Match(line.Value(reader.Source())) }
	if lines := paragraph.Lines(); paragraph == st.table || slices.ContainsFunc(lines.Sliced(1, lines.Len()), isDelimiter) {
		st.table = paragraph
		return nil, parser.NoChildren
	}
	return node, state
}

// state is what the parsers in this file share during one parse.
type state struct {
	scanner
	mdx       bool
	openTags  []string
	table     ast.Node // the last paragraph that was found to hold a table
	spent     spent
	footnotes map[string]bool // the labels that the page defines
	unwrapped page.Range      // the content of the last mdx-code-block
	// inCell is true in an HTML table, and inCode between <code> tags there, where * and _ are only text.
	inCell, inCode bool
	slashFences    int  // that are open
	textTabs       bool // the last tabpane of Docsy holds text, not code
}

var stateKey = parser.NewContextKey()

func newContext(source []byte, mdx bool) parser.Context {
	pc := parser.NewContext()
	pc.Set(stateKey, &state{scanner: scanner{budget: searchBudget(source)}, mdx: mdx, footnotes: map[string]bool{}})
	return pc
}

func stateOf(pc parser.Context) *state { return pc.Get(stateKey).(*state) }

var (
	kindMarkup       = ast.NewNodeKind("Markup")
	kindInlineMarkup = ast.NewNodeKind("InlineMarkup")
	kindIndent       = ast.NewNodeKind("Indent")
)

// markupNode is whole lines of tags, comments, imports or exports, or an admonition's fence.
type markupNode struct {
	ast.BaseBlock
	end   int // offset in the source
	tags  []markup
	fence []string // of an admonition: the line, the type and the title
}

func (n *markupNode) Kind() ast.NodeKind            { return kindMarkup }
func (n *markupNode) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

func (n *markupNode) endsAdmonition() bool {
	return n.fence != nil && n.fence[1] == "" ||
		slices.ContainsFunc(n.tags, func(m markup) bool { return m.closing && slices.Contains(noteShortcodes, m.template) })
}

var (
	admonitionFence = regexp.MustCompile(`^:{3,}[ \t]*(?:\{?([A-Za-z][\w-]*)\}?(.*?))?\s*$`)
	// slashFence is that of a block of PyMdown, and slashOptions may follow it.
	slashFence      = regexp.MustCompile(`^/{3,}[ \t]*(?:([a-z][\w-]*)[ \t]*(?:\|(.*?))?)?\s*$`)
	slashOptions    = regexp.MustCompile(`^(?:[ \t]{4,}\w+:.*\n)*`)
	moduleStatement = regexp.MustCompile(`^(?:import\s+(?:["'{*]|[\w$]+\s*(?:,\s*[{*]|from\s+["']))|` +
		`export\s+(?:[{*]|default\s|(?:const|let|var)\s+(?:[{\[]|[\w$]+\s*=)|(?:async\s+)?function\b.*\(|class\s.*\{))`)
)

type markupParser struct{}

func (markupParser) Trigger() []byte                             { return []byte("<{:/ie") }
func (markupParser) CanInterruptParagraph() bool                 { return true }
func (markupParser) CanAcceptIndentedLine() bool                 { return true }
func (markupParser) Close(ast.Node, text.Reader, parser.Context) {}

func (markupParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	st := stateOf(pc)
	_, segment := reader.PeekLine()
	source := reader.Source()
	start := segment.Start + util.TrimLeftSpaceLength(source[segment.Start:segment.Stop])
	if start == segment.Stop || pc.BlockIndent() > 3 && !st.ignoresIndent(start) && !inParagraph(pc) {
		return nil, parser.NoChildren
	}
	node := &markupNode{}
	line := source[start:segment.Stop]
	switch line[0] {
	case ':':
		if node.fence = admonitionFence.FindStringSubmatch(string(line)); node.fence != nil {
			node.end = segment.Stop
		}
	case '/':
		node.fence, node.end = st.slashFence(source, start, segment.Stop)
	case 'i', 'e':
		if start < st.unwrapped.End {
			source = source[:st.unwrapped.End-1]
		}
		if parent.Kind() == ast.KindDocument && !inParagraph(pc) && !st.inCell && moduleStatement.Match(line) {
			node.end = start + st.moduleLength(source[start:])
		}
	default:
		node.tags, node.end = st.markupLines(source, start, segment.Stop, inParagraph(pc))
	}
	st.checkSearches(start)
	if node.end == 0 {
		return nil, parser.NoChildren
	}
	st.track(node.tags)
	reader.AdvanceToEOL()
	return node, parser.NoChildren
}

func (markupParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	_, segment := reader.PeekLine()
	end := node.(*markupNode).end
	switch {
	case end <= segment.Start:
		return parser.Close
	case end < segment.Stop-1:
		reader.Advance(segment.Padding + end - segment.Start)
		return parser.Close
	}
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

// slashFence reads one with its options, and gives an end of 0 if the line is none.
func (st *state) slashFence(source []byte, start, lineEnd int) (fence []string, end int) {
	switch fence = slashFence.FindStringSubmatch(string(source[start:lineEnd])); {
	case fence == nil || fence[1] == "" && st.slashFences == 0:
		return nil, 0
	case fence[1] == "":
		st.slashFences--
		return fence, lineEnd
	}
	st.slashFences++
	return fence, lineEnd + len(slashOptions.Find(source[lineEnd:min(len(source), lineEnd+maxTemplateTag)]))
}

func inParagraph(pc parser.Context) bool {
	return ast.IsParagraph(pc.LastOpenedBlock().Node)
}

// markupLines reads markup from start, and gives an end of 0 when text follows it on the same line.
func (st *state) markupLines(source []byte, start, lineEnd int, interrupts bool) (tags []markup, end int) {
	for end = start; end < len(source) && source[end] != '\n'; {
		m, ok := st.scanAt(source, end)
		if !ok && st.isMDX(end) && !interrupts && source[end] == '{' {
			m = markup{offset: end, length: st.expression(source[end:]), expression: true}
			ok = m.length > 0
		}
		if !ok && end == start && bytes.HasPrefix(source[end:], []byte("<!--")) { // it hides the rest of the page
			m, ok = markup{length: len(source) - end, comment: true}, true
		}
		if !ok {
			if end < lineEnd {
				return nil, 0
			}
			break
		}
		tags = append(tags, m)
		end += m.length
		end += prefixLength(source[end:], func(c byte) bool { return c == ' ' || c == '\t' })
	}
	if interrupts && !slices.ContainsFunc(tags, st.endsParagraph) {
		return nil, 0
	}
	return tags, end
}

// endsParagraph tells markup that structures a page from a tag that wrapping left alone on a line.
func (st *state) endsParagraph(m markup) bool {
	if m.comment || m.template != "" || slices.Contains(blockTags, m.name) {
		return true
	}
	if m.closing {
		return slices.Contains(st.openTags, m.name)
	}
	return m.opens() && m.name[0] >= 'A' && m.name[0] <= 'Z'
}

// maxOpenTags bounds the work on a page whose tags never close.
const maxOpenTags = 64

func (st *state) track(tags []markup) {
	for _, m := range tags {
		if m.template == "tabpane" {
			st.textTabs = m.attribute("text") == "true"
		}
		if m.opens() && len(st.openTags) < maxOpenTags {
			st.openTags = append(st.openTags, m.name)
		}
		for i := len(st.openTags) - 1; m.closing && i >= 0; i-- {
			if st.openTags[i] == m.name {
				st.openTags = st.openTags[:i]
				break
			}
		}
	}
}

// moduleLength measures imports and exports, which run to a blank line outside all brackets.
func (st *state) moduleLength(source []byte) int {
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
	st.budget -= len(source)
	return firstBlank
}

// ignoresIndent reports whether four spaces are layout, as in MDX and between tags, and not code.
func (st *state) ignoresIndent(at int) bool { return st.isMDX(at) || len(st.openTags) > 0 }

func (st *state) isMDX(at int) bool {
	return st.mdx || st.unwrapped.Start <= at && at < st.unwrapped.End
}

// inlineMarkupNode is a tag or comment within running text.
type inlineMarkupNode struct {
	ast.BaseInline
	markup
}

func (n *inlineMarkupNode) Kind() ast.NodeKind { return kindInlineMarkup }
func (n *inlineMarkupNode) Dump(source []byte, level int) {
	ast.DumpHelper(n, source, level, nil, nil)
}

type inlineMarkupParser struct{}

func (inlineMarkupParser) Trigger() []byte { return []byte("<{") }

func (inlineMarkupParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	_, segment := reader.PeekLine()
	lines := parent.Lines()
	st := stateOf(pc)
	m, ok := st.scanAt(reader.Source()[:lines.At(lines.Len()-1).Stop], segment.Start)
	st.checkSearches(segment.Start)
	if !ok {
		return nil
	}
	if st.inCell && m.name == "code" {
		st.inCode = m.opens()
	}
	end := segment.Start + m.length
	for end > segment.Stop {
		reader.AdvanceLine()
		_, segment = reader.PeekLine()
	}
	reader.Advance(max(0, end-segment.Start))
	return &inlineMarkupNode{markup: m}
}

// admonitionTitle gives the title in ":::note Title" or ":::note[Title]", or else the type.
func admonitionTitle(kind, rest string) string {
	rest = strings.TrimSpace(rest)
	if end := strings.LastIndexByte(rest, ']'); strings.HasPrefix(rest, "[") && end > 0 {
		rest = rest[1:end]
	}
	if rest == "" || rest[0] == '{' {
		return strings.ToUpper(kind[:1]) + strings.ToLower(kind[1:])
	}
	return rest
}
