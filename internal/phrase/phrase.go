// Package phrase is what features and the steps that run them agree on: the shape of a
// vocabulary, and of a step that is ready to run. It holds no phrase of its own.
package phrase

import (
	"regexp"
	"strings"

	"verifydocs/internal/results"
)

// Argument is what a step carries below its text.
type Argument int

// The arguments that a phrase can take.
const (
	NoArgument Argument = iota
	Table
	// TableAfterColon wants a table when the step's text ends in a colon, and none otherwise.
	TableAfterColon
	DocString
)

// Vocabulary is what features may say.
type Vocabulary struct {
	Phrases []Phrase
	Clients Clients
}

// Phrase is one entry of the step vocabulary.
type Phrase struct {
	// Pattern is anchored. A group named "block" names a code block of the claim's section, and one named
	// "client" a client.
	Pattern  *regexp.Regexp
	Examples []string // step texts that match, for suggestions
	Argument Argument
	Asserts  bool
	// Yields lets a repository's own step with the same words take its place. A phrase that is added to a released
	// vocabulary must yield, since features may have defined it for themselves.
	Yields bool
}

// Firm reports whether no step of a repository's own may have the phrase's words.
func (p *Phrase) Firm() bool { return !p.Yields }

// Stage is the part of its scenario that a step is in.
type Stage int

// The stages of a scenario. A Background is all Given, and the last step is Then whatever its keyword.
const (
	Given Stage = iota
	When
	Then
)

// Step is one step of a scenario.
type Step struct {
	Line      int
	Keyword   string // without the trailing space
	Text      string
	Table     [][]string
	DocString *string
	Asserts   bool
	Stage     Stage
	// Block is the page's block that the step names, if its phrase has a group "block".
	Block *Block
	// Equivalent is the reason in a "# equivalent: …" comment on the line above the step.
	Equivalent string
	// EquivalentRows holds such reasons for table rows, by the row's first cell.
	EquivalentRows map[string]string
	// Trail is set on a step from the definition of one of the repository's own. Line is then the scenario's.
	Trail []results.StepAt
}

// Explain adds to a problem with the step the lines of the definitions that it comes from.
func (s Step) Explain(problem *results.Problem) {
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
