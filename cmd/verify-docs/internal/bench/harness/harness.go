// Package harness runs the verify-docs binary for the commands that measure it.
package harness

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"time"

	"github.com/shirou/gopsutil/v4/process"

	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

// Harness is a binary to measure, and a directory for the files that this needs.
type Harness struct {
	Context         context.Context
	Binary, Scratch string
	// Dir is the binary's working directory, unless it is empty. Env is added to its environment.
	Dir string
	Env []string
}

// Main parses the flags of a command, with -binary among them, and runs it. It exits 1 for an error.
func Main(name string, measure func(Harness) error) {
	log.SetFlags(0)
	binary := flag.String("binary", "bin/verify-docs", "the binary to measure")
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	scratch, err := os.MkdirTemp("", "verify-docs-"+name+"-")
	if err == nil {
		err = measure(Harness{Context: ctx, Binary: *binary, Scratch: scratch})
		os.RemoveAll(scratch)
	}
	if stop(); err != nil {
		log.Fatal(name, ": ", err)
	}
}

// Run is one command that reached a verdict.
type Run struct {
	Code    int
	Output  []byte
	Seconds float64
	// GiB is the peak of the resident memory of all its processes together.
	GiB float64
	// Result is set only by [Harness.Results].
	Result *model.Result
}

// Command prepares a call of the binary. Its Cancel interrupts it.
func (h Harness) Command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(h.Context, h.Binary, args...)
	cmd.Dir, cmd.Env = h.Dir, append(append(os.Environ(), "GITHUB_ACTIONS="), h.Env...)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	if h.Dir != "" {
		cmd.Path, _ = filepath.Abs(cmd.Path) // if that fails, so does Start
	}
	return cmd
}

// Exec runs the binary. It gives an error unless that reaches a verdict.
func (h Harness) Exec(args ...string) (run Run, err error) {
	var out bytes.Buffer
	cmd := h.Command(args...)
	cmd.Stdout, cmd.Stderr = &out, &out
	began := time.Now()
	if err := cmd.Start(); err != nil {
		return run, err
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	for tick := time.Tick(500 * time.Millisecond); ; {
		select {
		case <-tick:
			run.GiB = max(run.GiB, residentGiB(int32(cmd.Process.Pid)))
		case err := <-ended:
			run.Code, run.Output, run.Seconds = cmd.ProcessState.ExitCode(), out.Bytes(), time.Since(began).Seconds()
			if err != nil && run.Code != model.ExitFailed && run.Code != model.ExitIncomplete {
				return run, fmt.Errorf("%s %s: %w\n%s", h.Binary, args[0], err, bytes.TrimSpace(run.Output))
			}
			return run, h.Context.Err()
		}
	}
}

// Results is Exec for a command that takes --json, and reads what it writes there.
func (h Harness) Results(args ...string) (run Run, err error) {
	dir, err := os.MkdirTemp(h.Scratch, "results")
	if err != nil {
		return run, err
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, "results.json")
	if run, err = h.Exec(append(args, "--json", file)...); err != nil {
		return run, err
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return run, fmt.Errorf("%w\n%s", err, run.Output)
	}
	err = json.Unmarshal(data, &run.Result)
	return run, err
}

// Due lists the scenarios that the run was to run.
func (r Run) Due() []*model.Scenario {
	return lists.Filter(r.Result.Scenarios(), (*model.Scenario).Due)
}

// Place is the path that selects a scenario, with any others on its line.
func Place(s *model.Scenario) string { return fmt.Sprintf("%s:%d", s.File, s.Line) }

// residentGiB adds up a process and its descendants. Pages that they share count more than once.
func residentGiB(root int32) float64 {
	all, _ := process.Processes()
	children := map[int32][]*process.Process{}
	for _, p := range all {
		if parent, err := p.Ppid(); err == nil {
			children[parent] = append(children[parent], p)
		}
	}
	var total uint64
	for queue := []*process.Process{{Pid: root}}; len(queue) > 0; queue = append(queue[1:], children[queue[0].Pid]...) {
		if memory, err := queue[0].MemoryInfo(); err == nil {
			total += memory.RSS
		}
	}
	return float64(total) / (1 << 30)
}
