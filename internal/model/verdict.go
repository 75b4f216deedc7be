package model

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

// realBrokers are the names that results give to real software.
var realBrokers = []string{"apache-kafka", "external", "dekaf-live", NoBroker}

// OnModel reports whether the scenario ran on anything but a broker that is known to be real:
// the Dekaf model, the embedded broker, or one whose name is unknown or missing. So did one that asked
// the model of a registry.
func (s *Scenario) OnModel() bool {
	name, _, _ := strings.Cut(s.Broker, " ")
	isRegistry := func(client string) bool { return strings.HasPrefix(client, RegistryModel+" ") }
	return !slices.Contains(realBrokers, name) || slices.ContainsFunc(s.Clients, isRegistry)
}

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

// Judge sets the status of every claim.
func (r *Result) Judge() {
	for i := range r.Claims {
		r.Claims[i].Status = r.Claims[i].Judge()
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
	if slices.ContainsFunc(r.Gaps, func(g Gap) bool { return !allowIncomplete || len(g.Failures) > 0 }) {
		return ExitIncomplete
	}
	for _, c := range r.Claims {
		for _, s := range c.Scenarios {
			if s.Status != Passed && s.Status != Failed && s.Due() && !allowIncomplete {
				return ExitIncomplete
			}
		}
	}
	return ExitOK
}
