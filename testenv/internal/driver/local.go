package driver

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"verifydocs/internal/history"
)

// Op carries out one request.
type Op func(context.Context, Request) error

// Running is a consumer or producer that Go code drives.
type Running struct {
	// Ops has what it does for each operation. Without Ping, all that it sees is reported at once.
	Ops map[string]Op
	// Kill ends it, and lets nothing more reach the broker.
	Kill func()
}

// Starter starts a consumer or a producer, whose events go to emit.
type Starter func(r Request, emit func(Event)) (Running, error)

// Local serves the protocol in this process, for a Go library or a client that has a command line only.
// Its functions vouch for their errors with [Blame].
type Local struct {
	Release        string
	Start, Produce Starter
	Decode         func(ctx context.Context, r Request) ([]history.Field, error)

	running sync.Map // name to Running
	closed  atomic.Bool
}

func (l *Local) begin(start Starter, r Request, emit func(Event)) error {
	started, err := start(r, func(e Event) {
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

// Version is the Release.
func (l *Local) Version(string) string { return l.Release }

// Tail is empty, since there is no log.
func (l *Local) Tail() string { return "" }

// Alive is true until Close.
func (l *Local) Alive() bool { return !l.closed.Load() }

// Close kills whatever still runs.
func (l *Local) Close(context.Context) {
	l.closed.Store(true)
	for name := range l.running.Range {
		if running, found := l.running.LoadAndDelete(name); found {
			running.(Running).Kill()
		}
	}
}

// ModuleVersion is the version of a Go module that is linked into this program.
func ModuleVersion(path string) string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range info.Deps {
			if module.Path == path {
				return module.Version[1:]
			}
		}
	}
	return "unknown"
}
