package steps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"time"

	"verifydocs/internal/model"
	"verifydocs/testenv"
)

const transactionTimeout = "transaction.timeout.ms"

func publishPhrase() *phrase {
	return &phrase{
		usage: `records A-B are published [to "TOPIC" | to partition N [of "TOPIC"]] [by key] ` +
			`[in a|an aborted|an open transaction] [with:]`,
		meaning: "Records carry these numbers as key and value. The numbers are not offsets. " +
			fmt.Sprintf("The range is inclusive, a step can name up to %d records, ", maxNumbers) +
			"and the partition is 0 by default. On Dekaf each record is a document of 100 bytes, and each step " +
			"is one transaction, closed by an ACK of 72 bytes; `by key` lets Dekaf choose the journal. " +
			"Only Kafka has aborted and open transactions, and a topic's open one takes the records of several steps. " +
			"On Kafka the table can give all the records one `key`, or a `timestamp`, in milliseconds since 1970 or " +
			"such as `8 days ago`. It can give a new open transaction its `" + transactionTimeout + "`.",
		example: "records 10-20 are published to partition 3",
		pattern: `records? (?P<numbers>` + numberList + `) (?:are|is) published` +
			`(?: to ` + aPartition + `|` + topicAfter("to") + `(?P<key> by key)?)` +
			`(?: in (?P<transaction>a|an aborted|an open) transaction)?(?: with:)?`,
		argument: model.TableAfterColon, settings: true, on: aTopic, plan: planPublishing,
		ignores: anAddition, publishes: true,
		run: func(ctx context.Context, _ *World, c *call) error {
			how, _ := c.publishing()
			return c.topic.PublishAs(ctx, c.numbers(), how)
		},
	}
}

func planPublishing(p *plan, c *call) error {
	how, err := c.publishing()
	opens := how.Transaction == testenv.StaysOpen && c.topic.opened == nil
	if opens {
		c.topic.opened = c
	}
	p.Needs.RealKafka = p.Needs.RealKafka || !how.Timestamp.IsZero()
	switch {
	case c.has("key") && !c.topic.dekaf:
		return errors.New("only a Dekaf topic places records by key")
	case c.topic.dekaf && (len(c.options()) > 0 || how.Transaction > testenv.Commits):
		return errors.New("only a Kafka topic takes a key, a timestamp, or a transaction that is aborted or open")
	case how.TransactionTimeout > 0 && !opens:
		return fmt.Errorf("%s is for a step that opens a transaction and leaves it open", transactionTimeout)
	}
	return cmp.Or(err, c.checkNumbers())
}

func (c *call) publishing() (how testenv.Publishing, err error) {
	how.Partition, how.Transaction = c.partition(), outcomes[c.arg("transaction")]
	if c.has("key") {
		how.Partition = testenv.ByKey
	}
	for _, row := range c.Table {
		value, given := c.options()[row[0]]
		switch {
		case !given:
		case value == "":
			err = fmt.Errorf("the row %q has no value", row[0])
		case row[0] == "key":
			how.Key = value
		case row[0] == "timestamp":
			how.Timestamp, err = parseTimestamp(value, time.Now())
		case row[0] != transactionTimeout:
			err = fmt.Errorf("unknown row %q: use `key`, `timestamp`, `%s`", row[0], transactionTimeout)
		case atoi(value) < 1 || atoi(value) > 900_000:
			err = fmt.Errorf("%s is a number from 1 to 900000", transactionTimeout)
		default:
			how.TransactionTimeout = time.Duration(atoi(value)) * time.Millisecond
		}
		if err != nil {
			break
		}
	}
	return how, err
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
