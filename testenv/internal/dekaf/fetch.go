package dekaf

import (
	"errors"
	"fmt"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kmsg"
)

const (
	// fetchBudget is shared equally by the partitions of a request.
	fetchBudget = 50 << 20
	// misfitTimeout is how long a connection is told to retry a document that
	// does not fit the schema, before it is dropped.
	misfitTimeout = 4 * time.Minute
)

// A partitionKey identifies one partition of one topic.
type partitionKey struct {
	topicID   string
	partition int32
}

// A bookmark is where a connection's last Fetch left a partition. Dekaf starts the next
// read there at once, without waiting to be asked.
type bookmark struct {
	offset      int64
	head        int64 // the highest head that the read has seen
	epoch       int32
	reached     turn
	schema      *binding // nil once a document has not fitted it
	replied     time.Time
	misfitSince time.Time // when a document first failed to fit the schema, or zero
}

// fetch serves every document whose offset is at least the fetch offset.
//
//   - It never answers OFFSET_OUT_OF_RANGE. Below earliest it starts at the
//     oldest document, and past the head it is empty.
//   - It waits out max_wait_ms, even with records in hand, unless every
//     partition has reached its size target.
//   - It ignores min_bytes, max_bytes and the isolation level, and has no fetch
//     sessions (KIP-227).
//
// The sources are session.rs and read.rs. PR 3150 ended the skipping of the document that a fetch starts inside, and PR
// 3153 has the read ahead and the high watermark. A fetch that is waiting at a reset is answered here as if it had come
// afterwards. In Dekaf it may end with UNKNOWN_TOPIC_OR_PARTITION, if the old journal is deleted before Dekaf learns of
// the reset.
func (c *session) fetch(req *kmsg.FetchRequest) (kmsg.Response, error) {
	reads, err := c.startReads(req)
	if err != nil {
		return nil, err
	}
	// Deadlines are absolute, so waiting for one read after another takes no longer than for all together.
	for _, r := range reads {
		if err := r.wait(c.ctx); err != nil {
			return nil, err
		}
	}

	resp := &kmsg.FetchResponse{SessionID: req.SessionID}
	for _, asked := range req.Topics {
		topic := kmsg.FetchResponseTopic{Topic: asked.Topic}
		for range asked.Partitions {
			partition, err := c.finishRead(reads[0])
			if err != nil {
				return nil, err
			}
			topic.Partitions, reads = append(topic.Partitions, partition), reads[1:]
		}
		resp.Topics = append(resp.Topics, topic)
	}
	return resp, nil
}

func (c *session) startReads(req *kmsg.FetchRequest) ([]*read, error) {
	partitions := 0
	for _, asked := range req.Topics {
		partitions += len(asked.Partitions)
	}
	wait := time.Duration(req.MaxWaitMillis) * time.Millisecond
	now := time.Now()

	var reads []*read
	for _, asked := range req.Topics {
		t := c.server.Topic(decodeName(asked.Topic))
		if t != nil {
			t.beginDueHandOff()
		}
		c.observe(t)
		for _, p := range asked.Partitions {
			r := newRead(t, p, min(int(p.PartitionMaxBytes), fetchBudget/partitions), now.Add(wait))
			if err := c.preview.apply(r); err != nil {
				return nil, err
			}
			last, ok := c.bookmarks[r.key()]
			if ok && last.offset == r.offset && last.epoch == r.view.epoch {
				r.resume(last, wait, now)
			}
			reads = append(reads, r)
		}
	}
	return reads, nil
}

// finishRead makes a partition's part of the reply. Its high watermark is the higher of latest and the head that the
// read has seen. Past the head it is the fetch offset, which is inferred from read.rs and session.rs.
//
// A document that does not fit the schema gets LEADER_NOT_AVAILABLE (PR 3359), and the reply loses the records that
// were gathered before it (issue 3338). It is inferred that PR 3359 still loses them, and that this error has a high
// watermark of 0, as the other errors in session.rs do.
func (c *session) finishRead(r *read) (kmsg.FetchResponseTopicPartition, error) {
	r.advance()
	p := kmsg.NewFetchResponseTopicPartition()
	p.Partition, p.ErrorCode = r.partition, r.code
	p.AbortedTransactions = []kmsg.FetchResponseTopicPartitionAbortedTransaction{}
	p.RecordBatches = []byte{} // librdkafka cannot parse null here
	if r.view.code == 0 {
		p.CurrentLeader.LeaderID, p.CurrentLeader.LeaderEpoch = brokerID, r.view.epoch
	}
	highWatermark := r.head
	if r.code == 0 && !r.preview {
		latest := r.view.latest(r.view.handOff.routing.pick()) // a lookup of its own, which may reach another replica
		if highWatermark = max(r.head, latest); latest < 0 {
			p.ErrorCode = kerr.OffsetNotAvailable.Code
		}
	}
	if p.ErrorCode != 0 {
		delete(c.bookmarks, r.key())
		return p, nil
	}

	mark := bookmark{offset: r.offset, head: r.head, epoch: r.view.epoch, reached: r.view.reached(), replied: time.Now()}
	if r.misfit {
		p.ErrorCode = kerr.LeaderNotAvailable.Code
		if mark.misfitSince = r.misfitSince; mark.misfitSince.IsZero() {
			mark.misfitSince = mark.replied
		}
		if r.topic.closesAtMisfit.Load() || time.Since(mark.misfitSince) > misfitTimeout {
			return p, errors.New("a document does not fit the schema")
		}
	} else {
		p.HighWatermark, p.LastStableOffset = highWatermark, highWatermark
		p.RecordBatches = appendBatches(p.RecordBatches, r.records, r.view.epoch)
		mark.offset, mark.schema = r.next, r.schema
	}
	if !r.preview {
		c.bookmarks[r.key()] = mark
	}
	return p, nil
}

// previewWindow is how far below the head a fetch counts as a data preview.
// Tools show "the last few records" by fetching there, which with byte offsets
// would be the tail of a single ACK.
const previewWindow = 12

// previewState records whether a connection serves data previews. The first
// partition of its first Fetch decides that for good.
type previewState struct {
	decided bool
	heads   map[partitionKey]int64 // as first seen; nil on an ordinary connection
}

// apply turns r into a preview if the connection serves them: a few of the
// oldest records, renumbered to look like the newest. An error drops the
// connection.
//
// The sources are session.rs and PR 1701. That the records are the oldest is inferred from topology.rs, which takes the
// fragment at offset 0.
func (p *previewState) apply(r *read) error {
	if p.decided && p.heads == nil {
		return nil
	}
	if r.topic == nil {
		return errors.New("cannot look up the head of an unknown topic")
	}
	head, seen := p.heads[r.key()]
	if !seen {
		if head = r.view.latest(r.view.handOff.routing.pick()); head < 0 {
			return errNoHead
		}
	}
	distance := head - r.offset
	inWindow := r.view.Tail() < head && 1 <= distance && distance <= previewWindow

	switch {
	case !inWindow && p.decided:
		return fmt.Errorf("offset %d is outside the preview of this connection", r.offset)
	case !inWindow:
		p.decided = true
		return nil
	case !p.decided:
		p.decided, p.heads = true, map[partitionKey]int64{}
	}
	p.heads[r.key()] = head
	r.preview, r.head, r.maxRecords, r.maxBytes = true, head, max(int(distance), 2), fetchBudget
	return nil
}
