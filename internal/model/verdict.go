package model

import "slices"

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

// Judge computes the claim's status from its tag and its scenarios. A known-wrong
// claim is Failed when it fails in a way that it does not expect, and when all of its
// scenarios, or those that a pin names, pass.
func (c *Claim) Judge() Status {
	if c.Tag == Exempt || c.Tag == Todo {
		return c.Tag
	}
	counted := c.Counted()
	some := func(is func(*Scenario) bool) bool { return slices.ContainsFunc(counted, is) }
	failed := some(func(s *Scenario) bool { return s.Status == Failed })
	unexpected := some(func(s *Scenario) bool { return s.Status == Failed && !c.Expects(s) })
	switch {
	case unexpected || len(c.mended(counted)) > 0:
		return Failed
	case failed:
		return KnownWrong
	case len(counted) == 0 || some(func(s *Scenario) bool { return s.Status != Passed }):
		return NotRun
	case c.Tag == KnownWrong:
		return Failed
	case some((*Scenario).OnModel):
		return Modelled
	}
	return Verified
}

// NowHolds reports whether the claim failed because it is tagged as known-wrong, and all of its scenarios passed.
func (c *Claim) NowHolds() bool {
	return c.Tag == KnownWrong && c.Status == Failed &&
		!slices.ContainsFunc(c.Scenarios, func(s *Scenario) bool { return s.Status != Passed })
}

// Selected reports whether some scenario of the claim was.
func (c *Claim) Selected() bool { return slices.ContainsFunc(c.Scenarios, (*Scenario).Selected) }

// Judge sets the status of every claim.
func (r *Result) Judge() {
	for _, c := range r.Claims {
		c.Status = c.Judge()
	}
}

// Faulty reports whether any problem is more than a warning.
func Faulty(problems []Problem) bool {
	return slices.ContainsFunc(problems, func(p Problem) bool { return !p.Warning })
}

// ExitCode is the verdict on a judged run. Scenarios left out by a filter do not change it.
// allowIncomplete does not excuse a gap that holds a failure.
func (r *Result) ExitCode(allowIncomplete bool) int {
	if Faulty(r.Problems) || slices.ContainsFunc(r.Claims, func(c *Claim) bool { return c.Status == Failed }) {
		return ExitFailed
	}
	if slices.ContainsFunc(r.Gaps, func(g Gap) bool { return !allowIncomplete || len(g.Failures) > 0 }) ||
		!allowIncomplete && slices.ContainsFunc(r.Scenarios(), (*Scenario).CouldNotRun) {
		return ExitIncomplete
	}
	return ExitOK
}
