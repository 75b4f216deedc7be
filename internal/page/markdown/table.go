package markdown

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

	"verifydocs/internal/page"
)

func (b *builder) table(n *east.Table) *page.Block {
	var rows []page.TableRow
	for node := n.FirstChild(); node != nil; node = node.NextSibling() {
		indent := prefixLength(b.source[node.Pos():], func(c byte) bool { return c == ' ' || c == '\t' })
		row, veiled := page.TableRow{Offset: node.Pos() + indent}, b.veil.drawn()
		for cell := node.FirstChild(); cell != nil; cell = cell.NextSibling() {
			offset := row.Offset
			if cell.Lines().Len() > 0 {
				offset = cell.Lines().At(0).Start
			}
			row.AddCell(b.flatten(cell).Prose(), offset)
		}
		if !veiled || !row.Empty() || len(rows) == 0 {
			rows = append(rows, row)
		}
	}
	if len(rows) == 1 && b.veil.drawn() {
		return nil
	}
	alignments := make([]string, len(n.Alignments))
	for i, alignment := range n.Alignments {
		if alignment != east.AlignNone {
			alignments[i] = alignment.String()
		}
	}
	return b.Table(rows[0], rows[1:], alignments)
}

// tablePart is a tag that structures an HTML table, or a whole <pre> in it, and the text up to the next.
type tablePart struct {
	tag  markup
	text page.Range
}

var tableTags = strings.Fields("caption col colgroup table tbody td tfoot th thead tr")

// tableParts cuts up the HTML table whose opening tag ends at an offset. The end is 0 if it is never closed.
// A table within it is only text of its cell.
func (st *state) tableParts(source []byte, from int) (parts []tablePart, end int) {
	parts = []tablePart{{text: page.Range{Start: from}}}
	for at, nested := from, 0; at < len(source) && st.budget >= 0; {
		m, ok := markup{}, false
		if (source[at] == '<' || source[at] == '{') && source[at-1] != '`' { // as in `<td>`
			m, ok = st.scanAt(source, at)
		}
		if !ok {
			at++
			continue
		}
		m.name, parts[len(parts)-1].text.End = elementName(m.name), at
		at += m.length
		switch {
		case m.name == "table" && m.closing && nested == 0:
			return parts, at
		case m.name == "table" && m.closing:
			nested--
		case m.name == "table":
			nested++
		case m.name == "pre" && m.opens():
			if _, end := st.preEnd(source, at); end > 0 {
				m.length, at = end-m.offset, end
				parts = append(parts, tablePart{m, page.Range{Start: at}})
			}
		case nested == 0 && slices.Contains(tableTags, m.name):
			parts = append(parts, tablePart{m, page.Range{Start: at}})
		}
	}
	st.budget -= len(source) - from
	return nil, 0
}

// htmlTable is a table whose parts are being read.
type htmlTable struct {
	*builder
	rows   []page.GridRow
	inHead bool
	cell   *flattener           // nil between cells
	code   []func() *page.Block // the blocks in its cells
	// veils are those of the open table, row group, row and cell.
	veils [4]struct{ struck, hidden bool }
}

// htmlTable builds a table, and after it the code blocks in its cells. Text outside the cells goes before it.
// A table that holds headings only arranges its content, which is read as if it were not there.
func (b *builder) htmlTable(n *regionNode) (blocks []*page.Block) {
	trees := make([]ast.Node, len(n.parts))
	for i, part := range n.parts {
		trees[i] = b.parseCell(n, part.text)
	}
	layout := slices.ContainsFunc(trees, func(tree ast.Node) bool { return holds(tree, ast.KindHeading) })
	t := &htmlTable{builder: b}
	t.take(n.opener)
	for i, part := range n.parts {
		t.take(part.tag)
		if t.cell != nil && !layout {
			t.fill(trees[i])
		} else if s := t.style(); !s.Hidden && !s.Struck {
			blocks = append(blocks, b.children(trees[i])...)
		}
	}
	t.endCell()
	blocks = b.add(blocks, func() *page.Block { return b.within(b.Grid(t.rows)) })
	for _, build := range t.code {
		blocks = b.add(blocks, build)
	}
	return blocks
}

func holds(tree ast.Node, kind ast.NodeKind) bool {
	for node := tree.FirstChild(); node != nil; node = node.NextSibling() {
		if node.Kind() == kind {
			return true
		}
	}
	return false
}

var tableLevels = map[string]int{"table": 0, "thead": 1, "tbody": 1, "tfoot": 1, "tr": 2, "td": 3, "th": 3}

// take follows one of the table's tags. Each ends what is open at its level, as in HTML.
func (t *htmlTable) take(tag markup) {
	name := elementName(tag.name)
	if name == "pre" {
		t.addCode(func() *page.Block { return t.pre(tag.offset, tag.offset+tag.length) })
		return
	}
	t.endCell()
	level, known := tableLevels[name]
	if !known {
		return
	}
	clear(t.veils[level:])
	if level == 1 {
		t.inHead = name == "thead" && !tag.closing
	}
	if tag.closing {
		return
	}
	t.addAnchors(tag)
	t.veils[level].struck, t.veils[level].hidden = tag.conceals()
	if level == 2 || level == 3 && len(t.rows) == 0 {
		t.rows = append(t.rows, page.GridRow{Offset: tag.offset, InHead: t.inHead})
	}
	if level == 3 && !t.style().Hidden {
		cell := page.GridCell{Offset: tag.offset, Header: name == "th"}
		for name, value := range tag.eachAttribute {
			switch name {
			case "rowspan":
				cell.RowSpan = value
			case "colspan":
				cell.ColumnSpan = value
			}
		}
		row := &t.rows[len(t.rows)-1]
		row.Cells, t.cell = append(row.Cells, cell), t.flattener(0)
	}
}

func (t *htmlTable) style() (s page.Style) {
	for _, v := range t.veils {
		s.Struck, s.Hidden = s.Struck || v.struck, s.Hidden || v.hidden
	}
	return s
}

func (t *htmlTable) endCell() {
	if t.cell != nil {
		cells := t.rows[len(t.rows)-1].Cells
		cells[len(cells)-1].Text = t.cell.Prose()
		t.record(t.cell, 0)
	}
	t.cell = nil
}

func (t *htmlTable) addCode(build func() *page.Block) {
	if s := t.style(); !s.Struck && !s.Hidden && !t.veil.drawn() {
		t.code = append(t.code, build)
	}
}

// fill adds the text of some blocks to the cell.
func (t *htmlTable) fill(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch n := node.(type) {
		case *markupNode:
			for _, tag := range n.tags {
				t.cell.markup(tag, t.style())
			}
		case *regionNode:
			t.addCode(func() *page.Block { return t.regionCode(n) })
			t.fill(n)
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			t.addCode(func() *page.Block { return t.block(n) })
		case *ast.Paragraph, *ast.TextBlock, *ast.Heading, *east.TableCell:
			t.cell.children(n, t.style())
			t.cell.Space(max(0, n.Pos()), page.Style{})
		default:
			t.fill(n)
		}
	}
}

var blocksInCell = regexp.MustCompile("\\n[ \\t>]*(?:\\n|```|~~~|\\{%-?\\s*highlight)")

// parseCell reads the text between two of a table's tags. It is running text, unless a blank line or code makes blocks.
func (b *builder) parseCell(n *regionNode, within page.Range) ast.Node {
	source := b.parsed[:within.End]
	if util.IsBlank(source[within.Start:]) {
		return ast.NewDocument()
	}
	st := stateOf(b.context)
	st.inCell, st.inCode, st.openTags = true, false, []string{"td"}
	cellParser, lines := pageParser, n.lines(source, within)
	opensOnOwnLine := util.IsBlank(lines[0].Value(source))
	if content := bytes.TrimRight(source[within.Start:], " \t\n>"); !blocksInCell.Match(content) && (!st.mdx || !opensOnOwnLine) {
		cellParser = quoteParser
		for i := range lines {
			lines[i] = lines[i].TrimLeftSpace(source)
		}
		lines = slices.DeleteFunc(lines, func(line text.Segment) bool { return line.IsEmpty() })
	}
	segments := text.NewSegments()
	segments.AppendAll(lines)
	return cellParser.Parse(text.NewBlockReader(source, segments), parser.WithContext(b.context))
}
