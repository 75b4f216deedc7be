package example

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"sync/atomic"
	"time"

	"github.com/creack/pty"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/proc"
	"verifydocs/testenv/internal/scene"
)

const (
	// outputLimit is the most that an example may print.
	outputLimit = 4 << 20
	// probation is how long a program that polls for ever must go on after its last expected line.
	probation = 2 * time.Second
)

// Program is a running example.
type Program struct {
	// Who is its name in the history.
	Who string

	scene *scene.Scene
	home  string
	*life
}

// life is one run of a Program.
type life struct {
	example Example
	process *proc.Process
	// interrupted is set by our own Ctrl-C or kill, after which the exit status is the program's own affair.
	interrupted atomic.Bool
	// died is set once it has reported a crash that its process can outlive.
	died atomic.Bool
	// failure is why it ended badly, even after our Ctrl-C.
	failure atomic.Pointer[history.Error]
}

// Output is what a Program has shown so far.
type Output struct {
	// Lines is its standard output.
	Lines []string
	Ended bool
	// Failure is why it ended badly, with the tail of its standard error. With
	// Refused, it is the compiler's complaint, and the program never ran.
	Failure string
	Refused bool
}

// Run starts an example in a scratch directory, with an environment that has none of the caller's secrets.
func Run(ctx context.Context, s *scene.Scene, x Example) (*Program, error) {
	home, err := os.MkdirTemp(s.Dir, "example")
	if err != nil {
		return nil, host.AsUnavailable(err)
	}
	p := &Program{Who: s.Who("program"), scene: s, home: home}
	if err := p.Restart(ctx, x); err != nil {
		return nil, err
	}
	s.Later(func(ctx context.Context) error {
		// An example that is killed stays in its group until its session times out.
		if s.OnExternalBroker() {
			_ = p.Interrupt(ctx)
		}
		if p.process != nil {
			p.process.Kill()
		}
		return nil
	})
	return p, nil
}

// Restart begins a new life, among the files that the last one left. That one must have ended.
func (p *Program) Restart(ctx context.Context, x Example) error {
	if err := x.vet(); err != nil {
		return err
	}
	cmd, err := launch{x, p.scene, p.home}.command(ctx)
	objection, rejected := errors.AsType[complaint](err)
	if err != nil && !rejected {
		return host.AsUnavailable(err)
	}
	p.life = &life{example: x}
	p.record(history.Started{})
	if rejected {
		p.end(x.rejection(string(objection)))
		return nil
	}
	// On a terminal, C and Python write each line at once. On a pipe, a program that
	// polls for ever would keep its lines in a buffer.
	terminal, stdout, err := pty.Open()
	if err != nil {
		return host.AsUnavailable(err)
	}
	defer stdout.Close()
	cmd.Stdout, p.scene.Programs = stdout, true
	crashed := make(chan struct{})
	if r := x.language().report; r.lingers {
		cmd.Stderr = &proc.Lines{Each: func(line []byte) {
			if r.begins.Match(line) && !p.interrupted.Load() && !p.died.Swap(true) {
				close(crashed)
			}
		}}
	}
	p.process, err = proc.Start("the example", cmd)
	if err != nil {
		return host.AsUnavailable(errors.Join(err, terminal.Close()))
	}
	go reap(p.process, crashed)
	go p.collect(terminal)
	return nil
}

// reap ends a process that lives on after its crash, as a JVM does while any thread is left.
func reap(process *proc.Process, crashed <-chan struct{}) {
	select {
	case <-process.Done():
	case <-crashed:
		ctx, cancel := context.WithTimeout(context.Background(), probation)
		defer cancel()
		_ = process.Await(ctx)
	}
}

func (p *Program) record(what history.What) { p.scene.Record(history.Event{Who: p.Who, What: what}) }

// printer records the lines of each write as one event.
type printer struct {
	program *Program
	lines   proc.Lines
	printed history.Printed
}

func (w *printer) Write(text []byte) (int, error) {
	defer w.flush()
	return w.lines.Write(text)
}

func (w *printer) flush() {
	if w.printed != nil {
		w.program.record(w.printed)
		w.printed = nil
	}
}

func (p *Program) collect(terminal *os.File) {
	defer terminal.Close()
	out := &printer{program: p}
	out.lines.Each = func(line []byte) { out.printed = append(out.printed, string(line)) }
	// Reading ends with an error once the last writer is gone.
	printed, _ := io.Copy(out, io.LimitReader(terminal, outputLimit+1))
	if printed > outputLimit {
		p.process.Kill()
	}
	out.lines.Flush()
	out.flush()
	<-p.process.Done()
	switch {
	case printed > outputLimit:
		text := fmt.Sprintf("the example printed more than %d MiB", outputLimit>>20)
		p.end(&history.Error{Kind: history.Broken, Text: text, Mistake: "printed more than"})
	case p.process.ExitCode() != 0 || p.died.Load():
		state, stderr := p.process.State(), p.process.Log.String()
		if p.example.language() == console {
			stderr += lastCommand(p.scene.History().Lines(p.Who))
		}
		if p.died.Load() && p.process.ExitCode() <= 0 {
			state = "an uncaught exception"
		}
		text := fmt.Sprintf("the example ended (%s)%s", state, proc.Tail("the example", p.example.digest(stderr)))
		p.end(p.example.crash(text, state, stderr))
	default:
		p.end(nil)
	}
}

func (p *Program) end(failure *history.Error) {
	p.failure.Store(failure)
	if failure != nil && (!p.interrupted.Load() || p.died.Load()) {
		p.record(*failure)
	}
	p.record(history.Stopped{})
}

// Until returns once holds is true of the history, or the program has ended.
func (p *Program) Until(ctx context.Context, holds func(history.History) bool) error {
	_, err := p.scene.Await(ctx, func(h history.History) bool { return holds(h) || !h.Running(p.Who) })
	if err != nil {
		return fmt.Errorf("the example is still running: %w%s", err, p.process.Tail())
	}
	return nil
}

// AwaitEnd returns once the program has ended.
func (p *Program) AwaitEnd(ctx context.Context) error {
	return p.Until(ctx, func(history.History) bool { return false })
}

// Watch gives a program that polls for ever the time to crash, or to print more. Nothing marks the moment
// after which it will do neither, so this is the one wait that ends by the clock.
func (p *Program) Watch(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, probation)
	defer cancel()
	_ = p.AwaitEnd(ctx)
}

// Await returns the output once enough is true of it, or the program has ended.
func (p *Program) Await(ctx context.Context, enough func(Output) bool) (output Output, err error) {
	err = p.Until(ctx, func(h history.History) bool {
		output = Output{Lines: h.Lines(p.Who), Ended: !h.Running(p.Who)}
		if failure := p.failure.Load(); failure != nil && output.Ended {
			output.Failure, output.Refused = failure.Text, failure.Kind == history.Rejected
		}
		return output.Ended || enough(output)
	})
	return output, err
}

// Interrupt sends a Ctrl-C, and waits for the end. A program that outlasts ctx is killed.
func (p *Program) Interrupt(ctx context.Context) error {
	if p.process == nil {
		return nil
	}
	if !p.process.Exited() {
		p.interrupted.Store(true)
	}
	p.process.Interrupt()
	return p.process.Await(ctx)
}

// Kill ends it at once, with all that it started, and reports whether it was still running.
func (p *Program) Kill(ctx context.Context) (running bool, err error) {
	if running = p.process != nil && !p.process.Exited(); running {
		p.interrupted.Store(true)
		p.process.Kill()
	}
	return running, p.AwaitEnd(ctx)
}
