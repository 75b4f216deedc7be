package feature

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"verifydocs/internal/phrase"
	"verifydocs/internal/results"
)

// MaxSteps is how many steps a scenario may have once the repository's own are replaced by theirs.
const MaxSteps = 1000

// scope is what fills the steps of a scenario, or those of a definition for one use of it.
type scope struct {
	names  []string
	values filler
	// marks has, for each name, the marks that its value comes from. chosen are those that picked the definition.
	marks  map[string][]results.Mark
	chosen []results.Mark

	// call is the step that uses the definition, and within the definitions that lead to it, itself last.
	call   *filledStep
	within Definitions
}

func scopeOf(names []string, marks []results.Mark) scope {
	in := scope{names: names, values: newFiller(marks), marks: map[string][]results.Mark{}}
	for _, m := range marks {
		in.marks[m.Name] = append(in.marks[m.Name], m)
	}
	return in
}

// marksIn lists the marks that fill some text.
func (in scope) marksIn(text string) (marks []results.Mark) {
	for _, name := range in.names {
		if strings.Contains(text, "<"+name+">") {
			marks = append(marks, in.marks[name]...)
		}
	}
	return marks
}

// add fills a step and appends it to the scenario or, if it is one of the repository's own, the steps
// that it stands for. It gives the phrase of the last, unless that is at fault.
func (b *binder) add(s *Scenario, written writtenStep, in scope, checkable bool) (last *phrase.Phrase) {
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
	uses := step.uses(len(s.Steps), last != nil && last.Asserts)
	b.blame(b.problems[known:], step.Step, uses)
	if d == nil {
		s.Steps, s.Uses = append(s.Steps, step.Step), append(s.Uses, uses...)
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
		step.Trail = []results.StepAt{{File: b.path, Line: call.Line, Step: call.Keyword + " " + call.Text}}
	}
	step.Trail = append(step.Trail, results.StepAt{File: d.Path, Line: written.Line, Step: step.Keyword + " " + step.Text})
	step.Equivalent = cmp.Or(step.Equivalent, call.Equivalent)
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
func (b *binder) mayEnter(d *Definition, step phrase.Step, in scope, steps int) bool {
	known := len(b.problems)
	b.checkArgument(step, givenTable, d.takesTable, step.Table != nil, "it is defined at "+d.place())
	b.checkArgument(step, givenDocString, d.takesDocString, step.DocString != nil, "it is defined at "+d.place())
	switch {
	case slices.Contains(in.within, d):
		b.fault(step.Line, circular, "")
	case len(d.steps) == 0:
		b.fault(step.Line, "this step's definition has no steps", "it is defined at "+d.place())
	case steps+len(d.steps) > MaxSteps:
		if !slices.ContainsFunc(b.problems, func(p results.Problem) bool { return p.Reason == tooLong }) {
			b.fault(step.Line, tooLong, "")
		}
		return false
	}
	return len(b.problems) == known
}

var tooLong = fmt.Sprintf("this step would give its scenario over %d steps", MaxSteps)

// enter gives the scope of a definition's steps, for one step that uses it.
//
// The step is matched as written where it can be, so that each mark leads to its own parameter, whatever words
// its value has. Otherwise its marks have picked the definition, and so decide all of its steps.
func (in scope) enter(d *Definition, written writtenStep, call *filledStep) scope {
	inner := scope{
		names: d.names(), call: call, within: append(slices.Clip(in.within), d),
		marks: map[string][]results.Mark{givenDocString: call.inDocString}, chosen: in.chosen,
	}
	values := []results.Mark{{Name: givenDocString, Value: call.docString()}}
	arguments, asWritten := d.pattern.FindStringSubmatch(written.Text), true
	if arguments == nil || len(in.marksIn(strings.Join(arguments[1:], "\n"))) != len(in.marksIn(written.Text)) {
		arguments, asWritten = d.pattern.FindStringSubmatch(call.Text), false
		inner.chosen = slices.Concat(in.chosen, in.marksIn(written.Text))
	}
	for i, name := range d.parameters {
		value := arguments[i+1]
		if asWritten {
			inner.marks[name], value = in.marksIn(value), in.values.exact.Replace(value)
		}
		values = append(values, results.Mark{Name: name, Value: value})
	}
	inner.values = newFiller(values)
	return inner
}

// takeRows puts the rows below a step in the place of its definition's <table>.
func (step *filledStep) takeRows(call *filledStep) {
	step.Table, step.inRows = append(step.Table, call.Table...), append(step.inRows, call.inRows...)
	maps.Copy(step.EquivalentRows, call.EquivalentRows)
}

// StepTexts lists the Rule's steps as written, and those of each definition that they lead to.
func (r *Rule) StepTexts() (texts []string) {
	for _, t := range r.templates {
		for _, step := range t.Steps {
			texts = append(texts, step.Text)
		}
	}
	seen := map[*Definition]bool{}
	for i := 0; i < len(texts); i++ {
		for _, d := range r.reader.own.matching(texts[i]) {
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
