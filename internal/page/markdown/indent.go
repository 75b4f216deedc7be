package markdown

import (
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// indentNode holds blocks that are indented for layout.
type indentNode struct {
	ast.BaseBlock
	width int
}

func (n *indentNode) Kind() ast.NodeKind            { return kindIndent }
func (n *indentNode) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

type indentParser struct{}

func (indentParser) Trigger() []byte                             { return nil }
func (indentParser) CanInterruptParagraph() bool                 { return true }
func (indentParser) CanAcceptIndentedLine() bool                 { return true }
func (indentParser) Close(ast.Node, text.Reader, parser.Context) {}

var blockStart = regexp.MustCompile("^\\s*(?:```|~~~|#{1,6} |[-*+] |1[.)] )")

func (indentParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	width, length := util.IndentWidth(line, reader.LineOffset())
	layout := stateOf(pc).ignoresIndent(segment.Start)
	if width < 4 || util.IsBlank(line) || !layout || inParagraph(pc) && !blockStart.Match(line) {
		return nil, parser.NoChildren
	}
	reader.Advance(length)
	return &indentNode{width: width}, parser.HasChildren
}

func (indentParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	line, _ := reader.PeekLine()
	width, _ := util.IndentWidth(line, reader.LineOffset())
	indent := node.(*indentNode).width
	inFence := pc.LastOpenedBlock().Node.Kind() == ast.KindFencedCodeBlock
	if width < indent && !inFence && !util.IsBlank(line) {
		return parser.Close
	}
	reader.AdvanceAndSetPadding(util.IndentPosition(line, reader.LineOffset(), min(width, indent)))
	return parser.Continue | parser.HasChildren
}
