package proc

import (
	"cmp"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

// A supervisor is this same executable, started again with this argument. It is the parent of one program, in a
// session of its own. That program and all that it starts are the family. On Linux the supervisor also becomes the
// parent of each orphan, so nothing can leave.
//
// It reads a task from the runner, and then signals to pass on. When that pipe closes, as it does when the runner
// is killed, it kills the family. On a second pipe it says why the program could not start, and then how it ended.
const supervisorName = "verify-docs-supervisor"

// The executable may be someone else's test binary. This runs in place of its main and its tests, but the init
// functions of its other packages may come first. So a supervisor starts with the runner's directory and environment,
// which those may need, and with the program's streams moved aside, so that what they print is not the program's.
func init() {
	if len(os.Args) == 2 && os.Args[1] == supervisorName {
		supervise()
		syscall.Exit(0)
	}
}

// moveStreams is a shell command that runs its arguments with the standard streams at the descriptors below.
const moveStreams = `exec "$@" 5<&0 6>&1 7>&2 </dev/null >/dev/null 2>&1`

// The descriptors of a supervisor's pipes, and of its program's standard streams.
const ordersFD, reportsFD, stdinFD, stdoutFD, stderrFD = 3, 4, 5, 6, 7

// task is what a supervisor runs.
type task struct {
	Path, Dir string
	Args, Env []string
	Linger    time.Duration
}

// Supervise is Start for code that is not ours. What that code starts is ended too, whichever process group or
// session it has moved to. When cmd exits, those processes get the time of linger to finish.
func Supervise(name string, cmd *exec.Cmd, linger time.Duration) (*Process, error) {
	p := newProcess(name, cmd)
	t := task{cmd.Path, cmd.Dir, cmd.Args, cmd.Environ(), linger}
	orders, reports, err := startSupervisor(cmd)
	if err != nil {
		return nil, fmt.Errorf("start %s: %w", name, err)
	}
	encoder, decoder := gob.NewEncoder(orders), gob.NewDecoder(reports)
	var refusal string
	if err := cmp.Or(encoder.Encode(t), decoder.Decode(&refusal)); err != nil || refusal != "" {
		_, _ = orders.Close(), reports.Close()
		wait(cmd)
		refusal = cmp.Or(refusal, "its supervisor, which is a copy of this executable, ended")
		return nil, fmt.Errorf("start %s: %s", name, refusal)
	}
	p.send = func(sig syscall.Signal) { _ = encoder.Encode(sig) }
	go func() {
		if status := wait(cmd); decoder.Decode(&p.end) != nil {
			p.end.Status = status // The supervisor itself was killed, and the guard has ended the program.
		}
		_, _ = orders.Close(), reports.Close()
		close(p.done)
	}()
	return p, nil
}

// startSupervisor starts a supervisor in the place of cmd's program, and returns our ends of its pipes.
func startSupervisor(cmd *exec.Cmd) (orders, reports *os.File, err error) {
	theirOrders, orders, errOrders := os.Pipe()
	reports, theirReports, errReports := os.Pipe()
	defer theirOrders.Close()
	defer theirReports.Close()
	cmd.Path, cmd.Args = "/bin/sh", []string{"sh", "-c", moveStreams, "sh", Executable(), supervisorName}
	cmd.Dir, cmd.Env, cmd.ExtraFiles = "", nil, []*os.File{theirOrders, theirReports}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err = errors.Join(errOrders, errReports); err == nil {
		err = cmd.Start()
	}
	if err != nil {
		_, _ = orders.Close(), reports.Close()
	}
	return orders, reports, err
}

// supervisor is the state of the supervising process.
type supervisor struct {
	// guard leads the program's process group, and kills it if the supervisor itself is killed.
	guard   *Guard
	program int
	ended   bool
	end     ending
}

func supervise() {
	for fd := ordersFD; fd <= stderrFD; fd++ {
		syscall.CloseOnExec(fd)
	}
	orders, reports := gob.NewDecoder(os.NewFile(ordersFD, "orders")), gob.NewEncoder(os.NewFile(reportsFD, "reports"))
	exits, quit := make(chan os.Signal, 1), make(chan os.Signal, 1)
	signal.Notify(exits, syscall.SIGCHLD)
	signal.Notify(quit, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)

	var t task
	var s supervisor
	err := orders.Decode(&t)
	if err == nil {
		err = s.start(t)
	}
	if err != nil {
		_ = reports.Encode(err.Error())
		return
	}
	_ = reports.Encode("")
	signals := make(chan syscall.Signal)
	go func() {
		for sig := syscall.Signal(0); orders.Decode(&sig) == nil; {
			signals <- sig
		}
		signals <- syscall.SIGKILL
	}()
	s.relay(t.Linger, signals, exits, quit)
	s.killFamily()
	_ = reports.Encode(s.end)
}

func (s *supervisor) start(t task) (err error) {
	if s.guard, err = guardGroup(); err != nil {
		return err
	}
	s.program, err = syscall.ForkExec(t.Path, t.Args, &syscall.ProcAttr{
		Dir: t.Dir, Env: append(t.Env, adoptOrphans()...), Files: []uintptr{stdinFD, stdoutFD, stderrFD},
		Sys: s.guard.join(),
	})
	if err != nil {
		return fmt.Errorf("%s: %w", t.Path, err)
	}
	return nil
}

// relay passes on each Ctrl-C, and returns when the family has ended or is to be killed.
func (s *supervisor) relay(linger time.Duration, signals <-chan syscall.Signal, exits, quit <-chan os.Signal) {
	deadline := sync.OnceValue(func() time.Time { return time.Now().Add(linger) })
	var again <-chan time.Time
	for {
		var sig syscall.Signal
		select {
		case sig = <-signals:
		case <-quit:
			sig = syscall.SIGKILL
		case <-exits:
		case <-again:
		}
		s.reap()
		s.end.Signalled = s.end.Signalled || sig != 0 && !s.ended
		switch sig {
		case syscall.SIGKILL:
			return
		case syscall.SIGINT:
			s.guard.signalGroup(sig)
			signalEach(interruptible(s.family(), s.guard.group()), sig)
		}
		if s.ended {
			if len(s.family()) == 0 || !time.Now().Before(deadline()) {
				return
			}
			again = time.After(50 * time.Millisecond)
		}
	}
}

// reap collects the children that have exited, and reports whether any is left.
func (s *supervisor) reap() (hasChildren bool) {
	for {
		var status syscall.WaitStatus
		switch pid, err := syscall.Wait4(-1, &status, syscall.WNOHANG, nil); {
		case errors.Is(err, syscall.ECHILD):
			return false
		case pid == 0:
			return true
		case pid == s.program && !s.ended:
			s.ended, s.end.Status = true, status
		}
	}
}

// killFamily gives up on a process that it may not kill, such as one under sudo.
func (s *supervisor) killFamily() {
	// All are stopped first, so that none can act on the death of another.
	s.guard.signalGroup(syscall.SIGSTOP)
	family := s.family()
	signalEach(family, syscall.SIGSTOP)
	s.guard.signalGroup(syscall.SIGKILL)
	for deadline := time.Now().Add(10 * time.Second); time.Now().Before(deadline); time.Sleep(2 * time.Millisecond) {
		signalEach(family, syscall.SIGKILL)
		hasChildren := s.reap()
		if family = s.family(); !hasChildren && len(family) == 0 {
			return
		}
	}
	if !s.ended {
		s.end.Status = syscall.WaitStatus(syscall.SIGKILL)
	}
}

func (s *supervisor) family() []member { return familyOf(os.Getpid(), s.guard.group(), processes()) }
