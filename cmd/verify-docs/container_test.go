//go:build container

package main

import (
	"context"
	"crypto/rand"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/results"
	"verifydocs/internal/testkit"
)

const apacheKafka = `^apache-kafka \d+\.\d+`

// resumes commits on Kafka, and through the Dekaf model, which keeps its groups in the container.
const resumes = `
Scenario Outline: resumes on <kind>
Given a <kind> topic
And records 1-3 are published
And a franz-go consumer in group "billing" starts
And it reads 1-3
And the consumer commits
And records 4-6 are published
And it reads 4-6
When the consumer restarts
Then it reads nothing
Examples:
| kind  |
| Kafka |
| Dekaf |
`

func docker(t *testing.T, args ...string) string {
	t.Helper()
	// Not t.Context, which has ended by the time of a clean-up.
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	out, err := exec.CommandContext(ctx, "docker", args...).CombinedOutput()
	require.NoError(t, err, "docker %s: %s", strings.Join(args, " "), out)
	return strings.TrimSpace(string(out))
}

// inContainer is a run whose image has a name that nothing else uses, which tells its containers from all others.
type inContainer struct {
	*started
	image string
}

func (r *repo) startInContainer(args ...string) inContainer {
	image := os.Getenv("VERIFY_DOCS_TEST_IMAGE")
	if image == "" {
		testkit.Lacks(r.t, "VERIFY_DOCS_TEST_IMAGE is not set: make test-container")
	}
	run := inContainer{&started{repo: r}, "verify-docs-test/kafka:" + rand.Text()}
	docker(r.t, "tag", image, run.image)
	r.t.Cleanup(func() {
		for _, id := range run.containers() {
			docker(r.t, "rm", "--force", "--volumes", id)
		}
		docker(r.t, "rmi", run.image)
	})
	run.started = r.start(append(args, "--kafka-image", run.image, "--json", "results.json")...)
	return run
}

// heldInContainer stops at the gate in its first scenario. No step can end by its deadline, so what ends one is the fault.
func heldInContainer(t *testing.T, kafka string) (inContainer, gate) {
	g := newGate(t)
	r := claimRepo(t, readsEverything+g.step()+"Then it succeeds\n"+resumes)
	return r.startInContainer("--kafka", kafka, "--jobs", "1", "--step-timeout", patience.String()), g
}

// containers are the ids of the run's containers, stopped ones included.
func (run inContainer) containers() (ids []string) {
	for line := range strings.Lines(docker(run.t, "ps", "--all", "--format", "{{.ID}} {{.Image}}")) {
		if id, image, _ := strings.Cut(strings.TrimSpace(line), " "); image == run.image {
			ids = append(ids, id)
		}
	}
	return ids
}

func (run inContainer) container() string {
	ids := run.containers()
	require.Len(run.t, ids, 1)
	return ids[0]
}

func (run inContainer) exitsClean(limit time.Duration, code int) {
	run.t.Helper()
	run.exitsWithin(limit, code)
	assert.Empty(run.t, run.containers(), "containers left")
}

func TestContainerRunsTheResetPolicies(t *testing.T) {
	run := guideRepo(t).startInContainer("features/reset-policies", "--kafka", "container")
	run.exitsClean(patience, results.ExitOK)
	for _, s := range run.ran() {
		assert.Equal(t, results.Passed, s.Status, "%s:%d", s.File, s.Line)
		assert.Regexp(t, apacheKafka, s.Broker, "%s:%d", s.File, s.Line)
	}
	assert.GreaterOrEqual(t, len(run.ran()), 6*3, "six scenarios on each of three clients")
}

func TestContainerIsPickedByAutoAndListensOnLoopback(t *testing.T) {
	run, g := heldInContainer(t, "auto")
	open := g.reached(run.started)
	assert.Regexp(t, `^9093/tcp -> 127\.0\.0\.1:\d+$`, docker(t, "port", run.container()))
	assert.Regexp(t, `advertised\.listeners = PLAINTEXT://127\.0\.0\.1:\d+,`, docker(t, "logs", run.container()))
	open()
	run.exitsClean(patience, results.ExitOK)

	assert.Contains(t, run.output(), "Kafka: using container (apache-kafka ")
	scenarios := run.ran()
	require.Len(t, scenarios, 3)
	assert.Regexp(t, apacheKafka, scenarios[1].Broker)
	assert.Regexp(t, "^dekaf-model ", scenarios[2].Broker)
}

func TestContainerGoesOnCtrlC(t *testing.T) {
	for name, reach := range map[string]func(inContainer, gate){
		"in a scenario": func(run inContainer, g gate) { g.reached(run.started) },
		"while Kafka starts": func(run inContainer, _ gate) {
			require.Eventually(run.t, func() bool { return len(run.containers()) > 0 }, patience, poll)
		},
	} {
		t.Run(name, func(t *testing.T) {
			run, g := heldInContainer(t, "container")
			reach(run, g)
			run.container()
			require.NoError(t, run.cmd.Process.Signal(os.Interrupt))
			run.exitsClean(promptly, 130)
		})
	}
}

func TestContainerKilledFailsOnlyItsScenario(t *testing.T) {
	run, g := heldInContainer(t, "container")
	g.reached(run.started)
	docker(t, "kill", run.container())
	run.exitsClean(patience, results.ExitFailed)

	scenarios := run.ran()
	require.Len(t, scenarios, 3)
	killed := scenarios[0]
	require.Equal(t, results.Failed, killed.Status)
	assert.Less(t, killed.Seconds, promptly.Seconds())
	assert.False(t, killed.Failure.Assertion)
	assert.Regexp(t, `the Kafka container ended \(exit status 137\); the log of the Kafka container ends:\n(?s:.*)INFO`, killed.Failure.Message)

	assert.Equal(t, results.Passed, scenarios[1].Status)
	assert.Regexp(t, apacheKafka, scenarios[1].Broker)
	assert.Equal(t, results.Passed, scenarios[2].Status)
	assert.Equal(t, 2, strings.Count(run.output(), "Kafka: using container"), "containers started")
}
