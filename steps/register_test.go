package steps_test

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/cucumber/godog"
	"github.com/stretchr/testify/assert"
	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kgo"

	"verifydocs/steps"
	"verifydocs/testenv"
)

const (
	published = "Scenario: S\nGiven a Kafka topic\nAnd records 1-3 are published\n"
	started   = published + "When a franz-go consumer starts with:\n| auto.offset.reset | earliest |\n"
	ownSteps  = "@steps\nFeature: Ours\nScenario Outline: it gets <records> once\nThen it reads <records>\nAnd it repeats nothing\n"
	// Sarama starts at the end by default, and franz-go at the beginning.
	twoClients = "Rule: R\nTable: 1\n" + published +
		"When a <Client> consumer in group \"g\" starts\nThen it reads 1-3\nExamples:\n| Client |\n"
	blockRule = "Docs: page.md#page\nRule: R\nBlock: 1\nScenario: S\nWhen the example runs\nThen it prints:\n\"\"\"\n"
)

// runSuite runs features in a stock suite that has a few steps of a user's, and gives its status and its output.
func runSuite(env *testenv.Env, options godog.Options, more ...steps.Option) (int, string) {
	var printed strings.Builder
	options.Format, options.Output, options.NoColors, options.Strict = "pretty", &printed, true, true
	status := godog.TestSuite{Options: &options, ScenarioInitializer: func(sc *godog.ScenarioContext) {
		steps.Register(sc, env, more...)
		sc.Step(`^all is well$`, func() {})
		sc.Step(`^all is lost$`, func() error { return errors.New("it is lost") })
		sc.Step(`^the rest is skipped$`, func() error { return godog.ErrSkip })
		sc.Step(`^all is well twice$`, func() godog.Steps { return godog.Steps{"all is well", "all is well"} })
		sc.Step(`^it reads its fill$`, func() godog.Steps { return godog.Steps{"it reads 1-3"} })
		sc.Step(`^our service commits (\d+) in "(\w+)"$`, commitInGroup)
		sc.Step(`^our service looks at "(\w+)"$`, func(ctx context.Context, group string) error {
			_, err := steps.Expand(ctx, "{group:"+group+"}")
			return err
		})
		sc.Step(`^the table has (\d+) rows$`, func(_ context.Context, rows int, table *godog.Table) error {
			if len(table.Rows) != rows {
				return errors.New("it has other rows")
			}
			return nil
		})
	}}.Run()
	return status, printed.String()
}

// commitInGroup plays a user's own consumer.
func commitInGroup(ctx context.Context, offset int64, group string) error {
	filled, err := steps.Expand(ctx, "{bootstrap} {topic} {group:"+group+"}")
	if err != nil {
		return err
	}
	names, offsets := strings.Fields(filled), kadm.Offsets{}
	admin, err := kadm.NewOptClient(kgo.SeedBrokers(names[0]))
	if err != nil {
		return err
	}
	defer admin.Close()
	offsets.AddOffset(names[1], 0, offset, -1)
	return admin.CommitAllOffsets(ctx, names[2], offsets)
}

func inMemory(scenarios string) []godog.Feature {
	return []godog.Feature{{Name: "a.feature", Contents: []byte("Feature: F\n" + scenarios)}}
}

func TestAStockSuite(t *testing.T) {
	t.Parallel()
	env := testenv.New(testenv.Options{Kafka: "embedded"})
	t.Cleanup(env.Close)
	for name, test := range map[string]struct {
		feature string
		pages   bool
		status  int
		prints  string
	}{
		"true": {feature: started + "Then it reads 1-3", prints: "4 passed"},
		"false": {
			feature: started + "Then it reads 1-2",
			status:  1, prints: "expected 1-2, observed 1-3",
		},
		"an optional table": {
			feature: published + "When a franz-go consumer starts\nThen it does not fail",
			prints:  "4 passed",
		},
		"a user's step": {
			feature: started + "And all is well\nThen it reads 1-3",
			prints:  "5 passed",
		},
		"only a user's steps": {feature: "Scenario: S\nThen all is well", prints: "1 passed"},
		"a user's false step": {
			feature: started + "Then all is lost\nAnd it gets 1-3 once",
			status:  1, prints: "And it gets 1-3 once",
		},
		"a user's table": {
			feature: started + "Then the table has 2 rows\n| a | default |\n| b | 1 |",
			prints:  "4 passed",
		},
		"a user's group": {
			feature: published + "When our service commits 2 in \"g\"\nThen group \"g\" has committed past record 2",
			prints:  "4 passed",
		},
		"a group that a user's step only names": {
			feature: published + "When a franz-go consumer in group \"g\" starts\nAnd our service looks at \"g\"\n" +
				"Then group \"g\" has:\n| delivered | 3 |",
			prints: "5 passed",
		},
		"a group that a user's step never named": {
			feature: published + "When our service commits 2 in \"g\"\nThen group \"h\" has no commit",
			status:  1, prints: `no consumer or example of this scenario is in group "h"; there is "g"`,
		},
		"a user's skip": {
			feature: started + "And the rest is skipped\nThen it gets 9 once",
			prints:  "3 passed, 2 skipped",
		},
		"a user's nested steps": {
			feature: started + "And all is well twice\nThen it reads 1-2", status: 1, prints: "expected 1-2, observed 1-3",
		},
		"a user's step that nests ours": {
			feature: started + "Then it reads its fill", status: 1, prints: "cannot return a built-in step",
		},
		"a cell with two clients": {
			feature: strings.Replace(twoClients, "starts", "starts with:\n| auto.offset.reset | earliest |", 1) +
				"| Sarama, franz-go |",
			prints: "4 passed",
		},
		"false of the first of them": {
			feature: twoClients + "| Sarama, franz-go |", status: 1, prints: "expected 1-3, observed nothing",
		},
		"false of the last of them": {
			feature: twoClients + "| franz-go, Sarama |", status: 1, prints: "expected 1-3, observed nothing",
		},
		"an undefined step": {
			feature: started + "Then it reeds 1-3",
			status:  1, prints: "1 undefined",
		},
		"an own step": {
			feature: started + "Then it gets 1-3 once",
			prints:  "Then it gets 1-3 once",
		},
		"an own step's first part": {
			feature: started + "Then it gets 1-2 once",
			status:  1, prints: "expected 1-2, observed 1-3",
		},
		"an own step beside a Rule": {
			feature: "Rule: R\n" + started + "Then it is late\n@step\nScenario: it is late\nThen it skips 1-3",
			status:  1, prints: "expected 1-3",
		},
		"an own step with a user's": {
			feature: "Rule: R\n" + started + "Then it is fine\n@step\nScenario: it is fine\nThen all is lost\nAnd it reads 1-3",
			status:  1, prints: "undefined step: all is lost",
		},
		"a step with no subject": {
			feature: "Scenario: S\nThen it reads 1-3",
			status:  1, prints: "a.feature:3: this step needs",
		},
		"an error that none expects": {
			feature: "Scenario: S\nWhen a shell script runs:\n\"\"\"\nexit 1\n\"\"\"\nThen all is well",
			status:  1, prints: "no step expects that",
		},
		"a live scenario": {
			feature: "@live\n" + started + "Then it reads 1-3",
			status:  1, prints: "@live",
		},
		"a row of Examples": {
			feature: started + "Then it reads <r>\nExamples:\n| r |\n| 1-3 |\n| 2 |",
			status:  1, prints: "1 passed, 1 failed",
		},
		"a block": {feature: blockRule + "hello\n\"\"\"", pages: true, prints: "2 passed"},
		"a false block": {
			feature: blockRule + "goodbye\n\"\"\"",
			pages:   true, status: 1, prints: "hello",
		},
		"a block, and no pages": {
			feature: blockRule + "hello\n\"\"\"",
			status:  1, prints: `steps.Pages("docs")`,
		},
		"two releases and a user's": {
			feature: published + "When a Structured Streaming consumer starts\nThen all is well",
			status:  1, prints: "only one of this scenario's 2 clients",
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := writeFiles(t, map[string]string{
				"features/orders/a.feature": "Feature: F\n" + test.feature, "features/steps.feature": ownSteps,
				"docs/page.md": "# Page\n\n```sh\necho hello\n```\n",
			})
			var options []steps.Option
			if test.pages {
				options = append(options, steps.Pages(filepath.Join(dir, "docs")))
			}
			status, printed := runSuite(env, godog.Options{Paths: []string{filepath.Join(dir, "features/orders")}}, options...)
			assert.Equal(t, test.status, status, printed)
			assert.Contains(t, printed, test.prints)
			assert.Equal(t, strings.Contains(test.prints, "undefined"), strings.Contains(printed, "1 undefined"), printed)
		})
	}

	t.Run("definitions are skipped", func(t *testing.T) {
		status, printed := runSuite(env, godog.Options{Paths: []string{writeFiles(t, map[string]string{"a.feature": ownSteps +
			"Examples:\n| records |\n| 1 |\nScenario: it is late\nThen it gets 1 once\nAnd it gets 2 once"})}})
		assert.Zero(t, status, printed)
		assert.Contains(t, printed, "4 skipped")
	})
	t.Run("definitions in a directory that is named", func(t *testing.T) {
		dir := writeFiles(t, map[string]string{
			"orders/a.feature": "Feature: F\n" + started + "Then it gets 1-3 once", "steps.feature": ownSteps,
		})
		options := godog.Options{Paths: []string{filepath.Join(dir, "orders")}}
		status, printed := runSuite(env, options)
		assert.Equal(t, 1, status, printed)
		status, printed = runSuite(env, options, steps.Features(dir))
		assert.Zero(t, status, printed)
		_, printed = runSuite(env, options, steps.Features(filepath.Join(dir, "none")))
		assert.Contains(t, printed, "cannot open a directory")
	})
	t.Run("a step's time", func(t *testing.T) {
		feature := inMemory(started + "Then it reads 1-3")
		status, printed := runSuite(env, godog.Options{FeatureContents: feature}, steps.StepTimeout(time.Nanosecond))
		assert.Equal(t, 1, status)
		assert.Contains(t, printed, "deadline exceeded")
	})
	t.Run("a feature in memory, many at once", func(t *testing.T) {
		feature := inMemory(strings.Repeat(started+"Then it reads 1-3\n", 40) + started + "Then it reads 2-3")
		status, printed := runSuite(env, godog.Options{FeatureContents: feature, Concurrency: 50})
		assert.Equal(t, 1, status)
		assert.Contains(t, printed, "41 scenarios (40 passed, 1 failed)")
	})
}

func TestASuiteThatIsNotStrict(t *testing.T) {
	t.Parallel()
	env := testenv.New(testenv.Options{Kafka: "embedded"})
	t.Cleanup(env.Close)
	for last, failure := range map[string]string{
		"Then it reads 1-3\nAnd all is well": "",
		"Then it reeds 1-3":                  "undefined step: it reeds 1-3",
		"And all is weel\nThen it reads 9":   "undefined step: all is weel",
		"Then it skips 1-3":                  "a step of your own has the same words",
	} {
		var printed strings.Builder
		status := godog.TestSuite{
			Options: &godog.Options{FeatureContents: inMemory(started + last), Format: "progress", Output: &printed},
			ScenarioInitializer: func(sc *godog.ScenarioContext) {
				sc.Step(`^it skips 1-3$`, func() {}) // godog takes the first match
				steps.Register(sc, env)
				sc.Step(`^all is well$`, func() {})
			},
		}.Run()
		assert.Equal(t, failure == "", status == 0, printed.String())
		assert.Contains(t, printed.String(), failure)
	}
}

func TestAScenarioWithNoStepOfOursIsLeftToGodog(t *testing.T) {
	t.Parallel()
	env := testenv.New(testenv.Options{Kafka: "embedded"})
	t.Cleanup(env.Close)
	var printed strings.Builder
	feature := inMemory("Scenario: S\nWhen we ship\nThen it sells")
	status := godog.TestSuite{
		Options:             &godog.Options{FeatureContents: feature, Format: "progress", Output: &printed},
		ScenarioInitializer: func(sc *godog.ScenarioContext) { steps.Register(sc, env) },
	}.Run()
	assert.Equal(t, 0, status, printed.String())
	assert.Contains(t, printed.String(), "1 undefined")
}

func TestRegisterRefusesAContextThatScenariosShare(t *testing.T) {
	t.Parallel()
	env := testenv.New(testenv.Options{Kafka: "embedded"})
	t.Cleanup(env.Close)
	var printed strings.Builder
	feature := inMemory(started + "Then it reads 1-3\n" + started + "Then it reads 9")
	status := godog.TestSuite{
		Options:              &godog.Options{FeatureContents: feature, Format: "progress", Output: &printed},
		TestSuiteInitializer: func(suite *godog.TestSuiteContext) { steps.Register(suite.ScenarioContext(), env) },
	}.Run()
	assert.Equal(t, 1, status)
	assert.Contains(t, printed.String(), "call steps.Register in the ScenarioInitializer")
}

// testing.T's Fatal ends the goroutine, so godog calls no After hook.
func TestAStepThatEndsItsGoroutineHoldsUpNoOtherScenario(t *testing.T) {
	t.Parallel()
	env := testenv.New(testenv.Options{Kafka: "embedded"})
	t.Cleanup(env.Close)
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	scenarios := 2 * testenv.Needs{}.Pace().Workers
	var reached atomic.Int32
	godog.TestSuite{
		Options: &godog.Options{
			FeatureContents: inMemory(strings.Repeat("Scenario: S\nWhen we give up\nThen we give up\n", scenarios)),
			Format:          "progress", Output: io.Discard, Concurrency: 2, DefaultContext: ctx,
		},
		ScenarioInitializer: func(sc *godog.ScenarioContext) {
			steps.Register(sc, env)
			sc.Step(`^we give up$`, func() {
				reached.Add(1)
				runtime.Goexit()
			})
		},
	}.Run()
	assert.EqualValues(t, scenarios, reached.Load())
}

func TestAStockSuiteFailsWithoutTheBrokerThatItAskedFor(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	t.Setenv("JAVA_HOME", t.TempDir())
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	t.Setenv("DOCKER_HOST", "unix://"+filepath.Join(t.TempDir(), "none.sock"))
	feature := inMemory(started + "Then it reads 1-3")
	for kafka, reason := range map[string]string{
		"":      "the embedded model stood in for a real Kafka",
		"local": "could not run",
		"lcoal": "Options.Kafka must be",
	} {
		env := testenv.New(testenv.Options{Kafka: kafka})
		status, printed := runSuite(env, godog.Options{FeatureContents: feature})
		env.Close()
		assert.Equal(t, 1, status, printed)
		assert.Contains(t, printed, reason)
	}
}
