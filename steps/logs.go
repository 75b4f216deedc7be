package steps

import (
	"context"
	"regexp"

	"github.com/cucumber/godog"

	"verifydocs/testenv"
)

// logSteps are about what happens to Kafka topics only.
func logSteps(s *collector) {
	s.When(`^the transaction(?: in "([^"{}]{1,60})")? (commits|aborts|times out)$`, endTransaction, doc{
		usage:   `the transaction [in "TOPIC"] (commits | aborts | times out)`,
		example: `the transaction commits`,
		meaning: "Ends the topic's open transaction, and waits for its markers. With `times out`, its producer goes " +
			"away, and the broker acts on its `" + transactionTimeout + "`.",
	}, event)

	s.When(`^(?:the topic|(?:the )?topic "([^"{}]{1,60})") grows to (\d{1,9}) partitions$`, growTopic, doc{
		usage:   `the topic ["TOPIC"] grows to N partitions`,
		example: `the topic grows to 3 partitions`,
		meaning: "Adds partitions. A later `reads` waits until the consumer has found them, so make it refresh its " +
			"metadata often.",
	}, event)

	s.When(`^(?:the topic|(?:the )?topic "([^"{}]{1,60})") is deleted and made again$`, remakeTopic, doc{
		usage:   `the topic ["TOPIC"] is deleted and made again`,
		example: `the topic is deleted and made again`,
		meaning: "The new topic is empty, with the same name, settings and number of partitions. Needs a real Kafka.",
	}, event)

	s.When(`^the broker checks retention(?: in "([^"{}]{1,60})")?$`, awaitRetention, doc{
		usage:   `the broker checks retention [in "TOPIC"]`,
		example: `the broker checks retention`,
		meaning: "Waits for one whole check. The brokers that a run starts check several times a second, so records " +
			"may go earlier. Needs a real Kafka that checks at least every " + seconds(testenv.LongestInterval) + ".",
	})

	s.When(`^the broker compacts (?:the topic|(?:the )?topic "([^"{}]{1,60})")$`, compactTopic, doc{
		usage:   `the broker compacts the topic ["TOPIC"]`,
		example: `the broker compacts the topic`,
		meaning: "Waits until the cleaner has had its turn. It spares the newest segment, which here is the records " +
			"that were published last. Unless its table says otherwise, a compacted topic has `segment.ms=1`, and " +
			"`min.cleanable.dirty.ratio=1` outside this step. Needs a real Kafka.",
	}, event)

	s.When(`^the commits of group "([^"{}]{1,60})" expire$`, expireCommits, doc{
		usage:   `the commits of group "GROUP" expire`,
		example: `the commits of group "billing" expire`,
		meaning: "Repeats the commits with a retention of 1 ms, and waits until the broker drops them. Stop the " +
			"group's consumers first. Needs a real Kafka that checks at least every " +
			seconds(testenv.LongestInterval) + ".",
	}, event)

	s.Then(`^(?:the topic|(?:the )?topic "([^"{}]{1,60})") has these settings:$`, checkTopicSettings, doc{
		usage: `the topic ["TOPIC"] has these settings:`,
		example: `the topic has these settings:
			  | retention.ms | 604800000 |`,
		meaning: "Asks the broker for the values in force, whether you set them or not. Needs a real Kafka.",
	})

	s.Then(`^Kafka has these defaults:$`, checkKafkaDefaults, doc{
		usage: `Kafka has these defaults:`,
		example: `Kafka has these defaults:
			  | offsets.retention.minutes | 10080 |`,
		meaning: "Asks the broker for its release's defaults, whatever it was started with. Needs a real Kafka.",
	})
}

func endTransaction(ctx context.Context, topicName, verb string) error {
	c := begin(ctx, anAction, publishes)
	t, outcome := c.onTopic(topicName, aKafkaTopic), transactionOutcomes[verb]
	c.refuseIf(t.transaction == nil, `the topic has no open transaction: publish records "in an open transaction" first`)
	if t.transaction != nil && outcome == testenv.TimesOut {
		c.refuseIf(t.transaction[transactionTimeout] == "",
			"the step that opens the transaction needs the row %s", transactionTimeout)
		c.needsRealKafka()
	}
	t.transaction = nil
	return c.act(ctx, func(ctx context.Context) error { return t.EndTransaction(ctx, outcome) })
}

func growTopic(ctx context.Context, topicName, count string) error {
	c := begin(ctx, anAddition)
	t, n := c.onTopic(topicName, aKafkaTopic), atoi(count)
	c.refuseIf(c.Needs.Cluster, "a topic on the cluster cannot grow: make it with all its partitions")
	c.refuseIf(n < 2 || n > maxPartitions, "a topic can grow to between 2 and %d partitions", maxPartitions)
	return c.act(ctx, func(ctx context.Context) error {
		defer c.recordTopicChange()
		return t.Grow(ctx, n)
	})
}

func remakeTopic(ctx context.Context, topicName string) error {
	c := begin(ctx, anAction)
	t := c.onTopic(topicName, aKafkaTopic)
	t.transaction = nil
	c.needsRealKafka()
	return c.act(ctx, func(ctx context.Context) error {
		defer c.recordTopicChange()
		return t.Remake(ctx)
	})
}

func awaitRetention(ctx context.Context, topicName string) error {
	c := begin(ctx, anAction)
	t := c.onTopic(topicName, aKafkaTopic)
	c.needsRealKafka()
	return c.act(ctx, func(ctx context.Context) error { return t.AwaitRetention(ctx) })
}

func compactTopic(ctx context.Context, topicName string) error {
	c := begin(ctx, anAction)
	t := c.onTopic(topicName, aKafkaTopic)
	c.needsRealKafka()
	return c.act(ctx, func(ctx context.Context) error { return t.Compact(ctx) })
}

func expireCommits(ctx context.Context, group string) error {
	c := begin(ctx)
	c.onGroup(group, "", aKafkaTopic)
	if g := c.groups[group]; g != nil {
		for _, p := range g.consumers {
			c.refuseIf(!p.ended, "commits do not expire while their group has members: stop %s first", p.label)
		}
	}
	c.needsRealKafka()
	return c.act(ctx, func(ctx context.Context) error { return c.session.ExpireCommits(ctx, c.session.Group(group)) })
}

func checkTopicSettings(ctx context.Context, topicName string, table *godog.Table) error {
	c := begin(ctx, aTopicView)
	t := c.onTopic(topicName, aKafkaTopic)
	return c.checkBrokerSettings(ctx, cells(table), func(ctx context.Context, name string) (string, error) {
		return t.Setting(ctx, name)
	})
}

func checkKafkaDefaults(ctx context.Context, table *godog.Table) error {
	c := begin(ctx, aHistoryView)
	return c.checkBrokerSettings(ctx, cells(table), func(ctx context.Context, name string) (string, error) {
		return c.session.KafkaDefault(ctx, name)
	})
}

// checkBrokerSettings completes an assertion whose rows are settings that only the broker can list.
func (c *call) checkBrokerSettings(
	ctx context.Context, wanted rows, ask func(context.Context, string) (string, error),
) error {
	c.needsRealKafka()
	c.pairs(wanted)
	c.checkSettingNames(wanted)
	c.refuseParted()
	return c.act(ctx, func(ctx context.Context) error {
		return c.compareTable(wanted, func(name string) (string, error) { return ask(ctx, name) })
	})
}

// kafkaSetting is the shape of the name of a topic's or a broker's setting. Which ones there are, the broker knows.
var kafkaSetting = regexp.MustCompile(`^[a-z]+(\.[a-z0-9]+)+$|^preallocate$`)

func (c *call) checkSettingNames(table rows) {
	for _, row := range table {
		c.refuseIf(!kafkaSetting.MatchString(row[0]),
			"%q is not the name of one of Kafka's settings, such as retention.ms", row[0])
	}
}
