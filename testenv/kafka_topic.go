package testenv

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"verifydocs/internal/blame"
	"verifydocs/internal/history"
	"verifydocs/internal/model"
	"verifydocs/testenv/internal/wait"
)

// kafkaLog is what we know of a Kafka topic. A topic that is deleted and made again gets a new one.
type kafkaLog struct {
	id         [16]byte
	partitions int
	// next is the first offset of each partition that is not in the history yet.
	next map[int32]int64
	// measured is the last measure, and leader the broker that served its first partition. It is kept only on the
	// shared Apache Kafka that the run starts, whose answers [Topic.unchanged] knows.
	measured history.Measured
	leader   int32
	// leaders are as last measured, for a topic with replicas.
	leaders map[int32]partitionLeader
	// pending has the offsets of each transaction that has no marker yet, whoever began it. open is the transaction
	// that a step has left open, or nil.
	pending map[transactionKey][]int64
	open    *transaction
	// producer is dropped when the number of partitions changes, since a client is slow to notice that.
	producer *kgo.Client
	// clock is the time of the last step that published.
	clock time.Time
	// denied is true when the broker did not let us create the topic, so there is nothing to remove.
	denied bool
}

// transactionKey is a transactional producer in one partition.
type transactionKey struct {
	producer  int64
	partition int32
}

// KafkaTopic creates a topic on the run's broker. The settings, such as retention.ms, may be nil.
func (s *Session) KafkaTopic(ctx context.Context, partitions int, settings map[string]string) (*Topic, error) {
	return s.noteTopic(s.kafkaTopic(ctx, partitions, settings, false))
}

// ReplicatedTopic is KafkaTopic with three replicas. The session must have Needs.Cluster.
func (s *Session) ReplicatedTopic(ctx context.Context, partitions int, settings map[string]string) (*Topic, error) {
	if s.cluster == nil {
		return nil, blame.Misused("a topic with replicas needs a session that was opened with Needs.Cluster")
	}
	return s.noteTopic(s.kafkaTopic(ctx, partitions, settings, true))
}

func (s *Session) noteTopic(t *Topic, err error) (*Topic, error) {
	if t != nil {
		s.notePresets(model.Presets{Software: s.kafka.Name, Role: model.AsTopic, Settings: t.presets()})
	}
	return t, err
}

// kafkaTopic is KafkaTopic for a topic of our own, which the results do not mention.
func (s *Session) kafkaTopic(
	ctx context.Context, partitions int, settings map[string]string, replicated bool,
) (*Topic, error) {
	switch {
	case s.kafka == nil:
		return nil, blame.Misused("a Kafka topic needs a session that was opened with Needs.Kafka")
	case partitions < 1:
		return nil, blame.Misused("a topic needs at least one partition")
	}
	t, err := s.newTopic(s.privateName(), s.kafka.Endpoint)
	if err := cmp.Or(err, s.startRegistry()); err != nil {
		return nil, err
	}
	t.settings, t.replicated, t.log, t.endpoint.Registry = settings, replicated, &kafkaLog{}, s.registry.url
	s.removals = append(s.removals, func(ctx context.Context) error {
		defer s.kafka.Client.PurgeTopicsFromClient(t.Name)
		switch {
		case t.log.denied:
			return nil
		case s.needs.hasOwnBrokers(): // the next scenario's restarts would have to wait for it
			return s.kafka.RemoveTopic(ctx, t.Name)
		}
		return s.kafka.Discard(ctx, t.Name)
	})
	if err := t.create(ctx, partitions); err != nil {
		return nil, err
	}
	err = t.Measure(ctx)
	t.log.producer = s.kafka.Client
	return t, err
}

// measureLog reads what is new from the broker, whoever wrote it.
func (t *Topic) measureLog(ctx context.Context) error {
	if t.unchanged(ctx) {
		t.record(t.log.measured)
		return nil
	}
	described, err := t.metadata(ctx)
	if err != nil {
		return err
	}
	if first := t.log.next == nil; first || t.log.id != described.TopicID {
		if !first { // it has been made again
			t.record(history.Reset{})
		}
		t.log = &kafkaLog{
			id: described.TopicID, next: map[int32]int64{}, pending: map[transactionKey][]int64{},
			leaders: map[int32]partitionLeader{},
		}
		if t.replicated {
			t.session.replicated.Store(t.Name, t)
			t.session.replicated.Store(t.log.id, t)
		}
	}
	if t.log.partitions != len(described.Partitions) {
		t.log.partitions, t.log.producer = len(described.Partitions), nil
	}
	extents := make(history.Measured, len(described.Partitions))
	noCoordinator := false
	if t.session.needs.hasOwnBrokers() {
		if noCoordinator, err = t.lacksCoordinator(ctx); err != nil {
			return err
		}
	}
	for _, p := range described.Partitions {
		if t.replicated {
			extents[p.Partition], err = t.measureReplicas(ctx, described, p)
		} else {
			extents[p.Partition], err = t.measurePartition(ctx, described, p.Partition)
		}
		if err != nil {
			return err
		}
		extents[p.Partition].NoCoordinator = noCoordinator
	}
	t.record(extents)
	if t.session.kafka.Name == model.ApacheKafka && !t.session.needs.hasOwnBrokers() && len(extents) > 0 {
		t.log.measured, t.log.leader = extents, described.Partitions[0].Leader
	}
	return nil
}

// unchanged reports whether one Fetch shows that the topic is as it was last measured, which it mostly is. The request
// names the topic by its id, so it fails if the topic was made again. It also asks for the partition after the last,
// which must be unknown.
func (t *Topic) unchanged(ctx context.Context) bool {
	const namesByID = 13 // the first version of Fetch that does
	last := t.log.measured
	if last == nil {
		return false
	}
	asked := kmsg.FetchRequestTopic{Topic: t.Name, TopicID: t.log.id}
	for i := range int32(len(last) + 1) {
		p := kmsg.NewFetchRequestTopicPartition()
		p.Partition, p.FetchOffset = i, t.log.next[i]
		asked.Partitions = append(asked.Partitions, p)
	}
	request := kmsg.NewPtrFetchRequest()
	request.Topics = append(request.Topics, asked)
	reply, err := request.RequestWith(ctx, t.client.Broker(int(t.log.leader)))
	if err != nil || reply.Version < namesByID {
		return false
	}
	same := 0
	for _, topic := range reply.Topics {
		for _, p := range topic.Partitions {
			if i := int(p.Partition); i == len(last) && p.ErrorCode == kerr.UnknownTopicOrPartition.Code ||
				i < len(last) && p.ErrorCode == 0 && len(p.RecordBatches) == 0 && extentOf(&p) == last[i] {
				same++
			}
		}
	}
	return same == len(asked.Partitions)
}

func extentOf(served *kmsg.FetchResponseTopicPartition) history.Extent {
	first, head := served.LogStartOffset, served.HighWatermark
	return history.Extent{Floor: first, Earliest: first, Head: head, Latest: head, Stable: served.LastStableOffset}
}

// measurePartition puts a partition's new records into the history, and returns its first and last offsets.
func (t *Topic) measurePartition(
	ctx context.Context, described kmsg.MetadataResponseTopic, p int32,
) (history.Extent, error) {
	for {
		from := t.log.next[p]
		served, err := t.fetchFrom(ctx, described, p, from, -1, 0)
		if err == nil {
			err = kerr.ErrorForCode(served.ErrorCode)
		}
		if errors.Is(err, kerr.OffsetOutOfRange) { // records that we never saw have been removed
			earliest, lookup := t.Earliest(ctx, p)
			t.log.next[p], err = max(from, earliest), errors.Join(err, lookup)
		}
		if err != nil {
			return history.Extent{}, err
		}
		records, next, err := parseRecords(served, from)
		if err != nil {
			return history.Extent{}, err
		}
		for _, r := range records {
			t.recordFetched(r)
		}
		t.log.next[p] = next
		if next >= served.HighWatermark || next <= from {
			return extentOf(served), nil
		}
	}
}

// recordFetched puts a record or a transaction's marker into the history. For an abort marker, it adds which records
// were aborted.
func (t *Topic) recordFetched(r *kgo.Record) {
	key := transactionKey{r.ProducerID, r.Partition}
	if !r.Attrs.IsControl() {
		t.recordPublished(r)
		if r.Attrs.IsTransactional() {
			t.log.pending[key] = append(t.log.pending[key], r.Offset)
		}
		return
	}
	t.record(history.Marker{Partition: r.Partition, Offset: r.Offset})
	var marker kmsg.ControlRecordKey
	if marker.ReadFrom(r.Key) == nil && marker.Type == kmsg.ControlRecordKeyTypeAbort {
		t.record(history.Aborted{Partition: r.Partition, Offsets: t.log.pending[key]})
	}
	delete(t.log.pending, key)
}

func (t *Topic) recordPublished(r *kgo.Record) {
	t.record(history.Published{Number: t.number(r.Key, r.Value), Partition: r.Partition, Offset: r.Offset})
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
		return blame.AsUnavailable(err)
	}
	return nil
}
