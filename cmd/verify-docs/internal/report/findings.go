package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/internal/suggest"
)

// A finding is something that a run has to tell the writer about one line of a page.
type finding struct {
	path string
	line int
	// words is the tie that is to blame, if there is one. It starts on the line.
	words       *model.Tie
	source      model.Source
	level       model.Level
	title, body string
}

// String gives the finding as path:line: title, with its body indented below.
func (f finding) String() string {
	if f.level != model.Error {
		f.title = string(f.level) + ": " + f.title
	}
	return withBody(f.place()+": "+f.title, f.body, builtFrom(f.source))
}

func builtFrom(s model.Source) string {
	if s.Path == "" {
		return ""
	}
	return "built from " + view.Place(s.Path, s.Line)
}

func (f finding) place() string {
	if f.words != nil {
		return fmt.Sprintf("%s:%d:%d", f.path, f.line, f.words.Column)
	}
	return view.Place(f.path, f.line)
}

// findings describes the claims that are known to be wrong, then those that failed.
func findings(run *model.Result) []finding {
	var warnings, failures []finding
	for _, c := range run.Claims {
		switch c.Status {
		case model.KnownWrong:
			warnings = append(warnings, knownWrong(c))
		case model.Failed:
			failures = append(failures, failed(c)...)
		}
	}
	return append(warnings, failures...)
}

func newFinding(c *model.Claim, title, details string) finding {
	body := view.Join("\n", "> "+view.Subject(c), details)
	return finding{path: view.PagePath(c), line: c.Line, source: c.Source, level: model.Error, title: title, body: body}
}

// aboutTag is a finding about a claim's @known-wrong tag. It shows one labelled value, and where the Rule is.
func aboutTag(c *model.Claim, title, label, value string) finding {
	return newFinding(c, title, fields(label, value, "rule", view.Place(c.File, c.RuleLine)))
}

func knownWrong(c *model.Claim) finding {
	f := aboutTag(c, "claim is known to be wrong", "reason", c.Reason)
	f.level = model.Warning
	if pins := lists.Map(lists.Filter(c.Scenarios, c.Expects), pinLine); len(c.Pins) == 0 && len(pins) > 0 {
		f.body += "\nso that any other failure is an error, add to the Rule:\n" + indent(strings.Join(pins, "\n"), "  ")
	}
	return f
}

func pinLine(s *model.Scenario) string { return "Observed: " + s.Pin() }

// failed gives one finding for each place on the page that the claim's failures point at. There is at least one.
func failed(c *model.Claim) (found []finding) {
	if c.NowHolds() {
		return []finding{aboutTag(c, "claim tagged @known-wrong now passes; drop the tag", "reason", c.Reason)}
	}
	for _, s := range c.Scenarios {
		if s.Status != model.Failed || c.Expects(s) {
			continue
		}
		f := failure(c, s)
		if i := slices.IndexFunc(found, func(g finding) bool { return g.line == f.line && g.title == f.title }); i >= 0 {
			found[i].body += "\n\n" + describeUnexpected(c, s)
		} else {
			found = append(found, f)
		}
	}
	if pins := c.Mended(); len(pins) > 0 {
		const title = "a failure that @known-wrong pins is gone; drop its Observed: line"
		found = append(found, aboutTag(c, title, "pinned", strings.Join(pins, "\n")))
	}
	if len(found) > 0 {
		return found
	}
	if set := view.HoldsOn(c); set != "" {
		title := "claim tagged @known-wrong passes with " + set + "; give its Rule a Versions: line"
		return []finding{aboutTag(c, title, "reason", c.Reason)}
	}
	return []finding{newFinding(c, "claim failed", "")}
}

func failure(c *model.Claim, s *model.Scenario) finding {
	why := cmp.Or(s.Failure, &model.Failure{})
	f := newFinding(c, cmp.Or(view.OneLine(why.Sentence), "claim failed"), describeUnexpected(c, s))
	f.line, f.source = cmp.Or(why.PageLine, f.line), cmp.Or(why.Source, f.source)
	if why.Sentence != "" && len(why.Blamed) > 0 {
		f.line, f.words = why.Blamed[0].Line, &why.Blamed[0]
	}
	return f
}

// describeUnexpected adds to a failure how it differs from what a known-wrong claim pins.
func describeUnexpected(c *model.Claim, s *model.Scenario) string {
	if len(c.Pins) == 0 || s.Failure == nil || !s.Failure.Assertion {
		return describeFailure(s)
	}
	return describeFailure(s) + "\nThis is not the failure that @known-wrong pins.\n" +
		fields("pinned", "Observed: "+strings.Join(c.Pins, "\nObserved: "), "now", pinLine(s))
}

func describeFailure(s *model.Scenario) string {
	software := s.Clients
	if s.Broker.Name != model.NoBroker {
		software = append([]model.Software{s.Broker}, software...)
	}
	f := cmp.Or(s.Failure, &model.Failure{})
	step, expected, observed := "", f.Expected, f.Observed
	if f.Step != "" {
		step = view.Place(s.File, f.Line) + ": " + f.Step
	}
	for _, ran := range s.Steps {
		if ran.Status == model.Failed && len(ran.Trail) > 0 {
			step = strings.Join(lists.Map(ran.Trail, model.StepAt.String), "\n")
		}
	}
	if f.Assertion && (expected != "" || observed != "") {
		expected, observed = cmp.Or(expected, "(empty)"), cmp.Or(observed, "(empty)")
	}
	return fields("scenario", view.OnSet(locate(s), s.With), "step", step, "expected", expected, "observed", observed,
		"error", f.Message, "ran on", view.List(software), "rerun", f.Rerun)
}

// failureLine sums up a failed scenario in one line.
func failureLine(s *model.Scenario) string {
	const limit = 300
	f := s.Failure
	if f == nil {
		return "scenario failed"
	}
	detail, _, _ := strings.Cut(f.Message, "\n")
	if f.Assertion {
		detail = "expected " + cmp.Or(f.Expected, "(empty)") + ", observed " + cmp.Or(f.Observed, "(empty)")
	}
	return suggest.Clip(view.OneLine(cmp.Or(f.Sentence, view.Join(": ", f.Step, detail))), limit)
}

// explain says in a line why a claim has its status.
func explain(c *model.Claim) string {
	if c.Status == model.KnownWrong {
		return c.Reason
	}
	if c.Status == model.Failed {
		if f := failed(c)[0]; f.words != nil || c.NowHolds() || len(c.Mended()) > 0 {
			return f.title
		}
	}
	scenarios := slices.DeleteFunc(c.Counted(), c.Expects)
	if i := slices.IndexFunc(scenarios, func(s *model.Scenario) bool { return s.Status == model.Failed }); i >= 0 {
		return failureLine(scenarios[i])
	}
	notRun := slices.DeleteFunc(scenarios, (*model.Scenario).Ran)
	if len(notRun) > 0 && c.Selected() && !slices.ContainsFunc(notRun, (*model.Scenario).Selected) {
		return fmt.Sprintf("%d of its %d scenarios passed, and the others were not selected",
			len(c.Counted())-len(notRun), len(c.Counted()))
	} else if len(notRun) > 0 {
		selected := max(slices.IndexFunc(notRun, (*model.Scenario).Selected), 0)
		return cmp.Or(notRun[selected].Reason, "not every scenario ran")
	}
	brokers, clients := view.Software(c.Scenarios)
	return view.List(append(brokers, clients...))
}
