package testenv

import (
	"context"
	"errors"
	"math"
	"strconv"
	"time"

	"verifydocs/internal/blame"
	"verifydocs/internal/history"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/wait"
)

// Producer is a real client that writes to a Kafka topic. It has a driver of its own, since it may exit.
type Producer struct {
	// Who is its name in the history.
	Who      string
	instance *instance
}

// ArrivalSlack is how long a record that needs no acknowledgement may take to reach its topic on a busy machine.
const ArrivalSlack = 3 * time.Second

// StartProducer starts a producer with the spec's client and settings. Its label is as for StartConsumer.
func (t *Topic) StartProducer(ctx context.Context, label string, spec ConsumerSpec) (*Producer, error) {
	if t.endpoint.Dekaf {
		return nil, blame.Misused("Dekaf takes no records from a producer")
	}
	request, err := spec.ProduceRequest(t.endpoint)
	if err := errors.Join(spec.VetProducer(), err); err != nil {
		return nil, err
	}
	// What the topic holds already must not be taken for this producer's.
	if err := t.Measure(ctx); err != nil {
		return nil, err
	}
	s := t.session
	in, err := t.newInstance(ctx, s.newName("producer "), spec, true)
	if err != nil {
		return nil, err
	}
	p := &Producer{in.who, in}
	s.stops = append(s.stops, p.Crash) // a close would wait for whatever the producer still holds back
	in.record(history.Labelled(label))
	in.record(history.Producing{Lingers: spec.Lingers()})
	// The timer starts at the first report, and fires once the client has been silent for ArrivalSlack.
	overdue := time.AfterFunc(math.MaxInt64, func() { in.record(history.Overdue{}) })
	s.onClose(func() { overdue.Stop() })
	return p, in.start(ctx, request, func(e driver.Event) {
		overdue.Reset(ArrivalSlack)
		in.record(history.Reported{Number: t.number(e.Key, nil), Failure: e.Error})
	})
}

// Send hands the client records with these numbers, and does not wait for the broker.
func (p *Producer) Send(ctx context.Context, numbers []int, partition int32) error {
	if err := p.instance.topic.CheckPartition(ctx, partition); err != nil {
		return err
	}
	r := driver.Request{Op: driver.Send, At: &driver.Place{Partition: partition}}
	for _, n := range numbers {
		r.Keys = append(r.Keys, strconv.Itoa(n))
	}
	p.instance.record(history.Sent(numbers))
	return p.instance.call(ctx, r)
}

// Flush returns once the client has reported on every record.
func (p *Producer) Flush(ctx context.Context) error {
	return p.instance.call(ctx, driver.Request{Op: driver.Flush})
}

// Close is the client's own close.
func (p *Producer) Close(ctx context.Context) error { return p.instance.stop(ctx, history.Stopped{}) }

// Crash kills the producer.
func (p *Producer) Crash(ctx context.Context) error {
	return p.instance.stop(ctx, history.Stopped{Crashed: true})
}

// Exit lets the producer's program come to its end, with no flush and no close but those that the client
// makes by itself.
func (p *Producer) Exit(ctx context.Context) error {
	in := p.instance
	if in.ended.Swap(true) {
		return nil
	}
	defer in.end(history.Stopped{})
	if _, err := in.driver.Call(ctx, driver.Request{Op: driver.Exit, Consumer: in.name}, nil); err != nil {
		return in.unanswered(err)
	}
	return wait.Poll(ctx, func() error {
		if in.driver.Alive() {
			return errors.New("the producer's program has not ended")
		}
		return nil
	})
}
