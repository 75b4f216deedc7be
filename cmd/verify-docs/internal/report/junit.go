package report

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/model"
)

// junitText is text that is valid in XML whatever it holds.
type junitText string

// MarshalText spells out the characters that XML forbids.
func (t junitText) MarshalText() ([]byte, error) {
	return []byte(view.Visible(string(t))), nil
}

type junitSeconds float64

// MarshalText avoids exponents, which the JUnit schema does not allow.
func (s junitSeconds) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%.3f", float64(s)), nil
}

type junitTotals struct {
	Name     junitText    `xml:"name,attr"`
	Tests    int          `xml:"tests,attr"`
	Failures int          `xml:"failures,attr"`
	Errors   int          `xml:"errors,attr"`
	Skipped  int          `xml:"skipped,attr"`
	Time     junitSeconds `xml:"time,attr"`
}

type junitReport struct {
	XMLName xml.Name `xml:"testsuites"`
	junitTotals
	Suites []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	junitTotals
	Cases []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    junitText     `xml:"name,attr"`
	Class   junitText     `xml:"classname,attr"`
	File    junitText     `xml:"file,attr,omitempty"`
	Line    int           `xml:"line,attr,omitempty"`
	Time    junitSeconds  `xml:"time,attr"`
	Failure *junitOutcome `xml:"failure"`
	Skipped *junitOutcome `xml:"skipped"`
	Output  junitText     `xml:"system-out,omitempty"`
}

type junitOutcome struct {
	Message junitText `xml:"message,attr"`
	Body    junitText `xml:",chardata"`
}

func outcome(message, body string) *junitOutcome {
	return &junitOutcome{junitText(message), junitText(body)}
}

// encodeJUnit writes a suite for each page and a case for each scenario, after any gaps and problems.
func encodeJUnit(run *model.Result) ([]byte, error) {
	report := junitReport{junitTotals: junitTotals{Name: "verify-docs", Time: junitSeconds(run.Seconds)}}
	report.add("incomplete results", gapCases(run.Gaps))
	report.add("pages and features", problemCases(run.Problems))
	for _, page := range view.Pages(run) {
		var cases []junitCase
		for _, c := range page.Claims {
			cases = append(cases, claimCases(c)...)
		}
		report.add(page.Page.Page, cases)
	}
	data, err := xml.MarshalIndent(report, "", "  ")
	return slices.Concat([]byte(xml.Header), data, []byte("\n")), err
}

func (r *junitReport) add(name string, cases []junitCase) {
	if len(cases) == 0 {
		return
	}
	suite := junitSuite{junitTotals{Name: junitText(name)}, cases}
	// CI systems keep one case for each class and name, so a repeat could hide a failure.
	repeats := map[[2]junitText]int{}
	for i, c := range cases {
		id := [2]junitText{c.Class, c.Name}
		if repeats[id]++; repeats[id] > 1 {
			cases[i].Name += junitText(fmt.Sprintf(" (%d)", repeats[id]))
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
	if c.Skipped != nil {
		t.Skipped++
	}
}

func gapCases(gaps []model.Gap) []junitCase {
	var cases []junitCase
	for _, gap := range gaps {
		c := junitCase{Name: junitText(gap.Reason), Class: "report"}
		if why := outcome("incomplete: "+gap.Reason, strings.Join(gap.Failures, "\n")); gap.Fallback {
			c.Skipped = why // as for any scenario that could not run
		} else {
			c.Failure = why
		}
		cases = append(cases, c)
	}
	return cases
}

func problemCases(problems []model.Problem) []junitCase {
	var cases []junitCase
	for _, p := range problems {
		c := junitCase{Name: junitText(p.String()), Class: "check", File: junitText(p.Path), Line: p.Line}
		if p.Warning {
			c.Skipped = outcome("warning: "+p.Reason, p.Detail)
		} else {
			c.Failure = outcome(p.Reason, describeProblem(p))
		}
		cases = append(cases, c)
	}
	return cases
}

// claimCases gives a case for each scenario, and one for the claim itself when
// the scenarios do not tell its status.
func claimCases(c *model.Claim) []junitCase {
	class := junitText(joinFilled("#", c.Page, c.Section))
	var cases []junitCase
	for _, s := range c.Scenarios {
		tc := scenarioCase(c, s)
		tc.Class = class
		cases = append(cases, tc)
	}
	name := junitText(cmp.Or(c.RuleName, view.Subject(c)))
	own := junitCase{Name: name, Class: class, File: junitText(c.File), Line: c.RuleLine}
	switch {
	case c.Status == model.Failed && !slices.ContainsFunc(cases, func(tc junitCase) bool { return tc.Failure != nil }):
		f := failed(c)[0]
		own.Failure = outcome(f.title, f.String())
	case len(cases) == 0:
		own.Skipped = outcome(joinFilled(": ", string(c.Status), c.Reason), view.Subject(c))
	default:
		return cases
	}
	return append(cases, own)
}

func scenarioCase(c *model.Claim, s *model.Scenario) junitCase {
	tc := junitCase{Name: junitText(view.Named(s)), File: junitText(s.File), Line: s.Line, Time: junitSeconds(s.Seconds)}
	var presets []string
	for _, p := range s.Presets {
		presets = append(presets, p.Software+" "+p.Role+": "+strings.Join(p.Pairs(), ", "))
	}
	weSet := fields("we set", strings.Join(presets, "\n"))
	tc.Output = junitText(weSet)
	switch {
	case s.Status == model.Passed:
		tc.Output = junitText(joinFilled("\n", fields("claim", view.Subject(c), "status", string(c.Status),
			"broker", s.Broker, "clients", strings.Join(s.Clients, ", ")), weSet))
	case s.Status == model.Failed && (c.Status == model.KnownWrong || c.Expects(s)):
		tc.Skipped = outcome(joinFilled(": ", string(model.KnownWrong), c.Reason), describeFailure(s))
	case s.Status == model.Failed:
		tc.Failure = outcome(failureLine(s), failure(c, s).String())
	default:
		tc.Skipped = outcome(joinFilled(": ", string(model.NotRun), s.Reason), s.Remedy)
	}
	return tc
}
