package steps

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/cucumber/godog"

	"verifydocs/internal/blame"
	"verifydocs/internal/history"
	"verifydocs/internal/lists"
	"verifydocs/testenv"
)

const (
	// nearHead is how many bytes before the head a search for an ACK begins.
	nearHead = 64 << 10
	// maxFetches limits the requests that one step sends to a partition, which may be of a user's live topic.
	maxFetches = 20
	// searchFetches is how many of those may be spent on finding the first document.
	searchFetches = maxFetches / 2
)

func wireSteps(s *collector) {
	s.Given(`^a Dekaf topic(?: "([^"{}]{1,60})")? that has data$`, useTopicWithData, doc{
		usage:   `a Dekaf topic ["TOPIC"] that has data`,
		example: `a Dekaf topic that has data`,
		meaning: "On the model, it has records 1-5 in two transactions. In a `@live` scenario under " +
			"[`--live`](../running.md#live-mode), it is your own topic.",
	})

	s.When(`^a fetch(?: "([^"{}]{1,60})")? starts(?: on "([^"{}]{1,60})")? (?:at offset (\d{1,18})|(\d{1,9}) bytes? below the latest offset|(at the earliest offset|inside the first document|just after the first document|near the head|past the head))(?: with leader epoch (\d{1,9}))?$`,
		fetch, doc{
			usage:   `a fetch ["NAME"] starts [on "TOPIC"] PLACE [with leader epoch N]`,
			example: `a fetch starts inside the first document`,
			meaning: "Sends Fetch requests itself, with no consumer. A PLACE with a number takes one request, to " +
				"partition 0. Any other takes at most " + strconv.Itoa(maxFetches) + " for each partition.",
		})

	s.When(`^the registry(?: of "([^"{}]{1,60})")? gets "(GET|POST|PUT|DELETE) (/[^"\s]*)"(?: as "([^"{}]{1,60})")?( with a wrong password)?$`,
		askRegistry, doc{
			usage:   `the registry [of "TOPIC"] gets "(GET | POST | PUT | DELETE) /ROUTE" [as "NAME"] [with a wrong password]`,
			example: `the registry gets "GET /subjects/{topic}-value/versions/latest"`,
			meaning: "Sends a request to the topic's schema registry, with HTTP Basic credentials on Dekaf. " +
				"On Kafka each scenario has a registry of its own, with no password, whose ids count from 1.",
		})

	s.Then(`^the reply(?: ("[^"{}]{1,60}"))? has:$`, checkReply, doc{
		usage: `the reply ["NAME"] has:`,
		example: `the reply has:
			  | error        | none               |
			  | first record | the first document |`,
		meaning: "`status` and `schema type` are for the registry's reply, `error` is for any, and the rest are for " +
			"a fetch's. An error fails the scenario unless a step asks for `error` or `status`. No row shows what a " +
			"live record contains.",
		rows: replyFacts.names(),
	})
}

func useTopicWithData(ctx context.Context, name string) error {
	c := begin(ctx, anAddition, readOnly)
	t := c.addTopic(name, true)
	return c.act(ctx, func(ctx context.Context) (err error) {
		t.Topic, err = c.session.TopicWithData(ctx)
		return err
	})
}

func askRegistry(ctx context.Context, topicName, method, path, name, wrongPassword string) error {
	c := begin(ctx, aTopicView, readOnly)
	t := c.onTopic(topicName, aTopic)
	c.refuseIf(c.Needs.Live && method != http.MethodGet, "a @live scenario can send only GET")
	c.refuseIf(wrongPassword != "" && !t.dekaf, "the registry of a Kafka topic asks for no password")
	p := c.add(aRequest, name, "the registry request")
	p.reply = reply{topic: t, fromRegistry: true}
	return c.act(ctx, func(ctx context.Context) (err error) {
		defer c.recordReply(p)
		escaped := strings.ReplaceAll(path, "{topic}", url.PathEscape(t.Name))
		p.reply.registry, err = t.Registry(ctx, method, escaped, wrongPassword == "")
		return err
	})
}

func fetch(ctx context.Context, name, topicName, offset, below, place, leaderEpoch string) error {
	c := begin(ctx, aTopicView, readOnly)
	t, epoch := c.onTopic(topicName, aTopic), int32(atoi(cmp.Or(leaderEpoch, "-1")))
	p := c.add(aRequest, name, "the fetch")
	p.reply = reply{topic: t, atNamedPlace: place != ""}
	return c.act(ctx, func(ctx context.Context) (err error) {
		defer c.recordReply(p)
		if place != "" {
			return c.fetchAtPlace(ctx, &p.reply, place, epoch)
		}
		from := offsetNumber(offset)
		if below != "" {
			latest, err := t.Latest(ctx, 0)
			if err != nil {
				return err
			}
			if from = latest - offsetNumber(below); from < 0 {
				return fmt.Errorf("the latest offset is only %d", latest)
			}
			c.observed = fmt.Sprint("from offset ", from)
		}
		p.reply.fetched, err = t.Fetch(ctx, 0, from, epoch)
		return err
	})
}

func (c *call) fetchAtPlace(ctx context.Context, r *reply, place string, epoch int32) error {
	f := &fetching{fetch: c.topic.Fetch}
	first, earliest, latest, err := findFirstDocument(ctx, c.topic, f)
	if err != nil {
		return err
	}
	offset, enough := earliest, func(records []history.Record) bool { return len(records) > 1 }
	switch place {
	case "inside the first document":
		offset = max(earliest, first.Offset-1)
	case "just after the first document":
		offset, enough = first.Offset+1, func(records []history.Record) bool { return len(records) > 0 }
	case "near the head":
		offset, enough = max(earliest, latest-nearHead), hasControlRecord
	case "past the head":
		// Far enough that a busy journal cannot grow past it meanwhile.
		offset, enough = latest+1<<40, func([]history.Record) bool { return true }
	}
	r.first, c.observed = first, fmt.Sprintf("partition %d, from offset %d", first.Partition, offset)
	r.fetched, err = f.until(ctx, maxFetches, first.Partition, offset, epoch, enough)
	return err
}

// findFirstDocument looks in the first partition that has a document, and gives that partition's ends too.
func findFirstDocument(
	ctx context.Context, t *topic, f *fetching,
) (first history.Record, earliest, latest int64, err error) {
	partitions, _, err := t.Shape(ctx)
	for p := int32(0); err == nil && int(p) < min(partitions, maxPartitions); p++ {
		earliest, err = t.Earliest(ctx, p)
		if err == nil {
			latest, err = t.Latest(ctx, p)
		}
		if err != nil || earliest == latest {
			continue
		}
		var fetched testenv.Fetched
		fetched, err = f.until(ctx, searchFetches, p, earliest, -1, func(records []history.Record) bool {
			return len(documents(records)) > 0
		})
		if found := documents(fetched.Records); err == nil && len(found) > 0 {
			return found[0], earliest, latest, nil
		}
	}
	if err == nil {
		err = &blame.Unavailable{Reason: "the topic served no document", Remedy: "set DEKAF_TOPIC to a topic with data"}
	}
	return first, 0, 0, err
}

// fetching sends the fetches of one step, and counts them by partition.
type fetching struct {
	fetch func(ctx context.Context, partition int32, offset int64, epoch int32) (testenv.Fetched, error)
	sent  [maxPartitions]int
}

// until reads on until there are enough records, or the step has sent the partition limit fetches in all.
// A real Dekaf may need more than one wait to open a journal.
func (f *fetching) until(
	ctx context.Context, limit int, partition int32, offset int64, epoch int32, enough func([]history.Record) bool,
) (all testenv.Fetched, err error) {
	for f.sent[partition] < limit {
		f.sent[partition]++
		before := all.Records
		all, err = f.fetch(ctx, partition, offset, epoch)
		all.Records = append(before, all.Records...)
		if err != nil || all.Error != "" || enough(all.Records) {
			break
		}
		if n := len(all.Records); n > 0 {
			offset = all.Records[n-1].Offset + 1
		}
	}
	return all, err
}

func documents(records []history.Record) []history.Record {
	return lists.Filter(records, func(r history.Record) bool { return !r.Control })
}

func hasControlRecord(records []history.Record) bool { return len(documents(records)) < len(records) }

// reply is what a fetch or a registry request brought.
type reply struct {
	topic        *topic
	fromRegistry bool
	// atNamedPlace is true for a fetch at a place such as "near the head". Only that kind finds the first document.
	atNamedPlace bool

	fetched  testenv.Fetched
	first    history.Record
	registry testenv.RegistryReply
}

// failure is the protocol's error, or an HTTP status that is no success. It is empty when there is none.
func (r *reply) failure() string {
	if status := r.registry.Status; status >= http.StatusMultipleChoices {
		return fmt.Sprint(status, " ", http.StatusText(status))
	}
	return r.fetched.Error
}

// recordReply gives a request its name in the history, and records any error that it brought.
func (c *call) recordReply(p *participant) {
	c.started(fmt.Sprint("request ", c.index))
	if failure := p.reply.failure(); failure != "" {
		c.record(p, history.Error{Kind: history.Own, Text: failure})
	}
}

func checkReply(ctx context.Context, subject string, table *godog.Table) error {
	c := begin(ctx, aHistoryView, readOnly)
	p, wanted := c.subject(subject, aRequest), replyFacts.read(c, table)
	p.mayFail = p.mayFail || wanted.has("error", "status")
	for _, row := range wanted {
		// A row of the other kind of reply would always be "none", and so prove nothing.
		ofRegistry := row[0] == "status" || row[0] == "schema type"
		c.refuseIf(row[0] != "error" && ofRegistry != p.reply.fromRegistry,
			"the reply to %s has no row %q", p.label, row[0])
	}
	c.refuseIf(wanted.has("first record") && !p.reply.atNamedPlace,
		`the row "first record" needs a fetch that starts at a named place`)
	return c.act(ctx, func(ctx context.Context) error {
		if p.planned.mayFail {
			c.record(p, history.Expected(p.reply.failure()))
		} else if err := c.subjectError("no error"); err != nil {
			return err
		}
		return replyFacts.compare(ctx, c, wanted, &p.reply)
	})
}

var replyFacts = facts[*reply]{
	"error":   localFact(func(r *reply) string { return cmp.Or(r.failure(), "none") }),
	"records": localFact(func(r *reply) string { return numbersOf(documents(r.fetched.Records)) }),
	"offsets": localFact(func(r *reply) string { return offsets(r.fetched.Records) }),
	"high watermark": localFact(func(r *reply) string {
		return cmp.Or(r.failure(), fmt.Sprint(r.fetched.HighWatermark))
	}),
	"first record": localFact(func(r *reply) string {
		if len(r.fetched.Records) == 0 {
			return "none"
		}
		order := cmp.Compare(r.fetched.Records[0].Offset, r.first.Offset)
		return []string{"an earlier one", "the first document", "a later one"}[1+order]
	}),
	"consecutive offsets": localFact(func(r *reply) string {
		records := r.fetched.Records
		if len(records) < 2 {
			return "too few records to tell"
		}
		for i := range records[1:] {
			if records[i+1].Offset == records[i].Offset+1 {
				return "yes"
			}
		}
		return "no"
	}),
	"control records": localFact(func(r *reply) string { return yesNo(hasControlRecord(r.fetched.Records)) }),
	"framing":         framing,
	"status":          localFact(func(r *reply) int { return r.registry.Status }),
	"schema type": localFact(func(r *reply) string {
		var subject struct{ SchemaType string }
		_ = json.Unmarshal(r.registry.Body, &subject) // any other body has no schema type
		return cmp.Or(subject.SchemaType, "none")
	}),
}

// framing checks every key and value against the schema that its header names.
func framing(ctx context.Context, r *reply) (any, error) {
	found := "none"
	for _, record := range documents(r.fetched.Records) {
		for _, framed := range [][]byte{record.Key, record.Value} {
			if framed == nil {
				continue
			}
			switch err := r.topic.CheckFraming(ctx, framed); {
			case errors.Is(err, testenv.ErrNoHeader), errors.Is(err, testenv.ErrUnknownSchema),
				errors.Is(err, testenv.ErrMisfit):
				return err.Error(), nil
			case err != nil:
				return "", err
			}
			found = "zero byte, schema id, Avro"
		}
	}
	return found, nil
}
