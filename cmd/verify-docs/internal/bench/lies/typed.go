package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"verifydocs/cmd/verify-docs/internal/rewrite"
	"verifydocs/internal/feature"
)

// letters is a text without its spaces, signs and link targets, so that it is the same in a page, a quote and a title.
type letters struct {
	text string
	// offsets has the position of each of its bytes in the original text.
	offsets []int
}

var (
	linkTarget = regexp.MustCompile(`\]\([^)]*\)`)
	// gap stands in a title for words of the quote.
	gap = regexp.MustCompile(`…|\.\.\.|<[^<>]+>`)
)

func lettersOf(text string) (l letters) {
	var kept strings.Builder
	for i, r := range linkTarget.ReplaceAllStringFunc(text, func(s string) string { return strings.Repeat(" ", len(s)) }) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			kept.WriteRune(r)
			for b := range utf8.RuneLen(r) {
				l.offsets = append(l.offsets, i+b)
			}
		}
	}
	l.text = kept.String()
	return l
}

// typist writes a lie into one feature as a careless person would, and touches no step.
type typist struct {
	*lie
	text    rewrite.Text
	changes rewrite.Changes
	// lists is true if the person also changes the Examples of a list in a title.
	lists bool
}

// typed gives the features with the lie in their quotes, their quoted titles and the Examples of a table.
func (f features) typed(l *lie, lists bool) features {
	changed := features{}
	for file, source := range f {
		t := typist{l, rewrite.Split(source), rewrite.Changes{}, lists}
		for _, rule := range parse(source).Rules {
			if rule.Table == nil {
				t.inQuote(rule)
			} else if l.cell != nil {
				t.inTable(rule)
			}
		}
		changed[file] = rewrite.Join(t.text.Apply(t.changes))
	}
	return changed
}

func (t typist) inQuote(rule *feature.Rule) {
	quote := strings.Join(t.text.At(rule.Quote.At), "\n")
	at := strings.Index(lettersOf(quote).text, lettersOf(t.before+" "+t.old+" "+t.after).text)
	if at < 0 || lettersOf(t.old).text == "" {
		return
	}
	at += len(lettersOf(t.before).text)
	t.changes.Replace(rule.Quote.At, strings.Split(t.overwrite(quote, at), "\n"))
	// If the quote has a title's words twice, each title takes the first place that no earlier one has taken.
	taken := map[string]int{}
	for _, rows := range rule.Outlines() {
		if strings.HasPrefix(rows[0].Title, `"`) && strings.HasSuffix(rows[0].Title, `"`) {
			t.inTitle(rows, lettersOf(quote).text, at, taken)
		}
	}
}

// inTitle types the lie into a title, if the title quotes the changed words. quote is the letters of the quote, and at
// is the index in those at which the lie starts.
func (t typist) inTitle(rows []*feature.Template, quote string, at int, taken map[string]int) {
	title, line := rows[0].Title, rows[0].TitleLine
	parts, gaps, now := gap.Split(title, -1), append(gap.FindAllString(title, -1), ""), ""
	places := place(parts, quote, taken[title])
	if places == nil {
		places = place(parts, quote, 0)
	}
	if places == nil {
		return
	}
	for i, part := range parts {
		end := places[i] + len(lettersOf(part).text)
		if places[i] <= at && at+len(lettersOf(t.old).text) <= end {
			part = t.overwrite(part, at-places[i])
		}
		if t.lists && end <= at && i+1 < len(parts) && (at < places[i+1] || lettersOf(parts[i+1]).text == "") {
			t.inList(rows, strings.Trim(gaps[i], "<>"))
		}
		now, taken[title] = now+part+gaps[i], end
	}
	t.text[line-1] = strings.Replace(t.text[line-1], title, now, 1)
}

// place finds the parts of a title in a quote, in order and as close together as they can be.
func place(parts []string, quote string, from int) (places []int) {
	for _, part := range parts {
		text := lettersOf(part).text
		at := strings.Index(quote[from:], text)
		if at < 0 {
			return nil
		}
		places = append(places, from+at)
		from += at + len(text)
	}
	for i := len(parts) - 2; i >= 0; i-- {
		if text := lettersOf(parts[i]).text; text != "" && lettersOf(parts[i+1]).text != "" {
			places[i] = strings.LastIndex(quote[:places[i+1]], text)
		}
	}
	return places
}

// overwrite gives a text with the lie in place of its old words. at is the index of their first letter among the text's
// letters.
func (t typist) overwrite(text string, at int) string {
	old, offsets := lettersOf(t.old).offsets, lettersOf(text).offsets
	before, after := text[:offsets[at]], text[offsets[at+len(old)-1]+1:]
	// A whole cell may begin and end with signs, and a title may have it without its backticks.
	for _, markup := range []string{"", "`*[]"} {
		opening, closing := strings.Trim(t.old[:old[0]], markup), strings.Trim(t.old[old[len(old)-1]+1:], markup)
		if strings.HasSuffix(before, opening) && strings.HasPrefix(after, closing) {
			return strings.TrimSuffix(before, opening) + t.new + strings.TrimPrefix(after, closing)
		}
	}
	return before + t.new + after
}

func (t typist) inList(rows []*feature.Template, name string) {
	for _, row := range rows {
		if column := columnOf(row, name); column >= 0 && strings.Contains(row.Cells[column], t.old) {
			t.setCell(row.Line, column, strings.Replace(row.Cells[column], t.old, t.new, 1))
		}
	}
}

func (t typist) inTable(rule *feature.Rule) {
	position := t.cell.column + 1
	names := []string{fmt.Sprint(t.cell.header, " ", position), fmt.Sprint("column ", position), t.cell.header}
	for _, rows := range rule.Outlines() {
		for i, row := range rows {
			column := columnOf(row, names...)
			if column >= 0 && t.cell.row < 0 {
				t.setCell(row.HeaderLine, column, t.cell.source)
			} else if column >= 0 && t.cell.row == i {
				t.setCell(row.Line, column, t.cell.source)
			}
		}
	}
}

// columnOf finds the column with the first of some names that any has, or gives -1.
func columnOf(row *feature.Template, names ...string) int {
	for _, name := range names {
		isNamed := func(header string) bool { return lettersOf(header).text == lettersOf(name).text }
		if i := slices.IndexFunc(row.Columns, isNamed); i >= 0 {
			return i
		}
	}
	return -1
}

// setCell changes a cell, and does not align its table again.
func (t typist) setCell(line, column int, to string) {
	cells := sourceCell.FindAllString(t.text[line-1], -1)
	cells[column] = "|" + strings.Replace(cells[column][1:], cellText(cells[column]), to, 1)
	t.text[line-1] = t.text.Indent(line) + strings.Join(cells, "")
}
