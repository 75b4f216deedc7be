package site

import (
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/feature"
	"verifydocs/internal/model"
	docpage "verifydocs/internal/page"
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
func (c *claim) Sentences() (sentences [][]piece) {
	parsed := c.page.parsed
	for _, i := range c.Units {
		if u := parsed.Units[i]; u.Kind == docpage.Sentence && c.Quote != "" {
			locate := func(r docpage.Range) docpage.Place { return parsed.Locate(i, r) }
			sentences = append(sentences, pieces(u.Text, parsed.CodeSpans(i), c.Ties, locate))
		}
	}
	return sentences
}

// Cells pairs the row that the claim quotes with its header. A claim about anything else has none.
func (c *claim) Cells() (cells []cell) {
	for _, i := range c.Units {
		headers := c.page.parsed.HeaderCells(i)
		for column, value := range c.page.parsed.Cells(i) {
			if c.Quote != "" && column < len(headers) {
				cells = append(cells, cell{
					headers[column].Text, value.Text, pieces(value.Text, value.CodeSpans(), c.Ties, value.Locate),
				})
			}
		}
	}
	return cells
}

// titlePieces gives a scenario's name. The code spans of a quoted title show as they do on the page.
func titlePieces(s *model.Scenario) (all []piece) {
	name, done := view.Named(s), 0
	if s.Title != nil {
		for _, at := range feature.CodeSpans(name) {
			code := strings.TrimSpace(strings.Trim(name[at[0]:at[1]], "`"))
			all, done = append(all, piece{Text: name[done:at[0]]}, piece{code, style{Code: true}}), at[1]
		}
	}
	return append(all, piece{Text: name[done:]})
}

// pieces cuts a text where its style changes. A tie is wherever its words stand at its place in the file.
func pieces(text string, code []docpage.Range, ties []model.Tie, locate func(docpage.Range) docpage.Place) []piece {
	styles := make([]style, len(text))
	for _, span := range code {
		for at := span.Start; at < span.End; at++ {
			styles[at].Code = true
		}
	}
	for _, t := range ties {
		for start := range text {
			if !strings.HasPrefix(text[start:], t.Text) {
				continue
			}
			words := docpage.Range{Start: start, End: start + len(t.Text)}
			if place := locate(words); place.Line == t.Line && place.Column == t.Column {
				for at := words.Start; at < words.End; at++ {
					styles[at].Tied = true
				}
			}
		}
	}
	var all []piece
	for start, end := 0, 1; start < len(text); end++ {
		if end == len(text) || styles[end] != styles[start] {
			all, start = append(all, piece{text[start:end], styles[start]}), end
		}
	}
	return all
}
