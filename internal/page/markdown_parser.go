package page

import (
	"regexp"
	"slices"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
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
		util.Prioritized(extensionParser{[]byte("`~"), openMDXFence}, 550),
		util.Prioritized(parser.NewFencedCodeBlockParser(), 600),
		util.Prioritized(limitedContainer{parser.NewBlockquoteParser()}, 700),
		util.Prioritized(limitedContainer{extensionParser{[]byte("!?=[:*"), openBox}}, 720),
		util.Prioritized(limitedContainer{extensionParser{[]byte("<{"), openRegion}}, 750),
		util.Prioritized(extensionParser{[]byte("<{:/ie"), openMarkup}, 800),
		util.Prioritized(limitedContainer{extensionParser{nil, openIndent}}, 850),
		util.Prioritized(parser.NewCodeBlockParser(), 900),
		util.Prioritized(parser.NewParagraphParser(), 1000),
	),
	inlineParsers(),
	parser.WithInlineParsers(util.Prioritized(extension.NewTaskCheckBoxParser(), 0)),
	parser.WithParagraphTransformers(util.Prioritized(paragraphLimits{}, 0)),
	parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
	parser.WithParagraphTransformers(util.Prioritized(extension.NewTableParagraphTransformer(), 200)),
)

// textParser reads all of its input as running text.
var textParser = parser.NewParser(
	parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 100)),
	inlineParsers(),
)

func inlineParsers() parser.Option {
	return parser.WithInlineParsers(
		util.Prioritized(limitedInline{parser.NewCodeSpanParser()}, 100),
		util.Prioritized(markupParser{"[", parseFootnoteMark}, 150),
		util.Prioritized(limitedInline{parser.NewLinkParser()}, 200),
		util.Prioritized(parser.NewAutoLinkParser(), 300),
		util.Prioritized(markupParser{"<{", parseMarkup}, 400),
		util.Prioritized(limitedInline{parser.NewEmphasisParser()}, 500),
		util.Prioritized(limitedInline{extension.NewStrikethroughParser()}, 600),
	)
}

// parseState is what the parsers share during one parse.
type parseState struct {
	scanner
	context parser.Context
	// pageParser is the package's variable of that name, for parsing the cells of HTML tables. Referring to it from
	// there would make an initialization cycle.
	pageParser parser.Parser
	usage      usage
	openTags   []string
	lastTable  ast.Node // the last paragraph that was found to hold a table
	unwrapped  Range    // the content of the last mdx-code-block
	// inCell is true in an HTML table, and inCode between <code> tags there, where * and _ are only text.
	inCell, inCode bool
	slashFences    int  // how many PyMdown blocks are open
	textTabs       bool // the last tabpane of Docsy holds text, not code
}

var readerKey = parser.NewContextKey()

func newMarkdownReader(b *builder, source []byte) *markdownReader {
	r := &markdownReader{builder: b, source: source, masked: maskLinks(source)}
	r.budget, r.context = maxSearches*max(len(source), 1<<16), parser.NewContext()
	r.context.Set(readerKey, r)
	return r
}

func readerOf(pc parser.Context) *markdownReader { return pc.Get(readerKey).(*markdownReader) }

func (r *markdownReader) inParagraph() bool { return ast.IsParagraph(r.context.LastOpenedBlock().Node) }

func (r *markdownReader) isMDX(at int) bool {
	return r.mdx || r.unwrapped.Start <= at && at < r.unwrapped.End
}

// ignoresIndent reports whether four spaces are layout, as in MDX and between tags, and not code.
func (r *markdownReader) ignoresIndent(at int) bool { return r.isMDX(at) || len(r.openTags) > 0 }

// isIndentedCode reports whether the line that holds an offset is code by its indentation.
func (r *markdownReader) isIndentedCode(at int) bool {
	return r.context.BlockIndent() > 3 && !r.ignoresIndent(at) && !r.inParagraph()
}

// maxOpenTags bounds the work on a page whose tags never close.
const maxOpenTags = 64

// track keeps the list of open tags up to date.
func (r *markdownReader) track(tags []markup) {
	for _, m := range tags {
		if m.template == "tabpane" {
			r.textTabs = m.attribute("text") == "true"
		}
		if m.opens() && len(r.openTags) < maxOpenTags {
			r.openTags = append(r.openTags, m.name)
		}
		for i := len(r.openTags) - 1; m.closing && i >= 0; i-- {
			if r.openTags[i] == m.name {
				r.openTags = r.openTags[:i]
				break
			}
		}
	}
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
	paragraph, r := pc.LastOpenedBlock().Node, readerOf(pc)
	isDelimiter := func(line text.Segment) bool { return delimiterRow.Match(line.Value(reader.Source())) }
	if paragraph == r.lastTable || slices.ContainsFunc(linesOf(paragraph)[1:], isDelimiter) {
		r.lastTable = paragraph
		return nil, parser.NoChildren
	}
	return node, state
}

var kindExtension, kindMarkup = ast.NewNodeKind("Extension"), ast.NewNodeKind("Markup")

// extensionNode is a block in a syntax that goldmark lacks. The function that opens it says how to go on with it.
type extensionNode struct {
	ast.BaseBlock
	isLeaf bool // it has no child blocks, and takes all of its first line
	isBox  bool // openBox made it
	// next consumes the node's own part of each further line. Without it, the node has no more lines.
	next func(text.Reader) parser.State

	// Once the page is parsed, markdownReader.block uses these in order. Each may be nil.
	tags  []markup
	code  func() // adds the node's code block
	build func() // adds everything else, including the node's children
}

func (n *extensionNode) Kind() ast.NodeKind            { return kindExtension }
func (n *extensionNode) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

// extensionParser calls open for each line that starts with one of its triggers, or for every line if it has none.
// open gives nil if the line is not in its syntax.
type extensionParser struct {
	triggers []byte
	open     func(r *markdownReader, parent ast.Node, reader text.Reader) *extensionNode
}

func (p extensionParser) Trigger() []byte                           { return p.triggers }
func (extensionParser) CanAcceptIndentedLine() bool                 { return true }
func (extensionParser) CanInterruptParagraph() bool                 { return true }
func (extensionParser) Close(ast.Node, text.Reader, parser.Context) {}

func (p extensionParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	switch node := p.open(readerOf(pc), parent, reader); {
	case node == nil:
		return nil, parser.NoChildren
	case node.isLeaf:
		reader.AdvanceToEOL()
		return node, parser.NoChildren
	default:
		return node, parser.HasChildren
	}
}

func (extensionParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	if next := node.(*extensionNode).next; next != nil {
		return next(reader)
	}
	return parser.Close
}

// markupNode is a tag, a comment or a footnote's mark within running text.
type markupNode struct {
	ast.BaseInline
	markup
}

func (n *markupNode) Kind() ast.NodeKind            { return kindMarkup }
func (n *markupNode) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

// markupParser tries parse at each of its triggers in running text.
type markupParser struct {
	triggers string
	parse    func(r *markdownReader, parent ast.Node, reader text.Reader) ast.Node
}

func (p markupParser) Trigger() []byte { return []byte(p.triggers) }

func (p markupParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	return p.parse(readerOf(pc), parent, reader)
}

func parseMarkup(r *markdownReader, parent ast.Node, reader text.Reader) ast.Node {
	_, segment := reader.PeekLine()
	lines := parent.Lines()
	m, ok := r.scanAt(reader.Source()[:lines.At(lines.Len()-1).Stop], segment.Start)
	r.checkSearches(segment.Start)
	if !ok {
		return nil
	}
	if r.inCell && m.name == "code" {
		r.inCode = m.opens()
	}
	for m.end() > segment.Stop {
		reader.AdvanceLine()
		_, segment = reader.PeekLine()
	}
	reader.Advance(max(0, m.end()-segment.Start))
	return &markupNode{markup: m}
}

var footnoteReference = regexp.MustCompile(`^\[\^([^\s\[\]]+)\]`)

// parseFootnoteMark drops the mark of a footnote that the page has.
func parseFootnoteMark(r *markdownReader, parent ast.Node, reader text.Reader) ast.Node {
	const longest = 128
	line, _ := reader.PeekLine()
	line = line[:min(len(line), longest)]
	match := footnoteReference.FindSubmatch(line)
	if match == nil || !r.footnotes[string(match[1])] {
		return nil
	}
	if start := footnoteStart.FindSubmatch(line); start != nil && !parent.HasChildren() { // a quote of the footnote
		match = start
	}
	reader.Advance(len(match[0]))
	return &markupNode{}
}
