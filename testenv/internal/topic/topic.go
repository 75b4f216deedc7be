// Package topic is a scenario's topics, on Kafka, on the Dekaf model or on a live Dekaf.
//
// What a topic holds goes into the history from its authority, and never from what we meant to publish.
// On Kafka that is the broker, since a script may publish too. On the model it is the journals.
package topic

import (
	"cmp"
	"context"
	"strconv"

	"github.com/twmb/franz-go/pkg/kgo"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/avroguard"
	"verifydocs/testenv/internal/dekaf"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/scene"
)

// ByKey, as a partition, lets Dekaf choose a journal by each record's key.
const ByKey = dekaf.ByKey

// Topic is private to its scenario, unless it is live.
type Topic struct {
	Name     string
	Scene    *scene.Scene
	Endpoint driver.Endpoint

	client *kgo.Client
	// settings are those that the scenario gave a Kafka topic.
	settings map[string]string
	// A Kafka topic has a log, and one on the model a journal. A live one has neither.
	log     *log
	journal *dekaf.Topic
	// midBatch is true from when a hand-off is set to begin at a fetch, until the journals recover.
	midBatch bool
	// avro is the Avro record that was published last.
	avro *PlacedAvro
	// schemas are those that the registry has given, by id.
	schemas map[uint32]*avroguard.Schema
}

// connect gives the topic a client of its own. Dekaf keeps state for each connection,
// and on any server a lost connection fails all the requests on it, which must not be another scenario's.
func (t *Topic) connect(endpoint driver.Endpoint) error {
	client, err := endpoint.Client()
	if err == nil {
		t.Endpoint, t.client = endpoint, client
		t.Scene.Later(func(context.Context) error { client.Close(); return nil })
	}
	return err
}

func (t *Topic) live() bool { return t.log == nil && t.journal == nil }

// OnModel reports whether the Dekaf model serves it.
func (t *Topic) OnModel() bool { return t.journal != nil }

func (t *Topic) record(what history.What) { t.Scene.Record(history.Event{Topic: t.Name, What: what}) }

// Measure brings the history up to date with what the topic holds.
func (t *Topic) Measure(ctx context.Context) error {
	switch {
	case t.live():
		return errLive
	case t.journal != nil:
		t.measureJournals()
		return nil
	}
	return t.measureLog(ctx)
}

// CheckPartition returns a *host.Misuse unless the topic has the partition.
func (t *Topic) CheckPartition(ctx context.Context, partition int32) error {
	count := func() int32 { return int32(len(t.Scene.History().Extents(t.Name))) }
	if partition >= count() { // a script or a split may have added it
		if err := t.Measure(ctx); err != nil {
			return err
		}
	}
	if partition < 0 || partition >= count() {
		return host.Misused("there is no partition %d: the topic has %d", partition, count())
	}
	return nil
}

// Publish appends records that carry these numbers. On Dekaf they are always one transaction.
func (t *Topic) Publish(ctx context.Context, numbers []int, partition int32, transaction bool) error {
	how := Publishing{Partition: partition}
	if transaction {
		how.Transaction = Commits
	}
	return t.PublishAs(ctx, numbers, how)
}

// PublishAs is Publish, with all that Kafka lets a producer choose.
func (t *Topic) PublishAs(ctx context.Context, numbers []int, how Publishing) error {
	partition := how.Partition
	switch {
	case t.journal != nil && (how.Key != "" || !how.Timestamp.IsZero() || how.Transaction > Commits):
		return errNotKafka
	case len(numbers) == 0:
		return host.Misused("there is no record to publish")
	case partition == ByKey && t.journal == nil:
		return host.Misused("only a Dekaf topic places records by key")
	case partition != ByKey:
		if err := t.CheckPartition(ctx, partition); err != nil {
			return err
		}
	}
	if t.journal != nil {
		return t.append(numbers, partition, numberedDocument)
	}
	records := make([]*kgo.Record, len(numbers))
	for i, n := range numbers {
		text := strconv.Itoa(n)
		records[i] = kgo.KeyStringRecord(cmp.Or(how.Key, text), text)
	}
	return t.produce(ctx, how, records...)
}

// Delete publishes the deletion of a record, to partition 0.
func (t *Topic) Delete(ctx context.Context, number int) error {
	if t.journal != nil {
		return t.append([]int{number}, 0, deletionDocument)
	}
	return t.produce(ctx, Publishing{}, &kgo.Record{Key: []byte(strconv.Itoa(number))})
}

// Expire removes, as retention would, what lies before the first record numbered before or higher, in each partition.
func (t *Topic) Expire(ctx context.Context, before int) error {
	if err := t.Measure(ctx); err != nil {
		return err
	}
	h := t.Scene.History()
	published := h.Published(t.Name)
	for p, extent := range h.Extents(t.Name) {
		partition, cut, expired := int32(p), extent.Head, int64(-1)
		for _, r := range published {
			if r.Partition != partition {
				continue
			}
			if r.Number >= before {
				cut = r.Offset
				break
			}
			expired = r.Offset
		}
		switch {
		case expired < 0:
		case t.journal == nil:
			if err := t.truncate(ctx, partition, cut); err != nil {
				return err
			}
		case t.journal.Expire(partition, cut) <= expired:
			return host.Misused(
				"only whole fragments expire on Dekaf: flush the journal just before record %d is published", before)
		}
	}
	return t.Measure(ctx)
}

// Number is what a record of this topic carries, or -1.
func (t *Topic) Number(key, value []byte) int {
	text := string(value)
	switch {
	case t.live():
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

// Sibling makes an empty topic on the same server.
func (t *Topic) Sibling(ctx context.Context) (*Topic, error) {
	switch {
	case t.live():
		return nil, errLive
	case t.journal != nil:
		return Dekaf(ctx, t.Scene, DekafOptions{})
	}
	return Kafka(ctx, t.Scene, 1, nil)
}
