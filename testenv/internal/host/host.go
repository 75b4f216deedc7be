// Package host starts each part of a run once, shares it between scenarios, and stops it at the end.
// A part is a broker, a driver, a download or a compiled example.
package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"verifydocs/testenv/internal/proc"
	"verifydocs/testenv/internal/tools"
)

// startLimit is how long a part may take to become ready, downloads apart. It leaves room for Spark's first
// start, on two cores that every other client is using too.
const startLimit = 5 * time.Minute

// Host is safe for concurrent use.
type Host struct {
	tools.Box
	// ctx ends at Shutdown.
	ctx    context.Context
	cancel context.CancelFunc

	mu       sync.Mutex
	slots    map[string]*slot
	startups []Startup
	root     string
	sweeper  *proc.Guard
}

// Startup is the time that a part took to become ready.
type Startup struct {
	Name string
	Took time.Duration
}

// New returns a Host that has started nothing yet. drivers holds their sources and pins, and progress may be nil.
func New(drivers fs.FS, progress func(line string)) *Host {
	h := &Host{slots: map[string]*slot{}}
	h.Box = tools.Box{Files: drivers, Notify: func(format string, args ...any) {
		if progress != nil {
			progress(fmt.Sprintf(format, args...))
		}
	}}
	h.ctx, h.cancel = context.WithCancel(context.Background())
	return h
}

// Part is a value that runs, and so can die and must be stopped.
type Part interface {
	Alive() bool
	Close(context.Context)
}

// slot is the outcome of one start, which may be read once ready is closed.
type slot struct {
	ready chan struct{}
	value any
	err   error
}

// part is the Part that has started in the slot, or nil. The slot may be nil.
func (s *slot) part() Part {
	if s == nil {
		return nil
	}
	select {
	case <-s.ready:
		part, _ := s.value.(Part)
		return part
	default:
		return nil
	}
}

// Once returns the value that is stored under name. It calls get if there is none yet, or if the value is a Part that
// has died. An error is stored too, so that later callers fail at once. ctx ends only this caller's wait: get goes on
// until the Host shuts down, since other scenarios may need its result.
func Once[T any](ctx context.Context, h *Host, name string, get func(context.Context) (T, error)) (T, error) {
	h.mu.Lock()
	s := h.slots[name]
	if old := s.part(); s == nil || old != nil && !old.Alive() {
		s = &slot{ready: make(chan struct{})}
		h.slots[name] = s
		go func() {
			defer close(s.ready)
			if old != nil {
				old.Close(AtOnce())
			}
			if s.value, s.err = get(h.ctx); s.err != nil {
				s.value = nil
			}
		}()
	}
	h.mu.Unlock()
	select {
	case <-s.ready:
		value, _ := s.value.(T)
		return value, s.err
	case <-ctx.Done():
		var none T
		return none, context.Cause(ctx)
	}
}

// OwnPart begins the name of each part that runs the repository's own code.
const OwnPart = "own "

// ForgetProduct drops all that may have come from the repository's sources, so that [Once] gets it anew. That is
// everything but our own brokers and drivers, which stay up. Nothing may be in use.
func (h *Host) ForgetProduct() {
	h.mu.Lock()
	slots := maps.Clone(h.slots)
	maps.DeleteFunc(slots, func(name string, s *slot) bool { return s.part() != nil && !strings.HasPrefix(name, OwnPart) })
	maps.DeleteFunc(h.slots, func(name string, _ *slot) bool { return slots[name] != nil })
	h.mu.Unlock()
	closeAll(AtOnce(), slots)
}

func closeAll(ctx context.Context, slots map[string]*slot) {
	var closing sync.WaitGroup
	for _, s := range slots {
		closing.Go(func() {
			if <-s.ready; s.part() != nil {
				s.part().Close(ctx)
			}
		})
	}
	closing.Wait()
}

// Launch is Timed for a process, which gets a directory of its own.
func Launch[T any](
	ctx context.Context, h *Host, name string, start func(ctx context.Context, dir string) (T, error),
) (T, error) {
	dir, err := h.Scratch("part")
	if err != nil {
		var none T
		return none, err
	}
	return Timed(ctx, h, name, func(ctx context.Context) (T, error) { return start(ctx, dir) })
}

// Timed starts a part within startLimit, and records how long that took.
func Timed[T any](ctx context.Context, h *Host, name string, start func(context.Context) (T, error)) (T, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, startLimit, fmt.Errorf("not ready after %s", startLimit))
	defer cancel()
	began := time.Now()
	started, err := start(ctx)
	if err == nil {
		h.mu.Lock()
		h.startups = append(h.startups, Startup{name, time.Since(began)})
		h.mu.Unlock()
	}
	return started, err
}

// Scratch makes a directory that is removed when the Host shuts down, or when this process is killed.
func (h *Host) Scratch(prefix string) (string, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.root == "" {
		dir, err := os.MkdirTemp("", "verify-docs-")
		if err != nil {
			return "", err
		}
		// Children that are being killed at the same moment can still add a file, hence the second pass.
		h.sweeper, err = proc.NewGuard(`rm -rf -- "$1" || rm -rf -- "$1"`, dir)
		if err != nil {
			return "", errors.Join(err, os.Remove(dir))
		}
		h.root = dir
	}
	return os.MkdirTemp(h.root, prefix)
}

// VersionOf checks a program once, and gives its version.
func (h *Host) VersionOf(ctx context.Context, p tools.Program) (string, error) {
	return Once(ctx, h, "program "+p.Name, p.Check)
}

// Require returns the first missing program's *blame.Unavailable.
func (h *Host) Require(ctx context.Context, programs ...tools.Program) error {
	for _, p := range programs {
		if _, err := h.VersionOf(ctx, p); err != nil {
			return err
		}
	}
	return nil
}

// Venv is the Python environment with our pinned packages, and these.
func (h *Host) Venv(ctx context.Context, packages ...string) (tools.Venv, error) {
	return Once(ctx, h, fmt.Sprint("venv ", packages), func(ctx context.Context) (tools.Venv, error) {
		return h.Box.Venv(ctx, packages...)
	})
}

// NodeModules is an installation of these npm packages.
func (h *Host) NodeModules(ctx context.Context, packages ...string) (tools.NodeModules, error) {
	return Once(ctx, h, fmt.Sprint("npm ", packages), func(ctx context.Context) (tools.NodeModules, error) {
		return h.Box.NodeModules(ctx, packages...)
	})
}

// Driver is a JVM client's driver, compiled once for the client and for the examples that share its classes.
func (h *Host) Driver(ctx context.Context, app tools.JavaApp) (tools.Built, error) {
	return Once(ctx, h, "build "+app.Name, func(ctx context.Context) (tools.Built, error) { return h.Build(ctx, app) })
}

// Unpack writes one of the drivers' files into dir.
func (h *Host) Unpack(name, dir string) (string, error) {
	source, err := fs.ReadFile(h.Files, name)
	if err != nil {
		return "", err
	}
	path := filepath.Join(dir, filepath.Base(name))
	return path, os.WriteFile(path, source, 0o644)
}

// Startups lists the parts that have started, the slowest first.
func (h *Host) Startups() []Startup {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.SortedFunc(slices.Values(h.startups), func(a, b Startup) int { return cmp.Compare(b.Took, a.Took) })
}

// Shutdown stops every part. While ctx lasts, they may finish work that speeds up the next run.
func (h *Host) Shutdown(ctx context.Context) {
	h.cancel()
	h.mu.Lock()
	slots := h.slots
	h.slots = map[string]*slot{}
	h.mu.Unlock()
	closeAll(ctx, slots)
	if h.sweeper != nil {
		h.sweeper.Release()
	}
}

// AtOnce is a context that has ended, for closing a part with no grace.
func AtOnce() context.Context {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	return ctx
}
