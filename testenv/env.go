// Package testenv is what scenarios run on: a Kafka broker, the Dekaf model, real clients and code examples.
// It knows no Gherkin and judges nothing.
//
// A godog suite of your own needs only [New], [Options] and [Env.Close]:
//
//	env := testenv.New(testenv.Options{Kafka: "embedded"})
//	defer env.Close()
//	suite := godog.TestSuite{
//		ScenarioInitializer: func(sc *godog.ScenarioContext) { steps.Register(sc, env) },
//		Options:             &godog.Options{Paths: []string{"features"}, Format: "pretty", Strict: true},
//	}
//
// The rest is exported for package steps and the verify-docs command.
//
// An [Env] starts each part on first use, on loopback, and shares it. A [Session] is one scenario's private
// topics, groups and consumers, with the history of what they did. An action does not wait for earlier ones:
// its caller first lets the session come to rest, with [Session.Settle].
//
// A returned error means that the scenario could not go on, and its type says who is to blame.
// A client's own errors go into the history.
package testenv

import (
	"context"
	"embed"
	"io/fs"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/semaphore"

	"verifydocs/internal/blame"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
)

//go:embed all:drivers
var embedded embed.FS

// Env is the brokers and client processes of one run. It is safe for concurrent use.
type Env struct {
	options Options
	host    *host.Host
	// fallback is why the embedded broker was started in place of a real one.
	fallback atomic.Pointer[blame.Unavailable]
	// semaphores has a *semaphore.Weighted for each Pace.
	semaphores sync.Map
	// others counts the open sessions that have no brokers of their own.
	others atomic.Int32
	// lent says which clusters a session has.
	lent [clusters]atomic.Bool
	// wrapDriver, if set, stands between each consumer or producer and its driver. Tests delay events with it.
	wrapDriver func(context.Context, driver.Driver) driver.Driver
}

// New returns an Env that has started nothing yet. Share one among all scenarios, and close it after the last.
// If the options are not valid, each scenario fails and says why.
func New(options Options) *Env {
	drivers, _ := fs.Sub(embedded, "drivers")
	h := host.New(drivers, options.Progress)
	h.With, h.Product = options.With, options.product()
	return &Env{options: options, host: h}
}

// Acquire limits how many scenarios with the same Pace run at once. It waits until fewer than Pace().Workers do. The
// caller calls release once the scenario's session is closed.
func (e *Env) Acquire(ctx context.Context, needs Needs) (release func(), err error) {
	return e.acquire(ctx, needs.Pace())
}

func (e *Env) acquire(ctx context.Context, pace Pace) (release func(), err error) {
	stored, _ := e.semaphores.LoadOrStore(pace, semaphore.NewWeighted(int64(pace.Workers)))
	workers := stored.(*semaphore.Weighted)
	if workers.Acquire(ctx, 1) != nil {
		return nil, blame.AsUnavailable(context.Cause(ctx))
	}
	return sync.OnceFunc(func() { workers.Release(1) }), nil
}

// Fallback says why "auto" could start no real Kafka and used the embedded broker. It is nil if that has not happened.
func (e *Env) Fallback() *blame.Unavailable { return e.fallback.Load() }

// Python is the interpreter of the private environment that holds confluent-kafka and fastavro.
func (e *Env) Python(ctx context.Context) (string, error) {
	venv, err := e.host.Venv(ctx)
	if err != nil {
		return "", blame.AsUnavailable(err)
	}
	return venv.Python(), nil
}

// Startups lists the parts that have started, the slowest first.
func (e *Env) Startups() []host.Startup { return e.host.Startups() }

// Close stops every broker and client at once, and removes their files. The Env cannot be used again.
func (e *Env) Close() { e.Shutdown(host.AtOnce()) }

// Shutdown stops everything. While ctx lasts, a JVM that ran for the first time
// may save the archive of classes that shortens its later starts.
func (e *Env) Shutdown(ctx context.Context) { e.host.Shutdown(ctx) }

// ForgetProduct stops what was started from the repository's own sources, and drops what was built from them.
func (e *Env) ForgetProduct() { e.host.ForgetProduct() }
