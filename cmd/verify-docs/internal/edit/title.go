package edit

import (
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/page"
	"verifydocs/internal/tie"
)

// title is the title of a scenario as its feature has it, cut at the names of columns.
type title struct {
	scenario *claims.Binding
	// pieces are words and names by turns, beginning with words.
	pieces []string
	// cells has the row's cell for each name, other than those that stand for lists.
	cells map[string]string
}

func newTitle(s *claims.Binding) *title {
	t, done, written := &title{scenario: s, cells: map[string]string{}}, 0, s.Template.Title
	for _, at := range columnName.FindAllStringSubmatchIndex(written, -1) {
		name := written[at[2]:at[3]]
		if !slices.Contains(s.Template.Columns, name) {
			continue
		}
		t.pieces, done = append(t.pieces, written[done:at[0]], name), at[1]
		if !slices.ContainsFunc(s.Quotation.Lists, func(l tie.List) bool { return l.Name == name }) {
			t.cells[name] = s.Template.Cell(name)
		}
	}
	t.pieces = append(t.pieces, written[done:])
	return t
}

var columnName = regexp.MustCompile(`<([^<>]+)>`)

func (t *title) written() string {
	pieces := slices.Clone(t.pieces)
	for i := 1; i < len(pieces); i += 2 {
		pieces[i] = "<" + pieces[i] + ">"
	}
	return strings.Join(pieces, "")
}

// replace puts the new words of a pair in the place of the old, which are the nth of their kind in the title as they
// are in its stretch of the quote. It names the column whose cell has them, if one does.
func (t *title) replace(r *rewording, p pair) (column string, ok bool) {
	for _, isMarkdown := range []bool{true, false} { // a title may be copied from the rendered page
		old, now := p.old.text, p.now.text
		if isMarkdown {
			old, now = r.claim.Markdown(p.old.Range), claims.Markdown(r.claim.Link.Page.Quotes, r.text, p.now.Range)
		}
		if p.column != "" {
			now = "<" + p.column + ">"
		}
		nth := 0
		for _, at := range occurrences(r.old.Text, p.old.text) {
			earlier := token{Range: at}
			if at.Start < p.old.Start && touches(earlier, t.scenario.Quotation.Parts) && listOf(t.scenario, earlier) == nil &&
				(!isMarkdown || r.claim.Markdown(at) == old) {
				nth++
			}
		}
		if column, ok = t.replaceNth(nth, old, now); ok {
			return column, true
		}
	}
	return "", false
}

func (t *title) replaceNth(nth int, old, now string) (column string, ok bool) {
	for i, text := range t.pieces {
		if column = ""; i%2 == 1 {
			column, text = text, t.cells[text]
		}
		found := occurrences(text, old)
		if nth >= len(found) {
			nth -= len(found)
			continue
		}
		if text = splice(text, found[nth], now); column != "" {
			t.cells[column] = text
		} else {
			t.pieces[i] = text
		}
		return column, true
	}
	return "", false
}

// unitAfter is a letter that follows a number, as in 900ms.
var unitAfter = regexp.MustCompile(`\d[A-Za-z]`)

// occurrences finds some words wherever they cut no word in two. A number ends where its unit begins.
func occurrences(text, words string) []page.Range {
	found := tie.Quote{Text: text}.Occurrences(words)
	for _, at := range unitAfter.FindAllStringIndex(text, -1) {
		end := at[0] + 1
		if before := (tie.Quote{Text: text[:end]}).Occurrences(words); len(before) > 0 && before[len(before)-1].End == end {
			found = append(found, before[len(before)-1])
		}
	}
	slices.SortFunc(found, func(a, b page.Range) int { return a.Start - b.Start })
	return found
}

func splice(text string, at page.Range, with string) string {
	return text[:at.Start] + with + text[at.End:]
}
