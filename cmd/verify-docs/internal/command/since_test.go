package command

import (
	"flag"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/cmd/verify-docs/internal/settings"
	"verifydocs/internal/model"
	"verifydocs/internal/source"
	"verifydocs/testenv"
)

// The project has a slot, such as @1, for each thing that a verdict can depend on. choices has two values for each. With
// the first of all, every claim holds.
var (
	slotted = map[string]string{
		"verify-docs.yaml": "depends-on: [lib/]\npass-env: [@A]\n",
		"lib/word":         "@B\n",
		"cli/say":          "cat \"$(dirname \"$0\")/../lib/word\"\necho @C\n",
		"docs/page.md": "# Page\n\nIt reads @D. It is wrong.\n\n| Published | Read |\n|---|---|\n| 1-2 | @E |\n\n" +
			"```sh\necho @F\n```\n\n```text\n@G\n```\n",
		"features/steps.feature": `@steps
Feature: Steps
  Scenario: some records are waiting
    Given records @H are published

  Scenario: before every example
    Given the example is wrapped in:
      """
      {block}
      @I
      """
`,
		"features/f.feature": `Feature: F
  Docs: page.md#page

  Background:
    Given a Kafka topic
    @J

  Rule: reads
    > It reads @K.
    Versions: franz-go since @L

    @M
    Scenario: own step
      Given some records are waiting
      When a franz-go consumer starts with:
        | auto.offset.reset | @N |
      Then it reads @O

  Rule: table
    Table: 1

    Scenario Outline: row
      Given records <Published> are published
      When a franz-go consumer starts
      Then it reads <Read>

      Examples:
        | Published | Read |
        | 1-2       | @E   |

  Rule: block
    Block: @P

    Scenario: block
      When the example runs
      Then it prints block 2

    Scenario: product
      When a shell script runs:
        """
        sh {root}/cli/say
        env | grep -c ^SINCE_TEST_@Q= || true
        """
      Then it prints:
        """
        good
        fine
        1
        """

  @R
  Rule: wrong
    > It is wrong.
    @S

    Scenario: fails
      When a franz-go consumer starts
      Then it reads @T

    Scenario: passes
      When a franz-go consumer starts
      Then it reads nothing
`,
	}
	choices = map[string][2]string{
		"A": {"SINCE_TEST_ONE", "SINCE_TEST_TWO"}, "B": {"good", "bad"}, "C": {"fine", "poor"},
		"D": {"all", "some"}, "E": {"1-2", "1-3"}, "F": {"hello", "bye"}, "G": {"hello", "bye"}, "H": {"1-3", "1-4"},
		"I": {"true", "false"}, "J": {"", "And record 9 is published"}, "K": {"all", "some"}, "L": {"1.0", "99.0"},
		"M": {"", "@real-kafka"}, "N": {"earliest", "latest"}, "O": {"1-3", "1-4"}, "P": {"1", "3"}, "Q": {"ONE", "TWO"},
		"R": {"@known-wrong", ""}, "S": {"Reason: So.", "Reason: So.\n    Observed: fails: other, not 5"}, "T": {"5", "nothing"},
	}
)

// writeProject writes the project with the second value in the slots that are flipped.
func writeProject(t require.TestingT, flipped map[string]bool) {
	var pairs []string
	for slot, values := range choices {
		value := values[0]
		if flipped[slot] {
			value = values[1]
		}
		pairs = append(pairs, "@"+slot, value)
	}
	for name, content := range slotted {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o755))
		require.NoError(t, os.WriteFile(name, []byte(strings.NewReplacer(pairs...).Replace(content)), 0o644))
	}
}

func newCall(t require.TestingT, since string) *Call {
	c := &Call{Stdout: io.Discard, Stderr: io.Discard, Since: since}
	c.ReadSettings = func(dir source.Tree) (settings.File, error) { return settings.Read(dir, nil) }
	c.Run = run.Options{Env: testenv.Options{Kafka: "embedded"}, StepTimeout: time.Minute}
	file, err := c.ReadSettings(source.Tree{FS: os.DirFS(".")})
	require.NoError(t, err)
	require.NoError(t, c.Configure(file))
	return c
}

// TestSinceSkipsNoVerdictThatChanges runs a project whole before and after a change, on real software, and requires
// that --since selects each scenario that then ends otherwise. A claim's verdict counts as that of its scenarios.
func TestSinceSkipsNoVerdictThatChanges(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("SINCE_TEST_ONE", "the first value")
	t.Setenv("SINCE_TEST_TWO", "the second value")
	verdicts := func(rt require.TestingT) map[string]string {
		c := newCall(rt, "")
		p, err := c.load(t.Context())
		require.NoError(rt, err)
		runner := run.NewRunner(c.Run)
		defer runner.Close(t.Context())
		all := map[string]string{}
		for _, s := range runner.Run(t.Context(), p.Suite, p.Bindings()).Scenarios() {
			if all[s.Name] = fmt.Sprint(s.Status, s.Cause); s.Claim.RuleName == "wrong" {
				all[s.Name] += fmt.Sprint(s.Claim.Status)
			}
		}
		return all
	}
	commit := func(rt require.TestingT, flipped map[string]bool) map[string]string {
		writeProject(rt, flipped)
		out, err := exec.Command("sh", "-ec", `git init -q; git add .
			git -c user.name=t -c user.email=t@example.invalid commit -q --allow-empty -m base`).CombinedOutput()
		require.NoError(rt, err, string(out))
		return verdicts(rt)
	}
	// change gives the names of the scenarios that were selected, and of those whose verdicts changed.
	change := func(rt require.TestingT, before map[string]string, flipped map[string]bool) (selected, changed []string) {
		writeProject(rt, flipped)
		for name, verdict := range verdicts(rt) {
			if verdict != before[name] {
				changed = append(changed, name)
			}
		}
		p, err := newCall(rt, "HEAD").load(t.Context())
		require.NoError(rt, err)
		for s := range p.affected {
			selected = append(selected, s.Name)
		}
		require.Subset(rt, selected, changed)
		return selected, changed
	}

	// Each slot alone changes a verdict, so that the property is about something, and no slot runs everything.
	slots, sound := slices.Sorted(maps.Keys(choices)), commit(t, nil)
	require.Equal(t, map[string]string{
		"own step": "passed", "row": "passed", "block": "passed", "product": "passed",
		"fails": fmt.Sprint(model.Failed, model.KnownWrong), "passes": fmt.Sprint(model.Passed, model.KnownWrong),
	}, sound)
	for _, slot := range slots {
		selected, changed := change(t, sound, map[string]bool{slot: true})
		require.NotEmpty(t, changed, slot)
		require.True(t, slot == "J" || len(selected) <= 2, "%s runs %q", slot, selected)
	}

	// The random cases start from any base, red ones too. They are few, since each runs the project twice.
	cases := rapid.Custom(func(rt *rapid.T) [2]map[string]bool {
		some := func(most int) []string {
			return rapid.SliceOfNDistinct(rapid.SampledFrom(slots), 1, most, rapid.ID).Draw(rt, "slots")
		}
		base, branch := map[string]bool{}, map[string]bool{}
		for _, slot := range some(8) {
			base[slot], branch[slot] = true, true
		}
		for _, slot := range some(4) {
			branch[slot] = !branch[slot]
		}
		return [2]map[string]bool{base, branch}
	})
	for seed := range *sinceCases {
		flipped := cases.Example(seed)
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { change(t, commit(t, flipped[0]), flipped[1]) })
	}
}

var sinceCases = flag.Int("since-cases", 20, "how many random changes to try under --since")
