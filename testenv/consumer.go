package testenv

import (
	"context"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/consumer"
	"verifydocs/testenv/internal/scene"
)

// ConsumerSpec says how to start a consumer.
type ConsumerSpec = client.Use

// Consumer is a real client that reads a topic, across any restarts. The history knows it as Who.
type Consumer struct {
	*consumer.Consumer
	scene *scene.Scene
	spec  ConsumerSpec
}

// Consume starts a consumer. It returns once every partition has a position, or the client has failed.
func (t *Topic) Consume(ctx context.Context, spec ConsumerSpec) (*Consumer, error) {
	c, err := consumer.Start(ctx, t.Topic, spec)
	if c == nil {
		return nil, err
	}
	return &Consumer{c, t.Scene, spec}, err
}

// Producer is a real client that writes to a Kafka topic. The history knows it as Who.
type Producer = consumer.Producer

// Produce starts a producer with the spec's client and settings.
func (t *Topic) Produce(ctx context.Context, spec ConsumerSpec) (*Producer, error) {
	return consumer.Produce(ctx, t.Topic, spec)
}

// Rebalance adds a member to the group and returns once the group has rebalanced. The new
// member reads an empty topic of its own, so this topic's partitions stay with their readers.
func (t *Topic) Rebalance(ctx context.Context, group string) error {
	return consumer.Rebalance(ctx, t.Topic, group)
}

// GroupProtocol asks the broker which protocol a group uses: "classic", "consumer", or "none" if it has no such group.
func (t *Topic) GroupProtocol(ctx context.Context, group string) (string, error) {
	return consumer.Protocol(ctx, t.Topic, group)
}

// Seen is what a consumer has shown so far.
type Seen struct {
	// Records are all that it delivered, before any restart too.
	Records []Record
	// Position is that of partition 0, or -1.
	Position int64
	// Failure is the client's first error since it last started. With Refused,
	// the client would not take its settings, and never ran.
	Failure string
	Refused bool
}

// Seen returns what the consumer has shown so far.
func (c *Consumer) Seen() Seen {
	h := c.scene.History()
	seen := Seen{Records: h.Delivered(c.Who), Position: h.Position(c.Who, 0)}
	if e := h.FirstError(c.Who); e != nil {
		seen.Failure, seen.Refused = e.Text, e.Kind == history.Refused || e.Kind == history.Rejected
	}
	return seen
}

// Take returns the records delivered since the last call.
func (c *Consumer) Take() []Record {
	records, checked := c.scene.History().Unchecked(c.Who)
	c.scene.Record(checked)
	return records
}

// ExpectFailure lets later waits go past the client's error, if it is one after which the client reads on.
func (c *Consumer) ExpectFailure() {
	if e := c.scene.History().Unexpected(c.Who); e != nil {
		c.scene.Record(history.Event{Who: c.Who, What: history.Expected(e.Said())})
	}
}

// Holds lists the partitions that the consumer is reading.
func (c *Consumer) Holds(ctx context.Context) ([]int32, error) {
	if err := c.spec.VetShare(); err != nil {
		return nil, err
	}
	err := c.scene.Sync(ctx)
	return c.scene.History().Holds(c.Who), err
}
