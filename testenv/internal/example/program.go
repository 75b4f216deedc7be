package example

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/creack/pty"

	"verifydocs/internal/blame"
	"verifydocs/internal/history"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/proc"
	"verifydocs/testenv/internal/tools"
)

const (
	// outputLimit is the most that an example may print.
	outputLimit = 4 << 20
	// Grace is how long a program that polls for ever must keep running after its last expected line.
	// It is also the time that a program gets to finish after a crash, and that its children get after its end.
	Grace = 2 * time.Second
)

// Session is what a program needs of its scenario.
type Session struct {
	*history.Log
	Host *host.Host
	// Dir is scratch space, which outlasts the program.
	Dir string
	// CAFile has the certificate that examples must trust, or is empty.
	CAFile string
	// Root gives the value of {root}.
	Root func() string
}

// Program is a running example.
type Program struct {
	// Who is its name in the history.
	Who string
	// LogTexts are what steps will look for in its standard error. A log can be endless, so the history gets only the
	// first line that has each.
	LogTexts []string

	session Session
	home    string
	*execution
}

// execution lasts from one start of a Program to its end.
type execution struct {
	example Example
	process *proc.Process
	// notes are what our hooks in the program have seen.
	notes notes
	// interrupted is set by our own Ctrl-C or kill.
	interrupted atomic.Bool
	// died is set once its standard error has reported a crash, in a language whose process may keep running then.
	died atomic.Bool
	// uncaught is the first uncaught exception that did not end it, once that is in the history.
	uncaught atomic.Pointer[history.Error]
	// failure is the error with which it ended. Unlike the history, it also has one that our Ctrl-C may have caused.
	failure atomic.Pointer[history.Error]
}

// NewProgram makes a program that has yet to start, with a scratch directory of its own. The caller closes it.
func NewProgram(s Session, who string) (*Program, error) {
	home, err := os.MkdirTemp(s.Dir, "example")
	if err != nil {
		return nil, blame.AsUnavailable(err)
	}
	return &Program{Who: who, session: s, home: home, execution: &execution{}}, nil
}

// Close kills it, if it is running.
func (p *Program) Close() {
	if p.process != nil {
		p.process.Kill()
	}
}

// Start runs an example. Any earlier execution must have ended, and its files are still in the directory.
func (p *Program) Start(ctx context.Context, x Example) error {
	if err := x.vet(); err != nil {
		return err
	}
	err := p.start(ctx, x)
	if _, broken := errors.AsType[*tools.BuildError](err); broken || err == nil {
		return err // A product that does not build is no error of the example's, so no step can expect it.
	}
	return blame.AsUnavailable(err)
}

func (p *Program) start(ctx context.Context, x Example) error {
	dir, err := os.MkdirTemp(p.session.Dir, "notes")
	if err != nil {
		return err
	}
	cmd, err := (&launch{Example: x, Session: p.session, home: p.home, notes: notes(dir)}).command(ctx)
	objection, rejected := errors.AsType[compileError](err)
	if err != nil && !rejected {
		return err
	}
	p.execution = &execution{example: x, notes: notes(dir)}
	p.record(history.Started{})
	if rejected {
		p.end(x.rejection(string(objection)), false)
		return nil
	}
	var t terminal
	if t.pty, t.tty, err = pty.Open(); err != nil {
		return err
	}
	cmd.Stdout, cmd.Env = t.tty, append(cmd.Env, "VERIFY_DOCS_TERMINAL="+t.tty.Name())
	crashed := make(chan struct{})
	format, unseen := x.language().crashes, slices.Clone(p.LogTexts)
	cmd.Stderr = &proc.Lines{Each: func(line []byte) {
		onLine := func(text string) bool { return history.HasWords(string(line), text) }
		if slices.ContainsFunc(unseen, onLine) {
			unseen = slices.DeleteFunc(unseen, onLine)
			p.record(history.Logged(line))
		}
		if format.lingers && format.begins.Match(line) && !p.interrupted.Load() && !p.died.Swap(true) {
			close(crashed)
		}
	}}
	if p.process, err = proc.Supervise("the example", cmd, Grace); err != nil {
		t.close()
		return err
	}
	go reap(p.process, crashed)
	go p.collect(t)
	return nil
}

// reap ends a process that lives on after its crash, as a JVM does while any thread is left.
func reap(process *proc.Process, crashed <-chan struct{}) {
	select {
	case <-process.Done():
	case <-crashed:
		ctx, cancel := context.WithTimeout(context.Background(), Grace)
		defer cancel()
		_ = process.Await(ctx)
	}
}

func (p *Program) record(what history.What) { p.session.Record(history.Event{Who: p.Who, What: what}) }

// collect records what the program prints, and then how it ended.
func (p *Program) collect(t terminal) {
	var following sync.WaitGroup
	following.Go(p.followNotes)
	isNoise := p.example.kcatNoise()
	whole := t.read(p.process, func(lines []string) {
		if lines = slices.DeleteFunc(lines, isNoise); len(lines) > 0 {
			p.record(history.Printed(lines))
		}
	})
	following.Wait()
	if whole {
		p.end(p.example.failure(p.outcome()))
		return
	}
	text := fmt.Sprintf("the example printed more than %d MiB", outputLimit>>20)
	p.end(&history.Error{Kind: history.Broken, Text: text, Mistake: "printed more than"}, false)
}

// followNotes records the first uncaught exception that does not end the program, as soon as it is noted.
func (p *Program) followNotes() {
	for ended := false; !ended; {
		select {
		case <-p.process.Done():
			ended = true
		case <-time.After(100 * time.Millisecond):
		}
		if failure := p.example.uncaught(p.notes); failure != nil {
			p.uncaught.Store(failure)
			p.record(*failure)
			return
		}
	}
}

func (p *Program) outcome() outcome {
	e := outcome{
		stderr: p.process.Log.String(), lines: p.session.History().Lines(p.Who), notes: p.notes, died: p.died.Load(),
	}
	if e.ended = p.process.Exited(); e.ended {
		e.status, e.state, e.signalled = p.process.ExitCode(), p.process.State(), p.process.Signalled()
	}
	return e
}

// end records the end of this execution. A failure that our own signal may have caused is no error.
func (p *Program) end(failure *history.Error, ours bool) {
	p.failure.Store(cmp.Or(p.uncaught.Load(), failure))
	if failure != nil && !ours {
		p.record(*failure)
	}
	p.record(history.Stopped{})
}

// Until returns once holds is true of the history, or the program has ended.
func (p *Program) Until(ctx context.Context, holds func(history.History) bool) error {
	_, err := p.session.Await(ctx, func(h history.History) bool { return holds(h) || !h.Running(p.Who) })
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
	watch, cancel := context.WithTimeout(ctx, Grace)
	defer cancel()
	if p.AwaitEnd(watch) == nil {
		return
	}
	// A failure that a shell has ignored is recorded only when the program ends, so end it if there is one.
	if failure, ours := p.example.failure(p.outcome()); failure != nil && !ours {
		_, _ = p.Kill(ctx)
	}
}

// LogTail is the end of its standard error, ready to append to a message.
func (p *Program) LogTail() string {
	if p.process == nil {
		return ""
	}
	return p.process.Tail()
}

// Failure is the text of the error with which the program ended, even if a step ended it. It is empty if there is none.
func (p *Program) Failure() string {
	if failure := p.failure.Load(); failure != nil {
		return failure.Text
	}
	return ""
}

// Interrupt sends a Ctrl-C, and waits for the end. A program that outlasts ctx is killed.
func (p *Program) Interrupt(ctx context.Context) error {
	if p.process == nil {
		return nil
	}
	p.interrupted.Store(true)
	p.notes.interrupt()
	p.process.Interrupt()
	return p.process.Await(ctx)
}

// Kill ends it at once, with all that it started, and reports whether it was still running.
func (p *Program) Kill(ctx context.Context) (running bool, err error) {
	if p.process != nil && !p.process.Exited() {
		p.interrupted.Store(true)
		p.process.Kill()
		running = p.process.Signalled()
	}
	return running, p.AwaitEnd(ctx)
}

// terminal is an example's standard output. On a terminal, C and Python write each line at once. On a pipe, a
// program that polls for ever would keep its lines in a buffer, and curl would show its progress.
type terminal struct{ pty, tty *os.File }

// plainOutput asks programs that see the terminal for no colours and no pager.
var plainOutput = []string{"TERM=dumb", "NO_COLOR=1", "PAGER=cat", "GIT_PAGER=cat"}

// styling is the escape sequences of programs that add them all the same: colours, cursor moves, links and titles.
var styling = regexp.MustCompile(`\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\a\x1b]*(?:\a|\x1b\\)|\(B)`)

func (t terminal) close() { _, _ = t.pty.Close(), t.tty.Close() }

// read passes on the lines of each write, until the process is done. If the output exceeds outputLimit, it kills the
// process and returns false.
func (t terminal) read(process *proc.Process, printed func(lines []string)) (whole bool) {
	defer t.close()
	// A process that could not be killed may hold the terminal open, so the end of the output is marked.
	end := rand.Text()
	go func() {
		<-process.Done()
		_, _ = t.tty.WriteString(end + "\n")
	}()
	var lines []string
	ended := false
	splitter := proc.Lines{Each: func(raw []byte) {
		line, _, isLast := strings.Cut(string(raw), end)
		if line = styling.ReplaceAllString(line, ""); !ended && (line != "" || !isLast) {
			lines = append(lines, line)
		}
		ended = ended || isLast
	}}
	buffer := make([]byte, 32<<10)
	for total := 0; !ended; lines = nil {
		n, err := t.pty.Read(buffer)
		if total += n; total > outputLimit+len(end+"\r\n") {
			process.Kill()
			return false
		}
		_, _ = splitter.Write(buffer[:n])
		if lines != nil {
			printed(lines)
		}
		ended = ended || err != nil
	}
	<-process.Done()
	return true
}
