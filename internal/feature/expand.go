package feature

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"verifydocs/internal/model"
)

// MaxSteps is how many steps a scenario may have once the repository's own are replaced by theirs.
const MaxSteps = 1000

// scope is what fills the steps of a scenario, or those of a definition for one use of it.
type scope struct {
	names  []string
	values filler
	// columns has, for each name, the Examples columns that its value comes from. chosen picked the definition.
	columns map[string][]string
	chosen  []string

	// call is the step that uses the definition, and within the definitions that lead to it, itself last.
	call   *filledStep
	within Definitions
}

func rowScope(columns, cells []string) scope {
	in := scope{names: columns, values: newFiller(columns, cells), columns: map[string][]string{}}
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

// add fills a step and appends it to the scenario or, if it is one of the repository's own, the steps
// that it stands for. It gives the phrase of the last, unless that is at fault.
func (b *binder) add(s *Bound, written writtenStep, in scope, checkable bool) (last *model.Phrase) {
	known := len(b.problems)
	step := b.fill(written, in)
	if in.call != nil {
		checkable = b.adopt(&step, written, in)
	}
	var d *Definition
	if checkable {
		last, d = b.identify(step.Step)
	}
	if d != nil && !b.mayEnter(d, step.Step, in, len(s.Steps)) {
		d = nil
	}
	for i := known; i < len(b.problems); i++ {
		step.Explain(&b.problems[i])
	}
	if d == nil {
		if last != nil {
			step.Bind(last)
		}
		s.Steps, s.Uses = append(s.Steps, step.Step), append(s.Uses, step.uses(len(s.Steps))...)
		return last
	}
	inner := in.enter(d, written, &step)
	for _, written := range d.steps {
		last = b.add(s, written, inner, true)
	}
	return last
}

// adopt makes a step of a definition one of the scenario that uses it, and reports whether it is wholly filled.
func (b *binder) adopt(step *filledStep, written writtenStep, in scope) bool {
	call, d := in.call, in.within[len(in.within)-1]
	step.Line, step.Trail = call.Line, slices.Clone(call.Trail)
	if step.Trail == nil {
		step.Trail = []model.StepAt{{File: b.path, Line: call.Line, Step: call.Keyword + " " + call.Text}}
	}
	step.Trail = append(step.Trail, model.StepAt{File: d.Path, Line: written.Line, Step: step.Keyword + " " + step.Text})
	step.Equivalent, step.Stage = cmp.Or(step.Equivalent, call.Equivalent), min(step.Stage, call.Stage)
	for _, row := range step.Table {
		step.EquivalentRows[firstCell(row)] = cmp.Or(step.EquivalentRows[firstCell(row)], call.Equivalent)
	}
	unknown := b.placeholdersIn(strings.Join(slices.Concat(written.Table...), "\n")+"\n"+written.Text, in.names)
	for _, name := range unknown {
		b.fault(step.Line, "unbound placeholder <"+name+">", "a step's definition has only its title's parameters")
	}
	return len(unknown) == 0
}

// mayEnter reports whether a step can be replaced by those of its definition, and otherwise why not.
func (b *binder) mayEnter(d *Definition, step model.Step, in scope, steps int) bool {
	known := len(b.problems)
	b.checkArgument(step, givenTable, d.takesTable, step.Table != nil, "it is defined at "+d.place())
	b.checkArgument(step, givenDocString, d.takesDocString, step.DocString != nil, "it is defined at "+d.place())
	switch {
	case slices.Contains(in.within, d):
		b.fault(step.Line, circular, "")
	case len(d.steps) == 0:
		b.fault(step.Line, "this step's definition has no steps", "it is defined at "+d.place())
	case steps+len(d.steps) > MaxSteps:
		if !slices.ContainsFunc(b.problems, func(p model.Problem) bool { return p.Kind == model.TooManySteps }) {
			b.fault(step.Line, tooLong, "").Kind = model.TooManySteps
		}
		return false
	}
	return len(b.problems) == known
}

var tooLong = fmt.Sprintf("this step would give its scenario over %d steps", MaxSteps)

// enter gives the scope of a definition's steps, for one step that uses it.
//
// The step is matched as written where it can be, so that each column leads to its own parameter, whatever words
// its value has. Otherwise its columns have picked the definition, and so decide all of its steps.
func (in scope) enter(d *Definition, written writtenStep, call *filledStep) scope {
	inner := scope{
		names: d.names(), call: call, within: append(slices.Clip(in.within), d),
		columns: map[string][]string{givenDocString: call.inDocString}, chosen: in.chosen,
	}
	arguments, asWritten := d.pattern.FindStringSubmatch(written.Text), true
	if arguments == nil || len(in.columnsIn(strings.Join(arguments[1:], "\n"))) != len(in.columnsIn(written.Text)) {
		arguments, asWritten = d.pattern.FindStringSubmatch(call.Text), false
		inner.chosen = slices.Concat(in.chosen, in.columnsIn(written.Text))
	}
	values := arguments[1:]
	for i, name := range d.parameters {
		if asWritten && len(in.names) > 0 {
			inner.columns[name], values[i] = in.columnsIn(values[i]), in.values.exact.Replace(values[i])
		}
	}
	inner.values = newFiller(append(slices.Clip(d.parameters), givenDocString), append(values, call.docString()))
	return inner
}

// takeRows puts the rows below a step in the place of its definition's <table>.
func (step *filledStep) takeRows(call *filledStep) {
	step.Table, step.inRows = append(step.Table, call.Table...), append(step.inRows, call.inRows...)
	maps.Copy(step.EquivalentRows, call.EquivalentRows)
}

// StepTexts lists the Rule's steps as written, and those of each definition that they lead to.
func (r *Rule) StepTexts() (texts []string) {
	for _, t := range r.Templates {
		for _, step := range t.steps {
			texts = append(texts, step.Text)
		}
	}
	seen, own := map[*Definition]bool{}, r.own()
	for i := 0; i < len(texts); i++ {
		for _, d := range own.matching(texts[i]) {
			for _, step := range d.steps {
				if !seen[d] {
					texts = append(texts, step.Text)
				}
			}
			seen[d] = true
		}
	}
	return texts
}
