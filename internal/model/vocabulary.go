package model

import "regexp"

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

// The kinds of step that an output must know without reading its text. Most steps have none.
const (
	StepPublishes StepKind = "publishes" // records, or an Avro record
	StepFlushes   StepKind = "flushes"   // a journal
	StepRecovers  StepKind = "recovers"  // a journal, from a hand-off
	StepRestarts  StepKind = "restarts"  // a consumer or a program
	StepFails     StepKind = "fails"     // it expects an error
	// StepChecksBlock holds a program to the output that its console block shows.
	StepChecksBlock StepKind = "checks-block"
)

// Phrase is one entry of the step vocabulary.
type Phrase struct {
	// Pattern is anchored. A group named "block" names a code block of the claim's section, and one named
	// "client" a client. In an assertion of an outcome, "verb" is its verb, and "not" the word that negates that.
	Pattern *regexp.Regexp
	// Usage is its heading in the manual, where it has one of its own.
	Usage    string
	Examples []string // step texts that match, for suggestions
	Kind     StepKind
	Argument Argument
	Asserts  bool
	// Event marks something that happens, and Settings a step whose table has settings. A break may drop either.
	Event, Settings bool
	// Yields lets a repository's own step with the same words take its place. A phrase that is added to a released
	// vocabulary must yield, since features may have defined it for themselves.
	Yields bool
}

// Firm reports whether no step of a repository's own may have the phrase's words.
func (p *Phrase) Firm() bool { return !p.Yields }
