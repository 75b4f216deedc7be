package site

import (
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/feature"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
)

// A piece is a stretch of a claim's text in one style.
type piece struct {
	Text string
	style
}

type style struct{ Code, Tied bool }

// A cell is one value of a claimed table row.
type cell struct {
	Header, Value string
	Pieces        []piece
}

// Sentences gives each sentence that the claim quotes, with its tied words set apart.
func (p *proof) Sentences() (sentences [][]piece) {
	for _, i := range p.Units {
		if p.chapter.Parsed.Units[i].Kind == page.Sentence && p.Quote != "" {
			sentences = append(sentences, pieces(p.chapter.Parsed.Excerpt(i), p.Ties))
		}
	}
	return sentences
}

// Cells pairs the row that the claim quotes with its header. A claim about anything else has none.
func (p *proof) Cells() (cells []cell) {
	for _, i := range p.Units {
		headers := p.chapter.Parsed.HeaderCells(i)
		for column, value := range p.chapter.Parsed.Cells(i) {
			if p.Quote != "" && column < len(headers) {
				cells = append(cells, cell{headers[column].Text, value.Text, pieces(value.Excerpt, p.Ties)})
			}
		}
	}
	return cells
}

// titlePieces gives a scenario's name. The code spans of a quoted title show as they do on the page.
func titlePieces(s *model.Scenario) (all []piece) {
	name, done := view.OnSet(s.Name, s.With), 0
	if s.Title != nil {
		for _, at := range feature.CodeSpans(name) {
			code := strings.TrimSpace(strings.Trim(name[at[0]:at[1]], "`"))
			all, done = append(all, piece{Text: name[done:at[0]]}, piece{code, style{Code: true}}), at[1]
		}
	}
	return append(all, piece{Text: name[done:]})
}

// pieces cuts a text where its style changes. A tie is wherever its words stand at its place in the file.
func pieces(excerpt page.Excerpt, ties []model.Tie) (all []piece) {
	text, styles := excerpt.Text, make([]style, len(excerpt.Text))
	for _, span := range excerpt.Code {
		for at := span.Start; at < span.End; at++ {
			styles[at].Code = true
		}
	}
	for _, t := range ties {
		for start := range text {
			if !strings.HasPrefix(text[start:], t.Text) {
				continue
			}
			words := page.Range{Start: start, End: start + len(t.Text)}
			if place := excerpt.Locate(words); place.Line == t.Line && place.Column == t.Column {
				for at := words.Start; at < words.End; at++ {
					styles[at].Tied = true
				}
			}
		}
	}
	for start, end := 0, 1; start < len(text); end++ {
		if end == len(text) || styles[end] != styles[start] {
			all, start = append(all, piece{text[start:end], styles[start]}), end
		}
	}
	return all
}
