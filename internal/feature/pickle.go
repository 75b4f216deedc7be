package feature

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	messages "github.com/cucumber/messages/go/v34"
)

// Find gives the template of a pickle that godog compiled, or reports that it is the definition of a step.
// It gives neither unless the file has the same tags and steps at the pickle's line: godog may have read another file.
func (f *File) Find(pickle *messages.Pickle) (t *Template, isDefinition bool) {
	line := LineOf(pickle.Location)
	same := func(own *messages.Pickle) bool {
		return LineOf(own.Location) == line && content(own) == content(pickle)
	}
	if !slices.ContainsFunc(slices.Concat(slices.Collect(maps.Values(f.pickles))...), same) {
		return nil, false
	}
	for _, rule := range f.Rules {
		if i := slices.IndexFunc(rule.Templates, func(t *Template) bool { return t.Line == line }); i >= 0 {
			return rule.Templates[i], false
		}
	}
	return nil, slices.ContainsFunc(f.AllDefinitions(), func(d *Definition) bool { return d.Lines.Holds(line) })
}

// content gives a pickle's tags and steps without regard to spaces, since godog reads a file as it is.
func content(pickle *messages.Pickle) string {
	t := Bare(pickle, "", nil, nil)
	text := fmt.Sprint(t.tags)
	for _, step := range t.steps {
		text += fmt.Sprint("*", step.Text, step.Table, step.docString())
	}
	return strings.Join(strings.Fields(plain(text, false)), "")
}

var keywords = map[messages.PickleStepType]string{
	messages.PickleStepType_CONTEXT: "Given", messages.PickleStepType_ACTION: "When", messages.PickleStepType_OUTCOME: "Then",
}

// Bare gives a template for a pickle whose file is not known. It has no Rule's lines, and its steps are all at its
// own line.
func Bare(pickle *messages.Pickle, path string, book *Book, own *Own) *Template {
	f, at := &File{Path: path, book: book, own: own}, pickle.Location
	var nodes []*messages.Step
	for _, step := range pickle.Steps {
		node := &messages.Step{
			Location: at, Text: plainOutsideQuotes(step.Text),
			Keyword: cmp.Or(keywords[step.Type], "*"), KeywordType: messages.StepKeywordType(step.Type),
		}
		argument := cmp.Or(step.Argument, &messages.PickleStepArgument{})
		if argument.DocString != nil {
			node.DocString = &messages.DocString{Location: at, Content: argument.DocString.Content}
		}
		if argument.DataTable != nil {
			node.DataTable = &messages.DataTable{}
			for _, given := range argument.DataTable.Rows {
				row := &messages.TableRow{Location: at}
				for _, cell := range given.Cells {
					row.Cells = append(row.Cells, &messages.TableCell{Value: cell.Value})
				}
				node.DataTable.Rows = append(node.DataTable.Rows, row)
			}
		}
		nodes = append(nodes, node)
	}
	t := newTemplate(&Rule{file: f}, pickle)
	t.steps = f.readSteps(nodes, 0)
	return t
}
