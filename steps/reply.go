package steps

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"verifydocs/internal/history"
	"verifydocs/testenv"
)

// reply is what a fetch or a registry request brought.
type reply struct {
	topic *topic
	// placed is true for a fetch that looked for the topic's first document.
	fromRegistry, placed bool

	fetched  testenv.Fetched
	first    testenv.Record
	registry testenv.RegistryReply
}

// failure is the protocol's error, or an HTTP status that is no success. It is empty when there is none.
func (r *reply) failure() string {
	if status := r.registry.Status; status >= http.StatusMultipleChoices {
		return fmt.Sprint(status, " ", http.StatusText(status))
	}
	return r.fetched.Error
}

func (p *plan) addReply(c *call, label string, r *reply) error {
	a, err := p.addActor(c, aRequest, label)
	a.reply, r.topic = r, c.topic
	return err
}

// planReply refuses a row that this kind of reply does not have, since any absence would be true of it.
func planReply(_ *plan, c *call) error {
	a := c.actor()
	a.mayFail = a.mayFail || c.asks("error", "status")
	for _, row := range c.Table {
		ofRegistry := row[0] == "status" || row[0] == "schema type"
		if row[0] != "error" && ofRegistry != a.reply.fromRegistry {
			return fmt.Errorf("the reply to %s has no row %q", a.label, row[0])
		}
	}
	if c.asks("first record") && !a.reply.placed {
		return errors.New(`the row "first record" needs a fetch that starts at a named place`)
	}
	return nil
}

func (w *World) recordReply(c *call) {
	c.begin(fmt.Sprint("request ", c.index))
	if failure := c.actor().reply.failure(); failure != "" {
		w.session.Record(history.Event{Who: c.actor().who, What: history.Error{Kind: history.Own, Text: failure}})
	}
}

func lookAtReply(_ context.Context, w *World, c *call) (*reply, error) {
	a := c.actor()
	if !a.mayFail {
		return a.reply, w.soundFor(a, "no error")
	}
	w.session.Record(history.Event{Who: a.who, What: history.Expected(a.reply.failure())})
	return a.reply, nil
}

func documents(records []testenv.Record) []testenv.Record {
	return slices.DeleteFunc(slices.Clone(records), func(r testenv.Record) bool { return r.Control })
}

var replyFacts = facts[*reply]{
	"error":   known(func(r *reply) string { return cmp.Or(r.failure(), "none") }),
	"records": known(func(r *reply) string { return formatNumbers(history.Numbers(documents(r.fetched.Records))) }),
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
	"control records": known(func(r *reply) string {
		return yesNo(len(documents(r.fetched.Records)) < len(r.fetched.Records))
	}),
	"framing": framing,
	"status":  known(func(r *reply) int { return r.registry.Status }),
	"schema type": known(func(r *reply) string {
		var subject struct{ SchemaType string }
		_ = json.Unmarshal(r.registry.Body, &subject) // any other body has no schema type
		return cmp.Or(subject.SchemaType, "none")
	}),
}

// framing checks every key and value against the schema that its header names.
func framing(ctx context.Context, r *reply) (string, error) {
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
