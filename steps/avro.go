package steps

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/cucumber/godog"

	"verifydocs/internal/history"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/testenv"
)

func avroSteps(s *collector) {
	s.When(`^this Avro record(?: "([^"{}]{1,60})")? is published(?: to "([^"{}]{1,60})")?(?:( without a header)| with the schema id (\d{1,10}))?:$`,
		publishAvro, doc{
			usage: `this Avro record ["NAME"] is published [to "TOPIC"] [without a header | with the schema id N]:`,
			example: `this Avro record is published:
				  | field | type         | default | value      |
				  | day   | date         |         | 1582-10-14 |
				  | items | long or null | null    | 3          |`,
			meaning: "Encodes it with hamba/avro, behind the registry's five-byte header. The `default` column is " +
				"optional, and holds JSON. On Kafka the schema is registered, unless you give an id. On Dekaf it becomes " +
				"the topic's, and the key is `id` or the first field.\n\n" +
				"A type is " + oneOf(append(testenv.AvroTypes(), "enum A, B")) + ", and can end in `or null`.",
		}, kind(model.StepPublishes))

	s.When(`^record (\d{1,9}) is published(?: to "([^"{}]{1,60})")? with a number for its value(, on Dekaf as before August 2026)?$`,
		publishMisfit, doc{
			usage:   `record N is published [to "TOPIC"] with a number for its value [, on Dekaf as before August 2026]`,
			example: `record 3 is published with a number for its value`,
			meaning: "Writes a document that does not fit the schema to partition 0 of a Dekaf topic. Consumers are held " +
				"there until the schema changes. Their fetches get `LEADER_NOT_AVAILABLE` or, as before August 2026, " +
				"lose the connection.",
		}, yields)

	s.When(`^the schema(?: of "([^"{}]{1,60})")? changes to:$`, changeSchema, doc{
		usage: `the schema [of "TOPIC"] changes to:`,
		example: `the schema changes to:
			  """
			  [{"name": "id", "type": "string"}]
			  """`,
		meaning: "Dekaf then serves all documents with these fields, except to a read in progress. Keep `id` first. " +
			"A default need not fit its field.",
	}, yields, event)

	s.When(`^(?<decoder>.+) decodes (?:it|"([^"{}]{1,60})")(?: as "([^"{}]{1,60})")?( with the header left on)?(?: with:)?$`,
		decodeRecord, doc{
			usage: `DECODER decodes (it | "RECORD") [as "NAME"] [with the header left on] [with:]`,
			example: `fastavro decodes it with:
				  | reader schema | [{"name": "items", "type": "long", "default": 0}] |`,
			meaning: "Decodes that Avro record. The rows `reader schema` and `writer schema` each take a record's name, " +
				"a schema in JSON, or just its list of fields. Spark calls `from_avro` in UTC, with the reader's schema " +
				"as `avroSchema`, and takes its other options and `spark.` settings from the table.\n\n" +
				"DECODER is " + oneOf(decoderWords(false)) + ", which gets the writer's schema and no header. Or it is " +
				oneOf(decoderWords(true)) + ", which asks the registry.",
		}, hasSettings)

	s.When(`^(?<decoder>.+) decodes the (key|value) that (the (?:consumer|query|job)(?: "[^"{}]{1,60}")?|"[^"{}]{1,60}") read(?: as "([^"{}]{1,60})")?( with the header left on)?(?: with:)?$`,
		decodeDelivered, doc{
			usage:   `DECODER decodes the (key | value) that CONSUMER read [as "NAME"] [with the header left on] [with:]`,
			example: `AvroDeserializer decodes the value that the consumer read`,
			meaning: "As `decodes it`, for the consumer's last record. The writer's schema is the one that the header " +
				"names or, for a null, that of the last Avro record.",
		}, hasSettings)

	s.Then(`^(it|"[^"{}]{1,60}") (?<verb>decodes to) (?:"(?<text>.+)"|(?<choice>null))$`, checkDecoded, doc{
		usage:   `(it | "NAME") decodes to ("FIELDS" | null)`,
		example: `it decodes to "id: a, total: 700"`,
		meaning: "The decoder gave exactly these fields, in any order, or no record. Write values as its language " +
			"prints them, but a null as `null` and an empty string as `\"\"`.",
	})

	s.Then(`^the decoded record(?: ("[^"{}]{1,60}"))? has:$`, checkDecodedFields, doc{
		usage: `the decoded record ["NAME"] has:`,
		example: `the decoded record has:
			  | field | type | value      |
			  | day   | date | 1582-10-04 |`,
		meaning: "Checks the `value` of some fields, their `type` in the decoder's language, or both. An empty cell " +
			"is an empty string.",
	})
}

// avroRecord is an Avro record of the scenario. Its place is known once its step has run.
type avroRecord struct {
	testenv.AvroRecord
	name   string
	topic  *topic
	placed *testenv.PlacedAvro
}

func publishAvro(ctx context.Context, name, topicName, withoutHeader, schemaID string, table *godog.Table) error {
	c := begin(ctx, anAddition, publishes)
	record, cells := &avroRecord{name: name, topic: c.onTopic(topicName, aTopic)}, cells(table)
	_, unknown := c.findAvro(name)
	c.avroRecords = append(c.avroRecords, record)
	fields, err := cells.fields("type", "default", "value")
	switch {
	case err != nil:
	case !slices.Contains(cells[0], "type") || !slices.Contains(cells[0], "value"):
		err = errors.New("the table needs the header | field | type | value |")
	case name != "" && unknown == nil:
		err = fmt.Errorf("there is already an Avro record %q", name)
	default:
		record.AvroRecord, err = testenv.NewAvroRecord(fields)
	}
	c.refuse(err)
	if schemaID != "" {
		id, err := strconv.ParseUint(schemaID, 10, 32)
		c.refuseIf(err != nil, "the schema id %s does not fit in four bytes", schemaID)
		record.AvroRecord = record.WithSchemaID(uint32(id))
	}
	return c.act(ctx, func(ctx context.Context) error {
		err := c.topic.PublishAvro(ctx, record.AvroRecord, withoutHeader == "")
		record.placed = c.topic.LastAvro()
		return err
	})
}

func publishMisfit(ctx context.Context, record, topicName, beforeAugust string) error {
	// As an action, it waits for consumers to catch up. A fetch that met this record would lose those before it too.
	c := begin(ctx, anAction, publishes)
	t := c.onTopic(topicName, aDekafTopic)
	c.published = c.numbers(record)
	return c.act(ctx, func(context.Context) error { return t.PublishMisfit(atoi(record), beforeAugust != "") })
}

func changeSchema(ctx context.Context, topicName string, fields *godog.DocString) error {
	c := begin(ctx, anAction)
	t := c.onTopic(topicName, aDekafTopic)
	if err := json.Unmarshal([]byte(content(fields)), new([]map[string]any)); fields != nil && err != nil {
		c.refuse(fmt.Errorf("the schema must be a list of fields, in JSON: %w", err))
	}
	return c.act(ctx, func(context.Context) error { return t.SetFields(content(fields)) })
}

// findAvro returns a blank record with its error, so that a step's function can go on.
func (w *world) findAvro(name string) (*avroRecord, error) {
	record, err := findNamed(w.avroRecords, func(r *avroRecord) string { return r.name }, name, "an Avro record")
	return cmp.Or(record, &avroRecord{}), err
}

// fields reads a table whose header is "field", and then some of these columns in their order.
func (r rows) fields(columns ...string) (fields []history.Field, err error) {
	if len(r) < 2 || len(r[0]) < 2 || r[0][0] != "field" {
		return nil, errors.New("the table needs the header | field | type | value | and at least one field")
	}
	header := r[0]
	present := lists.Filter(columns, func(name string) bool { return slices.Contains(header, name) })
	if !slices.Equal(present, header[1:]) {
		return nil, fmt.Errorf(`after "field" the table can have these columns, in this order: %q`, columns)
	}
	for _, row := range r[1:] {
		if len(row) != len(header) {
			return nil, fmt.Errorf("each row of the table needs %d cells, as its header has", len(header))
		}
		cell := map[string]string{}
		for i, column := range header {
			cell[column] = row[i]
		}
		fields = append(fields, history.Field{Name: row[0], Type: cell["type"], Default: cell["default"], Value: cell["value"]})
	}
	return fields, nil
}

func decodeRecord(ctx context.Context, client, recordName, name, whole string, table *godog.Table) error {
	c := begin(ctx, aHistoryView)
	how := testenv.Decoding{Client: c.client(client), Settings: c.settings(cells(table)), Whole: whole != ""}
	record, err := c.findAvro(recordName)
	c.refuse(err)
	c.topic = record.topic
	return c.decode(ctx, name, how, func(ctx context.Context) (testenv.Encoded, error) {
		return c.topic.FetchAvro(ctx, record.placed)
	})
}

func decodeDelivered(ctx context.Context, client, part, subject, name, whole string, table *godog.Table) error {
	c := begin(ctx)
	how := testenv.Decoding{Client: c.client(client), Settings: c.settings(cells(table)), Whole: whole != ""}
	_, consumerName := splitSubject(subject)
	consumer, err := c.findParticipant(consumerName, aConsumer)
	if c.refuse(err); err == nil {
		c.topic = consumer.topic
		c.asksAbout(consumer)
	}
	return c.decode(ctx, name, how, func(context.Context) (none testenv.Encoded, _ error) {
		records := c.history().Delivered(consumer.who)
		switch err := c.unexpectedError(consumer); {
		case err != nil:
			return none, err
		case len(records) == 0:
			return none, fmt.Errorf("%s has read nothing to decode", consumer.label)
		case part == "key":
			return testenv.Encoded{Data: records[len(records)-1].Key, Key: true}, nil
		}
		return testenv.Encoded{Data: records[len(records)-1].Value}, nil
	})
}

// decode ends a step that gives a decoder the bytes that it gets from input.
func (c *call) decode(
	ctx context.Context, name string, how testenv.Decoding, input func(context.Context) (testenv.Encoded, error),
) error {
	c.add(aDecoder, name, how.Client.Word)
	c.refuse(how.Client.VetDecoder(how.Settings))
	c.expandSchemas(how)
	c.checkQuotedNames(how.Client, how.Settings)
	return c.act(ctx, func(ctx context.Context) error {
		encoded, err := input(ctx)
		if err != nil {
			return err
		}
		who, err := c.topic.Decode(ctx, how, encoded)
		c.started(who)
		return err
	})
}

// expandSchemas puts a whole schema in the place of each that the table gives in short.
func (c *call) expandSchemas(how testenv.Decoding) {
	for name, text := range model.WithoutDefaults(how.Settings) {
		switch {
		case !how.Client.TakesSchema(name):
		case text == "":
			c.refuse(fmt.Errorf("the row %q needs a schema, or the value default", name))
		case text[0] != '[' && text[0] != '{':
			record, err := c.findAvro(text)
			c.refuse(err)
			how.Settings[name] = record.Schema()
		case !json.Valid([]byte(text)):
			c.refuse(fmt.Errorf("the %s is no JSON: %w", name, json.Unmarshal([]byte(text), new(any))))
		case text[0] == '[':
			how.Settings[name] = testenv.RecordSchema(text)
		}
	}
}

func checkDecoded(ctx context.Context, subject, _, text, null string) error {
	c := begin(ctx, aHistoryView)
	p, wanted := c.subject(subject, aDecoder), cmp.Or(text, history.Null)
	return c.act(ctx, func(context.Context) error {
		fields := c.history().Decoded(p.who)
		holds := (null != "") == (fields == nil) && history.DecodesTo(wanted, fields)
		return cmp.Or(c.subjectError(wanted), c.compare(holds, wanted, "gave", history.ShowFields(fields)))
	})
}

func checkDecodedFields(ctx context.Context, subject string, table *godog.Table) error {
	c := begin(ctx, aHistoryView)
	p := c.subject(subject, aDecoder)
	wanted, err := cells(table).fields("type", "value")
	c.refuse(err)
	hasValues := err == nil && slices.Contains(cells(table)[0], "value")
	for _, f := range wanted {
		c.refuseIf(!hasValues && f.Type == "", "each row needs a type, since the table has no values")
	}
	describe := func(f history.Field) string {
		if !hasValues {
			return f.Type
		}
		return strings.TrimSpace(fmt.Sprintf("%q %s", f.Value, f.Type))
	}
	return c.act(ctx, func(context.Context) error {
		var all []model.Difference
		var expected []string
		for _, want := range wanted {
			row := model.Difference{Name: want.Name, Expected: describe(want), Observed: "no such field"}
			for _, f := range c.history().Decoded(p.who) {
				if want.Type == "" {
					f.Type = ""
				}
				if f.Name == want.Name {
					row.Observed = describe(f)
				}
			}
			all, expected = append(all, row), append(expected, row.Name+": "+row.Expected)
		}
		return cmp.Or(c.subjectError(strings.Join(expected, "; ")), c.compareRows(all))
	})
}
