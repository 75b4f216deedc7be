package steps

import (
	"context"

	"github.com/cucumber/godog"

	"verifydocs/testenv"
)

// replicaSteps are about brokers that a scenario has to itself.
func replicaSteps(s *collector) {
	s.Given(`^a Kafka topic(?: "([^"{}]{1,60})")? with (?:(\d{1,9}) partitions? and )?3 replicas(?: with:)?$`,
		makeReplicatedTopic, doc{
			usage: `a Kafka topic ["TOPIC"] with [N partitions and] 3 replicas [with:]`,
			example: `a Kafka topic with 3 replicas with:
				  | min.insync.replicas | 2 |`,
			meaning: "Makes a topic on a cluster of real brokers that the scenario has to itself. In later steps, its " +
				"leader is always the broker that first led partition 0, and its followers are the other two. Those " +
				"steps mean the last such topic, and wait until the cluster has noticed.",
		}, yields, hasSettings)

	s.When(`^its followers (stop|return|fall behind|catch up)$`, changeFollowers, doc{
		usage:   `its followers (stop | return | fall behind | catch up)`,
		example: `its followers stop`,
		meaning: "They stop cleanly, and return with their data. Followers that fall behind get no records but still " +
			"count as in sync, until they catch up or the leader goes. While nothing can be acknowledged for " +
			"`acks=all`, only a producer can send records.",
	}, yields, event)

	s.When(`^its leader (crashes|stops|returns)$`, changeLeader, doc{
		usage:   `its leader (crashes | stops | returns)`,
		example: `its leader crashes`,
		meaning: "A crash is SIGKILL, and a stop is clean. Consumers are held while there is no leader, so ask `does " +
			"not fail` or `loses` only once there is one again.",
	}, yields, event)

	s.Given(`^the offsets topic has (1 replica, on its leader|3 replicas)$`, moveCommits, doc{
		usage:   `the offsets topic has (1 replica, on its leader | 3 replicas)`,
		example: `the offsets topic has 1 replica, on its leader`,
		meaning: "Moves the groups' commits off the broker that never stops, so that the topic's leader coordinates " +
			"every group. A consumer that has yet to join is held while there is no coordinator.",
	}, yields, event)

	s.When(`^the next batch (loses its answer|is damaged on its way)$`, disturbBatch, doc{
		usage:   `the next batch (loses its answer | is damaged on its way)`,
		example: `the next batch loses its answer`,
		meaning: "In the first, the leader stores the batch, and the connection closes before the answer. In the " +
			"second, one byte changes, and the leader's refusal arrives after the producer's next batch or " +
			seconds(testenv.NextBatchWait) + ".",
	}, yields, event)

	s.Given(`^a new broker with:$`, makeBroker, doc{
		usage: `a new broker with:`,
		example: `a new broker with:
			  | offsets.topic.replication.factor | 3 |`,
		meaning: "Starts one Apache Kafka for this scenario, with these settings in place of " +
			"[ours](../clients.md#what-we-set-for-you). Put it before any Kafka topic. The run chooses its " +
			"listeners, directories and id.",
	}, yields, hasSettings)
}

// replicas is what the steps have done to the cluster's brokers.
type replicas struct{ followersStopped, followersBehind, leaderDown bool }

func makeReplicatedTopic(ctx context.Context, name, count string, table *godog.Table) error {
	c := begin(ctx, anAddition)
	c.refuseIf(c.Needs.Broker != nil, "a new broker is alone, so its topics can have only one replica")
	c.refuseIf(c.replicas != replicas{}, "a topic with replicas is made while all its brokers are well")
	c.Needs.Cluster = true
	return c.makeKafkaTopic(ctx, name, count, table, true)
}

func makeBroker(ctx context.Context, table *godog.Table) error {
	c := begin(ctx, anAddition)
	c.Needs.Broker = c.settings(cells(table))
	c.refuseIf(c.Needs.Kafka, "a scenario has one Kafka, so this step comes before all that use it")
	c.needsRealKafka()
	c.checkSettingNames(cells(table))
	for _, row := range cells(table) {
		c.refuseIf(!testenv.MaySetOnBroker(row[0]), "the run sets %s itself", row[0])
	}
	return c.act(ctx, noAction) // it has started with the session
}

// onReplicatedTopic sets the step's topic to the last that has replicas.
func (c *call) onReplicatedTopic() *topic {
	c.topic = &topic{}
	for _, t := range c.topics {
		if t.replicated {
			c.topic = t
		}
	}
	c.refuseIf(!c.topic.replicated, `this step needs "a Kafka topic with 3 replicas", and no step before it makes one`)
	return c.topic
}

func changeFollowers(ctx context.Context, verb string) error {
	c := begin(ctx, anAction)
	t, now := c.onReplicatedTopic(), &c.replicas
	c.refuseIf(now.followersStopped && verb != "return", "its followers have stopped")
	switch verb {
	case "stop":
		now.followersStopped = true
		return c.act(ctx, func(ctx context.Context) error { return t.StopFollowers(ctx) })
	case "return":
		c.refuseIf(!now.followersStopped, "its followers have not stopped")
		now.followersStopped = false
		return c.act(ctx, func(ctx context.Context) error { return t.ReturnFollowers(ctx) })
	}
	behind := verb == "fall behind"
	c.refuseIf(now.leaderDown, "its leader is down")
	c.refuseIf(behind && now.followersBehind, "its followers are behind already")
	c.refuseIf(!behind && !now.followersBehind, "its followers have not fallen behind")
	now.followersBehind = behind
	return c.act(ctx, func(ctx context.Context) error { return t.HoldFollowers(ctx, behind) })
}

func changeLeader(ctx context.Context, verb string) error {
	c := begin(ctx, anAction)
	t, goes := c.onReplicatedTopic(), verb != "returns"
	c.refuseIf(goes && c.replicas.leaderDown, "its leader is down already")
	c.refuseIf(!goes && !c.replicas.leaderDown, "its leader has neither crashed nor stopped")
	c.replicas.leaderDown, c.replicas.followersBehind = goes, false
	return c.act(ctx, func(ctx context.Context) error {
		return map[string]func(context.Context) error{
			"crashes": t.CrashLeader, "stops": t.StopLeader, "returns": t.ReturnLeader,
		}[verb](ctx)
	})
}

func moveCommits(ctx context.Context, where string) error {
	c := begin(ctx, anAction)
	t := c.onReplicatedTopic()
	c.refuseIf(c.replicas != replicas{}, "the offsets topic is moved while all brokers are well")
	return c.act(ctx, func(ctx context.Context) error { return t.KeepCommits(ctx, atoi(where[:1])) })
}

func disturbBatch(ctx context.Context, what string) error {
	c := begin(ctx, anAction)
	t, fault := c.onReplicatedTopic(), testenv.Damage
	if what == "loses its answer" {
		fault = testenv.LostAnswer
	}
	return c.act(ctx, func(ctx context.Context) error { return t.DisturbNextBatch(ctx, fault) })
}
