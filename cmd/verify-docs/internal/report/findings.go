package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/model"
)

// A finding is something that a run has to tell the writer about one line of a page.
type finding struct {
	path string
	line int
	// words are those at fault, if some are to blame. They start on the line.
	words   *model.Tie
	source  model.Source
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
	return f.place() + ": " + title + "\n" + indent(joinFilled("\n", f.body, builtFrom(f.source)), "    ")
}

func builtFrom(s model.Source) string {
	if s.Path == "" {
		return ""
	}
	return "built from " + view.Place(s.Path, s.Line)
}

// atSource moves a finding on a built page to the file that the writer edits, if that is known.
func (f finding) atSource() finding {
	if f.source.Path == "" {
		return f
	}
	if f.words != nil {
		f.body = f.title + "\n" + f.body
	}
	f.path, f.line, f.words = f.source.Path, f.source.Line, nil
	return f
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

func newFinding(c *model.Claim, title string, details ...string) finding {
	body := joinFilled("\n", append([]string{"> " + view.Subject(c)}, details...)...)
	return finding{path: view.PagePath(c), line: c.Line, source: c.Source, title: title, body: body}
}

func knownWrong(c *model.Claim) finding {
	var pins []string
	for _, s := range c.Scenarios {
		if len(c.Pins) == 0 && c.Expects(s) {
			pins = append(pins, pinLine(s))
		}
	}
	advice := ""
	if len(pins) > 0 {
		advice = "so that any other failure is an error, add to the Rule:\n" + indent(strings.Join(pins, "\n"), "  ")
	}
	f := newFinding(c, "claim is known to be wrong",
		fields("reason", c.Reason, "rule", view.Place(c.File, c.RuleLine)), advice)
	f.warning = true
	return f
}

func pinLine(s *model.Scenario) string { return "Observed: " + s.Pin() }

func mended(c *model.Claim) finding {
	return newFinding(c, "a failure that @known-wrong pins is gone; drop its Observed: line",
		fields("pinned", strings.Join(c.Mended(), "\n"), "rule", view.Place(c.File, c.RuleLine)))
}

func nowHolds(c *model.Claim) finding {
	return newFinding(c, "claim tagged @known-wrong now passes; drop the tag",
		fields("reason", c.Reason, "rule", view.Place(c.File, c.RuleLine)))
}

// failed gives one finding for each place on the page that the claim's failures point at.
func failed(c *model.Claim) []finding {
	if view.NowHolds(c) {
		return []finding{nowHolds(c)}
	}
	var found []finding
	for _, s := range c.Scenarios {
		if s.Status != model.Failed || c.Expects(s) {
			continue
		}
		f := failure(c, s)
		same := func(g finding) bool { return g.line == f.line && g.title == f.title }
		if i := slices.IndexFunc(found, same); i >= 0 {
			found[i].body += "\n\n" + describeUnexpected(c, s)
		} else {
			found = append(found, f)
		}
	}
	if len(c.Mended()) > 0 {
		found = append(found, mended(c))
	}
	if len(found) > 0 {
		return found
	}
	if set := view.HoldsOn(c); set != "" {
		f := nowHolds(c)
		f.title = "claim tagged @known-wrong passes with " + set + "; give its Rule a Versions: line"
		return []finding{f}
	}
	return []finding{newFinding(c, "claim failed")}
}

func failure(c *model.Claim, s *model.Scenario) finding {
	f := newFinding(c, "claim failed", describeUnexpected(c, s))
	if s.Failure != nil {
		f.source = cmp.Or(s.Failure.Source, f.source)
	}
	switch {
	case s.Failure == nil:
	case s.Failure.Sentence != "" && len(s.Failure.Ties()) > 0:
		f.title, f.words = oneLine(s.Failure.Sentence), &s.Failure.Ties()[0]
		f.line = f.words.Line
	default:
		f.line, f.title = cmp.Or(s.Failure.PageLine, f.line), cmp.Or(oneLine(s.Failure.Sentence), f.title)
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
	heading := view.Place(s.File, s.Line) + ": " + view.Named(s)
	software := strings.Join(s.Clients, ", ")
	if s.Broker != model.NoBroker {
		software = joinFilled(", ", s.Broker, software)
	}
	f := s.Failure
	if f == nil {
		return fields("scenario", heading, "ran on", software)
	}
	step, expected, observed := "", f.Expected, f.Observed
	if f.Step != "" {
		step = view.Place(s.File, f.Line) + ": " + f.Step
	}
	for _, ran := range s.Steps {
		if ran.Status == model.Failed && len(ran.Trail) > 0 {
			step = ""
			for _, origin := range ran.Trail {
				step += origin.String() + "\n"
			}
		}
	}
	if f.Assertion && (expected != "" || observed != "") {
		expected, observed = cmp.Or(expected, "(empty)"), cmp.Or(observed, "(empty)")
	}
	return fields("scenario", heading, "step", step, "expected", expected, "observed", observed,
		"error", f.Message, "ran on", software, "rerun", f.Rerun)
}

// failureLine sums up a failed scenario in one line.
func failureLine(s *model.Scenario) string {
	const limit = 300
	f := s.Failure
	if f == nil {
		return "scenario failed"
	}
	if f.Sentence != "" {
		return view.Shorten(oneLine(f.Sentence), limit)
	}
	detail, _, _ := strings.Cut(f.Message, "\n")
	if f.Assertion {
		detail = "expected " + cmp.Or(f.Expected, "(empty)") + ", observed " + cmp.Or(f.Observed, "(empty)")
	}
	return view.Shorten(oneLine(joinFilled(": ", f.Step, detail)), limit)
}
