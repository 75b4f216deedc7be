package consumer

import (
	"context"
	"errors"
	"math"
	"strconv"
	"time"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/topic"
	"verifydocs/testenv/internal/wait"
)

// Producer is a real client that writes to a Kafka topic. It has a driver of its own, since it may exit.
type Producer struct {
	// Who is its name in the history.
	Who  string
	link *link
}

// Produce starts a producer.
func Produce(ctx context.Context, t *topic.Topic, use client.Use) (*Producer, error) {
	if t.Endpoint.Dekaf {
		return nil, host.Misused("Dekaf takes no records from a producer")
	}
	use.Client, _ = client.Named(use.Client.Word)
	request, err := use.ProduceRequest(t.Endpoint)
	if err := errors.Join(use.VetProducer(), err); err != nil {
		return nil, err
	}
	// What the topic holds already must not be taken for this producer's.
	if err := t.Measure(ctx); err != nil {
		return nil, err
	}
	l, err := newLink(ctx, t.Scene.Who("producer"), t, use, true)
	if err != nil {
		return nil, err
	}
	// A close would wait for whatever the producer still holds back.
	p := &Producer{l.who, l}
	t.Scene.Later(p.Crash)
	l.record(history.Producing{Lingers: use.Lingers()})
	overdue := time.AfterFunc(math.MaxInt64, func() { l.record(history.Overdue{}) })
	t.Scene.Later(func(context.Context) error { overdue.Stop(); return nil })
	return p, l.begin(ctx, request, func(e driver.Event) {
		overdue.Reset(arrivalSlack)
		l.record(history.Reported{Number: t.Number(e.Key, nil), Failure: e.Error})
	})
}

// arrivalSlack is how long a record that needs no acknowledgement may take to reach its topic on a busy machine.
const arrivalSlack = 3 * time.Second

// Send hands the client records with these numbers, and does not wait for the broker.
func (p *Producer) Send(ctx context.Context, numbers []int, partition int32) error {
	if err := p.link.topic.CheckPartition(ctx, partition); err != nil {
		return err
	}
	r := driver.Request{Op: driver.Send, At: &driver.Place{Partition: partition}}
	for _, n := range numbers {
		r.Keys = append(r.Keys, strconv.Itoa(n))
	}
	p.link.record(history.Sent(numbers))
	return p.link.call(ctx, r)
}

// Flush returns once the client has reported on every record.
func (p *Producer) Flush(ctx context.Context) error {
	return p.link.call(ctx, driver.Request{Op: driver.Flush})
}

// Close is the client's own close.
func (p *Producer) Close(ctx context.Context) error { return p.link.stop(ctx, false) }

// Crash kills the producer.
func (p *Producer) Crash(ctx context.Context) error { return p.link.crash(ctx, false) }

// Exit lets the producer's program come to its end, with no flush and no close but those that the client
// makes by itself.
func (p *Producer) Exit(ctx context.Context) error {
	l := p.link
	if l.ended.Swap(true) {
		return nil
	}
	defer l.end(history.Stopped{})
	if _, err := l.driver.Call(ctx, driver.Request{Op: driver.Exit, Consumer: l.name}, nil); err != nil {
		return l.lost(err)
	}
	return wait.Poll(ctx, func() error {
		if l.driver.Alive() {
			return errors.New("the producer's program has not ended")
		}
		return nil
	})
}
