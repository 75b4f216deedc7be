package steps

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"verifydocs/internal/model"
	"verifydocs/testenv"
)

var (
	theProducer = `the producer(?: ` + named("who") + `)?`
	ofProducer  = []role{aProducer}
)

// producer is a producer as planned. The real one is there once it has started.
type producer struct {
	*testenv.Producer
	// ended is true, while planning, once a step has ended it.
	ended bool
}

func producerPhrases() []*phrase {
	client, _ := oneOf(clientWords(func(c testenv.Client) bool { return c.Consumer }))
	_, clients := oneOf(clientWords(func(c testenv.Client) bool { return c.Producer }))
	sends := ` sends records? (?P<numbers>` + numberList + `)`
	return []*phrase{
		{
			usage:   `a CLIENT producer ["NAME"] sends records A-B [to "TOPIC" | to partition N [of "TOPIC"]] [with:]`,
			example: "a Java producer sends records 1-3 with:\n| linger.ms | 30000 |",
			meaning: "CLIENT is " + clients + ". Starts a real producer and hands it the records. " +
				"The next step waits for the broker's answers, unless a linger of 5 seconds or more holds the records back.",
			pattern: `an? ` + client + ` producer` + newName + sends +
				`(?: to ` + aPartition + `|` + topicAfter("to") + `)(?: with:)?`,
			argument: model.TableAfterColon, settings: true, on: aLog, plan: planProducer, run: startProducer,
			ignores: anAddition, publishes: true,
		},
		{
			usage: `the producer ["NAME"] sends records A-B [to partition N]`, example: "the producer sends records 4-5",
			meaning: "Hands it more.",
			pattern: theProducer + sends + `(?: to partition (?P<partition>` + number + `))?`, about: ofProducer,
			ignores: anAddition, publishes: true,
			plan: func(p *plan, c *call) error { return cmp.Or(planProducerStep(p, c), c.checkNumbers()) },
			run:  whileSound(send),
		},
		{
			usage: `the producer ["NAME"] flushes|closes|exits|crashes`, example: "the producer exits",
			meaning: "`closes` is the client's own close, and `exits` is the end of its program, with neither a flush " +
				"nor a close. Sarama and KafkaJS have no flush, so there it waits for every report. " +
				"Only records that a long linger holds back are still in its queue by then.",
			pattern: theProducer + ` (?P<verb>flushes|closes|exits|crashes)`, about: ofProducer, plan: planProducerStep,
			ignores: anAddition,
			run: whileSound(func(ctx context.Context, _ *World, c *call) error {
				p := c.actor().producer
				return map[string]func(context.Context) error{
					"flushes": p.Flush, "closes": p.Close, "exits": p.Exit, "crashes": p.Crash,
				}[c.arg("verb")](ctx)
			}),
		},
		producerFacts.table(phrase{
			usage: `the producer ["NAME"] has:`, example: "the producer has:\n| sent   | 1-2     |\n| failed | nothing |",
			meaning: "The records that its delivery reports count as sent, and as failed. " +
				"A failed delivery is no error of the scenario, since an application may never look.",
			pattern: theProducer + ` has:`, about: ofProducer, ignores: aResult,
		}, func(_ context.Context, w *World, c *call) (r reports, err error) {
			r.sent, r.failed = w.history().Reports(c.actor().who)
			return r, w.soundFor(c.actor(), "no error")
		}),
		{
			usage: `its deliveries | the deliveries of "NAME" fail with "TEXT"`, example: `its deliveries fail with "too large"`,
			meaning: "Some delivery has failed, and the report of each one that has holds these whole words.",
			pattern: `(?:its deliveries|the deliveries of ` + named("who") + `) fail with "(?P<text>.+)"`, about: ofProducer,
			ignores: aResult, spoil: spoilGroup("text"), run: judgeDeliveries,
		},
	}
}

func planProducer(p *plan, c *call) error {
	a, err := p.addActor(c, aProducer, "the "+p.uses(c).Word+" producer")
	a.producer = &producer{}
	return cmp.Or(err, c.checkNumbers(), c.producerSpec().VetProducer())
}

func planProducerStep(_ *plan, c *call) error {
	p := c.actor().producer
	if p.ended {
		return errors.New("this step needs a producer that runs, and the one that it means has ended")
	}
	p.ended = c.has("verb") && c.arg("verb") != "flushes"
	return nil
}

func startProducer(ctx context.Context, w *World, c *call) error {
	started, err := c.topic.Produce(ctx, c.producerSpec())
	if err != nil {
		return err
	}
	c.actor().producer.Producer = started
	c.begin(started.Who)
	return send(ctx, w, c)
}

func send(ctx context.Context, _ *World, c *call) error {
	return c.actor().producer.Send(ctx, c.numbers(), c.partition())
}

func judgeDeliveries(_ context.Context, w *World, c *call) error {
	a, expected := c.actor(), fmt.Sprintf("a failed delivery with %q", c.arg("text"))
	if err := w.soundFor(a, expected); err != nil {
		return err
	}
	failure, all := w.history().DeliveriesFail(a.who, c.arg("text"))
	observed := cmp.Or(failure, "no failure")
	return w.compare(all, mismatch{expected: expected, observed: observed, account: a.label + " reported " + observed})
}

type reports struct{ sent, failed []int }

var producerFacts = facts[reports]{
	"sent":   known(func(r reports) string { return formatNumbers(r.sent) }),
	"failed": known(func(r reports) string { return formatNumbers(r.failed) }),
}

// producerSpec keeps the rows whose value is default, since those take our own settings away.
func (c *call) producerSpec() testenv.ConsumerSpec {
	settings, _ := c.pairs()
	return c.spec("", settings)
}
