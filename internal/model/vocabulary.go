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

// Phrase is one entry of the step vocabulary.
type Phrase struct {
	// Pattern is anchored. Some named groups have a meaning: "block" is a code block of the claim's section, "client"
	// is a client, "verb" is the outcome that the step asserts, and "not" is the word that negates that outcome.
	Pattern *regexp.Regexp
	// Usage shows its forms, as its heading in the reference does. No two phrases have the same.
	Usage    string
	Examples []string // step texts that match, for suggestions
	Kind     StepKind
	Argument Argument
	Asserts  bool
	// Event marks a step that makes something happen, and Settings a step whose table holds settings. mutate drops such
	// steps and settings to see whether the scenario notices.
	Event, Settings bool
	// Yields lets a repository's own step with the same words take its place. A phrase that is added to a released
	// vocabulary must yield, since features may have defined it for themselves.
	Yields bool
}
