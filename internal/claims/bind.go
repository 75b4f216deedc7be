package claims

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/feature"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
)

// bindRule gives scenarios to the claims of one Rule: one claim, or one for each row of its table.
func (f *File) bindRule(claims []*Anchor) {
	switch first := claims[0]; {
	case first.isRow():
		f.bindTable(claims)
	case first.Rule.Table != nil: // the table is missing
		return
	default:
		f.bindQuote(first)
	}
	for _, c := range claims {
		c.gatherResult()
		f.warnOfTodo(c)
	}
	f.checkUntied(claims)
	distinguish(claims)
	f.placePins(claims)
}

// placePins gives a Rule's Observed: lines to its claims, and reports those that name no scenario.
func (f *File) placePins(claims []*Anchor) {
	for _, pin := range claims[0].Rule.Pins {
		var names []string
		placed := false
		for _, c := range claims {
			c.Pins = append(slices.Clip(c.Pins), pin.Text)
			for _, s := range c.Bindings {
				names, placed = append(names, s.Name), placed || model.PinNames(pin.Text, s.Name)
			}
		}
		if !placed && len(names) > 0 {
			f.fault(pin.Line, "Observed: line names no scenario of its Rule",
				"delete it, and a run prints the line to add; the scenarios are: "+strings.Join(names, "; "))
		}
	}
}

// bind gives the scenarios that a template makes with some cells, and reports their faults.
func (f *File) bind(c *Anchor, t *feature.Template, cells []string) []*Binding {
	scenarios, problems := c.Bind(t, cells)
	for _, p := range problems {
		hasCell := func(use feature.Use) bool { return use.Step >= 0 && scenarios[0].Steps[use.Step].Line == p.Line }
		if c.isRow() && c.takesColumn(t) && p.PageLine == 0 && slices.ContainsFunc(scenarios[0].uses, hasCell) {
			p.PagePath, p.PageLine = c.Path, c.Line
		}
		f.Problems, f.unclear[c.Rule] = append(f.Problems, p), true
	}
	return scenarios
}

// Bind gives the scenario that a template makes with some cells. Where a step names several releases of a client at
// once, as Structured Streaming does, there is a scenario for each.
func (c *Anchor) Bind(t *feature.Template, cells []string) (scenarios []*Binding, problems []model.Problem) {
	var code *string
	if c.Code != nil {
		code = &c.Code.Code
	}
	bound, problems := t.Bind(cells, code)
	blocks, missing := c.resolveStepBlocks(bound.Steps)
	problems = append(problems, missing...)
	bound.Claim = c.Claim
	s := Binding{
		Scenario: bound.WithSteps(bound.Steps), Anchor: c, Template: t, Cells: cells,
		uses: bound.Uses, lines: bound.Lines, blocks: blocks, unsound: c.Rule.Unsound || len(problems) > 0,
	}
	for _, step := range s.Steps {
		if _, client := c.file.clientOf(step); len(client.Runs) > 1 {
			for _, release := range client.Runs {
				scenarios = append(scenarios, s.on(client, release))
			}
			return scenarios, problems
		}
	}
	return []*Binding{&s}, problems
}

// clientOf finds the client that a step runs, if it names one.
func (f *File) clientOf(step model.Step) (at page.Range, client model.Client) {
	at.Start, at.End = f.phrases.Argument(step.Text, "client")
	client, _ = f.clients.Named(step.Text[at.Start:at.End])
	return at, client
}

// on gives the scenario with one release in the place of a client that stands for several.
func (s Binding) on(several model.Client, release string) *Binding {
	s.Scenario = s.WithSteps(s.Steps)
	s.Name = fmt.Sprintf("%s (%s)", s.Name, release)
	for i, step := range s.Steps {
		if at, client := s.Anchor.file.clientOf(step); slices.Equal(client.Runs, several.Runs) {
			s.Steps[i].Text = step.Text[:at.Start] + release + step.Text[at.End:]
			if step.Phrase != nil {
				s.Steps[i].Bind(step.Phrase)
			}
		}
	}
	return &s
}

// gatherResult adds to the claim its scenarios, which no run has selected yet, their ties, and the blocks that their steps name.
func (c *Anchor) gatherResult() {
	c.Scenarios = make([]*model.Scenario, 0, len(c.Bindings))
	for _, s := range c.Bindings {
		s.noteTies()
		s.LeftOut, c.Scenarios = true, append(c.Scenarios, s.Scenario)
		for _, t := range s.Ties {
			if !slices.Contains(c.Ties, t) {
				c.Ties = append(c.Ties, t)
			}
		}
		for _, unit := range s.blocks {
			if !slices.Contains(c.Units, unit) {
				c.Units = append(c.Units, unit)
			}
		}
	}
	slices.SortStableFunc(c.Ties, func(a, b model.Tie) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
}

func (f *File) warnOfTodo(c *Anchor) {
	if c.Tag == model.Todo && len(c.Bindings) == 0 {
		problem := f.fault(c.RuleLine, model.TodoReason, "")
		problem.Kind, problem.Warning = model.TodoClaim, true
		if c.Line > 0 {
			problem.PagePath, problem.PageLine = c.Path, c.Line
		}
	}
}

// distinguish renames the scenarios that share a line and a name, or a quoted title, by the cells that set them apart.
func distinguish(claims []*Anchor) {
	groups := map[string][]*Binding{}
	for _, c := range claims {
		for _, s := range c.Bindings {
			key := fmt.Sprint(s.Line, " ", s.Name)
			if s.Quotation != nil { // a quotation has no room for the name of a column
				key = fmt.Sprint(s.Template.TitleLine, " ", s.Name)
			}
			groups[key] = append(groups[key], s)
		}
	}
	for _, group := range groups {
		for _, s := range group {
			var items []string
			for _, cell := range s.Cells {
				if slices.ContainsFunc(group, func(other *Binding) bool { return !slices.Contains(other.Cells, cell) }) {
					items = append(items, cell)
				}
			}
			if len(items) > 0 {
				s.Name = strings.TrimSpace(fmt.Sprintf("%s (%s)", s.Name, strings.Join(items, ", ")))
			}
		}
	}
}

// Place is the narrowest path that selects the scenario: FILE:LINE, or PAGE:LINE for a row of a Table: line.
func (s *Binding) Place() string {
	if c := s.Anchor; c != nil && c.Rule != nil && c.isRow() {
		return fmt.Sprintf("%s:%d", c.Path, c.Line)
	}
	return fmt.Sprintf("%s:%d", s.File, s.Line)
}
