package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/shirou/gopsutil/v4/process"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/results"
	"verifydocs/internal/testkit"
	"verifydocs/testenv"
)

const (
	// patience bounds a whole run, and promptly the reaction to a fault.
	patience = 5 * time.Minute
	promptly = 20 * time.Second
	poll     = 20 * time.Millisecond
)

// repo is a user's directory, with its own directory for temporary files.
type repo struct {
	t                *testing.T
	binary, dir, tmp string
	env              []string
}

func newRepo(t *testing.T) *repo {
	return &repo{t: t, binary: testkit.Binary(t), dir: t.TempDir(), tmp: t.TempDir()}
}

// claimRepo has one page and one claim, whose first scenario is on line 6 of features/f.feature.
func claimRepo(t *testing.T, scenarios string) *repo {
	r := newRepo(t)
	r.write("docs/page.md", "# Page\n\nA new group reads everything.\n")
	r.write("features/f.feature", "Feature: F\nDocs: page.md#page\nRule: R\n> A new group reads everything.\n"+scenarios)
	return r
}

const readsEverything = `
Scenario: reads everything
Given a Kafka topic
And records 10-20 are published
When a franz-go consumer in group "a" starts
Then it reads 10-20
`

func (r *repo) write(name, text string) {
	path := filepath.Join(r.dir, name)
	require.NoError(r.t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(r.t, os.WriteFile(path, []byte(text), 0o644))
}

func (r *repo) read(name string) string {
	text, err := os.ReadFile(filepath.Join(r.dir, name))
	require.NoError(r.t, err)
	return string(text)
}

func (r *repo) edit(name, old, replacement string) {
	require.Contains(r.t, r.read(name), old)
	r.write(name, strings.ReplaceAll(r.read(name), old, replacement))
}

func (r *repo) sh(script string) string {
	cmd := exec.CommandContext(r.t.Context(), "sh", "-ec", script)
	cmd.Dir, cmd.Env = r.dir, append(os.Environ(), "GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.invalid",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.invalid", "GIT_CONFIG_GLOBAL="+os.DevNull)
	out, err := cmd.CombinedOutput()
	require.NoError(r.t, err, "%s", out)
	return string(out)
}

// needs skips the test unless the machine has what a scenario with these clients and examples would need.
func needs(t *testing.T, kafka string, n testenv.Needs, clients ...string) {
	for _, word := range clients {
		client, _ := testenv.ClientNamed(word)
		n.Clients = append(n.Clients, client)
	}
	n.Kafka = true
	env := testenv.New(testenv.Options{Kafka: kafka})
	defer env.Close()
	session, err := env.Open(t.Context(), n)
	testkit.Need(t, err)
	require.NoError(t, session.Close(t.Context()))
}

// started is a run of the binary.
type started struct {
	*repo
	cmd            *exec.Cmd
	ended          chan struct{}
	stdout, stderr string // files
}

func (r *repo) start(args ...string) *started {
	logs := r.t.TempDir()
	s := &started{r, exec.Command(r.binary, args...), make(chan struct{}), filepath.Join(logs, "out"), filepath.Join(logs, "err")}
	s.cmd.Dir, s.cmd.Env = r.dir, slices.Concat(os.Environ(), []string{"TMPDIR=" + r.tmp, "GITHUB_ACTIONS="}, r.env)
	stdout, err := os.Create(s.stdout)
	require.NoError(r.t, err)
	defer stdout.Close()
	stderr, err := os.Create(s.stderr)
	require.NoError(r.t, err)
	defer stderr.Close()
	s.cmd.Stdout, s.cmd.Stderr = stdout, stderr
	require.NoError(r.t, s.cmd.Start())
	go func() { _ = s.cmd.Wait(); close(s.ended) }()
	r.t.Cleanup(func() { _ = s.cmd.Process.Signal(os.Interrupt); <-s.ended })
	return s
}

func contents(path string) string {
	text, _ := os.ReadFile(path)
	return string(text)
}

func (s *started) output() string { return contents(s.stderr) + contents(s.stdout) }

func (s *started) exitsWithin(limit time.Duration, code int) string {
	s.t.Helper()
	select {
	case <-s.ended:
	case <-time.After(limit):
		require.FailNow(s.t, "still running", "after %s:\n%s", limit, s.output())
	}
	require.Equal(s.t, code, s.cmd.ProcessState.ExitCode(), s.output())
	return s.output()
}

// exits runs the binary, requires the exit code, and returns all that it printed.
func (r *repo) exits(code int, args ...string) string {
	r.t.Helper()
	return r.start(args...).exitsWithin(patience, code)
}

// verify is exits for a run on the embedded broker that writes results.json.
func (r *repo) verify(code int, args ...string) string {
	r.t.Helper()
	return r.exits(code, append([]string{"--kafka", "embedded", "--json", "results.json"}, args...)...)
}

func (r *repo) results() (run results.Run) {
	require.NoError(r.t, json.Unmarshal([]byte(r.read("results.json")), &run))
	return run
}

// ran lists the scenarios of results.json that were selected.
func (r *repo) ran() (scenarios []results.Scenario) {
	for _, claim := range r.results().Claims {
		scenarios = append(scenarios, claim.Scenarios...)
	}
	return slices.DeleteFunc(scenarios, func(s results.Scenario) bool { return s.LeftOut })
}

// gate is a FIFO that holds a scenario at its step until the test opens it.
type gate string

func newGate(t *testing.T) gate {
	path := filepath.Join(t.TempDir(), "gate")
	require.NoError(t, syscall.Mkfifo(path, 0o600))
	return gate(path)
}

func (g gate) step() string {
	return fmt.Sprintf("And a shell script runs:\n\"\"\"\ncat '%s'\n\"\"\"\n", g)
}

// reached waits until the scenario is at the gate, and returns what lets it go on.
func (g gate) reached(s *started) (open func()) {
	var writer *os.File
	require.EventuallyWithT(s.t, func(c *assert.CollectT) {
		var err error
		writer, err = os.OpenFile(string(g), os.O_WRONLY|syscall.O_NONBLOCK, 0)
		assert.NoError(c, err, s.output())
	}, patience, poll)
	s.t.Cleanup(func() { _ = writer.Close() })
	return func() { _ = writer.Close() }
}

// family lists the processes that the run has started.
func (s *started) family() (family []*process.Process) {
	all, err := process.Processes()
	require.NoError(s.t, err)
	for parents := []int32{int32(s.cmd.Process.Pid)}; len(parents) > 0; parents = parents[1:] {
		for _, p := range all {
			if parent, _ := p.Ppid(); parent == parents[0] {
				family, parents = append(family, p), append(parents, p.Pid)
			}
		}
	}
	return family
}

// child is the one process of the run whose command line has the text.
func (s *started) child(text string) *process.Process {
	found := slices.DeleteFunc(s.family(), func(p *process.Process) bool {
		line, _ := p.Cmdline()
		return !strings.Contains(line, text)
	})
	require.Len(s.t, found, 1)
	return found[0]
}

// leavesNothing requires that these processes end, and that no temporary file stays.
func (r *repo) leavesNothing(family []*process.Process) {
	require.EventuallyWithT(r.t, func(c *assert.CollectT) {
		for _, p := range family {
			status, err := p.Status()
			assert.True(c, err != nil || slices.Contains(status, process.Zombie), "process %d is left", p.Pid)
		}
		left, _ := os.ReadDir(r.tmp)
		assert.Empty(c, left)
	}, promptly, poll)
}
