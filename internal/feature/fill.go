package feature

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/model"

	messages "github.com/cucumber/messages/go/v34"
)

// filler puts values in the place of their names. It reads its text once, so a value is never taken for a name.
type filler struct{ exact, spaced *strings.Replacer }

func newFiller(names, values []string) filler {
	var pairs, gaps []string
	for i, name := range names {
		pairs = append(pairs, "<"+name+">", values[i])
		if values[i] == "" {
			gaps = append(gaps, " <"+name+">", "")
		}
	}
	return filler{strings.NewReplacer(pairs...), strings.NewReplacer(append(gaps, pairs...)...)}
}

// words fills a step's text or a title, where an empty value leaves no gap.
func (f filler) words(text string) string { return strings.TrimSpace(f.spaced.Replace(text)) }

// writtenStep is a step before Examples or parameters fill it.
type writtenStep struct {
	model.Step
	node *messages.Step
}

func (w writtenStep) docString() string { return *cmp.Or(w.DocString, new("")) }

// dependsOn reports whether a name stands in the step where its value can matter.
func (w writtenStep) dependsOn(name string) bool {
	has := func(text string) bool { return strings.Contains(text, "<"+name+">") }
	return has(w.Text) || has(model.Uncommented(w.docString())) || slices.ContainsFunc(w.Table, func(row []string) bool {
		return !model.Unset(row) && slices.ContainsFunc(row, has)
	})
}

// filledStep is a step with the Examples columns that fill each part of it.
type filledStep struct {
	writtenStep
	inText, inDocString []string
	inRows              []Use
}

// uses lists the places that columns fill, for a step at some index of its scenario.
func (step filledStep) uses(index int) (uses []Use) {
	var all []Use
	for _, column := range slices.Concat(step.inText, step.inDocString) {
		all = append(all, Use{Column: column})
	}
	for _, use := range append(all, step.inRows...) {
		if use.Step = index; !slices.Contains(uses, use) {
			uses = append(uses, use)
		}
	}
	return uses
}

// fill gives a step its values.
func (b *binder) fill(written writtenStep, in scope) filledStep {
	step := filledStep{writtenStep: written}
	if len(in.names) == 0 {
		return step
	}
	step.Text = SingleSpaced(in.values.words(written.Text))
	step.inText = slices.Concat(in.chosen, in.columnsIn(written.Text))
	if written.DocString != nil {
		step.DocString = new(in.values.exact.Replace(*written.DocString))
		step.inDocString = in.columnsIn(model.Uncommented(*written.DocString))
	}
	if written.Table != nil {
		b.fillTable(&step, written, in)
	}
	return step
}

func (b *binder) fillTable(step *filledStep, written writtenStep, in scope) {
	step.Table, step.EquivalentRows = [][]string{}, map[string]string{}
	takesRows := in.call != nil && slices.ContainsFunc(written.Table, isGivenTable)
	for _, row := range written.Table {
		if takesRows && isGivenTable(row) {
			step.takeRows(in.call)
			continue
		}
		cells := make([]string, len(row))
		for j, cell := range row {
			cells[j] = in.values.exact.Replace(cell)
		}
		if isWholeRow(row) && cells[0] != row[0] {
			cells = setting(cells[0])
		}
		key, columns := firstCell(cells), in.columnsIn(strings.Join(row, "\n"))
		if takesRows && slices.ContainsFunc(in.call.Table, func(given []string) bool { return firstCell(given) == key }) {
			for _, column := range columns {
				b.fault(in.call.Line, fmt.Sprintf("this step's table replaces the row that <%s> fills", column), "")
			}
			continue
		}
		if len(cells) > 0 {
			step.Table = append(step.Table, cells)
			if reason := written.EquivalentRows[row[0]]; reason != "" {
				step.EquivalentRows[key] = reason
			}
		}
		for _, column := range columns {
			if !model.Unset(row) {
				step.inRows = append(step.inRows, Use{Column: column, Row: key})
			}
		}
	}
}

func firstCell(row []string) string { return strings.Join(row[:min(1, len(row))], "") }

var onlyName = regexp.MustCompile(`^<[^<>|]+>$`)

// isWholeRow reports whether a row is one <name>, and so stands for a setting with its value.
func isWholeRow(row []string) bool {
	return (len(row) == 1 || len(row) == 2 && row[1] == "") && onlyName.MatchString(row[0])
}

// setting gives the cells for a whole setting, or none if the text says that there is none.
func setting(text string) []string {
	if text == "" || text == "none" || text == model.Default {
		return nil
	}
	if name, value, ok := model.CutSetting(text); ok {
		return []string{name, value}
	}
	return []string{text, ""}
}
