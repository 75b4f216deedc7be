package testenv

import (
	"context"

	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/consumer"
)

// ConsumerSpec says how to start a consumer.
type ConsumerSpec = client.Use

// Consumer is a real client that reads a topic, across any restarts. The history knows it as Who.
type Consumer = consumer.Consumer

// Consume starts a consumer, and returns once the scenario is at rest.
func (t *Topic) Consume(ctx context.Context, spec ConsumerSpec) (*Consumer, error) {
	return consumer.Start(ctx, t.Topic, spec)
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
