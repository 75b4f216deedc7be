package look

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"

	"verifydocs/internal/diagnose"
	"verifydocs/internal/lists"
)

// atLeaders calls a function for each leader's share of some partitions, all at once. The function gets them by id.
func atLeaders(partitions []*diagnose.Partition, do func(leader int32, share map[int32]*diagnose.Partition)) {
	var running sync.WaitGroup
	for _, led := range lists.Groups(partitions, func(p *diagnose.Partition) int32 { return p.Leader }) {
		share := map[int32]*diagnose.Partition{}
		for _, p := range led {
			share[p.ID] = p
		}
		running.Go(func() { do(led[0].Leader, share) })
	}
	running.Wait()
}

// lookup is a question for ListOffsets.
type lookup struct {
	timestamp int64
	isolation int8
}

var earliest, latest, stable = lookup{timestamp: -2}, lookup{timestamp: -1}, lookup{timestamp: -1, isolation: 1}

// listOffsets gives each partition its answer, or notes its failure in s. It returns the error of a request as a whole.
func (r *Run) listOffsets(
	ctx context.Context, s *snapshot, partitions []*diagnose.Partition, question lookup, set func(*diagnose.Partition, int64),
) (failure error) {
	var mu sync.Mutex
	atLeaders(partitions, func(leader int32, share map[int32]*diagnose.Partition) {
		req, topic := kmsg.NewPtrListOffsetsRequest(), kmsg.ListOffsetsRequestTopic{Topic: r.Topic}
		for _, id := range slices.Sorted(maps.Keys(share)) {
			p := kmsg.NewListOffsetsRequestTopicPartition()
			p.Partition, p.Timestamp = id, question.timestamp
			topic.Partitions = append(topic.Partitions, p)
		}
		req.IsolationLevel, req.Topics = question.isolation, []kmsg.ListOffsetsRequestTopic{topic}
		reply, err := ask(ctx, r.broker(leader), req)
		mu.Lock()
		defer mu.Unlock()
		if failure = cmp.Or(failure, err); err == nil && len(reply.Topics) == 1 {
			for _, answer := range reply.Topics[0].Partitions {
				if p := share[answer.Partition]; p != nil && answer.ErrorCode != 0 {
					s.failures[p.ID] = kerr.ErrorForCode(answer.ErrorCode)
				} else if p != nil {
					set(p, answer.Offset)
				}
				delete(share, answer.Partition)
			}
		}
		for id := range share {
			s.failures[id] = r.atBroker(leader, cmp.Or(err, errors.New("its reply leaves partitions out")))
		}
	})
	return failure
}

const (
	// Dekaf may ask another replica at each lookup, so a snapshot has this many, or as many as fit in lookupTime.
	lookups    = 8
	lookupTime = 500 * time.Millisecond
	// listingTime is how long Dekaf gets to give the earliest offset of a journal that it says is empty.
	listingTime = 3 * time.Second
)

func (r *Run) readDekafOffsets(ctx context.Context, s *snapshot) {
	partitions, began := s.led(), time.Now()
	for i := 0; i < lookups && (i < 2 || time.Since(began) < lookupTime); i++ {
		err := r.listOffsets(ctx, s, partitions, latest, func(p *diagnose.Partition, offset int64) {
			p.Answers, p.Latest = append(p.Answers, offset), max(p.Latest, offset)
			p.Stable = p.Latest
		})
		if closed(err) {
			s.Dropped++
		} else if err != nil {
			break
		}
	}
	var empty, filled []*diagnose.Partition
	for _, p := range partitions {
		if p.Latest == 0 {
			empty = append(empty, p)
		} else if p.Latest > 0 {
			filled = append(filled, p)
			delete(s.failures, p.ID)
		}
	}
	set := func(p *diagnose.Partition, offset int64) { p.Earliest = offset }
	_ = r.listOffsets(ctx, s, filled, earliest, set)
	limited, cancel := context.WithTimeout(ctx, listingTime)
	defer cancel()
	s.Unlisted = errors.Is(r.listOffsets(limited, s, empty, earliest, set), context.DeadlineExceeded)
}
