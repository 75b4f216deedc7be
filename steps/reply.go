package steps

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"github.com/cucumber/godog"

	"verifydocs/internal/history"
	"verifydocs/testenv"
)

// reply is what a fetch or a registry request brought.
type reply struct {
	topic *topic
	// placed is true for a fetch that looked for the topic's first document.
	fromRegistry, placed bool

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
	c := begin(ctx, aResult, readOnly)
	p, wanted := c.subject(subject, aRequest), replyFacts.read(c, table)
	p.mayFail = p.mayFail || wanted.has("error", "status")
	for _, row := range wanted {
		// Any absence would be true of a row that this kind of reply does not have.
		ofRegistry := row[0] == "status" || row[0] == "schema type"
		c.refuseIf(row[0] != "error" && ofRegistry != p.reply.fromRegistry, "the reply to %s has no row %q", p.label, row[0])
	}
	c.refuseIf(wanted.has("first record") && !p.reply.placed,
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
	"error":   known(func(r *reply) string { return cmp.Or(r.failure(), "none") }),
	"records": known(func(r *reply) string { return numbersOf(documents(r.fetched.Records)) }),
	"offsets": known(func(r *reply) string { return offsets(r.fetched.Records) }),
	"high watermark": known(func(r *reply) string {
		return cmp.Or(r.failure(), fmt.Sprint(r.fetched.HighWatermark))
	}),
	"first record": known(func(r *reply) string {
		if len(r.fetched.Records) == 0 {
			return "none"
		}
		order := cmp.Compare(r.fetched.Records[0].Offset, r.first.Offset)
		return []string{"an earlier one", "the first document", "a later one"}[1+order]
	}),
	"consecutive offsets": known(func(r *reply) string {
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
	"control records": known(func(r *reply) string { return yesNo(hasControlRecord(r.fetched.Records)) }),
	"framing":         framing,
	"status":          known(func(r *reply) int { return r.registry.Status }),
	"schema type": known(func(r *reply) string {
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
