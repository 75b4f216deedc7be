package feature

import (
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/phrase"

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
		examples.TableBody = slices.DeleteFunc(examples.TableBody, func(row *messages.TableRow) bool {
			return len(row.Cells) != len(examples.TableHeader.Cells)
		})
	}
}

// readChild reads a child of a Feature or Rule, which has at most one of the two.
func (r *reader) readChild(background *messages.Background, scenario *messages.Scenario, rule *Rule) {
	if background != nil {
		r.refuseDescription(background.Location, background.Description)
		r.noteSteps(background.Steps)
	}
	if scenario != nil {
		r.readScenario(scenario, rule)
	}
}

func (r *reader) noteSteps(steps []*messages.Step) {
	for _, step := range steps {
		r.steps[step.Id] = step
		r.useEquivalents(step)
	}
}

func (r *reader) readScenario(node *messages.Scenario, rule *Rule) {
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
		rule.templates = append(rule.templates, r.template(node, pickle))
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

// template is one scenario, or one Examples row, before the page has had its say.
type template struct {
	Scenario
	node     *messages.Scenario
	examples *messages.Examples // nil outside an outline
	// written holds each step as the feature has it. The first few, up to background, are a Background's.
	written    []*messages.Step
	background int
}

func (r *reader) template(node *messages.Scenario, pickle *messages.Pickle) *template {
	title, line := lineOf(node.Location), lineOf(pickle.Location)
	t := &template{node: node, background: len(pickle.Steps) - len(node.Steps), Scenario: Scenario{
		Line: line, Name: pickle.Name, Lines: []Lines{{firstLine(node.Tags, title), title}, {line, line}},
	}}
	for _, tag := range pickle.Tags {
		if !slices.Contains(t.Tags, tag.Name) {
			t.Tags = append(t.Tags, tag.Name)
		}
	}
	for _, candidate := range node.Examples {
		if lineOf(candidate.Location) < line {
			t.examples = candidate
		}
	}
	if e := t.examples; e != nil {
		t.Lines = append(t.Lines, Lines{firstLine(e.Tags, lineOf(e.Location)), lineOf(e.TableHeader.Location)})
	}
	for _, bound := range pickle.Steps {
		written := r.steps[bound.AstNodeIds[0]]
		t.Steps, t.written = append(t.Steps, r.step(written, bound)), append(t.written, written)
		t.Lines = append(t.Lines, linesOf(written))
	}
	return t
}

// step reads a step with the values of its Examples row.
func (r *reader) step(written *messages.Step, bound *messages.PickleStep) phrase.Step {
	step := r.unboundStep(written)
	step.Text = singleSpaced(bound.Text)
	if written.DocString != nil {
		step.DocString = &bound.Argument.DocString.Content
	}
	for i, row := range step.Table {
		for j := range row {
			row[j] = bound.Argument.DataTable.Rows[i].Cells[j].Value
		}
	}
	step.EquivalentRows = r.equivalentRows(written, step.Table)
	return step
}

func (r *reader) unboundStep(written *messages.Step) phrase.Step {
	step := phrase.Step{
		Line: lineOf(written.Location), Keyword: strings.TrimSpace(written.Keyword), Text: singleSpaced(written.Text),
	}
	step.Equivalent = r.equivalentAt(step.Line)
	if written.DocString != nil {
		step.DocString = &written.DocString.Content
	}
	if written.DataTable == nil {
		return step
	}
	for _, row := range written.DataTable.Rows {
		cells := make([]string, len(row.Cells))
		for j, cell := range row.Cells {
			cells[j] = cell.Value
		}
		step.Table = append(step.Table, cells)
	}
	step.EquivalentRows = r.equivalentRows(written, step.Table)
	return step
}

func (r *reader) equivalentRows(written *messages.Step, table [][]string) (reasons map[string]string) {
	for i, cells := range table {
		if reason := r.equivalentAt(lineOf(written.DataTable.Rows[i].Location)); reason != "" && len(cells) > 0 {
			if reasons == nil {
				reasons = map[string]string{}
			}
			reasons[cells[0]] = reason
		}
	}
	return reasons
}

// linesOf gives the lines of a step with its table or doc string.
func linesOf(step *messages.Step) Lines {
	lines := Lines{lineOf(step.Location), lineOf(step.Location)}
	if table := step.DataTable; table != nil {
		lines.Last = lineOf(table.Rows[len(table.Rows)-1].Location)
	}
	if doc := step.DocString; doc != nil {
		lines.Last = max(lines.Last, lineOf(doc.Location)+strings.Count(doc.Content, "\n")+1+min(1, len(doc.Content)))
	}
	return lines
}
