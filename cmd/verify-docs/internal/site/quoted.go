package site

import (
	"slices"
	"strings"
	"unicode/utf8"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/feature"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
)

// A cell is one value of a claimed table row.
type cell struct {
	Header, Value string
	Pieces        pieces
}

// Quoted gives the sentences or the cells that the claim quotes, with its tied words set apart. A long quote shows its
// start, or the words that failed.
func (p *proof) Quoted() folded {
	var all pieces
	for _, c := range p.Cells() {
		all = append(append(all, c.Pieces...), piece{Text: " · "})
	}
	for _, i := range p.Units {
		if p.chapter.Parsed.Units[i].Kind == page.Sentence && p.Quote != "" {
			all = append(append(all, p.tied(p.chapter.Parsed.Excerpt(i))...), piece{Text: " "})
		}
	}
	if len(all) == 0 {
		return foldText(view.Subject(p.Claim))
	}
	return fold(all[:len(all)-1], all.first(func(p piece) bool { return p.Blamed }))
}

// Cells pairs the row that the claim quotes with its header. A claim about anything else has none.
func (p *proof) Cells() (cells []cell) {
	for _, i := range p.Units {
		headers := p.chapter.Parsed.HeaderCells(i)
		for column, value := range p.chapter.Parsed.Cells(i) {
			if p.Quote != "" && column < len(headers) {
				cells = append(cells, cell{headers[column].Text, value.Text, p.tied(value.Excerpt)})
			}
		}
	}
	return cells
}

// tied styles some text of the page. A tie is wherever its words stand at its place in the file.
func (p *proof) tied(excerpt page.Excerpt) pieces {
	all := plain(excerpt.Text)
	for _, span := range excerpt.Code {
		all = all.styled(model.Span(span), asCode)
	}
	mark := func(ties []model.Tie, change func(*style)) {
		for _, t := range ties {
			for start := range excerpt.Text {
				if !strings.HasPrefix(excerpt.Text[start:], t.Text) {
					continue
				}
				words := page.Range{Start: start, End: start + len(t.Text)}
				if place := excerpt.Locate(words); place.Line == t.Line && place.Column == t.Column {
					all = all.styled(model.Span(words), change)
				}
			}
		}
	}
	mark(p.Ties, asTied)
	for _, s := range p.Scenarios {
		if s.Failure != nil {
			mark(s.Failure.Blamed, asBlamed)
		}
	}
	return all
}

// titlePieces gives a scenario's name. The code spans of a quoted title show as they do on the page. The excerpt of a
// long name leaves out its middle, since the runs of one outline differ at the end.
func titlePieces(s *model.Scenario) (title folded) {
	const longTitle, head, tail = 110, 60, 35
	name, done := view.OnSet(s.Name, s.With), 0
	if s.Title != nil {
		for _, at := range feature.CodeSpans(name) {
			code := strings.TrimSpace(strings.Trim(name[at[0]:at[1]], "`"))
			title.Whole, done = append(title.Whole, piece{Text: name[done:at[0]]}, piece{code, style{Code: true}}), at[1]
		}
	}
	title.Whole = append(title.Whole, piece{Text: name[done:]})
	if text := title.Whole.String(); utf8.RuneCountInString(text) > longTitle {
		end := len(text) - tail
		for !utf8.RuneStart(text[end]) && end < len(text)-1 {
			end++
		}
		end += strings.IndexByte(text[end:], ' ') + 1
		title.Excerpt = slices.Concat(
			title.Whole.slice(0, len(opening(text, head))), plain(" … "), title.Whole.slice(end, len(text)))
	}
	return title
}
