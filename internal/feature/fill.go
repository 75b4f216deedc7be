package feature

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/model"
)

// Values are what fills each <name> of a text. A text is read once, so a value is never taken for a name.
type Values map[string]string

// newValues pairs names with values. Of two names alike, the first counts.
func newValues(names, values []string) Values {
	v := Values{}
	for i, name := range slices.Backward(names) {
		v[name] = values[i]
	}
	return v
}

// Exact fills a cell or a doc string.
func (v Values) Exact(text string) string { return v.fill(text, false) }

// Words fills a step's text or a title, where an empty value leaves no gap.
func (v Values) Words(text string) string { return strings.TrimSpace(v.fill(text, true)) }

func (v Values) fill(text string, closeGaps bool) string {
	if !strings.Contains(text, "<") {
		return text
	}
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(v)) {
		if !strings.Contains(text, "<"+name+">") {
			continue
		}
		if pairs = append(pairs, "<"+name+">", v[name]); closeGaps && v[name] == "" {
			pairs = append(pairs, " <"+name+">", "")
		}
	}
	if pairs == nil {
		return text
	}
	return strings.NewReplacer(pairs...).Replace(text)
}

// scope is what fills the steps of a scenario, or those of a definition for one use of it.
type scope struct {
	names  []string
	values Values
	// columns has, for each name, the Examples columns that its value comes from.
	columns map[string][]string
	// chosen are the columns whose values picked the definition, and so decide all of its steps.
	chosen []string

	// call is the step that uses the definition, and within the definitions that lead to it, itself last.
	call   *filledStep
	within Definitions
}

func rowScope(columns, cells []string) scope {
	in := scope{names: columns, values: newValues(columns, cells), columns: map[string][]string{}}
	for _, name := range columns {
		in.columns[name] = []string{name}
	}
	return in
}

// columnsIn lists the Examples columns that fill some text.
func (in scope) columnsIn(text string) (columns []string) {
	for _, name := range in.names {
		if strings.Contains(text, "<"+name+">") {
			columns = append(columns, in.columns[name]...)
		}
	}
	return columns
}

// enter gives the scope of a definition's steps, for one step that uses it.
//
// The step is matched as written where it can be, so that each column leads to its own parameter, whatever words
// its value has. Otherwise its columns have picked the definition, and so decide all of its steps.
func (in scope) enter(d *Definition, written writtenStep, call *filledStep) scope {
	inner := scope{
		names: d.names(), call: call, within: append(slices.Clip(in.within), d),
		columns: map[string][]string{GivenDocString: call.inDocString}, chosen: in.chosen,
	}
	arguments, asWritten := d.pattern.FindStringSubmatch(written.Text), true
	if arguments == nil || len(in.columnsIn(strings.Join(arguments[1:], "\n"))) != len(in.columnsIn(written.Text)) {
		arguments, asWritten = d.pattern.FindStringSubmatch(call.Text), false
		inner.chosen = slices.Concat(in.chosen, in.columnsIn(written.Text))
	}
	values := arguments[1:]
	for i, name := range d.parameters {
		if asWritten {
			inner.columns[name], values[i] = in.columnsIn(values[i]), in.values.Exact(values[i])
		}
	}
	inner.values = newValues(append(slices.Clip(d.parameters), GivenDocString), append(values, call.docString()))
	return inner
}

// filledStep is a step with the Examples columns that fill what stands below it, which a definition may pass on.
type filledStep struct {
	writtenStep
	inDocString []string
	inRows      []model.Fill
}

// fill gives a step its values.
func (b *binder) fill(written writtenStep, in scope) filledStep {
	step := filledStep{writtenStep: written}
	if len(in.names) == 0 {
		return step
	}
	step.Text = SingleSpaced(in.values.Words(written.Text))
	if written.DocString != nil {
		step.DocString = new(in.values.Exact(*written.DocString))
		step.inDocString = in.columnsIn(model.Uncommented(*written.DocString))
	}
	if written.Table != nil {
		b.fillTable(&step, written, in)
	}
	for _, column := range slices.Concat(in.chosen, in.columnsIn(written.Text), step.inDocString) {
		step.Fills = append(step.Fills, model.Fill{Name: column})
	}
	step.Fills = append(step.Fills, step.inRows...)
	if in.call != nil {
		b.adopt(&step.Step, in)
	}
	return step
}

// adopt makes a step of a definition one of the scenario that uses it.
func (b *binder) adopt(step *model.Step, in scope) {
	call, d := in.call, in.within[len(in.within)-1]
	trail := call.Trail
	if trail == nil {
		trail = []model.StepAt{{File: b.Path, Line: call.Line, Step: call.Keyword + " " + call.Text}}
	}
	step.Trail = append(slices.Clip(trail), model.StepAt{File: d.Path, Line: step.Line, Step: step.Keyword + " " + step.Text})
	step.Line, step.Written, step.Stage = call.Line, call.Written, min(step.Stage, call.Stage)
	step.Equivalent = cmp.Or(step.Equivalent, call.Equivalent)
	for _, row := range step.Table {
		step.EquivalentRows[firstCell(row)] = cmp.Or(step.EquivalentRows[firstCell(row)], call.Equivalent)
	}
}

// fillTable fills a step's rows. In a definition, the caller's rows take the place of <table>, and replace the
// definition's rows that have the same first cell.
func (b *binder) fillTable(step *filledStep, written writtenStep, in scope) {
	step.Table, step.EquivalentRows = [][]string{}, map[string]string{}
	takesRows := in.call != nil && slices.ContainsFunc(written.Table, isGivenTable)
	for _, row := range written.Table {
		if takesRows && isGivenTable(row) {
			step.Table, step.inRows = append(step.Table, in.call.Table...), append(step.inRows, in.call.inRows...)
			maps.Copy(step.EquivalentRows, in.call.EquivalentRows)
			continue
		}
		cells := make([]string, len(row))
		for j, cell := range row {
			cells[j] = in.values.Exact(cell)
		}
		if IsWholeRow(row) && cells[0] != row[0] {
			cells = setting(cells[0])
		}
		key, columns := firstCell(cells), in.columnsIn(strings.Join(row, "\n"))
		if takesRows && slices.ContainsFunc(in.call.Table, func(given []string) bool { return firstCell(given) == key }) {
			for _, column := range columns {
				b.Fault(in.call.Line, fmt.Sprintf("this step's table replaces the row that <%s> fills", column), "")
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
				step.inRows = append(step.inRows, model.Fill{Name: column, Row: key})
			}
		}
	}
}

func firstCell(row []string) string { return strings.Join(row[:min(1, len(row))], "") }

var onlyName = regexp.MustCompile(`^<[^<>|]+>$`)

// IsWholeRow reports whether a row is one <name>, and so stands for a setting with its value.
func IsWholeRow(row []string) bool {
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
