package built

import (
	"cmp"

	"github.com/andybalholm/cascadia"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"verifydocs/internal/page"
)

func isLayout(table *html.Node) bool {
	return layoutTable.Match(table) || cascadia.Query(table, majorHeading) != nil
}

// table adds a table's rows, and then the code blocks that stand in its cells.
func (r *reader) table(n *html.Node, s scope) {
	var code []func()
	s.inCells = &code
	var rows []page.GridRow
	r.eachShown(n, s, func(group *html.Node, s scope) {
		if group.DataAtom == atom.Caption {
			r.label(r.flatten(group, s))
			return
		}
		r.eachShown(group, s, func(row *html.Node, s scope) {
			rows = append(rows, r.row(row, s))
		})
	})
	r.add(func() *page.Block {
		made, refusal := r.Grid(rows)
		r.refusal = cmp.Or(r.refusal, refusal)
		return made
	})
	for _, add := range code {
		add()
	}
}

func (r *reader) row(n *html.Node, s scope) page.GridRow {
	row := page.GridRow{Offset: r.offsetOf(n), InHead: n.Parent.DataAtom == atom.Thead}
	r.eachShown(n, s, func(cell *html.Node, s scope) {
		row.Cells = append(row.Cells, page.GridCell{
			Offset: r.offsetOf(cell), Text: r.flatten(cell, s), Header: cell.DataAtom == atom.Th,
			RowSpan: attribute(cell, "rowspan"), ColumnSpan: attribute(cell, "colspan"),
		})
	})
	return row
}

// eachShown visits the elements directly under one, apart from those that are hidden.
func (r *reader) eachShown(parent *html.Node, s scope, visit func(*html.Node, scope)) {
	for n := range parent.ChildNodes() {
		if struck, hidden := conceals(n); n.Type == html.ElementNode && !hidden {
			inner := s
			inner.Struck = s.Struck || struck
			r.Anchor(anchorOf(n))
			visit(n, inner)
		}
	}
}
