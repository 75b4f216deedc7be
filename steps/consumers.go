package steps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/cucumber/godog"

	"verifydocs/internal/model"
	"verifydocs/testenv"
)

func consumerSteps(s *collector) {
	s.When(`^an? (?<client>.+)(?: (?<form>.+))? (?:consumer|query|job)(?: "([^"{}]{1,60})")?(?: in group "([^"{}]{1,60})")? starts(?: on "([^"{}]{1,60})")?(?: with:)?$`,
		startConsumer, doc{
			usage: `a CLIENT consumer ["NAME"] [in group "GROUP"] starts [on "TOPIC"] [with:]`,
			example: `a librdkafka consumer in group "billing" starts with:
				  | auto.offset.reset | earliest |`,
			meaning: "Starts a real client, in a group of its own if it needs one and you name none. The table has [the " +
				"client's settings](../clients.md), and can describe a [handler](#handlers). The value `default` leaves " +
				"a setting unset, and `{topic}` is the topic's name.\n\n" +
				"CLIENT is " + oneOf(clientWords(consumes)) + ". These forms work too: " + listed(clientForms()) + ".",
		}, hasSettings)

	s.When(`^an? (?<client>.+)(?: (?<form>.+))? (?:consumer|query|job)(?: "([^"{}]{1,60})")?(?: in group "([^"{}]{1,60})")? is assigned partition (\d{1,9})(?: of "([^"{}]{1,60})")? at (\d{1,18}|BEGINNING|END|STORED|TAIL\(\d{1,9}\))( by its rebalance callback)?(?: with:)?$`,
		assignConsumer, doc{
			usage:   `a CLIENT consumer ["NAME"] [in group "GROUP"] is assigned partition N [of "TOPIC"] at OFFSET [by its rebalance callback] [with:]`,
			example: `a librdkafka consumer is assigned partition 3 at 1234`,
			meaning: "Starts a consumer on one partition, without joining the group. With the callback it subscribes, " +
				"and calls `assign` at every rebalance.\n\n" +
				"CLIENT is " + oneOf(clientWords(assigns)) + ".",
		}, hasSettings)

	s.When(`^(the (?:consumer|query|job)(?: "[^"{}]{1,60}")?|"[^"{}]{1,60}") stops$`, stopConsumer, doc{
		usage:   `CONSUMER stops`,
		example: `the consumer stops`,
		meaning: "It polls once more and closes, with any commit that the client then makes.",
	})

	s.When(`^(the (?:consumer|query|job)(?: "[^"{}]{1,60}")?|"[^"{}]{1,60}") crashes$`, crashConsumer, doc{
		usage:   `CONSUMER crashes`,
		example: `the consumer crashes`,
		meaning: "Kills it, or cuts a Go client's connections, so nothing is closed or committed. Its group holds " +
			"its partitions back until its session times out, by default here after " +
			seconds(testenv.CrashedSession) + ".",
	})

	s.When(`^(the (?:consumer|query|job)(?: "[^"{}]{1,60}")?|"[^"{}]{1,60}") restarts(?: with:)?$`,
		restartConsumer, doc{
			usage: `CONSUMER restarts [with:]`,
			example: `the query restarts with:
				  | failOnDataLoss | false |`,
			meaning: "Stops it if it runs, and starts it with the same group, settings and Spark checkpoint. The table " +
				"changes settings, and `default` unsets one.",
		}, hasSettings, kind(model.StepRestarts))
}

func commitSteps(s *collector) {
	s.When(`^(the (?:consumer|query|job)(?: "[^"{}]{1,60}")?|"[^"{}]{1,60}") commits$`, commit, doc{
		usage:   `CONSUMER commits`,
		example: `the consumer commits`,
		meaning: "Commits what it has read, and waits until the broker has that. Flink takes a checkpoint, and kcat " +
			"makes its automatic commit.",
	}, event)

	s.When(`^(the (?:consumer|query|job)(?: "[^"{}]{1,60}")?|"[^"{}]{1,60}") takes a checkpoint$`,
		takeCheckpoint, doc{
			usage:   `CONSUMER takes a checkpoint`,
			example: `the job takes a checkpoint`,
			meaning: "The same as `commits`, in Flink's words.",
		}, event, yields)

	s.When(`^(the (?:consumer|query|job)(?: "[^"{}]{1,60}")?|"[^"{}]{1,60}") commits offset (\d{1,18})$`,
		commitOffset, doc{
			usage:   `CONSUMER commits offset N`,
			example: `the consumer commits offset 4`,
			meaning: "Commits that offset in partition 0, whatever it has read. Turn auto-commit off, or it may replace " +
				"this commit.",
		}, event)

	s.When(`^(the (?:consumer|query|job)(?: "[^"{}]{1,60}")?|"[^"{}]{1,60}") has time to auto-commit$`,
		awaitAutoCommit, doc{
			usage:   `CONSUMER has time to auto-commit`,
			example: `the consumer has time to auto-commit`,
			meaning: "Waits until all that was delivered is committed, or until " + seconds(testenv.CommitSlack) + " " +
				"after `auto.commit.interval.ms`. Unless you set that, it counts as " +
				seconds(testenv.AutoCommitInterval) + ".",
		}, event)
}

func handlerSteps(s *collector) {
	s.When(`^(?:the|its) handler(?: of ("[^"{}]{1,60}"))? stays stalled for (\d{1,4}) seconds?$`, stayStalled, doc{
		usage:   `(the | its) handler [of "NAME"] stays stalled for N seconds`,
		example: `the handler stays stalled for 8 seconds`,
		meaning: "Lets that time pass, or less if the broker drops the consumer from its group first.",
	}, event)

	s.When(`^(?:the|its) handler(?: of ("[^"{}]{1,60}"))? resumes$`, resumeHandler, doc{
		usage:   `(the | its) handler [of "NAME"] resumes`,
		example: `the handler resumes`,
		meaning: "Ends the stall. A consumer that was dropped must join its group again to catch up.",
	})
}

// consumer is a consumer of the scenario. Its Consumer is nil in the dry run, and until it has started.
type consumer struct {
	*testenv.Consumer
	// spec has the settings of its last start. Its group is the name that the feature uses.
	spec   testenv.ConsumerSpec
	starts int
}

func startConsumer(ctx context.Context, client, form, name, group, topicName string, table *godog.Table) error {
	return assignConsumer(ctx, client, form, name, group, "", topicName, "", "", table)
}

// assignConsumer starts a consumer. Without an offset, it subscribes.
func assignConsumer(
	ctx context.Context, client, form, name, group, partition, topicName, offset, callback string, table *godog.Table,
) error {
	c := begin(ctx, anAction)
	t := c.onTopic(topicName, aTopic)
	spec := testenv.ConsumerSpec{
		Client: c.client(client), Form: form, Group: group, Settings: map[string]string{},
		Partition: partitionNumber(partition), Offset: offset, Callback: callback != "",
	}
	settings := c.settings(c.withSettingsBlock(spec.Client, cells(table)))
	p := c.add(aConsumer, name, spec.Client.Word)
	p.consumer.spec = spec
	c.noteConsumerStart(p, settings)
	return c.act(ctx, func(ctx context.Context) (err error) {
		spec.Group, spec.Settings = c.privateGroup(group), c.privateSettings(spec.Client, settings)
		spec.Crashes, spec.NotesCommits = p.planned.consumer.spec.Crashes, p.planned.notesCommits
		if p.consumer.Consumer, err = t.StartConsumer(ctx, p.label, spec); p.consumer.Consumer != nil {
			c.started(p.consumer.Who)
		}
		return err
	})
}

func restartConsumer(ctx context.Context, subject string, table *godog.Table) error {
	c := begin(ctx)
	if c.meansProgram(subject) {
		return restartProgram(ctx, subject, "", table)
	}
	p, settings := c.subject(subject, aConsumer), c.settings(cells(table))
	c.noteConsumerStart(p, settings)
	return c.direct(ctx, func(ctx context.Context) error {
		if err := cmp.Or(p.consumer.Stop(ctx, true), c.unexpectedError(p)); err != nil {
			return err
		}
		c.started(p.who)
		return p.consumer.Restart(ctx, c.privateSettings(p.consumer.spec.Client, settings))
	})
}

// noteConsumerStart notes a start or a restart with these settings, and refuses one that the client cannot make.
func (c *call) noteConsumerStart(p *participant, settings map[string]string) {
	c.start(p)
	spec := p.consumer.spec.Restarted(settings)
	p.consumer.spec, p.group = spec, spec.InGroup()
	p.consumer.starts++
	c.refuse(spec.Vet())
	if p.group != "" {
		g := c.join(p.group, p.topic)
		if !slices.Contains(g.consumers, p) {
			g.consumers = append(g.consumers, p)
		}
		for _, other := range g.consumers {
			if other != p && other.topic == p.topic && !other.ended && other.consumer.spec.Joins() && spec.Joins() {
				c.refuse(spec.VetShare(), other.consumer.spec.VetShare())
			}
		}
	} else if spec.NeedsGroup() { // it is given a group of its own, which no step can name
		c.lastGroup = ""
	}
	c.checkQuotedNames(spec.Client, settings)
}

// checkQuotedNames refuses a quoted title that names a client together with a setting that the client spells
// otherwise. Our drivers translate Kafka's names for any client, but a reader who copies the name from the page has no
// such driver.
func (c *call) checkQuotedNames(client testenv.Client, settings map[string]string) {
	namesClient := func(t model.Tie) bool {
		return slices.ContainsFunc(client.Words(), func(word string) bool { return strings.Contains(t.Text, word) })
	}
	if !slices.ContainsFunc(c.scenario.Ties, namesClient) {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(model.WithoutDefaults(settings))) {
		namesSetting := func(t model.Tie) bool {
			setting, _, _ := model.CutSetting(t.Text)
			return cmp.Or(setting, t.Text) == name
		}
		if err := client.VetName(name); err != nil && slices.ContainsFunc(c.scenario.Ties, namesSetting) {
			const remedy = "correct the page or, if it speaks of Kafka's setting, quote it without the client"
			c.refuse(fmt.Errorf("%w: %s", err, remedy))
		}
	}
}

// privateSettings returns the settings with the broker's names in place of {topic} and of a group's name.
func (c *call) privateSettings(client testenv.Client, settings map[string]string) map[string]string {
	private := map[string]string{}
	for name, value := range settings {
		private[name] = strings.ReplaceAll(value, "{topic}", c.topic.Name)
		if value != model.Default && client.OwnName(name) == client.OwnName(client.GroupSetting()) {
			private[name] = c.privateGroup(value)
		}
	}
	return private
}

// restartsUnobserved reports whether the consumer restarts before any step asks what some consumer has read. If it is
// a static member, nobody then needs to wait for its group to give its partitions away.
func (c *call) restartsUnobserved(p *participant) bool {
	asks := func(next *call) bool { return next.is(asksConsumers) }
	return c.comesLater(p, starts) && !slices.ContainsFunc(c.untilRestart(p), asks)
}

func stopConsumer(ctx context.Context, subject string) error {
	c := begin(ctx)
	if c.meansProgram(subject) {
		return endProgram(ctx, subject, "stops")
	}
	p := c.subject(subject, aConsumer)
	p.ended = true
	return c.direct(ctx, func(ctx context.Context) error { return p.consumer.Stop(ctx, c.restartsUnobserved(p)) })
}

func crashConsumer(ctx context.Context, subject string) error {
	c := begin(ctx)
	if c.meansProgram(subject) {
		return endProgram(ctx, subject, "crashes")
	}
	p := c.runningSubject(subject, aConsumer)
	p.ended, p.consumer.spec.Crashes = true, p.consumer.starts
	return c.direct(ctx, func(ctx context.Context) error { return p.consumer.Crash(ctx, c.restartsUnobserved(p)) })
}

// reader sets the step's subject to a running consumer, which must catch up before the step acts. vet returns an error
// if that kind of consumer cannot do the step.
func (c *call) reader(subject string, vet func(testenv.ConsumerSpec) error) *consumer {
	p := c.runningSubject(subject, aConsumer)
	c.readers = c.subjects
	c.refuse(vet(p.consumer.spec))
	return &p.consumer
}

func commit(ctx context.Context, subject string) error {
	c := begin(ctx)
	consumer := c.reader(subject, testenv.ConsumerSpec.VetCommit)
	return c.direct(ctx, func(ctx context.Context) error { return consumer.Commit(ctx) })
}

func takeCheckpoint(ctx context.Context, subject string) error {
	c := begin(ctx)
	consumer := c.reader(subject, testenv.ConsumerSpec.VetCheckpoint)
	return c.direct(ctx, func(ctx context.Context) error { return consumer.Commit(ctx) })
}

func commitOffset(ctx context.Context, subject, offset string) error {
	c := begin(ctx)
	consumer := c.reader(subject, testenv.ConsumerSpec.VetCommitAt)
	return c.direct(ctx, func(ctx context.Context) error { return consumer.CommitAt(ctx, offsetNumber(offset)) })
}

func awaitAutoCommit(ctx context.Context, subject string) error {
	c := begin(ctx)
	consumer := c.reader(subject, testenv.ConsumerSpec.VetCommit)
	return c.direct(ctx, func(ctx context.Context) error { return consumer.AwaitAutoCommit(ctx) })
}

func stayStalled(ctx context.Context, subject, seconds string) error {
	c := begin(ctx, anAction)
	consumer, duration := c.reader(subject, vetStall), time.Duration(atoi(seconds))*time.Second
	return c.direct(ctx, func(ctx context.Context) error { return consumer.StayStalled(ctx, duration) })
}

func resumeHandler(ctx context.Context, subject string) error {
	c := begin(ctx, anAction)
	consumer := c.reader(subject, vetStall)
	return c.direct(ctx, func(ctx context.Context) error { return consumer.Resume(ctx) })
}

func vetStall(spec testenv.ConsumerSpec) error {
	if handler, _ := spec.Handler(); handler.StallsAfter < 0 {
		return errors.New(`this consumer's handler never stalls: start it with the row "handler stalls after"`)
	}
	return nil
}
