package steps

import (
	"context"
	"errors"
	"fmt"
	"regexp"

	"verifydocs/internal/model"
	"verifydocs/testenv"
)

// theTopic is a pattern for the topic made last, or for one by name.
var theTopic = `(?:the topic|(?:the )?topic ` + named("topic") + `)`

// kafkaSetting is the shape of the name of a topic's or a broker's setting. Which ones there are, the broker knows.
var kafkaSetting = regexp.MustCompile(`^[a-z]+(\.[a-z0-9]+)+$|^preallocate$`)

// needsRealKafka plans a step that a model of Kafka would only pretend to do.
func needsRealKafka(p *plan, _ *call) error {
	p.Needs.Kafka, p.Needs.RealKafka = true, true
	return nil
}

// logPhrases are about what happens to Kafka topics only.
func logPhrases() []*phrase {
	return []*phrase{
		{
			usage: `the transaction [in "TOPIC"] commits|aborts|times out`, example: "the transaction commits",
			meaning: "Ends the topic's open transaction, and returns once the broker serves its markers. " +
				"With `times out` its producer goes away, and the broker acts on the `transaction.timeout.ms` " +
				"of the step that opened it.",
			pattern: `the transaction` + topicAfter("in") + ` (?P<outcome>commits|aborts|times out)`,
			on:      aLog, event: true, ignores: anAction, publishes: true, plan: planTransactionEnd,
			run: func(ctx context.Context, _ *World, c *call) error {
				return c.topic.EndTransaction(ctx, outcomes[c.arg("outcome")])
			},
		},
		{
			usage: `the topic ["TOPIC"] grows to N partitions`, example: "the topic grows to 3 partitions",
			meaning: "Returns once the broker serves them. A step that asks what a running consumer read waits until it has " +
				"found them, so shorten the time between its metadata requests.",
			pattern: theTopic + ` grows to (?P<n>` + number + `) partitions`, on: aLog, event: true,
			ignores: anAddition, upsets: true,
			plan: func(_ *plan, c *call) error {
				if n := atoi(c.arg("n")); n < 2 || n > maxPartitions {
					return fmt.Errorf("a topic can grow to between 2 and %d partitions", maxPartitions)
				}
				return nil
			},
			run: func(ctx context.Context, _ *World, c *call) error { return c.topic.Grow(ctx, atoi(c.arg("n"))) },
		},
		{
			usage: `the topic ["TOPIC"] is deleted and made again`, example: "the topic is deleted and made again",
			meaning: "The new topic is empty, and has the same name, settings and number of partitions. Needs a real Kafka.",
			pattern: theTopic + ` is deleted and made again`, on: aLog, event: true, ignores: anAction, upsets: true,
			plan: func(p *plan, c *call) error { c.topic.opened = nil; return needsRealKafka(p, c) },
			run:  func(ctx context.Context, _ *World, c *call) error { return c.topic.Remake(ctx) },
		},
		{
			usage: `the broker checks retention [in "TOPIC"]`, example: "the broker checks retention",
			meaning: "Waits for a whole retention check, whether or not it removes anything. The brokers that a run " +
				"starts make several a second, so records may go before this step. Needs a real Kafka that checks at " +
				"least every 15 seconds.",
			pattern: `the broker checks retention` + topicAfter("in"), on: aLog, ignores: anAction, plan: needsRealKafka,
			run: func(ctx context.Context, _ *World, c *call) error { return c.topic.AwaitRetention(ctx) },
		},
		{
			usage: `the broker compacts the topic ["TOPIC"]`, example: "the broker compacts the topic",
			meaning: "Lets the broker's cleaner at the topic, and waits until it has had its turn. Kafka never compacts " +
				"the newest segment, which here is the records that were published last. That is because a topic whose " +
				"`cleanup.policy` has `compact` gets `segment.ms=1`. Outside this step it also has " +
				"`min.cleanable.dirty.ratio=1`. Its own table overrides both. Needs a real Kafka.",
			pattern: `the broker compacts ` + theTopic, on: aLog, event: true, ignores: anAction, plan: needsRealKafka,
			run: func(ctx context.Context, _ *World, c *call) error { return c.topic.Compact(ctx) },
		},
		{
			usage: `the commits of group "GROUP" expire`, example: `the commits of group "billing" expire`,
			meaning: "The group's consumers must have stopped. Repeats its commits with a retention time of 1 ms, in " +
				"place of the broker's `offsets.retention.minutes`, and waits until the broker has dropped them. " +
				"Needs a real Kafka that checks at least every 15 seconds.",
			pattern: `the commits of ` + theGroup + ` expire`, on: aLog, event: true, plan: planExpiry,
			run: func(ctx context.Context, w *World, c *call) error {
				return w.session.ExpireCommits(ctx, w.session.Group(c.arg("ofGroup")))
			},
		},
		settingsTable(phrase{
			usage:   `the topic ["TOPIC"] has these settings:`,
			example: "the topic has these settings:\n| retention.ms | 604800000 |",
			meaning: "Asks the broker for the values in force, given or not. Needs a real Kafka.",
			pattern: theTopic + ` has these settings:`, on: aLog, ignores: aTopicView,
		}, func(ctx context.Context, _ *World, c *call, name string) (string, error) {
			return c.topic.Setting(ctx, name)
		}),
		settingsTable(phrase{
			usage: "Kafka has these defaults:", example: "Kafka has these defaults:\n| offsets.retention.minutes | 10080 |",
			meaning: "Asks the broker what its release gives these broker settings, whatever it was told itself. " +
				"Needs a real Kafka.",
			pattern: `Kafka has these defaults:`, ignores: aResult,
		}, func(ctx context.Context, w *World, _ *call, name string) (string, error) {
			return w.session.KafkaDefault(ctx, name)
		}),
	}
}

var outcomes = map[string]testenv.Outcome{
	"commits": testenv.Commits, "aborts": testenv.Aborts, "times out": testenv.TimesOut,
	"a": testenv.Commits, "an aborted": testenv.Aborts, "an open": testenv.StaysOpen,
}

func planTransactionEnd(p *plan, c *call) error {
	opened := c.topic.opened
	c.topic.opened = nil
	switch {
	case opened == nil:
		return errors.New(`the topic has no open transaction: publish records "in an open transaction" first`)
	case c.arg("outcome") != "times out":
		return nil
	case opened.options()[transactionTimeout] == "":
		return fmt.Errorf("the step that opens the transaction needs the row %s", transactionTimeout)
	}
	return needsRealKafka(p, c)
}

func planExpiry(p *plan, c *call) error {
	if g := p.groups[c.arg("ofGroup")]; g != nil {
		for _, a := range g.consumers {
			if a.consumer.stop == nil {
				return fmt.Errorf("commits do not expire while their group has members: stop %s first", a.label)
			}
		}
	}
	return needsRealKafka(p, c)
}

func checkSettingNames(c *call) error {
	for _, row := range c.Table {
		if len(row) > 0 && !kafkaSetting.MatchString(row[0]) {
			return fmt.Errorf("%q is not the name of one of Kafka's settings, such as retention.ms", row[0])
		}
	}
	return nil
}

// settingsTable completes an assertion whose rows are settings that only the broker can list.
func settingsTable(p phrase, ask func(context.Context, *World, *call, string) (string, error)) *phrase {
	p.argument, p.spoil = model.Table, spoilRows
	p.plan = func(p *plan, c *call) error {
		_, err := c.pairs()
		return errors.Join(needsRealKafka(p, c), err, checkSettingNames(c))
	}
	p.run = func(ctx context.Context, w *World, c *call) error {
		var rows []model.Difference
		for _, row := range c.Table {
			value, err := ask(ctx, w, c, row[0])
			if err != nil {
				return err
			}
			rows = append(rows, model.Difference{Name: row[0], Expected: row[1], Observed: value})
		}
		return w.compareRows(rows)
	}
	return &p
}
