package steps

import (
	"context"
	"slices"

	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/testenv"
)

func journalSteps(s *collector) {
	s.When(`^the journal(?: of "([^"{}]{1,60})")? (is flushed)$`, changeJournal, doc{
		usage:   `the journal [of "TOPIC"] is flushed`,
		example: `the journal is flushed`,
		meaning: "Stores what has been written as a fragment. A hand-off does that too, and a journal's second write " +
			"flushes its first.",
	}, event, kind(model.StepFlushes))

	s.When(`^the journal(?: of "([^"{}]{1,60})")? (is handed off(?: to a broker that knows nothing yet)?)$`,
		handOff, doc{
			usage:   `the journal [of "TOPIC"] is handed off [to a broker that knows nothing yet]`,
			example: `the journal is handed off`,
			meaning: "Replaces one of its three brokers, and Dekaf reaches only the new one. The latest offset drops to " +
				"the last flush. Publishing then restores it, but leaves a gap. A consumer is held at either, and the " +
				"step waits until a running one has been answered in that state.\n\n" +
				"A broker knows nothing until it has listed storage, or if nothing was flushed. No record can then be " +
				"read, and a consumer that needs the earliest offset may not start. The latest offset is 0, and after a " +
				"write, asking for it closes the connection.",
		}, event, yields)

	s.When(`^the journal(?: of "([^"{}]{1,60})")? is handed off, and (its replicas (?:answer at random|disagree))$`,
		handOff, doc{
			usage:   `the journal [of "TOPIC"] is handed off, and its replicas (answer at random | disagree)`,
			example: `the journal is handed off, and its replicas answer at random`,
			meaning: "In the ordinary hand-off, each lookup and each new read goes to a random broker. A consumer may " +
				"then be held or not, so ask what it read only after the recovery. With `disagree`, every record can be " +
				"read, and the latest offset is the last flush and the true end in turn.",
		}, event, yields)

	s.When(`^the next fetch(?: of "([^"{}]{1,60})")? (meets a hand-off)$`, handOff, doc{
		usage:   `the next fetch [of "TOPIC"] meets a hand-off`,
		example: `the next fetch meets a hand-off`,
		meaning: "Begins the hand-off at the next Fetch, which is after Spark has planned a batch and before it " +
			"reads it.",
	}, event)

	s.When(`^consumers make (\d{1,9}) more requests?(?: to "([^"{}]{1,60})")?$`, awaitRequests, doc{
		usage:   `consumers make N more requests [to "TOPIC"]`,
		example: `consumers make 5 more requests`,
		meaning: "Waits for that many fetches and lookups of the latest offset, or until all consumers and programs " +
			"have ended or failed. If a hand-off is due, it counts from then.",
	})

	s.When(`^the journal(?: of "([^"{}]{1,60})")? recovers(?: after (\d{1,9}) more requests?)?$`,
		recoverJournal, doc{
			usage:   `the journal [of "TOPIC"] recovers [after N more requests]`,
			example: `the journal recovers after 5 more requests`,
			meaning: "Ends the hand-off.",
		}, event, kind(model.StepRecovers))

	s.When(`^the journal(?: of "([^"{}]{1,60})")? (is split)$`, changeJournal, doc{
		usage:   `the journal [of "TOPIC"] is split`,
		example: `the journal is split`,
		meaning: "Gives the upper half of partition 0's keys to a new partition.",
	}, event)

	s.When(`^the collection(?: of "([^"{}]{1,60})")? (is reset)$`, changeJournal, doc{
		usage:   `the collection [of "TOPIC"] is reset`,
		example: `the collection is reset`,
		meaning: "Replaces the journals with empty ones, and raises the leader epoch.",
	}, event)

	s.When(`^the schema(?: of "([^"{}]{1,60})")? gains the field "([A-Za-z_]\w*)"$`, addField, doc{
		usage:   `the schema [of "TOPIC"] gains the field "FIELD"`,
		example: `the schema gains the field "note"`,
		meaning: "Adds a string field after `id` and `value`. A read in progress keeps its old schema.",
	}, event)
}

var journalEvents = map[string]testenv.JournalEvent{
	"is flushed": testenv.Flush,
	"is split":   testenv.Split,
	"is reset":   testenv.Reset,
}

func changeJournal(ctx context.Context, topicName, change string) error {
	c := begin(ctx, anAction)
	t := c.onTopic(topicName, aDekafTopic)
	return c.act(ctx, func(ctx context.Context) error {
		if journalEvents[change] != testenv.Flush {
			defer c.recordTopicChange()
		}
		return t.Stage(ctx, journalEvents[change])
	})
}

var handOffs = map[string]testenv.HandOffOptions{
	"is handed off":                                    {},
	"its replicas answer at random":                    {Routing: testenv.AtRandom},
	"its replicas disagree":                            {Routing: testenv.InTurn},
	"is handed off to a broker that knows nothing yet": {Unlisted: true},
	"meets a hand-off":                                 {AtNextFetch: true},
}

func handOff(ctx context.Context, topicName, how string) error {
	c := begin(ctx, anAction)
	t := c.onTopic(topicName, aDekafTopic)
	return c.act(ctx, func(ctx context.Context) error {
		c.noteHandOff(t, handOffs[how])
		return t.HandOff(ctx, handOffs[how])
	})
}

func awaitRequests(ctx context.Context, count, topicName string) error {
	c := begin(ctx, anAddition)
	t := c.onTopic(topicName, aDekafTopic)
	return c.act(ctx, func(ctx context.Context) error { return t.AwaitRequests(ctx, atoi(count), c.programsOn(t)) })
}

func recoverJournal(ctx context.Context, topicName, count string) error {
	c := begin(ctx, anAddition)
	t := c.onTopic(topicName, aDekafTopic)
	return c.act(ctx, func(ctx context.Context) error {
		if err := t.AwaitRequests(ctx, atoi(count), c.programsOn(t)); err != nil {
			return err
		}
		return t.Stage(ctx, testenv.Recover)
	})
}

// programsOn lists the programs whose code names the topic, by their names in the history.
func (w *world) programsOn(t *topic) []string {
	return historyNames(lists.Filter(w.participants, func(p *participant) bool {
		return slices.Contains(p.program.topics, t)
	}))
}

func addField(ctx context.Context, topicName, field string) error {
	c := begin(ctx, anAction)
	t := c.onTopic(topicName, aDekafTopic)
	return c.act(ctx, func(context.Context) error { return t.AddField(field) })
}
