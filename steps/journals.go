package steps

import (
	"context"
	"slices"

	"verifydocs/testenv"
)

var handOffs = []testenv.JournalEvent{testenv.HandOff, testenv.HandOffAtNextFetch, testenv.HandOffWithOldReplica}

func journalPhrases() []*phrase {
	theJournal := `the journal` + topicAfter("of")
	// stage makes a phrase of a subject, which can name its topic, and what happens to it.
	stage := func(subject, happens, meaning string, event testenv.JournalEvent) *phrase {
		return &phrase{
			usage: subject + ` [of "TOPIC"] ` + happens, example: subject + " " + happens, meaning: meaning,
			pattern: subject + topicAfter("of") + " " + happens, on: aJournal, event: true, ignores: anAction,
			upsets: event == testenv.Split || event == testenv.Reset,
			run: func(ctx context.Context, w *World, c *call) error {
				w.pictures.handedOff = w.pictures.handedOff || slices.Contains(handOffs, event)
				return c.topic.Stage(ctx, event)
			},
		}
	}
	return []*phrase{
		stage("the journal", "is flushed", "Persists what has been written as a fragment.", testenv.Flush),
		stage("the journal", "is handed off",
			"What was not flushed is out of reach, and the latest offset drops to the last flush. Publishing then "+
				"restores that offset, and leaves a gap. A consumer is held at either. With nothing flushed, asking for it "+
				"closes the connection. Returns once a running consumer has been answered in that state.",
			testenv.HandOff),
		stage("the journal", "is handed off, and its replicas disagree",
			"Lookups of the latest offset get the last flush and the true end in turn. Every record can be read.",
			testenv.HandOffWithOldReplica),
		stage("the next fetch", "meets a hand-off",
			"The hand-off begins when the next Fetch arrives: after Spark has planned a batch, and before it has read it.",
			testenv.HandOffAtNextFetch),
		{
			usage: `consumers make N more requests [to "TOPIC"]`, example: "consumers make 5 more requests",
			meaning: "Waits for that many fetches and lookups of the latest offset, or until the consumers and " +
				"examples have all ended or failed. Requests before a hand-off that is due do not count.",
			pattern: `consumers make (?P<n>` + number + `) more requests?` + topicAfter("to"), on: aJournal,
			ignores: anAddition, run: awaitRequests,
		},
		{
			usage:   `the journal [of "TOPIC"] recovers [after N more requests]`,
			example: "the journal recovers after 5 more requests",
			meaning: "Ends the hand-off, at once or after that wait.",
			pattern: theJournal + ` recovers(?: after (?P<n>` + number + `) more requests?)?`, on: aJournal, event: true,
			ignores: anAddition,
			run: func(ctx context.Context, w *World, c *call) error {
				if err := awaitRequests(ctx, w, c); err != nil {
					return err
				}
				return c.topic.Stage(ctx, testenv.Recover)
			},
		},
		stage("the journal", "is split", "Gives the upper half of partition 0's keys to a new partition.", testenv.Split),
		stage("the collection", "is reset",
			"Replaces the journals with empty ones, and raises the leader epoch.", testenv.Reset),
		{
			usage: `the schema [of "TOPIC"] gains the field "NAME"`, example: `the schema gains the field "note"`,
			meaning: "Adds a string after `id` and `value`. A read in progress keeps the schema that it began with.",
			pattern: `the schema` + topicAfter("of") + ` gains the field "(?P<field>[A-Za-z_]\w*)"`,
			on:      aJournal, event: true, ignores: anAction,
			run: func(_ context.Context, _ *World, c *call) error { return c.topic.AddField(c.arg("field")) },
		},
	}
}

func awaitRequests(ctx context.Context, w *World, c *call) error {
	var programs []string
	for _, a := range w.plan.actors {
		if a.program != nil && slices.Contains(a.program.topics, c.topic) {
			programs = append(programs, a.who)
		}
	}
	return c.topic.AwaitRequests(ctx, atoi(c.arg("n")), programs)
}
