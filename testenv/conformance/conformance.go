// Package conformance tests that a driver does what steps rely on. Our own drivers and those of a repository's own
// clients have the same duties, which follow from the protocol of docs/drivers.md.
package conformance

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"verifydocs/internal/blame"
	"verifydocs/internal/history"
	"verifydocs/testenv"
)

// Status is how a driver fared in a duty.
type Status string

// A duty is NotOffered if the driver says that it cannot do it, and NotRun if the machine kept it from being tried.
const (
	Passed     Status = "passed"
	Failed     Status = "failed"
	NotOffered Status = "not offered"
	NotRun     Status = "not-run"
)

// Result is the outcome of one duty.
type Result struct {
	Status Status
	// Why is nil if it passed.
	Why error
	// Started is false if the driver or the broker did not start, which would keep any other duty from running too.
	Started bool
}

// Duty is one thing that a driver must do, if it offers it.
type Duty struct {
	Name string
	test func(*rig)
	// with changes the plainest consumer into the one that the duty is about. It may be nil.
	with func(*testenv.ConsumerSpec)
	// vets refuse a client that does not offer the duty, as they would a step.
	vets []func(testenv.ConsumerSpec) error
}

// spec is the consumer or producer that the duty is about.
func (d Duty) spec(client testenv.Client, group string) testenv.ConsumerSpec {
	spec := testenv.ConsumerSpec{Client: client, Group: group}
	if spec.Vet() != nil {
		spec.Offset = "BEGINNING"
	}
	if spec.Vet() != nil {
		spec.Group = ""
	}
	if d.with != nil {
		d.with(&spec)
	}
	return spec
}

// Vet says why a client does not offer the duty, or is nil. An own client offers all until its driver has started.
func (d Duty) Vet(client testenv.Client) error {
	for _, vet := range d.vets {
		if err := vet(d.spec(client, "billing")); err != nil {
			return err
		}
	}
	return nil
}

// Check tries the duty on a private topic. The limit is for the duty itself, once the driver and the broker are up.
func (d Duty) Check(ctx context.Context, env *testenv.Env, client testenv.Client, limit time.Duration) Result {
	session, err := env.Open(ctx, testenv.Needs{Kafka: true, Clients: []testenv.Client{client}})
	if _, broken := errors.AsType[*testenv.BrokenDriver](err); broken {
		return Result{Status: Failed, Why: err}
	} else if err != nil {
		return Result{Status: NotRun, Why: err}
	}
	client = session.Client(client)
	status, why := NotOffered, d.Vet(client)
	if why == nil {
		status, why = d.try(ctx, session, client, limit)
	}
	if err := session.Close(ctx, limit); err != nil && status == Passed {
		status, why = NotRun, err
	}
	if broken := session.BrokenDrivers(); len(broken) > 0 {
		status, why = Failed, broken[0]
	}
	if why != nil {
		why = errors.New(session.Redact(why.Error()))
	}
	return Result{status, why, true}
}

func (d Duty) try(
	ctx context.Context, session *testenv.Session, client testenv.Client, limit time.Duration,
) (Status, error) {
	ctx, unbind := session.Bind(ctx)
	defer unbind()
	ctx, cancel := context.WithTimeoutCause(ctx, limit, fmt.Errorf("%w after %s", blame.ErrTimeout, limit))
	defer cancel()
	topic, err := session.KafkaTopic(ctx, 2, nil)
	if err != nil {
		return NotRun, err
	}
	r := &rig{ctx, session, topic, d.spec(client, session.Group("billing"))}
	err = r.run(d.test)
	_, unavailable := errors.AsType[*blame.Unavailable](err)
	switch _, fault := session.History().Fault(); {
	case err == nil:
		return Passed, nil
	case fault != nil && r.mayDecline(*fault):
		return NotOffered, errors.New(fault.Text)
	case fault != nil:
		return Failed, err
	case unavailable && !errors.Is(context.Cause(ctx), blame.ErrTimeout):
		return NotRun, err
	}
	return Failed, err
}

// rig is an empty topic of two partitions, and a way to read it. Its methods end the duty at the first thing that goes
// wrong.
type rig struct {
	ctx     context.Context
	session *testenv.Session
	topic   *testenv.Topic
	spec    testenv.ConsumerSpec
}

// failure is the panic with which a rig ends its duty.
type failure struct{ error }

func (r *rig) run(test func(*rig)) (err error) {
	defer func() {
		switch ended := recover().(type) {
		case nil:
		case failure:
			err = ended.error
		default:
			panic(ended)
		}
	}()
	test(r)
	return nil
}

// mayDecline reports whether the driver may turn the duty down with this error, which it may if its client lacks one of
// the duty's settings. Otherwise it must do what it has listed as an ability.
func (r *rig) mayDecline(e history.Error) bool {
	for name := range r.spec.Settings {
		if name != misspelt && strings.Contains(e.Text, r.spec.Client.OwnName(name)) {
			return e.Kind == history.Refused || e.Kind == history.Gap
		}
	}
	return false
}

func (r *rig) must(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func (r *rig) require(holds bool, format string, args ...any) {
	if !holds {
		r.must(fmt.Errorf(format, args...))
	}
}

// expect compares two values as they print, so that neither a type nor an empty list makes a difference.
func (r *rig) expect(what string, observed, expected any) {
	r.require(fmt.Sprint(observed) == fmt.Sprint(expected), "%s: expected %v, observed %v", what, expected, observed)
}

// sound requires that a consumer or producer has had no error.
func (r *rig) sound(who string) {
	if e := r.session.History().FirstError(who); e != nil {
		r.must(fmt.Errorf("it had an error of the kind %q: %s", cmp.Or(e.Kind, history.Harness), e.Text))
	}
}

func (r *rig) start() *testenv.Consumer {
	c, err := r.topic.StartConsumer(r.ctx, "the consumer", r.spec)
	r.must(err)
	r.sound(c.Who)
	return c
}

func (r *rig) publish(partition int32, numbers ...int) {
	r.must(r.topic.Publish(r.ctx, numbers, testenv.Publishing{Partition: partition}))
}

func (r *rig) rest(who string) {
	r.must(r.session.Settle(r.ctx, func(h history.History) error { return h.AtRest(who) }))
	r.sound(who)
}

// reads lets the consumer come to rest, and requires that it has read just these records since the last call.
func (r *rig) reads(c *testenv.Consumer, numbers ...int) {
	r.rest(c.Who)
	records, checked := r.session.History().Unchecked(c.Who)
	r.session.Record(checked)
	r.expect("the records that came before its position", history.Numbers(records), numbers)
}

// committed requires that the broker holds this commit for partition 0, or none if it is -1.
func (r *rig) committed(c *testenv.Consumer, offset int64) {
	r.sound(c.Who)
	held, err := r.topic.Committed(r.ctx, r.spec.Group, 0)
	r.must(err)
	r.expect("the group's commit", held, offset)
}
