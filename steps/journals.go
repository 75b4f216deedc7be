package steps

import (
	"context"

	"verifydocs/testenv"
)

func journalPhrases() []*phrase {
	stage := func(text, meaning string, event testenv.JournalEvent) *phrase {
		return &phrase{usage: text, example: text, pattern: text, meaning: meaning, needs: aJournal, event: true,
			run: func(ctx context.Context, w *World, _ call) error {
				w.handedOff = w.handedOff || event == testenv.HandOff || event == testenv.HandOffAtNextFetch
				return w.topic.Stage(ctx, event)
			}}
	}
	return []*phrase{
		stage("the journal is flushed", "Persists what has been written as a fragment.", testenv.Flush),
		stage("the journal is handed off",
			"The latest offset drops to the last flush, and later records are out of reach. Returns once a running consumer has been answered in that state.", testenv.HandOff),
		stage("the next fetch meets a hand-off",
			"The hand-off begins when the next Fetch arrives: after Spark has planned a batch, and before it has read it.", testenv.HandOffAtNextFetch),
		{
			usage: "the journal recovers [after N more requests]", example: "the journal recovers after 5 more requests",
			meaning: "Ends the hand-off: at once, or when consumers have made that many more fetches and lookups of the latest offset, or have failed.",
			pattern: `the journal recovers(?: after (?P<n>` + number + `) more requests?)?`, needs: aJournal, event: true,
			run: func(ctx context.Context, w *World, c call) error {
				if err := w.topic.AwaitRequests(ctx, atoi(c.arg("n"))); err != nil {
					return err
				}
				return w.topic.Stage(ctx, testenv.Recover)
			},
		},
		stage("the journal is split", "Gives the upper half of partition 0's keys to a new partition.", testenv.Split),
		stage("the collection is reset", "Replaces the journals with empty ones, and raises the leader epoch.", testenv.Reset),
	}
}
