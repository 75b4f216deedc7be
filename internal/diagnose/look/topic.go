package look

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"verifydocs/internal/diagnose"
)

// describeConfigs gives the values in force of some settings.
func describeConfigs(
	ctx context.Context, b *kgo.Broker, kind kmsg.ConfigResourceType, resource string, names ...string,
) (map[string]string, error) {
	req := kmsg.NewPtrDescribeConfigsRequest()
	req.Resources = []kmsg.DescribeConfigsRequestResource{{ResourceType: kind, ResourceName: resource, ConfigNames: names}}
	reply, err := ask(ctx, b, req)
	if err != nil || len(reply.Resources) != 1 {
		return nil, cmp.Or(err, errors.New("the broker gave none"))
	}
	values := map[string]string{}
	for _, config := range reply.Resources[0].Configs {
		if config.Value != nil {
			values[config.Name] = *config.Value
		}
	}
	return values, kerr.ErrorForCode(reply.Resources[0].ErrorCode)
}

// shownSettings are those that an answer lists.
var shownSettings = []string{
	"cleanup.policy", "retention.ms", "retention.bytes", "delete.retention.ms", "message.timestamp.type",
	"max.message.bytes",
}

// readSettings asks nothing of Dekaf, whose topics have no settings.
func (r *Run) readSettings(ctx context.Context) {
	if r.seen.Dekaf {
		return
	}
	names := slices.Concat(shownSettings, []string{"segment.ms", "min.insync.replicas", "unclean.leader.election.enable"})
	values, err := describeConfigs(ctx, r.home, kmsg.ConfigResourceTypeTopic, r.Topic, names...)
	if err != nil {
		r.skip("the topic's settings", err, false)
		return
	}
	// A setting that is missing, or too long for a Duration, counts as no limit.
	duration := func(name string, unlimited time.Duration) time.Duration {
		ms, err := strconv.ParseInt(values[name], 10, 43)
		if err != nil || ms < 0 {
			return unlimited
		}
		return time.Duration(ms) * time.Millisecond
	}
	settings := &diagnose.Settings{
		Deletes:    strings.Contains(values["cleanup.policy"], "delete"),
		Compacts:   strings.Contains(values["cleanup.policy"], "compact"),
		AppendTime: values["message.timestamp.type"] == "LogAppendTime",
		Retention:  duration("retention.ms", -1), Segment: duration("segment.ms", math.MaxInt64),
		TombstoneRetention: duration("delete.retention.ms", math.MaxInt64),
		UncleanElections:   values["unclean.leader.election.enable"] == "true",
	}
	settings.MinInSync, _ = strconv.Atoi(values["min.insync.replicas"])
	for _, name := range shownSettings {
		if value, given := values[name]; given {
			settings.Values = append(settings.Values, name+"="+value)
		}
	}
	r.seen.Settings = settings
}

// choose lists the partitions of a snapshot that pass a test.
func choose(s diagnose.Snapshot, test func(diagnose.Partition) bool) (chosen []*diagnose.Partition) {
	for i, p := range s.Partitions {
		if p.Leader >= 0 && test(p) {
			chosen = append(chosen, &s.Partitions[i])
		}
	}
	return chosen
}

// findEpochEnds asks where the leader epoch of each commit ended, if there has been an election since.
func (r *Run) findEpochEnds(ctx context.Context) {
	older := choose(r.seen.First(), func(p diagnose.Partition) bool {
		return !r.seen.Dekaf && 0 <= p.CommitEpoch && p.CommitEpoch < p.Epoch
	})
	var failures firstError
	atLeaders(older, func(leader int32, share map[int32]*diagnose.Partition) {
		req, topic := kmsg.NewPtrOffsetForLeaderEpochRequest(), kmsg.OffsetForLeaderEpochRequestTopic{Topic: r.Topic}
		for id, p := range share {
			topic.Partitions = append(topic.Partitions,
				kmsg.OffsetForLeaderEpochRequestTopicPartition{Partition: id, CurrentLeaderEpoch: -1, LeaderEpoch: p.CommitEpoch})
		}
		req.ReplicaID, req.Topics = -1, []kmsg.OffsetForLeaderEpochRequestTopic{topic}
		reply, err := ask(ctx, r.broker(leader), req)
		if failures.note(err) || len(reply.Topics) != 1 {
			return
		}
		for _, answer := range reply.Topics[0].Partitions {
			if p := share[answer.Partition]; p != nil && !failures.note(kerr.ErrorForCode(answer.ErrorCode)) {
				p.EpochEnd = answer.EndOffset
			}
		}
	})
	if failures.err != nil {
		r.skip("whether an election cut the log", failures.err, false)
	}
}

// nameTransactions finds who has the transaction that has held a partition back all along.
func (r *Run) nameTransactions(ctx context.Context) {
	before := map[int32]int64{}
	for _, p := range r.seen.First().Partitions {
		before[p.ID] = p.Stable
	}
	held := choose(r.seen.Last(), func(p diagnose.Partition) bool {
		return 0 <= p.Stable && p.Stable < p.Latest && p.Stable == before[p.ID]
	})
	if len(held) == 0 {
		return
	}
	var failures firstError
	atLeaders(held, func(leader int32, share map[int32]*diagnose.Partition) {
		failures.note(r.findProducers(ctx, r.broker(leader), share))
	})
	producers := map[int64][]*diagnose.Transaction{}
	for _, p := range held {
		if t := p.Transaction; t != nil {
			producers[t.Producer] = append(producers[t.Producer], t)
		}
	}
	if len(producers) > 0 {
		failures.note(cmp.Or(r.atEachBroker(func(b *kgo.Broker) error { return describeTransactions(ctx, b, producers) })...))
	}
	if slices.ContainsFunc(held, func(p *diagnose.Partition) bool { return p.Transaction == nil || p.Transaction.ID == "" }) {
		r.skip("whose transaction is open",
			cmp.Or(failures.err, errors.New("this user may not describe its transactional id, or it is hanging")), false)
	}
}

func (r *Run) findProducers(ctx context.Context, leader *kgo.Broker, share map[int32]*diagnose.Partition) error {
	req := kmsg.NewPtrDescribeProducersRequest()
	req.Topics = []kmsg.DescribeProducersRequestTopic{{Topic: r.Topic, Partitions: slices.Collect(maps.Keys(share))}}
	reply, err := ask(ctx, leader, req)
	if err != nil || len(reply.Topics) != 1 {
		return err
	}
	for _, answer := range reply.Topics[0].Partitions {
		err = cmp.Or(err, kerr.ErrorForCode(answer.ErrorCode))
		for _, producer := range answer.ActiveProducers {
			if p, start := share[answer.Partition], producer.CurrentTxnStartOffset; p != nil && 0 <= start && start <= p.Stable {
				p.Transaction = &diagnose.Transaction{Producer: producer.ProducerID}
			}
		}
	}
	return err
}

// describeTransactions fills in those of the producers' transactions that a broker coordinates.
func describeTransactions(ctx context.Context, b *kgo.Broker, producers map[int64][]*diagnose.Transaction) error {
	list, req := kmsg.NewPtrListTransactionsRequest(), kmsg.NewPtrDescribeTransactionsRequest()
	list.ProducerIDFilters = slices.Collect(maps.Keys(producers))
	listed, err := ask(ctx, b, list)
	if err != nil || len(listed.TransactionStates) == 0 {
		return err
	}
	for _, state := range listed.TransactionStates {
		req.TransactionalIDs = append(req.TransactionalIDs, state.TransactionalID)
	}
	reply, err := ask(ctx, b, req)
	if err != nil {
		return err
	}
	for _, state := range reply.TransactionStates {
		for _, t := range producers[state.ProducerID] {
			if state.ErrorCode == 0 && state.StartTimestamp > 0 {
				t.ID, t.Began = state.TransactionalID, time.UnixMilli(state.StartTimestamp)
				t.Timeout = time.Duration(state.TimeoutMillis) * time.Millisecond
			}
		}
	}
	return nil
}

// firstError keeps the first error of requests that run at once.
type firstError struct {
	once sync.Once
	err  error
}

// note reports whether there is an error.
func (f *firstError) note(err error) bool {
	if err != nil {
		f.once.Do(func() { f.err = err })
	}
	return err != nil
}
