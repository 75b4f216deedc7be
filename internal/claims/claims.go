// Package claims joins pages and features into claims, and finds where they have
// drifted apart. It knows no broker.
package claims

import (
	"verifydocs/internal/feature"
	"verifydocs/internal/page"
	"verifydocs/internal/phrase"
	"verifydocs/internal/quote"
	"verifydocs/internal/results"
	"verifydocs/internal/source"
	"verifydocs/internal/tie"
)

// The names that the steps and the runner use.
type (
	// Source is a tree of pages or features.
	Source = source.Tree
	// Vocabulary is what features may say.
	Vocabulary = phrase.Vocabulary
	// Phrase is one entry of the step vocabulary.
	Phrase = phrase.Phrase
	// Argument is what a step carries below its text.
	Argument = phrase.Argument
	// Step is one step of a scenario.
	Step = phrase.Step
	// Block is a code block as it stands on the page.
	Block = phrase.Block
)

// The arguments that a phrase can take.
const (
	NoArgument      = phrase.NoArgument
	Table           = phrase.Table
	TableAfterColon = phrase.TableAfterColon
	DocString       = phrase.DocString
)

// Guide is a set of pages and the features that link to them.
type Guide struct {
	Claims   []*Claim // in order of feature file, then line
	Problems []results.Problem
	// Pages are those that some feature links to, in sidebar order.
	Pages []*Page
	Files []*File // in order of name

	Docs, Features Source
	Clients        phrase.Clients // the vocabulary's
}

// File is a feature, resolved against its pages.
type File struct {
	*feature.File
	Name   string // under the features root
	Claims []*Claim
	Links  []*Link
	// Fixes would follow the changes to its pages.
	Fixes         []*Fix
	StaleExamples []StaleExamples
	// StaleExcuses are the lines of its Unbound: lines that excuse nothing.
	StaleExcuses []int
	// Outdated is true of a feature that needs verify-docs upgrade. Its claims have no scenarios.
	Outdated bool

	regular bool                // as its directory lists it
	own     feature.Definitions // of every feature
	pages   *library
	phrases *phrase.Book
	clients phrase.Clients
	// unclear has the Rules with a fault that would make any word on their ties a guess.
	unclear map[*feature.Rule]bool
}

// Link is a Docs: line, and the claims that it places.
type Link struct {
	Line   int
	Claims []*Claim
	Page   *Page // nil if it cannot be read
	// Section is the one named or, when its heading is gone, the one that it seems to have become.
	Section int

	name, id string
	exact    bool // the heading is there under this id
	problem  *int // of its page being gone, as an index into the file's
}

// Page is a page of the docs.
type Page struct {
	*page.Page
	Name   string // under the docs root
	Path   string // from the working directory
	Quotes *quote.Finder

	cover  []cover // for each unit
	images map[string]results.Image
}

// Claim is one Rule, resolved against its page, or one row of a Rule's table.
type Claim struct {
	// Result is the claim as results hold it, without Status and Scenarios.
	Result    results.Claim
	Block     *Block // nil unless the Rule has a Block: line
	Scenarios []*Scenario

	Rule *feature.Rule
	Link *Link // nil when the Rule has no Docs: line

	// Quote is the quote or the row as rendered. One that has drifted is as the feature words it.
	tie.Quote
	Untied []Untied
	// Drift is the fault of a quote that is no longer on its page, without the advice on what to run. Others have none.
	Drift *results.Problem

	file       *File
	placed     bool // its section is found
	text       quote.Map
	inCell     bool     // it quotes part of a row
	quoteUnits []int    // nil unless the quote or row is found
	columns    []column // of a row
	// tied is the text that quoted titles have, or the cells that steps use.
	tied []page.Range
	// titled is true when some title is quoted, and excused when an Unbound: line says why none is.
	titled, excused bool
}

// Scenario is one scenario or Examples row, with Background steps first. Several may share a line, but not also a name.
type Scenario struct {
	Claim *Claim
	File  string
	Line  int // of the Examples row, for an outline
	Name  string
	Tags  []string // with their @, inherited ones included
	Steps []Step
	// Template is what the feature has, and Cells are what filled its columns.
	Template *feature.Template
	Cells    []string
	// Title is where its quoted title stands in the claim's text. It is nil for a free title.
	Title *tie.Title
	Ties  []Tie
	// Limits are the releases that it is about.
	Limits []feature.Limit

	uses    []feature.Use
	lines   []feature.Lines // that select it
	blocks  []int           // the units that its steps name
	unsound bool            // a fault in it is reported
}
