package topic

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/broker"
	"verifydocs/testenv/internal/host"
)

// Publishing says how records are published. All but Partition are for Kafka only.
type Publishing struct {
	Partition int32
	// Key, unless it is empty, is every record's key in place of its number.
	Key string
	// Timestamp, unless it is zero, is theirs in place of the present time.
	Timestamp          time.Time
	Transaction        Outcome
	TransactionTimeout time.Duration
}

// newProducer makes a client that lasts until the scenario ends.
func (t *Topic) newProducer(options ...kgo.Opt) (*kgo.Client, error) {
	client, err := t.Endpoint.Client(slices.Concat(broker.ProducerOptions(), options)...)
	if err == nil {
		t.Scene.Later(func(context.Context) error { client.Close(); return nil })
	}
	return client, err
}

// produce publishes records to one partition, and returns once the broker serves them.
func (t *Topic) produce(ctx context.Context, how Publishing, records ...*kgo.Record) (err error) {
	if t.live() {
		return errLive
	}
	if t.Scene.Programs { // one of them may have made the topic again
		if err := t.Measure(ctx); err != nil {
			return err
		}
	}
	// One step's records share a time, and the next step's is later by more than the segment.ms of a compacted topic.
	// So each step is one segment of that, however its records are batched.
	t.log.clock = slices.MaxFunc([]time.Time{time.Now(), t.log.clock.Add(2 * time.Millisecond)}, time.Time.Compare)
	if how.Timestamp.IsZero() {
		how.Timestamp = t.log.clock
	}
	for _, r := range records {
		r.Topic, r.Partition, r.Timestamp = t.Name, how.Partition, how.Timestamp
	}
	if how.Transaction != 0 {
		return t.transact(ctx, records, how)
	}
	if t.log.producer == nil {
		if t.log.producer, err = t.newProducer(); err != nil {
			return err
		}
	}
	return t.send(ctx, t.log.producer, records)
}

// send returns once the records are in the history.
func (t *Topic) send(ctx context.Context, client *kgo.Client, records []*kgo.Record) error {
	err := client.ProduceSync(ctx, records...).FirstErr()
	for _, refusal := range []error{kerr.MessageTooLarge, kerr.InvalidRecord, kerr.InvalidTimestamp} {
		if errors.Is(err, refusal) {
			return host.Misused("the topic's settings do not allow these records: %v", err)
		}
	}
	if err != nil {
		return host.Cannot("the broker did not take the records: %v", err)
	}
	last := records[len(records)-1]
	err = t.await(ctx, func() error {
		if next := t.log.next[last.Partition]; next <= last.Offset {
			return fmt.Errorf("the latest offset is %d, not %d", next, last.Offset+1)
		}
		return nil
	})
	if err == nil {
		t.recordRemoved(records)
	}
	return err
}

// recordRemoved records those that the broker acknowledged, and then removed before we could read them back.
func (t *Topic) recordRemoved(records []*kgo.Record) {
	h, partition := t.Scene.History(), records[0].Partition
	if records[0].Offset >= h.Extents(t.Name)[partition].Earliest {
		return
	}
	seen := map[int64]bool{}
	for _, r := range h.Published(t.Name) {
		seen[r.Offset] = seen[r.Offset] || r.Partition == partition
	}
	for _, r := range records {
		if !seen[r.Offset] {
			t.record(history.Published{Number: t.Number(r.Key, r.Value), Partition: partition, Offset: r.Offset})
		}
	}
}
