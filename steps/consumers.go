package steps

import (
	"context"
	"fmt"
	"regexp"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/testenv"
)

const (
	groupName   = `[^"{}]{1,60}`
	startOffset = `(?P<offset>\d{1,18}|BEGINNING|END|STORED|TAIL\(` + number + `\))`
	theConsumer = `the (?:consumer|query|job)`
)

// clientWords is a pattern for the clients that pass the test. Spark alone means Spark 4.
func clientWords(is func(testenv.Client) bool) string {
	words := []string{"Spark"}
	for _, c := range testenv.Clients() {
		if is(c) {
			words = append(words, regexp.QuoteMeta(c.Word))
		}
	}
	return `(?P<client>` + strings.Join(words, "|") + `)`
}

func (c call) client() testenv.Client {
	client, found := testenv.ClientNamed(c.arg("client"))
	if !found {
		client, _ = testenv.ClientNamed("Spark 4")
	}
	return client
}

func (c call) group(w *World) string {
	if !c.has("group") {
		return ""
	}
	return w.session.Group(c.arg("group"))
}

func consumerPhrases() []*phrase {
	aClient := `an? ` + clientWords(func(c testenv.Client) bool { return c.Consumer }) + ` (?:consumer|query|job)(?: in group "(?P<group>` + groupName + `)")?`
	start := func(p phrase) *phrase {
		p.pattern = aClient + p.pattern + `(?: with:)?`
		p.argument, p.settings, p.needs, p.plan, p.run = claims.TableAfterColon, true, aTopic, planConsumer, startConsumer
		return &p
	}
	return []*phrase{
		start(phrase{
			usage: `a CLIENT consumer [in group "NAME"] starts [with:]`,
			meaning: "CLIENT is `librdkafka`, `franz-go`, `Java`, `kcat`, `DStream`, `Flink`, `Spark 4` (also just `Spark`) or `Spark 3.5`. " +
				"`query` and `job` can stand for `consumer` in every step. Returns once every partition has a position, or on a client error, " +
				"which fails the scenario unless a step expects it. A setting that the client does not know is an error. A setting with the value `default` is left unset, and `{topic}` in a value is the topic's name.",
			example: "a librdkafka consumer in group \"billing\" starts with:\n| auto.offset.reset | earliest |",
			pattern: ` starts`,
		}),
		start(phrase{
			usage: `a CLIENT consumer [in group "NAME"] is assigned partition N at OFFSET [by its rebalance callback] [with:]`,
			meaning: "OFFSET is a number, `BEGINNING`, `END`, `STORED` or `TAIL(n)`. librdkafka, kcat, Java and franz-go take the partition directly, without joining the group. " +
				"Only librdkafka has the callback form, which subscribes and then calls `assign` at every rebalance.",
			example: "a librdkafka consumer is assigned partition 3 at 1234",
			pattern: ` is assigned partition (?P<partition>` + number + `) at ` + startOffset + `(?P<callback> by its rebalance callback)?`,
		}),
		{
			usage: "the consumer commits", example: "the consumer commits",
			meaning: "Lets it catch up and commit, and returns once the broker holds the commit. Flink takes a checkpoint, and kcat makes its automatic commit.",
			pattern: theConsumer + ` commits`, needs: aConsumer, event: true,
			run: whileSound(func(ctx context.Context, w *World, _ call) error { return w.consumer.Commit(ctx) }),
		},
		{
			usage: "the consumer stops", example: "the consumer stops",
			meaning: "One more poll, then a normal close, with the commits that this client then makes.",
			pattern: theConsumer + ` stops`, needs: aConsumer,
			run: whileSound(func(ctx context.Context, w *World, _ call) error { return w.consumer.Stop(ctx) }),
		},
		{
			usage: "the consumer restarts [with:]", example: "the query restarts with:\n| failOnDataLoss | false |",
			meaning: "Stops it if it runs, and starts it with the same group, settings and Spark checkpoint. The table changes settings.",
			pattern: theConsumer + ` restarts(?: with:)?`, argument: claims.TableAfterColon, settings: true, needs: aConsumer,
			run: whileSound(func(ctx context.Context, w *World, c call) error {
				w.reader.expected = true // the old life is over
				w.follow(w.consumer)
				return w.consumer.Restart(ctx, w.settings(c))
			}),
		},
		{
			usage: `another member joins group "NAME"`, example: `another member joins group "billing"`,
			meaning: "Forces a rebalance, and returns when it is over. The new member reads another topic, so no partition changes hands.",
			pattern: `another member joins group "(?P<group>` + groupName + `)"`, needs: aTopic, event: true,
			run: func(ctx context.Context, w *World, c call) error { return w.topic.Rebalance(ctx, c.group(w)) },
		},
	}
}

func planConsumer(p *plan, c call) error {
	p.makes(aConsumer, anActor)
	client, offset := p.uses(c), c.arg("offset")
	switch {
	case offset != "" && !client.Assigns:
		return fmt.Errorf("%s cannot be assigned a partition: use its own settings, such as startingOffsets", client.Word)
	case c.has("callback") && client.Name != "librdkafka":
		return fmt.Errorf("only librdkafka has the rebalance callback")
	case client.Name == "java" && strings.HasPrefix(offset, "TAIL"), client.Name == "franz-go" && offset == "STORED":
		return fmt.Errorf("%s has no %s", client.Word, offset)
	}
	return nil
}

func startConsumer(ctx context.Context, w *World, c call) error {
	consumer, err := w.topic.Consume(ctx, testenv.ConsumerSpec{Client: c.client(), Group: c.group(w), Settings: w.settings(c),
		Offset: c.arg("offset"), Partition: c.partition(), Callback: c.has("callback")})
	if consumer != nil {
		w.follow(consumer)
	}
	return err
}

// settings is the step's table, with the topic's name in place of {topic}.
func (w *World) settings(c call) map[string]string {
	settings := c.options()
	for name, value := range settings {
		settings[name] = strings.ReplaceAll(value, "{topic}", w.topic.Name)
	}
	return settings
}

// follow makes the consumer "it". A restart begins a new life, whose errors are unexpected again.
func (w *World) follow(consumer *testenv.Consumer) {
	w.consumer = consumer
	w.reader = &actor{settle: consumer.AwaitFailure, failure: func() (string, bool) {
		seen := consumer.Seen()
		return seen.Failure, seen.Refused
	}}
	w.actors = append(w.actors, w.reader)
}

// whileSound runs a step unless the consumer has an error that no step expected.
func whileSound(run func(context.Context, *World, call) error) func(context.Context, *World, call) error {
	return func(ctx context.Context, w *World, c call) error {
		if err := w.reader.unexpected("no error"); err != nil {
			return err
		}
		return run(ctx, w, c)
	}
}
