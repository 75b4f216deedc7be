// Package claims joins pages and features into claims, and finds where they have
// drifted apart. It knows no broker.
package claims

import (
	"verifydocs/internal/feature"
	"verifydocs/internal/model"
	"verifydocs/internal/page"
	"verifydocs/internal/quote"
	"verifydocs/internal/source"
	"verifydocs/internal/tie"
)

// Guide is a set of pages and the features that link to them.
type Guide struct {
	Anchors  []*Anchor // in order of feature file, then line
	Problems []model.Problem
	// Pages are those that some feature links to, in sidebar order.
	Pages []*Page
	Files []*File // in order of name

	Docs, Features source.Tree
	Clients        model.Clients // the vocabulary's
}

// File is a feature, resolved against its pages.
type File struct {
	*feature.File
	Name    string // under the features root
	Anchors []*Anchor
	Links   []*Link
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
	phrases *feature.Book
	clients model.Clients
	// unclear has the Rules with a fault that would make any word on their ties a guess.
	unclear map[*feature.Rule]bool
}

// Link is a Docs: line, and the claims that it places.
type Link struct {
	Line    int
	Anchors []*Anchor
	Page    *Page // nil if it cannot be read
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
	images map[string]model.Image
}

// Anchor holds a claim to its Rule and to its words on the page. A Rule with a table has one for each row.
type Anchor struct {
	*model.Claim
	Bindings []*Binding // one for each of the claim's scenarios

	Rule *feature.Rule
	Link *Link // nil when the Rule has no Docs: line

	// Quote is the quote or the row as rendered. One that has drifted is as the feature words it.
	tie.Quote
	Untied []Untied
	// Drift is the fault of a quote that is no longer on its page, without the advice on what to run. Others have none.
	Drift *model.Problem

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

// Binding holds a scenario to the Gherkin that it comes from, and to the words of its claim that it has.
// Several scenarios may share a line, but not also a name.
type Binding struct {
	*model.Scenario
	Anchor *Anchor
	// Template is what the feature has, and Cells are what filled its columns.
	Template *feature.Template
	Cells    []string
	// Title is where its quoted title stands in the claim's text. It is nil for a free title.
	Quotation *tie.Title
	Matches   []Match

	uses    []feature.Use
	lines   []feature.Lines // that select it
	blocks  []int           // the units that its steps name
	unsound bool            // a fault in it is reported
}
