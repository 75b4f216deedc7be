package feature

import (
	"fmt"
	"slices"
	"strings"

	messages "github.com/cucumber/messages/go/v34"

	"verifydocs/internal/phrase"
	"verifydocs/internal/results"
)

// MaxRuns is how often one scenario may run for the marks of one quote or row.
const MaxRuns = 100

// Given is what a Rule's scenarios take from its page.
type Given struct {
	// Code is that of the Rule's block. It is nil if there is none, or if it was not found.
	Code *string
	// Names are those of the quote's marks, or the table's headers.
	Names []string
	// Marks give the names their values. A scenario that uses a name without one is left out.
	Marks []results.Mark
	Path  string // of the page that the marks are on
}

// Binding is a Rule's scenarios, with what the page gave.
type Binding struct {
	Scenarios []Scenario
	// Used holds the names that stand where they can change what a scenario does.
	Used     map[string]bool
	Problems []results.Problem
}

// binder is the state of binding one Rule.
type binder struct {
	faults
	rule    *Rule
	given   Given
	lines   []string
	phrases *phrase.Book
	own     Definitions
	garbled bool
}

func (r *reader) binder(rule *Rule, given Given) *binder {
	return &binder{
		faults: faults{path: r.path}, rule: rule, given: given,
		lines: r.lines, phrases: r.phrases, own: r.own, garbled: r.garbled,
	}
}

// Bind gives each of the Rule's scenarios once for each combination of the values that it uses.
func (r *Rule) Bind(given Given) Binding {
	b := r.reader.binder(r, given)
	binding := Binding{Used: map[string]bool{}}
	for _, t := range r.templates {
		slots := append(slotsIn(t.Steps, given.Names), r.limitSlots(given.Names)...)
		for _, s := range slots {
			binding.Used[s.name] = binding.Used[s.name] || !s.idle
		}
		checkable := b.checkTemplate(t)
		for _, marks := range b.combinations(t, slots) {
			binding.Scenarios = append(binding.Scenarios, b.bind(t, marks, checkable))
		}
	}
	binding.Problems = b.problems
	return binding
}

// combinations picks one value for each name in the slots, in every way. Marks that agree are picked together.
func (b *binder) combinations(t *template, slots []slot) [][]results.Mark {
	all := [][]results.Mark{nil}
	for _, name := range b.given.Names {
		if !slices.ContainsFunc(slots, func(s slot) bool { return s.name == name }) {
			continue
		}
		var choices [][]results.Mark
		for _, m := range b.given.Marks {
			if m.Name != name {
				continue
			}
			i := slices.IndexFunc(choices, func(c []results.Mark) bool { return c[0].Value == m.Value })
			if i < 0 {
				i, choices = len(choices), append(choices, nil)
			}
			choices[i] = append(choices[i], m)
		}
		if len(all)*len(choices) > MaxRuns {
			b.fault(lineOf(t.node.Location), fmt.Sprintf("the marks would run this scenario over %d times", MaxRuns),
				"it runs once for each combination of their values; split the claim")
			return nil
		}
		var longer [][]results.Mark
		for _, picked := range all {
			for _, choice := range choices {
				longer = append(longer, slices.Concat(picked, choice))
			}
		}
		all = longer
	}
	return all
}

// bind fills a template with one value for each name, and checks the steps that result.
func (b *binder) bind(t *template, marks []results.Mark, checkable []bool) Scenario {
	s, in := t.Scenario, scopeOf(b.given.Names, marks)
	s.Marks, s.Name, s.Steps = marks, in.values.words(t.Name), nil
	s.Limits = b.limits(in.values)
	var last *phrase.Phrase
	if b.rule.Block != nil && slices.ContainsFunc(b.own, func(d *Definition) bool { return d.Title == BeforeEveryExample }) {
		step := phrase.Step{Line: lineOf(t.node.Location), Keyword: "Given", Text: BeforeEveryExample}
		b.add(&s, writtenStep{step, &messages.Step{}}, in, true)
	}
	for i, step := range t.Steps {
		last = b.add(&s, writtenStep{step, t.written[i]}, in, checkable[i])
	}
	if last != nil && !last.Asserts && !b.garbled {
		end := s.Steps[len(s.Steps)-1]
		b.fault(lineOf(t.node.Location), "scenario does not end in an assertion",
			fmt.Sprintf("its last step, on line %d, checks nothing; verify-docs steps lists those that do", end.Line))
	}
	return s
}

// blame adds to a step's problems the definitions that it comes from, and the words of the page that filled it.
func (b *binder) blame(problems []results.Problem, step phrase.Step, uses []Use) {
	for i := range problems {
		p := &problems[i]
		step.Explain(p)
		for _, u := range uses {
			if u.Mark.Line > 0 {
				p.PagePath, p.PageLine = b.given.Path, u.Mark.Line
				p.Detail = strings.TrimSpace(fmt.Sprintf("%s\n<%s> is %q (%s:%d:%d)",
					p.Detail, u.Mark.Name, u.Mark.Value, b.given.Path, u.Mark.Line, u.Mark.Column))
			}
		}
	}
}

// Written gives the Rule's scenarios before any mark fills them.
func (r *Rule) Written() []Scenario {
	scenarios := make([]Scenario, len(r.templates))
	for i, t := range r.templates {
		scenarios[i] = t.Scenario
	}
	return scenarios
}
