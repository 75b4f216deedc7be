package topic

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/host"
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

// patientTimeout outlasts a scenario, and is well under the 15 minutes that a broker allows by default.
const patientTimeout = 5 * time.Minute

// transaction is one that has not ended.
type transaction struct {
	client *kgo.Client
	// partitions are those that it has written to.
	partitions map[int32]bool
}

// begin starts a transaction, under a transactional id of its own.
func (t *Topic) begin(timeout time.Duration) (*transaction, error) {
	client, err := t.newProducer(kgo.TransactionalID(t.Scene.Name()), kgo.RequestRetries(500),
		kgo.TransactionTimeout(cmp.Or(timeout, patientTimeout)))
	if err != nil {
		return nil, err
	}
	return &transaction{client, map[int32]bool{}}, client.BeginTransaction()
}

// transact publishes records in a transaction. Those that are to stay open join the open one, if there is one.
func (t *Topic) transact(ctx context.Context, records []*kgo.Record, how Publishing) (err error) {
	x := t.log.open
	if x == nil || how.Transaction != StaysOpen {
		if x, err = t.begin(how.TransactionTimeout); err != nil {
			return host.Cannot("the broker began no transaction: %v", err)
		}
	}
	x.partitions[records[0].Partition] = true
	if err := t.send(ctx, x.client, records); err != nil {
		return err
	}
	if how.Transaction != StaysOpen {
		return t.end(ctx, x, how.Transaction)
	}
	t.log.open = x
	// A broker that is not ours would otherwise keep it until it times out.
	t.Scene.Later(func(ctx context.Context) error {
		if t.log.open == x && t.Scene.OnExternalBroker() {
			_ = x.client.EndTransaction(ctx, kgo.TryAbort)
		}
		return nil
	})
	return nil
}

// EndTransaction ends the topic's open transaction, and returns once the broker serves its markers.
func (t *Topic) EndTransaction(ctx context.Context, outcome Outcome) error {
	if t.log == nil || t.log.open == nil {
		return host.Misused("the topic has no open transaction")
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
		return host.Cannot("the broker did not end the transaction: %v", err)
	}
	// The markers are written after the request has been answered.
	return t.await(ctx, func() error {
		for p := range x.partitions {
			if t.log.pending[writer{id, p}] != nil {
				return fmt.Errorf("partition %d has no marker for the transaction", p)
			}
		}
		return nil
	})
}

// writer is a transactional producer in one partition.
type writer struct {
	producer  int64
	partition int32
}

// follow keeps track of the transaction that a fetched record belongs to, and records an abort.
func (t *Topic) follow(r *kgo.Record) {
	w := writer{r.ProducerID, r.Partition}
	switch {
	case !r.Attrs.IsTransactional():
	case !r.Attrs.IsControl():
		t.log.pending[w] = append(t.log.pending[w], r.Offset)
	default:
		var marker kmsg.ControlRecordKey
		if marker.ReadFrom(r.Key) == nil && marker.Type == kmsg.ControlRecordKeyTypeAbort {
			t.record(history.Aborted{Partition: r.Partition, Offsets: t.log.pending[w]})
		}
		delete(t.log.pending, w)
	}
}

// Stable asks the broker for a partition's last stable offset, which is where read_committed stops.
func (t *Topic) Stable(ctx context.Context, partition int32) (int64, error) {
	if err := cmp.Or(t.Measure(ctx), t.CheckPartition(ctx, partition)); err != nil {
		return 0, err
	}
	return t.Scene.History().Extents(t.Name)[partition].Stable, nil
}
