package testenv

import (
	"context"

	"verifydocs/internal/history"
	"verifydocs/testenv/blame"
)

// What follows goes once steps and cmd have switched.
type (
	Unavailable = blame.Unavailable
	Misuse      = blame.Misuse
	Record      = history.Record
	Field       = history.Field
)

var ErrTimeout = blame.ErrTimeout

func (s *Session) KafkaTopicWith(ctx context.Context, partitions int, settings map[string]string) (*Topic, error) {
	return s.KafkaTopic(ctx, partitions, settings)
}

func (t *Topic) PublishAs(ctx context.Context, numbers []int, how Publishing) error {
	return t.Publish(ctx, numbers, how)
}

func (t *Topic) RunDecoder(ctx context.Context, how Decoding, what Encoded) (string, error) {
	return t.Decode(ctx, how, what)
}

func (t *Topic) Consume(ctx context.Context, spec ConsumerSpec) (*Consumer, error) {
	return t.StartConsumer(ctx, "", spec)
}

func (t *Topic) Produce(ctx context.Context, spec ConsumerSpec) (*Producer, error) {
	return t.StartProducer(ctx, "", spec)
}
