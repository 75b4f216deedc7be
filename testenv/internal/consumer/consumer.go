// Package consumer runs real clients on a topic, as consumers, producers and decoders, and writes what they report
// into the history. It judges nothing. An action does not wait for earlier ones: its caller first lets the scene rest.
package consumer

import (
	"context"
	"os"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/scene"
	"verifydocs/testenv/internal/topic"
)

// Consumer is a real client that reads a topic, across any restarts.
type Consumer struct {
	// Who is its name in the history.
	Who string

	use   client.Use
	topic *topic.Topic
	scene *scene.Scene
	dir   string
	// link and handler belong to its last life.
	link    *link
	handler *handler
}

// Start starts a consumer, and returns once the scene is at rest. A record that is published from then on cannot fall
// between its assignment and its lookup of `latest`.
func Start(ctx context.Context, t *topic.Topic, use client.Use) (*Consumer, error) {
	s := t.Scene
	use = use.On(t.Endpoint)
	if _, err := driverOf(s, use.Client); err != nil {
		return nil, err
	}
	if err := t.CheckPartition(ctx, use.Partition); err != nil {
		return nil, err
	}
	use.Client, _ = client.Named(use.Client.Word)
	dir, err := os.MkdirTemp(s.Dir, "consumer")
	if err != nil {
		return nil, err
	}
	c := &Consumer{Who: s.Who("consumer"), use: use, topic: t, scene: s, dir: dir}
	if use.NeedsGroup() {
		c.use.Group = s.Group("unnamed" + s.Who(""))
	}
	err = c.start(ctx)
	if c.link == nil {
		return nil, err
	}
	return c, err
}

// Restart starts a consumer that has ended, with the same group and checkpoint.
// The settings are laid over those that it had, less a stall of its handler.
func (c *Consumer) Restart(ctx context.Context, settings map[string]string) error {
	c.use = c.use.Restarted(settings)
	c.use.Crashes--
	return c.start(ctx)
}

// Version is the client's own word on its version.
func (c *Consumer) Version() string { return c.link.driver.Version(c.use.Client.Name) }

func (c *Consumer) start(ctx context.Context) error {
	if err := c.use.Vet(); err != nil {
		return err
	}
	request, err := c.use.Request(c.topic.Endpoint)
	if err != nil {
		return err
	}
	if c.use.Client.Serial() {
		if c.scene.History().Running(c.scene.Serial) {
			return host.Cannot("a JVM runs one %s at a time: stop the other first", c.use.Client.Word)
		}
		c.scene.Serial = c.Who
	}
	if err := c.topic.NoteStart(ctx, c.Who, c.use.InGroup(), c.use.NotesCommits); err != nil {
		return err
	}
	link, err := newLink(ctx, c.Who, c.topic, c.use, c.use.Crashes > 0)
	if err != nil {
		return err
	}
	work, _ := c.use.Handler()
	c.link, c.handler, request.Checkpoint = link, startHandler(link, work), c.dir
	link.record(c.use.Started())
	if err := link.begin(ctx, request, c.handler.see); err != nil {
		return err
	}
	return c.scene.Rest(ctx)
}

// Stop polls once more and closes the consumer normally. It returns once the other members of its group have taken
// its partitions over, unless the group keeps those, as it does for a static member. If such a member returns,
// the others are at rest without them.
func (c *Consumer) Stop(ctx context.Context, returns bool) error {
	h := c.scene.History()
	c.handler.stop()
	if err := c.link.stop(ctx, returns); err != nil || !h.Running(c.Who) || c.use.Static() {
		return err
	}
	// When it held nothing, no partition changes hands, and only the broker can tell that the rebalance is over.
	if len(h.Holds(c.Who)) == 0 && h.CanRebalance(c.Who) && !c.use.Kip848() {
		if err := awaitStable(ctx, coordinator(c.topic), c.use.InGroup()); err != nil {
			return err
		}
	}
	return c.scene.Rest(ctx)
}

// Crash ends the consumer with no close and no last commit. returns is as for Stop.
func (c *Consumer) Crash(ctx context.Context, returns bool) error {
	c.handler.stop()
	return c.link.crash(ctx, returns)
}

// seen is what a consumer's driver has reported, as the history has it, or nil.
func seen(t *topic.Topic, e driver.Event) history.What {
	switch e.Kind {
	case driver.Record:
		return history.Delivered{
			Number: t.Number(e.Key, e.Value), Partition: e.Partition, Offset: e.Offset,
			Key: e.Key, Value: e.Value, Batch: e.Batch,
		}
	case driver.Position:
		return history.Position{Partition: e.Partition, Offset: e.Offset}
	case driver.Assigned:
		return history.Assigned(e.Partitions)
	case driver.Revoked:
		return history.Revoked(e.Partitions)
	}
	return nil
}
