package driver

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"sync"
	"sync/atomic"

	"verifydocs/internal/blame"
	"verifydocs/internal/model"
	"verifydocs/testenv/internal/proc"
)

// Stopper ends a driver's process gracefully. closeStdin tells the driver to exit.
type Stopper func(ctx context.Context, p *proc.Process, closeStdin func())

// child is a driver in another process.
type child struct {
	process *proc.Process
	stop    Stopper
	hello   Event
	ready   chan struct{}
	lastID  atomic.Int64

	stdin    io.WriteCloser
	requests chan Request

	replies   sync.Map // request id to chan Event
	listeners sync.Map // consumer name to func(Event)

	// ending is set once we have told it to end. fault is the first thing that it did wrong before that.
	ending atomic.Bool
	fault  atomic.Pointer[error]
	// faulted is closed when there is a fault, for which the process is killed.
	faulted chan struct{}
}

func newChild(stop Stopper) *child {
	return &child{stop: stop, ready: make(chan struct{}), requests: make(chan Request), faulted: make(chan struct{})}
}

// Spawn starts one of our own drivers and waits until it is ready. Without stop, Close kills it.
func Spawn(ctx context.Context, name string, cmd *exec.Cmd, stop Stopper) (Driver, error) {
	c := newChild(stop)
	cmd.Stdout = &proc.Lines{Each: func(line []byte) {
		// A JVM can print a notice before the driver takes standard output over.
		if e := (Event{}); json.Unmarshal(line, &e) == nil {
			c.receive(e)
		}
	}}
	if err := c.start(name, cmd, proc.Start); err != nil {
		return nil, err
	}
	if err := c.awaitReady(ctx); err != nil {
		return nil, err
	}
	return c, nil
}

func (c *child) start(name string, cmd *exec.Cmd, start func(string, *exec.Cmd) (*proc.Process, error)) (err error) {
	if c.stdin, err = cmd.StdinPipe(); err != nil {
		return err
	}
	if c.process, err = start("the "+name+" driver", cmd); err != nil {
		return err
	}
	go c.write()
	go func() {
		select {
		case <-c.faulted:
			c.process.Kill()
		case <-c.process.Done():
		}
		for _, emit := range c.listeners.Range {
			emit.(func(Event))(failed(Event{Kind: Error}, c.death()))
		}
	}()
	return nil
}

func (c *child) awaitReady(ctx context.Context) error {
	select {
	case <-c.ready:
		return nil
	case <-c.process.Done():
		return c.death()
	case <-ctx.Done():
		c.process.Kill()
		return fmt.Errorf("%s did not start: %w%s", c.process.Name, context.Cause(ctx), c.Tail())
	}
}

// write sends the requests in order. It has its own goroutine because it blocks when the driver hangs. A write fails
// only when the driver is dead, which Call notices.
func (c *child) write() {
	for encoder := json.NewEncoder(c.stdin); ; {
		select {
		case r := <-c.requests:
			_ = encoder.Encode(r)
		case <-c.process.Done():
			return
		}
	}
}

// condemn has the driver killed. The reason completes a sentence whose subject is the driver.
func (c *child) condemn(reason error) {
	if c.fault.CompareAndSwap(nil, &reason) {
		close(c.faulted)
	}
}

// cause says why the process has ended.
func (c *child) cause() string {
	if fault := c.fault.Load(); fault != nil {
		return c.process.Name + " " + (*fault).Error()
	}
	return fmt.Sprintf("%s ended (%s)", c.process.Name, c.process.State())
}

func (c *child) death() error { return errors.New(c.cause() + c.Tail()) }

func (c *child) receive(e Event) {
	switch e.Kind {
	case Ready:
		if c.hello.Kind != "" {
			c.condemn(errors.New("said that it was ready a second time"))
		} else {
			c.hello = e
			close(c.ready)
		}
	case Reply:
		if reply, ok := c.replies.LoadAndDelete(e.ID); ok {
			reply.(chan Event) <- e
		}
	default:
		if emit, ok := c.listeners.Load(e.Consumer); ok {
			emit.(func(Event))(e)
		}
	}
}

// ignore is the listener of a consumer or producer that has ended, whose last events may still be on their way.
func ignore(Event) {}

func (c *child) Call(ctx context.Context, r Request, emit func(Event)) (Event, error) {
	r.ID = c.lastID.Add(1)
	reply := make(chan Event, 1)
	c.replies.Store(r.ID, reply)
	defer c.replies.Delete(r.ID)
	switch r.Op {
	case Start, Produce:
		c.listeners.Store(r.Consumer, emit)
	case Stop:
		defer c.listeners.Store(r.Consumer, ignore)
	}
	for requests := c.requests; ; requests = nil {
		select {
		case requests <- r:
		case e := <-reply:
			if (r.Op == Start || r.Op == Produce) && e.Error != "" {
				c.listeners.Store(r.Consumer, ignore)
			}
			if r.Op == Exit {
				c.ending.Store(true)
			}
			return e, nil
		case <-c.process.Done():
			if len(reply) == 0 {
				return Event{}, c.death()
			}
		case <-ctx.Done():
			late := fmt.Errorf("did not answer %q: %w", r.Op, context.Cause(ctx))
			if errors.Is(late, blame.ErrTimeout) { // it is killed, so that the next scenario gets a new one
				c.condemn(late)
			}
			return Event{}, fmt.Errorf("%s %w%s", c.process.Name, late, c.Tail())
		}
	}
}

func (c *child) Releases(name string) []model.Software {
	return []model.Software{{Name: name, Version: cmp.Or(c.hello.Versions[name], c.hello.Version)}}
}

func (c *child) Tail() string { return c.process.Tail() }

func (c *child) Alive() bool { return !c.process.Exited() && c.fault.Load() == nil }

func (c *child) Close(ctx context.Context) {
	if c.Alive() {
		c.ending.Store(true)
	}
	if c.stop != nil {
		c.stop(ctx, c.process, func() { _ = c.stdin.Close() })
	}
	c.process.Kill()
}
