package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/tie"
)

// lie is one change to one line of a page.
type lie struct {
	kind kind
	page model.LinkedPage
	line int
	// old and new are as the page's file has them. before and after are the rest of the sentence or row, as rendered.
	before, old, new, after string
	// cell is nil outside a table.
	cell *cell
	// source is the whole page, changed.
	source string
	// claims are those with scenarios that are about the changed text.
	claims []*model.Claim

	*subject
	attempts []*attempt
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

func isCode(p page.Excerpt, at page.Range) bool {
	return slices.ContainsFunc(p.Code, func(r page.Range) bool { return r.Start <= at.Start && at.End <= r.End })
}

// liar invents the lies about one page.
type liar struct {
	*page.Page
	stored model.LinkedPage
	// claims has, for each unit of the page, the tested claims about it.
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
			Page: page.ParseOrBlank(stored.Page, []byte(stored.Source)), stored: stored,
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
			for _, code := range l.Excerpt(unit).Code {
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
		l.aboutWords(l.Excerpt(unit), lie{claims: claims})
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
			l.aboutWords(c.Excerpt, inRow(header, cell{-1, column, c.Text, ""}, tableClaims))
		}
	}
	for column, c := range l.Cells(unit) {
		place := inRow(l.Cells(unit), cell{slices.Index(rows, unit), column, header[column].Text, ""}, claims)
		l.aboutWords(c.Excerpt, place)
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

func (l *liar) aboutWords(p page.Excerpt, place lie) {
	for _, change := range append(otherValues(p, l.settings, l.random), rewordings(p, l.random)...) {
		at, told := p.Locate(change.at), place
		told.kind, told.line, told.old, told.new = change.kind, at.Line, p.Text[change.at.Start:change.at.End], change.to
		told.before, told.after = place.before+p.Text[:change.at.Start], p.Text[change.at.End:]+place.after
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

type kind string

const (
	aNumber   kind = "number"
	aRange    kind = "range"
	aSetting  kind = "setting"
	aValue    kind = "setting's value"
	aClient   kind = "client"
	aCell     kind = "table cell"
	aVerb     kind = "verb"
	aNegation kind = "negation"
	// another is a change to a word that is no value and no outcome.
	another kind = "other verb or negation"
)

var headlineKinds = []kind{aNumber, aRange, aSetting, aValue, aClient, aCell, aVerb, aNegation}

// In each of these lists, any word can stand for another.
var (
	clients = [][]string{
		{"Spark 3.5", "Spark 4"},
		{"librdkafka", "franz-go", "Java", "kcat", "Flink", "Structured Streaming", "DStreams"},
		{"librdkafka", "kafka-python", "Sarama", "KafkaJS"},
		{"fastavro", "hamba/avro"},
	}
	// A word in lower case counts only in a code span.
	settingValues = [][]string{
		{"earliest", "latest"}, {"error", "earliest"}, {"none", "latest"}, {"true", "false"}, {"beginning", "end"},
		{"read_committed", "read_uncommitted"}, {"cooperative-sticky", "range"}, {"cdc", "kafka"},
		{"EARLIEST", "LATEST"}, {"BEGINNING", "END", "STORED"}, {"AtStart", "AtEnd", "AtCommitted"},
		{"CORRECTED", "LEGACY", "EXCEPTION"}, {"FAILFAST", "PERMISSIVE"}, {"SASL_SSL", "SASL_PLAINTEXT"},
	}
)

// numberWords leaves out "one", which is mostly a pronoun.
var numberWords = strings.Fields(`two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
	sixteen seventeen eighteen nineteen twenty`)

var (
	// settingName is the start of a code span such as auto.offset.reset=latest or failOnDataLoss.
	settingName = regexp.MustCompile(`^[a-z]+(?:\.[a-z]\w*|[A-Z]\w*)+(?:=|$)`)
	token       = regexp.MustCompile(
		`Spark \d+(?:\.\d+)?|(?:Spark )?(?:Structured Streaming|DStreams)|\d+(?:[-.]\d+)*|\pL\w*(?:[-/]\w+)*`)
	numberRange = regexp.MustCompile(`^\d+-\d+$`)
)

func settingIn(code string) string { return strings.TrimSuffix(settingName.FindString(code), "=") }

// change is other words for some of a sentence or cell.
type change struct {
	kind kind
	at   page.Range
	to   string
}

// otherValues gives each value of the text another that is plausible.
func otherValues(p page.Excerpt, settings []string, random *rand.Rand) (all []change) {
	// other picks from the first list that has the word, and avoids what the text names already.
	other := func(word string, lists ...[]string) string {
		i := slices.IndexFunc(lists, func(list []string) bool { return slices.Contains(list, word) })
		if i < 0 {
			return ""
		}
		others := slices.DeleteFunc(slices.Clone(lists[i]), func(w string) bool { return w == word })
		unnamed := slices.DeleteFunc(slices.Clone(others), func(w string) bool { return strings.Contains(p.Text, w) })
		if len(unnamed) > 0 {
			others = unnamed
		}
		if len(others) == 0 {
			return ""
		}
		return pick(random, others)
	}
	add := func(k kind, at page.Range, to string) {
		overlaps := slices.ContainsFunc(all, func(c change) bool { return tie.Overlaps(c.at, at) })
		if to != "" && !overlaps {
			all = append(all, change{k, at, to})
		}
	}
	for _, code := range p.Code {
		name := settingIn(p.Text[code.Start:code.End])
		add(aSetting, page.Range{Start: code.Start, End: code.Start + len(name)}, other(name, settings))
	}
	for _, found := range token.FindAllStringIndex(p.Text, -1) {
		at, word := page.Range{Start: found[0], End: found[1]}, p.Text[found[0]:found[1]]
		add(aClient, at, cmp.Or(other(word, clients...), other(strings.TrimPrefix(word, "Spark "), clients...)))
		if isCode(p, at) || word != strings.ToLower(word) {
			add(aValue, at, other(word, settingValues...))
		}
		if numberRange.MatchString(word) {
			add(aRange, at, next(word))
		}
		add(aNumber, at, next(word))
	}
	return all
}

// next adds 1 to a number, or to the last part of a range, date or version. It gives nothing for any other word.
func next(word string) string {
	if i := slices.Index(numberWords, word); i >= 0 {
		return numberWords[(i+1)%len(numberWords)]
	}
	stem := strings.TrimRight(word, "0123456789")
	n, err := strconv.Atoi(word[len(stem):])
	if err != nil || word[0] > '9' {
		return ""
	}
	return fmt.Sprintf("%s%0*d", stem, len(word)-len(stem), n+1)
}
