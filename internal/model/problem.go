package model

import "fmt"

// Problem is a fault in a page or feature, found without running anything.
type Problem struct {
	Path   string `json:"path"`
	Line   int    `json:"line"` // 0 when no line is at fault
	Reason string `json:"reason"`
	// Detail is further lines, such as a word diff or a suggestion.
	Detail string `json:"detail,omitempty"`
	// PagePath and PageLine place the problem on the page when Path is a feature.
	PagePath string `json:"page_path,omitempty"`
	PageLine int    `json:"page_line,omitempty"`
	Warning  bool   `json:"warning,omitempty"`
	// Quoted is a quote that has drifted, and Found the page's nearest text, if it has any. Both are as rendered.
	Quoted string `json:"quoted,omitempty"`
	Found  string `json:"found,omitempty"`
	Source Source `json:"source,omitzero"`
}

// TodoReason is that of the warning which each @todo claim has.
const TodoReason = "@todo claim has no scenario yet"

// FaultReason begins the reason of a scenario that did not run, and fails the run, because its feature is wrong.
const FaultReason = "its feature is at fault: "

// String gives the problem's first line, as path:line: reason.
func (p Problem) String() string {
	reason := p.Reason
	if p.Warning {
		reason = "warning: " + reason
	}
	if p.Line == 0 {
		return fmt.Sprintf("%s: %s", p.Path, reason)
	}
	return fmt.Sprintf("%s:%d: %s", p.Path, p.Line, reason)
}
