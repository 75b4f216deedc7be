package main

// These commands act on a run while it lasts:
//
//	start PROGRAM [ARG...]
//		Starts the program. It is interrupted when the script ends.
//	prints REGEXP
//		Waits until the program that started last has printed a match.
//	ends [-raw] [-promptly] CODE
//		Waits for that program to end, as exits does.

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
)

const (
	// patience bounds a whole run, and promptly the reaction to a fault.
	patience = 5 * time.Minute
	promptly = 20 * time.Second
	poll     = 20 * time.Millisecond
)

// job is a program that a script has started.
type job struct {
	cmd            *exec.Cmd
	ended          chan struct{}
	stdout, stderr string // files
}

func cmdExits(ts *testscript.TestScript, args []string) {
	program := 1 + slices.IndexFunc(args, func(arg string) bool { return !strings.HasPrefix(arg, "-") })
	cmdStart(ts, args[program:])
	cmdEnds(ts, args[:program])
}

func cmdStart(ts *testscript.TestScript, args []string) {
	s := state(ts)
	logs := s.t.TempDir()
	// env finds the program on the script's PATH, and becomes it.
	run := &job{cmd: exec.Command("/usr/bin/env", args...), ended: make(chan struct{})}
	run.cmd.Dir, run.cmd.Env = ts.MkAbs("."), environment(ts, filepath.Join(logs, "env"))
	run.stdout, run.stderr = filepath.Join(logs, "stdout"), filepath.Join(logs, "stderr")
	stdout, err := os.Create(run.stdout)
	ts.Check(err)
	defer stdout.Close()
	stderr, err := os.Create(run.stderr)
	ts.Check(err)
	defer stderr.Close()
	run.cmd.Stdout, run.cmd.Stderr = stdout, stderr
	ts.Check(run.cmd.Start())
	go func() {
		_ = run.cmd.Wait()
		close(run.ended)
	}()
	ts.Defer(func() {
		_ = run.cmd.Process.Signal(os.Interrupt)
		if !run.endsWithin(promptly) {
			_ = run.cmd.Process.Kill()
		}
	})
	s.runs = append(s.runs, run)
}

// environment is the script's variables, which testscript gives only to a program that it runs itself.
func environment(ts *testscript.TestScript, scratch string) []string {
	ts.Check(ts.Exec("/bin/sh", "-c", `/usr/bin/env -0 >"$0"`, scratch))
	return strings.Split(strings.TrimSuffix(ts.ReadFile(scratch), "\x00"), "\x00")
}

func (run *job) endsWithin(limit time.Duration) bool {
	select {
	case <-run.ended:
		return true
	case <-time.After(limit):
		return false
	}
}

func lastRun(ts *testscript.TestScript) *job {
	runs := state(ts).runs
	if len(runs) == 0 {
		ts.Fatalf("no program is running")
	}
	return runs[len(runs)-1]
}

// await polls until the condition holds. It fails once the program that started last has ended.
func await(ts *testscript.TestScript, what string, condition func() bool) {
	run, deadline := lastRun(ts), time.Now().Add(patience)
	for !condition() {
		if run.endsWithin(poll) || time.Now().After(deadline) {
			if condition() {
				return
			}
			ts.Fatalf("waited in vain for %s. The program printed:\n%s", what, run.output(ts))
		}
	}
}

func (run *job) output(ts *testscript.TestScript) string {
	return ts.ReadFile(run.stderr) + ts.ReadFile(run.stdout)
}

func cmdPrints(ts *testscript.TestScript, args []string) {
	pattern, err := regexp.Compile("(?m)" + args[0])
	ts.Check(err)
	await(ts, args[0], func() bool { return pattern.MatchString(lastRun(ts).output(ts)) })
}

func cmdEnds(ts *testscript.TestScript, args []string) {
	want, err := strconv.Atoi(args[len(args)-1])
	ts.Check(err)
	s, run := state(ts), lastRun(ts)
	s.runs = s.runs[:len(s.runs)-1]
	limit := patience
	if slices.Contains(args, "-promptly") {
		limit = promptly
	}
	ended := run.endsWithin(limit)
	stdout, stderr := ts.ReadFile(run.stdout), ts.ReadFile(run.stderr)
	if !slices.Contains(args, "-raw") {
		stdout, stderr = normalise(stdout, ts.Getenv("WORK")), normalise(stderr, ts.Getenv("WORK"))
	}
	fmt.Fprint(ts.Stdout(), stdout)
	fmt.Fprint(ts.Stderr(), stderr)
	if !ended {
		ts.Fatalf("still running after %s", limit)
	}
	if got := run.cmd.ProcessState.ExitCode(); got != want {
		ts.Fatalf("exit code %d, want %d", got, want)
	}
}
