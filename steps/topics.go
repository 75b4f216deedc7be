package steps

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"verifydocs/internal/model"
	"verifydocs/testenv"
)

const maxPartitions = 64

// aPartition is a pattern for a partition, of the topic made last or of one by name.
var aPartition = `partition (?P<partition>` + number + `)` + topicAfter("of")

func topicPhrases() []*phrase {
	return []*phrase{
		{
			usage: `a Kafka|Dekaf topic ["TOPIC"] [with N partitions] [with:]`,
			meaning: fmt.Sprintf("Makes a topic of up to %d partitions, which is private to the scenario, ", maxPartitions) +
				"as its groups are. A Dekaf topic is on the model, with a journal for each partition, and takes two " +
				"settings: `fetch inside a document` (`serves it`, or `skips it` as before July 2026) and " +
				"`deletions` (`kafka` or `cdc`). A Kafka topic takes Kafka's own, such as `retention.ms`, and then " +
				"needs a real Kafka.",
			example: `a Kafka topic "orders" with 4 partitions`,
			pattern: `a (?P<kind>Kafka|Dekaf) topic` + newName +
				`(?: with (?P<partitions>` + number + `) (?:partitions?|journals?))?(?: with:)?`,
			argument: model.TableAfterColon, settings: true, ignores: anAddition, plan: planTopic, run: makeTopic,
		},
		publishPhrase(),
		{
			usage: `record N is deleted [from "TOPIC"]`, example: "record 2 is deleted",
			meaning: "Publishes a deletion with that key to partition 0. A consumer that gets it reads N again.",
			pattern: `record (?P<n>` + number + `) is deleted` + topicAfter("from"), on: aTopic, event: true,
			ignores: anAddition, publishes: true,
			run: func(ctx context.Context, _ *World, c *call) error { return c.topic.Delete(ctx, atoi(c.arg("n"))) },
		},
		{
			usage: `records before N expire [in "TOPIC"]`, example: "records before 15 expire",
			meaning: "Removes them as retention would. On Dekaf only whole fragments expire, " +
				"so the journal must have been flushed just before N.",
			pattern: `records before (?P<n>` + number + `) expire` + topicAfter("in"), on: aTopic, event: true,
			ignores: anAction,
			run:     func(ctx context.Context, _ *World, c *call) error { return c.topic.Expire(ctx, atoi(c.arg("n"))) },
		},
		partitionFacts.table(phrase{
			usage:   `the topic ["TOPIC"] | partition N [of "TOPIC"] has:`,
			example: "the topic has:\n| earliest offset | 0  |\n| latest offset   | 11 |",
			meaning: "Asks the broker. The topic's offsets are those of partition 0. " +
				"Where the Dekaf model gives no latest offset, that row is `the connection closes`.",
			pattern: `(?:` + theTopic + `|` + aPartition + `) has:`, on: aTopic, ignores: aTopicView,
		}, func(ctx context.Context, _ *World, c *call) (*call, error) {
			return c, c.topic.CheckPartition(ctx, c.partition())
		}),
	}
}

func (c *call) partition() int32 { return int32(atoi(c.arg("partition"))) }

func planTopic(p *plan, c *call) error {
	dekaf := c.arg("kind") == "Dekaf"
	p.Needs.Dekaf, p.Needs.Kafka = p.Needs.Dekaf || dekaf, p.Needs.Kafka || !dekaf
	p.Needs.RealKafka = p.Needs.RealKafka || !dekaf && len(c.options()) > 0
	_, err := topicOptions(c)
	return cmp.Or(p.addTopic(c, dekaf), err)
}

func makeTopic(ctx context.Context, w *World, c *call) (err error) {
	options, _ := topicOptions(c)
	if c.topic.dekaf {
		c.topic.Topic, err = w.session.DekafTopic(ctx, options)
	} else {
		settings, _ := c.pairs()
		c.topic.Topic, err = w.session.KafkaTopicWith(ctx, options.Partitions, settings)
	}
	return err
}

func topicOptions(c *call) (testenv.DekafOptions, error) {
	o := testenv.DekafOptions{Partitions: atoi(cmp.Or(c.arg("partitions"), "1"))}
	if o.Partitions < 1 || o.Partitions > maxPartitions {
		return o, fmt.Errorf("a topic has 1 to %d partitions", maxPartitions)
	}
	if c.arg("kind") == "Kafka" {
		return o, checkSettingNames(c)
	}
	for name, value := range c.options() {
		switch name + ": " + value {
		case "fetch inside a document: skips it":
			o.SkipMidDocument = true
		case "deletions: cdc":
			o.CDCDeletions = true
		case "fetch inside a document: serves it", "deletions: kafka":
		default:
			return o, fmt.Errorf(`unknown setting "%s: %s": "fetch inside a document" is "serves it" or "skips it", `+
				`and "deletions" is "kafka" or "cdc"`, name, value)
		}
	}
	return o, nil
}

var partitionFacts = facts[*call]{
	"earliest offset": func(ctx context.Context, c *call) (string, error) {
		return text(c.topic.Earliest(ctx, c.partition()))
	},
	"latest offset": func(ctx context.Context, c *call) (string, error) {
		latest, err := c.topic.Latest(ctx, c.partition())
		if errors.Is(err, testenv.ErrClosed) {
			return err.Error(), nil
		}
		return text(latest, err)
	},
	"last stable offset": func(ctx context.Context, c *call) (string, error) {
		return text(c.topic.Stable(ctx, c.partition()))
	},
	"partitions": func(ctx context.Context, c *call) (string, error) {
		count, _, err := c.topic.Shape(ctx)
		return text(count, err)
	},
	"leader epoch": func(ctx context.Context, c *call) (string, error) {
		_, epoch, err := c.topic.Shape(ctx)
		return text(epoch, err)
	},
}
