package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/results"
	"verifydocs/internal/testkit"
)

func TestOnlyAFailureOfASoundScenarioIsRed(t *testing.T) {
	type ran = []results.Scenario
	passed, notRun := results.Scenario{Status: results.Passed}, results.Scenario{Status: results.NotRun}
	caught := results.Scenario{Status: results.Failed, Failure: &results.Failure{Assertion: true}}
	broken := results.Scenario{Status: results.Failed, Failure: &results.Failure{Message: "timed out"}}
	for i, c := range []struct {
		removed, added ran
		want           outcome
	}{
		{ran{passed}, ran{passed}, held},
		{ran{passed}, nil, held},
		{ran{passed}, ran{{Status: results.NotRun, OutOfRange: true}}, held},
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
			kind: k, page: results.Page{Path: "a.md"}, line: 3, before: "It ", old: "x", new: "y", after: " now.",
			claims:   []results.Claim{{File: "a.feature", RuleLine: 4}},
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

func sampleTrial(t *testing.T, routes ...route) (*trial, *results.Run) {
	trial := &trial{
		ctx: t.Context(), binary: testkit.Binary(t), scratch: t.TempDir(), routes: routes,
		docs: "testdata/docs", features: "testdata/features", runFlags: []string{"--kafka", "embedded"},
	}
	guide, err := trial.survey()
	require.NoError(t, err)
	return trial, guide
}

// sampleLies leaves out other clients, which a machine may lack.
func sampleLies(guide *results.Run) []*lie {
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
	assert.Equal(t, []string{}, got)
}

func TestHolesNeedNoRun(t *testing.T) {
	trial, guide := sampleTrial(t, accepted, typed)
	trial.holesOnly, trial.runFlags = true, []string{"--no-such-flag"}
	lies := ofKinds(sampleLies(guide), aNumber, aRange)
	require.NoError(t, trial.judge(lies))
	var out strings.Builder
	reportHoles(&out, lies, trial.routes)
	assert.Equal(t, "", out.String())
}

func TestATrueChangeIsGreenAfterAccept(t *testing.T) {
	trial, guide := sampleTrial(t, accepted)
	page := guide.Pages[slices.IndexFunc(guide.Pages, func(p results.Page) bool { return p.Page == "clients.md" })]
	change := func(rule, old, replacement string) *lie {
		require.Contains(t, page.Source, old)
		return &lie{
			page: page, new: replacement, source: strings.Replace(page.Source, old, replacement, 1),
			claims: slices.DeleteFunc(slices.Clone(guide.Claims), func(c results.Claim) bool { return c.Rule != rule }),
		}
	}
	const row = "| franz-go | the beginning |\n"
	want := map[*lie]outcome{
		change("One client", "franz-go skips", "Sarama skips"):         held,
		change("A list", "franz-go reads", "franz-go and Sarama read"): held,
		change("A table", row, row+"| Sarama | the end |\n"):           held,
		change("A table", row, row+"| Sarama | the beginning |\n"):     redByAssertion,
		change("A default", "franz-go starts", "Sarama starts"):        redByAssertion,
	}
	require.NoError(t, trial.judge(slices.Collect(maps.Keys(want))))
	for l, o := range want {
		assert.Equal(t, o, l.outcome(accepted), "%s: %s", l.new, l.attempts[0].why)
		assert.Len(t, l.attempts[0].added, 1, "%s runs the new client", l.new)
	}
}
