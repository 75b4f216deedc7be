package claims

import (
	"fmt"
	"slices"
	"strings"

	gherkin "github.com/cucumber/gherkin/go/v42"
	messages "github.com/cucumber/messages/go/v34"
)

// index expands the outlines as godog would, and notes the comments.
func (r *reader) index(document *messages.GherkinDocument) {
	r.steps, r.pickles = map[string]*messages.Step{}, map[string][]*messages.Pickle{}
	for _, child := range document.Feature.Children {
		dropRaggedRows(child.Scenario)
		if child.Rule != nil {
			for _, child := range child.Rule.Children {
				dropRaggedRows(child.Scenario)
			}
		}
	}
	for _, pickle := range gherkin.Pickles(*document, r.path, func() string { return "" }) {
		r.pickles[pickle.AstNodeIds[0]] = append(r.pickles[pickle.AstNodeIds[0]], pickle)
	}
	r.readEquivalents(document.Comments)
}

// dropRaggedRows removes Examples rows that the parser has reported, and on which Pickles would panic.
func dropRaggedRows(scenario *messages.Scenario) {
	if scenario == nil {
		return
	}
	for _, examples := range scenario.Examples {
		examples.TableBody = filter(examples.TableBody, func(row *messages.TableRow) bool {
			return len(row.Cells) == len(examples.TableHeader.Cells)
		})
	}
}

// readChild reads a child of a Feature or Rule, which has at most one of the two.
func (r *reader) readChild(background *messages.Background, scenario *messages.Scenario, c *Claim) {
	if background != nil {
		r.refuseDescription(background.Location, background.Description)
		r.noteSteps(background.Steps)
	}
	if scenario != nil {
		r.readScenario(scenario, c)
	}
}

func (r *reader) noteSteps(steps []*messages.Step) {
	for _, step := range steps {
		r.steps[step.Id] = step
		r.useEquivalents(step)
	}
}

func (r *reader) readScenario(node *messages.Scenario, c *Claim) {
	line := lineOf(node.Location)
	r.checkTags(node.Tags, false)
	r.refuseDescription(node.Location, node.Description)
	r.noteSteps(node.Steps)
	for _, examples := range node.Examples {
		r.checkExamples(examples)
	}
	if len(node.Steps) == 0 && node.Description == "" && !r.garbled {
		r.fault(line, "scenario has no steps", "")
	}
	if len(node.Examples) == 0 && slices.Contains(r.dialect.ScenarioOutlineKeywords(), node.Keyword) {
		if !r.garbled {
			r.fault(line, "outline has no Examples", "")
		}
		return
	}
	for _, pickle := range r.pickles[node.Id] {
		c.Scenarios = append(c.Scenarios, r.bind(node, pickle, c))
	}
}

func (r *reader) checkExamples(examples *messages.Examples) {
	r.checkTags(examples.Tags, false)
	r.refuseDescription(examples.Location, examples.Description)
	if len(examples.TableBody) == 0 && !r.garbled {
		r.fault(lineOf(examples.Location), "Examples has no rows", "it needs a header and at least one row below it")
	}
	columns := columnsOf(examples)
	for i, column := range columns {
		if slices.Contains(columns[:i], column) {
			r.fault(lineOf(examples.TableHeader.Location), fmt.Sprintf("Examples has two columns named %q", column), "")
		}
	}
}

func columnsOf(examples *messages.Examples) []string {
	var columns []string
	if examples != nil && examples.TableHeader != nil {
		for _, cell := range examples.TableHeader.Cells {
			columns = append(columns, cell.Value)
		}
	}
	return columns
}

// bind builds and checks one scenario, or one row of an outline.
func (r *reader) bind(node *messages.Scenario, pickle *messages.Pickle, c *Claim) *Scenario {
	title, line := lineOf(node.Location), lineOf(pickle.Location)
	s := &Scenario{
		Claim: c, File: r.path, Line: line, Name: pickle.Name,
		lines: []lineRange{{firstLine(node.Tags, title), title}, {line, line}},
	}
	for _, tag := range pickle.Tags {
		if !slices.Contains(s.Tags, tag.Name) {
			s.Tags = append(s.Tags, tag.Name)
		}
	}
	var examples *messages.Examples
	for _, candidate := range node.Examples {
		if lineOf(candidate.Location) < line {
			examples = candidate
		}
	}
	placeholders := placeholders{outline: node, columns: columnsOf(examples), claim: c}
	if examples != nil {
		s.lines = append(s.lines, lineRange{firstLine(examples.Tags, lineOf(examples.Location)), lineOf(examples.TableHeader.Location)})
		r.unboundIn(node.Name, title, placeholders)
	}

	var last *Phrase
	for _, bound := range pickle.Steps {
		written := r.steps[bound.AstNodeIds[0]]
		step := r.step(written, bound)
		s.Steps, s.lines = append(s.Steps, step), append(s.lines, linesOf(written))
		visible := placeholders
		if len(bound.AstNodeIds) == 1 { // Examples do not reach a Background
			visible.columns = nil
		}
		last = nil
		if r.checkPlaceholders(written, visible) {
			last = r.checkStep(step)
		}
	}
	if last != nil && !last.Asserts && !r.garbled {
		end := s.Steps[len(s.Steps)-1]
		r.fault(title, "scenario does not end in an assertion",
			fmt.Sprintf("its last step, on line %d, checks nothing; verify-docs steps lists those that do", end.Line))
	}
	return s
}

func (r *reader) step(written *messages.Step, bound *messages.PickleStep) Step {
	step := Step{Line: lineOf(written.Location), Keyword: strings.TrimSpace(written.Keyword), Text: bound.Text}
	step.Equivalent = r.equivalentAt(step.Line)
	if written.DocString != nil {
		step.DocString = &bound.Argument.DocString.Content
	}
	if written.DataTable == nil {
		return step
	}
	for i, row := range bound.Argument.DataTable.Rows {
		cells := make([]string, len(row.Cells))
		for j, cell := range row.Cells {
			cells[j] = cell.Value
		}
		step.Table = append(step.Table, cells)
		if reason := r.equivalentAt(lineOf(written.DataTable.Rows[i].Location)); reason != "" && len(cells) > 0 {
			if step.EquivalentRows == nil {
				step.EquivalentRows = map[string]string{}
			}
			step.EquivalentRows[cells[0]] = reason
		}
	}
	return step
}

// linesOf gives the lines of a step with its table or doc string.
func linesOf(step *messages.Step) lineRange {
	lines := lineRange{lineOf(step.Location), lineOf(step.Location)}
	if table := step.DataTable; table != nil {
		lines.last = lineOf(table.Rows[len(table.Rows)-1].Location)
	}
	if doc := step.DocString; doc != nil {
		lines.last = max(lines.last, lineOf(doc.Location)+strings.Count(doc.Content, "\n")+1+min(1, len(doc.Content)))
	}
	return lines
}
