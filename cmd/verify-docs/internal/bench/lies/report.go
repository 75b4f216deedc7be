package main

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"verifydocs/internal/lists"
	"verifydocs/internal/model"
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

// outcome is the worst of a lie's attempts by some routes, so it is red only if they all are.
func (l *lie) outcome(routes ...route) outcome {
	for _, o := range outcomes {
		hasIt := func(a *attempt) bool { return a.outcome == o && slices.Contains(routes, a.route) }
		if slices.ContainsFunc(l.attempts, hasIt) {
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
		case s.Status != model.Passed && s.Cause != model.OtherReleases && found == held:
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

func ofKinds(lies []*lie, kinds ...kind) []*lie {
	return lists.Filter(lies, func(l *lie) bool { return slices.Contains(kinds, l.kind) })
}

// report prints a table by kind and the headline, and lists the lies that were not red, or all.
func report(w io.Writer, lies []*lie, routes []route, all bool) {
	headline, others := ofKinds(lies, headlineKinds...), ofKinds(lies, another)
	fmt.Fprint(w, "| Lie |")
	for _, r := range routes {
		fmt.Fprintf(w, " Red, %s |", r)
	}
	fmt.Fprintf(w, " Red by every route | %s | %s | %s |\n", hole, held, notJudged)
	fmt.Fprintf(w, "|%s\n", strings.Repeat("---|", len(routes)+5))
	for _, k := range headlineKinds {
		row(w, string(k), ofKinds(lies, k), routes)
	}
	row(w, "all", headline, routes)
	row(w, string(another), others, routes)
	counts := count(headline, routes...)
	fmt.Fprintf(w, "\nRed by every route: %s. Of those, %d needed no run, %d failed an assertion and %d the set-up.\n",
		share(counts), counts[redByCheck], counts[redByAssertion], counts[redBySetUp])
	fmt.Fprintf(w, "The row %q is no part of that share: only drift guards those words.\n", another)
	for _, o := range outcomes {
		if all || !o.red() {
			list(w, string(o), headline, o)
			list(w, fmt.Sprintf("%s (%s)", o, another), others, o)
		}
	}
}

// reportHoles lists the lies that stay green with no step changed, and those of which that is not known.
func reportHoles(w io.Writer, lies []*lie, routes []route) {
	fmt.Fprintf(w, "Holes: %d. Nothing was run.\n", count(lies, routes...)[hole])
	list(w, string(hole), lies, hole)
	list(w, string(notJudged), lies, notJudged)
}

func count(lies []*lie, routes ...route) map[outcome]int {
	counts := map[outcome]int{}
	for _, l := range lies {
		counts[l.outcome(routes...)]++
	}
	return counts
}

func share(counts map[outcome]int) string {
	red := counts[redByCheck] + counts[redByAssertion] + counts[redBySetUp]
	judged := red + counts[hole] + counts[held]
	if judged == 0 {
		return "none judged"
	}
	return fmt.Sprintf("%d%% (%d of %d)", 100*red/judged, red, judged)
}

func row(w io.Writer, name string, lies []*lie, routes []route) {
	fmt.Fprintf(w, "| %s |", name)
	for _, r := range routes {
		fmt.Fprintf(w, " %s |", share(count(lies, r)))
	}
	counts := count(lies, routes...)
	fmt.Fprintf(w, " %s | %d | %d | %d |\n", share(counts), counts[hole], counts[held], counts[notJudged])
}

// list prints the lies that have an outcome by some route, each with those routes.
func list(w io.Writer, title string, lies []*lie, o outcome) {
	heading := fmt.Sprintf("\n%s:\n", title)
	for _, l := range lies {
		var routes []string
		var why string
		for _, a := range l.attempts {
			if a.outcome == o {
				routes = append(routes, string(a.route))
				why, _, _ = strings.Cut(a.why, "\n")
			}
		}
		if len(routes) > 0 {
			line := fmt.Sprintf("%s:%d: %s: %s: %s (%s:%d) %s", l.page.Path, l.line,
				strings.Join(slices.Compact(routes), ", "), l.kind, l.diff(), l.claims[0].File, l.claims[0].RuleLine, why)
			fmt.Fprintln(w, heading+strings.TrimSpace(line))
			heading = ""
		}
	}
}

// diff shows the old words and the new, among a few of their neighbours.
func (l *lie) diff() string {
	const neighbours = 4
	before, after := strings.SplitAfter(l.before, " "), strings.SplitAfter(l.after, " ")
	before, after = before[max(0, len(before)-neighbours):], after[:min(len(after), neighbours)]
	return strings.TrimSpace(strings.Join(before, "") + "[-" + l.old + "-]{+" + l.new + "+}" + strings.Join(after, ""))
}
