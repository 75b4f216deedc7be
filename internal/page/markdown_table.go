package page

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// table builds one of GitHub's tables.
func (r *markdownReader) table(n *east.Table) {
	var rows []tableRow
	for node := range children(n) {
		row, concealed := tableRow{offset: node.Pos() + blanks(r.source[node.Pos():])}, r.concealer.isOpen()
		for cell := range children(node) {
			content := r.flatten(cell).finish()
			content.offset, row.cells = startOf(cell, row.offset), append(row.cells, content)
		}
		if !concealed || !row.isEmpty() || len(rows) == 0 {
			rows = append(rows, row)
		}
	}
	if len(rows) == 1 && r.concealer.isOpen() {
		return
	}
	alignments := make([]string, len(n.Alignments))
	for i, alignment := range n.Alignments {
		if alignment != east.AlignNone {
			alignments[i] = alignment.String()
		}
	}
	r.addTable(rows[0], rows[1:], alignments, false)
}

// tablePart is one of an HTML table's tableTags, or a whole <pre> in the table, with the text up to the next part.
type tablePart struct {
	markup
	textEnd int
}

// tableLevels has the depth of each tag that opens part of a table. The other tableTags only end a cell.
var (
	tableLevels = map[string]int{
		"table": 0, "caption": 1, "thead": 1, "tbody": 1, "tfoot": 1, "tr": rowLevel, "td": 3, "th": 3,
	}
	tableTags = strings.Fields("caption col colgroup table tbody td tfoot th thead tr")
)

const rowLevel = 2

// tableParts cuts up the HTML table that a tag opens. The end is 0 if it is never closed.
// A table within it is only text of its cell.
func (s *scanner) tableParts(source []byte, opener markup) (parts []tablePart, end int) {
	opener.name = "table"
	parts = []tablePart{{markup: opener}}
	for at, nested := opener.end(), 0; at < len(source) && s.budget >= 0; {
		m, ok := markup{}, false
		if (source[at] == '<' || source[at] == '{') && source[at-1] != '`' { // as in `<td>`
			m, ok = s.scanAt(source, at)
		}
		if !ok {
			at++
			continue
		}
		m.name, parts[len(parts)-1].textEnd = elementName(m.name), at
		switch {
		case m.name == "table" && m.closing && nested == 0:
			return parts, m.end()
		case m.name == "table" && m.closing:
			nested--
		case m.name == "table":
			nested++
		case m.name == "pre" && m.opens():
			if end := s.preEnd(source, m.end()); end > 0 {
				m.length = end - m.offset
				parts = append(parts, tablePart{markup: m})
			}
		case nested == 0 && slices.Contains(tableTags, m.name):
			parts = append(parts, tablePart{markup: m})
		}
		at = m.end()
	}
	s.budget -= len(source) - opener.end()
	return nil, 0
}

// gridReader reads the parts of an HTML table.
type gridReader struct {
	*markdownReader
	rows   []gridRow
	inHead bool
	cell   *flattener // nil between cells
	code   []func()   // each adds a code block that stands in a cell
	// styles say what the open table, row group, row and cell strike out and hide.
	styles [4]style
}

// htmlTable builds a table, and after it the code blocks in its cells. Text outside the cells goes before it.
// A table that holds headings only arranges its content, which is read as if it were not there.
func (r *markdownReader) htmlTable(parts []tablePart, margin []byte) {
	trees, isLayout := make([]ast.Node, len(parts)), false
	for i, part := range parts {
		trees[i] = r.parseCell(Range{part.end(), part.textEnd}, margin)
		for node := range children(trees[i]) {
			isLayout = isLayout || node.Kind() == ast.KindHeading
		}
	}
	g := &gridReader{markdownReader: r}
	for i, part := range parts {
		g.take(part.markup)
		if g.cell != nil && !isLayout {
			g.fill(trees[i])
		} else if g.style() == (style{}) {
			r.contents(trees[i])
		}
	}
	g.endCell()
	r.addGrid(g.rows)
	for _, add := range g.code {
		add()
	}
}

// take handles one of the table's tags. As in HTML, a tag closes whatever is open at its level and below.
func (g *gridReader) take(tag markup) {
	if tag.name == "pre" {
		g.keepCode(func() { g.pre(tag.offset, tag.end()) })
		return
	}
	g.endCell()
	level, known := tableLevels[tag.name]
	if !known {
		return
	}
	clear(g.styles[level:])
	if level == tableLevels["thead"] {
		g.inHead = tag.name == "thead" && !tag.closing
	}
	if tag.closing {
		return
	}
	g.addAnchors(tag)
	g.styles[level].struck, g.styles[level].hidden = tag.element().conceals()
	if level == rowLevel || level > rowLevel && len(g.rows) == 0 {
		g.rows = append(g.rows, gridRow{offset: tag.offset, inHead: g.inHead})
	}
	if level > rowLevel && !g.style().hidden {
		g.cell = &flattener{reader: g.markdownReader}
		g.cell.prose.offset = tag.offset
		row := &g.rows[len(g.rows)-1]
		row.cells = append(row.cells, gridCell{element: tag.element()})
	}
}

func (g *gridReader) style() (s style) {
	for _, level := range g.styles {
		s.struck, s.hidden = s.struck || level.struck, s.hidden || level.hidden
	}
	return s
}

func (g *gridReader) endCell() {
	if g.cell != nil {
		cells := g.rows[len(g.rows)-1].cells
		cells[len(cells)-1].prose, g.cell = g.cell.finish(), nil
	}
}

// keepCode keeps a code block for after the table, if it is shown.
func (g *gridReader) keepCode(add func()) {
	if add != nil && g.style() == (style{}) && !g.concealer.isOpen() {
		g.code = append(g.code, add)
	}
}

// fill adds the text of some blocks to the cell.
func (g *gridReader) fill(parent ast.Node) {
	for node := range children(parent) {
		switch n := node.(type) {
		case *extensionNode:
			for _, tag := range n.tags {
				g.cell.markup(tag, g.style())
			}
			g.keepCode(n.code)
			g.fill(n)
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			g.keepCode(func() { g.block(n) })
		case *ast.Paragraph, *ast.TextBlock, *ast.Heading, *east.TableCell:
			g.cell.children(n, g.style())
			g.cell.addSpace(max(0, n.Pos()), style{})
		default:
			g.fill(n)
		}
	}
}

var blocksInCell = regexp.MustCompile("\\n[ \\t>]*(?:\\n|```|~~~|\\{%-?\\s*highlight)")

// parseCell reads the text between two of a table's tags. It is running text, unless a blank line or code makes blocks.
func (r *markdownReader) parseCell(within Range, margin []byte) ast.Node {
	source := r.masked[:within.End]
	if util.IsBlank(source[within.Start:]) {
		return ast.NewDocument()
	}
	r.inCell, r.inCode, r.openTags = true, false, []string{"td"}
	cellParser, lines := r.pageParser, linesWithin(source, within, margin)
	opensOnOwnLine := util.IsBlank(lines[0].Value(source))
	if !blocksInCell.Match(bytes.TrimRight(source[within.Start:], " \t\n>")) && (!r.mdx || !opensOnOwnLine) {
		cellParser = textParser
		for i := range lines {
			lines[i] = lines[i].TrimLeftSpace(source)
		}
		lines = slices.DeleteFunc(lines, func(line text.Segment) bool { return line.IsEmpty() })
	}
	segments := text.NewSegments()
	segments.AppendAll(lines)
	return cellParser.Parse(text.NewBlockReader(source, segments), parser.WithContext(r.context))
}
