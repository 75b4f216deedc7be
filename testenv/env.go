// Package testenv is what scenarios run on: a Kafka broker, the Dekaf model, real
// clients and code examples. It knows no Gherkin and judges nothing.
//
// An [Env] starts each part on first use, on loopback, and shares it. A [Session] is
// one scenario's private topics, groups and consumers. When a part cannot be had,
// Open returns an [Unavailable], and the scenario counts as not run.
package testenv

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"sync"
	"time"

	"verifydocs/testenv/internal/proc"
	"verifydocs/testenv/internal/tools"
)

//go:embed all:drivers
var embedded embed.FS

// startLimit is how long a part may take to become ready, downloads apart.
const startLimit = 3 * time.Minute

// Unavailable says why something could not run, and which command would let it.
type Unavailable struct{ Reason, Remedy string }

func (u *Unavailable) Error() string { return u.Reason }

func unavailable(err error) *Unavailable {
	if u, ok := errors.AsType[*Unavailable](err); ok {
		return u
	}
	if missing, ok := errors.AsType[*tools.Missing](err); ok {
		return &Unavailable{missing.Reason, missing.Remedy}
	}
	return &Unavailable{Reason: err.Error()}
}

// Startup is the time that a part took to become ready.
type Startup struct {
	Name string
	Took time.Duration
}

// Env is the brokers and client processes of one run. It is safe for concurrent use.
type Env struct {
	options Options
	box     tools.Box
	life    context.Context
	end     context.CancelFunc
	// stream is held by the scenario that runs a DStream, since a JVM runs one at a time.
	stream chan struct{}

	mu       sync.Mutex
	slots    map[string]*slot
	startups []Startup
	// noRealKafka is why auto fell back to the embedded broker.
	noRealKafka *Unavailable
	root        string
	sweeper     *proc.Guard
}

// part is something that an Env starts once and shares.
type part interface {
	Alive() bool
	Close(context.Context)
}

type slot struct {
	ready chan struct{}
	part  part
	err   error
}

// fixed is a part that is only a value.
type fixed[T any] struct{ value T }

func (fixed[T]) Alive() bool           { return true }
func (fixed[T]) Close(context.Context) {}

// New returns an Env that has started nothing yet.
func New(options Options) *Env {
	files, _ := fs.Sub(embedded, "drivers")
	e := &Env{options: options, slots: map[string]*slot{}, stream: make(chan struct{}, 1)}
	e.box = tools.Box{Files: files, Notify: e.notify}
	e.life, e.end = context.WithCancel(context.Background())
	return e
}

func (e *Env) notify(format string, args ...any) {
	if e.options.Progress != nil {
		e.options.Progress(fmt.Sprintf(format, args...))
	}
}

// shared returns the part of this name, starting it if it never ran or has died.
// A failed start is remembered, so it is paid for once.
func shared[T part](ctx context.Context, e *Env, name string, start func(context.Context) (T, error)) (T, error) {
	e.mu.Lock()
	s := e.slots[name]
	if dead := s.dead(); s == nil || dead != nil {
		s = &slot{ready: make(chan struct{})}
		e.slots[name] = s
		go func() {
			defer close(s.ready)
			if dead != nil {
				dead.Close(ended())
			}
			if started, err := start(e.life); err != nil {
				s.err = err
			} else {
				s.part = started
			}
		}()
	}
	e.mu.Unlock()
	var none T
	select {
	case <-s.ready:
	case <-ctx.Done():
		return none, context.Cause(ctx)
	}
	if s.err != nil {
		return none, s.err
	}
	return s.part.(T), nil
}

func (s *slot) dead() part {
	if s == nil {
		return nil
	}
	select {
	case <-s.ready:
		if s.part != nil && !s.part.Alive() {
			return s.part
		}
	default:
	}
	return nil
}

// once is shared for a plain value.
func once[T any](ctx context.Context, e *Env, name string, get func(context.Context) (T, error)) (T, error) {
	got, err := shared(ctx, e, name, func(ctx context.Context) (fixed[T], error) {
		value, err := get(ctx)
		return fixed[T]{value}, err
	})
	return got.value, err
}

// launch starts a process in a directory of its own, within startLimit, and records how long that took.
func launch[T any](ctx context.Context, e *Env, name string, start func(ctx context.Context, dir string) (T, error)) (started T, err error) {
	dir, err := e.scratch("part")
	if err != nil {
		return started, err
	}
	ctx, cancel := context.WithTimeoutCause(ctx, startLimit, fmt.Errorf("not ready after %s", startLimit))
	defer cancel()
	began := time.Now()
	if started, err = start(ctx, dir); err == nil {
		e.mu.Lock()
		e.startups = append(e.startups, Startup{name, time.Since(began)})
		e.mu.Unlock()
	}
	return started, err
}

// scratch makes a directory that goes when the Env closes, or when this process is killed.
func (e *Env) scratch(prefix string) (dir string, err error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.root == "" {
		if dir, err = os.MkdirTemp("", "verify-docs-"); err != nil {
			return "", err
		}
		// Children that are being killed at the same moment can still add a file, hence the second pass.
		if e.sweeper, err = proc.NewGuard(`rm -rf -- "$1" || rm -rf -- "$1"`, dir); err != nil {
			return "", errors.Join(err, os.Remove(dir))
		}
		e.root = dir
	}
	return os.MkdirTemp(e.root, prefix)
}

// Startups lists the parts that have started, the slowest first.
func (e *Env) Startups() []Startup {
	e.mu.Lock()
	defer e.mu.Unlock()
	return slices.SortedFunc(slices.Values(e.startups), func(a, b Startup) int { return cmp.Compare(b.Took, a.Took) })
}

// Close stops everything at once.
func (e *Env) Close() { e.Shutdown(ended()) }

// Shutdown stops everything. While ctx lasts, a JVM that ran for the first time
// may save the archive of classes that shortens its later starts.
func (e *Env) Shutdown(ctx context.Context) {
	e.end()
	e.mu.Lock()
	slots := e.slots
	e.slots = map[string]*slot{}
	e.mu.Unlock()
	var closing sync.WaitGroup
	for _, s := range slots {
		closing.Go(func() {
			if <-s.ready; s.part != nil {
				s.part.Close(ctx)
			}
		})
	}
	closing.Wait()
	if e.sweeper != nil {
		e.sweeper.Release()
	}
}

func ended() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}
