package model

import (
	"fmt"
	"slices"
	"strings"
)

// Step is one step of a scenario, and what it saw when it ran. Steps after a failure are NotRun.
type Step struct {
	Line      int        `json:"line"`
	Kind      StepKind   `json:"kind,omitempty"`
	Keyword   string     `json:"keyword"` // without the trailing space
	Text      string     `json:"text"`
	Table     [][]string `json:"table,omitempty"`
	DocString *string    `json:"doc_string,omitempty"`
	Status    Status     `json:"status"`
	// Asserts is true for an assertion. Sought is the text that it looks for in an error, a log or a program's output.
	Asserts bool   `json:"asserts,omitempty"`
	Sought  string `json:"sought,omitempty"`
	// SeeksError says that Sought is an error, or a line of a log.
	SeeksError bool   `json:"seeks_error,omitempty"`
	Observed   string `json:"observed,omitempty"`
	// ObservedRows has what it observed for each row of its table, by the first cell.
	ObservedRows map[string]string `json:"observed_rows,omitempty"`
	// Fills say which of the scenario's ties it contains.
	Fills []Fill `json:"fills,omitempty"`
	// Trail is set on a step that comes from the definition of an own step. It leads from the line in the scenario,
	// which is also Line, through each definition to this step.
	Trail []StepAt `json:"trail,omitempty"`

	// Phrase is the built-in step that the text matches, if there is one, and Arguments are the places of its
	// pattern's named groups in the text. [Step.Bind] sets them, with Kind, Asserts and Sought.
	Phrase    *Phrase         `json:"-"`
	Arguments map[string]Span `json:"-"`
	Stage     Stage           `json:"-"`
	// UserDefined marks a step that a user defined in Go, in a godog suite of their own.
	UserDefined bool `json:"-"`
	// Written is the index of the step that this one comes from, among the steps of the scenario as Cucumber compiles
	// it, Backgrounds first. The steps that an own step stands for share its index. Those of "before every example"
	// have 0.
	Written int `json:"-"`
	// Block is the page's block that the step names, if its phrase has a group "block".
	Block *Block `json:"-"`
	// Equivalent is the reason in a "# equivalent: …" comment on the line above the step.
	Equivalent string `json:"-"`
	// EquivalentRows holds such reasons for table rows, by the row's first cell.
	EquivalentRows map[string]string `json:"-"`
}

// StepKind says what a built-in step does, so that no code has to read its text.
type StepKind string

// The kinds of step. Most steps have none, since nothing needs to recognize them.
const (
	StepPublishes StepKind = "publishes" // records, or an Avro record
	StepFlushes   StepKind = "flushes"   // a journal
	StepRecovers  StepKind = "recovers"  // a journal, from a hand-off
	StepRestarts  StepKind = "restarts"  // a consumer or a program
	StepFails     StepKind = "fails"     // it expects an error
	// StepChecksBlock compares a program's output with the output that its console block shows.
	StepChecksBlock StepKind = "checks-block"
)

// Span is the start and end of some text, in bytes.
type Span struct{ Start, End int }

// Bind reports whether the step's text matches a phrase, and if so records the match. Call it again after changing the
// text.
func (s *Step) Bind(p *Phrase) bool {
	at := p.Pattern.FindStringSubmatchIndex(s.Text)
	if at == nil {
		return false
	}
	s.Phrase, s.Kind, s.Asserts, s.Arguments = p, p.Kind, p.Asserts, map[string]Span{}
	for i, name := range p.Pattern.SubexpNames() {
		// Several alternatives of a pattern may share a name.
		if _, known := s.Arguments[name]; !known && name != "" && at[2*i] >= 0 {
			s.Arguments[name] = Span{at[2*i], at[2*i+1]}
		}
	}
	if s.Sought = ""; s.Asserts {
		s.Sought = s.Argument("text")
	}
	s.SeeksError = s.Sought != "" && slices.Contains([]string{"fail", "fails", "logs"}, s.Argument("verb"))
	return true
}

// Argument gives the text of a named group of the step's phrase. It is empty if the step does not have it.
func (s Step) Argument(name string) string {
	return s.Text[s.Arguments[name].Start:s.Arguments[name].End]
}

// Stage is the part of its scenario that a step is in.
type Stage int

// The stages of a scenario. A Background is all Given, and the last step is Then whatever its keyword.
const (
	Given Stage = iota
	When
	Then
)

// StepAt is a step, at the line where it is written.
type StepAt struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Step string `json:"step"` // keyword and text
}

func (o StepAt) String() string { return fmt.Sprintf("%s:%d: %s", o.File, o.Line, o.Step) }

// Explain adds the step's trail to a problem about the step, so that the user can find the definition at fault.
func (s Step) Explain(problem *Problem) {
	for _, origin := range s.Trail[min(1, len(s.Trail)):] {
		problem.Detail = strings.TrimSpace(problem.Detail + "\nfrom " + origin.String())
	}
}

// Block is a code block as it stands on the page.
type Block struct {
	Language string
	Code     string
	Path     string // the page, from the working directory
	Line     int    // of the first line of code
}
