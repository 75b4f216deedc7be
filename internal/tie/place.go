package tie

import (
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/model"
	"verifydocs/internal/page"
)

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

// TextAt gives the words at a place in some steps. It is empty for a place that the page has, or the Rule.
func TextAt(steps []model.Step, p Place) string {
	switch p.Part {
	case StepText:
		return steps[p.Step].Text[p.Start:p.End]
	case Cell:
		return steps[p.Step].Table[p.Row][p.Column][p.Start:p.End]
	case DocString:
		return (*steps[p.Step].DocString)[p.Start:p.End]
	}
	return ""
}

// Replace puts some text at a place in a copy of a step, and leaves alone what that shares with the original.
func Replace(step *model.Step, p Place, text string) {
	replace := func(old string) string { return old[:p.Start] + text + old[p.End:] }
	switch p.Part {
	case StepText:
		step.Text = replace(step.Text)
	case Cell:
		step.Table = slices.Clone(step.Table)
		step.Table[p.Row] = slices.Clone(step.Table[p.Row])
		step.Table[p.Row][p.Column] = replace(step.Table[p.Row][p.Column])
	case DocString:
		step.DocString = new(replace(*step.DocString))
	}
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

// fieldsOf lists all that a title's terms can stand in.
func fieldsOf(s *model.Scenario) (fields []field) {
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
	if c := s.Claim; c != nil && c.Block != "" && c.Code != nil { // a claim is not about a block from another section
		code := model.Uncommented(c.Code.Code)
		fields = append(fields, field{Place: Place{Part: RuleBlock, Step: -1}, text: code, program: true})
	}
	for _, limit := range s.Limits {
		fields = append(fields, field{Place: Place{Part: VersionsLine, Step: -1}, text: limit.Text})
	}
	return fields
}

var quotedText = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// OwnWords gives a step's text with a blank for each letter in double quotes.
func OwnWords(step string) string {
	return quotedText.ReplaceAllStringFunc(step, func(text string) string {
		return `"` + strings.Repeat(" ", len(text)-2) + `"`
	})
}
