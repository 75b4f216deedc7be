package report

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/model"
)

func TestProblemsIndentDetail(t *testing.T) {
	var out strings.Builder
	Problems(&out, []model.Problem{
		{Path: "a.feature", Line: 7, Reason: "quote not found", Detail: "- old\n+ new\n"},
		{Path: "b.md", Reason: "not covered", Warning: true},
	})
	assert.Equal(t, "a.feature:7: quote not found\n    - old\n    + new\nb.md: warning: not covered\n", out.String())
}

func TestTextOfAMixedRun(t *testing.T) {
	slow := passedOn(model.DekafModel, 20)
	slow.Seconds, slow.StartupSeconds = 3.5, 12
	run := runOf(claimAt(3, failing(10)), claimAt(4, slow), claimAt(5, unable(30), unable(31), leftOut(32)),
		tagged(model.Exempt, claimAt(6)))
	run.Startups = []model.Startup{{Name: "kcat", Seconds: 0.25}, {Name: "spark", Seconds: 12}, {Name: "kcat", Seconds: 0.25}}
	assert.Equal(t, `
docs/guide/reset.md:3: claim failed
    > A group resumes from its commit.
    scenario: features/reset.feature:10: resumes
    step:     features/reset.feature:13: Then it reads 21-30
    expected: 21-30
    observed: 10-30
    ran on:   apache-kafka 4.4.0, librdkafka 2.14.1
    rerun:    verify-docs features/reset.feature:10

2 scenarios could not run: Java is not installed
    features/reset.feature:30: resumes
    features/reset.feature:31: resumes
    to enable: make deps

Brokers:  apache-kafka 4.4.0, dekaf-model 1
Clients:  librdkafka 2.14.1

Slowest scenarios:
  running  start-up
    3.5 s    12.0 s  features/reset.feature:20: resumes
   0.25 s    0.00 s  features/reset.feature:10: resumes

Start-up:
   12.0 s  spark
   0.50 s  kcat (2 starts)

Claims: 1 modelled, 1 failed, 1 not-run, 1 exempt. Scenarios: 1 passed, 1 failed, 2 could not run, 1 not selected. Took 2.0 s.
Modelled is not verified: it rests on the Dekaf model. That shows what real clients do, not what the real server does.
With --site DIR, DIR/results.html lists what is modelled, and what is exempt and why.

page            verified  modelled  failed  not-run  exempt   coverage
guide/reset.md         0         1       1        1       1  66% (2/3)
total                  0         1       1        1       1  66% (2/3)
`, printed(Text, run))
}

func TestTextExplainsEachKindOfFinding(t *testing.T) {
	uncompilable := broken(10)
	uncompilable.Failure.PageLine = 17
	for name, tc := range map[string]struct {
		claim *model.Claim
		want  string
	}{
		"log tail":       {claimAt(3, broken(10)), "    error:    the broker exited\n              log: out of memory\n"},
		"compiler line":  {claimAt(3, uncompilable), "docs/guide/reset.md:17: claim failed"},
		"second failure": {claimAt(3, failing(10), failing(20)), "\n\n    scenario: features/reset.feature:20"},
		"known wrong":    {tagged(model.KnownWrong, claimAt(3, failing(10))), "reset.md:3: warning: claim is known to be wrong"},
		"now passes":     {tagged(model.KnownWrong, claimAt(3, passing(10))), "reset.md:3: claim tagged @known-wrong now passes; drop the tag"},
	} {
		t.Run(name, func(t *testing.T) { assert.Contains(t, printed(Text, runOf(tc.claim)), tc.want) })
	}
}

func TestCheckText(t *testing.T) {
	run := runOf(claimAt(3, leftOut(10), leftOut(11)))
	run.Pages = append(run.Pages, model.LinkedPage{Page: "指南/偏移量と位置.md"})
	run.Problems = []model.Problem{{Warning: true}}
	assert.Equal(t, `
Checked 1 claim and 2 scenarios on 2 pages: 1 warning. Nothing was run.

page                  claims  scenarios   coverage
guide/reset.md             1          2  66% (2/3)
指南/偏移量と位置.md       0          0          -
total                      1          2  66% (2/3)
`, printed(CheckText, run))
}

// anyText draws text that is rich in the pieces of hostile.
func anyText() *rapid.Generator[string] {
	piece := rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{hostile, "\n", "\r", " ", "\u00a0", "::", ":", "##[", "#", "\xc2", "\x85"}))
	return rapid.Map(rapid.SliceOfN(piece, 0, 6), func(pieces []string) string { return strings.Join(pieces, "") })
}

func TestTerminalOutputIsInert(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		run := runWithText(anyText().Draw(t, "text"))
		var out strings.Builder
		Problems(&out, run.Problems)
		Text(&out, run)
		CheckText(&out, run)
		require.True(t, utf8.ValidString(out.String()))
		for line := range strings.SplitSeq(out.String(), "\n") {
			require.False(t, strings.ContainsFunc(line, func(r rune) bool { return r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }), "%q", line)
			require.False(t, strings.HasPrefix(strings.TrimSpace(line), "::"), "%q", line)
			require.NotContains(t, line, "##[")
		}
	})
}

func TestTheNoteOnWhatIsNotVerifiedSaysWhereThatIsListed(t *testing.T) {
	onDekaf := &model.Scenario{Status: model.Passed, Broker: model.Software{Name: model.DekafModel}}
	modelled := &model.Claim{Status: model.Modelled, Scenarios: []*model.Scenario{onDekaf}}
	exempt := &model.Claim{Status: model.Exempt}
	assert.Empty(t, unverifiedNote(&model.Result{Claims: []*model.Claim{{Status: model.Verified}}}))
	assert.Equal(t, "With --site DIR, DIR/results.html lists what is exempt and why.",
		unverifiedNote(&model.Result{Claims: []*model.Claim{exempt}}))

	run := &model.Result{Claims: []*model.Claim{modelled, exempt}}
	var terminal strings.Builder
	Text(&terminal, run)
	for _, output := range []string{terminal.String(), strings.Join(summaryLines(run, repository{}), "\n")} {
		assert.Contains(t, output, "Modelled is not verified: it rests on the Dekaf model. ")
		assert.Contains(t, output, "DIR/results.html lists what is modelled, and what is exempt and why.")
	}
}
