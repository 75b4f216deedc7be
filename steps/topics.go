package steps

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"verifydocs/internal/claims"
	"verifydocs/testenv"
)

const maxPartitions = 64

func topicPhrases() []*phrase {
	return []*phrase{
		{
			usage: "a Kafka|Dekaf topic [with N partitions] [with:]",
			meaning: "Makes a topic that is private to the scenario, as its group names are. Later steps mean the topic made last. " +
				"A Dekaf topic is on the model, with a journal for each partition, and takes two settings: " +
				"`fetch inside a document` (`serves it`, or `skips it` as before July 2026) and `deletions` (`kafka` or `cdc`).",
			example:  "a Kafka topic with 4 partitions",
			pattern:  `a (?P<kind>Kafka|Dekaf) topic(?: with (?P<partitions>` + number + `) (?:partitions?|journals?))?(?: with:)?`,
			argument: claims.TableAfterColon, settings: true,
			plan: func(p *plan, c call) error {
				p.makes(aTopic)
				if p.made[aJournal] = c.arg("kind") == "Dekaf"; p.made[aJournal] {
					p.needs.Dekaf = true
				} else {
					p.needs.Kafka = true
				}
				_, err := topicOptions(c)
				return err
			},
			run: func(ctx context.Context, w *World, c call) (err error) {
				options, _ := topicOptions(c)
				if c.arg("kind") == "Dekaf" {
					w.topic, err = w.session.DekafTopic(ctx, options)
				} else {
					w.topic, err = w.session.KafkaTopic(ctx, options.Partitions)
				}
				return err
			},
		},
		{
			usage: "records A-B are published [to partition N | by key] [in a transaction]",
			meaning: "Records carry these numbers as key and value. The numbers are not offsets. The range is inclusive, and the partition is 0 by default. " +
				"On Dekaf each record is a document of 100 bytes, and each step is one transaction, closed by an ACK of 72 bytes; `by key` lets Dekaf choose the journal.",
			example: "records 10-20 are published to partition 3",
			pattern: `records? (?P<numbers>` + numberList + `) (?:are|is) published(?: to partition (?P<partition>` + number + `)| (?P<key>by key))?(?P<transaction> in a transaction)?`,
			needs:   aTopic, plan: checkNumbers,
			run: func(ctx context.Context, w *World, c call) error {
				partition := c.partition()
				if c.has("key") {
					partition = testenv.ByKey
				}
				return w.topic.Publish(ctx, c.numbers(), partition, c.has("transaction"))
			},
		},
		{
			usage: "record N is deleted", example: "record 2 is deleted",
			meaning: "Publishes a deletion with that key to partition 0. A consumer that gets it reads N again.",
			pattern: `record (?P<n>` + number + `) is deleted`, needs: aTopic, event: true,
			run: func(ctx context.Context, w *World, c call) error { return w.topic.Delete(ctx, atoi(c.arg("n"))) },
		},
		{
			usage: "records before N expire", example: "records before 15 expire",
			meaning: "Removes them as retention would. On Dekaf only whole fragments expire, so the journal must have been flushed just before N.",
			pattern: `records before (?P<n>` + number + `) expire`, needs: aTopic, event: true,
			run: func(ctx context.Context, w *World, c call) error { return w.topic.Expire(ctx, atoi(c.arg("n"))) },
		},
		partitionFacts.table(phrase{
			usage: "the topic|partition N has:", example: "the topic has:\n| earliest offset | 0  |\n| latest offset   | 11 |",
			meaning: "Asks the broker. The topic's offsets are those of partition 0.",
			pattern: `(?:the topic|partition (?P<partition>` + number + `)) has:`, needs: aTopic,
		}, func(_ context.Context, w *World, c call) (partition, error) {
			return partition{Topic: w.topic, number: c.partition()}, nil
		}),
		groupFacts.table(phrase{
			usage: `group "NAME" has [in partition N]:`, example: "group \"billing\" has:\n| committed offset | 11 |\n| lag              | 0  |",
			meaning: "Asks the broker. Lag is the latest offset less the commit, as monitors compute it. Without a commit both are `none`.",
			pattern: `group "(?P<group>` + groupName + `)" has(?: in partition (?P<partition>` + number + `))?:`, needs: aTopic,
		}, func(ctx context.Context, w *World, c call) (partition, error) {
			commit, err := w.topic.Committed(ctx, c.group(w), c.partition())
			return partition{w.topic, c.partition(), commit}, err
		}),
	}
}

func (c call) partition() int32 { return int32(atoi(c.arg("partition"))) }

func topicOptions(c call) (o testenv.DekafOptions, err error) {
	if o.Partitions = atoi(cmp.Or(c.arg("partitions"), "1")); o.Partitions < 1 || o.Partitions > maxPartitions {
		return o, fmt.Errorf("a topic has 1 to %d partitions", maxPartitions)
	}
	for name, value := range c.options() {
		if c.arg("kind") != "Dekaf" {
			return o, errors.New("a Kafka topic takes no settings")
		}
		switch name + ": " + value {
		case "fetch inside a document: skips it":
			o.SkipMidDocument = true
		case "deletions: cdc":
			o.CDCDeletions = true
		case "fetch inside a document: serves it", "deletions: kafka":
		default:
			return o, fmt.Errorf(`unknown setting "%s: %s": "fetch inside a document" is "serves it" or "skips it", and "deletions" is "kafka" or "cdc"`, name, value)
		}
	}
	return o, nil
}

// partition is one partition of a topic, with a group's commit in it.
type partition struct {
	*testenv.Topic
	number int32
	commit int64
}

var partitionFacts = facts[partition]{
	"earliest offset": func(ctx context.Context, p partition) (string, error) { return text(p.Earliest(ctx, p.number)) },
	"latest offset":   func(ctx context.Context, p partition) (string, error) { return text(p.Latest(ctx, p.number)) },
	"partitions": func(ctx context.Context, p partition) (string, error) {
		count, _, err := p.Shape(ctx)
		return text(count, err)
	},
	"leader epoch": func(ctx context.Context, p partition) (string, error) {
		_, epoch, err := p.Shape(ctx)
		return text(epoch, err)
	},
}

var groupFacts = facts[partition]{
	"committed offset": func(_ context.Context, p partition) (string, error) {
		if p.commit < 0 {
			return "none", nil
		}
		return text(p.commit, nil)
	},
	"lag": func(ctx context.Context, p partition) (string, error) {
		if p.commit < 0 {
			return "none", nil
		}
		latest, err := p.Latest(ctx, p.number)
		return text(latest-p.commit, err)
	},
}
