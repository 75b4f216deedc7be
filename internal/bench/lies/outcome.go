package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"verifydocs/internal/results"
)

type outcome string

const (
	redByCheck     outcome = "Red in check"
	redByAssertion outcome = "Red by an assertion"
	redBySetUp     outcome = "Red in set-up"
	green          outcome = "Green"
	// These two say nothing about the claim, and are outside the share.
	notForced outcome = "Not accepted"
	notJudged outcome = "Not judged"
)

var outcomes = []outcome{redByCheck, redByAssertion, redBySetUp, green, notForced, notJudged}

func (o outcome) red() bool { return o == redByCheck || o == redByAssertion || o == redBySetUp }

// verdict judges a lie by its claims as they ran without it, and with it.
func verdict(without, with []results.Claim) (outcome, string) {
	if i := slices.IndexFunc(without, unsound); i >= 0 {
		_, why := ending(without[i : i+1])
		return notJudged, fmt.Sprintf("without the lie, the claim is %s: %s", without[i].Status, why)
	}
	if len(without) == 0 {
		return notJudged, "without the lie, the claim did not run"
	}
	return ending(with)
}

func unsound(c results.Claim) bool {
	return c.Status != results.Verified && c.Status != results.Modelled
}

// ending says how some claims ran, and why they were not green.
func ending(claims []results.Claim) (outcome, string) {
	found, why := green, ""
	if len(claims) == 0 || slices.ContainsFunc(claims, unsound) {
		found, why = notJudged, "the claim did not run"
	}
	for _, c := range claims {
		for _, s := range c.Scenarios {
			switch f := s.Failure; {
			case f != nil && f.Assertion:
				return redByAssertion, fmt.Sprintf("expected %s, observed %s", f.Expected, f.Observed)
			case f != nil:
				found, why = redBySetUp, f.Message
			case strings.HasPrefix(s.Reason, results.FaultReason):
				found, why = redBySetUp, s.Reason
			case s.Status == results.NotRun && found == notJudged:
				why = s.Reason
			}
		}
	}
	return found, why
}

// report prints a table by kind of value, and lists the lies that were not red, or all.
func report(w io.Writer, lies []*lie, all bool) {
	fmt.Fprint(w, "| Value |")
	for _, o := range outcomes {
		fmt.Fprintf(w, " %s |", o)
	}
	fmt.Fprintf(w, " Share red |\n|%s\n", strings.Repeat("---|", len(outcomes)+2))
	for _, k := range kinds {
		row(w, string(k), slices.DeleteFunc(slices.Clone(lies), func(l *lie) bool { return l.kind != k }))
	}
	row(w, "all", lies)
	for _, o := range outcomes {
		heading := fmt.Sprintf("\n%s:\n", o)
		for _, l := range lies {
			if l.outcome == o && (all || !o.red()) {
				why, _, _ := strings.Cut(l.why, "\n")
				fmt.Fprintf(w, "%s%s:%d: %s: %q for %q (%s:%d) %s\n",
					heading, l.page.Path, l.line, l.kind, l.new, l.old, l.claims[0].File, l.claims[0].RuleLine, why)
				heading = ""
			}
		}
	}
}

func row(w io.Writer, name string, lies []*lie) {
	counts, red := map[outcome]int{}, 0
	for _, l := range lies {
		counts[l.outcome]++
		if l.outcome.red() {
			red++
		}
	}
	fmt.Fprintf(w, "| %s |", name)
	for _, o := range outcomes {
		fmt.Fprintf(w, " %d |", counts[o])
	}
	judged := red + counts[green]
	fmt.Fprintf(w, " %d%% (%d of %d) |\n", 100*red/max(1, judged), red, judged)
}
