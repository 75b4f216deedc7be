package steps

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"verifydocs/internal/model"
	"verifydocs/testenv"
)

// avroRecord is an Avro record as planned. Its place is known once its step has run.
type avroRecord struct {
	testenv.AvroRecord
	step   *call
	placed *testenv.PlacedAvro
}

func avroPhrases() []*phrase {
	return append([]*phrase{{
		usage: `this Avro record ["NAME"] is published [to "TOPIC"] [without a header | with the schema id N]:`,
		meaning: "Encodes a record with hamba/avro, behind the five-byte registry header. Types are `string`, " +
			"`boolean`, `int`, `long`, `double`, `uuid`, `date`, `timestamp-millis`, `timestamp-micros` and " +
			"`enum A, B`, and each can end in `or null`. The `default` column is optional, and holds JSON. " +
			"On Kafka the schema goes to [the registry](brokers.md#the-registry-of-a-kafka-topic), unless the step gives an id. " +
			"On Dekaf it becomes the topic's, and the record's key is `id` or the first field.",
		example: "this Avro record is published:\n| field | type         | default | value      |\n" +
			"| day   | date         |         | 1582-10-14 |\n| items | long or null | null    | 3          |",
		pattern: `this Avro record` + newName + ` is published` + topicAfter("to") +
			`(?:(?P<bare> without a header)| with the schema id (?P<id>\d{1,10}))?:`,
		argument: model.Table, on: aTopic, plan: planAvroRecord, run: publishAvro,
		ignores: anAddition, publishes: true,
	}}, decoderPhrases()...)
}

func planAvroRecord(p *plan, c *call) error {
	_, unknown := p.findAvro(c.arg("name"))
	record := &avroRecord{step: c}
	p.avro = append(p.avro, record)
	fields, err := c.fields("type", "default", "value")
	switch {
	case err != nil:
		return err
	case !slices.Contains(c.Table[0], "type") || !slices.Contains(c.Table[0], "value"):
		return errors.New("the table needs the header | field | type | value |")
	case c.has("name") && unknown == nil:
		return fmt.Errorf("there is already an Avro record %q", c.arg("name"))
	}
	record.AvroRecord, err = testenv.NewAvroRecord(fields)
	if err != nil || !c.has("id") {
		return err
	}
	id, err := strconv.ParseUint(c.arg("id"), 10, 32)
	if err != nil {
		return fmt.Errorf("the schema id %s does not fit in four bytes", c.arg("id"))
	}
	record.AvroRecord = record.WithSchemaID(uint32(id))
	return nil
}

func publishAvro(ctx context.Context, w *World, c *call) error {
	record := w.plan.avro[slices.IndexFunc(w.plan.avro, func(r *avroRecord) bool { return r.step == c })]
	err := c.topic.PublishAvro(ctx, record.AvroRecord, !c.has("bare"))
	record.placed = c.topic.LastAvro()
	return err
}

// findAvro finds the record of this name or, with no name, the last.
func (p *plan) findAvro(name string) (*avroRecord, error) {
	var names []string
	for _, record := range slices.Backward(p.avro) {
		if name == "" || record.step.arg("name") == name {
			return record, nil
		}
		names = append(names, record.step.arg("name"))
	}
	return nil, missing("an Avro record", name, names)
}

// fields reads a table whose header is "field", and then some of these columns in their order.
func (c *call) fields(columns ...string) (fields []testenv.Field, err error) {
	if len(c.Table) < 2 || len(c.Table[0]) < 2 || c.Table[0][0] != "field" {
		return nil, errors.New("the table needs the header | field | type | value | and at least one field")
	}
	header := c.Table[0]
	present := slices.DeleteFunc(slices.Clone(columns), func(name string) bool { return !slices.Contains(header, name) })
	if !slices.Equal(present, header[1:]) {
		return nil, fmt.Errorf(`after "field" the table can have these columns, in this order: %q`, columns)
	}
	for _, row := range c.Table[1:] {
		cell := func(column string) string {
			if at := slices.Index(header, column); at >= 0 {
				return row[at]
			}
			return ""
		}
		fields = append(fields, testenv.Field{Name: row[0], Type: cell("type"), Default: cell("default"), Value: cell("value")})
	}
	return fields, nil
}
