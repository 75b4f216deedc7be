package edit

import (
	"cmp"
	"slices"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/quote"
	"verifydocs/internal/tie"
)

// sketch is the scenario that a draft suggests for a Rule. Words in capitals are for its writer to fill in.
type sketch struct {
	title string
	// client is the consumer's, and records are those that are published. Either may be unknown.
	client, records string
	settings        [][]string
	assertions      []string
	examples        [][]string // the header first
	runsBlock       bool
}

const someRecords = "10-20"

// comments writes the sketch as lines of comment, since a @todo Rule has no scenario. It gives none if one is too long.
func (s sketch) comments() []string {
	lines := []string{"Scenario: " + s.title}
	if s.examples != nil {
		lines[0] = "Scenario Outline: " + s.title
	}
	action := "  When a " + cmp.Or(s.client, "CLIENT") + ` consumer in group "billing" starts`
	if s.runsBlock {
		action = "  When the example runs"
	}
	if s.settings != nil {
		action += " with:"
	}
	lines = append(lines, "  Given a Kafka topic", "  And records "+cmp.Or(s.records, someRecords)+" are published", action)
	lines = append(lines, grid(s.settings)...)
	if s.assertions == nil {
		s.assertions = []string{"RESULT"}
	}
	lines = append(lines, "  Then "+s.assertions[0])
	for _, assertion := range s.assertions[1:] {
		lines = append(lines, "  And "+assertion)
	}
	if s.examples != nil {
		lines = append(append(lines, "", "  Examples:"), grid(s.examples)...)
	}
	const indentation = 10
	for i, line := range lines {
		if lines[i] = strings.TrimSpace("# " + line); len(line) > feature.MaxLineLength-indentation {
			return nil
		}
	}
	return lines
}

func grid(cells [][]string) []string {
	rows := make([]gridRow, len(cells))
	for i, row := range cells {
		rows[i].indent = "    "
		for _, cell := range row {
			rows[i].cells = append(rows[i].cells, escapeCell(cell))
		}
	}
	return align(rows)
}

// sketchQuote suggests a scenario whose quoted title is a sentence or a row, with a place for each value and outcome.
func sketchQuote(p *claims.Doc, at quote.Passage, unit int, clients model.Clients) (s sketch) {
	text := p.Quotes.Map(at)
	own := page.Range{Start: max(0, strings.LastIndex(text.Text, p.Units[unit].Text))}
	own.End = min(len(text.Text), own.Start+len(strings.TrimSuffix(p.Units[unit].Text, ".")))
	w := wordingOf(text, clients)
	tokens := slices.DeleteFunc(w.tokens, func(t token) bool { return !t.isTerm() || !within(t.Range, own) })
	s.title = claims.Markdown(p.Quotes, text, own)
	for _, t := range tokens {
		first, _, _ := strings.Cut(t.text, " ") // as in kcat -G
		if _, isClient := clients.Named(first); (isClient || t.kind == client) && s.client == "" {
			s.client = t.text
			if t.parts != nil {
				s.client, s.examples = "<client>", [][]string{{"client"}}
				s.title = strings.Replace(s.title, claims.Markdown(p.Quotes, text, t.Range), s.client, 1)
				for _, item := range t.values() {
					s.examples = append(s.examples, []string{item.text})
				}
			}
			continue
		}
		for _, v := range t.values() {
			s.addValue(v, w.isResult(v))
		}
	}
	for _, t := range tokens {
		if t.kind == outcome {
			s.assertions = append(s.assertions, tie.Assertion(*t.term.Outcome, text.Text))
		}
	}
	if len(s.assertions) == 1 {
		s.assertions[0] = strings.Replace(s.assertions[0], "A-B", cmp.Or(s.records, someRecords), 1)
	}
	s.nameSettings(clients)
	s.title = `"` + s.title + `"`
	return s
}

// settingOf names the setting that a page is about when it gives just one of these values.
var settingOf = map[string]string{
	"earliest": "auto.offset.reset", "latest": "auto.offset.reset",
	"read_committed": "isolation.level", "read_uncommitted": "isolation.level",
}

// nameSettings names the setting of a well-known value, unless another row has it. Spark has names of its own.
func (s *sketch) nameSettings(clients model.Clients) {
	if c, _ := clients.Named(s.client); cmp.Or(c.Family, c.Name) == "Spark" {
		return
	}
	for _, row := range s.settings {
		name := settingOf[row[1]]
		isTaken := slices.ContainsFunc(s.settings, func(other []string) bool { return other[0] == name })
		if row[0] == "NAME" && name != "" && !isTaken {
			row[0] = name
		}
	}
}

// addValue gives a value its likeliest place. That of a result is in its assertion.
func (s *sketch) addValue(v token, isResult bool) {
	name, given, isSetting := model.CutSetting(v.text)
	row := []string{"NAME", v.text}
	switch {
	case tie.IsRange(v.text) && s.records == "":
		s.records = stepNumber.Replace(v.text)
		return
	case isResult || v.kind == client:
		return
	case v.kind == number:
		row[1] = stepNumber.Replace(v.text)
	case isSetting:
		row = []string{name, given}
	case strings.Contains(v.text, ".") && !strings.ContainsAny(v.text, "( "):
		row = []string{v.text, "VALUE"}
	}
	// As in "set `auto.offset.reset` to `earliest`".
	if n := len(s.settings); n > 0 && s.settings[n-1][1] == "VALUE" && row[0] == "NAME" {
		s.settings[n-1][1] = row[1]
	} else if !slices.ContainsFunc(s.settings, func(known []string) bool { return slices.Equal(known, row) }) {
		s.settings = append(s.settings, row)
	}
}

// sketchTable suggests an outline whose Examples are a table, with a place for each column.
func sketchTable(p *claims.Doc, rows quote.Passage, clients model.Clients) (s sketch) {
	names := p.ColumnNames(rows.First)
	s.examples = [][]string{names}
	for _, unit := range rows.Units() {
		cells := make([]string, len(names))
		for i, cell := range p.Cells(unit) {
			cells[i] = cell.Text
		}
		s.examples = append(s.examples, cells)
	}
	// opensAll reports whether each cell of a column, after some words, opens with a token of some kind.
	opensAll := func(column int, words string, k kind) bool {
		return !slices.ContainsFunc(s.examples[1:], func(row []string) bool {
			tokens := wordingOf(quote.Map{Text: words + row[column]}, clients).tokens
			return len(tokens) == 0 || tokens[0].kind != k
		})
	}
	var placeholders []string
	for i, name := range names {
		placeholder, header := "<"+name+">", strings.ToLower(name)+" "
		placeholders = append(placeholders, placeholder)
		switch {
		case s.client == "" && opensAll(i, "", client):
			s.client = placeholder
		case opensAll(i, "", outcome):
			s.assertions = append(s.assertions, "it "+placeholder)
		case opensAll(i, header, outcome):
			s.assertions = append(s.assertions, "it "+header+placeholder)
		case slices.ContainsFunc(s.examples[1:], func(row []string) bool { return strings.Contains(row[i], "=") }):
			s.settings = append(s.settings, []string{placeholder, ""})
		default:
			s.settings = append(s.settings, []string{"NAME", placeholder})
		}
	}
	s.title = strings.Join(placeholders, ", ")
	return s
}
