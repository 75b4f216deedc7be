// Package feature reads Gherkin into Rules, with their quotes and scenarios. It knows
// nothing of pages: what a scenario needs from one is passed to [Template.Bind].
//
// Reading never stops at a fault. Each is a problem at its line, and the rest is still read.
package feature

import (
	"verifydocs/internal/model"
)

// File is one feature file.
type File struct {
	Path   string // from the working directory
	Source string
	// FirstRuleLine is where its first Rule begins, with its tags. It is 0 if there is none.
	FirstRuleLine int
	TitleLine     int
	Rules         []*Rule     // those that claim something
	Links         []*Label    // its Docs: lines
	Definitions   Definitions // the steps that it defines for every feature
	Tags          []string
	Problems      []model.Problem
}

// Label is a labelled line of a description, such as "Block: 2".
type Label struct {
	Line int
	Text string // after the label
}

// Rule is a Rule that claims part of a page.
type Rule struct {
	Name  string
	Line  int
	Lines Lines // of its tags, title and description
	// Extent is all its lines, up to the next Rule.
	Extent Lines
	// Tag is Exempt, Todo, KnownWrong or empty.
	Tag    model.Status
	Reason string
	// Link is its own Docs: line or the Feature's. Like Block and Table, it is nil when there is none.
	Link, Block, Table *Label
	Quote              Quote
	Excuses            []Excuse
	// Pins are its Observed: lines, and Versions its Versions: lines.
	Pins, Versions []Label
	// Unsound is true when a fault in it is reported, so that some of its steps may be missing.
	Unsound bool
	// Templates are its scenarios, and Definitions the steps that it defines for them.
	Templates   []*Template
	Definitions Definitions

	reader *reader
}

// Bound is a scenario, with Background steps first and placeholders filled, and the lines that it comes from.
type Bound struct {
	model.Scenario
	// Lines are those that select it.
	Lines []Lines
	// Uses are the places that its Examples row fills.
	Uses []Use
}

// Use is a place in a scenario that a column of its Examples fills.
type Use struct {
	Column string
	// Step is an index into the scenario's steps, or -1 for a Versions: line.
	Step int
	// Row is the first cell of a row of the step's table, once it is filled. It is empty for the rest of the step.
	Row string
}

// Lines is lines of a feature file, both ends included.
type Lines struct{ First, Last int }

// Holds reports whether a line is among them.
func (l Lines) Holds(line int) bool { return l.First <= line && line <= l.Last }

// faults collects the problems of one file.
type faults struct {
	path     string
	problems []model.Problem
}

func (f *faults) fault(line int, reason, detail string) *model.Problem {
	f.problems = append(f.problems, model.Problem{Path: f.path, Line: line, Reason: reason, Detail: detail})
	return &f.problems[len(f.problems)-1]
}
