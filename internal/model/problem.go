package model

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/shell"
)

// Problem is a fault in a page or feature, found without running anything.
type Problem struct {
	Kind   ProblemKind `json:"kind,omitempty"`
	Path   string      `json:"path"`
	Line   int         `json:"line"` // 0 when no line is at fault
	Reason string      `json:"reason"`
	// Detail is further lines, such as a word diff or a suggestion.
	Detail string `json:"detail,omitempty"`
	// Advice says what to do about it. Command is the command that ends one of its lines, or the Reason, if one does.
	Advice  string        `json:"advice,omitempty"`
	Command shell.Command `json:"command,omitzero"`
	// PagePath and PageLine place the problem on the page when Path is a feature.
	PagePath string `json:"page_path,omitempty"`
	PageLine int    `json:"page_line,omitempty"`
	Warning  bool   `json:"warning,omitempty"`
	// Inherited is set under --since for a problem that the base has too. In results it is then a Warning.
	Inherited bool `json:"inherited,omitempty"`
	// Quoted is a quote that has drifted, and Found the page's nearest text, if it has any. Both are as rendered.
	Quoted string `json:"quoted,omitempty"`
	Found  string `json:"found,omitempty"`
	// PageText is the sentence, row or block that the Reason names, if it names a whole one.
	PageText string `json:"-"`
	Source   Source `json:"source,omitzero"`
}

// ProblemKind lets code tell problems apart without reading their Reason. It is empty for a problem that no code needs
// to recognize.
type ProblemKind string

// The kinds of problem.
const (
	// QuoteDrifted is a quote that its section no longer has. The Detail compares it with the page's nearest text.
	QuoteDrifted ProblemKind = "drift"
	// QuoteMoved is a quote that stands word for word in another section. The Detail says where.
	QuoteMoved ProblemKind = "moved"
	// StaleTable is a row of Examples that differs from the page's table, or a row that only one of them has.
	StaleTable ProblemKind = "stale-table"
	// TodoClaim is the warning that each @todo claim has.
	TodoClaim     ProblemKind = "todo"
	UndefinedStep ProblemKind = "undefined-step"
	NoAssertion   ProblemKind = "no-assertion"
	TooManySteps  ProblemKind = "too-many-steps"
	// OutdatedFeature is a feature that needs verify-docs upgrade.
	OutdatedFeature ProblemKind = "outdated"
	// UntiedWords is a value or an outcome of a quoted title that the scenario's steps do not have.
	UntiedWords ProblemKind = "untied"
	BrokenLink  ProblemKind = "broken-link"
	// NotCovered is text that has no scenario and is not exempt, and NewText is such text that --since finds new.
	NotCovered ProblemKind = "not-covered"
	NewText    ProblemKind = "new-text"
	// Unproved is text that --since finds to have lost scenarios. It is a Warning, which outputs call a notice.
	Unproved ProblemKind = "unproved"
	// UnreadablePage is a page that is refused, for its encoding or its markup.
	UnreadablePage ProblemKind = "unreadable-page"
	// SyntaxError is text that is not Gherkin.
	SyntaxError ProblemKind = "syntax"
	// NoDocsRoot is a scenario that needs a block of a page, in a godog suite that was given no pages.
	NoDocsRoot ProblemKind = "no-docs-root"
)

// Level is how much a finding weighs, in GitHub's words.
type Level string

// Only an error fails a run. A notice is for the reviewer of a change, and needs no mending.
const (
	Error   Level = "error"
	Warning Level = "warning"
	Notice  Level = "notice"
)

// Level gives the problem's.
func (p Problem) Level() Level {
	switch {
	case !p.Warning:
		return Error
	case p.Kind == Unproved:
		return Notice
	}
	return Warning
}

// Details gives the lines that follow the problem's first: its Detail, then its Advice.
func (p Problem) Details() string {
	if p.Detail == "" || p.Advice == "" {
		return p.Detail + p.Advice
	}
	return p.Detail + "\n" + p.Advice
}

// SortProblems puts problems in order of path, then line.
func SortProblems(problems []Problem) {
	slices.SortStableFunc(problems, func(a, b Problem) int {
		return cmp.Or(strings.Compare(a.Path, b.Path), a.Line-b.Line, strings.Compare(a.Reason, b.Reason),
			a.PageLine-b.PageLine, strings.Compare(a.Detail, b.Detail))
	})
}

// String gives the problem's first line, as path:line: reason.
func (p Problem) String() string {
	reason := p.Reason
	if p.Warning {
		reason = string(p.Level()) + ": " + reason
	}
	if p.Line == 0 {
		return fmt.Sprintf("%s: %s", p.Path, reason)
	}
	return fmt.Sprintf("%s:%d: %s", p.Path, p.Line, reason)
}
