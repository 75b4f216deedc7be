package testenv

import (
	"context"
	"errors"
	"fmt"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"verifydocs/testenv/internal/broker"
)

// fetchBytes bounds each single Fetch request.
const fetchBytes = 256 << 10

// metadata asks the broker about the topic, past any cache.
func (t *Topic) metadata(ctx context.Context) (kmsg.MetadataResponseTopic, error) {
	request := kmsg.NewPtrMetadataRequest()
	request.Topics, request.AllowAutoTopicCreation = []kmsg.MetadataRequestTopic{{Topic: &t.Name}}, false
	reply, err := request.RequestWith(ctx, t.client)
	if err != nil {
		return kmsg.MetadataResponseTopic{}, err
	}
	if len(reply.Topics) != 1 {
		return kmsg.MetadataResponseTopic{}, fmt.Errorf("the broker described %d topics for one name", len(reply.Topics))
	}
	return reply.Topics[0], kerr.ErrorForCode(reply.Topics[0].ErrorCode)
}

// leader is the broker that serves a partition, with the topic's id.
func (t *Topic) leader(ctx context.Context, partition int32) (*kgo.Broker, [16]byte, error) {
	topic, err := t.metadata(ctx)
	for _, p := range topic.Partitions {
		if p.Partition == partition {
			return t.client.Broker(int(p.Leader)), topic.TopicID, kerr.ErrorForCode(p.ErrorCode)
		}
	}
	return nil, topic.TopicID, errors.Join(err, fmt.Errorf("the topic has no partition %d", partition))
}

// Shape asks the broker for the number of partitions, and the leader epoch of the first.
func (t *Topic) Shape(ctx context.Context) (partitions int, epoch int32, err error) {
	topic, err := t.metadata(ctx)
	if err != nil || len(topic.Partitions) == 0 {
		return 0, -1, err
	}
	return len(topic.Partitions), topic.Partitions[0].LeaderEpoch, nil
}

// Earliest asks the broker for a partition's earliest offset.
func (t *Topic) Earliest(ctx context.Context, partition int32) (int64, error) {
	return t.listOffset(ctx, partition, -2)
}

// Latest asks the broker for a partition's latest offset.
func (t *Topic) Latest(ctx context.Context, partition int32) (int64, error) {
	return t.listOffset(ctx, partition, -1)
}

func (t *Topic) listOffset(ctx context.Context, partition int32, which int64) (int64, error) {
	leader, _, err := t.leader(ctx, partition)
	if err != nil {
		return 0, err
	}
	p := kmsg.NewListOffsetsRequestTopicPartition()
	p.Partition, p.Timestamp = partition, which
	request := kmsg.NewPtrListOffsetsRequest()
	request.Topics = []kmsg.ListOffsetsRequestTopic{{Topic: t.Name, Partitions: []kmsg.ListOffsetsRequestTopicPartition{p}}}
	reply, err := request.RequestWith(ctx, leader)
	if err != nil {
		return 0, err
	}
	if len(reply.Topics) == 0 || len(reply.Topics[0].Partitions) == 0 {
		return 0, errors.New("the broker listed no offset")
	}
	return reply.Topics[0].Partitions[0].Offset, kerr.ErrorForCode(reply.Topics[0].Partitions[0].ErrorCode)
}

// Committed asks the broker for a group's commit in a partition. -1 is none.
func (t *Topic) Committed(ctx context.Context, group string, partition int32) (int64, error) {
	if err := t.checkPartition(partition); err != nil {
		return -1, err
	}
	return broker.Committed(ctx, t.client, group, t.Name, partition)
}

// Fetched is the reply to one Fetch request.
type Fetched struct {
	// Error is the partition's error as the protocol names it, or empty.
	Error string
	// Records has the control records too.
	Records []Record
}

// Fetch sends one Fetch request. An epoch of -1 is not checked.
func (t *Topic) Fetch(ctx context.Context, partition int32, offset int64, epoch int32) (Fetched, error) {
	return t.fetch(ctx, partition, offset, epoch, true)
}

func (t *Topic) fetch(ctx context.Context, partition int32, offset int64, epoch int32, again bool) (Fetched, error) {
	leader, id, err := t.leader(ctx, partition)
	if err != nil {
		return Fetched{}, err
	}
	p := kmsg.NewFetchRequestTopicPartition()
	p.Partition, p.FetchOffset, p.CurrentLeaderEpoch, p.PartitionMaxBytes = partition, offset, epoch, fetchBytes
	request := kmsg.NewPtrFetchRequest()
	request.MaxWaitMillis, request.MinBytes, request.MaxBytes = 25, 1, fetchBytes
	if t.live {
		request.MaxWaitMillis = 1000
	}
	request.Topics = []kmsg.FetchRequestTopic{{Topic: t.Name, TopicID: id, Partitions: []kmsg.FetchRequestTopicPartition{p}}}
	reply, err := request.RequestWith(ctx, leader)
	if err != nil {
		return Fetched{}, err
	}
	if len(reply.Topics) == 0 || len(reply.Topics[0].Partitions) == 0 {
		return Fetched{}, errors.Join(errors.New("the fetch's reply has no partition"), kerr.ErrorForCode(reply.ErrorCode))
	}
	served := &reply.Topics[0].Partitions[0]
	if served.ErrorCode != 0 {
		return Fetched{Error: kerr.TypedErrorForCode(served.ErrorCode).Message}, nil
	}
	// Dekaf reads ahead, and a read that timed out before a write comes back empty once.
	if len(served.RecordBatches) == 0 && served.HighWatermark > offset && again {
		return t.fetch(ctx, partition, offset, epoch, false)
	}
	parsed, _ := kgo.ProcessFetchPartition(kgo.ProcessFetchPartitionOpts{KeepControlRecords: true, Topic: t.Name, Partition: partition},
		served, kgo.DefaultDecompressor(), nil)
	var fetched Fetched
	for _, r := range parsed.Records {
		// Kafka sends whole batches, and leaves it to the client to drop what lies before the offset.
		if r.Offset >= offset || t.log == nil {
			fetched.Records = append(fetched.Records, Record{Number: t.number(r.Key, r.Value), Partition: partition,
				Offset: r.Offset, Key: r.Key, Value: r.Value, Control: r.Attrs.IsControl()})
		}
	}
	return fetched, parsed.Err
}
