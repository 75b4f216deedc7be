package steps

import (
	"context"
	"slices"

	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/testenv"
)

func journalSteps(s *collector) {
	s.When(`^the journal(?: of "([^"{}]{1,60})")? (is flushed)$`, changeJournal, event, kind(model.StepFlushes))
	s.When(`^the journal(?: of "([^"{}]{1,60})")? (is handed off(?: to a broker that knows nothing yet)?)$`,
		handOff, event, yields)
	s.When(`^the journal(?: of "([^"{}]{1,60})")? is handed off, and (its replicas (?:answer at random|disagree))$`,
		handOff, event, yields)
	s.When(`^the next fetch(?: of "([^"{}]{1,60})")? (meets a hand-off)$`, handOff, event)
	s.When(`^the journal(?: of "([^"{}]{1,60})")? (is split)$`, changeJournal, event)
	s.When(`^the collection(?: of "([^"{}]{1,60})")? (is reset)$`, changeJournal, event)
	s.When(`^consumers make (\d{1,9}) more requests?(?: to "([^"{}]{1,60})")?$`, awaitRequests)
	s.When(`^the journal(?: of "([^"{}]{1,60})")? recovers(?: after (\d{1,9}) more requests?)?$`,
		recoverJournal, event, kind(model.StepRecovers))
	s.When(`^the schema(?: of "([^"{}]{1,60})")? gains the field "([A-Za-z_]\w*)"$`, addField, event)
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
		c.pictures.handedOff = true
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
