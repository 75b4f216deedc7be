package steps

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"verifydocs/internal/history"
	"verifydocs/internal/model"
	"verifydocs/testenv"
)

// decoding is a decoder's work as planned: on an Avro record, or else on what a consumer read.
type decoding struct {
	testenv.Decoding
	record   *avroRecord
	consumer *actor
}

func decoderPhrases() []*phrase {
	decoder, _ := oneOf(decoderWords(func(c testenv.Client) bool { return c.Decoder }))
	_, plain := oneOf(decoderWords(func(c testenv.Client) bool { return c.Decoder && !c.AsksRegistry() }))
	_, asking := oneOf(decoderWords(testenv.Client.AsksRegistry))
	decodes := func(p phrase) *phrase {
		p.pattern = decoder + ` decodes ` + p.pattern +
			`(?: as ` + named("name") + `)?(?P<whole> with the header left on)?(?: with:)?`
		p.argument, p.settings, p.plan, p.run = model.TableAfterColon, true, planDecoder, runDecoder
		return &p
	}
	ofDecoder := []role{aDecoder}
	return []*phrase{
		decodes(phrase{
			usage: `DECODER decodes it|"RECORD" [as "NAME"] [with the header left on] [with:]`,
			meaning: "Fetches that Avro record. " + plain + " gets it less five bytes, with the schema that it was " +
				"written with. " + asking + " gets all of it, and asks the registry. The row `reader schema` adds a " +
				"reader's schema, and `writer schema` replaces the writer's. Each takes the name of an Avro record, " +
				"a schema in JSON, or just its list of fields. Spark calls `from_avro` in UTC, with the reader's schema " +
				"as `avroSchema`, and takes its other options and `spark.` settings from the table.",
			example: "fastavro decodes it with:\n" +
				"| reader schema | [{\"name\": \"items\", \"type\": \"long\", \"default\": 0}] |",
			pattern: `(?:it|` + named("record") + `)`, ignores: aResult,
		}),
		decodes(phrase{
			usage: `DECODER decodes the key|value that the consumer|"NAME" read [as "NAME"] [with the header left on] [with:]`,
			meaning: "The same, for the last record that the consumer has delivered. The writer's " +
				"schema is the one that the header names or, for a null, that of the last Avro record.",
			example: "AvroDeserializer decodes the value that the consumer read",
			pattern: `the (?P<part>key|value) that ` + theConsumer + ` read`,
		}),
		{
			usage: `it|"NAME" decodes to "FIELD: VALUE, …" | null`, example: `it decodes to "id: a, total: 700"`,
			meaning: "The decoder gave exactly these fields, in any order, or no record at all. " +
				"Values are written as its language prints them, but a null as `null` and an empty string as `\"\"`.",
			pattern: it + ` decodes to (?P<outcome>"(?P<fields>.+)"|null)`, about: ofDecoder,
			ignores: aResult, run: judgeDecoded,
			spoil: func(c *call) []spoiled {
				return []spoiled{{step: c.respell("outcome", `"`+other(c.arg("fields"))+`"`)}}
			},
		},
		{
			usage: `the decoded record ["NAME"] has:`,
			meaning: "Looks at some of its fields, with a `value` column, a `type` column in that language's terms, " +
				"or both. An empty string is an empty cell.",
			example:  "the decoded record has:\n| field | type | value      |\n| day   | date | 1582-10-04 |",
			pattern:  `the decoded record(?: ` + named("who") + `)? has:`,
			argument: model.Table, about: ofDecoder, spoil: spoilFields, run: compareDecoded,
			ignores: aResult, plan: planDecodedFields,
		},
	}
}

func planDecoder(p *plan, c *call) (err error) {
	settings, _ := c.pairs()
	d := &decoding{Decoding: testenv.Decoding{Client: p.uses(c), Settings: settings, Whole: c.has("whole")}}
	if c.has("part") {
		d.consumer, err = p.findActor(c.arg("who"), ofConsumer)
	} else {
		d.record, err = p.findAvro(c.arg("record"))
	}
	switch {
	case d.consumer != nil:
		c.topic, c.actors = d.consumer.topic, []*actor{d.consumer}
		p.asksConsumers(c)
	case d.record != nil:
		c.topic = d.record.step.topic
	}
	a, misnamed := p.addActor(c, aDecoder, d.Client.Word)
	a.decoding = d
	return cmp.Or(err, misnamed, d.Client.VetDecoder(d.Settings), p.spellSchemas(d))
}

// spellSchemas puts a whole schema in the place of each that the table gives in short.
func (p *plan) spellSchemas(d *decoding) error {
	for name, text := range d.Settings {
		switch {
		case !d.Client.TakesSchema(name) || text == "default":
		case text == "":
			return fmt.Errorf("the row %q needs a schema, or the value default", name)
		case text[0] != '[' && text[0] != '{':
			record, err := p.findAvro(text)
			if err != nil {
				return err
			}
			d.Settings[name] = record.Schema()
		case !json.Valid([]byte(text)):
			return fmt.Errorf("the %s is no JSON: %w", name, json.Unmarshal([]byte(text), new(any)))
		case text[0] == '[':
			d.Settings[name] = testenv.RecordSchema(text)
		}
	}
	return nil
}

func runDecoder(ctx context.Context, w *World, c *call) error {
	d := c.actor().decoding
	what, err := w.encoded(ctx, c, d)
	if err != nil {
		return err
	}
	who, err := c.topic.RunDecoder(ctx, d.Decoding, what)
	c.begin(who)
	return err
}

// encoded is the key or value that the step means.
func (w *World) encoded(ctx context.Context, c *call, d *decoding) (testenv.Encoded, error) {
	if d.record != nil {
		return c.topic.FetchAvro(ctx, d.record.placed)
	}
	if err := w.sound(d.consumer); err != nil {
		return testenv.Encoded{}, err
	}
	records := w.history().Delivered(d.consumer.who)
	if len(records) == 0 {
		return testenv.Encoded{}, fmt.Errorf("%s has read nothing to decode", d.consumer.label)
	}
	last := records[len(records)-1]
	if c.arg("part") == "key" {
		return testenv.Encoded{Data: last.Key, Key: true}, nil
	}
	return testenv.Encoded{Data: last.Value}, nil
}

func judgeDecoded(_ context.Context, w *World, c *call) error {
	a, wanted := c.actor(), cmp.Or(c.arg("fields"), history.Null)
	fields := w.history().Decoded(a.who)
	m := mismatch{expected: wanted, observed: history.ShowFields(fields)}
	m.account = a.label + " gave " + m.observed
	holds := c.has("fields") == (fields != nil) && history.DecodesTo(wanted, fields)
	return cmp.Or(w.soundFor(a, wanted), w.compare(holds, m))
}

func planDecodedFields(_ *plan, c *call) error {
	fields, err := c.fields("type", "value")
	untyped := func(f testenv.Field) bool { return f.Type == "" }
	if err == nil && !slices.Contains(c.Table[0], "value") && slices.ContainsFunc(fields, untyped) {
		return errors.New("each row needs a type, since the table has no values")
	}
	return err
}

func compareDecoded(_ context.Context, w *World, c *call) error {
	describe := func(f testenv.Field) string {
		if !slices.Contains(c.Table[0], "value") {
			return f.Type
		}
		return strings.TrimSpace(fmt.Sprintf("%q %s", f.Value, f.Type))
	}
	wanted, _ := c.fields("type", "value")
	var rows []model.Difference
	var expected []string
	for _, want := range wanted {
		row := model.Difference{Name: want.Name, Expected: describe(want), Observed: "no such field"}
		for _, f := range w.history().Decoded(c.actor().who) {
			if want.Type == "" {
				f.Type = ""
			}
			if f.Name == want.Name {
				row.Observed = describe(f)
			}
		}
		rows, expected = append(rows, row), append(expected, row.Name+": "+row.Expected)
	}
	return cmp.Or(w.soundFor(c.actor(), strings.Join(expected, "; ")), w.compareRows(rows))
}
