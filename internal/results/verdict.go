package results

import (
	"slices"
	"strings"
)

// Status is the outcome of a claim, scenario or step.
type Status string

// A scenario or step is Passed, Failed or NotRun. A claim is anything but Passed.
const (
	Passed     Status = "passed"
	Failed     Status = "failed"
	NotRun     Status = "not-run"
	Verified   Status = "verified"
	Modelled   Status = "modelled"
	Exempt     Status = "exempt"
	Todo       Status = "todo"
	KnownWrong Status = "known-wrong"
)

// The exit codes of verify-docs.
const (
	ExitOK         = 0
	ExitFailed     = 1
	ExitUsage      = 2
	ExitIncomplete = 3
)

// OnModel reports whether the scenario ran on the Dekaf model or the embedded broker.
func (s Scenario) OnModel() bool {
	name, _, _ := strings.Cut(s.Broker, " ")
	return name == "dekaf-model" || name == "embedded"
}

// Judge computes the claim's status from its tag and its scenarios. A known-wrong
// claim is Failed when its set-up breaks, and when all of its scenarios pass.
func (c Claim) Judge() Status {
	if c.Tag == Exempt || c.Tag == Todo {
		return c.Tag
	}
	some := func(is func(Scenario) bool) bool { return slices.ContainsFunc(c.Scenarios, is) }
	failed := some(func(s Scenario) bool { return s.Status == Failed })
	broke := some(func(s Scenario) bool { return s.Status == Failed && (s.Failure == nil || !s.Failure.Assertion) })
	switch {
	case failed && !broke && c.Tag == KnownWrong:
		return KnownWrong
	case failed:
		return Failed
	case len(c.Scenarios) == 0 || some(func(s Scenario) bool { return s.Status != Passed }):
		return NotRun
	case c.Tag == KnownWrong:
		return Failed
	case some(Scenario.OnModel):
		return Modelled
	}
	return Verified
}

// Judge sets the status of every claim.
func (r *Run) Judge() {
	for i := range r.Claims {
		r.Claims[i].Status = r.Claims[i].Judge()
	}
}

// Faulty reports whether any problem is more than a warning.
func Faulty(problems []Problem) bool {
	return slices.ContainsFunc(problems, func(p Problem) bool { return !p.Warning })
}

// ExitCode is the verdict on a judged run. Scenarios left out by a filter do not change it.
func (r *Run) ExitCode(allowIncomplete bool) int {
	if Faulty(r.Problems) || slices.ContainsFunc(r.Claims, func(c Claim) bool { return c.Status == Failed }) {
		return ExitFailed
	}
	for _, c := range r.Claims {
		for _, s := range c.Scenarios {
			if s.Status != Passed && s.Status != Failed && !s.LeftOut && !allowIncomplete {
				return ExitIncomplete
			}
		}
	}
	return ExitOK
}
