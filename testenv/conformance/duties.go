package conformance

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"verifydocs/internal/blame"
	"verifydocs/internal/history"
	"verifydocs/internal/model"
	"verifydocs/testenv"
)

type (
	spec = testenv.ConsumerSpec
	vets = []func(spec) error
)

// Duties lists all that a driver may have to do.
func Duties() []Duty {
	const autoCommit, afterEach, stalls = "enable.auto.commit", "after each record", "handler stalls after"
	return []Duty{
		{Name: "positions follow records", test: positionsFollowRecords, vets: vets{spec.Vet}},
		{Name: "a position passes aborted records", test: passesAborted, with: readCommitted,
			vets: vets{readsTransactions, spec.Vet}},
		{Name: "its isolation level is as stated", test: isolation, vets: vets{asMember}},
		{Name: "a setting takes effect", test: settingTakesEffect, with: rows(resetPolicy, "earliest"), vets: vets{asMember}},
		{Name: "an unknown setting is refused", test: unknownSetting, with: rows(misspelt, "earliest"),
			vets: vets{withoutSettings}},
		{Name: "assigned and revoked", test: assignedAndRevoked, vets: vets{asMember}},
		{Name: "stop", test: stop, vets: vets{spec.Vet}},
		{Name: "a crash is no close", test: crash, vets: vets{asMember}},
		{Name: "assign at an offset", test: assignAt, with: startAt("1", false), vets: vets{spec.Vet}},
		{Name: "assign at the end", test: assignAtEnd, with: startAt("END", false), vets: vets{spec.Vet}},
		{Name: "seek at a rebalance", test: seekAtRebalance, with: startAt("1", true), vets: vets{spec.Vet}},
		{Name: "commit", test: commit, vets: vets{spec.VetCommit, spec.Vet}},
		{Name: "commit an offset", test: commitAt, with: rows(autoCommit, "false"), vets: vets{spec.VetCommitAt, spec.Vet}},
		{Name: "a pause holds the polls", test: stall, with: rows(stalls, "1", afterEach, "commit", autoCommit, "false"),
			vets: vets{spec.Vet}},
		{Name: "store an offset", test: store, vets: vets{spec.Vet}, with: rows(stalls, "1", afterEach, "store",
			"handler runs", "in its own thread", "enable.auto.offset.store", "false")},
		{Name: "a producer reports and exits", test: produce, vets: vets{spec.VetProducer}},
		{Name: "it reports its defaults", test: defaults, vets: vets{func(s spec) error { return s.Client.VetDefaults() }}},
	}
}

const resetPolicy, misspelt = "auto.offset.reset", "auto.offset.rest"

// rows gives the consumer these names and values as its settings.
func rows(pairs ...string) func(*spec) {
	return func(s *spec) {
		s.Settings = map[string]string{}
		for pair := range slices.Chunk(pairs, 2) {
			s.Settings[pair[0]] = pair[1]
		}
	}
}

func startAt(offset string, callback bool) func(*spec) {
	return func(s *spec) {
		if s.Offset, s.Callback = offset, callback; !callback {
			s.Group = ""
		}
	}
}

func readCommitted(s *spec) {
	rows(strings.TrimSuffix(s.Client.GroupSetting(), "group.id")+"isolation.level", "read_committed")(s)
}

// asMember refuses a client that cannot subscribe, or cannot tell which partitions it then holds.
func asMember(s spec) error {
	if s.Group, s.Offset = "billing", ""; s.Vet() != nil {
		return s.Vet()
	}
	return s.VetShare()
}

func withoutSettings(s spec) error {
	s.Settings = nil
	return s.Vet()
}

// readsTransactions leaves out the one client that runs alone, DStreams, which fail at a marker.
func readsTransactions(s spec) error {
	if s.Client.Serial() {
		return errors.New("it needs consecutive offsets")
	}
	return nil
}

func positionsFollowRecords(r *rig) {
	c := r.start()
	for first := 1; first < 9; first += 3 {
		r.publish(0, first, first+1, first+2)
		r.reads(c, first, first+1, first+2)
	}
	var delivered, position int64
	for _, e := range r.session.History() {
		switch what := e.What.(type) {
		case history.Delivered:
			const shape = "partition %d, offset %d, key %q, value %q"
			number := fmt.Sprint(delivered + 1)
			r.expect("a record", fmt.Sprintf(shape, what.Partition, what.Offset, what.Key, what.Value),
				fmt.Sprintf(shape, 0, delivered, number, number))
			delivered++
		case history.Position:
			if what.Partition == 0 {
				position = what.Offset
				r.require(position <= delivered, "the position %d came before the record at offset %d", position, delivered)
			}
		}
	}
	r.expect("its last position", position, 9)
}

func passesAborted(r *rig) {
	c := r.start()
	r.must(r.topic.Publish(r.ctx, []int{1, 2}, testenv.Publishing{Transaction: testenv.Aborts}))
	r.reads(c)
	position := r.session.History().Position(c.Who, 0)
	r.require(position >= 2, "its position is %d, short of the aborted records' end at 2", position)
}

// isolation publishes more after the aborted records, so that a client of either kind gets past them.
func isolation(r *rig) {
	c := r.start()
	r.must(r.topic.Publish(r.ctx, []int{1, 2}, testenv.Publishing{Transaction: testenv.Aborts}))
	r.publish(0, 3)
	r.rest(c.Who)
	read := history.Numbers(r.session.History().Delivered(c.Who))
	if r.spec.Started().SkipsOpen {
		r.expect(`with 1 and 2 aborted, and "read_committed" in "ready", its records`, read, []int{3})
	} else {
		r.expect(`with 1 and 2 aborted, and no "read_committed" in "ready", its records`, read, []int{1, 2, 3})
	}
}

// settingTakesEffect tries two values, since either may be the client's default.
func settingTakesEffect(r *rig) {
	r.publish(0, 1, 2)
	for policy, want := range map[string][]int{"earliest": {1, 2}, "latest": nil} {
		r.spec.Group, r.spec.Settings = r.session.Group(policy), map[string]string{resetPolicy: policy}
		c := r.start()
		read := history.Numbers(r.session.History().Delivered(c.Who))
		r.expect(fmt.Sprintf("with %s=%s, its records", resetPolicy, policy), read, want)
	}
}

func unknownSetting(r *rig) {
	c, err := r.topic.StartConsumer(r.ctx, "the consumer", r.spec)
	if misuse, ok := errors.AsType[*blame.Misuse](err); ok && strings.Contains(misuse.Reason, misspelt) {
		return
	}
	r.must(err)
	refusal := r.session.History().FirstError(c.Who)
	r.require(refusal != nil, "it took the setting %s in silence", misspelt)
	r.require(refusal.Kind == history.Refused && strings.Contains(refusal.Text, r.spec.Client.OwnName(misspelt)),
		`its error must have the kind "refused", and name %s: %s`, misspelt, refusal.Text)
}

func assignedAndRevoked(r *rig) {
	holds := func(c *testenv.Consumer) []int32 { return r.session.History().Holds(c.Who) }
	first := r.start()
	r.expect("the partitions of a group's only member", holds(first), []int{0, 1})

	second := r.start()
	r.require(len(holds(first)) == 1 && len(holds(second)) == 1 && holds(first)[0] != holds(second)[0],
		"two members must share the partitions 0 and 1, and they hold %v and %v", holds(first), holds(second))
	r.publish(holds(first)[0], 1)
	r.publish(holds(second)[0], 2)
	r.reads(first, 1)
	r.reads(second, 2)

	r.must(second.Stop(r.ctx, false))
	r.expect("the partitions of the member that is left", holds(first), []int{0, 1})
}

func stop(r *rig) {
	stopped := r.start()
	r.must(stopped.Stop(r.ctx, false))
	// A member that had not left would keep a partition from this one, which also shows that time has passed.
	next := r.start()
	r.publish(0, 1, 2)
	r.reads(next, 1, 2)
	r.reads(stopped)
}

func crash(r *rig) {
	r.spec.Crashes = 1
	c := r.start()
	r.publish(0, 1, 2)
	r.reads(c, 1, 2)
	r.must(c.Crash(r.ctx, false))
	r.must(r.session.Check(r.ctx))
	r.sound(c.Who)
	members, err := c.GroupSize(r.ctx)
	r.must(err)
	r.expect("the members that its group has just after the crash", members, 1)
}

func assignAt(r *rig) {
	r.publish(0, 1, 2, 3)
	r.publish(1, 4, 5, 6)
	r.spec.Partition = 1
	r.reads(r.start(), 5, 6)
	r.spec.Offset = "BEGINNING"
	r.reads(r.start(), 4, 5, 6)
}

func assignAtEnd(r *rig) {
	r.publish(0, 1, 2)
	c := r.start()
	r.publish(0, 3)
	r.reads(c, 3)
}

func seekAtRebalance(r *rig) {
	r.publish(0, 1, 2, 3)
	c := r.start()
	r.reads(c, 2, 3)
	r.expect("its partitions", r.session.History().Holds(c.Who), []int{0, 1})
}

func commit(r *rig) {
	c := r.start()
	r.publish(0, 1, 2, 3)
	r.reads(c, 1, 2, 3)
	r.must(c.Commit(r.ctx))
	r.committed(c, 3)
	r.reads(c)
}

// commitAt has no automatic commit that could hide a request which does nothing.
func commitAt(r *rig) {
	c := r.start()
	r.publish(0, 1, 2, 3)
	r.reads(c, 1, 2, 3)
	for _, offset := range []int64{2, 1} {
		r.must(c.CommitAt(r.ctx, offset))
		r.committed(c, offset)
	}
	r.publish(0, 4)
	r.reads(c, 4)
	r.must(c.Commit(r.ctx))
	r.committed(c, 4)
}

// stall publishes the second record alone, since a client may deliver one record or many in a poll.
func stall(r *rig) {
	c := r.start()
	for _, number := range []int{1, 2} {
		r.publish(0, number)
		r.reads(c, number)
	}
	r.publish(0, 3)
	r.must(c.StayStalled(r.ctx, 500*time.Millisecond))
	r.rest(c.Who)
	r.expect("the records that it had while it was paused",
		history.Numbers(r.session.History().Delivered(c.Who)), []int{1, 2})
	r.committed(c, 1)

	r.must(c.Resume(r.ctx))
	r.reads(c, 3)
	r.committed(c, 3)
}

func store(r *rig) {
	c := r.start()
	r.publish(0, 1, 2, 3)
	r.reads(c, 1, 2, 3)
	r.must(c.Stop(r.ctx, false))
	r.committed(c, 1)
}

func produce(r *rig) {
	p, err := r.topic.StartProducer(r.ctx, "the producer", r.spec)
	r.must(err)
	r.must(p.Send(r.ctx, []int{1, 2}, 1))
	r.rest(p.Who) // it must report with no flush
	r.must(p.Flush(r.ctx))
	r.sound(p.Who)
	sent, failed := r.session.History().Reports(p.Who)
	r.expect("the records that it reported as failed", failed, []int{})
	r.expect("the records that it reported as sent", sent, []int{1, 2})

	r.must(p.Exit(r.ctx))
	r.must(r.session.Check(r.ctx))
	r.must(r.topic.Measure(r.ctx))
	published := r.session.History().Published(r.topic.Name)
	r.expect("the topic's records", history.Numbers(published), []int{1, 2})
	r.expect("their partition", published[0].Partition, 1)
}

// defaults asks again once a consumer runs, since neither our presets nor a scenario's settings may show in them.
func defaults(r *rig) {
	ask := func() map[string]history.Default {
		all, err := r.session.ClientDefaults(r.ctx, r.spec.Client, model.AsConsumer, nil)
		r.must(err)
		return all
	}
	before := ask()
	r.require(len(before) > 0, "it reports no setting of a consumer")
	if r.spec.Vet() == nil {
		r.start()
	}
	for name, value := range ask() {
		r.expect("once a consumer has started, the default of "+name, value, before[name])
	}
}
