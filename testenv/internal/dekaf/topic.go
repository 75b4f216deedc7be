package dekaf

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/twmb/franz-go/pkg/kerr"

	"verifydocs/testenv/internal/dekaf/codec"
	"verifydocs/testenv/internal/dekaf/replicas"
)

var errDeleted = errors.New("the topic has been deleted")

// A Topic is a collection as Dekaf serves it, with a partition for each journal.
type Topic struct {
	server  *Server
	name    string
	id      string       // random, so that a new topic does not inherit the commits of a deleted one of the same name
	options TopicOptions // Schema and Key are guarded by mu, and the rest never changes

	appending sync.Mutex // held for a whole transaction, before mu
	clock     clock

	dueHandOff     atomic.Pointer[HandOffOptions]
	closesAtMisfit atomic.Bool

	mu       sync.Mutex
	changed  chan struct{} // closed and replaced at every change
	journals []journal
	schema   *binding
	epoch    int32
	revision int // counts the changes that can invalidate a read in progress
	ready    bool
	deleted  bool
	answered int64 // the arrival number of the newest request that was answered
}

// Bounds are the ends of one partition.
type Bounds struct {
	// Earliest is the start of the oldest document.
	Earliest int64 `json:"earliest"`
	// Latest is what ListOffsets reports, or -1 if that lookup fails. Where
	// replicas disagree, it is the new one's answer.
	Latest int64 `json:"latest"`
	// Head is the true end, which Latest falls short of in a hand-off.
	Head int64 `json:"head"`
	// Gap cannot be read, although documents after it can. A write during a
	// hand-off leaves one.
	Gap replicas.Range `json:"gap,omitzero"`
}

// Name returns the name that the topic was created with.
func (t *Topic) Name() string { return t.name }

// Options returns the options that the topic was created with, but with its current schema and key.
func (t *Topic) Options() TopicOptions {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.options
}

// Epoch returns the leader epoch, which starts at 1.
func (t *Topic) Epoch() int32 { return t.view(0).epoch }

// Bounds returns the ends of every partition, in order.
func (t *Topic) Bounds() []Bounds {
	t.mu.Lock()
	defer t.mu.Unlock()
	bounds := make([]Bounds, len(t.journals))
	for i, j := range t.journals {
		bounds[i] = Bounds{Earliest: j.Tail(), Latest: j.latest(newest), Head: j.Head()}
		if gap := j.unknown(); gap.To < j.Head() {
			bounds[i].Gap = gap
		}
	}
	return bounds
}

// SetSchema serves all documents, old and new, under another schema. The
// defaults are those of [TopicOptions]. A read in progress keeps the schema that
// it started with. A fetch that reaches a document which does not fit gets
// LEADER_NOT_AVAILABLE, and the next one starts a new read.
func (t *Topic) SetSchema(schema string, key []string) error {
	return t.setSchema(codec.New, cmp.Or(schema, defaultSchema), key)
}

// SetSchemaWithAnyDefaults is [Topic.SetSchema] with the same key, for a schema
// whose defaults need not fit their fields. Dekaf has served such schemas.
//
// It derived them from March to August 2026 (issue 3286 and PR 3301).
func (t *Topic) SetSchemaWithAnyDefaults(schema string) error {
	return t.setSchema(codec.NewWithAnyDefaults, schema, t.Options().Key)
}

// CloseAtMisfit makes a fetch that reaches a document which does not fit the
// schema close its connection at once, as Dekaf did before August 2026.
func (t *Topic) CloseAtMisfit() { t.closesAtMisfit.Store(true) }

func (t *Topic) setSchema(
	compile func(string, []string, bool) (*codec.Codec, error), schema string, key []string,
) error {
	c, err := compile(schema, key, t.options.CDCDeletions)
	if err != nil {
		return err
	}
	b := t.server.schemas.bind(c)
	t.update(func() { t.schema, t.options.Schema, t.options.Key = b, schema, key })
	return nil
}

// AddField is [Topic.SetSchema] with one more string, whose default is empty.
func (t *Topic) AddField(name string) error {
	o := t.Options()
	var record map[string]any
	if fault := codec.Unmarshal([]byte(o.Schema), &record); fault != nil {
		return fault
	}
	fields, _ := record["fields"].([]any)
	record["fields"] = append(fields, map[string]any{"name": name, "type": "string", "default": ""})
	return t.SetSchema(string(codec.Marshal(record)), o.Key)
}

// Flush persists each journal's spool as a fragment.
func (t *Topic) Flush() { t.eachJournal((*journal).flush) }

func (t *Topic) eachJournal(change func(*journal)) {
	t.rewrite(func() {
		for i := range t.journals {
			change(&t.journals[i])
		}
	})
}

// Split gives the upper half of a partition's keys to a new, empty, last
// partition. Documents already written stay where they are.
//
// Until a group commits in the new partition, an OffsetFetch that includes it
// reports no commit for any partition of the topic.
//
// That the old partition keeps its index, offsets and epoch is inferred from the crate's README.md and PR 3029.
func (t *Topic) Split(partition int32) (err error) {
	t.rewrite(func() {
		if err = t.checkPartition(partition); err != nil {
			return
		}
		old := &t.journals[partition]
		middle := (old.keys.low + old.keys.high) / 2
		if middle == old.keys.low || len(t.journals) == maxJournals {
			err = fmt.Errorf("partition %d cannot be split any further", partition)
			return
		}
		upper := newJournal(keyRange{middle, old.keys.high})
		old.keys.high = middle
		t.journals = append(t.journals, upper)
	})
	return err
}

// Reset replaces every journal with an empty one and raises the epoch, which
// leaves all commits behind. It ends a hand-off.
//
// Dekaf's new journals are there at once too, with the old key ranges (PR 2928).
func (t *Topic) Reset(ctx context.Context) (err error) {
	t.rewrite(func() {
		if err = cmp.Or(ctx.Err(), t.checkPartition(0)); err != nil {
			return
		}
		t.epoch++
		for i, j := range t.journals {
			t.journals[i] = newJournal(j.keys)
		}
	})
	return err
}

// Expire drops a partition's persisted fragments that end at or below before,
// and returns the new earliest offset, or -1 if there is no such partition. It ends a hand-off there.
func (t *Topic) Expire(partition int32, before int64) (earliest int64) {
	earliest = -1
	t.rewrite(func() {
		if t.checkPartition(partition) == nil {
			t.journals[partition].expire(before)
			earliest = t.journals[partition].Tail()
		}
	})
	return earliest
}

// AwaitRequest returns once the server has answered a Fetch, or a ListOffsets
// for latest, that names this topic and arrived after the call. Some client has
// then been told of every change made before the call. Closing the connection
// counts as an answer.
func (t *Topic) AwaitRequest(ctx context.Context) error {
	called := t.server.arrivals.Load()
	for {
		t.mu.Lock()
		answered, deleted, changed := t.answered, t.deleted, t.changed
		t.mu.Unlock()
		switch {
		case answered > called:
			return nil
		case deleted:
			return errDeleted
		}
		select {
		case <-changed:
		case <-t.server.ctx.Done():
			return errors.New("the Dekaf model has stopped")
		case <-ctx.Done():
			return fmt.Errorf("no client asked about topic %s: %w", t.name, context.Cause(ctx))
		}
	}
}

func (t *Topic) markAnswered(arrival int64) {
	t.update(func() { t.answered = max(t.answered, arrival) })
}

// update makes a change under the lock and wakes whatever waits on the topic.
func (t *Topic) update(change func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	change()
	close(t.changed)
	t.changed = make(chan struct{})
}

// rewrite is update for a change after which waiting reads must start again.
func (t *Topic) rewrite(change func()) {
	t.update(func() {
		t.revision++
		change()
	})
}

// checkPartition fails if the topic is deleted or has no such partition. The caller must hold mu.
func (t *Topic) checkPartition(partition int32) error {
	switch {
	case t.deleted:
		return errDeleted
	case partition < 0 || int(partition) >= len(t.journals):
		return fmt.Errorf("there is no partition %d: the last is %d", partition, len(t.journals)-1)
	}
	return nil
}

// A view is a snapshot of one partition and its topic, for one request to the journal's brokers.
type view struct {
	journal
	replica    int   // the one that gets the request
	code       int16 // why the partition cannot be served, or 0
	partitions int32
	epoch      int32
	schema     *binding
	revision   int
	changed    <-chan struct{}
}

// view takes a snapshot of a partition. A nil topic stands for an unknown one.
func (t *Topic) view(partition int32) view {
	if t == nil {
		return view{code: kerr.UnknownTopicOrPartition.Code, epoch: -1}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	v := view{epoch: t.epoch, schema: t.schema, revision: t.revision, changed: t.changed}
	v.partitions = int32(len(t.journals))
	switch {
	case !t.ready && !t.deleted:
		v.code = kerr.LeaderNotAvailable.Code
	case t.checkPartition(partition) != nil:
		v.code = kerr.UnknownTopicOrPartition.Code
	default:
		v.journal = t.journals[partition]
		v.replica = v.handOff.routing.pick()
	}
	return v
}

// refusal returns the error code for a client that believes in this epoch, or
// 0 if it may read. A negative epoch is not checked.
func (v *view) refusal(epoch int32) int16 {
	switch {
	case v.code != 0 || epoch < 0 || epoch == v.epoch:
		return v.code
	case epoch < v.epoch:
		return kerr.FencedLeaderEpoch.Code
	}
	return kerr.UnknownLeaderEpoch.Code
}
