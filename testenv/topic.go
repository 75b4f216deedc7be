package testenv

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/twmb/franz-go/pkg/kadm"
	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"

	"verifydocs/testenv/internal/broker"
	"verifydocs/testenv/internal/dekaf"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/wait"
)

// ByKey, as a partition, lets Dekaf choose a journal by each record's key.
const ByKey = dekaf.ByKey

// Topic is a scenario's topic, on Kafka or on Dekaf. It remembers what was
// published, so that "caught up" never depends on what a broker calls latest.
type Topic struct {
	Name string

	session    *Session
	endpoint   driver.Endpoint
	client     *kgo.Client
	journal    *dekaf.Topic // nil on Kafka and on a live endpoint
	live       bool
	handOffDue bool
	// log holds each Kafka partition's ends. The model keeps its own.
	log       []span
	published []Record
	schema    string // of the Avro record published last
}

// Record is a record of a topic.
type Record struct {
	// Number is what the record carries, or -1. A deletion carries it in its key.
	Number     int
	Partition  int32
	Offset     int64
	Key, Value []byte
	Control    bool
	// Batch tells the micro-batches of Spark apart.
	Batch int64
}

// span is a partition's valid positions, from start to head. A position at or past end has read every record.
type span struct{ start, end, head int64 }

func (s span) holds(position int64) bool { return s.start <= position && position <= s.head }

func (t *Topic) spans() []span {
	spans := slices.Clone(t.log)
	var earliest []int64
	for _, s := range spans {
		earliest = append(earliest, s.start)
	}
	if t.journal != nil {
		// On Dekaf a position below the earliest offset is no error.
		for _, b := range t.journal.Bounds() {
			spans, earliest = append(spans, span{head: b.Head}), append(earliest, b.Earliest)
		}
	}
	for _, r := range t.published {
		if r.Offset >= earliest[r.Partition] {
			spans[r.Partition].end = r.Offset + 1
		}
	}
	return spans
}

// Published lists the records published since the last reset, expired ones too.
func (t *Topic) Published() []Record { return slices.Clone(t.published) }

// KafkaTopic creates a topic on the run's broker.
func (s *Session) KafkaTopic(ctx context.Context, partitions int) (*Topic, error) {
	t := &Topic{Name: s.name(), session: s, endpoint: s.broker.Endpoint, client: s.broker.Client, log: make([]span, partitions)}
	admin := s.broker.Admin()
	s.later(func(ctx context.Context) error {
		defer t.client.PurgeTopicsFromClient(t.Name)
		if !s.broker.Alive() {
			return nil
		}
		if _, err := admin.DeleteTopic(ctx, t.Name); err != nil && !errors.Is(err, kerr.UnknownTopicOrPartition) {
			return fmt.Errorf("remove the topic %s: %w", t.Name, err)
		}
		return nil
	})
	if _, err := admin.CreateTopic(ctx, int32(partitions), -1, nil, t.Name); err != nil {
		return nil, fmt.Errorf("create a topic: %w", err)
	}
	// The controller answers before the partitions have leaders.
	return t, wait.Poll(ctx, func() error {
		for p := range int32(partitions) {
			if _, err := t.Latest(ctx, p); err != nil {
				return err
			}
		}
		return nil
	})
}

func (t *Topic) checkPartition(partition int32) error {
	if n := len(t.spans()); int(partition) >= n {
		return fmt.Errorf("there is no partition %d: the topic has %d", partition, n)
	}
	if partition == ByKey && t.journal == nil {
		return errors.New("only a Dekaf topic places records by key")
	}
	return nil
}

// Publish appends records that carry these numbers. On Dekaf they are always one transaction.
func (t *Topic) Publish(ctx context.Context, numbers []int, partition int32, transaction bool) error {
	if err := t.checkPartition(partition); err != nil {
		return err
	}
	if t.journal != nil {
		return t.append(numbers, partition, numberedDocument)
	}
	records := make([]*kgo.Record, len(numbers))
	for i, n := range numbers {
		records[i] = &kgo.Record{Key: []byte(strconv.Itoa(n)), Value: []byte(strconv.Itoa(n))}
	}
	return t.produce(ctx, numbers, records, partition, transaction)
}

// Delete publishes the deletion of a record, to partition 0.
func (t *Topic) Delete(ctx context.Context, number int) error {
	if t.journal != nil {
		return t.append([]int{number}, 0, deletionDocument)
	}
	return t.produce(ctx, []int{number}, []*kgo.Record{{Key: []byte(strconv.Itoa(number))}}, 0, false)
}

func (t *Topic) produce(ctx context.Context, numbers []int, records []*kgo.Record, partition int32, transaction bool) (err error) {
	for _, r := range records {
		r.Topic, r.Partition = t.Name, partition
	}
	if transaction {
		err = t.transact(ctx, records)
	} else {
		err = t.client.ProduceSync(ctx, records...).FirstErr()
	}
	if err != nil {
		return fmt.Errorf("publish: %w", err)
	}
	for i, r := range records {
		t.published = append(t.published, Record{Number: numbers[i], Partition: partition, Offset: r.Offset})
	}
	head := records[len(records)-1].Offset + 1
	if transaction {
		head++ // the commit marker, which is written after the commit returns
	}
	t.log[partition].head = head
	return wait.Poll(ctx, func() error {
		latest, err := t.Latest(ctx, partition)
		if err == nil && latest != head {
			err = fmt.Errorf("the latest offset is %d, not %d", latest, head)
		}
		return err
	})
}

func (t *Topic) transact(ctx context.Context, records []*kgo.Record) error {
	client, err := t.endpoint.Client(slices.Concat(broker.ProducerOptions, []kgo.Opt{kgo.TransactionalID(t.Name), kgo.RequestRetries(500)})...)
	if err != nil {
		return err
	}
	defer client.Close()
	if err := client.BeginTransaction(); err != nil {
		return err
	}
	if err := client.ProduceSync(ctx, records...).FirstErr(); err != nil {
		return err
	}
	return client.EndTransaction(ctx, kgo.TryCommit)
}

// Expire removes, as retention would, what lies before the first record numbered before or higher, in each partition.
func (t *Topic) Expire(ctx context.Context, before int) error {
	for p, s := range t.spans() {
		partition, cut, expired := int32(p), s.head, int64(-1)
		for _, r := range t.published {
			if r.Partition == partition && r.Number >= before {
				cut = r.Offset
				break
			}
			if r.Partition == partition {
				expired = r.Offset
			}
		}
		if expired < 0 {
			continue
		}
		if t.journal != nil {
			if t.journal.Expire(partition, cut) <= expired {
				return fmt.Errorf("only whole fragments expire on Dekaf: flush the journal just before record %d is published", before)
			}
			continue
		}
		var offsets kadm.Offsets
		offsets.AddOffset(t.Name, partition, cut, -1)
		replies, err := t.session.broker.Admin().DeleteRecords(ctx, offsets)
		if err := errors.Join(err, replies.Error()); err != nil {
			return fmt.Errorf("expire records: %w", err)
		}
		t.log[p].start = cut
	}
	return nil
}

// number is what a delivered record carries, or -1.
func (t *Topic) number(key, value []byte) int {
	text := string(value)
	switch {
	case t.live:
		return -1
	case t.journal != nil:
		text = documentID(key, value)
	case value == nil:
		text = string(key)
	}
	if n, err := strconv.Atoi(text); err == nil {
		return n
	}
	return -1
}
