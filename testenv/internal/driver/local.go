package driver

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
)

// running is a consumer that Go code drives.
type running interface {
	commit(ctx context.Context) error
	stop(ctx context.Context) error
}

// local serves the protocol in this process, for franz-go and for kcat, which has a command line only.
type local struct {
	version   func(name string) string
	start     func(r Request, emit func(Event)) (running, error)
	consumers sync.Map // name to running
}

func (l *local) Call(ctx context.Context, r Request, emit func(Event)) (Event, error) {
	reply := Event{Kind: Reply}
	var err error
	found, _ := l.consumers.Load(r.Consumer)
	consumer, _ := found.(running)
	switch r.Op {
	case Start:
		if consumer, err = l.start(r, emit); err == nil {
			l.consumers.Store(r.Consumer, consumer)
		}
	case Commit:
		err = consumer.commit(ctx)
	case Stop:
		l.consumers.Delete(r.Consumer)
		err = consumer.stop(ctx)
	case Decode:
		reply.Fields, err = decodeWithHamba(r)
	}
	if err != nil && ctx.Err() != nil {
		return reply, fmt.Errorf("%s did not finish %q: %w", r.Client, r.Op, context.Cause(ctx))
	}
	if err != nil {
		reply.Error = err.Error()
	}
	return reply, nil
}

func (l *local) Version(name string) string { return l.version(name) }
func (l *local) Tail() string               { return "" }
func (l *local) Alive() bool                { return true }
func (l *local) Close(context.Context)      {}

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
