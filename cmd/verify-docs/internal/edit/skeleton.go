package edit

import (
	"cmp"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/rewrite"
	"verifydocs/internal/claims"
	"verifydocs/internal/feature"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/quote"
	"verifydocs/internal/tie"
)

// skeleton is the scenario that a draft suggests for a Rule. What it does not know is written in capitals, for its
// author to fill in.
type skeleton struct {
	title string
	// client is the consumer's, and records are those that are published.
	client, records string
	settings        []setting
	assertions      []string
	examples        [][]string // the header first
	runsBlock       bool
}

// setting is a row of a step's table. It is bare if its second cell is meant to be empty, and is not just unknown.
type setting struct {
	name, value string
	bare        bool
}

const someRecords = "10-20"

// comments writes the skeleton as comments, since a @todo Rule has no scenario. It gives none if a line is too long.
func (s skeleton) comments() []string {
	keyword, action := "Scenario: ", "a "+cmp.Or(s.client, "CLIENT")+` consumer in group "billing" starts`
	if s.examples != nil {
		keyword = "Scenario Outline: "
	}
	if s.runsBlock {
		action = "the example runs"
	} else if s.settings != nil {
		action += " with:"
	}
	lines := []string{
		keyword + s.title, "  Given a Kafka topic", "  And records " + cmp.Or(s.records, someRecords) + " are published",
		"  When " + action,
	}
	var table [][]string
	for _, row := range s.settings {
		if !row.bare {
			row.value = cmp.Or(row.value, "VALUE")
		}
		table = append(table, []string{cmp.Or(row.name, "NAME"), row.value})
	}
	lines = append(lines, rewrite.Table("    ", table)...)
	lines = append(lines, strings.Split("  Then "+cmp.Or(strings.Join(s.assertions, "\n  And "), "RESULT"), "\n")...)
	if s.examples != nil {
		lines = append(append(lines, "", "  Examples:"), rewrite.Table("    ", s.examples)...)
	}
	const indentation = 10
	for i, line := range lines {
		if lines[i] = strings.TrimSpace("# " + line); len(line) > feature.MaxLineLength-indentation {
			return nil
		}
	}
	return lines
}

// quoteSkeleton suggests a scenario whose quoted title is a sentence or a row, with a place for each value and outcome.
func quoteSkeleton(p *claims.Doc, at quote.Passage, unit int, clients model.Clients) (s skeleton) {
	text := p.Quotes.Map(at)
	own := page.Range{Start: max(0, strings.LastIndex(text.Text, p.Units[unit].Text))}
	own.End = min(len(text.Text), own.Start+len(strings.TrimSuffix(p.Units[unit].Text, ".")))
	w := wordingOf(text, clients)
	terms := lists.Filter(w.tokens, func(t token) bool { return t.isTerm() && t.within(own) })
	s.title = claims.Markdown(p.Quotes, text, own)
	for _, t := range terms {
		first, _, _ := strings.Cut(t.text, " ") // as in kcat -G
		if _, isClient := clients.Named(first); s.client != "" || !isClient && t.kind != client {
			for _, v := range valuesOf(t) {
				s.addValue(v, w.isResult(v))
			}
		} else if s.client = t.text; t.parts != nil {
			s.client, s.examples = "<client>", oneColumn("client", textsOf(valuesOf(t)))
			s.title = strings.Replace(s.title, claims.Markdown(p.Quotes, text, t.Range), s.client, 1)
		}
	}
	outcomes := lists.Filter(terms, func(t token) bool { return t.kind == outcome })
	for _, t := range outcomes {
		assertion := tie.Assertion(*t.term.Outcome, text.Text)
		// The only outcome of a sentence is about all the records, unless it names its own.
		if o := t.term.Outcome; len(outcomes) == 1 && isAboutRecords(o) && o.Object.End == 0 {
			assertion = "it " + string(o.Verb) + " " + cmp.Or(s.records, someRecords)
		}
		s.assertions = append(s.assertions, assertion)
	}
	if c, _ := clients.Named(s.client); cmp.Or(c.Family, c.Name) != "Spark" { // Spark has other names for them
		s.nameSettings()
	}
	s.title = `"` + s.title + `"`
	return s
}

// settingOf names the setting that a page is about when it gives just one of these values.
var settingOf = map[string]string{
	"earliest": "auto.offset.reset", "latest": "auto.offset.reset",
	"read_committed": "isolation.level", "read_uncommitted": "isolation.level",
}

// nameSettings names the setting of a well-known value, unless another row has it.
func (s *skeleton) nameSettings() {
	for i, row := range s.settings {
		name := settingOf[row.value]
		if row.name == "" && !slices.ContainsFunc(s.settings, func(other setting) bool { return other.name == name }) {
			s.settings[i].name = name
		}
	}
}

// addValue puts a value in its likeliest place. It leaves out the object of an outcome, which its assertion has.
func (s *skeleton) addValue(v token, isResult bool) {
	row := setting{value: v.text}
	switch name, given, isSetting := model.CutSetting(v.text); {
	case tie.IsRange(v.text) && s.records == "":
		s.records = plainNumber(v.text)
		return
	case isResult || v.kind == client:
		return
	case v.kind == number:
		row.value = plainNumber(v.text)
	case isSetting:
		row = setting{name, given, given == ""}
	case strings.Contains(v.text, ".") && !strings.ContainsAny(v.text, "( "):
		row = setting{name: v.text}
	}
	// A value may follow its name, as in "set `auto.offset.reset` to `earliest`".
	if n := len(s.settings); n > 0 && s.settings[n-1].value == "" && !s.settings[n-1].bare && row.name == "" {
		s.settings[n-1].value = row.value
	} else if !slices.Contains(s.settings, row) {
		s.settings = append(s.settings, row)
	}
}

// tableSkeleton suggests an outline whose Examples are a table, with a place for each column.
func tableSkeleton(p *claims.Doc, rows quote.Passage, clients model.Clients) (s skeleton) {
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
			tokens := wordingOf(page.Excerpt{Text: words + row[column]}, clients).tokens
			return len(tokens) == 0 || tokens[0].kind != k
		})
	}
	for i, name := range names {
		switch placeholder, header := "<"+name+">", strings.ToLower(name)+" "; {
		case s.client == "" && opensAll(i, "", client):
			s.client = placeholder
		case opensAll(i, "", outcome):
			s.assertions = append(s.assertions, "it "+placeholder)
		case opensAll(i, header, outcome):
			s.assertions = append(s.assertions, "it "+header+placeholder)
		case slices.ContainsFunc(s.examples[1:], func(row []string) bool { return strings.Contains(row[i], "=") }):
			s.settings = append(s.settings, setting{name: placeholder, bare: true})
		default:
			s.settings = append(s.settings, setting{value: placeholder})
		}
	}
	s.title = "<" + strings.Join(names, ">, <") + ">"
	return s
}
