package claims

import (
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/feature"
	"verifydocs/internal/results"
)

// bindRule gives scenarios to the claims of one Rule: one claim, or one for each row of its table.
func (f *File) bindRule(claims []*Claim) {
	rule := claims[0].Rule
	for i, c := range claims {
		switch {
		case c.isRow():
			c.readCells()
		case rule.Table != nil: // the table is missing, so its names are unknown
			return
		default:
			f.readMarks(c)
		}
		f.bind(c, i == 0)
		f.warnOfTodo(c)
	}
	f.checkMeanings(rule.Meanings, claims)
	f.checkValues(claims)
	distinguish(claims)
	f.placePins(claims)
}

// placePins gives a Rule's Observed: lines to its claims, and reports those that name no scenario.
func (f *File) placePins(claims []*Claim) {
	for _, pin := range claims[0].Rule.Pins {
		var names []string
		placed := false
		for _, c := range claims {
			c.Result.Pins = append(slices.Clip(c.Result.Pins), pin.Text)
			for _, s := range c.Scenarios {
				names, placed = append(names, s.Name), placed || results.PinNames(pin.Text, s.Name)
			}
		}
		if !placed && len(names) > 0 {
			f.fault(pin.Line, "Observed: line names no scenario of its Rule",
				"delete it, and a run prints the line to add; the scenarios are: "+strings.Join(names, "; "))
		}
	}
}

// bind gives a claim its scenarios. Of the rows of a table, only the first gets the contrasts.
func (f *File) bind(c *Claim, first bool) {
	scenarios, binding := c.bindWith(c.Marks)
	f.Problems = append(f.Problems, binding.Problems...)
	if c.isRow() {
		c.Marks = slices.DeleteFunc(c.Marks, func(m Mark) bool { return !binding.Used[m.Name] })
	}
	if c.isRow() && first {
		f.checkColumns(c, binding.Used)
	}
	f.checkMarks(c, binding.Used)
	c.Result.Marks = c.resolveMarks(c.Marks)
	c.Scenarios = slices.DeleteFunc(scenarios, func(s *Scenario) bool { return !first && len(s.Marks) == 0 })
	for _, s := range c.Scenarios {
		for _, unit := range s.blocks {
			if !slices.Contains(c.Result.Units, unit) {
				c.Result.Units = append(c.Result.Units, unit)
			}
		}
	}
}

// bindWith gives the scenarios that the claim has with some marks.
func (c *Claim) bindWith(marks []Mark) ([]*Scenario, feature.Binding) {
	given := feature.Given{Names: c.names, Marks: c.resolveMarks(marks), Path: c.Result.Path}
	if c.Block != nil {
		given.Code = &c.Block.Code
	}
	binding := c.Rule.Bind(given)
	var scenarios []*Scenario
	for _, s := range binding.Scenarios {
		blocks, problems := c.resolveStepBlocks(s.Steps)
		binding.Problems = append(binding.Problems, problems...)
		scenarios = append(scenarios, &Scenario{
			Claim: c, File: c.Result.File, Line: s.Line, Name: s.Name, Tags: s.Tags, Steps: s.Steps,
			Marks: s.Marks, Uses: s.Uses, Limits: s.Limits, lines: s.Lines, blocks: blocks,
		})
	}
	return scenarios, binding
}

func (f *File) warnOfTodo(c *Claim) {
	if c.Result.Tag == results.Todo && len(c.Scenarios) == 0 {
		problem := f.fault(c.Result.RuleLine, results.TodoReason, "")
		problem.Warning = true
		if c.Result.Line > 0 {
			problem.PagePath, problem.PageLine = c.Result.Path, c.Result.Line
		}
	}
}

// distinguish renames the scenarios of a Rule that share a line and a name, by the values that set them apart.
func distinguish(claims []*Claim) {
	groups := map[string][]*Scenario{}
	for _, c := range claims {
		for _, s := range c.Scenarios {
			key := fmt.Sprint(s.Line, " ", s.Name)
			groups[key] = append(groups[key], s)
		}
	}
	for _, group := range groups {
		labels := make([]string, len(group))
		add := func(label func(*Scenario) string) {
			longer := slices.Clone(labels)
			for i, s := range group {
				longer[i] = strings.TrimPrefix(labels[i]+", "+label(s), ", ")
			}
			if distinct(longer) > distinct(labels) {
				labels = longer
			}
		}
		for _, name := range claims[0].names {
			add(func(s *Scenario) string { return s.mark(name).Text })
		}
		for _, name := range claims[0].names {
			add(func(s *Scenario) string { return s.mark(name).Value })
		}
		add(func(s *Scenario) string { return fmt.Sprint("line ", s.Claim.Result.Line) })
		for i, s := range group {
			if len(group) > 1 {
				s.Name = strings.TrimSpace(fmt.Sprintf("%s (%s)", s.Name, labels[i]))
			}
		}
	}
}

func distinct(labels []string) int { return len(slices.Compact(slices.Sorted(slices.Values(labels)))) }

func (s *Scenario) mark(name string) results.Mark {
	if i := slices.IndexFunc(s.Marks, func(m results.Mark) bool { return m.Name == name }); i >= 0 {
		return s.Marks[i]
	}
	return results.Mark{}
}

// Place is the narrowest path that selects the scenario: FILE:LINE, or PAGE:LINE for a row of a Table: line.
func (s *Scenario) Place() string {
	if c := s.Claim; c != nil && c.Rule != nil && c.isRow() {
		return fmt.Sprintf("%s:%d", c.Result.Path, c.Result.Line)
	}
	return fmt.Sprintf("%s:%d", s.File, s.Line)
}
