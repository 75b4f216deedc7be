package consumer

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/scene"
	"verifydocs/testenv/internal/topic"
)

// link ties one life of a consumer or a producer to its driver, and writes what that reports into the history.
type link struct {
	who    string
	topic  *topic.Topic
	client client.Client
	driver driver.Driver
	// name is the life's in the driver. alone says that nothing else uses the driver.
	name  string
	alone bool
	// ended is set once the life is over, or its driver is meant to die.
	ended atomic.Bool
	// settings are the names of the scenario's.
	settings []string
}

func driverOf(s *scene.Scene, c client.Client) (driver.Driver, error) {
	if d := s.Drivers[c.Word]; d != nil {
		return d, nil
	}
	return nil, host.Misused("the client %q needs a session that was opened with it in Needs.Clients", c.Word)
}

// newLink takes the scene's driver for the client or, alone, starts another that goes with the scene.
func newLink(ctx context.Context, who string, t *topic.Topic, use client.Use, alone bool) (*link, error) {
	s := t.Scene
	d, err := driverOf(s, use.Client)
	if alone && err == nil {
		d, err = client.StartAlone(ctx, s.Host, use.Client)
	}
	if err != nil {
		return nil, err
	}
	if s.WrapDriver != nil {
		d = s.WrapDriver(d)
	}
	l := &link{who: who, topic: t, client: use.Client, driver: d, name: s.Name(), alone: alone}
	noteSoftware(t, use, d)
	s.Later(l.release)
	s.Join(scene.Client{Who: who, Topic: t, Ended: l.ended.Load, Ping: l.ping, Tail: d.Tail})
	return l, nil
}

func (l *link) record(what history.What) {
	l.topic.Scene.Record(history.Event{Who: l.who, Topic: l.topic.Name, What: what})
}

// begin sends the request that starts the life. Events other than errors go to see.
// A client that objects ends the life at once, with its error in the history.
func (l *link) begin(ctx context.Context, r driver.Request, see func(driver.Event)) error {
	r.Consumer, r.Topic, l.settings = l.name, l.topic.Name, slices.Collect(maps.Keys(r.Settings))
	reply, err := l.driver.Call(ctx, r, func(e driver.Event) {
		if e.Kind != driver.Error {
			see(e)
		} else if !l.ended.Load() || e.Blame != history.Harness {
			l.fail(e.Failure())
		}
	})
	if err != nil {
		return l.lost(err)
	}
	if reply.Error != "" {
		if reply.Blame == history.Own { // it has done no work yet
			reply.Blame = history.Rejected
		}
		l.fail(reply.Failure())
		l.end(history.Stopped{})
	}
	return nil
}

func (l *link) fail(failure history.Error) {
	failure.Input = l.settings
	l.record(failure)
}

func (l *link) end(how history.Stopped) {
	l.ended.Store(true)
	if l.alone {
		l.driver.Close(host.AtOnce())
	}
	l.record(how)
}

// lost is the error of a driver that has not answered.
// One that hangs is killed, so that the next scenario gets a new one.
func (l *link) lost(err error) error {
	if errors.Is(err, host.ErrTimeout) {
		l.record(history.Error{Kind: history.Harness, Text: err.Error()})
		l.driver.Close(host.AtOnce())
	}
	return host.AsUnavailable(err)
}

// ask sends a request, unless the life is over, and reports whether the client did as it was asked.
// The client's own error goes into the history, where a step may expect it.
func (l *link) ask(ctx context.Context, r driver.Request) (done bool, err error) {
	if l.ended.Load() {
		return false, nil
	}
	r.Consumer, r.Client = l.name, l.client.Name
	reply, err := l.driver.Call(ctx, r, nil)
	if err != nil {
		return false, l.lost(err)
	}
	if reply.Error != "" {
		failure := reply.Failure()
		failure.Text, failure.Words, failure.ReadsOn = fmt.Sprintf("%s: %s", r.Op, reply.Error), reply.Error, true
		l.fail(failure)
	}
	return reply.Error == "", nil
}

func (l *link) call(ctx context.Context, r driver.Request) error {
	_, err := l.ask(ctx, r)
	return err
}

func (l *link) ping(ctx context.Context) error { return l.call(ctx, driver.Request{Op: driver.Ping}) }

// stop ends the life with the client's normal close.
func (l *link) stop(ctx context.Context, returns bool) error {
	if l.ended.Load() {
		return nil
	}
	defer l.end(history.Stopped{Returns: returns})
	return l.call(ctx, driver.Request{Op: driver.Stop})
}

// crash ends the life with no close, once all that the client had seen is in the history.
func (l *link) crash(ctx context.Context, returns bool) error {
	if !l.alone {
		return host.Misused("only a consumer that was started with Crashes can crash")
	}
	if l.ended.Load() {
		return nil
	}
	defer l.end(history.Stopped{Crashed: true, Returns: returns})
	return l.ping(ctx)
}

// release ends the life with its scenario.
func (l *link) release(ctx context.Context) error {
	if !l.driver.Alive() {
		return nil
	}
	// A client whose broker is dead cannot leave its group, and would hold up the close.
	ctx, unbind := l.topic.Scene.Bind(ctx)
	defer unbind()
	err := l.stop(ctx, false)
	if err != nil {
		l.driver.Close(host.AtOnce())
	}
	return err
}
