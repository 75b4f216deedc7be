package feature

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	messages "github.com/cucumber/messages/go/v34"

	"verifydocs/internal/model"
)

// Template is one scenario, or one Examples row, as the feature has it.
type Template struct {
	Rule      *Rule
	Line      int // of the Examples row, for an outline
	Title     string
	TitleLine int
	// Columns are the header of its Examples, and Cells its row. Outside an outline there are none.
	Columns, Cells []string
	// ExamplesLine is where its Examples begin, with their tags.
	ExamplesLine, HeaderLine int
	// Lines are those that select it. The last are its last step's.
	Lines []Lines

	tags []string
	// The first few steps, up to background, are a Background's.
	steps      []writtenStep
	background int
}

// writtenStep is a step before Examples or parameters fill it.
type writtenStep struct {
	model.Step
	node *messages.Step
}

func (w writtenStep) docString() string { return *cmp.Or(w.DocString, new("")) }

// dependsOn reports whether a name stands in the step where its value can matter.
func (w writtenStep) dependsOn(name string) bool {
	has := func(text string) bool { return strings.Contains(text, "<"+name+">") }
	return has(w.Text) || has(model.Uncommented(w.docString())) || slices.ContainsFunc(w.Table, func(row []string) bool {
		return !model.Unset(row) && slices.ContainsFunc(row, has)
	})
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
func (t *Template) Name() string { return newValues(t.Columns, t.Cells).Words(t.Title) }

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
		slices.ContainsFunc(t.Rule.Versions, func(line Label) bool { return strings.Contains(line.Text, "<"+column+">") })
}

func (f *File) readBackground(node *messages.Background) {
	f.refuseDescription(node.Location, node.Description)
	f.noteSteps(node.Steps)
}

// noteSteps keeps the steps for the pickles that name them, and marks the comments above them as used.
func (f *File) noteSteps(steps []*messages.Step) {
	for _, step := range steps {
		f.steps[step.Id] = step
		for lines := linesOf(step); lines.First <= lines.Last; lines.First++ {
			if note := f.equivalents[lines.First]; note != nil {
				note.used = true
			}
		}
	}
}

func (f *File) readScenario(node *messages.Scenario, rule *Rule) {
	line := LineOf(node.Location)
	f.checkTags(node.Tags, false)
	f.refuseDescription(node.Location, node.Description)
	f.noteSteps(node.Steps)
	for _, examples := range node.Examples {
		f.checkExamples(examples)
	}
	if len(node.Steps) == 0 && node.Description == "" && !f.garbled {
		f.Fault(line, "scenario has no steps", "")
	}
	// godog runs an outline without Examples as a scenario.
	if len(node.Examples) == 0 && slices.Contains(f.Dialect.ScenarioOutlineKeywords(), node.Keyword) && !f.book.Open {
		if !f.garbled {
			f.Fault(line, "outline has no Examples", "")
		}
		return
	}
	for _, pickle := range f.pickles[node.Id] {
		rule.Templates = append(rule.Templates, f.readTemplate(rule, node, pickle))
	}
}

func (f *File) checkExamples(examples *messages.Examples) {
	f.checkTags(examples.Tags, false)
	f.refuseDescription(examples.Location, examples.Description)
	if len(examples.TableBody) == 0 && !f.garbled {
		f.Fault(LineOf(examples.Location), "Examples has no rows", "it needs a header and at least one row below it")
	}
	columns := CellsOf(examples.TableHeader)
	for i, column := range columns {
		if slices.Contains(columns[:i], column) {
			f.Fault(LineOf(examples.TableHeader.Location), fmt.Sprintf("Examples has two columns named %q", column), "")
		}
	}
}

func newTemplate(rule *Rule, pickle *messages.Pickle) *Template {
	line := LineOf(pickle.Location)
	t := &Template{Rule: rule, Line: line, Title: pickle.Name, TitleLine: line}
	for _, tag := range pickle.Tags {
		if !slices.Contains(t.tags, tag.Name) {
			t.tags = append(t.tags, tag.Name)
		}
	}
	return t
}

func (f *File) readTemplate(rule *Rule, node *messages.Scenario, pickle *messages.Pickle) *Template {
	t := newTemplate(rule, pickle)
	t.Title, t.TitleLine, t.background = node.Name, LineOf(node.Location), len(pickle.Steps)-len(node.Steps)
	t.Lines = []Lines{{FirstLine(node.Tags, t.TitleLine), t.TitleLine}, {t.Line, t.Line}}
	for _, e := range node.Examples {
		i := slices.IndexFunc(e.TableBody, func(row *messages.TableRow) bool { return LineOf(row.Location) == t.Line })
		if i >= 0 {
			t.Columns, t.Cells = CellsOf(e.TableHeader), CellsOf(e.TableBody[i])
			t.ExamplesLine, t.HeaderLine = FirstLine(e.Tags, LineOf(e.Location)), LineOf(e.TableHeader.Location)
			t.Lines = append(t.Lines, Lines{t.ExamplesLine, t.HeaderLine})
		}
	}
	var nodes []*messages.Step
	for _, step := range pickle.Steps {
		node := f.steps[step.AstNodeIds[0]]
		nodes, t.Lines = append(nodes, node), append(t.Lines, linesOf(node))
	}
	t.steps = f.readSteps(nodes, t.background)
	return t
}

// readSteps reads the steps of a scenario, the first few of which are a Background's.
func (f *File) readSteps(nodes []*messages.Step, background int) []writtenStep {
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
		step := model.Step{
			Line: LineOf(node.Location), Keyword: strings.TrimSpace(node.Keyword), Text: SingleSpaced(node.Text),
			Stage: stage, Written: i, Equivalent: f.equivalentAt(node.Location),
		}
		if node.DocString != nil {
			step.DocString = &node.DocString.Content
		}
		if node.DataTable != nil {
			step.EquivalentRows = map[string]string{}
			for _, row := range node.DataTable.Rows {
				step.Table = append(step.Table, CellsOf(row))
				if reason := f.equivalentAt(row.Location); reason != "" && len(row.Cells) > 0 {
					step.EquivalentRows[row.Cells[0].Value] = reason
				}
			}
		}
		steps[i] = writtenStep{step, node}
	}
	return steps
}
