package steps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"time"

	"github.com/cucumber/godog"

	"verifydocs/internal/model"
	"verifydocs/testenv"
)

const (
	maxPartitions      = 64
	transactionTimeout = "transaction.timeout.ms"
)

func topicSteps(s *collector) {
	s.Given(`^a (Kafka|Dekaf) topic(?: "([^"{}]{1,60})")?(?: with (\d{1,9}) (?:partitions?|journals?))?(?: with:)?$`,
		makeTopic, doc{
			usage:   `a (Kafka | Dekaf) topic ["TOPIC"] [with N partitions] [with:]`,
			example: `a Kafka topic "orders" with 4 partitions`,
			meaning: "Makes a topic of up to " + strconv.Itoa(maxPartitions) + " partitions. A Kafka topic's table takes " +
				"Kafka's settings, such as `retention.ms`, and then needs a real Kafka. A Dekaf topic is on [our " +
				"model](../dekaf-model.md), and takes `deletions` (`kafka` or `cdc`) and `fetch inside a document` " +
				"(`serves it`, or `skips it` as before July 2026).",
		}, hasSettings)

	s.Given(`^records? (\d{1,9}(?:-\d{1,9})?(?:, \d{1,9}(?:-\d{1,9})?)*) (?:are|is) published(?: to partition (\d{1,9})(?: of "([^"{}]{1,60})")?|(?: to "([^"{}]{1,60})")?( by key)?)(?: in (a|an aborted|an open) transaction)?(?: with:)?$`,
		publish, doc{
			usage:   `records A-B are published [to partition N [of "TOPIC"] | [to "TOPIC"] [by key]] [in (a | an aborted | an open) transaction] [with:]`,
			example: `records 10-20 are published to partition 3`,
			meaning: "Writes up to " + strconv.Itoa(maxNumbers) + " records, to partition 0 by default. Each has its " +
				"number, which is not its offset, as key and value.\n\n" +
				"On Kafka, several steps can add to the topic's open transaction. The table can set its `" +
				transactionTimeout + "`, one `key` for all records, or their `timestamp` (milliseconds since 1970, or an " +
				"age such as `8 days ago`).\n\n" +
				"On Dekaf, each record takes " + strconv.Itoa(testenv.DocumentSize) + " bytes, and each step is a " +
				"transaction that ends with an ACK of " + strconv.Itoa(testenv.AckSize) + " bytes. `by key` lets Dekaf " +
				"choose the partition.",
		}, hasSettings, kind(model.StepPublishes))

	s.Given(`^record (\d{1,9}) is deleted(?: from "([^"{}]{1,60})")?$`, deleteRecord, doc{
		usage:   `record N is deleted [from "TOPIC"]`,
		example: `record 2 is deleted`,
		meaning: "Publishes a deletion of that key to partition 0. A consumer that gets it reads N again.",
	}, event)

	s.Given(`^records before (\d{1,9}) expire(?: in "([^"{}]{1,60})")?$`, expireRecords, doc{
		usage:   `records before N expire [in "TOPIC"]`,
		example: `records before 15 expire`,
		meaning: "Removes them, as retention would. Dekaf removes only whole fragments, so flush its journal just " +
			"before N. There this also ends a hand-off.",
	}, event)

	s.Then(`^(?:the topic|(?:the )?topic "([^"{}]{1,60})"|partition (\d{1,9})(?: of "([^"{}]{1,60})")?) has:$`,
		checkPartition, doc{
			usage: `(the topic ["TOPIC"] | partition N [of "TOPIC"]) has:`,
			example: `the topic has:
				  | earliest offset | 0  |
				  | latest offset   | 11 |`,
			meaning: "Asks the broker, by default about partition 0. `latest offsets` asks many times, and lists the " +
				"different answers, lowest first. Where Dekaf gives no latest offset, write `the connection closes`.",
			rows: partitionFacts.names(),
		})
}

func makeTopic(ctx context.Context, broker, name, count string, table *godog.Table) error {
	c := begin(ctx, anAddition)
	if broker == "Kafka" {
		return c.makeKafkaTopic(ctx, name, count, table, false)
	}
	settings := c.settings(cells(table))
	t, options := c.addTopic(name, true), testenv.DekafOptions{Partitions: c.partitionCount(count)}
	for name, value := range model.WithoutDefaults(settings) {
		switch name + ": " + value {
		case "fetch inside a document: skips it":
			options.SkipMidDocument = true
		case "deletions: cdc":
			options.CDCDeletions = true
		case "fetch inside a document: serves it", "deletions: kafka":
		default:
			c.refuse(fmt.Errorf(`unknown setting "%s: %s": "fetch inside a document" is "serves it" or "skips it", `+
				`and "deletions" is "kafka" or "cdc"`, name, value))
		}
	}
	return c.act(ctx, func(ctx context.Context) (err error) {
		t.Topic, err = c.session.DekafTopic(ctx, options)
		return err
	})
}

func (c *call) partitionCount(count string) int {
	partitions := atoi(cmp.Or(count, "1"))
	c.refuseIf(partitions < 1 || partitions > maxPartitions, "a topic has 1 to %d partitions", maxPartitions)
	return partitions
}

func (c *call) makeKafkaTopic(ctx context.Context, name, count string, table *godog.Table, replicated bool) error {
	settings, t, partitions := c.settings(cells(table)), c.addTopic(name, false), c.partitionCount(count)
	c.checkSettingNames(cells(table))
	t.replicated = replicated
	c.Needs.RealKafka = c.Needs.RealKafka || replicated || len(model.WithoutDefaults(settings)) > 0
	return c.act(ctx, func(ctx context.Context) (err error) {
		if replicated {
			t.Topic, err = c.session.ReplicatedTopic(ctx, partitions, settings)
		} else {
			t.Topic, err = c.session.KafkaTopic(ctx, partitions, settings)
		}
		return err
	})
}

// transactionOutcomes are by the words of the steps that begin and end a transaction.
var transactionOutcomes = map[string]testenv.Outcome{
	"a": testenv.Commits, "an aborted": testenv.Aborts, "an open": testenv.StaysOpen,
	"commits": testenv.Commits, "aborts": testenv.Aborts, "times out": testenv.TimesOut,
}

func publish(
	ctx context.Context, records, partition, ofTopic, toTopic, byKey, transaction string, table *godog.Table,
) error {
	c := begin(ctx, anAddition, publishes)
	t, settings := c.onTopic(cmp.Or(ofTopic, toTopic), aTopic), model.WithoutDefaults(c.settings(cells(table)))
	how, err := publishing(cells(table), settings)
	how.Partition, how.Transaction = partitionNumber(partition), transactionOutcomes[transaction]
	if byKey != "" {
		how.Partition = testenv.ByKey
	}
	opens := how.Transaction == testenv.StaysOpen && t.transaction == nil
	if opens {
		t.transaction = settings
	}
	c.Needs.RealKafka = c.Needs.RealKafka || !how.Timestamp.IsZero()
	c.refuseIf(byKey != "" && !t.dekaf, "only a Dekaf topic places records by key")
	c.refuseIf(t.dekaf && (len(settings) > 0 || how.Transaction > testenv.Commits),
		"only a Kafka topic takes a key, a timestamp, or a transaction that is aborted or open")
	c.refuseIf(how.TransactionTimeout > 0 && !opens,
		"%s is for a step that opens a transaction and leaves it open", transactionTimeout)
	c.refuse(err)
	c.published = c.numbers(records)
	return c.act(ctx, func(ctx context.Context) error {
		afterRest, _ := publishing(cells(table), settings) // an age counts from now
		how.Timestamp = afterRest.Timestamp
		return t.Publish(ctx, c.published, how)
	})
}

// publishing reads the settings of a step that publishes, in the order of its table.
func publishing(table rows, settings map[string]string) (how testenv.Publishing, err error) {
	for _, row := range table {
		switch value, isGiven := settings[row[0]]; {
		case !isGiven:
		case value == "":
			return how, fmt.Errorf("the row %q has no value", row[0])
		case row[0] == "key":
			how.Key = value
		case row[0] == "timestamp":
			if how.Timestamp, err = parseTimestamp(value, time.Now()); err != nil {
				return how, err
			}
		case row[0] != transactionTimeout:
			return how, fmt.Errorf("unknown row %q: use `key`, `timestamp`, `%s`", row[0], transactionTimeout)
		case atoi(value) < 1 || atoi(value) > 900_000:
			return how, fmt.Errorf("%s is a number from 1 to 900000", transactionTimeout)
		default:
			how.TransactionTimeout = time.Duration(atoi(value)) * time.Millisecond
		}
	}
	return how, nil
}

var (
	age      = regexp.MustCompile(`^(\d{1,4}) (second|minute|hour|day)s? ago$`)
	ageUnits = map[string]time.Duration{
		"second": time.Second, "minute": time.Minute, "hour": time.Hour, "day": 24 * time.Hour,
	}
)

func parseTimestamp(text string, now time.Time) (time.Time, error) {
	if found := age.FindStringSubmatch(text); found != nil {
		return now.Add(-time.Duration(atoi(found[1])) * ageUnits[found[2]]), nil
	}
	// 43 bits reach the year 2248, within what the producer can count in nanoseconds.
	if ms, err := strconv.ParseUint(text, 10, 43); err == nil {
		return time.UnixMilli(int64(ms)), nil
	}
	return time.Time{}, fmt.Errorf(`%q is no timestamp: give milliseconds since 1970, or an age such as "8 days ago"`, text)
}

func deleteRecord(ctx context.Context, record, topicName string) error {
	c := begin(ctx, anAddition, publishes)
	t := c.onTopic(topicName, aTopic)
	return c.act(ctx, func(ctx context.Context) error { return t.Delete(ctx, atoi(record)) })
}

func expireRecords(ctx context.Context, before, topicName string) error {
	c := begin(ctx, anAction)
	t := c.onTopic(topicName, aTopic)
	return c.act(ctx, func(ctx context.Context) error { return t.Expire(ctx, atoi(before)) })
}

func checkPartition(ctx context.Context, topicName, partition, ofTopic string, table *godog.Table) error {
	c := begin(ctx, aTopicView)
	t, number := c.onTopic(cmp.Or(topicName, ofTopic), aTopic), partitionNumber(partition)
	wanted := partitionFacts.read(c, table)
	return c.act(ctx, func(ctx context.Context) error {
		if err := t.CheckPartition(ctx, number); err != nil {
			return err
		}
		return partitionFacts.compare(ctx, c, wanted, topicPartition{t, number})
	})
}

type topicPartition struct {
	*topic
	number int32
}

var partitionFacts = facts[topicPartition]{
	"earliest offset":    func(ctx context.Context, p topicPartition) (any, error) { return p.Earliest(ctx, p.number) },
	"replicas in sync":   func(ctx context.Context, p topicPartition) (any, error) { return p.InSync(ctx, p.number) },
	"last stable offset": func(ctx context.Context, p topicPartition) (any, error) { return p.Stable(ctx, p.number) },
	"latest offset": func(ctx context.Context, p topicPartition) (any, error) {
		latest, err := p.Latest(ctx, p.number)
		if errors.Is(err, testenv.ErrClosed) {
			return err, nil
		}
		return latest, err
	},
	"latest offsets": func(ctx context.Context, p topicPartition) (any, error) {
		all, err := p.EveryLatest(ctx, p.number)
		return list(all), err
	},
	"partitions": func(ctx context.Context, p topicPartition) (any, error) {
		count, _, err := p.Shape(ctx)
		return count, err
	},
	"leader epoch": func(ctx context.Context, p topicPartition) (any, error) {
		_, epoch, err := p.Shape(ctx)
		return epoch, err
	},
}
