package look

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"
	"golang.org/x/sync/errgroup"

	"verifydocs/internal/diagnose"
	"verifydocs/internal/lists"
)

const (
	// Memory is bounded by this many readers, each with one reply of about fetchBytes.
	readers    = 6
	fetchBytes = 4 << 20
	// partitionsPerFetch is the most that one request asks for.
	partitionsPerFetch = 128
	// fetchWait is also how long each fetch from Dekaf takes, unless it fills up.
	fetchWait    = 300 * time.Millisecond
	fetchTimeout = 30 * time.Second
	// silence is how long fetches may bring nothing before their partitions are given up.
	silence = 4 * time.Second
	// sampleTime bounds the read when there is no key to find.
	sampleTime = 6 * time.Second
	// The records of the key that are kept are shared among the partitions.
	mostMatches, fewestMatches = 10_000, 10
)

var (
	errSilent  = errors.New("fetches below the latest offset stayed empty")
	errTimeout = errors.New("--timeout ended the search")
	errSample  = errors.New("the time for a sample ran out")
)

// reading is the read of all the partitions.
type reading struct {
	*Run
	cursors      []*cursor
	decompressor kgo.Decompressor
	// records and offsets count what has been passed, for the line of progress.
	records, offsets atomic.Int64
}

// read searches for the key or, with none, takes a sample.
func (r *Run) read(ctx context.Context) {
	var cancel context.CancelFunc
	switch {
	case r.Key == "":
		ctx, cancel = context.WithTimeoutCause(ctx, min(sampleTime, cmp.Or(r.Timeout, sampleTime)), errSample)
	case r.Timeout > 0:
		ctx, cancel = context.WithTimeoutCause(ctx, r.Timeout, errTimeout)
	default:
		ctx, cancel = context.WithCancel(ctx)
	}
	g := &reading{Run: r, decompressor: kgo.DefaultDecompressor()}
	g.plan(ctx)
	var showing sync.WaitGroup
	showing.Go(func() { g.showProgress(ctx) })
	for attempt := 1; ; attempt++ {
		g.readAll(ctx)
		again := lists.Filter(g.cursors, func(c *cursor) bool {
			return kerr.IsRetriable(c.failure) || errors.Is(c.failure, kerr.OffsetOutOfRange) || is[*brokerError](c.failure)
		})
		if attempt == attempts || len(again) == 0 || !sleep(ctx, pause) {
			break
		}
		g.relocate(ctx, again)
	}
	g.report(context.Cause(ctx))
	cancel()
	showing.Wait()
}

func (g *reading) plan(ctx context.Context) {
	first, from := g.seen.First(), map[int32]int64{}
	if !g.Since.IsZero() && g.Key != "" {
		// A partition whose lookup fails is searched from its start.
		all := choose(first, func(diagnose.Partition) bool { return true })
		_ = g.listOffsets(ctx, &snapshot{failures: map[int32]error{}}, all,
			lookup{timestamp: max(0, g.Since.UnixMilli())}, func(p *diagnose.Partition, offset int64) {
				if from[p.ID] = offset; offset < 0 {
					from[p.ID] = p.Latest
				}
			})
	}
	var key *wanted
	if g.Key != "" {
		key = newWanted(g.Key)
	}
	for _, at := range first.Partitions {
		whole := from[at.ID]
		if key == nil {
			whole = tail(at, len(first.Partitions), g.seen.Dekaf)
		}
		c := newCursor(at, len(first.Partitions), whole, g.seen.Dekaf)
		if key != nil {
			c.searchFrom(key, max(fewestMatches, mostMatches/len(first.Partitions)))
		}
		c.formatOf = func(id uint32) format { return g.registry.format(ctx, id) }
		g.cursors = append(g.cursors, c)
	}
}

func (g *reading) showProgress(ctx context.Context) {
	var total int64
	for _, at := range g.seen.First().Partitions {
		total += max(0, at.Latest-at.Earliest)
	}
	for g.Progress != nil && sleep(ctx, 200*time.Millisecond) {
		percent := min(100, 100*g.offsets.Load()/max(1, total))
		g.progress("Reading: %d%%, %s", percent, diagnose.Number(g.records.Load(), "record"))
	}
}

// readAll shares each leader's partitions among readers. Dekaf answers one request at a time, so it gets one reader.
func (g *reading) readAll(ctx context.Context) {
	var running errgroup.Group
	limit, share := readers, 2
	if g.seen.Dekaf {
		limit, share = 1, 1
	}
	running.SetLimit(limit)
	due := lists.Filter(g.cursors, func(c *cursor) bool { return !c.done() && c.failure == nil })
	for _, led := range lists.Groups(due, func(c *cursor) int32 { return c.at.Leader }) {
		for cursors := range slices.Chunk(led, min(partitionsPerFetch, (len(led)+share-1)/share)) {
			running.Go(func() error { g.readFrom(ctx, cursors[0].at.Leader, cursors); return nil })
		}
	}
	_ = running.Wait()
}

// readFrom fetches until each cursor is done or has failed.
func (g *reading) readFrom(ctx context.Context, leader int32, cursors []*cursor) {
	for moved := time.Now(); len(cursors) > 0 && ctx.Err() == nil; {
		reply, err := g.fetchRequest(cursors).RequestWith(ctx, g.broker(leader))
		if ctx.Err() != nil {
			return
		}
		if err == nil {
			err = kerr.ErrorForCode(reply.ErrorCode)
		}
		if err == nil && g.take(cursors, reply) {
			moved = time.Now()
		} else if err = g.atBroker(leader, err); err == nil && time.Since(moved) > silence {
			err = errSilent
		}
		cursors = lists.Filter(cursors, func(c *cursor) bool {
			c.failure = cmp.Or(c.failure, err)
			return !c.done() && c.failure == nil
		})
	}
}

func (g *reading) fetchRequest(cursors []*cursor) *kmsg.FetchRequest {
	req, topic := kmsg.NewPtrFetchRequest(), kmsg.FetchRequestTopic{Topic: g.Topic}
	for _, c := range cursors {
		p := kmsg.NewFetchRequestTopicPartition()
		p.Partition, p.FetchOffset, p.PartitionMaxBytes = c.at.ID, c.Next, max(c.fetchBytes, int32(fetchBytes/len(cursors)))
		if g.Key == "" {
			p.PartitionMaxBytes = max(c.fetchBytes, int32(min(c.quota.bytes, fetchBytes/len(cursors))))
		}
		if g.seen.Dekaf { // after a reset, these offsets would name other documents
			p.CurrentLeaderEpoch = c.at.Epoch
		}
		topic.Partitions = append(topic.Partitions, p)
	}
	req.ReplicaID, req.SessionEpoch, req.Topics = -1, -1, []kmsg.FetchRequestTopic{topic}
	req.MaxWaitMillis, req.MinBytes, req.MaxBytes = int32(fetchWait.Milliseconds()), 1, fetchBytes
	return req
}

// take reports whether any cursor has moved.
func (g *reading) take(cursors []*cursor, reply *kmsg.FetchResponse) (moved bool) {
	for _, topic := range reply.Topics {
		for _, p := range topic.Partitions {
			i := slices.IndexFunc(cursors, func(c *cursor) bool { return c.at.ID == p.Partition })
			if i < 0 {
				continue
			}
			c := cursors[i]
			next, records := c.Next, c.Records
			if c.failure = c.take(p, g.decompressor); c.Next > next {
				moved = true
			} else if len(p.RecordBatches) == 0 && moved && !g.seen.Dekaf { // Kafka may leave out a batch that does not fit
				c.fetchBytes = min(2*c.fetchBytes, fetchBytes)
			}
			g.offsets.Add(c.Next - next)
			g.records.Add(c.Records - records)
		}
	}
	return moved
}

// relocate gives cursors their new leader, and moves them past what retention has removed meanwhile.
func (g *reading) relocate(ctx context.Context, cursors []*cursor) {
	now, err := g.snapshot(ctx)
	for _, c := range cursors {
		i, _ := slices.BinarySearch(g.ids, c.at.ID)
		if err == nil && now.failures[c.at.ID] == nil && now.Partitions[i].Latest >= c.Next {
			c.at.Leader, c.Next, c.failure = now.Partitions[i].Leader, max(c.Next, now.Partitions[i].Earliest), nil
			c.Ended = c.done()
		}
	}
}

// report adds the tallies to what was seen. cut is why the read ended early, if it did.
func (g *reading) report(cut error) {
	search := diagnose.Search{Key: g.Key, Matches: []diagnose.Match{}}
	failed, unread := map[int32]error{}, map[int32]error{}
	var tooLarge int64
	for _, c := range g.cursors {
		c.endStretch()
		switch {
		case c.failure != nil:
			failed[c.at.ID] = c.failure
		case !c.done():
			unread[c.at.ID] = cmp.Or(cut, errTimeout)
		case !c.Whole && g.Key != "":
			unread[c.at.ID] = errors.New("before --since")
		}
		if g.seen.Dekaf && errors.Is(c.failure, errSilent) {
			c.Stop = diagnose.Silent
		} else if g.seen.Dekaf && errors.Is(c.failure, kerr.LeaderNotAvailable) {
			c.Stop = diagnose.Refused
		}
		g.seen.Logs, tooLarge = append(g.seen.Logs, c.Log), tooLarge+c.tooLarge
		search.Matches, search.Total = append(search.Matches, c.search.Matches...), search.Total+c.search.Total
		search.Keyless, search.Partial = search.Keyless+c.search.Keyless, search.Partial+c.search.Partial
		search.Unreadable, search.Example = search.Unreadable+c.search.Unreadable, cmp.Or(search.Example, c.search.Example)
	}
	g.seen.Unchecked = slices.Concat(g.seen.Unchecked,
		byCause("records of ", failed, true), byCause("records of ", unread, false))
	if tooLarge > 0 {
		g.skip(diagnose.Number(tooLarge, "value"), errors.New("too large or too deep to decode"), false)
	}
	if g.Key != "" {
		g.seen.Search = &search
	}
	if search.Unreadable > 0 {
		why := "in no format that we can read"
		if !g.seen.Registry {
			why = "neither text, JSON nor an integer; for Avro, give -r"
		}
		g.skip(diagnose.Number(search.Unreadable, "key"), errors.New(why), false)
	}
}
