package driver

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"sync"
	"sync/atomic"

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

	writing sync.Mutex
	stdin   io.WriteCloser

	replies   sync.Map // request id to chan Event
	listeners sync.Map // consumer name to func(Event)
}

// Spawn starts a driver process and waits until it is ready. Without stop, Close kills it.
func Spawn(ctx context.Context, name string, cmd *exec.Cmd, stop Stopper) (Driver, error) {
	c := &child{stop: stop, ready: make(chan struct{})}
	var err error
	if c.stdin, err = cmd.StdinPipe(); err != nil {
		return nil, err
	}
	cmd.Stdout = &proc.Lines{Each: c.receive}
	if c.process, err = proc.Start("the "+name+" driver", cmd); err != nil {
		return nil, err
	}
	select {
	case <-c.ready:
	case <-c.process.Done():
		return nil, c.process.Death()
	case <-ctx.Done():
		c.process.Kill()
		return nil, fmt.Errorf("%s did not start: %w%s", c.process.Name, context.Cause(ctx), c.Tail())
	}
	go func() {
		<-c.process.Done()
		for _, emit := range c.listeners.Range {
			emit.(func(Event))(failed(Event{Kind: Error}, c.process.Death()))
		}
	}()
	return c, nil
}

func (c *child) receive(line []byte) {
	var e Event
	if json.Unmarshal(line, &e) != nil {
		return // A JVM can print a notice before the driver takes standard output over.
	}
	switch e.Kind {
	case Ready:
		c.hello = e
		close(c.ready)
	case Reply:
		if reply, ok := c.replies.Load(e.ID); ok {
			reply.(chan Event) <- e
		}
	default:
		if emit, ok := c.listeners.Load(e.Consumer); ok {
			emit.(func(Event))(e)
		}
	}
}

func (c *child) Call(ctx context.Context, r Request, emit func(Event)) (Event, error) {
	r.ID = c.lastID.Add(1)
	reply := make(chan Event, 1)
	c.replies.Store(r.ID, reply)
	defer c.replies.Delete(r.ID)
	switch r.Op {
	case Start, Produce:
		c.listeners.Store(r.Consumer, emit)
	case Stop:
		defer c.listeners.Delete(r.Consumer)
	}
	// The write has its own goroutine because it blocks when the driver hangs. It fails only when the driver is dead,
	// which the select below notices.
	go func() {
		c.writing.Lock()
		defer c.writing.Unlock()
		_ = json.NewEncoder(c.stdin).Encode(r)
	}()
	select {
	case e := <-reply:
		if (r.Op == Start || r.Op == Produce) && e.Error != "" {
			c.listeners.Delete(r.Consumer)
		}
		return e, nil
	case <-c.process.Done():
		if len(reply) > 0 {
			return <-reply, nil
		}
		return Event{}, c.process.Death()
	case <-ctx.Done():
		return Event{}, fmt.Errorf("%s did not answer %q: %w%s", c.process.Name, r.Op, context.Cause(ctx), c.Tail())
	}
}

func (c *child) Releases(name string) []model.Software {
	return []model.Software{{Name: name, Version: cmp.Or(c.hello.Versions[name], c.hello.Version)}}
}

func (c *child) Tail() string { return c.process.Tail() }

func (c *child) Alive() bool { return !c.process.Exited() }

func (c *child) Close(ctx context.Context) {
	if c.stop != nil {
		c.stop(ctx, c.process, func() { _ = c.stdin.Close() })
	}
	c.process.Kill()
}
