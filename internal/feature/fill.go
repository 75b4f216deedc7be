package feature

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	messages "github.com/cucumber/messages/go/v34"

	"verifydocs/internal/phrase"
	"verifydocs/internal/results"
)

// unset is the value that leaves a setting out.
const unset = "default"

// slot is a place in a scenario where a name stands.
type slot struct {
	name string
	// idle is true where no value can matter: in a comment of a script, or naming a setting that is left out.
	idle bool
}

var commentLine = regexp.MustCompile(`^\s*(?:#\s|#<|//)`)

func slotsIn(steps []phrase.Step, names []string) (slots []slot) {
	find := func(text string, idle bool) {
		for _, name := range names {
			found := slot{name, idle}
			if strings.Contains(text, "<"+name+">") && !slices.Contains(slots, found) {
				slots = append(slots, found)
			}
		}
	}
	for _, step := range steps {
		find(step.Text, false)
		for _, row := range step.Table {
			find(strings.Join(row, "\n"), isIdle(row))
		}
		if step.DocString != nil {
			for line := range strings.Lines(*step.DocString) {
				find(line, commentLine.MatchString(line))
			}
		}
	}
	return slots
}

// filler puts values in the place of their names. It reads its text once, so a value is never taken for a name.
type filler struct{ exact, spaced *strings.Replacer }

func newFiller(marks []results.Mark) filler {
	var pairs, gaps []string
	for _, m := range marks {
		pairs = append(pairs, "<"+m.Name+">", m.Value)
		if m.Value == "" {
			gaps = append(gaps, " <"+m.Name+">", "")
		}
	}
	return filler{strings.NewReplacer(pairs...), strings.NewReplacer(append(gaps, pairs...)...)}
}

// words fills a step's text or a title, where an empty value leaves no gap.
func (f filler) words(text string) string { return strings.TrimSpace(f.spaced.Replace(text)) }

// writtenStep is a step before marks or parameters fill it.
type writtenStep struct {
	phrase.Step
	node *messages.Step
}

func (w writtenStep) docString() string { return *cmp.Or(w.DocString, new("")) }

// filledStep is a step with the marks that fill each part of it.
type filledStep struct {
	writtenStep
	inText, inDocString []results.Mark
	inRows              []Use
}

// uses lists the places that marks fill, for a step at some index of its scenario.
func (step filledStep) uses(index int, asserts bool) (uses []Use) {
	var all []Use
	for _, m := range slices.Concat(step.inText, step.inDocString) {
		all = append(all, Use{Mark: m, Row: -1})
	}
	for _, use := range append(all, step.inRows...) {
		if use.Step, use.Asserts = index, asserts; !slices.Contains(uses, use) {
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
	step.Text, step.inText = in.values.words(written.Text), slices.Concat(in.chosen, in.marksIn(written.Text))
	if written.DocString != nil {
		step.DocString = new(in.values.exact.Replace(*written.DocString))
		for line := range strings.Lines(*written.DocString) {
			if !commentLine.MatchString(line) {
				step.inDocString = append(step.inDocString, in.marksIn(line)...)
			}
		}
	}
	if written.Table != nil {
		b.fillTable(&step, written, in)
	}
	return step
}

func (b *binder) fillTable(step *filledStep, written writtenStep, in scope) {
	step.Table, step.EquivalentRows = [][]string{}, map[string]string{}
	takesRows := in.call != nil && slices.ContainsFunc(written.Table, isGivenTable)
	for i, row := range written.Table {
		if takesRows && isGivenTable(row) {
			step.takeRows(in.call)
			continue
		}
		cells := make([]string, len(row))
		for j, cell := range row {
			cells[j] = in.values.exact.Replace(cell)
		}
		if source := written.node.DataTable.Rows[i]; isWholeRow(source) {
			line := lineOf(source.Location)
			if in.call != nil {
				line = in.call.Line
			}
			cells = b.setting(cells[0], line)
		}
		key := firstCell(cells)
		if takesRows && slices.ContainsFunc(in.call.Table, func(given []string) bool { return firstCell(given) == key }) {
			b.checkOverridden(in, row)
			continue
		}
		if len(cells) > 0 {
			step.Table = append(step.Table, cells)
			if reason := written.EquivalentRows[row[0]]; reason != "" {
				step.EquivalentRows[key] = reason
			}
		}
		for _, m := range in.marksIn(strings.Join(row, "\n")) {
			if !isIdle(row) {
				step.inRows = append(step.inRows, Use{Mark: m, Row: i, Key: key})
			}
		}
	}
}

// checkOverridden reports a mark that is lost with a definition's row, because the step's own table replaces that.
func (b *binder) checkOverridden(in scope, row []string) {
	for _, m := range in.marksIn(strings.Join(row, "\n")) {
		b.fault(in.call.Line, fmt.Sprintf("this step's table replaces the row that the mark <%s> fills", m.Name), "")
	}
}

func firstCell(row []string) string { return strings.Join(row[:min(1, len(row))], "") }

func isIdle(row []string) bool { return len(row) == 2 && row[1] == unset }

var onlyName = regexp.MustCompile(`^<[^<>|]+>$`)

// isWholeRow reports whether a row is one <name>, and so stands for a name=value.
func isWholeRow(row *messages.TableRow) bool {
	cells := row.Cells
	return (len(cells) == 1 || len(cells) == 2 && cells[1].Value == "") && onlyName.MatchString(cells[0].Value)
}

// setting gives the cells for a name=value, or none if there is no setting.
func (b *binder) setting(text string, line int) []string {
	if text == "" || text == unset {
		return nil
	}
	name, value, ok := strings.Cut(text, "=")
	if !ok {
		b.fault(line, fmt.Sprintf("%q fills a whole row, but is no name=value", text), "")
	}
	return []string{strings.TrimSpace(name), strings.TrimSpace(value)}
}

// padWholeRows gives a row that is one <name> an empty second cell if its table has rows of two,
// because Gherkin refuses a table whose rows differ in length.
func padWholeRows(lines []string) []string {
	padded := slices.Clone(lines)
	var whole []int
	var fence, above string
	pairs := false
	for i, line := range append(slices.Clone(lines), "end") {
		switch line = strings.TrimSpace(line); {
		case fence != "":
		case line == "" || line[0] == '#':
		case line[0] == '|' && onlyName.MatchString(strings.Trim(line, "| \t")) && strings.Count(line, "|") == 2:
			whole = append(whole, i)
		case line[0] == '|':
			pairs = pairs || strings.Count(line, "|")-strings.Count(line, `\|`) == 3
		default:
			for _, row := range whole {
				if pairs && !strings.HasPrefix(above, "Examples") {
					padded[row] += " |"
				}
			}
			whole, pairs, above = nil, false, line
		}
		fence = fenceAfter(line, fence)
	}
	return padded
}
