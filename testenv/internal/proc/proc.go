// Package proc runs child processes that cannot outlive the runner.
//
// Each child shares a process group with a guard: a shell that blocks on a pipe
// from the runner and kills the group when that pipe closes. The kernel closes
// it even when the runner gets SIGKILL. Code that is not ours may leave its group, so it also gets a supervisor.
package proc

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	"verifydocs/internal/secret"
)

// Process is a running child and everything that it starts.
type Process struct {
	Name string
	// Log holds the end of standard error, and of standard output unless the caller took it.
	Log *Log

	// send gives SIGINT or SIGKILL to it and to what it has started.
	send func(syscall.Signal)
	done chan struct{}
	end  ending
}

// ending is how a process ended.
type ending struct {
	Status syscall.WaitStatus
	// Signalled says that we sent it a signal while it still ran. Only a supervisor can tell.
	Signalled bool
}

// Guard is a process that cleans up once its standard input closes, which is when it is released or the runner is gone.
type Guard struct {
	cmd  *exec.Cmd
	hold io.Closer
}

// StartGuard starts such a process.
func StartGuard(cmd *exec.Cmd) (*Guard, error) {
	hold, err := cmd.StdinPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, err
	}
	return &Guard{cmd, hold}, nil
}

// NewGuard starts a guard, in a process group of its own, for a shell command and its arguments.
func NewGuard(command string, args ...string) (*Guard, error) {
	cmd := exec.Command("/bin/sh",
		append([]string{"-c", "trap '' INT TERM; read -r _; " + command, "verify-docs-guard"}, args...)...)
	cmd.Env, cmd.SysProcAttr = []string{"PATH=/usr/bin:/bin"}, &syscall.SysProcAttr{Setpgid: true}
	return StartGuard(cmd)
}

// Release lets the guard clean up, and waits for that.
func (g *Guard) Release() {
	_ = g.hold.Close()
	_ = g.cmd.Wait()
}

// Dismiss ends a guard that has nothing left to clean up.
func (g *Guard) Dismiss() {
	_ = g.cmd.Process.Kill()
	_ = g.cmd.Wait()
}

// guardGroup starts a guard that kills the processes which join its group.
func guardGroup() (*Guard, error) { return NewGuard("kill -s KILL 0") }

func (g *Guard) group() int { return g.cmd.Process.Pid }

func (g *Guard) join() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Setpgid: true, Pgid: g.group()}
}

func (g *Guard) signalGroup(sig syscall.Signal) { _ = syscall.Kill(-g.group(), sig) }

// newProcess connects cmd to the log. Without an environment of its own, cmd gets one that holds no secrets.
func newProcess(name string, cmd *exec.Cmd) *Process {
	p := &Process{Name: name, Log: &Log{}, done: make(chan struct{})}
	if cmd.Env == nil {
		cmd.Env = Environ()
	}
	if cmd.Stdout == nil {
		cmd.Stdout = p.Log
	}
	if cmd.Stderr == nil {
		cmd.Stderr = p.Log
	} else {
		cmd.Stderr = io.MultiWriter(p.Log, cmd.Stderr)
	}
	cmd.WaitDelay = 3 * time.Second
	return p
}

// wait returns the status of cmd, once its output has been copied.
func wait(cmd *exec.Cmd) syscall.WaitStatus {
	_ = cmd.Wait()
	return cmd.ProcessState.Sys().(syscall.WaitStatus)
}

// Start starts cmd. When cmd exits, whatever it left running in its process group is killed.
func Start(name string, cmd *exec.Cmd) (*Process, error) {
	guard, err := guardGroup()
	if err != nil {
		return nil, err
	}
	p := newProcess(name, cmd)
	p.send = guard.signalGroup
	cmd.SysProcAttr = guard.join()
	if err := cmd.Start(); err != nil {
		guard.Release()
		return nil, fmt.Errorf("start %s: %w", name, err)
	}
	go func() {
		p.end.Status = wait(cmd)
		p.send(syscall.SIGKILL)
		guard.Release()
		close(p.done)
	}()
	return p, nil
}

// Run runs cmd to its end, or to the end of ctx, and returns its standard output.
func Run(ctx context.Context, name string, cmd *exec.Cmd) (string, error) {
	return run(ctx, cmd, func() (*Process, error) { return Start(name, cmd) })
}

// RunSupervised is Run for a program that runs code which is not ours, such as the build of a package.
func RunSupervised(ctx context.Context, name string, cmd *exec.Cmd) (string, error) {
	return run(ctx, cmd, func() (*Process, error) { return Supervise(name, cmd, 0) })
}

func run(ctx context.Context, cmd *exec.Cmd, start func() (*Process, error)) (string, error) {
	var out bytes.Buffer
	cmd.Stdout = &out
	p, err := start()
	if err != nil {
		return "", err
	}
	if err := p.Await(ctx); err != nil {
		return "", err
	}
	if p.ExitCode() != 0 {
		_, _ = p.Log.Write(out.Bytes())
		return "", p.Death()
	}
	return out.String(), nil
}

func (p *Process) signal(sig syscall.Signal) {
	if !p.Exited() {
		p.send(sig)
	}
}

// Done is closed once the process and what it started are gone.
func (p *Process) Done() <-chan struct{} { return p.done }

// Exited reports whether Done is closed.
func (p *Process) Exited() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}

// ExitCode is valid after Done. It is -1 when a signal ended the process.
func (p *Process) ExitCode() int { return p.end.Status.ExitStatus() }

// State is how it ended, such as "exit status 1". It is valid after Done.
func (p *Process) State() string {
	if p.end.Status.Signaled() {
		return "signal: " + p.end.Status.Signal().String()
	}
	return fmt.Sprint("exit status ", p.ExitCode())
}

// Signalled reports whether a supervised process still ran when it got our Ctrl-C or kill. It is valid after Done.
func (p *Process) Signalled() bool { return p.end.Signalled }

// Interrupt sends a Ctrl-C.
func (p *Process) Interrupt() { p.signal(syscall.SIGINT) }

// Kill ends the process and what it started, and waits until they are gone.
func (p *Process) Kill() {
	p.signal(syscall.SIGKILL)
	<-p.done
}

// Await waits for the process to end by itself, and kills it when ctx ends first.
func (p *Process) Await(ctx context.Context) error {
	select {
	case <-p.done:
		return nil
	case <-ctx.Done():
		p.Kill()
		return context.Cause(ctx)
	}
}

// Death describes how the process ended, with the tail of its log. It is valid after Done.
func (p *Process) Death() error {
	return fmt.Errorf("%s ended (%s)%s", p.Name, p.State(), p.Tail())
}

// Tail is the end of the log, ready to append to a message.
func (p *Process) Tail() string { return Tail(p.Name, p.Log.String()) }

// Tail gives the last lines of a log, ready to append to a message.
func Tail(name, log string) string {
	const maxLines, maxWidth = 15, 400
	if strings.TrimSpace(log) == "" {
		return fmt.Sprintf("; the log of %s is empty", name)
	}
	// A secret is hidden first, since too little may be left of one that is cut to recognize it by.
	lines := strings.Split(strings.TrimSpace(secret.HideParts(log)), "\n")
	lines = lines[max(0, len(lines)-maxLines):]
	for i, line := range lines {
		lines[i] = strings.ToValidUTF8(line[:min(len(line), maxWidth)], "")
	}
	return fmt.Sprintf("; the log of %s ends:\n%s", name, strings.Join(lines, "\n"))
}

// locators are the environment variables without which some programs do not find their libraries, headers or locale.
var locators = []string{
	"PATH", "LANG", "LC_ALL", "LOCALE_ARCHIVE", "JAVA_HOME", "SDKROOT", "DEVELOPER_DIR", "CPATH", "LIBRARY_PATH",
	"LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH", "NIX_LD", "NIX_LD_LIBRARY_PATH",
}

// Before returns NAME=VALUE for a search path such as PATH, with dir ahead of the caller's own directories.
func Before(name, dir string) string {
	return name + "=" + strings.TrimSuffix(dir+":"+os.Getenv(name), ":")
}

// Environ is the caller's environment cut down to what locates programs, so it holds no secrets.
func Environ(extra ...string) []string {
	var env []string
	for _, name := range locators {
		if value, ok := os.LookupEnv(name); ok {
			env = append(env, name+"="+value)
		}
	}
	return append(env, extra...)
}
