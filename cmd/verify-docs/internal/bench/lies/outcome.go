package main

import (
	"fmt"
	"slices"

	"verifydocs/internal/model"
)

// route is a way for a lie to get from the page into the features.
type route string

const (
	accepted route = "accept"
	typed    route = "typed"
)

type outcome string

const (
	// hole is green with no step changed, so that no run could have caught it.
	hole outcome = "Green, and no step changed"
	// held is green after the changed steps ran, so the change may be true.
	held outcome = "Green, and the changed steps passed"
	// notJudged says nothing about the claim, and is outside every share.
	notJudged      outcome = "Could not run"
	redBySetUp     outcome = "Red in the set-up"
	redByAssertion outcome = "Red by an assertion"
	redByCheck     outcome = "Red in check"
)

// outcomes start with the worst.
var outcomes = []outcome{hole, held, notJudged, redBySetUp, redByAssertion, redByCheck}

func (o outcome) red() bool { return o == redByCheck || o == redByAssertion || o == redBySetUp }

// attempt is a lie as one route leaves the features.
type attempt struct {
	route    route
	features features
	// added are the scenarios that the true features lack, and removed are those that only they have.
	added, removed []scenario
	fault          *model.Problem
	outcome        outcome
	why            string
}

// outcome is the worst of a lie's attempts by some routes, so it is red only if they all are.
func (l *lie) outcome(routes ...route) outcome {
	for _, o := range outcomes {
		if slices.ContainsFunc(l.attempts, func(a *attempt) bool { return a.outcome == o && slices.Contains(routes, a.route) }) {
			return o
		}
	}
	return notJudged
}

// verdict judges an attempt by the results of the scenarios that it removed, and of those that it added.
func verdict(removed, added []*model.Scenario) (outcome, string) {
	for _, s := range removed {
		if s.Status != model.Passed {
			return notJudged, fmt.Sprintf("without the lie, it is %s: %s", s.Status, account(s))
		}
	}
	found, why := held, ""
	for _, s := range added {
		switch {
		case s.Failure != nil && s.Failure.Assertion:
			return redByAssertion, account(s)
		case s.Failure != nil:
			found, why = redBySetUp, account(s)
		case s.Status != model.Passed && !s.OutOfRange && found == held:
			found, why = notJudged, account(s)
		}
	}
	return found, why
}

// account says why a scenario did not pass.
func account(s *model.Scenario) string {
	switch f := s.Failure; {
	case f == nil:
		return s.Reason
	case f.Assertion:
		return fmt.Sprintf("expected %s, observed %s", f.Expected, f.Observed)
	default:
		return f.Message
	}
}
