// Package testenv is what scenarios run on: a Kafka broker, the Dekaf model, real clients and code examples.
// It knows no Gherkin and judges nothing. This package is the front door, and the work is done behind it.
//
// An [Env] starts each part on first use, on loopback, and shares it. A [Session] is one scenario's private
// topics, groups and consumers, with the history of what they did.
//
// Errors say who is to blame. An [Unavailable] means the machine or one of our drivers, and the scenario
// counts as not run. A [Misuse] means the caller. A client's own errors are not returned, but recorded.
package testenv

import (
	"context"
	"embed"
	"io/fs"
	"sync"

	"golang.org/x/sync/semaphore"

	"verifydocs/testenv/internal/broker"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/servers"
)

//go:embed all:drivers
var embedded embed.FS

type (
	// Options say what an Env runs on. The zero value chooses a broker by itself.
	Options = servers.Options
	// Unavailable says why something could not run, and which command would let it.
	Unavailable = host.Unavailable
	// Misuse is a request that makes no sense, such as one for a partition that is not there.
	Misuse = host.Misuse
	// Left is an error of Session.Close, which names what stays on a broker that outlasts the run.
	Left = broker.Left
	// Startup is the time that a part took to become ready.
	Startup = host.Startup
)

// ErrTimeout marks a consumer or example that was still short of its goal at the deadline.
var ErrTimeout = host.ErrTimeout

// Env is the brokers and client processes of one run. It is safe for concurrent use.
type Env struct {
	host    *host.Host
	servers *servers.Servers
	// serial is held by the scenario whose client runs one consumer at a time.
	serial chan struct{}
	// turns has a *semaphore.Weighted for each Pace.
	turns sync.Map
}

// New returns an Env that has started nothing yet.
func New(options Options) *Env {
	drivers, _ := fs.Sub(embedded, "drivers")
	h := host.New(drivers, options.Progress)
	h.With = options.With
	return &Env{host: h, servers: &servers.Servers{Host: h, Options: options}, serial: make(chan struct{}, 1)}
}

// Acquire waits until fewer than Pace().Workers scenarios of that pace hold a turn, and takes one.
// The caller releases it once the scenario's session is closed.
func (e *Env) Acquire(ctx context.Context, needs Needs) (release func(), err error) {
	pace := needs.Pace()
	stored, _ := e.turns.LoadOrStore(pace, semaphore.NewWeighted(int64(pace.Workers)))
	turns := stored.(*semaphore.Weighted)
	if turns.Acquire(ctx, 1) != nil {
		return nil, host.AsUnavailable(context.Cause(ctx))
	}
	return sync.OnceFunc(func() { turns.Release(1) }), nil
}

// Fallback says why the embedded broker stood in for a real one that nobody asked to replace, or is nil.
func (e *Env) Fallback() *Unavailable { return e.servers.Fallback() }

// Python is the interpreter of the private environment that holds confluent-kafka and fastavro.
func (e *Env) Python(ctx context.Context) (string, error) {
	venv, err := e.host.Venv(ctx)
	if err != nil {
		return "", host.AsUnavailable(err)
	}
	return venv.Python(), nil
}

// Startups lists the parts that have started, the slowest first.
func (e *Env) Startups() []Startup { return e.host.Startups() }

// Close stops everything at once.
func (e *Env) Close() { e.Shutdown(host.AtOnce()) }

// Shutdown stops everything. While ctx lasts, a JVM that ran for the first time
// may save the archive of classes that shortens its later starts.
func (e *Env) Shutdown(ctx context.Context) { e.host.Shutdown(ctx) }
