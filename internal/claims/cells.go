package claims

import "verifydocs/internal/model"

// quotesCell reports whether a claim quotes sentences from the cells of an HTML table in Markdown, and warns if so.
// Released features may do that. The rest of the row could change unseen, so the row is not covered.
func (f *File) quotesCell(c *Anchor) bool {
	p := c.Link.Page
	if p.Built {
		return false
	}
	rows := p.RowsSaying(c.Link.Section, p.Quotes.Running(c.Rule.Quote.Lines))
	if len(rows) != 1 {
		return false
	}
	c.Line, c.inCell = p.Units[rows[0]].Line, true
	f.Problems = append(f.Problems, model.Problem{
		Path: f.Path, Line: c.Rule.Quote.At[0], PagePath: p.Path, PageLine: c.Line, Warning: true,
		Reason: "quote is only part of a table's row, so the row is not covered",
		Detail: "to quote the row, run: verify-docs draft " + shellWord(p.place(rows[0])),
	})
	return true
}
