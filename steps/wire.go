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

// nearHead is how many bytes before the head a search for an ACK begins.
const nearHead = 64 << 10

func wirePhrases() []*phrase {
	return []*phrase{
		{
			usage: `a Dekaf topic ["TOPIC"] that has data`, example: "a Dekaf topic that has data",
			meaning: "On the model, a topic with records 1-5 in two transactions. " +
				"In a `@live` scenario under `--live`, your own topic.",
			pattern: `a Dekaf topic` + newName + ` that has data`, readOnly: true, ignores: anAddition,
			plan: func(p *plan, c *call) error { p.Needs.Dekaf = true; return p.addTopic(c, true) },
			run: func(ctx context.Context, w *World, c *call) (err error) {
				c.topic.Topic, err = w.session.TopicWithData(ctx)
				return err
			},
		},
		{
			usage:   `a fetch ["NAME"] starts [on "TOPIC"] PLACE [with leader epoch N]`,
			example: "a fetch starts inside the first document",
			meaning: "Sends Fetch requests, with no consumer in between. PLACE is `at offset N`, `at the earliest offset`, " +
				"`inside the first document`, `just after the first document`, `near the head`, `past the head` or " +
				"`N bytes below the latest offset`. That and `at offset N` send one request, to partition 0.",
			pattern: `a fetch` + newName + ` starts` + topicAfter("on") +
				` (?P<place>at offset (?P<offset>\d{1,18})|at the earliest offset|inside the first document|` +
				`just after the first document|near the head|past the head|` +
				`(?P<below>` + number + `) bytes? below the latest offset)(?: with leader epoch (?P<epoch>` + number + `))?`,
			on: aTopic, readOnly: true, ignores: aTopicView, run: fetch,
			plan: func(p *plan, c *call) error {
				return p.addReply(c, "the fetch", &reply{placed: !c.has("offset") && !c.has("below")})
			},
		},
		{
			usage:   `the registry [of "TOPIC"] gets "METHOD /PATH" [as "NAME"] [with a wrong password]`,
			example: `the registry gets "GET /subjects/{topic}-value/versions/latest"`,
			meaning: "Sends a request to the topic's schema registry. Dekaf's gets HTTP Basic credentials.",
			pattern: `the registry` + topicAfter("of") + ` gets "(?P<method>GET|POST|PUT|DELETE) (?P<path>/[^"\s]*)"` +
				`(?: as ` + named("name") + `)?(?P<wrong> with a wrong password)?`,
			on: aTopic, readOnly: true, ignores: aTopicView, run: askRegistry,
			plan: func(p *plan, c *call) error {
				err := p.addReply(c, "the registry request", &reply{fromRegistry: true})
				if p.Needs.Live && c.arg("method") != http.MethodGet {
					return errors.New("a @live scenario can send only GET")
				}
				if c.has("wrong") && !c.topic.dekaf {
					return errors.New("the registry of a Kafka topic asks for no password")
				}
				return err
			},
		},
		replyFacts.table(phrase{
			usage:   `the reply ["NAME"] has:`,
			example: "the reply has:\n| error        | none               |\n| first record | the first document |",
			meaning: "Looks at the reply to a fetch or a registry request. `status` and `schema type` are the " +
				"registry's, `error` is for both, and the other rows are a fetch's. A reply with an error fails the " +
				"scenario unless a step asks for its `error` or `status`. No row shows what a live record contains.",
			pattern: `the reply(?: ` + named("who") + `)? has:`, about: []role{aRequest}, readOnly: true, plan: planReply,
			ignores: aResult,
		}, lookAtReply),
	}
}

func askRegistry(ctx context.Context, w *World, c *call) (err error) {
	r := c.actor().reply
	path := strings.ReplaceAll(c.arg("path"), "{topic}", url.PathEscape(c.topic.Name))
	r.registry, err = c.topic.Registry(ctx, c.arg("method"), path, !c.has("wrong"))
	w.recordReply(c)
	return err
}

// scout finds the first partition that has a document, with its ends.
func scout(ctx context.Context, topic *topic, f *fetching) (first testenv.Record, earliest, latest int64, err error) {
	partitions, _, err := topic.Shape(ctx)
	for p := int32(0); err == nil && int(p) < min(partitions, maxPartitions); p++ {
		earliest, err = topic.Earliest(ctx, p)
		if err == nil {
			latest, err = topic.Latest(ctx, p)
		}
		if err != nil || earliest == latest {
			continue
		}
		var fetched testenv.Fetched
		fetched, err = f.until(ctx, scoutFetches, p, earliest, -1, func(records []testenv.Record) bool {
			return len(documents(records)) > 0
		})
		if found := documents(fetched.Records); err == nil && len(found) > 0 {
			return found[0], earliest, latest, nil
		}
	}
	if err == nil {
		err = &testenv.Unavailable{Reason: "the topic served no document", Remedy: "set DEKAF_TOPIC to a topic with data"}
	}
	return first, 0, 0, err
}

func fetch(ctx context.Context, w *World, c *call) (err error) {
	r := c.actor().reply
	defer w.recordReply(c)
	epoch := int32(atoi(cmp.Or(c.arg("epoch"), "-1")))
	if c.has("offset") {
		offset, _ := strconv.ParseInt(c.arg("offset"), 10, 64)
		r.fetched, err = c.topic.Fetch(ctx, 0, offset, epoch)
		return err
	}
	if c.has("below") {
		latest, err := c.topic.Latest(ctx, 0)
		if err != nil {
			return err
		}
		offset := latest - int64(atoi(c.arg("below")))
		if offset < 0 {
			return fmt.Errorf("the latest offset is only %d", latest)
		}
		r.fetched, err = c.topic.Fetch(ctx, 0, offset, epoch)
		w.observed = fmt.Sprint("from offset ", offset)
		return err
	}
	f := &fetching{fetch: c.topic.Fetch}
	first, earliest, latest, err := scout(ctx, c.topic, f)
	if err != nil {
		return err
	}
	r.first = first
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
	r.fetched, err = f.until(ctx, maxFetches, first.Partition, offset, epoch, enough)
	w.observed = fmt.Sprintf("partition %d, from offset %d", first.Partition, offset)
	return err
}
