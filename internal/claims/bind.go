package claims

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/feature"
	"verifydocs/internal/page"
	"verifydocs/internal/phrase"
	"verifydocs/internal/results"
)

// bindRule gives scenarios to the claims of one Rule: one claim, or one for each row of its table.
func (f *File) bindRule(claims []*Claim) {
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

// bind gives the scenarios that a template makes with some cells, and reports their faults.
func (f *File) bind(c *Claim, t *feature.Template, cells []string) []*Scenario {
	scenarios, problems := c.Bind(t, cells)
	for _, p := range problems {
		hasCell := func(use feature.Use) bool { return use.Step >= 0 && scenarios[0].Steps[use.Step].Line == p.Line }
		if c.isRow() && c.takesColumn(t) && p.PageLine == 0 && slices.ContainsFunc(scenarios[0].uses, hasCell) {
			p.PagePath, p.PageLine = c.Result.Path, c.Result.Line
		}
		f.Problems, f.unclear[c.Rule] = append(f.Problems, p), true
	}
	return scenarios
}

// Bind gives the scenario that a template makes with some cells. Where a step names several releases of a client at
// once, as Structured Streaming does, there is a scenario for each.
func (c *Claim) Bind(t *feature.Template, cells []string) (scenarios []*Scenario, problems []results.Problem) {
	var code *string
	if c.Block != nil {
		code = &c.Block.Code
	}
	bound, problems := t.Bind(cells, code)
	blocks, missing := c.resolveStepBlocks(bound.Steps)
	problems = append(problems, missing...)
	s := Scenario{
		Claim: c, File: c.Result.File, Line: bound.Line, Name: bound.Name, Tags: bound.Tags, Steps: bound.Steps,
		Template: t, Cells: cells, Limits: bound.Limits,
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
	return []*Scenario{&s}, problems
}

// clientOf finds the client that a step runs, if it names one.
func (f *File) clientOf(step Step) (at page.Range, client phrase.Client) {
	at.Start, at.End = f.phrases.Argument(step.Text, "client")
	client, _ = f.clients.Named(step.Text[at.Start:at.End])
	return at, client
}

// on gives the scenario with one release in the place of a client that stands for several.
func (s Scenario) on(several phrase.Client, release string) *Scenario {
	s.Name, s.Steps = fmt.Sprintf("%s (%s)", s.Name, release), slices.Clone(s.Steps)
	for i, step := range s.Steps {
		if at, client := s.Claim.file.clientOf(step); slices.Equal(client.Runs, several.Runs) {
			s.Steps[i].Text = step.Text[:at.Start] + release + step.Text[at.End:]
		}
	}
	return &s
}

// gatherResult adds to the claim's result the ties of its scenarios, and the blocks that their steps name.
func (c *Claim) gatherResult() {
	for _, s := range c.Scenarios {
		for _, t := range s.resultTies() {
			if !slices.Contains(c.Result.Ties, t) {
				c.Result.Ties = append(c.Result.Ties, t)
			}
		}
		for _, unit := range s.blocks {
			if !slices.Contains(c.Result.Units, unit) {
				c.Result.Units = append(c.Result.Units, unit)
			}
		}
	}
	slices.SortStableFunc(c.Result.Ties, func(a, b results.Tie) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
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

// distinguish renames the scenarios that share a line and a name, or a quoted title, by the cells that set them apart.
func distinguish(claims []*Claim) {
	groups := map[string][]*Scenario{}
	for _, c := range claims {
		for _, s := range c.Scenarios {
			key := fmt.Sprint(s.Line, " ", s.Name)
			if s.Title != nil { // a quotation has no room for the name of a column
				key = fmt.Sprint(s.Template.TitleLine, " ", s.Name)
			}
			groups[key] = append(groups[key], s)
		}
	}
	for _, group := range groups {
		for _, s := range group {
			var items []string
			for _, cell := range s.Cells {
				if slices.ContainsFunc(group, func(other *Scenario) bool { return !slices.Contains(other.Cells, cell) }) {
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
func (s *Scenario) Place() string {
	if c := s.Claim; c != nil && c.Rule != nil && c.isRow() {
		return fmt.Sprintf("%s:%d", c.Result.Path, c.Result.Line)
	}
	return fmt.Sprintf("%s:%d", s.File, s.Line)
}
