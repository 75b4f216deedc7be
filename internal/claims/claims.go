// Package claims turns pages and features into claims, and finds every fault
// that can be found without running anything. It knows no broker.
package claims

import (
	"io/fs"
	"regexp"

	"verifydocs/internal/markdown"
	"verifydocs/internal/results"
)

// Source is a tree of pages or features.
type Source struct {
	FS fs.FS
	// Dir is the tree's directory as the user named it. Printed paths start with it.
	Dir string
	// Embedded is true for the guide inside the binary, which has no directory on disk.
	Embedded bool
}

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

// Phrase is one entry of the step vocabulary.
type Phrase struct {
	Pattern  *regexp.Regexp // anchored
	Examples []string       // step texts that match, for suggestions
	Argument Argument
	Asserts  bool
}

// Guide is a set of pages and the features that link to them.
type Guide struct {
	Claims   []*Claim // in order of feature file, then line
	Problems []results.Problem
	// Pages are those that some feature links to, in sidebar order.
	Pages []*Page

	docs, features Source
	files          []*feature // in order of name
}

// Page is a page of the docs.
type Page struct {
	*markdown.Page
	Name string // under the docs root
	Path string // from the working directory

	cover []cover // for each unit
}

// Claim is one Rule, resolved against its page.
type Claim struct {
	// Result is the claim as results hold it, without Status and Scenarios.
	Result    results.Claim
	Block     *Block // nil unless the Rule has a Block: line
	Scenarios []*Scenario

	link       *docsLink
	quote      quote
	blockLine  int
	lines      lineRange // of the Rule's tags, title and description
	quoteUnits []int
}

// Block is a code block as it stands on the page.
type Block struct {
	Language string
	Code     string
	Path     string // the page, from the working directory
	Line     int    // of the first line of code
}

// Scenario is one scenario, or one Examples row, with Background steps first and placeholders bound.
type Scenario struct {
	Claim *Claim
	File  string
	Line  int // of the Examples row, for an outline
	Name  string
	Tags  []string // with their @, inherited ones included
	Steps []Step

	lines []lineRange // that select it
}

// lineRange is lines of a feature file, both ends included.
type lineRange struct{ first, last int }

func (r lineRange) holds(line int) bool { return r.first <= line && line <= r.last }

// Step is one step of a scenario.
type Step struct {
	Line      int
	Keyword   string // without the trailing space
	Text      string
	Table     [][]string
	DocString *string
	// Equivalent is the reason in a "# equivalent: …" comment on the line above the step.
	Equivalent string
	// EquivalentRows holds such reasons for table rows, by the row's first cell.
	EquivalentRows map[string]string
}
