//go:build container && unix

package main

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/results"
	"verifydocs/internal/testkit"
)

const (
	// containerPatience bounds a whole run, and containerPromptly the reaction to a fault.
	containerPatience = 5 * time.Minute
	containerPromptly = 20 * time.Second
	containerPoll     = 50 * time.Millisecond

	containerBroker = `^apache-kafka \d+\.\d+`
)

// containerFeature's first scenario stays open until the FIFO gets a line. Its last
// commits through the Dekaf model, which keeps its groups in the container.
const containerFeature = `Feature: Containers
  Docs: page.md#page

  Rule: Records arrive
    > Records arrive.

    Scenario: held
      Given a Kafka topic
      And records 1-3 are published
      And a shell script runs:
        """
        read -r _ <'%s'
        """
      When a franz-go consumer starts with:
        | auto.offset.reset | earliest |
      Then it reads 1-3

    Scenario Outline: resumes on <kind>
      Given a <kind> topic
      And records 1-3 are published
      And a franz-go consumer in group "billing" starts with:
        | auto.offset.reset | earliest |
      And it reads 1-3
      And the consumer commits
      And the consumer stops
      And records 4-6 are published
      When the consumer restarts
      Then it reads 4-6

      Examples:
        | kind  |
        | Kafka |
        | Dekaf |
`

func containerDocker(t *testing.T, args ...string) string {
	t.Helper()
	// Not t.Context, which has ended by the time of a clean-up.
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, "docker", args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	require.NoError(t, err, "docker %s: %s", strings.Join(args, " "), &stderr)
	return strings.TrimSpace(string(out))
}

// containerRun is a running verify-docs. Its image has a name that nothing else
// uses, which tells its containers from all others in the engine.
type containerRun struct {
	t                  *testing.T
	cmd                *exec.Cmd
	ended              chan struct{}
	image, log, report string
}

func containerStart(t *testing.T, dir string, args ...string) *containerRun {
	t.Helper()
	image := os.Getenv("VERIFY_DOCS_TEST_IMAGE")
	if image == "" {
		testkit.Lacks(t, "VERIFY_DOCS_TEST_IMAGE is not set: make test-container")
	}
	files := t.TempDir()
	r := &containerRun{t: t, ended: make(chan struct{}), image: "verify-docs-test/kafka:" + rand.Text(),
		log: filepath.Join(files, "log"), report: filepath.Join(files, "results.json")}
	containerDocker(t, "tag", image, r.image)
	t.Cleanup(func() {
		for _, id := range r.containers() {
			containerDocker(t, "rm", "--force", "--volumes", id)
		}
		containerDocker(t, "rmi", r.image)
	})

	log, err := os.Create(r.log)
	require.NoError(t, err)
	defer log.Close()
	r.cmd = exec.CommandContext(t.Context(), testkit.Binary(t), append(args, "--kafka-image", r.image, "--json", r.report)...)
	r.cmd.Dir, r.cmd.Stdout, r.cmd.Stderr = dir, log, log
	require.NoError(t, r.cmd.Start())
	go func() {
		defer close(r.ended)
		_ = r.cmd.Wait()
	}()
	t.Cleanup(func() {
		if <-r.ended; t.Failed() {
			t.Log(r.output())
		}
	})
	return r
}

// containerStartSmall runs containerFeature, one scenario at a time.
func containerStartSmall(t *testing.T, kafka string) (r *containerRun, fifo string) {
	t.Helper()
	dir := t.TempDir()
	fifo = filepath.Join(dir, "fifo")
	require.NoError(t, syscall.Mkfifo(fifo, 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "page.md"), []byte("# Page\n\nRecords arrive.\n"), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "page.feature"), fmt.Appendf(nil, containerFeature, fifo), 0o600))
	// No step can end by its deadline, so what ends one is the fault.
	return containerStart(t, dir, "--docs", ".", "--features", ".", "--kafka", kafka, "--jobs", "1",
		"--step-timeout", containerPatience.String()), fifo
}

// until waits for something that must happen while the run lasts.
func (r *containerRun) until(what string, happened func() bool) {
	r.t.Helper()
	for deadline, tick := time.After(containerPatience), time.Tick(containerPoll); !happened(); {
		select {
		case <-tick:
		case <-r.ended:
			r.t.Fatal("verify-docs ended before", what)
		case <-deadline:
			r.t.Fatal("timed out before", what)
		}
	}
}

// held returns the FIFO's writing end, which opens only once the script is reading.
func (r *containerRun) held(fifo string) (writer *os.File) {
	r.t.Helper()
	r.until("the script opened its FIFO", func() bool {
		var err error
		writer, err = os.OpenFile(fifo, os.O_WRONLY|syscall.O_NONBLOCK, 0)
		return err == nil
	})
	r.t.Cleanup(func() { _ = writer.Close() })
	return writer
}

// containers are the ids of the run's containers, stopped ones included.
func (r *containerRun) containers() (ids []string) {
	r.t.Helper()
	for line := range strings.Lines(containerDocker(r.t, "ps", "--all", "--format", "{{.ID}} {{.Image}}")) {
		if id, image, _ := strings.Cut(strings.TrimSpace(line), " "); image == r.image {
			ids = append(ids, id)
		}
	}
	return ids
}

func (r *containerRun) container() string {
	r.t.Helper()
	ids := r.containers()
	require.Len(r.t, ids, 1)
	return ids[0]
}

// exits checks that the run ends in time, with this code, and leaves no container.
func (r *containerRun) exits(code int, within time.Duration) {
	r.t.Helper()
	select {
	case <-r.ended:
	case <-time.After(within):
		r.t.Fatal("verify-docs still runs after", within)
	}
	assert.Empty(r.t, r.containers(), "containers left")
	require.Equal(r.t, code, r.cmd.ProcessState.ExitCode())
}

func (r *containerRun) output() string {
	r.t.Helper()
	text, err := os.ReadFile(r.log)
	require.NoError(r.t, err)
	return string(text)
}

// scenarios are the selected scenarios of the run's report.
func (r *containerRun) scenarios() (selected []results.Scenario) {
	r.t.Helper()
	text, err := os.ReadFile(r.report)
	require.NoError(r.t, err)
	var run results.Run
	require.NoError(r.t, json.Unmarshal(text, &run))
	for _, claim := range run.Claims {
		for _, s := range claim.Scenarios {
			if !s.LeftOut {
				selected = append(selected, s)
			}
		}
	}
	return selected
}

func TestContainerRunsTheResetPolicies(t *testing.T) {
	r := containerStart(t, testkit.Root, "features/reset-policies", "--kafka", "container")
	r.exits(results.ExitOK, containerPatience)

	onKafka := 0
	for _, s := range r.scenarios() {
		assert.Equal(t, results.Passed, s.Status, "%s:%d", s.File, s.Line)
		if !strings.HasPrefix(s.Broker, "dekaf-model ") {
			assert.Regexp(t, containerBroker, s.Broker, "%s:%d", s.File, s.Line)
			onKafka++
		}
	}
	assert.GreaterOrEqual(t, onKafka, 6*3, "six scenarios on each of three clients")
}

func TestContainerIsPickedByAutoAndListensOnLoopback(t *testing.T) {
	r, fifo := containerStartSmall(t, "auto")
	writer := r.held(fifo)
	id := r.container()
	assert.Regexp(t, `^9093/tcp -> 127\.0\.0\.1:\d+$`, containerDocker(t, "port", id))
	assert.Regexp(t, `advertised\.listeners = PLAINTEXT://127\.0\.0\.1:\d+,`, containerDocker(t, "logs", id))
	_, err := writer.WriteString("\n")
	require.NoError(t, err)
	r.exits(results.ExitOK, containerPatience)

	assert.Contains(t, r.output(), "Kafka: using container (apache-kafka ")
	scenarios := r.scenarios()
	require.Len(t, scenarios, 3)
	assert.Regexp(t, containerBroker, scenarios[1].Broker)
	assert.Regexp(t, "^dekaf-model ", scenarios[2].Broker)
}

func TestContainerGoesOnCtrlC(t *testing.T) {
	for name, reach := range map[string]func(r *containerRun, fifo string){
		"in a scenario": func(r *containerRun, fifo string) { r.held(fifo) },
		"while Kafka starts": func(r *containerRun, _ string) {
			r.until("a container was made", func() bool { return len(r.containers()) > 0 })
		},
	} {
		t.Run(name, func(t *testing.T) {
			r, fifo := containerStartSmall(t, "container")
			reach(r, fifo)
			r.container()
			require.NoError(t, r.cmd.Process.Signal(os.Interrupt))
			r.exits(130, containerPromptly)
		})
	}
}

func TestContainerKilledFailsOnlyItsScenario(t *testing.T) {
	r, fifo := containerStartSmall(t, "container")
	r.held(fifo)
	containerDocker(t, "kill", r.container())
	r.exits(results.ExitFailed, containerPatience)

	scenarios := r.scenarios()
	require.Len(t, scenarios, 3)
	killed := scenarios[0]
	require.Equal(t, results.Failed, killed.Status)
	assert.Less(t, killed.Seconds, containerPromptly.Seconds())
	assert.False(t, killed.Failure.Assertion)
	assert.Regexp(t, `the Kafka container ended \(exit status 137\); the log of the Kafka container ends:\n(?s:.*)INFO`, killed.Failure.Message)

	assert.Equal(t, results.Passed, scenarios[1].Status)
	assert.Regexp(t, containerBroker, scenarios[1].Broker)
	assert.Equal(t, results.Passed, scenarios[2].Status)
	assert.Equal(t, 2, strings.Count(r.output(), "Kafka: using container"), "containers started")
}
