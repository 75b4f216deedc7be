package report

import (
	"encoding/json"
	"io"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

// untyped is results as releases wrote them before they had kinds.
const untyped = `{"version": 1, "parts": [{"shard": {"index": 1, "of": 3}}],
 "gaps": [{"reason": "shard 2/3 is missing"}, {"reason": "shard 3/3 is missing"}, {"reason": "x", "fallback": true},
  {"reason": "a.json comes from other docs or features than b.json, and was left out", "lasting": true},
  {"reason": "the shards have different filters: two of them selected the same scenario", "lasting": true}],
 "problems": [{"reason": "@todo claim has no scenario yet"},
  {"reason": "drift", "quoted": "a", "detail": "quote: a\npage:  b\ndiff:  [-a-]{+b+}\nrun accept"},
  {"reason": "moved", "quoted": "a", "detail": "it is at a.md:3"}],
 "claims": [{"status": "not-run", "scenarios": [
  {"status": "not-run", "left_out": true}, {"status": "not-run", "out_of_range": true, "reason": "kafka 3"},
  {"status": "not-run", "reason": "shard 2/3 is missing; shard 3/3 is missing"},
  {"status": "not-run", "reason": "Java is not installed"}, {"status": "passed", "broker": "embedded 1"},
  {"status": "passed", "broker": "dekaf-model 2", "reason": "no Java",
   "timeline": [{"step": "record 1 is published"}, {"step": "the journal is flushed"}, {"step": "the query restarts"},
    {"step": "the journal of \"a\" recovers after 2 more requests"}, {"step": "it fails with \"restarts\""}],
   "steps": [{"text": "it fails with \"x\""}, {"text": "it prints \"it fails\""},
    {"text": "it has:", "table": [["read", "5; 6"], ["lost", "0"]], "observed": "read: 5; 6; lost: 2",
     "fills": [{"name": "a", "row": "read"}, {"name": "b", "row": "lost"}]}]}]}]}`

func TestOldResultsGetTheirKinds(t *testing.T) {
	run, err := readJSON(put(t, filepath.Join(t.TempDir(), "old.json"), untyped))
	require.NoError(t, err)
	assert.Equal(t, []model.GapKind{"", "", model.GapFallback, "", ""},
		lists.Map(run.Gaps, func(g model.Gap) model.GapKind { return g.Kind }))
	assert.Equal(t, []model.Problem{
		{Kind: model.TodoClaim, Reason: "@todo claim has no scenario yet"},
		{Kind: model.QuoteDrifted, Reason: "drift", Quoted: "a", Detail: "quote: a\npage:  b\ndiff:  [-a-]{+b+}", Advice: "run accept"},
		{Reason: "moved", Quoted: "a", Detail: "it is at a.md:3"},
	}, run.Problems)
	assert.Equal(t, []model.Cause{model.NotSelected, model.OtherReleases, model.InGap, "", "", model.Fallback},
		lists.Map(run.Scenarios(), func(s *model.Scenario) model.Cause { return s.Cause }))
	s := run.Scenarios()[5]
	assert.Equal(t, []model.StepKind{model.StepPublishes, model.StepFlushes, model.StepRestarts, model.StepRecovers, model.StepFails},
		lists.Map(s.Timeline, func(m model.Moment) model.StepKind { return m.Kind }))
	assert.Equal(t, []model.StepKind{model.StepFails, "", ""}, lists.Map(s.Steps, func(s model.Step) model.StepKind {
		return s.Kind
	}))

	data, err := encodeJSON(run)
	require.NoError(t, err)
	assert.Contains(t, string(data), `{+b+}\nrun accept"`, "the detail still ends with the advice")
	again, err := readJSON(put(t, filepath.Join(t.TempDir(), "new.json"), string(data)))
	require.NoError(t, err)
	assert.Equal(t, run.Problems, again.Problems)
	assert.Equal(t, s.Steps, again.Scenarios()[5].Steps)
}

func TestNoOutputChangesItsResult(t *testing.T) {
	run, err := Merge([]string{"testdata/v1.json"})
	require.NoError(t, err)
	run.Scenarios()[0].Clients, run.Scenarios()[1].With = nil, old
	run.Claims[0].Units = []int{2, 99, 2, 1}
	c := run.Claims[1]
	run.Problems = append(run.Problems, model.Problem{
		Path: c.File, Line: c.RuleLine, PagePath: c.Path, Quoted: "a", Detail: "quote: a", Advice: "run accept",
	})
	before, err := json.Marshal(run)
	require.NoError(t, err)

	Text(io.Discard, run)
	CheckText(io.Discard, run)
	annotate(t, run, actionsEnv(t))
	require.NoError(t, Outputs{JSON: "r.json", JUnit: "r.xml", Site: "site"}.write(run))
	after, err := json.Marshal(run)
	require.NoError(t, err)
	assert.Equal(t, string(before), string(after))
}

func TestTheSiteNamesTheShardsThatCloseAGap(t *testing.T) {
	merged, _ := mergeRuns(t, onOld(shard(1, 3)))
	require.NoError(t, Outputs{Site: "site"}.write(merged))
	const with = " --with java=3.9.2,kafka=3.9.2"
	assert.Contains(t, contents(t, "site/results.html"), "command with --shard 3/3"+with+" in place of theirs")
	assert.Contains(t, contents(t, "site/results.html"), "--shard 2/3"+with+", then with --shard 3/3"+with)
}

func TestCausesAreStoredAsFlagsToo(t *testing.T) {
	skipped, other := leftOut(1), unable(2)
	other.SetCause(model.OtherReleases, "kafka <4", "")
	data, err := encodeJSON(runOf(claimAt(1, skipped, other, unable(3))))
	require.NoError(t, err)
	var flags causeFlags
	require.NoError(t, json.Unmarshal(data, &flags))
	for i, s := range flags.Claims[0].Scenarios {
		assert.Equal(t, []bool{i == 0, i == 1}, []bool{s.LeftOut, s.OutOfRange})
	}
	assert.Contains(t, string(data), `"reason": "kafka <4"`)

	mistyped := `{"version": 1, "claims": [{"status": "not-run", "scenarios": [{"status": "not-run", "left_out": 1}]}]}`
	_, err = readJSON(put(t, filepath.Join(t.TempDir(), "r.json"), mistyped))
	assert.ErrorContains(t, err, `r.json:1: "claims.scenarios.left_out" cannot be a JSON number`)
}

func TestOlderAdviceHasItsCommandFound(t *testing.T) {
	const command = "verify-docs accept 'my features/a.feature'"
	p := model.Problem{Detail: "it is at docs/a.md:3:1\nto follow the page, run: " + command}
	migrateProblem(&p)
	assert.Equal(t, "it is at docs/a.md:3:1", p.Detail)
	assert.Equal(t, "to follow the page, run: "+command, p.Advice)
	assert.Equal(t, command, p.Command.String())
}
