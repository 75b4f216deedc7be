package claims

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/feature"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/tie"
)

// Binding holds a scenario to the Gherkin that it comes from, and to the words of its claim that it has.
// Several scenarios may share a line, but not also a name.
type Binding struct {
	*model.Scenario
	Anchor *Anchor
	// Template is what the feature has, and Cells are what filled its columns.
	Template *feature.Template
	Cells    []string
	// Quotation is where its quoted title stands in the claim's text. It is nil for a free title.
	Quotation *tie.Title
	// Matches has one for each term of its title that its steps have, or for each place that a cell of its row fills.
	Matches []tie.Match

	blocks  []int // the units that its steps name
	unsound bool  // a fault in it is reported
}

// bindRule gives scenarios to the claims of one Rule: one claim, or one for each row of its table.
func (f *File) bindRule(anchors []*Anchor) {
	switch first := anchors[0]; {
	case first.IsRow():
		f.bindTable(anchors)
	case first.Rule.Table != nil: // the table is missing
		return
	default:
		first.bindQuote()
	}
	for _, c := range anchors {
		c.completeClaim()
	}
	f.checkUntied(anchors)
	distinguish(anchors)
	f.placePins(anchors)
}

// add gives the claim the scenarios that a template makes with some cells, and reports their faults.
func (c *Anchor) add(t *feature.Template, cells []string) []*Binding {
	scenarios, problems := c.Bind(t, cells)
	for _, p := range problems {
		hasCell := func(step model.Step) bool { return step.Line == p.Line && len(step.Fills) > 0 }
		if c.IsRow() && c.takesColumn(t) && p.PageLine == 0 && slices.ContainsFunc(scenarios[0].Steps, hasCell) {
			p.PagePath, p.PageLine = c.Path, c.Line
		}
		c.file.Problems, c.file.unclear[c.Rule] = append(c.file.Problems, p), true
	}
	c.Bindings = append(c.Bindings, scenarios...)
	return scenarios
}

// Bind gives the scenario that a template makes with some cells. Where a step names several releases of a client at
// once, as Structured Streaming does, there is a scenario for each.
func (c *Anchor) Bind(t *feature.Template, cells []string) (scenarios []*Binding, problems []model.Problem) {
	var code *string
	if c.Code != nil {
		code = &c.Code.Code
	}
	s := Binding{Anchor: c, Template: t, Cells: cells}
	s.Scenario, problems = t.Bind(cells, code)
	for i, step := range s.Steps {
		name := step.Argument("block")
		if name == "" || !c.placed {
			continue
		}
		if unit, problem := c.findBlock(name, c.Link.Section, step.Line); problem != nil {
			problems = append(problems, *problem)
		} else {
			s.Steps[i].Block, s.blocks = c.Link.Page.block(unit), append(s.blocks, unit)
		}
	}
	s.Claim, s.unsound = c.Claim, c.Rule.Unsound || len(problems) > 0
	for _, step := range s.Steps {
		if releases := c.releasesOf(step); len(releases) > 1 {
			for _, release := range releases {
				scenarios = append(scenarios, s.on(release, releases))
			}
			return scenarios, problems
		}
	}
	return []*Binding{&s}, problems
}

// releasesOf lists the clients that a step runs, each by its usual name.
func (c *Anchor) releasesOf(step model.Step) []string {
	client, _ := c.file.guide.Clients.Named(step.Argument("client"))
	return client.Runs
}

// on gives the scenario with one release in the place of each client that stands for several.
func (s Binding) on(release string, several []string) *Binding {
	s.Scenario = s.WithSteps(s.Steps)
	s.Name = fmt.Sprintf("%s (%s)", s.Name, release)
	for i, step := range s.Steps {
		if at := step.Arguments["client"]; slices.Equal(s.Anchor.releasesOf(step), several) {
			s.Steps[i].Text = step.Text[:at.Start] + release + step.Text[at.End:]
			s.Anchor.file.guide.Book.Bind(&s.Steps[i])
		}
	}
	return &s
}

// completeClaim gives the claim its scenarios, which no run has selected yet, their ties, and the blocks that their
// steps name. It warns of a @todo claim.
func (c *Anchor) completeClaim() {
	c.Scenarios = make([]*model.Scenario, len(c.Bindings))
	for i, s := range c.Bindings {
		s.noteTies()
		s.SetCause(model.NotSelected, "", "")
		c.Scenarios[i], c.Ties, c.Units = s.Scenario, including(c.Ties, s.Ties...), including(c.Units, s.blocks...)
	}
	slices.SortStableFunc(c.Ties, func(a, b model.Tie) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	if c.Tag == model.Todo && len(c.Bindings) == 0 {
		problem := c.file.Fault(c.RuleLine, "@todo claim has no scenario yet", "")
		problem.Kind, problem.Warning = model.TodoClaim, true
		if c.Line > 0 {
			problem.PagePath, problem.PageLine = c.Path, c.Line
		}
	}
}

// noteTies gives the scenario and its steps the words of the page that they have.
func (s *Binding) noteTies() {
	if s.Quotation != nil {
		s.Title = new(s.Anchor.tieAt("title", s.Quotation.Span()))
	}
	for i := range s.Steps {
		s.Steps[i].Fills = nil
	}
	for _, m := range s.Matches {
		t := s.Tie(m)
		if s.Ties = including(s.Ties, t); m.Place.Step >= 0 {
			step := &s.Steps[m.Place.Step]
			step.Fills = including(step.Fills, model.Fill{Name: t.Name, Row: s.Row(m.Place), Asserts: step.Asserts})
		}
	}
}

// Tie gives the words of a match as results hold them. Its name is its column, or else its own words, with a number
// if the quote has had them before.
func (s *Binding) Tie(m tie.Match) model.Tie {
	name := cmp.Or(m.Column, m.Text)
	earlier := lists.Filter(s.Anchor.Terms, func(t tie.Term) bool { return t.Text == m.Text && t.Start < m.Start })
	if m.Column == "" && len(earlier) > 0 {
		name = fmt.Sprintf("%s (%d)", name, len(earlier)+1)
	}
	return s.Anchor.tieAt(name, m.Phrase())
}

// Row gives the first cell of the table's row that a place is in. It is empty for any other place.
func (s *Binding) Row(place tie.Place) string {
	if place.Part != tie.Cell {
		return ""
	}
	return s.Steps[place.Step].Table[place.Row][0]
}

// TextAt gives the words at a place in the steps. It is empty for a place that the page has, or the Rule.
func (s *Binding) TextAt(p tie.Place) string { return tie.TextAt(s.Steps, p) }

// placePins gives a Rule's Observed: lines to its claims, and reports those that name no scenario.
func (f *File) placePins(anchors []*Anchor) {
	for _, pin := range anchors[0].Rule.Pins {
		var names []string
		placed := false
		for _, c := range anchors {
			c.Pins = append(slices.Clip(c.Pins), pin.Text)
			for _, s := range c.Bindings {
				names, placed = append(names, s.Name), placed || model.PinNames(pin.Text, s.Name)
			}
		}
		if !placed && len(names) > 0 {
			f.Fault(pin.Line, "Observed: line names no scenario of its Rule",
				"delete it, and a run prints the line to add; the scenarios are: "+strings.Join(names, "; "))
		}
	}
}

// distinguish renames the scenarios that share a line and a name, or a quoted title, by the cells that set them apart.
func distinguish(anchors []*Anchor) {
	groups := map[string][]*Binding{}
	for _, c := range anchors {
		for _, s := range c.Bindings {
			key := fmt.Sprint(s.Line, " ", s.Name)
			if s.Quotation != nil { // a quotation has no room for the name of a column
				key = fmt.Sprint(s.Template.TitleLine, " ", s.Name)
			}
			groups[key] = append(groups[key], s)
		}
	}
	for _, group := range groups {
		differs := func(cell string) bool {
			return slices.ContainsFunc(group, func(s *Binding) bool { return !slices.Contains(s.Cells, cell) })
		}
		for _, s := range group {
			if items := lists.Filter(s.Cells, differs); len(items) > 0 {
				s.Name = strings.TrimSpace(fmt.Sprintf("%s (%s)", s.Name, strings.Join(items, ", ")))
			}
		}
	}
}

// Place is the narrowest path that selects the scenario: FILE:LINE, or PAGE:LINE for a row of a Table: line.
func (s *Binding) Place() string {
	if c := s.Anchor; c.IsRow() {
		return fmt.Sprintf("%s:%d", c.Path, c.Line)
	}
	return fmt.Sprintf("%s:%d", s.File, s.Line)
}
