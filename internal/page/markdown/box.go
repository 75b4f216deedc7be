package markdown

import (
	"bytes"
	"cmp"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

var kindBox = ast.NewNodeKind("Box")

// boxNode is a footnote, a definition, or an admonition or tab of MkDocs. Its content is indented below its first line.
type boxNode struct {
	ast.BaseBlock
	indent      int    // of the first line
	name, title string // name is an admonition's type or "tab", and is empty for the others
}

func (n *boxNode) Kind() ast.NodeKind            { return kindBox }
func (n *boxNode) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

func (n *boxNode) isAdmonition() bool { return n.name != "" && n.name != "tab" }

var (
	mkdocsAdmonition = regexp.MustCompile(`^\s*(?:!!!|\?\?\?\+?) ?([\w-]*)(?: +[\w-]+)* *(".*")?\s*$`)
	mkdocsTab        = regexp.MustCompile(`^\s*===[!+]{0,2} +"(.*)"\s*$`)
	footnoteStart    = regexp.MustCompile(`^\s*\[\^([^\s\[\]]+)\]:[ \t]*`)
	definitionStart  = regexp.MustCompile(`^ *:[ \t]+`)
	abbreviation     = regexp.MustCompile(`^\*\[[^\[\]]+\]: `)
	footnoteMark     = regexp.MustCompile(`^\[\^([^\s\[\]]+)\]`)
)

type boxParser struct{}

func (boxParser) Trigger() []byte                             { return []byte("!?=[:*") }
func (boxParser) CanInterruptParagraph() bool                 { return true }
func (boxParser) CanAcceptIndentedLine() bool                 { return false }
func (boxParser) Close(ast.Node, text.Reader, parser.Context) {}

func (boxParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	node := &boxNode{indent: max(0, pc.BlockIndent())}
	if match := footnoteStart.FindSubmatch(line); match != nil {
		stateOf(pc).footnotes[string(match[1])] = true
		reader.Advance(len(match[0]))
		return node, parser.HasChildren
	}
	if start := definitionStart.Find(line); start != nil && followsTerm(parent) {
		reader.Advance(len(start))
		return node, parser.HasChildren
	}
	if abbreviation.Match(line) { // it only supplies a tooltip
		reader.AdvanceToEOL()
		return node, parser.NoChildren
	}
	if match := mkdocsTab.FindSubmatch(line); match != nil {
		node.name, node.title = "tab", string(match[1])
	} else if match = mkdocsAdmonition.FindSubmatch(line); match != nil {
		// With no title and nothing indented below it, the line is an exclamation.
		if match[2] == nil && (len(match[1]) == 0 || !opensIndented(reader.Source()[segment.Stop:])) {
			return nil, parser.NoChildren
		}
		node.name, node.title = cmp.Or(string(match[1]), "note"), strings.Trim(string(match[2]), `"`)
	} else {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return node, parser.HasChildren
}

// followsTerm reports whether the last block is a term of one line, or another definition.
func followsTerm(parent ast.Node) bool {
	last := parent.LastChild()
	return last != nil && (last.Kind() == kindBox || ast.IsParagraph(last) && last.Lines().Len() == 1)
}

// opensIndented reports whether the first line with text is indented.
func opensIndented(source []byte) bool {
	first := len(source) - len(bytes.TrimLeft(source, " \t\n>"))
	return first > 0 && source[first-1] != '\n'
}

func (boxParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	line, _ := reader.PeekLine()
	width, _ := util.IndentWidth(line, reader.LineOffset())
	indent := node.(*boxNode).indent
	if width <= indent && !util.IsBlank(line) {
		return parser.Close
	}
	reader.AdvanceAndSetPadding(util.IndentPosition(line, reader.LineOffset(), min(width, indent+4)))
	return parser.Continue | parser.HasChildren
}

// footnoteMarkParser drops the mark of a footnote that the page has.
type footnoteMarkParser struct{}

func (footnoteMarkParser) Trigger() []byte { return []byte("[") }

func (footnoteMarkParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	const longest = 128
	line, _ := reader.PeekLine()
	if !bytes.HasPrefix(line, []byte("[^")) {
		return nil
	}
	line = line[:min(len(line), longest)]
	match := footnoteMark.FindSubmatch(line)
	if match == nil || !stateOf(pc).footnotes[string(match[1])] {
		return nil
	}
	if start := footnoteStart.FindSubmatch(line); start != nil && !parent.HasChildren() { // a quote of the footnote
		match = start
	}
	reader.Advance(len(match[0]))
	return &inlineMarkupNode{}
}
