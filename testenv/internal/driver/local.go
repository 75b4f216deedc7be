package driver

import (
	"context"
	"fmt"
	"sync"
	"sync/atomic"

	"verifydocs/internal/history"
	"verifydocs/internal/model"
)

// Ops has a consumer's or producer's function for each operation. One that buffers no events needs none for Ping.
type Ops map[Op]func(context.Context, Request) error

// Running is a consumer or producer that Go code drives.
type Running struct {
	Ops Ops
	// Kill ends it, and lets nothing more reach the broker.
	Kill func()
}

// Starter starts a consumer or a producer, whose events go to emit.
type Starter func(r Request, emit func(Event)) (Running, error)

// Library is the Go code that drives a client in each of its roles. It gives its errors a kind with [Blame].
type Library struct {
	Start, Produce Starter
	Decode         func(ctx context.Context, r Request) ([]history.Field, error)
	Defaults       func(r Request) (map[string]history.Default, error)
}

// Local serves the protocol in this process, for a Go library or a client that has a command line only.
type Local struct {
	Library
	Software []model.Software

	running sync.Map // name to Running
	closed  atomic.Bool
	// emitting is read-locked for each event, so that none is still on its way when Close returns.
	emitting sync.RWMutex
}

func (l *Local) begin(start Starter, r Request, emit func(Event)) error {
	started, err := start(r, func(e Event) {
		l.emitting.RLock()
		defer l.emitting.RUnlock()
		if l.Alive() {
			emit(e)
		}
	})
	if err == nil {
		l.running.Store(r.Consumer, started)
	}
	return err
}

func (l *Local) perform(ctx context.Context, r Request) error {
	found, _ := l.running.Load(r.Consumer)
	running, _ := found.(Running)
	if r.Op == Stop {
		l.running.Delete(r.Consumer)
	}
	if op := running.Ops[r.Op]; op != nil {
		return op(ctx, r)
	} else if r.Op != Ping {
		return Blame(history.Gap, fmt.Errorf("our %s driver cannot %s", r.Client, r.Op))
	}
	return nil
}

// Call performs the request.
func (l *Local) Call(ctx context.Context, r Request, emit func(Event)) (Event, error) {
	reply := Event{Kind: Reply}
	var err error
	switch r.Op {
	case Start:
		err = l.begin(l.Start, r, emit)
	case Produce:
		err = l.begin(l.Produce, r, emit)
	case Decode:
		reply.Fields, err = l.Decode(ctx, r)
	case Defaults:
		reply.Defaults, err = l.Defaults(r)
	case Exit: // a Go program ends without running any of its clients' code
		l.Close(ctx)
	default:
		err = l.perform(ctx, r)
	}
	switch {
	case err == nil:
		return reply, nil
	case ctx.Err() != nil:
		return reply, fmt.Errorf("%s did not finish %q: %w", r.Client, r.Op, context.Cause(ctx))
	}
	return failed(reply, err), nil
}

// Releases returns Software whatever the name, since a Local drives only one client.
func (l *Local) Releases(string) []model.Software { return l.Software }

// Tail is empty, since there is no log.
func (l *Local) Tail() string { return "" }

// Alive is true until Close.
func (l *Local) Alive() bool { return !l.closed.Load() }

// Close kills whatever still runs.
func (l *Local) Close(context.Context) {
	l.emitting.Lock()
	l.closed.Store(true)
	l.emitting.Unlock()
	for name := range l.running.Range {
		if running, found := l.running.LoadAndDelete(name); found {
			running.(Running).Kill()
		}
	}
}
