package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/results"
	"verifydocs/internal/testkit"
)

func TestLiesAreAboutClaimedValues(t *testing.T) {
	const source = "# T\n\n" +
		"Spark 4 reads 10-20 with `auto.offset.reset=latest`, at the latest on 1582-10-09. It has two UTF-8 keys.\n" +
		"Nothing claims `failOnDataLoss` or 5.\n\n" +
		"| Decoder | Of 3 |\n|---|---|\n| fastavro | all |\n| Rust | `none` |\n| Zig | all |\n"
	guide := &results.Run{Pages: []results.Page{{Page: "a.md", Source: source}}, Claims: []results.Claim{
		{Page: "a.md", Units: []int{0, 1}},
		{Page: "a.md", Units: []int{2}, Tag: results.Exempt},
		{Page: "a.md", Units: []int{3}},
	}}
	var got []string
	for _, l := range invent(guide, rand.New(rand.NewPCG(2, 0))) {
		got = append(got, fmt.Sprintf("%s: %s", l.kind, strings.Split(l.source, "\n")[l.line-1]))
	}
	sentence := func(k kind, old, replacement string) string {
		return string(k) + ": " + strings.Replace(strings.Split(source, "\n")[2], old, replacement, 1)
	}
	assert.Equal(t, []string{
		sentence(aSetting, "auto.offset.reset", "failOnDataLoss"),
		sentence(aClient, "Spark 4", "Spark 3.5"),
		sentence(aRange, "10-20", "10-21"),
		sentence(aValue, "=latest", "=earliest"),
		sentence(aNumber, "10-09", "10-10"),
		sentence(aNumber, "two", "three"),
		"number: | Decoder | Of 4 |",
		"client: | hamba/avro | all |",
		"table cell: | Rust | all |",
		"table cell: | fastavro | `none` |",
	}, got)
}

func TestOnlyALieAboutASoundClaimCounts(t *testing.T) {
	claim := func(status results.Status, failure *results.Failure) []results.Claim {
		return []results.Claim{{Status: status, Scenarios: []results.Scenario{{Failure: failure}}}}
	}
	faulty := claim(results.NotRun, nil)
	faulty[0].Scenarios[0].Reason = results.FaultReason + "unknown setting"
	sound, caught := claim(results.Verified, nil), claim(results.Failed, &results.Failure{Assertion: true})
	for i, c := range []struct {
		without, with []results.Claim
		want          outcome
	}{
		{sound, sound, green},
		{sound, caught, redByAssertion},
		{sound, claim(results.Failed, &results.Failure{}), redBySetUp},
		{sound, claim(results.NotRun, nil), notJudged},
		{sound, faulty, redBySetUp},
		{sound, nil, notJudged},
		{nil, caught, notJudged},
		{caught, caught, notJudged},
	} {
		got, _ := verdict(c.without, c.with)
		assert.Equal(t, c.want, got, i)
	}
	_, why := verdict(claim(results.Failed, &results.Failure{Message: "timed out"}), sound)
	assert.Equal(t, "without the lie, the claim is failed: timed out", why)
}

func TestATrial(t *testing.T) {
	trial := &trial{
		ctx: t.Context(), binary: testkit.Binary(t), scratch: t.TempDir(),
		docs: "testdata/docs", features: "testdata/features", kafka: "embedded",
	}
	guide, err := trial.results("check", "--docs", trial.docs, "--features", trial.features)
	require.NoError(t, err)
	lies := invent(guide, rand.New(rand.NewPCG(1, 0)))
	require.NoError(t, trial.judge(lies))

	var got []string
	for _, l := range lies {
		got = append(got, fmt.Sprintf("%d %s: %s", l.line, l.old, l.outcome))
	}
	assert.Equal(t, []string{
		"3 franz-go: Red in check",
		"3 10-20: Red by an assertion",
		"3 earliest: Red by an assertion",
		"3 2020: Green",
		"7 earliest: Red by an assertion",
		"7 10-20: Red by an assertion",
		"7 10-20: Red by an assertion",
		"8 latest: Red by an assertion",
		"8 nothing: Red by an assertion",
		"12 earliest: Not judged",
	}, got)

	var out strings.Builder
	report(&out, lies, false)
	assert.Contains(t, out.String(), "| all | 1 | 7 | 0 | 1 | 0 | 1 | 88% (8 of 9) |")
	assert.Contains(t, out.String(), "Green:\ntestdata/docs/page.md:3: number: \"2021\" for \"2020\"")
}
