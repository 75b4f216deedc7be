package consumer

import (
	"context"
	"fmt"
	"sync"
	"time"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/wait"
)

// handler plays the application around a client, for one life: it takes the records in order, and may get stuck.
// In the poll loop it lets the client poll again only once it has finished all that the last poll gave.
type handler struct {
	client.Handler
	link *link
	// inbox has the delivered records, and an empty event for each pause of the client.
	inbox  history.Log
	resume chan struct{}
	// stop returns once it does no more.
	stop func()
}

func startHandler(l *link, work client.Handler) *handler {
	h := &handler{Handler: work, link: l, resume: make(chan struct{}), stop: func() {}}
	if work.Runs != history.Instant {
		ctx, cancel := context.WithCancel(context.Background())
		var running sync.WaitGroup
		running.Go(func() { h.run(ctx) })
		h.stop = func() { cancel(); running.Wait() }
		l.topic.Scene.Later(func(context.Context) error { h.stop(); return nil })
	}
	return h
}

// see takes the driver's events, and never blocks.
func (h *handler) see(e driver.Event) {
	what := seen(h.link.topic, e)
	if what != nil {
		h.link.record(what)
	}
	if h.Runs != history.Instant && (e.Kind == driver.Record || e.Kind == driver.Paused) {
		h.inbox.Record(history.Event{What: what})
	}
}

// run leaves a dead driver to the next step's check.
func (h *handler) run(ctx context.Context) {
	for next, finished := 0, 0; ; next++ {
		inbox, _ := h.inbox.Await(ctx, func(inbox history.History) bool { return len(inbox) > next })
		if ctx.Err() != nil {
			return
		}
		record, isRecord := inbox[next].What.(history.Delivered)
		if !isRecord {
			_ = h.link.call(ctx, driver.Request{Op: driver.Resume})
			continue
		}
		if finished == h.StallsAfter {
			h.link.record(history.Stalled{})
			select {
			case <-h.resume:
			case <-ctx.Done():
				return
			}
		}
		after := driver.Place{Partition: record.Partition, Offset: record.Offset + 1}
		switch h.Then {
		case driver.Commit:
			_ = h.link.commit(ctx, after)
		case driver.Store:
			_ = h.link.call(ctx, driver.Request{Op: driver.Store, At: &after})
		}
		finished++
		h.link.record(history.Handled(record))
	}
}

// StayStalled keeps the handler stuck for so long, or until the group has dropped the consumer.
func (c *Consumer) StayStalled(ctx context.Context, howLong time.Duration) error {
	if h := c.scene.History(); !h.Stalled(c.Who) {
		return host.Misused("the handler has not stalled: it has finished all the %d records that it got",
			len(h.Delivered(c.Who)))
	}
	if !c.use.Joins() {
		return wait.For(ctx, howLong, func() (bool, error) { return false, nil })
	}
	return wait.For(ctx, howLong, func() (bool, error) {
		h := c.scene.History()
		if !h.Joined(c.Who) {
			return true, nil
		}
		members, err := members(ctx, coordinator(c.topic), c.use.InGroup(), c.use.Kip848())
		if err != nil {
			return false, fmt.Errorf("asking who is in the group: %w", err)
		}
		if members > h.Peers(c.Who) {
			return false, nil
		}
		c.link.record(history.Dropped{})
		return true, nil
	})
}

// Resume lets the stalled handler go on.
func (c *Consumer) Resume(ctx context.Context) error {
	if err := c.StayStalled(ctx, 0); err != nil || !c.scene.History().Stalled(c.Who) {
		return err
	}
	c.link.record(history.Resumed{})
	close(c.handler.resume)
	return nil
}
