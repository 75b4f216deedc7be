// Package proc runs child processes that cannot outlive the runner.
//
// Each child shares a process group with a guard: a shell that blocks on a pipe
// from the runner and kills the group when that pipe closes. The kernel closes
// it even when the runner gets SIGKILL.
package proc

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"
)

// Process is a running child and everything that it starts.
type Process struct {
	Name string
	// Log holds the end of standard error, and of standard output unless the caller took it.
	Log *Log

	cmd   *exec.Cmd
	guard *Guard
	done  chan struct{}
	err   error
}

// Guard is a shell that runs a command once it is released or the runner is gone.
type Guard struct {
	cmd  *exec.Cmd
	hold io.Closer
}

// NewGuard starts a guard, in a process group of its own, for a shell command and its arguments.
func NewGuard(command string, args ...string) (*Guard, error) {
	cmd := exec.Command("/bin/sh",
		append([]string{"-c", "trap '' INT TERM; read -r _; " + command, "verify-docs-guard"}, args...)...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Env = []string{"PATH=/usr/bin:/bin"}
	hold, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	return &Guard{cmd: cmd, hold: hold}, cmd.Start()
}

// Release runs the guard's command and waits for it.
func (g *Guard) Release() {
	_ = g.hold.Close()
	_ = g.cmd.Wait()
}

// Start starts cmd. When cmd exits, whatever it left running is killed.
func Start(name string, cmd *exec.Cmd) (*Process, error) {
	guard, err := NewGuard("kill -s KILL 0")
	if err != nil {
		return nil, err
	}
	p := &Process{Name: name, Log: &Log{}, cmd: cmd, guard: guard, done: make(chan struct{})}
	if cmd.Stdout == nil {
		cmd.Stdout = p.Log
	}
	if cmd.Stderr == nil {
		cmd.Stderr = p.Log
	} else {
		cmd.Stderr = io.MultiWriter(p.Log, cmd.Stderr)
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: guard.cmd.Process.Pid}
	cmd.WaitDelay = 3 * time.Second
	if err := cmd.Start(); err != nil {
		guard.Release()
		return nil, fmt.Errorf("start %s: %w", name, err)
	}
	go func() {
		if p.err = cmd.Wait(); errors.Is(p.err, exec.ErrWaitDelay) {
			p.err = nil
		}
		p.signalGroup(syscall.SIGKILL)
		guard.Release()
		close(p.done)
	}()
	return p, nil
}

// Run runs cmd to its end, or to the end of ctx, and returns its standard output.
func Run(ctx context.Context, name string, cmd *exec.Cmd) (string, error) {
	var out bytes.Buffer
	cmd.Stdout = &out
	p, err := Start(name, cmd)
	if err != nil {
		return "", err
	}
	select {
	case <-p.done:
	case <-ctx.Done():
		p.Kill()
		return "", context.Cause(ctx)
	}
	if p.err != nil {
		_, _ = p.Log.Write(out.Bytes())
		return "", p.Death()
	}
	return out.String(), nil
}

func (p *Process) signalGroup(sig syscall.Signal) {
	if !p.Exited() {
		_ = syscall.Kill(-p.guard.cmd.Process.Pid, sig)
	}
}

// Done is closed once the process and its group are gone.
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
func (p *Process) ExitCode() int { return p.cmd.ProcessState.ExitCode() }

// State is how it ended, such as "exit status 1". It is valid after Done.
func (p *Process) State() string { return p.cmd.ProcessState.String() }

// Interrupt sends the group a Ctrl-C.
func (p *Process) Interrupt() { p.signalGroup(syscall.SIGINT) }

// Kill ends the group and waits until it is gone.
func (p *Process) Kill() {
	p.signalGroup(syscall.SIGKILL)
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

// locators are the variables without which some programs do not find their libraries, headers or locale.
var locators = []string{
	"PATH", "LANG", "LC_ALL", "LOCALE_ARCHIVE", "JAVA_HOME", "SDKROOT", "DEVELOPER_DIR", "CPATH", "LIBRARY_PATH",
	"LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH", "NIX_LD", "NIX_LD_LIBRARY_PATH",
}

// Before sets a variable such as PATH to dir, and then the caller's own directories.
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

// Tail gives the last lines of a log, ready to append to a message.
func Tail(name, log string) string {
	const maxLines, maxWidth = 15, 400
	if strings.TrimSpace(log) == "" {
		return fmt.Sprintf("; the log of %s is empty", name)
	}
	lines := strings.Split(strings.TrimSpace(log), "\n")
	lines = lines[max(0, len(lines)-maxLines):]
	for i, line := range lines {
		lines[i] = strings.ToValidUTF8(line[:min(len(line), maxWidth)], "")
	}
	return fmt.Sprintf("; the log of %s ends:\n%s", name, strings.Join(lines, "\n"))
}
