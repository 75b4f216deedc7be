package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/docs"
	"verifydocs/features"
	"verifydocs/internal/results"
)

func guideRepo(t *testing.T) *repo {
	r := newRepo(t)
	require.NoError(t, os.CopyFS(filepath.Join(r.dir, "docs"), docs.FS))
	require.NoError(t, os.CopyFS(filepath.Join(r.dir, "features"), features.FS))
	return r
}

func TestOneWordOrOneNumberTurnsTheGuideRed(t *testing.T) {
	r := guideRepo(t)
	section := []string{"--client", "franz-go", "guide/reset-policies.md#where-a-new-group-starts"}
	r.verify(0, section...)

	r.edit("docs/guide/reset-policies.md", "resumes from its commit", "resumes near its commit")
	out := r.verify(1, section...)
	assert.Regexp(t, `where-a-new-group-starts.feature:\d+: quote not found`, out)
	assert.Contains(t, out, "[-from-]{+near+}")
	assert.NotContains(t, out, "Kafka:", "no broker starts")
	r.edit("docs/guide/reset-policies.md", "resumes near its commit", "resumes from its commit")

	r.edit("features/reset-policies/where-a-new-group-starts.feature", "it reads 21-30", "it reads 21-31")
	out = r.verify(1, section...)
	for _, want := range []string{"docs/guide/reset-policies.md:11", "A group that has committed resumes", "Then it reads 21-31", "expected: 21-31", "observed: 21-30"} {
		assert.Contains(t, out, want)
	}

	var rerun string
	for _, s := range r.ran() {
		if s.Failure != nil {
			rerun = s.Failure.Rerun
		}
	}
	require.Contains(t, out, rerun)
	r.exits(1, append(strings.Fields(rerun)[1:], "--json", "results.json")...)
	assert.Len(t, r.ran(), 1)
}

func TestResultsNameWhatRan(t *testing.T) {
	r := claimRepo(t, readsEverything)
	r.verify(0)
	claim := r.results().Claims[0]
	assert.Equal(t, results.Modelled, claim.Status, "the embedded broker is a model")
	assert.Equal(t, []any{"page.md", "page", 3, "A new group reads everything."}, []any{claim.Page, claim.Section, claim.Line, claim.Quote})
	s := claim.Scenarios[0]
	assert.Equal(t, []any{"features/f.feature", 6, results.Passed}, []any{s.File, s.Line, s.Status})
	assert.Regexp(t, `^embedded kfake \d`, s.Broker)
	require.Len(t, s.Clients, 1)
	assert.Regexp(t, `^franz-go \d+\.\d+`, s.Clients[0])

	r.verify(0, "--isolate")
	assert.Equal(t, s.Steps, r.ran()[0].Steps)
}

func TestFaultsInFeaturesStartNoBroker(t *testing.T) {
	for name, c := range map[string]struct{ old, replacement, want string }{
		"renamed heading":   {"page.md#page", "page.md#pages", "f.feature:2: "},
		"missing page":      {"page.md#page", "gone.md#page", "f.feature:2: "},
		"undefined step":    {"it reads 10-20", "it raeds 10-20", "f.feature:10: undefined step"},
		"mistyped keyword":  {"Given", "Gvien", "f.feature:7: "},
		"no assertion":      {"Then it reads 10-20", "", "assertion"},
		"no scenario":       {readsEverything, "", "f.feature:3: "},
		"outside a claim":   {"Rule: R\n> A new group reads everything.\n", "\n\n", "f.feature:6: "},
		"no topic":          {"Given a Kafka topic", "", "f.feature:8: this step needs a topic"},
		"backward range":    {"records 10-20", "records 20-10", "f.feature:8: the range 20-10 runs backward"},
		"too many records":  {"records 10-20", "records 1-999999999", "f.feature:8: a step can name at most 100000 records"},
		"journal on Kafka":  {"And records 10-20 are published", "And the journal is flushed", "f.feature:8: this step needs a Dekaf topic"},
		"writes while live": {"Scenario:", "@live\nScenario:", "a @live scenario can only fetch"},
		"unknown row":       {"it reads 10-20", "the topic has:\n| size | 1 |", `f.feature:10: unknown row "size"`},
	} {
		t.Run(name, func(t *testing.T) {
			r := claimRepo(t, readsEverything)
			r.edit("features/f.feature", c.old, c.replacement)
			out := r.verify(1)
			assert.Contains(t, out, c.want)
			assert.NotContains(t, out, "Kafka: ")
		})
	}
}

func TestWrongCallsExitTwo(t *testing.T) {
	r := claimRepo(t, readsEverything)
	r.write("file", "")
	for args, want := range map[string]string{
		"--nope":                  "unknown flag",
		"--kafka cloud":           "HOST:PORT",
		"--client rust":           `unknown client "rust"`,
		"--client flink":          "no scenario is selected",
		"--tags ~@typo":           "@typo",
		"--shard 3/2":             "I/N",
		"--live":                  "DEKAF_BOOTSTRAP",
		"--docs gone":             "cannot open the docs directory",
		"--min-coverage 101":      "0 to 100",
		"--json file/result.json": "file/result.json",
		"features/gone.feature":   "features/gone.feature",
		"sandbox --port 99999":    "99999",
	} {
		out := r.exits(2, strings.Fields(args)...)
		assert.Contains(t, out, want, args)
		assert.NotContains(t, out, "Kafka: ", args)
	}
}

func TestClientErrorsMustBeExpected(t *testing.T) {
	const refuses = "\nScenario: s\nGiven a Kafka topic\nWhen a franz-go consumer in group \"a\" starts with:\n| ConsumeResetOffset | NewOffset().AtCommitted() |\n"
	assert.Contains(t, claimRepo(t, refuses+"Then it reads nothing").verify(1), "observed: an error")
	assert.Contains(t, claimRepo(t, refuses+"Then the topic has:\n| partitions | 1 |").verify(1), "expected: no error")
	claimRepo(t, refuses+`Then it fails with "no prior committed offset"`).verify(0)
	assert.Contains(t, claimRepo(t, readsEverything+`And it fails with "anything"`).verify(1), "observed: no error")
}

func TestKnownWrongNeedsAFailingAssertion(t *testing.T) {
	r := claimRepo(t, readsEverything)
	r.edit("features/f.feature", "Rule: R", "@known-wrong\nRule: R\nReason: It is being rewritten.")
	r.verify(1)

	r.edit("features/f.feature", "it reads 10-20", "it reads nothing")
	r.verify(0)
	assert.Equal(t, results.KnownWrong, r.results().Claims[0].Status)

	r.edit("features/f.feature", "starts", "starts with:\n| auto.ofset.reset | latest |")
	assert.Contains(t, r.verify(1), "unknown setting auto.ofset.reset")
}

func TestWithOnlyGoItRunsWhatItCan(t *testing.T) {
	r := newRepo(t)
	r.env = []string{"PATH=" + t.TempDir(), "JAVA_HOME=", "VERIFY_DOCS_CACHE=" + t.TempDir(), "DOCKER_HOST=unix://" + r.tmp + "/none"}
	out := r.verify(3)
	assert.Contains(t, out, "embedded guide")
	assert.Regexp(t, `(apt-get|brew) install openjdk`, out)
	count := map[results.Status]int{}
	for _, s := range r.ran() {
		count[s.Status]++
		assert.True(t, s.Status != results.NotRun || s.Remedy != "", "%s:%d: %s", s.File, s.Line, s.Reason)
	}
	assert.Greater(t, count[results.Passed], 30)
	assert.Greater(t, count[results.NotRun], 200)
	for _, claim := range r.results().Claims {
		assert.NotEqual(t, results.Verified, claim.Status)
	}
	r.verify(0, "--allow-incomplete", "--client", "flink")
	assert.Contains(t, r.exits(3, "doctor"), "MISSING")
}

func TestDoctorChecksTheJDKsVersion(t *testing.T) {
	r := newRepo(t)
	r.write("jdk/bin/java", "#!/bin/sh\necho jdk.compiler@11.0.2\n")
	require.NoError(t, os.Chmod(filepath.Join(r.dir, "jdk/bin/java"), 0o755))
	r.env = []string{"JAVA_HOME=" + filepath.Join(r.dir, "jdk")}
	assert.Contains(t, r.exits(3, "doctor"), "JDK is version 11.0.2, but must be 17")
}

func TestShardsMergeIntoOneVerdict(t *testing.T) {
	r := claimRepo(t, strings.Repeat(readsEverything, 3))
	for _, shard := range []string{"1/2", "2/2"} {
		r.verify(0, "--shard", shard, "--json", shard[:1]+".json")
	}
	r.verify(0, "--shard", "5/5")
	r.exits(0, "report", "1.json", "2.json", "--json", "results.json")
	assert.Len(t, r.ran(), 3)
	assert.Equal(t, results.Modelled, r.results().Claims[0].Status)
	assert.Contains(t, r.exits(3, "report", "1.json"), "2/2")

	r.write("docs/page.md", r.read("docs/page.md")+"\nMore.\n")
	r.verify(0, "--shard", "2/2", "--json", "2.json")
	r.exits(3, "report", "1.json", "2.json")
	assert.Contains(t, r.exits(1, "check", "--min-coverage", "80"), "coverage is 50.0%")
}

func TestMutateReportsASettingThatChangesNothing(t *testing.T) {
	r := claimRepo(t, readsEverything)
	r.edit("features/f.feature", "starts", "starts with:\n| auto.offset.reset | earliest |")
	out := r.exits(1, "mutate", "--kafka", "embedded")
	assert.Contains(t, out, "features/f.feature:9: survived: drop the setting auto.offset.reset")
	assert.Contains(t, out, "1 caught, 1 survived")

	r.edit("features/f.feature", "| auto.offset", "# equivalent: it is franz-go's default\n| auto.offset")
	assert.Contains(t, r.exits(0, "mutate", "--kafka", "embedded"), "1 caught, 0 survived, 1 equivalent")

	r.edit("features/f.feature", "it reads 10-20", "it reads 10-19")
	assert.Contains(t, r.exits(1, "mutate", "--kafka", "embedded"), "claim failed", "a red claim would seem to catch everything")
}

func TestMutateDoesNotCountSetUpErrors(t *testing.T) {
	r := claimRepo(t, `
Scenario: s
Given a Dekaf topic
And records 1-2 are published
And the journal is flushed
And record 3 is published
When records before 3 expire
And a franz-go consumer starts
Then it reads 3`)
	assert.Contains(t, r.exits(0, "mutate", "--kafka", "embedded"), "2 caught, 0 survived, 0 equivalent, 1 broke the set-up")
}
