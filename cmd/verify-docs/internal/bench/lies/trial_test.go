package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/cmd/verify-docs/internal/bench/harness"
	"verifydocs/internal/model"
	"verifydocs/internal/testkit"
)

func TestOnlyAFailureOfASoundScenarioIsRed(t *testing.T) {
	type ran = []*model.Scenario
	passed, notRun := &model.Scenario{Status: model.Passed}, &model.Scenario{Status: model.NotRun}
	caught := &model.Scenario{Status: model.Failed, Failure: &model.Failure{Assertion: true}}
	broken := &model.Scenario{Status: model.Failed, Failure: &model.Failure{Message: "timed out"}}
	for i, c := range []struct {
		removed, added ran
		want           outcome
	}{
		{ran{passed}, ran{passed}, held},
		{ran{passed}, nil, held},
		{ran{passed}, ran{{Status: model.NotRun, Cause: model.OtherReleases}}, held},
		{ran{passed}, ran{broken, caught}, redByAssertion},
		{ran{passed}, ran{broken, notRun}, redBySetUp},
		{ran{passed}, ran{passed, notRun}, notJudged},
		{ran{notRun}, ran{caught}, notJudged},
		{ran{passed, caught}, ran{caught}, notJudged},
	} {
		got, _ := verdict(c.removed, c.added)
		assert.Equal(t, c.want, got, i)
	}
	_, why := verdict(ran{broken}, ran{passed})
	assert.Equal(t, "without the lie, it is failed: timed out", why)
}

func TestALieIsRedOnlyByBothRoutes(t *testing.T) {
	told := func(k kind, byAccept, byTyping outcome) *lie {
		return &lie{
			kind: k, page: model.LinkedPage{Path: "a.md"}, line: 3, before: "It ", old: "x", new: "y", after: " now.",
			claims:   []*model.Claim{{File: "a.feature", RuleLine: 4}},
			attempts: []*attempt{{route: accepted, outcome: byAccept}, {route: typed, outcome: byTyping}},
		}
	}
	var out strings.Builder
	report(&out, []*lie{
		told(aVerb, redByAssertion, redByCheck), told(aVerb, redByCheck, hole), told(aVerb, held, redByCheck),
		told(aVerb, notJudged, redByCheck), told(another, hole, hole),
	}, []route{accepted, typed}, false)
	for _, want := range []string{
		"| all | 66% (2 of 3) | 75% (3 of 4) | 33% (1 of 3) | 1 | 1 | 1 |\n",
		"| other verb or negation | 0% (0 of 1) | 0% (0 of 1) | 0% (0 of 1) | 1 | 0 | 0 |\n",
		"Green, and no step changed:\na.md:3: typed: verb: It [-x-]{+y+} now. (a.feature:4)\n\n",
		"Green, and the changed steps passed:\na.md:3: accept: verb: ",
		"(other verb or negation):\na.md:3: accept, typed: ",
		"Could not run:\na.md:3: accept: verb: ",
	} {
		assert.Contains(t, out.String(), want)
	}
}

func sampleTrial(t *testing.T, routes ...route) (*trial, *model.Result) {
	trial := &trial{
		Harness: harness.Harness{Context: t.Context(), Binary: testkit.Binary(t), Scratch: t.TempDir()}, routes: routes,
		docs: "testdata/docs", features: "testdata/features", runFlags: []string{"--kafka", "embedded"},
	}
	guide, err := trial.survey()
	require.NoError(t, err)
	return trial, guide
}

// sampleLies leaves out other clients, which a machine may lack.
func sampleLies(guide *model.Result) []*lie {
	return slices.DeleteFunc(invent(guide, 1), func(l *lie) bool { return l.kind == aClient || l.page.Page != "page.md" })
}

func TestATrial(t *testing.T) {
	trial, guide := sampleTrial(t, accepted, typed)
	lies := sampleLies(guide)
	require.NoError(t, trial.judge(lies))
	var got []string
	for _, l := range lies {
		got = append(got, fmt.Sprintf("%d %s > %s: %s; %s", l.line, l.old, l.new, l.outcome(accepted), l.outcome(typed)))
	}
	assert.Equal(t, []string{
		"3 earliest > latest: Red by an assertion; Red in check",
		"3 10-20 > 10-21: Red by an assertion; Red in check",
		"3 two > three: Green, and no step changed; Green, and no step changed",
		"3 reads > skips: Red by an assertion; Red in check",
		"3 reads > never reads: Red by an assertion; Red in check",
		"7 earliest > latest: Red by an assertion; Red by an assertion",
		"7 10-20 > 10-21: Red by an assertion; Red by an assertion",
		"7 reads > loses: Red by an assertion; Red by an assertion",
		"7 reads > does not read: Red in check; Red in check",
		"7 reads 10-20 > skips 10-20: Red by an assertion; Red by an assertion",
		"8 latest > earliest: Red by an assertion; Red by an assertion",
		"8 10-20 > 10-21: Red by an assertion; Red by an assertion",
		"8 skips > repeats: Red by an assertion; Red by an assertion",
		"8 skips > does not skip: Red in check; Red in check",
		"8 skips 10-20 > reads 10-20: Red by an assertion; Red by an assertion",
		"10 3 > 4: Could not run; Could not run",
	}, got)
}

func TestAFaultThatShowsInARunIsRed(t *testing.T) {
	ran := byPlace(harness.Run{Result: &model.Result{
		Claims: []*model.Claim{{Scenarios: []*model.Scenario{
			{File: "at-fault", Line: 1, Status: model.NotRun}, {File: "lacks-a-client", Line: 1, Status: model.NotRun},
		}}},
		Problems: []model.Problem{{Path: "at-fault"}, {Path: "lacks-a-client", Warning: true}},
	}})
	for place, want := range map[string]outcome{"at-fault:1": redBySetUp, "lacks-a-client:1": notJudged} {
		got, _ := verdict(nil, ran[place])
		assert.Equal(t, want, got, place)
	}
}

func TestHolesNeedNoRun(t *testing.T) {
	trial, guide := sampleTrial(t, accepted, typed)
	trial.holesOnly, trial.runFlags = true, []string{"--no-such-flag"}
	lies := ofKinds(sampleLies(guide), aNumber, aRange)
	require.NoError(t, trial.judge(lies))
	var out strings.Builder
	reportHoles(&out, lies, trial.routes)
	for _, want := range []string{
		"Holes: 1. Nothing was run.\n",
		"no step changed:\ntestdata/docs/page.md:3: accept, typed: number: it has for [-two-]{+three+} years.",
		"Could not run:\ntestdata/docs/page.md:10: accept, typed: number: It holds [-3-]{+4+}.",
	} {
		assert.Contains(t, out.String(), want)
	}
}

// reword changes some words of clients.md, which one Rule is about.
func reword(t *testing.T, guide *model.Result, rule, old, replacement string) *lie {
	page := guide.Pages[slices.IndexFunc(guide.Pages, func(p model.LinkedPage) bool { return p.Page == "clients.md" })]
	require.Contains(t, page.Source, old)
	return &lie{
		page: page, new: replacement, source: strings.Replace(page.Source, old, replacement, 1),
		claims: slices.DeleteFunc(slices.Clone(guide.Claims), func(c *model.Claim) bool { return c.RuleName != rule }),
	}
}

// A quote that the typist garbles may stand elsewhere as it is. That fault is the measure's, and not the lie's.
func TestATypedQuoteThatStandsElsewhereIsNotJudged(t *testing.T) {
	trial, _ := sampleTrial(t, typed)
	c, err := trial.newCopy()
	require.NoError(t, err)
	l := &lie{
		page: model.LinkedPage{Page: "new.md"}, source: "# One\n\nOther words.\n\n# Two\n\nIt holds four.\n",
		subject: &subject{truth: features{}},
	}
	const garbled = "Feature: F\nDocs: new.md#one\n@exempt\nRule: R\n> It holds four.\nReason: none\n"
	require.NoError(t, c.try(typed, l, features{"f.feature": garbled}))
	assert.Equal(t, model.QuoteMoved, l.attempts[0].fault.Kind)
	assert.Equal(t, notJudged, l.attempts[0].outcome)
}

func TestATrueChangeIsGreenAfterAccept(t *testing.T) {
	trial, guide := sampleTrial(t, accepted)
	const row = "| franz-go | the beginning |\n"
	want := map[*lie]outcome{
		reword(t, guide, "One client", "franz-go skips", "Sarama skips"):         held,
		reword(t, guide, "A list", "franz-go reads", "franz-go and Sarama read"): held,
		reword(t, guide, "A table", row, row+"| Sarama | the end |\n"):           held,
		reword(t, guide, "A table", row, row+"| Sarama | the beginning |\n"):     redByAssertion,
		reword(t, guide, "A default", "franz-go starts", "Sarama starts"):        redByAssertion,
	}
	require.NoError(t, trial.judge(slices.Collect(maps.Keys(want))))
	for l, o := range want {
		assert.Equal(t, o, l.outcome(accepted), "%s: %s", l.new, l.attempts[0].why)
		assert.Len(t, l.attempts[0].added, 1, "%s runs the new client", l.new)
	}
}
