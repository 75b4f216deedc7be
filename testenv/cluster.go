package testenv

import (
	"context"
	"errors"
	"fmt"
	"time"

	"verifydocs/internal/blame"
	"verifydocs/internal/history"
	"verifydocs/testenv/internal/broker"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/tools"
	"verifydocs/testenv/internal/wait"
)

// Fault is something that the network does to a batch.
type Fault = broker.Fault

// The faults.
const LostAnswer, Damage = broker.LostAnswer, broker.Damage

// MaySetOnBroker reports whether Needs.Broker may have this setting.
func MaySetOnBroker(name string) bool { return broker.MaySet(name) }

// clusters is how many scenarios may have brokers to themselves at once.
const clusters = 2

var (
	// ownBrokers is their pace, and brokersTurn holds them to that number however they are scheduled.
	ownBrokers  = Pace{Queue: "own brokers", Workers: clusters, StartCost: 40, Cost: 60, Patience: 2}
	brokersTurn = Pace{Queue: "clusters", Workers: clusters}
)

// takeTurn lets a scenario with brokers of its own go only once no other kind runs. Its cluster then adds nothing to the
// run's peak of memory, and its brokers restart in seconds. The caller calls done at the scenario's end.
func (e *Env) takeTurn(ctx context.Context, needs Needs) (done func(), err error) {
	if !needs.hasOwnBrokers() {
		e.others.Add(1)
		return func() { e.others.Add(-1) }, nil
	}
	// A worker has no scenario for a moment between two, and before its first.
	for busy := true; busy; {
		busy = false
		err := wait.For(ctx, 200*time.Millisecond, func() (bool, error) {
			busy = busy || e.others.Load() > 0
			return false, nil
		})
		if err != nil {
			return nil, err
		}
	}
	return e.acquire(ctx, brokersTurn)
}

// hasOwnBrokers reports whether no other scenario uses its brokers while it runs.
func (n Needs) hasOwnBrokers() bool { return n.Cluster || n.Broker != nil }

// startOwnBrokers gives the session a cluster, or a new broker. Either is Apache Kafka on this machine's JDK, since
// we can stop no other.
func (s *Session) startOwnBrokers(ctx context.Context) error {
	h := s.env.host
	if s.env.options.Kafka == "embedded" {
		return broker.NeedsLocal("it needs real brokers of its own, and the embedded broker was asked for")
	}
	app, err := host.Once(ctx, h, "brokers' program", func(ctx context.Context) (tools.Built, error) {
		return h.Build(ctx, broker.App)
	})
	switch {
	case err != nil:
	case s.needs.Cluster:
		err = s.borrowCluster(ctx, app)
	default:
		s.kafka, err = host.Launch(ctx, h, "a new broker", func(ctx context.Context, dir string) (*broker.Broker, error) {
			return broker.StartWith(ctx, app, dir, s.needs.Broker)
		})
		if err == nil {
			s.removals = append(s.removals, func(context.Context) error { s.kafka.Close(host.AtOnce()); return nil })
		}
	}
	return err
}

func (s *Session) borrowCluster(ctx context.Context, app tools.Built) (err error) {
	h, i := s.env.host, 0
	for !s.env.lent[i].CompareAndSwap(false, true) { // the session has its turn, so one is free
		i = (i + 1) % clusters
	}
	s.removals = append(s.removals, func(context.Context) error { s.env.lent[i].Store(false); return nil })
	s.cluster, err = host.Once(ctx, h, fmt.Sprint("cluster ", i), func(ctx context.Context) (*broker.Cluster, error) {
		h.Notify("Kafka: starting a local cluster, for the scenarios with replicas")
		return host.Launch(ctx, h, "Kafka cluster", func(ctx context.Context, dir string) (*broker.Cluster, error) {
			return broker.StartCluster(ctx, app, dir)
		})
	})
	if err == nil {
		s.kafka = s.cluster.Broker
		s.cluster.Watch(s.noteBatch)
	}
	return err
}

// noteBatch puts a batch that a producer has sent into the history.
func (s *Session) noteBatch(b broker.Batch) {
	for _, key := range []any{b.Topic, b.TopicID} { // a request has one or the other
		if found, has := s.replicated.Load(key); has && len(b.Records) > 0 {
			t, offered := found.(*Topic), history.Offered{Partition: b.Records[0].Partition, Acks: b.Acks}
			for _, r := range b.Records {
				offered.Numbers = append(offered.Numbers, t.number(r.Key, r.Value))
			}
			t.record(offered)
		}
	}
}

// mendCluster is the first task of Close, since clients cannot leave a group that has no coordinator. A cluster that
// cannot be mended is replaced, and the scenario keeps its verdict.
func (s *Session) mendCluster(ctx context.Context) error {
	_ = s.cluster.Mend(ctx)
	return nil
}

// disturb does something to the cluster, and returns once the topic is measured and all clients are at rest again.
func (t *Topic) disturb(ctx context.Context, do func(*broker.Cluster) error) error {
	if !t.replicated {
		return blame.Misused("this happens only to a topic with replicas")
	}
	// What the leader holds must stand in the history before it goes.
	if err := t.Measure(ctx); err != nil {
		return err
	}
	if s := t.session; !s.disturbed {
		if leader := t.log.leaders[0]; leader.id != broker.Leader {
			return blame.Cannot("the partition has a new leader before any broker was stopped, as on a very busy machine")
		}
		s.disturbed = true
	}
	if err := do(t.session.cluster); err != nil {
		return blame.Cannot("the cluster did not come to that state: %v", err)
	}
	return errors.Join(t.Measure(ctx), t.session.rest(ctx))
}

// StopFollowers shuts down the two brokers that did not lead partition 0 when the topic was made.
func (t *Topic) StopFollowers(ctx context.Context) error {
	return t.disturb(ctx, func(c *broker.Cluster) error { return c.Stop(ctx, broker.Followers...) })
}

// ReturnFollowers starts them again.
func (t *Topic) ReturnFollowers(ctx context.Context) error {
	return t.disturb(ctx, func(c *broker.Cluster) error { return c.Return(ctx, broker.Followers...) })
}

// HoldFollowers keeps the leader's new records from its followers, or lets them through again.
func (t *Topic) HoldFollowers(ctx context.Context, hold bool) error {
	if hold && t.replicated && t.log.leaders[0].id != broker.Leader {
		return blame.Misused("a follower has taken over, so no records would be kept from anyone")
	}
	return t.disturb(ctx, func(c *broker.Cluster) error { c.HoldFollowers(hold); return nil })
}

// CrashLeader kills the broker that led partition 0 when the topic was made.
func (t *Topic) CrashLeader(ctx context.Context) error {
	return t.disturb(ctx, func(c *broker.Cluster) error { return c.Crash(ctx, broker.Leader) })
}

// StopLeader shuts it down in order.
func (t *Topic) StopLeader(ctx context.Context) error {
	return t.disturb(ctx, func(c *broker.Cluster) error { return c.Stop(ctx, broker.Leader) })
}

// ReturnLeader starts it again.
func (t *Topic) ReturnLeader(ctx context.Context) error {
	return t.disturb(ctx, func(c *broker.Cluster) error { return c.Return(ctx, broker.Leader) })
}

// KeepCommits moves the offsets topic to the first few of partition 0's brokers, its leader first.
func (t *Topic) KeepCommits(ctx context.Context, replicas int) error {
	return t.disturb(ctx, func(c *broker.Cluster) error { return c.KeepCommitsOn(ctx, broker.Replicas(0)[:replicas]...) })
}

// DisturbNextBatch applies a fault to the next batch that is sent to the leader of partition 0.
func (t *Topic) DisturbNextBatch(ctx context.Context, f Fault) error {
	return t.disturb(ctx, func(c *broker.Cluster) error {
		leader := t.log.leaders[0].id
		if leader < 0 {
			return errors.New("the partition has no leader")
		}
		c.Disturb(leader, f)
		return nil
	})
}
