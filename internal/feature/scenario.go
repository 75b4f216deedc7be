package feature

import (
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/model"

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
		rule.Templates = append(rule.Templates, r.template(rule, node, pickle))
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
	if examples.TableHeader == nil {
		return nil
	}
	return cellsOf(examples.TableHeader)
}

func cellsOf(row *messages.TableRow) []string {
	cells := make([]string, len(row.Cells))
	for i, cell := range row.Cells {
		cells[i] = cell.Value
	}
	return cells
}

// Template is one scenario, or one Examples row, as the feature has it.
type Template struct {
	Line      int // of the Examples row, for an outline
	Title     string
	TitleLine int
	// Columns are the header of its Examples, and Cells its row. Outside an outline there are none.
	Columns, Cells []string
	// ExamplesLine is where its Examples begin, with their tags.
	ExamplesLine, HeaderLine int

	rule  *Rule
	node  *messages.Scenario
	tags  []string
	lines []Lines // that select it
	// The first few steps, up to background, are a Background's.
	steps      []writtenStep
	background int
}

func (r *reader) template(rule *Rule, node *messages.Scenario, pickle *messages.Pickle) *Template {
	title, line := lineOf(node.Location), lineOf(pickle.Location)
	t := &Template{
		Line: line, Title: node.Name, TitleLine: title, rule: rule, node: node,
		lines: []Lines{{firstLine(node.Tags, title), title}, {line, line}}, background: len(pickle.Steps) - len(node.Steps),
	}
	for _, tag := range pickle.Tags {
		if !slices.Contains(t.tags, tag.Name) {
			t.tags = append(t.tags, tag.Name)
		}
	}
	for _, e := range node.Examples {
		if i := slices.IndexFunc(e.TableBody, func(row *messages.TableRow) bool { return lineOf(row.Location) == line }); i >= 0 {
			t.Columns, t.Cells, t.HeaderLine = columnsOf(e), cellsOf(e.TableBody[i]), lineOf(e.TableHeader.Location)
			t.ExamplesLine = firstLine(e.Tags, lineOf(e.Location))
			t.lines = append(t.lines, Lines{t.ExamplesLine, t.HeaderLine})
		}
	}
	var nodes []*messages.Step
	for _, step := range pickle.Steps {
		nodes = append(nodes, r.steps[step.AstNodeIds[0]])
		t.lines = append(t.lines, linesOf(nodes[len(nodes)-1]))
	}
	t.steps = r.writtenSteps(nodes, t.background)
	return t
}

// writtenSteps reads the steps of a scenario, the first few of which are a Background's.
func (r *reader) writtenSteps(nodes []*messages.Step, background int) []writtenStep {
	steps, stage := make([]writtenStep, len(nodes)), model.Given
	for i, node := range nodes {
		switch {
		case i == len(nodes)-1:
			stage = model.Then
		case i < background || node.KeywordType == messages.StepKeywordType_CONTEXT:
			stage = model.Given
		case node.KeywordType == messages.StepKeywordType_ACTION:
			stage = model.When
		case node.KeywordType != messages.StepKeywordType_CONJUNCTION:
			stage = model.Then
		}
		steps[i] = writtenStep{r.unboundStep(node), node}
		steps[i].Stage = stage
	}
	return steps
}

func (r *reader) unboundStep(written *messages.Step) model.Step {
	step := model.Step{
		Line: lineOf(written.Location), Keyword: strings.TrimSpace(written.Keyword), Text: SingleSpaced(written.Text),
	}
	step.Equivalent = r.equivalentAt(step.Line)
	if written.DocString != nil {
		step.DocString = &written.DocString.Content
	}
	if written.DataTable == nil {
		return step
	}
	for _, row := range written.DataTable.Rows {
		step.Table = append(step.Table, cellsOf(row))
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
