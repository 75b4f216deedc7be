package testenv_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/blame"
	"verifydocs/internal/history"
	"verifydocs/testenv"
)

// TestConformance is what every driver must do. It knows a client only by its descriptor, and leaves out
// only what that descriptor refuses up front.
func TestConformance(t *testing.T) {
	t.Parallel()
	env := newEnv(t)
	for _, client := range testenv.Clients() {
		for _, duty := range duties {
			spec := plainly(client, "billing")
			spec.Settings = duty.settings
			if !client.Consumer || duty.vet != nil && duty.vet(spec) != nil {
				continue
			}
			t.Run(client.Word+"/"+duty.name, func(t *testing.T) {
				t.Parallel()
				r := newRig(t, env, client)
				r.spec.Settings = duty.settings
				duty.test(r)
			})
		}
	}
}

var duties = []struct {
	name     string
	test     func(*rig)
	settings map[string]string
	vet      func(testenv.ConsumerSpec) error
}{
	{name: "positions follow records", test: positionsFollowRecords},
	{name: "assigned and revoked", test: assignedAndRevoked, vet: asMember},
	{name: "commit", test: commit, vet: testenv.ConsumerSpec.VetCommit},
	{name: "commit an offset", test: commitAt, vet: testenv.ConsumerSpec.VetCommitAt,
		settings: map[string]string{"enable.auto.commit": "false"}},
	{name: "a position passes aborted records", test: passesAborted, vet: readsTransactions},
	{name: "stop", test: stop},
	{name: "an unknown setting", test: unknownSetting, settings: map[string]string{"auto.offset.rest": "earliest"}},
	{name: "a stall holds the polls", test: stall, vet: testenv.ConsumerSpec.Vet,
		settings: map[string]string{"handler stalls after": "1", "after each record": "commit", "enable.auto.commit": "false"}},
	{name: "a crash is no close", test: crash, vet: asMember},
	{name: "a producer reports and exits", test: produce, vet: testenv.ConsumerSpec.VetProducer},
}

func asMember(spec testenv.ConsumerSpec) error {
	if !spec.Joins() {
		return errors.New("it is no member")
	}
	return spec.VetShare()
}

func readCommitted(spec testenv.ConsumerSpec) testenv.ConsumerSpec {
	prefix := strings.TrimSuffix(spec.Client.GroupSetting(), "group.id")
	spec.Settings = map[string]string{prefix + "isolation.level": "read_committed"}
	return spec
}

// readsTransactions also leaves out the one client that runs alone, DStreams, which fail at a marker.
func readsTransactions(spec testenv.ConsumerSpec) error {
	if spec.Client.Serial() {
		return errors.New("it needs consecutive offsets")
	}
	return readCommitted(spec).Vet()
}

// plainly is the plainest way in which a client can read a topic.
func plainly(client testenv.Client, group string) testenv.ConsumerSpec {
	if spec := (testenv.ConsumerSpec{Client: client, Group: group}); spec.Vet() == nil {
		return spec
	}
	return testenv.ConsumerSpec{Client: client, Offset: "BEGINNING"}
}

// rig is an empty topic of two partitions, and a way to read it.
type rig struct {
	*testing.T
	ctx     context.Context
	session *testenv.Session
	topic   *testenv.Topic
	spec    testenv.ConsumerSpec
}

func newRig(t *testing.T, env *testenv.Env, client testenv.Client) *rig {
	session := openSession(t, env, client)
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(cancel)
	topic, err := session.KafkaTopic(ctx, 2, nil)
	require.NoError(t, err)
	return &rig{t, ctx, session, topic, plainly(client, session.Group("billing"))}
}

func (r *rig) must(err error) {
	r.Helper()
	require.NoError(r, err)
}

func (r *rig) start() *testenv.Consumer {
	c, err := r.topic.StartConsumer(r.ctx, "", r.spec)
	r.must(err)
	return c
}

func (r *rig) publish(partition int32, numbers ...int) {
	r.must(r.topic.Publish(r.ctx, numbers, testenv.Publishing{Partition: partition}))
}

// reads lets the consumer come to rest with no error, and gives the numbers that it has read since the last call.
func (r *rig) reads(c *testenv.Consumer) []int {
	r.Helper()
	r.rest(c.Who)
	require.Nil(r, r.session.History().FirstError(c.Who))
	records, checked := r.session.History().Unchecked(c.Who)
	r.session.Record(checked)
	return history.Numbers(records)
}

func (r *rig) rest(who string) {
	r.Helper()
	r.must(r.session.Settle(r.ctx, func(h history.History) error { return h.AtRest(who) }))
}

func (r *rig) committed() int64 {
	offset, err := r.topic.Committed(r.ctx, r.spec.Group, 0)
	r.must(err)
	return offset
}

func positionsFollowRecords(r *rig) {
	c := r.start()
	for round := range 3 {
		r.publish(0, 3*round+1, 3*round+2, 3*round+3)
		assert.Equal(r, []int{3*round + 1, 3*round + 2, 3*round + 3}, r.reads(c))
	}
	var delivered, position int64
	for _, e := range r.session.History() {
		switch what := e.What.(type) {
		case history.Delivered:
			assert.Equal(r, delivered, what.Offset)
			assert.Equal(r, fmt.Sprint(what.Number), string(what.Key))
			delivered++
		case history.Position:
			if what.Partition == 0 {
				position = what.Offset
				assert.LessOrEqual(r, position, delivered, "a position has overtaken its records")
			}
		}
	}
	assert.EqualValues(r, 9, position)
}

func passesAborted(r *rig) {
	r.spec = readCommitted(r.spec)
	c := r.start()
	r.must(r.topic.Publish(r.ctx, []int{1, 2}, testenv.Publishing{Transaction: testenv.Aborts}))
	r.rest(c.Who)
	assert.GreaterOrEqual(r, r.session.History().Position(c.Who, 0), int64(2))
}

func assignedAndRevoked(r *rig) {
	holds := func(c *testenv.Consumer) []int32 { return r.session.History().Holds(c.Who) }
	first := r.start()
	assert.Equal(r, []int32{0, 1}, holds(first))

	second := r.start()
	assert.Len(r, holds(first), 1)
	assert.ElementsMatch(r, []int32{0, 1}, append(holds(first), holds(second)...))
	r.publish(holds(first)[0], 1)
	r.publish(holds(second)[0], 2)
	assert.Equal(r, []int{1}, r.reads(first))
	assert.Equal(r, []int{2}, r.reads(second))

	r.must(second.Stop(r.ctx, false))
	assert.Equal(r, []int32{0, 1}, holds(first))
}

func commit(r *rig) {
	c := r.start()
	r.publish(0, 1, 2, 3)
	r.rest(c.Who)
	r.must(c.Commit(r.ctx))
	assert.EqualValues(r, 3, r.committed())
	assert.Equal(r, []int{1, 2, 3}, r.reads(c))
}

func commitAt(r *rig) {
	c := r.start()
	r.publish(0, 1, 2, 3)
	r.rest(c.Who)
	for _, offset := range []int64{2, 1} {
		r.must(c.CommitAt(r.ctx, offset))
		assert.Equal(r, offset, r.committed())
	}
	assert.Equal(r, []int{1, 2, 3}, r.reads(c))
}

func stop(r *rig) {
	stopped := r.start()
	r.must(stopped.Stop(r.ctx, false))
	// A member that had not left would keep a partition from this one, which also shows that time has passed.
	next := r.start()
	r.publish(0, 1, 2)
	assert.Equal(r, []int{1, 2}, r.reads(next))
	assert.Empty(r, r.reads(stopped))
}

func unknownSetting(r *rig) {
	c, err := r.topic.StartConsumer(r.ctx, "", r.spec)
	if misuse, ok := errors.AsType[*blame.Misuse](err); ok {
		assert.Contains(r, misuse.Reason, "auto.offset.rest")
		return
	}
	r.must(err)
	failure := r.session.History().FirstError(c.Who)
	require.NotNil(r, failure, "the setting was ignored in silence")
	assert.Equal(r, history.Refused, failure.Kind)
	assert.Regexp(r, "auto.offset.rest", failure.Text)
}

func stall(r *rig) {
	c := r.start()
	r.publish(0, 1, 2)
	assert.Equal(r, []int{1, 2}, r.reads(c))
	r.publish(0, 3)
	r.must(c.StayStalled(r.ctx, 500*time.Millisecond))
	assert.Empty(r, r.reads(c))
	assert.EqualValues(r, 1, r.committed())

	r.must(c.Resume(r.ctx))
	assert.Equal(r, []int{3}, r.reads(c))
	assert.EqualValues(r, 3, r.committed())
}

func crash(r *rig) {
	r.spec.Crashes = 1
	c := r.start()
	r.publish(0, 1, 2)
	assert.Equal(r, []int{1, 2}, r.reads(c))
	r.must(c.Crash(r.ctx, false))
	r.must(r.session.Check(r.ctx))
	assert.Nil(r, r.session.History().FirstError(c.Who))

	groups, err := r.session.Admin().DescribeGroups(r.ctx, r.spec.Group)
	r.must(err)
	assert.Len(r, groups[r.spec.Group].Members, 1, "it has told its group that it leaves")
}

func produce(r *rig) {
	p, err := r.topic.StartProducer(r.ctx, "", r.spec)
	r.must(err)
	r.must(p.Send(r.ctx, []int{1, 2}, 1))
	r.rest(p.Who) // it must report with no flush
	r.must(p.Flush(r.ctx))
	sent, failed := r.session.History().Reports(p.Who)
	assert.Equal(r, []int{1, 2}, sent)
	assert.Empty(r, failed)

	r.must(p.Exit(r.ctx))
	r.must(r.session.Check(r.ctx))
	r.must(r.topic.Measure(r.ctx))
	published := r.session.History().Published(r.topic.Name)
	assert.Equal(r, []int{1, 2}, history.Numbers(published))
	assert.EqualValues(r, 1, published[0].Partition)
}
