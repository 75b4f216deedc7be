package report

import (
	"cmp"
	"slices"
	"strings"

	"verifydocs/internal/report/view"
	"verifydocs/internal/results"
)

// A finding is something that a run has to tell the writer about one line of a page.
type finding struct {
	path    string
	line    int
	warning bool
	title   string
	body    string
}

// String gives the finding as path:line: title, with its body indented below.
func (f finding) String() string {
	title := f.title
	if f.warning {
		title = "warning: " + title
	}
	return view.Place(f.path, f.line) + ": " + title + "\n" + indent(f.body, "    ")
}

// findings describes the claims that are known to be wrong, then those that failed.
func findings(run *results.Run) []finding {
	var warnings, failures []finding
	for _, c := range run.Claims {
		switch c.Status {
		case results.KnownWrong:
			warnings = append(warnings, knownWrong(c))
		case results.Failed:
			failures = append(failures, failed(c)...)
		}
	}
	return append(warnings, failures...)
}

func newFinding(c results.Claim, title string, details ...string) finding {
	body := joinFilled("\n", append([]string{"> " + view.Subject(c)}, details...)...)
	return finding{path: view.PagePath(c), line: c.Line, title: title, body: body}
}

func knownWrong(c results.Claim) finding {
	f := newFinding(c, "claim is known to be wrong", fields("reason", c.Reason, "rule", view.Place(c.File, c.RuleLine)))
	f.warning = true
	return f
}

func nowHolds(c results.Claim) finding {
	return newFinding(c, "claim tagged @known-wrong now passes; drop the tag",
		fields("reason", c.Reason, "rule", view.Place(c.File, c.RuleLine)))
}

// failed gives one finding for each line of the page that the claim's failures point at.
func failed(c results.Claim) []finding {
	if view.NowHolds(c) {
		return []finding{nowHolds(c)}
	}
	var found []finding
	for _, s := range c.Scenarios {
		if s.Status != results.Failed {
			continue
		}
		f := failure(c, s)
		if i := slices.IndexFunc(found, func(g finding) bool { return g.line == f.line }); i >= 0 {
			found[i].body += "\n\n" + describeFailure(s)
		} else {
			found = append(found, f)
		}
	}
	if len(found) == 0 {
		return []finding{newFinding(c, "claim failed")}
	}
	return found
}

func failure(c results.Claim, s results.Scenario) finding {
	f := newFinding(c, "claim failed", describeFailure(s))
	if s.Failure != nil {
		f.line = cmp.Or(s.Failure.PageLine, f.line)
	}
	return f
}

func describeFailure(s results.Scenario) string {
	heading := view.Place(s.File, s.Line) + ": " + s.Name
	software := joinFilled(", ", s.Broker, strings.Join(s.Clients, ", "))
	f := s.Failure
	if f == nil {
		return fields("scenario", heading, "ran on", software)
	}
	step, expected, observed := "", f.Expected, f.Observed
	if f.Step != "" {
		step = view.Place(s.File, f.Line) + ": " + f.Step
	}
	if f.Assertion && (expected != "" || observed != "") {
		expected, observed = cmp.Or(expected, "(empty)"), cmp.Or(observed, "(empty)")
	}
	return fields("scenario", heading, "step", step, "expected", expected, "observed", observed,
		"error", f.Message, "ran on", software, "rerun", f.Rerun)
}

// failureLine sums up a failed scenario in one line.
func failureLine(s results.Scenario) string {
	const limit = 300
	f := s.Failure
	if f == nil {
		return "scenario failed"
	}
	detail, _, _ := strings.Cut(f.Message, "\n")
	if f.Assertion {
		detail = "expected " + cmp.Or(f.Expected, "(empty)") + ", observed " + cmp.Or(f.Observed, "(empty)")
	}
	return view.Shorten(oneLine(joinFilled(": ", f.Step, detail)), limit)
}
