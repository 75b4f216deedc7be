package steps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"verifydocs/testenv"
)

const (
	// maxFetches bounds what one step reads of a topic that it knows nothing about.
	maxFetches = 20
	// nearHead is how many bytes before the head a search for an ACK begins.
	nearHead = 64 << 10
)

func wirePhrases() []*phrase {
	return []*phrase{
		{
			usage: "a Dekaf topic that has data", example: "a Dekaf topic that has data",
			meaning: "On the model, a topic with records 1-5 in two transactions. In a `@live` scenario under `--live`, your own topic.",
			pattern: `a Dekaf topic that has data`, readOnly: true,
			plan: func(p *plan, _ call) error { p.makes(aTopic, aJournal); p.needs.Dekaf = true; return nil },
			run: func(ctx context.Context, w *World, _ call) (err error) {
				w.topic, err = w.session.TopicWithData(ctx)
				return err
			},
		},
		{
			usage: "a fetch starts PLACE [with leader epoch N]", example: "a fetch starts inside the first document",
			meaning: "Sends Fetch requests, with no consumer in between. PLACE is `at offset N`, `at the earliest offset`, `inside the first document`, " +
				"`just after the first document`, `near the head` or `past the head`.",
			pattern: `a fetch starts (?P<place>at offset (?P<offset>\d{1,18})|at the earliest offset|inside the first document|just after the first document|near the head|past the head)` +
				`(?: with leader epoch (?P<epoch>` + number + `))?`,
			needs: aTopic, readOnly: true, run: fetch,
			plan: func(p *plan, _ call) error { p.makes(aRequest); return nil },
		},
		{
			usage: `the registry gets "METHOD /PATH" [with a wrong password]`, example: `the registry gets "GET /subjects/{topic}-value/versions/latest"`,
			meaning: "Sends a request to Dekaf's schema registry, with HTTP Basic credentials.",
			pattern: `the registry gets "(?P<method>GET|POST|PUT|DELETE) (?P<path>/[^"\s]*)"(?P<wrong> with a wrong password)?`, needs: aJournal, readOnly: true,
			plan: func(p *plan, c call) error {
				if p.makes(aRequest); p.needs.Live && c.arg("method") != http.MethodGet {
					return errors.New("a @live scenario can send only GET")
				}
				return nil
			},
			run: func(ctx context.Context, w *World, c call) (err error) {
				w.reply = reply{topic: w.topic}
				path := strings.ReplaceAll(c.arg("path"), "{topic}", url.PathEscape(w.topic.Name))
				w.reply.registry, err = w.topic.Registry(ctx, c.arg("method"), path, !c.has("wrong"))
				return err
			},
		},
		replyFacts.table(phrase{
			usage: "the reply has:", example: "the reply has:\n| error        | none               |\n| first record | the first document |",
			meaning: "Looks at the last fetch or registry reply. No row shows what a live record contains.",
			pattern: `the reply has:`, needs: aRequest, readOnly: true,
		}, func(_ context.Context, w *World, _ call) (reply, error) { return w.reply, nil }),
	}
}

// scout finds the first partition that has a document, with its ends.
func scout(ctx context.Context, topic *testenv.Topic) (first testenv.Record, earliest, latest int64, err error) {
	partitions, _, err := topic.Shape(ctx)
	for p := int32(0); err == nil && int(p) < min(partitions, maxPartitions); p++ {
		if earliest, err = topic.Earliest(ctx, p); err == nil {
			latest, err = topic.Latest(ctx, p)
		}
		if err != nil || earliest == latest {
			continue
		}
		var fetched testenv.Fetched
		fetched, err = fetchUntil(ctx, topic, p, earliest, -1, func(records []testenv.Record) bool { return len(documents(records)) > 0 })
		if found := documents(fetched.Records); err == nil && len(found) > 0 {
			return found[0], earliest, latest, nil
		}
	}
	return first, 0, 0, cmp.Or(err, error(&testenv.Unavailable{Reason: "the topic served no document", Remedy: "set DEKAF_TOPIC to a topic with data"}))
}

// fetchUntil reads on until there are enough records, a bounded number of times. A real Dekaf may need more than one wait to open a journal.
func fetchUntil(ctx context.Context, topic *testenv.Topic, partition int32, offset int64, epoch int32, enough func([]testenv.Record) bool) (all testenv.Fetched, err error) {
	for range maxFetches {
		fetched, err := topic.Fetch(ctx, partition, offset, epoch)
		all.Error, all.Records = fetched.Error, append(all.Records, fetched.Records...)
		if err != nil || all.Error != "" || enough(all.Records) {
			return all, err
		}
		if n := len(all.Records); n > 0 {
			offset = all.Records[n-1].Offset + 1
		}
	}
	return all, nil
}

func fetch(ctx context.Context, w *World, c call) (err error) {
	w.reply = reply{topic: w.topic}
	epoch := int32(atoi(cmp.Or(c.arg("epoch"), "-1")))
	if c.has("offset") {
		offset, _ := strconv.ParseInt(c.arg("offset"), 10, 64)
		w.reply.fetched, err = w.topic.Fetch(ctx, 0, offset, epoch)
		return err
	}
	first, earliest, latest, err := scout(ctx, w.topic)
	if err != nil {
		return err
	}
	w.reply.first = &first
	offset, enough := earliest, func(records []testenv.Record) bool { return len(records) > 1 }
	switch c.arg("place") {
	case "inside the first document":
		offset = max(earliest, first.Offset-1)
	case "just after the first document":
		offset, enough = first.Offset+1, func(records []testenv.Record) bool { return len(records) > 0 }
	case "near the head":
		offset, enough = max(earliest, latest-nearHead), func(records []testenv.Record) bool {
			return slices.ContainsFunc(records, func(r testenv.Record) bool { return r.Control })
		}
	case "past the head":
		// Far enough that a busy journal cannot grow past it meanwhile.
		offset, enough = latest+1<<40, func([]testenv.Record) bool { return true }
	}
	w.reply.fetched, err = fetchUntil(ctx, w.topic, first.Partition, offset, epoch, enough)
	w.observed = fmt.Sprintf("partition %d, from offset %d", first.Partition, offset)
	return err
}
