package tie

import (
	"regexp"
	"strings"

	"verifydocs/internal/model"
	"verifydocs/internal/page"
)

// Scenario is all that a title's terms can stand in.
type Scenario struct {
	// Steps are built-in ones, those of its Backgrounds first.
	Steps []model.Step
	// Block is the code of its Rule's block, and Versions are the Rule's Versions: lines.
	Block    string
	Versions []string
}

// Part is a kind of place in a scenario.
type Part int

// The parts of a scenario. The last two are its Rule's, and belong to no step.
const (
	StepText Part = iota
	Cell
	DocString
	// StepBlock is a block of the page that a step names.
	StepBlock
	RuleBlock
	VersionsLine
)

// Place is where a scenario has a term.
type Place struct {
	Part Part
	// Step is an index into the scenario's steps, or -1. Row and Column are those of a Cell.
	Step, Row, Column int
	// Range is of the part's text. For a setting with its value, the part is the value's cell.
	page.Range
}

// field is the text of one part of a scenario. Its Place has no range.
type field struct {
	Place
	text string
	// name is the first cell of a cell's row.
	name string
	// program is true of code. Its lines do not run in the order in which they are written.
	program bool
}

func (f field) isName() bool { return f.Part == Cell && f.Column == 0 && f.name != "" }

func (s Scenario) fields() (fields []field) {
	for i, step := range s.Steps {
		fields = append(fields, field{Place: Place{Part: StepText, Step: i}, text: step.Text})
		for r, row := range step.Table {
			for c, cell := range row {
				f := field{Place: Place{Part: Cell, Step: i, Row: r, Column: c}, text: cell}
				if len(row) > 1 {
					f.name = row[0]
				}
				fields = append(fields, f)
			}
		}
		if step.DocString != nil {
			f := field{Place: Place{Part: DocString, Step: i}, text: *step.DocString, program: !step.Asserts}
			if f.program {
				f.text = model.Uncommented(f.text)
			}
			fields = append(fields, f)
		}
		if step.Block != nil {
			fields = append(fields, field{Place: Place{Part: StepBlock, Step: i}, text: step.Block.Code})
		}
	}
	fields = append(fields, field{Place: Place{Part: RuleBlock, Step: -1}, text: model.Uncommented(s.Block), program: true})
	for _, line := range s.Versions {
		fields = append(fields, field{Place: Place{Part: VersionsLine, Step: -1}, text: line})
	}
	return fields
}

var quotedText = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// ownWords gives a step's text with a blank for each letter in double quotes.
func ownWords(step string) string {
	return quotedText.ReplaceAllStringFunc(step, func(text string) string {
		return `"` + strings.Repeat(" ", len(text)-2) + `"`
	})
}
