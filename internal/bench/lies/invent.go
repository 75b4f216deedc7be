package main

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/page"
	"verifydocs/internal/page/formats"
	"verifydocs/internal/results"
)

// lie is one change to one line of a page.
type lie struct {
	kind     kind
	page     results.Page
	line     int
	old, new string
	// source is the whole page, changed.
	source string
	// claims are those with scenarios that are about the changed text.
	claims []results.Claim

	outcome outcome
	why     string
}

// prose is a sentence or a cell.
type prose struct {
	text   string
	code   []page.Range
	locate func(page.Range) page.Place
}

// liar invents the lies about one page.
type liar struct {
	*page.Page
	stored results.Page
	// claims are those with scenarios, by unit.
	claims   map[int][]results.Claim
	settings []string
	random   *rand.Rand
	lies     []*lie
}

// invent gives one lie for each value and each cell that a claim with scenarios is about.
func invent(guide *results.Run, random *rand.Rand) (lies []*lie) {
	var liars []*liar
	var settings []string
	for _, stored := range guide.Pages {
		l := &liar{
			Page: formats.ParseOrBlank(stored.Page, []byte(stored.Source)), stored: stored,
			claims: map[int][]results.Claim{}, random: random,
		}
		for _, c := range guide.Claims {
			for _, unit := range c.Units {
				if c.Page == stored.Page && c.Tag == "" {
					l.claims[unit] = append(l.claims[unit], c)
				}
			}
		}
		for unit, u := range l.Units {
			for _, code := range l.CodeSpans(unit) {
				settings = append(settings, settingIn(u.Text[code.Start:code.End]))
			}
		}
		liars = append(liars, l)
	}
	slices.Sort(settings)
	settings = slices.DeleteFunc(slices.Compact(settings), func(name string) bool { return name == "" })
	for _, l := range liars {
		l.settings = settings
		for unit := range l.Units {
			l.aboutUnit(unit)
		}
		lies = append(lies, l.lies...)
	}
	return lies
}

func (l *liar) aboutUnit(unit int) {
	u, claims := l.Units[unit], l.claims[unit]
	if u.Kind == page.Sentence {
		locate := func(r page.Range) page.Place { return l.Locate(unit, r) }
		l.aboutValues(prose{u.Text, l.CodeSpans(unit), locate}, claims)
	}
	if u.Kind != page.Row {
		return
	}
	var rows []int
	var tableClaims []results.Claim
	for i, other := range l.Units {
		if other.Kind == page.Row && other.Section == u.Section && other.Table == u.Table {
			rows, tableClaims = append(rows, i), append(tableClaims, l.claims[i]...)
		}
	}
	if unit == rows[0] {
		for _, cell := range l.HeaderCells(unit) {
			l.aboutValues(prose{cell.Text, cell.CodeSpans(), cell.Locate}, tableClaims)
		}
	}
	for column, cell := range l.Cells(unit) {
		l.aboutValues(prose{cell.Text, cell.CodeSpans(), cell.Locate}, claims)
		others := slices.DeleteFunc(slices.Clone(rows), func(row int) bool {
			return l.Cells(row)[column].Text == cell.Text
		})
		if len(others) > 0 {
			l.aboutCell(unit, pick(l.random, others), column)
		}
	}
}

func (l *liar) aboutValues(p prose, claims []results.Claim) {
	for _, change := range changes(p, l.settings, l.random) {
		at, old := p.locate(change.at), p.text[change.at.Start:change.at.End]
		line := []rune(l.line(at.Line))
		// A value that is cut by markup or by a line break is left alone.
		if at.EndLine == at.Line && string(line[at.Column-1:at.EndColumn]) == old {
			changed := string(line[:at.Column-1]) + change.to + string(line[at.EndColumn:])
			l.add(&lie{kind: change.kind, line: at.Line, old: old, new: change.to, claims: claims}, changed)
		}
	}
}

// sourceCell is a cell of a Markdown table, with the pipe before it.
var sourceCell = regexp.MustCompile(`\|(?:\\.|[^|\\])*`)

// aboutCell gives a row the cell of another.
func (l *liar) aboutCell(unit, other, column int) {
	line := l.Units[unit].Line
	cells := sourceCell.FindAllString(l.line(line), -1)
	theirs := sourceCell.FindAllString(l.line(l.Units[other].Line), -1)
	if strings.Join(cells, "") == l.line(line) && column < min(len(cells), len(theirs)) {
		cells[column] = theirs[column]
		old, replacement := l.Cells(unit)[column].Text, l.Cells(other)[column].Text
		l.add(&lie{kind: aCell, line: line, old: old, new: replacement, claims: l.claims[unit]}, strings.Join(cells, ""))
	}
}

func (l *liar) line(number int) string { return strings.Split(l.Source, "\n")[number-1] }

func (l *liar) add(told *lie, changedLine string) {
	lines := strings.Split(l.Source, "\n")
	if slices.Contains(lines, changedLine) {
		return // the page says this too, so it is no lie
	}
	lines[told.line-1] = changedLine
	told.page, told.source = l.stored, strings.Join(lines, "\n")
	repeated := slices.ContainsFunc(l.lies, func(other *lie) bool { return other.source == told.source })
	if len(told.claims) > 0 && !repeated {
		l.lies = append(l.lies, told)
	}
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }
