package topic

import (
	"context"
	"errors"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/scene"
	"verifydocs/testenv/internal/wait"
)

// log is what we know of a Kafka topic. One that is made again gets a new log.
type log struct {
	id         [16]byte
	partitions int
	// next is the first offset of each partition that is not in the history yet.
	next map[int32]int64
	// pending has the offsets of each transaction, whoever's, that has no marker yet. open is our own.
	pending map[writer][]int64
	open    *transaction
	// producer is nil once the partitions have changed, since a client is slow to learn that.
	producer *kgo.Client
	// clock is the time of the last step that published.
	clock time.Time
	// denied is true when the broker did not let us create it, so there is nothing to remove.
	denied bool
}

// Kafka creates a topic on the scene's broker. The settings may be nil.
func Kafka(ctx context.Context, s *scene.Scene, partitions int, settings map[string]string) (*Topic, error) {
	switch {
	case s.Kafka == nil:
		return nil, host.Misused("a Kafka topic needs a session that was opened with Needs.Kafka")
	case partitions < 1:
		return nil, host.Misused("a topic needs at least one partition")
	}
	t := &Topic{Name: s.Name(), Scene: s, settings: settings, log: &log{}}
	if err := t.connect(s.Kafka.Endpoint); err != nil {
		return nil, err
	}
	if err := t.useRegistry(); err != nil {
		return nil, err
	}
	s.Remove(func(ctx context.Context) error {
		defer s.Kafka.Client.PurgeTopicsFromClient(t.Name)
		if t.log.denied {
			return nil
		}
		return s.Kafka.RemoveTopic(ctx, t.Name)
	})
	if err := t.create(ctx, partitions); err != nil {
		return nil, err
	}
	err := t.Measure(ctx)
	t.log.producer = s.Kafka.Client
	return t, err
}

// measureLog reads what is new from the broker, whoever wrote it.
func (t *Topic) measureLog(ctx context.Context) error {
	// The controller answers before new partitions have leaders.
	err := wait.Poll(ctx, func() error {
		described, err := t.metadata(ctx)
		if err != nil {
			return err
		}
		if t.log.next != nil && t.log.id != described.TopicID { // it has been made again
			t.record(history.Reset{})
		}
		if t.log.next == nil || t.log.id != described.TopicID {
			t.log = &log{id: described.TopicID, next: map[int32]int64{}, pending: map[writer][]int64{}}
		}
		if t.log.partitions != len(described.Partitions) {
			t.log.partitions, t.log.producer = len(described.Partitions), nil
		}
		extents := make(history.Measured, len(described.Partitions))
		for _, p := range described.Partitions {
			extents[p.Partition], err = t.readOn(ctx, described, p.Partition)
			if err != nil {
				return err
			}
		}
		t.record(extents)
		return nil
	})
	if err != nil {
		return host.Cannot("the broker does not say what the topic holds: %v", err)
	}
	return nil
}

// readOn records a partition's new records, and gives its ends.
func (t *Topic) readOn(ctx context.Context, described kmsg.MetadataResponseTopic, p int32) (history.Extent, error) {
	for {
		served, err := t.fetchFrom(ctx, described, p, t.log.next[p], -1, 0)
		if err != nil {
			return history.Extent{}, err
		}
		err = kerr.ErrorForCode(served.ErrorCode)
		if errors.Is(err, kerr.OffsetOutOfRange) { // records that we never saw have been removed
			earliest, lookup := t.Earliest(ctx, p)
			t.log.next[p] = max(t.log.next[p], earliest)
			err = errors.Join(err, lookup)
		}
		if err != nil {
			return history.Extent{}, err
		}
		records, next, err := parse(served, t.log.next[p])
		if err != nil {
			return history.Extent{}, err
		}
		for _, r := range records {
			if r.Attrs.IsControl() {
				t.record(history.Marker{Partition: p, Offset: r.Offset})
			} else {
				t.record(history.Published{Number: t.Number(r.Key, r.Value), Partition: p, Offset: r.Offset})
			}
			t.follow(r)
		}
		advanced := next > t.log.next[p]
		t.log.next[p] = next
		if first, head := served.LogStartOffset, served.HighWatermark; next >= head || !advanced {
			return history.Extent{Floor: first, Earliest: first, Head: head, Latest: head, Stable: served.LastStableOffset}, nil
		}
	}
}

// await measures the topic until a condition holds.
func (t *Topic) await(ctx context.Context, holds func() error) error {
	err := wait.Poll(ctx, func() error {
		if err := t.Measure(ctx); err != nil {
			return err
		}
		return holds()
	})
	if err != nil {
		return host.AsUnavailable(err)
	}
	return nil
}
