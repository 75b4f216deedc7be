package main

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/page/formats"
)

// lie is one change to one line of a page.
type lie struct {
	kind kind
	page model.Page
	line int
	// old and new are as the page's file has them. before and after are the rest of the sentence or row, as rendered.
	before, old, new, after string
	// cell is nil outside a table.
	cell *cell
	// source is the whole page, changed.
	source string
	// claims are those with scenarios that are about the changed text.
	claims []*model.Claim

	// truth has the Rules of those claims, as they stand, and whole has the other Rules of their files too.
	truth, whole features
	attempts     []*attempt
}

// ruleLines gives the lines of the Rules of a lie's claims, by file.
func (l *lie) ruleLines() map[string][]int {
	lines := map[string][]int{}
	for _, c := range l.claims {
		if !slices.Contains(lines[c.File], c.RuleLine) {
			lines[c.File] = append(lines[c.File], c.RuleLine)
		}
	}
	return lines
}

// cell is the place of a lie in a table. The header's row is -1.
type cell struct {
	row, column int
	header      string
	// source is the whole cell, changed.
	source string
}

// prose is a sentence or a cell.
type prose struct {
	text   string
	code   []page.Range
	locate func(page.Range) page.Place
}

func (p prose) isCode(at page.Range) bool {
	return slices.ContainsFunc(p.code, func(r page.Range) bool { return r.Start <= at.Start && at.End <= r.End })
}

// liar invents the lies about one page.
type liar struct {
	*page.Page
	stored model.Page
	// claims are those with scenarios, by unit.
	claims   map[int][]*model.Claim
	settings []string
	random   *rand.Rand
	lies     []*lie
}

// invent gives one lie for each value, cell, verb and negation that a claim with scenarios is about.
func invent(guide *model.Result, seed uint64) (lies []*lie) {
	var liars []*liar
	var settings []string
	for _, stored := range guide.Pages {
		l := &liar{
			Page: formats.ParseOrBlank(stored.Page, []byte(stored.Source)), stored: stored,
			claims: map[int][]*model.Claim{}, random: rand.New(rand.NewPCG(seed, 0)),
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
		l.aboutWords(prose{u.Text, l.CodeSpans(unit), locate}, lie{claims: claims})
	}
	if u.Kind != page.Row {
		return
	}
	var rows []int
	var tableClaims []*model.Claim
	for i, other := range l.Units {
		if other.Kind == page.Row && other.Section == u.Section && other.Table == u.Table {
			rows, tableClaims = append(rows, i), append(tableClaims, l.claims[i]...)
		}
	}
	header := l.HeaderCells(unit)
	if unit == rows[0] {
		for column, c := range header {
			l.aboutWords(prose{c.Text, c.CodeSpans(), c.Locate}, inRow(header, cell{-1, column, c.Text, ""}, tableClaims))
		}
	}
	for column, c := range l.Cells(unit) {
		place := inRow(l.Cells(unit), cell{slices.Index(rows, unit), column, header[column].Text, ""}, claims)
		l.aboutWords(prose{c.Text, c.CodeSpans(), c.Locate}, place)
		others := slices.DeleteFunc(slices.Clone(rows), func(row int) bool { return l.Cells(row)[column].Text == c.Text })
		if len(others) > 0 {
			l.aboutCell(unit, pick(l.random, others), place)
		}
	}
}

// inRow gives what all lies about one cell have in common.
func inRow(cells []page.Cell, at cell, claims []*model.Claim) lie {
	place := lie{cell: &at, claims: claims}
	for _, c := range cells[:at.column] {
		place.before += c.Text + " | "
	}
	for _, c := range cells[at.column+1:] {
		place.after += " | " + c.Text
	}
	return place
}

func (l *liar) aboutWords(p prose, place lie) {
	for _, change := range append(changes(p, l.settings, l.random), rewordings(p, l.random)...) {
		at, told := p.locate(change.at), place
		told.kind, told.line, told.old, told.new = change.kind, at.Line, p.text[change.at.Start:change.at.End], change.to
		told.before, told.after = place.before+p.text[:change.at.Start], p.text[change.at.End:]+place.after
		line := []rune(l.line(at.Line))
		// Words that are cut by markup or by a line break are left alone.
		if at.EndLine == at.Line && string(line[at.Column-1:at.EndColumn]) == told.old {
			l.add(told, string(line[:at.Column-1])+change.to+string(line[at.EndColumn:]))
		}
	}
}

// sourceCell is a cell of a Markdown or Gherkin table, with the pipe before it.
var sourceCell = regexp.MustCompile(`\|(?:\\.|[^|\\])*`)

func cellText(source string) string { return strings.TrimSpace(source[1:]) }

// aboutCell gives a row the cell of another.
func (l *liar) aboutCell(unit, other int, told lie) {
	line, column := l.Units[unit].Line, told.cell.column
	cells := sourceCell.FindAllString(l.line(line), -1)
	theirs := sourceCell.FindAllString(l.line(l.Units[other].Line), -1)
	if strings.Join(cells, "") == l.line(line) && column < min(len(cells), len(theirs)) {
		told.kind, told.line, told.old, told.new = aCell, line, cellText(cells[column]), cellText(theirs[column])
		cells[column] = theirs[column]
		l.add(told, strings.Join(cells, ""))
	}
}

func (l *liar) line(number int) string { return strings.Split(l.Source, "\n")[number-1] }

func (l *liar) add(told lie, changedLine string) {
	lines := strings.Split(l.Source, "\n")
	if slices.Contains(lines, changedLine) {
		return // the page says this too, so it is no lie
	}
	lines[told.line-1] = changedLine
	told.page, told.source = l.stored, strings.Join(lines, "\n")
	if cells := sourceCell.FindAllString(changedLine, -1); told.cell != nil && told.cell.column < len(cells) {
		told.cell = &cell{told.cell.row, told.cell.column, told.cell.header, cellText(cells[told.cell.column])}
	}
	repeated := slices.ContainsFunc(l.lies, func(other *lie) bool { return other.source == told.source })
	if len(told.claims) > 0 && !repeated {
		l.lies = append(l.lies, &told)
	}
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }
