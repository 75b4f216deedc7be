package report

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

// junitText is text that is valid in XML whatever it holds.
type junitText string

// MarshalText spells out the characters that XML forbids.
func (t junitText) MarshalText() ([]byte, error) { return []byte(view.Visible(string(t))), nil }

type junitSeconds float64

// MarshalText avoids signs and exponents, which the schema does not allow.
func (s junitSeconds) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%.3f", max(float64(s), 0)), nil
}

type junitTotals struct {
	Name     junitText `xml:"name,attr"`
	Tests    int       `xml:"tests,attr"`
	Failures int       `xml:"failures,attr"`
	Errors   int       `xml:"errors,attr"`
}

// junitReport keeps to junit-10.xsd, the schema of Jenkins' xUnit plug-in, which refuses any attribute that it does not
// list. It has no count of skipped cases for the whole report, and no file or line for a case.
type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	junitTotals
	Time   junitSeconds `xml:"time,attr"`
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitTotals
	Skipped int          `xml:"skipped,attr"`
	Time    junitSeconds `xml:"time,attr"`
	Cases   []junitCase  `xml:"testcase"`
}

type junitCase struct {
	Name    junitText     `xml:"name,attr"`
	Class   junitText     `xml:"classname,attr"`
	Time    junitSeconds  `xml:"time,attr"`
	Failure *junitOutcome `xml:"failure"`
	Skipped *junitOutcome `xml:"skipped"`
	Output  junitText     `xml:"system-out,omitempty"`
	place   string
}

type junitOutcome struct {
	Message junitText `xml:"message,attr"`
	Body    junitText `xml:",chardata"`
}

func outcome(message, body string) *junitOutcome {
	return &junitOutcome{junitText(message), junitText(body)}
}

func newCase(class, name, file string, line int) junitCase {
	return junitCase{Class: junitText(class), Name: junitText(name), place: view.Place(file, line)}
}

// located gives the case with its file and line at the start of its output. GitLab shows no output of a skipped case,
// so the text of the skip gets them too.
func (c junitCase) located() junitCase {
	at := fields("at", c.place)
	c.Output = junitText(view.Join("\n", at, string(c.Output)))
	if c.Skipped != nil {
		c.Skipped = outcome(string(c.Skipped.Message), view.Join("\n", string(c.Skipped.Body), at))
	}
	return c
}

// encodeJUnit writes a suite for each page and a case for each scenario, after any gaps and problems.
func encodeJUnit(run *model.Result) ([]byte, error) {
	report := junitReport{junitTotals: junitTotals{Name: "verify-docs"}, Time: junitSeconds(run.Seconds)}
	report.add("incomplete results", lists.Map(run.Gaps, gapCase))
	report.add("pages and features", lists.Map(run.Problems, problemCase))
	claimsOn := run.ClaimsByPage()
	for _, p := range run.AllPages() {
		report.add(p.Page, slices.Concat(lists.Map(claimsOn[p.Page], claimCases)...))
	}
	data, err := xml.MarshalIndent(report, "", "  ")
	return slices.Concat([]byte(xml.Header), data, []byte("\n")), err
}

func (r *junitReport) add(name string, cases []junitCase) {
	if len(cases) == 0 {
		return
	}
	suite := junitSuite{junitTotals: junitTotals{Name: junitText(name)}, Cases: lists.Map(cases, junitCase.located)}
	// CI systems keep one case for each class and name, so a repeat could hide a failure.
	repeats := map[[2]junitText]int{}
	for i, c := range cases {
		id := [2]junitText{c.Class, c.Name}
		if repeats[id]++; repeats[id] > 1 {
			suite.Cases[i].Name += junitText(fmt.Sprintf(" (%d)", repeats[id]))
		}
		if c.Skipped != nil {
			suite.Skipped++
		}
		suite.Time += c.Time
		suite.count(c)
		r.count(c)
	}
	r.Suites = append(r.Suites, suite)
}

func (t *junitTotals) count(c junitCase) {
	t.Tests++
	if c.Failure != nil {
		t.Failures++
	}
}

func gapCase(gap model.Gap) junitCase {
	c := newCase("report", gap.Reason, "", 0)
	if why := outcome("incomplete: "+gap.Reason, strings.Join(gap.Details(), "\n")); gap.Kind == model.GapFallback {
		c.Skipped = why // as for any scenario that could not run
	} else {
		c.Failure = why
	}
	return c
}

func problemCase(p model.Problem) junitCase {
	c := newCase("check", p.String(), p.Path, p.Line)
	if p.Warning {
		c.Skipped = outcome(string(p.Level())+": "+p.Reason, p.Details())
	} else {
		c.Failure = outcome(p.Reason, describeProblem(p))
	}
	return c
}

// claimCases gives a case for each scenario, and one for the claim itself when
// the scenarios do not tell its status.
func claimCases(c *model.Claim) []junitCase {
	class := view.Join("#", c.Page, c.Section)
	cases := lists.Map(c.Scenarios, func(s *model.Scenario) junitCase { return scenarioCase(class, c, s) })
	own := newCase(class, cmp.Or(c.RuleName, view.Subject(c)), c.File, c.RuleLine)
	switch {
	case c.Status == model.Failed && !slices.ContainsFunc(cases, func(tc junitCase) bool { return tc.Failure != nil }):
		f := failed(c)[0]
		own.Failure = outcome(f.title, f.String())
	case len(cases) == 0:
		own.Skipped = outcome(view.Join(": ", string(c.Status), c.Reason), view.Subject(c))
	default:
		return cases
	}
	return append(cases, own)
}

func scenarioCase(class string, c *model.Claim, s *model.Scenario) junitCase {
	tc := newCase(class, view.OnSet(s.Name, s.With), s.File, s.Line)
	var passed string
	switch {
	case s.Status == model.Passed:
		passed = fields("claim", view.Subject(c), "status", string(c.Status),
			"broker", s.Broker.String(), "clients", view.List(s.Clients))
	case s.Status != model.Failed:
		tc.Skipped = outcome(view.Join(": ", string(model.NotRun), s.Reason), s.Remedy)
	case c.Status == model.KnownWrong || c.Expects(s):
		tc.Skipped = outcome(view.Join(": ", string(model.KnownWrong), c.Reason), describeFailure(s))
	default:
		tc.Failure = outcome(failureLine(s), failure(c, s).String())
	}
	presets := lists.Map(s.Presets, func(p model.Presets) string {
		return p.Software + " " + p.Role + ": " + strings.Join(p.Pairs(), ", ")
	})
	tc.Time = junitSeconds(s.Seconds)
	tc.Output = junitText(view.Join("\n", passed, fields("we set", strings.Join(presets, "\n"))))
	return tc
}
