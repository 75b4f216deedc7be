package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/results"
	"verifydocs/internal/testkit"
	"verifydocs/testenv"
)

// heldRepo has a librdkafka scenario that stops at the gate before its assertion, then one that should pass.
func heldRepo(t *testing.T, kafka, assertion string) (*repo, gate) {
	needs(t, kafka, testenv.Needs{}, "librdkafka")
	g := newGate(t)
	const begin = "Given a Kafka topic\nAnd a librdkafka consumer in group \"a\" starts\n"
	return claimRepo(t, "\nScenario: held\n"+begin+g.step()+assertion+"\nScenario: next\n"+begin+"When record 1 is published\nThen it reads 1\n"), g
}

func TestADeadProcessFailsOnlyItsScenario(t *testing.T) {
	for name, c := range map[string]struct {
		kafka, victim   string
		signal          syscall.Signal
		assertion, want string
	}{
		"broker, not silence":  {"local", "verifydocs.Broker", syscall.SIGKILL, "Then it reads nothing", "the log of the Kafka broker ends:\nKafka version"},
		"broker that hangs":    {"local", "verifydocs.Broker", syscall.SIGSTOP, "Then it reads nothing", "the Kafka broker does not answer"},
		"driver, not silence":  {"embedded", "librdkafka.py", syscall.SIGKILL, "Then it reads nothing", "the librdkafka driver ended (signal: killed); the log of"},
		"driver, not an error": {"embedded", "librdkafka.py", syscall.SIGKILL, "And the consumer restarts\nThen it fails with \"killed\"", "the librdkafka driver ended"},
		"driver that hangs":    {"embedded", "librdkafka.py", syscall.SIGSTOP, "Then it reads nothing", "the librdkafka driver did not answer"},
	} {
		t.Run(name, func(t *testing.T) {
			r, g := heldRepo(t, c.kafka, c.assertion)
			run := r.start("--kafka", c.kafka, "--jobs", "1", "--step-timeout", "8s", "--json", "results.json")
			open := g.reached(run)
			family := run.family()
			require.NoError(t, run.child(c.victim).SendSignal(c.signal))
			open()
			run.exitsWithin(patience, 1)

			ran := r.ran()
			require.NotNil(t, ran[0].Failure)
			assert.False(t, ran[0].Failure.Assertion)
			assert.Contains(t, ran[0].Failure.Message, c.want)
			assert.Less(t, ran[0].Seconds, promptly.Seconds())
			assert.Equal(t, results.Passed, ran[1].Status, run.output())
			r.leavesNothing(family)
		})
	}
}

func TestAHungExampleEndsAtItsDeadline(t *testing.T) {
	r, g := heldRepo(t, "embedded", "Then it succeeds")
	run := r.start("--kafka", "embedded", "--jobs", "1", "--step-timeout", "3s", "--json", "results.json")
	g.reached(run)
	family := run.family()
	assert.Contains(t, run.exitsWithin(promptly, 1), "the example is still running: timed out after 3s")
	assert.Equal(t, results.Passed, r.ran()[1].Status)
	r.leavesNothing(family)
}

func TestCtrlCLeavesAWholeReportAndNothingElse(t *testing.T) {
	r, g := heldRepo(t, "local", "Then it reads nothing")
	run := r.start("--kafka", "local", "--jobs", "1", "--json", "results.json", "--allow-incomplete")
	g.reached(run)
	family := run.family()
	require.NoError(t, run.cmd.Process.Signal(os.Interrupt))
	assert.Contains(t, run.exitsWithin(promptly, 130), "the run was interrupted")
	assert.Equal(t, results.NotRun, r.results().Claims[0].Status)
	r.leavesNothing(family)
}

func TestSIGKILLLeavesNothing(t *testing.T) {
	r, g := heldRepo(t, "local", "Then it reads nothing")
	run := r.start("--kafka", "local", "--json", "results.json")
	g.reached(run)
	family := run.family()
	run.child("verifydocs.Broker")
	require.NoError(t, run.cmd.Process.Kill())
	r.leavesNothing(family)
	left, err := os.ReadDir(r.dir)
	require.NoError(t, err)
	assert.Len(t, left, 2, "only docs and features")
}

func TestTwoRunsAtOnce(t *testing.T) {
	first, firstGate := heldRepo(t, "local", "Then it reads nothing")
	second, secondGate := heldRepo(t, "embedded", "Then it reads nothing")
	report := filepath.Join(first.dir, "results.json")
	a, b := first.start("--kafka", "local", "--json", report), second.start("--kafka", "local", "--json", report)
	openA, openB := firstGate.reached(a), secondGate.reached(b)
	openA()
	openB()
	a.exitsWithin(patience, 0)
	b.exitsWithin(patience, 0)
	assert.Equal(t, results.Verified, first.results().Claims[0].Status)
}

func TestADownloadCutShortIsNotRun(t *testing.T) {
	needs(t, "embedded", testenv.Needs{}, "librdkafka")
	pins := contents(filepath.Join(testkit.Root, "testenv/drivers/python/requirements.txt"))
	wheel := strings.Replace(strings.Fields(pins)[0], "==", "-", 1) + "-py3-none-any.whl"
	index := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasSuffix(r.URL.Path, ".whl") {
			fmt.Fprintf(w, `<!DOCTYPE html><a href="/%[1]s">%[1]s</a>`, wheel)
			return
		}
		w.Header().Set("Content-Length", "100000")
		fmt.Fprint(w, "PK")
	}))
	defer index.Close()

	r := claimRepo(t, strings.Replace(readsEverything, "franz-go", "librdkafka", 1)+readsEverything)
	cache := t.TempDir()
	r.env = []string{"VERIFY_DOCS_CACHE=" + cache, "PIP_INDEX_URL=" + index.URL, "PIP_EXTRA_INDEX_URL=", "PIP_FIND_LINKS=",
		"PIP_CONFIG_FILE=" + os.DevNull, "PIP_NO_CACHE_DIR=1", "PIP_RETRIES=0", "PIP_RESUME_RETRIES=0"}
	out := r.verify(3)
	assert.Contains(t, out, "downloading the Python packages confluent-kafka failed")
	assert.Contains(t, out, wheel[:strings.Index(wheel, "-")])
	assert.Equal(t, []results.Status{results.NotRun, results.Passed}, []results.Status{r.ran()[0].Status, r.ran()[1].Status})
	halves, _ := filepath.Glob(filepath.Join(cache, "*", "*"))
	assert.Empty(t, halves)
}

func TestAReportPathThatBreaksDuringTheRun(t *testing.T) {
	r, g := heldRepo(t, "embedded", "Then it reads nothing")
	run := r.start("--kafka", "embedded", "--junit", "out/junit.xml", "--json", "results.json")
	open := g.reached(run)
	r.write("out", "a file where the directory should go")
	open()
	assert.Contains(t, run.exitsWithin(promptly, 2), "out/junit.xml")
	assert.Len(t, r.ran(), 2, "the other report is not lost")
}
