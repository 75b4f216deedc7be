package testenv

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"

	"verifydocs/internal/blame"
	"verifydocs/internal/history"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
)

// instance is a consumer or a producer from one start to its end. It writes what its driver reports into the history.
type instance struct {
	who    string
	topic  *Topic
	client Client
	driver driver.Driver
	// name identifies it to its driver. ownDriver says that the driver is not shared, and so may be killed.
	name      string
	ownDriver bool
	// ended is set once it has ended, or just before its driver is told to exit.
	ended atomic.Bool
	// settings are the names of the settings that the scenario gave it. They go into the history with each error.
	settings []string
}

func (s *Session) driverOf(c Client) (driver.Driver, error) {
	if d := s.drivers[c.Word]; d != nil {
		return d, nil
	}
	return nil, blame.Misused("the client %q needs a session that was opened with it in Needs.Clients", c.Word)
}

// newInstance uses the session's shared driver for the client. With ownDriver, it starts another, which ends with the
// instance.
func (t *Topic) newInstance(ctx context.Context, who string, spec ConsumerSpec, ownDriver bool) (*instance, error) {
	s := t.session
	d, err := s.driverOf(spec.Client)
	if ownDriver && err == nil {
		d, err = s.startAlone(ctx, spec.Client)
	}
	if err != nil {
		return nil, err
	}
	if s.env.wrapDriver != nil {
		d = s.env.wrapDriver(ctx, d)
	}
	in := &instance{who: who, topic: t, client: spec.Client, driver: d, name: s.privateName(), ownDriver: ownDriver}
	s.instances, s.stops = append(s.instances, in), append(s.stops, in.close)
	s.clients = append(s.clients, spec.Software(d))
	s.notePresets(spec.Presets())
	return in, nil
}

func (in *instance) record(what history.What) {
	in.topic.session.Record(history.Event{Who: in.who, Topic: in.topic.Name, What: what})
}

// start sends the request that starts the client, and passes its events other than errors to observe. If the client
// refuses to start, the instance ends at once, with the error in the history.
func (in *instance) start(ctx context.Context, r driver.Request, observe func(driver.Event)) error {
	r.Consumer, r.Topic, in.settings = in.name, in.topic.Name, slices.Collect(maps.Keys(r.Settings))
	reply, err := in.driver.Call(ctx, r, func(e driver.Event) {
		if e.Kind != driver.Error {
			observe(e)
		} else if !in.ended.Load() || e.Blame != history.Harness {
			in.fail(e.Failure())
		}
	})
	if err != nil {
		return in.unanswered(err)
	}
	if reply.Error != "" {
		if reply.Blame == history.Own { // A client that has done no work yet can only be rejecting its settings.
			reply.Blame = history.Rejected
		}
		in.fail(reply.Failure())
		in.end(history.Stopped{})
	}
	return nil
}

func (in *instance) fail(failure history.Error) {
	failure.Input = in.settings
	in.record(failure)
}

func (in *instance) end(how history.Stopped) {
	in.ended.Store(true)
	if in.ownDriver {
		in.driver.Close(host.AtOnce())
	}
	in.record(how)
}

// unanswered blames the machine for a request that the driver did not answer. A driver that hangs is killed, so that
// the next scenario gets a new one.
func (in *instance) unanswered(err error) error {
	if errors.Is(err, blame.ErrTimeout) {
		in.record(history.Error{Kind: history.Harness, Text: err.Error()})
		in.driver.Close(host.AtOnce())
	}
	return blame.AsUnavailable(err)
}

// ask sends a request, unless the instance has ended, and reports whether the client did as it was asked.
// The client's own error goes into the history, where a step may expect it.
func (in *instance) ask(ctx context.Context, r driver.Request) (done bool, err error) {
	if in.ended.Load() {
		return false, nil
	}
	r.Consumer, r.Client = in.name, in.client.Name
	reply, err := in.driver.Call(ctx, r, nil)
	if err != nil {
		return false, in.unanswered(err)
	}
	if reply.Error != "" {
		failure := reply.Failure()
		failure.Text, failure.Words, failure.ReadsOn = fmt.Sprintf("%s: %s", r.Op, reply.Error), reply.Error, true
		in.fail(failure)
	}
	return reply.Error == "", nil
}

// call is ask for a caller that need not know whether the client did as it was asked.
func (in *instance) call(ctx context.Context, r driver.Request) error {
	_, err := in.ask(ctx, r)
	return err
}

func (in *instance) commit(ctx context.Context, at driver.Place) error {
	done, err := in.ask(ctx, driver.Request{Op: driver.Commit, At: &at})
	if done {
		in.record(history.Committed(at))
	}
	return err
}

// stop ends the instance with the client's normal close. For a crash it only pings the driver, so that all that the
// client has seen is in the history, and then kills it.
func (in *instance) stop(ctx context.Context, how history.Stopped) error {
	if how.Crashed && !in.ownDriver {
		return blame.Misused("only a consumer that was started with Crashes can crash")
	}
	if in.ended.Load() {
		return nil
	}
	defer in.end(how)
	if how.Crashed {
		return in.call(ctx, driver.Request{Op: driver.Ping})
	}
	return in.call(ctx, driver.Request{Op: driver.Stop})
}

// close stops the instance at the end of its session.
func (in *instance) close(ctx context.Context) error {
	if !in.driver.Alive() {
		return nil
	}
	// A client whose broker is dead cannot leave its group, and would hold up the close.
	ctx, unbind := in.topic.session.Bind(ctx)
	defer unbind()
	err := in.stop(ctx, history.Stopped{})
	if err != nil {
		in.driver.Close(host.AtOnce())
	}
	return err
}
