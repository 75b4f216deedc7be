package steps

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/cucumber/godog"

	"verifydocs/testenv"
)

func producerSteps(s *collector) {
	s.When(`^an? (?<client>.+) producer(?: "([^"{}]{1,60})")? sends records? (\d{1,9}(?:-\d{1,9})?(?:, \d{1,9}(?:-\d{1,9})?)*)(?: to partition (\d{1,9})(?: of "([^"{}]{1,60})")?| to "([^"{}]{1,60})")?(?: with:)?$`,
		startProducer, doc{
			usage: `a CLIENT producer ["NAME"] sends records A-B [to "TOPIC" | to partition N [of "TOPIC"]] [with:]`,
			example: `a Java producer sends records 1-3 with:
				  | linger.ms | 30000 |`,
			meaning: "Starts a real producer, and hands it the records. The next step waits for the broker's answers, " +
				"unless a linger of " + seconds(testenv.HoldingLinger) + " or more holds the records back.\n\n" +
				"CLIENT is " + oneOf(clientWords(produces)) + ".",
		}, hasSettings)

	s.When(`^(the producer(?: "[^"{}]{1,60}")?) sends records? (\d{1,9}(?:-\d{1,9})?(?:, \d{1,9}(?:-\d{1,9})?)*)(?: to partition (\d{1,9}))?$`,
		send, doc{
			usage:   `the producer ["NAME"] sends records A-B [to partition N]`,
			example: `the producer sends records 4-5`,
			meaning: "Hands it more records.",
		})

	s.When(`^(the producer(?: "[^"{}]{1,60}")?) (flushes|closes|exits|crashes)$`, flushOrEndProducer, doc{
		usage:   `the producer ["NAME"] (flushes | closes | exits | crashes)`,
		example: `the producer exits`,
		meaning: "`exits` ends its program with neither a flush nor a close. Only records that a long linger holds " +
			"back are still queued by then. Sarama and KafkaJS have no flush, so there `flushes` waits for every " +
			"delivery report.",
	})

	s.Then(`^(the producer(?: "[^"{}]{1,60}")?) has:$`, checkProducer, doc{
		usage: `the producer ["NAME"] has:`,
		example: `the producer has:
			  | sent   | 1-2     |
			  | failed | nothing |`,
		meaning: "Lists the records by their delivery reports. A failed delivery alone does not fail the scenario, " +
			"since an application may never look. `acks` is what its requests asked for, and needs a topic with 3 " +
			"replicas.",
		rows: producerFacts.names(),
	})

	s.Then(`^(?:its deliveries|the deliveries of ("[^"{}]{1,60}")) (?<verb>fail) with "(?<text>.+)"$`,
		checkDeliveries, doc{
			usage:   `(its deliveries | the deliveries of "NAME") fail with "TEXT"`,
			example: `its deliveries fail with "too large"`,
			meaning: "Some delivery failed, and the report of each failed one has these whole words.",
		})
}

func startProducer(
	ctx context.Context, client, name, records, partition, ofTopic, toTopic string, table *godog.Table,
) error {
	c := begin(ctx, anAddition, publishes)
	t := c.onTopic(cmp.Or(ofTopic, toTopic), aKafkaTopic)
	spec := testenv.ConsumerSpec{Client: c.client(client), Partition: partitionNumber(partition)}
	// The rows whose value is default stay, since those take our own settings away.
	spec.Settings = c.settings(cells(table))
	p := c.add(aProducer, name, "the "+spec.Client.Word+" producer")
	c.published = c.numbers(records)
	c.refuse(spec.VetProducer())
	c.checkQuotedNames(spec.Client, spec.Settings)
	return c.act(ctx, func(ctx context.Context) (err error) {
		if p.producer, err = t.StartProducer(ctx, p.label, spec); err != nil {
			return err
		}
		c.started(p.producer.Who)
		return p.producer.Send(ctx, c.published, spec.Partition)
	})
}

func send(ctx context.Context, subject, records, partition string) error {
	c := begin(ctx, anAddition, publishes)
	p := c.runningSubject(subject, aProducer)
	c.published = c.numbers(records)
	return c.direct(ctx, func(ctx context.Context) error {
		return p.producer.Send(ctx, c.published, partitionNumber(partition))
	})
}

func flushOrEndProducer(ctx context.Context, subject, verb string) error {
	c := begin(ctx, anAddition)
	p := c.runningSubject(subject, aProducer)
	p.ended = p.ended || verb != "flushes"
	return c.direct(ctx, func(ctx context.Context) error {
		return map[string]func(context.Context) error{
			"flushes": p.producer.Flush, "closes": p.producer.Close, "exits": p.producer.Exit, "crashes": p.producer.Crash,
		}[verb](ctx)
	})
}

// reports has the numbers of the records that a producer's delivery reports count as sent, and as failed, and the acks
// that its requests asked for.
type reports struct {
	sent, failed []int
	acks         []int16
}

var producerFacts = facts[reports]{
	"sent":   localFact(func(r reports) string { return formatNumbers(r.sent) }),
	"failed": localFact(func(r reports) string { return formatNumbers(r.failed) }),
	"acks":   localFact(func(r reports) string { return strings.ReplaceAll(list(r.acks), "-1", "all") }),
}

func checkProducer(ctx context.Context, subject string, table *godog.Table) error {
	c := begin(ctx, aHistoryView)
	p, wanted := c.subject(subject, aProducer), producerFacts.read(c, table)
	c.refuseIf(wanted.has("acks") && p.topic != nil && !p.topic.replicated, "acks can be seen only on a topic with 3 replicas")
	return c.check(ctx, "no error", func(ctx context.Context) error {
		sent, failed := c.history().Reports(p.who)
		return producerFacts.compare(ctx, c, wanted, reports{sent, failed, c.history().Acks(p.who)})
	})
}

func checkDeliveries(ctx context.Context, subject, _, text string) error {
	c := begin(ctx, aHistoryView)
	p, expected := c.subject(subject, aProducer), fmt.Sprintf("a failed delivery with %q", text)
	return c.check(ctx, expected, func(context.Context) error {
		failure, all := c.history().DeliveriesFail(p.who, text)
		return c.compare(all, expected, "reported", cmp.Or(failure, "no failure"))
	})
}
