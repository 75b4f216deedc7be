package testenv

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"

	"verifydocs/internal/blame"
	"verifydocs/testenv/internal/broker"
)

// Outcome is what becomes of a transaction.
type Outcome int

// The outcomes. The zero value is for records that are in no transaction.
const (
	Commits Outcome = iota + 1
	Aborts
	StaysOpen
	// TimesOut leaves it to the broker, as a producer that has died does.
	TimesOut
)

// transactionTimeout outlasts a scenario, and is well under the 15 minutes that a broker allows by default.
const transactionTimeout = 5 * time.Minute

// transaction is one of ours that has not ended.
type transaction struct {
	client *kgo.Client
	// partitions are those that it has written to.
	partitions []int32
}

// produce publishes records to one partition of a Kafka topic, and returns once the broker serves them.
func (t *Topic) produce(ctx context.Context, how Publishing, records ...*kgo.Record) (err error) {
	if t.live() {
		return errLive
	}
	if t.session.hasPrograms { // one of them may have made the topic again
		if err := t.Measure(ctx); err != nil {
			return err
		}
	}
	if at := t.extents(); int(how.Partition) < len(at) && (at[how.Partition].Leaderless || at[how.Partition].Stalled) {
		return blame.Misused("the partition lacks the replicas to take records for sure: let a producer send them")
	}
	// One step's records share a timestamp, and the next step's is later by more than the segment.ms that we give a
	// compacted topic. So each step fills one segment of such a topic, however its records are batched.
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
		if t.log.producer, err = t.newClient(broker.ProducerOptions()...); err != nil {
			return err
		}
	}
	return t.send(ctx, t.log.producer, records)
}

// send returns once the records are in the history.
func (t *Topic) send(ctx context.Context, client *kgo.Client, records []*kgo.Record) error {
	switch err := client.ProduceSync(ctx, records...).FirstErr(); {
	case errors.Is(err, kerr.MessageTooLarge), errors.Is(err, kerr.InvalidRecord), errors.Is(err, kerr.InvalidTimestamp):
		return blame.Misused("the topic's settings do not allow these records: %v", err)
	case err != nil:
		return blame.Cannot("the broker did not take the records: %v", err)
	}
	t.log.measured = nil // it is known to have changed
	last := records[len(records)-1]
	err := t.await(ctx, func() error {
		if next := t.log.next[last.Partition]; next <= last.Offset {
			return fmt.Errorf("the latest offset is %d, not %d", next, last.Offset+1)
		}
		return nil
	})
	if err != nil || records[0].Offset >= t.extents()[last.Partition].Earliest {
		return err
	}
	// Retention has removed some of the records, perhaps before Measure could read them back. The broker acknowledged
	// them, so they belong in the history.
	seen := map[int64]bool{}
	for _, r := range t.session.History().Published(t.Name) {
		seen[r.Offset] = seen[r.Offset] || r.Partition == last.Partition
	}
	for _, r := range records {
		if !seen[r.Offset] {
			t.recordPublished(r)
		}
	}
	return nil
}

// transact publishes records in a new transaction. If the transaction is to stay open and the topic already has an open
// one, the records join that.
func (t *Topic) transact(ctx context.Context, records []*kgo.Record, how Publishing) error {
	x := t.log.open
	if x == nil || how.Transaction != StaysOpen {
		client, err := t.newClient(append(broker.ProducerOptions(), kgo.TransactionalID(t.session.privateName()),
			kgo.RequestRetries(500), kgo.TransactionTimeout(cmp.Or(how.TransactionTimeout, transactionTimeout)))...)
		if err == nil {
			err = client.BeginTransaction()
		}
		if err != nil {
			return blame.Cannot("the broker began no transaction: %v", err)
		}
		x = &transaction{client: client}
	}
	x.partitions = append(x.partitions, how.Partition)
	if err := t.send(ctx, x.client, records); err != nil {
		return err
	}
	if how.Transaction != StaysOpen {
		return t.end(ctx, x, how.Transaction)
	}
	t.log.open = x
	// A broker that is not ours would otherwise keep it until it times out.
	t.session.stops = append(t.session.stops, func(ctx context.Context) error {
		if t.log.open == x && t.session.onExternalBroker() {
			_ = x.client.EndTransaction(ctx, kgo.TryAbort)
		}
		return nil
	})
	return nil
}

// EndTransaction ends the topic's open transaction, and returns once the broker serves its markers.
func (t *Topic) EndTransaction(ctx context.Context, outcome Outcome) error {
	if t.log == nil || t.log.open == nil {
		return blame.Misused("the topic has no open transaction")
	}
	x := t.log.open
	t.log.open = nil
	return t.end(ctx, x, outcome)
}

func (t *Topic) end(ctx context.Context, x *transaction, outcome Outcome) error {
	id, _, err := x.client.ProducerID(ctx)
	if err == nil && outcome != TimesOut {
		err = x.client.EndTransaction(ctx, outcome == Commits)
	}
	x.client.Close()
	if err != nil {
		return blame.Cannot("the broker did not end the transaction: %v", err)
	}
	// The markers are written after the request has been answered.
	return t.await(ctx, func() error {
		for _, p := range x.partitions {
			if t.log.pending[transactionKey{id, p}] != nil {
				return fmt.Errorf("partition %d has no marker for the transaction", p)
			}
		}
		return nil
	})
}
