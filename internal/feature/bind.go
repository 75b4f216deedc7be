package feature

import (
	"fmt"
	"slices"
	"strings"

	messages "github.com/cucumber/messages/go/v34"

	"verifydocs/internal/model"
)

// binder is the state of binding one scenario.
type binder struct {
	faults
	rule    *Rule
	code    *string // of the Rule's block
	lines   []string
	phrases *Book
	own     Definitions
	garbled bool
}

func (r *Rule) binder(code *string) *binder {
	return &binder{
		faults: faults{path: r.reader.path}, rule: r, code: code,
		lines: r.reader.lines, phrases: r.reader.phrases, own: r.own(), garbled: r.reader.garbled,
	}
}

// Bind gives the scenario with a value for each of its columns, and with the steps that the repository's own stand
// for. The code is that of the Rule's block. It is nil if there is none, or if it was not found.
func (t *Template) Bind(cells []string, code *string) (Bound, []model.Problem) {
	b, row := t.rule.binder(code), rowScope(t.Columns, cells)
	s := Bound{Scenario: model.Scenario{File: b.path, Line: t.Line, TitleLine: t.TitleLine, Name: row.values.words(t.Title), Tags: t.tags}, Lines: t.lines}
	b.addLimits(&s, row)
	if b.rule.Block != nil && slices.ContainsFunc(b.own, func(d *Definition) bool { return d.Title == BeforeEveryExample }) {
		step := model.Step{Line: t.TitleLine, Keyword: "Given", Text: BeforeEveryExample}
		b.add(&s, writtenStep{step, &messages.Step{}}, scope{}, true)
	}
	if t.Columns != nil {
		b.unboundIn(t.Title, t.TitleLine, t.Columns)
	}
	var last *model.Phrase
	for i, step := range t.steps {
		in := row
		if i < t.background { // Examples do not reach a Background
			in = scope{}
		}
		first := len(s.Steps)
		last = b.add(&s, step, in, b.checkPlaceholders(step.node, t.node, in.names))
		for j := first; j < len(s.Steps); j++ {
			s.Steps[j].Written = i
		}
	}
	if last != nil && !last.Asserts && !b.garbled {
		end := s.Steps[len(s.Steps)-1]
		b.fault(t.TitleLine, "scenario does not end in an assertion",
			fmt.Sprintf("its last step, on line %d, checks nothing; verify-docs steps lists those that do", end.Line)).Kind = model.NoAssertion
	}
	return s, b.problems
}

// Written gives the scenario's steps before its Examples fill them.
func (t *Template) Written() []model.Step {
	steps := make([]model.Step, len(t.steps))
	for i, step := range t.steps {
		steps[i] = step.Step
	}
	return steps
}

// Name is the title as its own row of Examples fills it.
func (t *Template) Name() string { return newFiller(t.Columns, t.Cells).words(t.Title) }

// Cell gives the template's own value for a column.
func (t *Template) Cell(column string) string {
	if i := slices.Index(t.Columns, column); i >= 0 {
		return t.Cells[i]
	}
	return ""
}

// Uses reports whether a column can change what the scenario does. A title or a comment cannot.
func (t *Template) Uses(column string) bool {
	return slices.ContainsFunc(t.steps[t.background:], func(step writtenStep) bool { return step.dependsOn(column) }) ||
		slices.ContainsFunc(t.rule.Versions, func(line Label) bool { return strings.Contains(line.Text, "<"+column+">") })
}
