package main

// These commands stop a run in the middle of a scenario, and do it harm:
//
//	gate FILE
//		Replaces GATE in the feature with a FIFO, at which the script `cat GATE` stops.
//	held
//		Waits until a scenario has stopped at each gate.
//	release
//		Lets them go on.
//	signal INT|KILL|STOP|0 [TEXT]
//		Signals the program that started last, or its one descendant whose command line has the text.
//	tidy
//		Requires that the processes of the held runs end, and that no temporary file stays.

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/shirou/gopsutil/v4/process"
)

func cmdGate(ts *testscript.TestScript, args []string) {
	s := state(ts)
	gate := filepath.Join(s.t.TempDir(), "gate")
	ts.Check(syscall.Mkfifo(gate, 0o600))
	s.gates = append(s.gates, gate)
	cmdReplace(ts, []string{args[0], "GATE", "'" + gate + "'"})
}

func cmdHeld(ts *testscript.TestScript, _ []string) {
	s := state(ts)
	ts.Defer(func() { cmdRelease(ts, nil) })
	for _, gate := range s.gates {
		await(ts, "a scenario at the gate", func() bool {
			// This fails until the FIFO has a reader.
			writer, err := os.OpenFile(gate, os.O_WRONLY|syscall.O_NONBLOCK, 0)
			if err == nil {
				s.holding = append(s.holding, writer)
			}
			return err == nil
		})
	}
	s.family = nil
	for _, run := range s.runs {
		s.family = append(s.family, run.descendants(ts)...)
	}
}

func cmdRelease(ts *testscript.TestScript, _ []string) {
	s := state(ts)
	for _, writer := range s.holding {
		_ = writer.Close()
	}
	s.holding = nil
}

func (run *job) descendants(ts *testscript.TestScript) (family []*process.Process) {
	all, err := process.Processes()
	ts.Check(err)
	children := map[int32][]*process.Process{}
	for _, p := range all {
		parent, _ := p.Ppid()
		children[parent] = append(children[parent], p)
	}
	family = children[int32(run.cmd.Process.Pid)]
	for i := 0; i < len(family); i++ {
		family = append(family, children[family[i].Pid]...)
	}
	return family
}

var signals = map[string]syscall.Signal{"INT": syscall.SIGINT, "KILL": syscall.SIGKILL, "STOP": syscall.SIGSTOP, "0": 0}

func cmdSignal(ts *testscript.TestScript, args []string) {
	signal, known := signals[args[0]]
	if !known {
		ts.Fatalf("unknown signal %s", args[0])
	}
	run := lastRun(ts)
	if len(args) == 1 {
		ts.Check(run.cmd.Process.Signal(signal))
		return
	}
	found := slices.DeleteFunc(run.descendants(ts), func(p *process.Process) bool {
		line, _ := p.Cmdline()
		return !strings.Contains(line, args[1])
	})
	if len(found) != 1 {
		ts.Fatalf("%d of the run's processes match, want 1", len(found))
	}
	ts.Check(found[0].SendSignal(signal))
}

func cmdTidy(ts *testscript.TestScript, _ []string) {
	for deadline := time.Now().Add(promptly); ; time.Sleep(poll) {
		alive := slices.DeleteFunc(slices.Clone(state(ts).family), func(p *process.Process) bool {
			status, err := p.Status()
			return err != nil || slices.Contains(status, process.Zombie)
		})
		files, err := os.ReadDir(ts.Getenv("TMPDIR"))
		ts.Check(err)
		if len(alive)+len(files) == 0 {
			return
		}
		if time.Now().After(deadline) {
			ts.Fatalf("left behind: the processes %v and the files %v", alive, files)
		}
	}
}
