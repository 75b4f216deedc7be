// Package broker starts, or connects to, the Kafka broker that scenarios run on.
package broker

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/wait"
)

// The names of brokers in results.
const (
	ApacheKafka = "apache-kafka"
	Embedded    = "embedded"
	External    = "external"
)

// Broker is a Kafka broker that is ready for groups.
type Broker struct {
	Name, Version string
	Endpoint      driver.Endpoint
	// Client produces to a chosen partition, and makes admin requests.
	Client *kgo.Client

	// life ends, with the cause, when the broker is known to be dead.
	life context.Context
	die  context.CancelCauseFunc
	tail func() string
	stop func(context.Context)
}

func newBroker(name string, endpoint driver.Endpoint, stop func(context.Context)) *Broker {
	b := &Broker{Name: name, Endpoint: endpoint, stop: stop, tail: func() string { return "" }}
	b.life, b.die = context.WithCancelCause(context.Background())
	return b
}

// ProducerOptions are those of every producer of scenario records. Each client needs its own, since it writes to them.
func ProducerOptions() []kgo.Opt {
	return []kgo.Opt{
		kgo.RecordPartitioner(kgo.ManualPartitioner()), kgo.ProducerLinger(0),
		kgo.ProducerBatchCompression(kgo.NoCompression()),
	}
}

// connect makes the client and waits until the group coordinator answers, so that
// the first consumer does not back off. When that fails, it stops the broker.
func (b *Broker) connect(ctx context.Context) (_ *Broker, err error) {
	ctx, cancel := b.Bind(ctx)
	defer cancel()
	if b.Client, err = b.Endpoint.Client(ProducerOptions()...); err == nil {
		if b.Name == External {
			err = b.Client.Ping(ctx)
		} else {
			err = wait.Poll(ctx, func() error {
				_, err := b.Admin().FetchOffsets(ctx, "warm-up")
				if errors.Is(err, kerr.GroupIDNotFound) {
					return nil
				}
				return err
			})
		}
	}
	if err != nil {
		if b.Alive() {
			err = fmt.Errorf("%w%s", err, b.tail())
		}
		b.Close(ctx)
		return nil, err
	}
	return b, nil
}

// Bind returns a context that also ends, with the cause, when the broker dies.
func (b *Broker) Bind(ctx context.Context) (context.Context, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	unbind := context.AfterFunc(b.life, func() { cancel(context.Cause(b.life)) })
	return ctx, func() { unbind(); cancel(nil) }
}

// Alive is false once the broker is known to be dead.
func (b *Broker) Alive() bool { return b.life.Err() == nil }

// Check asks the broker for a sign of life. One that gives none counts as dead from then on.
func (b *Broker) Check(ctx context.Context) error {
	ctx, unbind := b.Bind(ctx)
	defer unbind()
	ping, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	if err := b.Client.Ping(ping); err != nil && !errors.Is(ctx.Err(), context.Canceled) {
		b.die(fmt.Errorf("the Kafka broker does not answer: %w%s", err, b.tail()))
	}
	return cmp.Or(context.Cause(b.life), context.Cause(ctx))
}

// Close stops the broker, unless it is external.
func (b *Broker) Close(ctx context.Context) {
	b.stop(ctx)
	if b.Client != nil {
		b.Client.Close()
	}
}

// Admin is an admin client on Client.
func (b *Broker) Admin() *kadm.Client { return kadm.NewClient(b.Client) }

// Committed is the group's commit for one partition, or -1. Asked about several,
// Dekaf reports none at all as soon as one of them has none.
func Committed(ctx context.Context, client *kgo.Client, group, topic string, partition int32) (int64, error) {
	request := kmsg.NewPtrOffsetFetchRequest()
	request.Group, request.Topics = group, []kmsg.OffsetFetchRequestTopic{{Topic: topic, Partitions: []int32{partition}}}
	reply, err := request.RequestWith(ctx, client)
	if err == nil {
		err = kerr.ErrorForCode(reply.ErrorCode)
	}
	if errors.Is(err, kerr.GroupIDNotFound) { // the embedded broker's answer for a group that never existed
		return -1, nil
	}
	if err != nil || len(reply.Topics) == 0 || len(reply.Topics[0].Partitions) == 0 {
		return -1, err
	}
	return reply.Topics[0].Partitions[0].Offset, kerr.ErrorForCode(reply.Topics[0].Partitions[0].ErrorCode)
}
