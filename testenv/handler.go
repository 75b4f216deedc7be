package testenv

import (
	"context"
	"fmt"
	"sync"
	"time"

	"verifydocs/internal/blame"
	"verifydocs/internal/history"
	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/wait"
)

// handler stands for the application's code around one instance of a consumer. It takes the records in order, and
// stalls where the scenario asks. If it runs in the poll loop, the driver pauses after each poll until the handler has
// finished those records.
type handler struct {
	client.Handler
	instance *instance
	// inbox has the delivered records, and an empty event for each pause of the client.
	inbox  history.Log
	resume chan struct{}
	// stop ends the handler's goroutine, and waits for that.
	stop func()
}

func startHandler(in *instance, work client.Handler) *handler {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	h := &handler{Handler: work, instance: in, resume: make(chan struct{}), stop: func() { cancel(); running.Wait() }}
	if work.Runs != history.Instant {
		running.Go(func() { h.run(ctx) })
	}
	in.topic.session.onClose(h.stop)
	return h
}

// observe takes the driver's events, and never blocks.
func (h *handler) observe(e driver.Event) {
	switch in := h.instance; e.Kind {
	case driver.Record:
		record := history.Delivered{
			Number: in.topic.number(e.Key, e.Value), Partition: e.Partition, Offset: e.Offset,
			Key: e.Key, Value: e.Value, Batch: e.Batch,
		}
		in.record(record)
		if h.Runs != history.Instant {
			h.inbox.Record(history.Event{What: record})
		}
	case driver.Paused:
		h.inbox.Record(history.Event{})
	case driver.Position:
		in.record(history.Position{Partition: e.Partition, Offset: e.Offset})
	case driver.Assigned:
		in.record(history.Assigned(e.Partitions))
	case driver.Revoked:
		in.record(history.Revoked(e.Partitions))
	}
}

// run works through the inbox. It ignores the errors of a dead driver, which the next step's check finds.
func (h *handler) run(ctx context.Context) {
	for next, finished := 0, 0; ; next++ {
		inbox, _ := h.inbox.Await(ctx, func(inbox history.History) bool { return len(inbox) > next })
		if ctx.Err() != nil {
			return
		}
		record, isRecord := inbox[next].What.(history.Delivered)
		if !isRecord {
			_ = h.instance.call(ctx, driver.Request{Op: driver.Resume})
			continue
		}
		if finished == h.StallsAfter {
			h.instance.record(history.Stalled{})
			select {
			case <-h.resume:
			case <-ctx.Done():
				return
			}
		}
		after := driver.Place{Partition: record.Partition, Offset: record.Offset + 1}
		switch h.Then {
		case driver.Commit:
			_ = h.instance.commit(ctx, after)
		case driver.Store:
			_ = h.instance.call(ctx, driver.Request{Op: driver.Store, At: &after})
		}
		finished++
		h.instance.record(history.Handled(record))
	}
}

// StayStalled keeps the handler stuck for so long, or until the group has dropped the consumer.
func (c *Consumer) StayStalled(ctx context.Context, howLong time.Duration) error {
	if h := c.session.History(); !h.Stalled(c.Who) {
		return blame.Misused("the handler has not stalled: it has finished all the %d records that it got",
			len(h.Delivered(c.Who)))
	}
	if !c.spec.Joins() {
		return wait.For(ctx, howLong, func() (bool, error) { return false, nil })
	}
	return wait.For(ctx, howLong, func() (bool, error) {
		h := c.session.History()
		if !h.Joined(c.Who) {
			return true, nil
		}
		members, err := members(ctx, c.topic.coordinator(), c.spec.InGroup(), c.spec.Kip848())
		if err != nil {
			return false, fmt.Errorf("asking who is in the group: %w", err)
		}
		if members > h.Peers(c.Who) {
			return false, nil
		}
		c.instance.record(history.Dropped{})
		return true, nil
	})
}

// Resume lets the stalled handler go on.
func (c *Consumer) Resume(ctx context.Context) error {
	if err := c.StayStalled(ctx, 0); err != nil || !c.session.History().Stalled(c.Who) {
		return err
	}
	c.instance.record(history.Resumed{})
	close(c.handler.resume)
	return nil
}
