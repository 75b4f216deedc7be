package testenv

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/hamba/avro/v2"
	"github.com/twmb/franz-go/pkg/kgo"

	"verifydocs/testenv/internal/driver"
)

// headerSize is the zero byte and the schema id that precede Avro data on a topic.
const headerSize = 5

// Field is a field of an Avro record. Its type is Avro's when it is published,
// and the decoder's own when it is decoded.
type Field struct{ Name, Type, Value string }

type avroType struct {
	base  string
	parse func(string) (any, error)
}

func parseText(text string) (any, error) { return text, nil }

func parseTime(layout string) func(string) (any, error) {
	return func(text string) (any, error) { return time.Parse(layout, text) }
}

var avroTypes = map[string]avroType{
	"string":           {"string", parseText},
	"uuid":             {"string", parseText},
	"long":             {"long", func(text string) (any, error) { return strconv.ParseInt(text, 10, 64) }},
	"date":             {"int", parseTime(time.DateOnly)},
	"timestamp-millis": {"long", parseTime(time.RFC3339Nano)},
	"timestamp-micros": {"long", parseTime(time.RFC3339Nano)},
}

// AvroRecord is a record that is ready to publish.
type AvroRecord struct {
	schema   string
	data     []byte
	document []byte
}

// NewAvroRecord encodes the fields with hamba/avro.
func NewAvroRecord(fields []Field) (AvroRecord, error) {
	var schemaFields []any
	values, document := map[string]any{}, map[string]any{}
	for _, f := range fields {
		kind, known := avroTypes[f.Type]
		if !known {
			return AvroRecord{}, fmt.Errorf("unknown Avro type %q: use string, uuid, long, date, timestamp-millis or timestamp-micros", f.Type)
		}
		value, err := kind.parse(f.Value)
		if err != nil {
			return AvroRecord{}, fmt.Errorf("field %s is no %s: %w", f.Name, f.Type, err)
		}
		var schema any = f.Type
		if kind.base != f.Type {
			schema = map[string]string{"type": kind.base, "logicalType": f.Type}
		}
		schemaFields = append(schemaFields, map[string]any{"name": f.Name, "type": schema})
		if values[f.Name], document[f.Name] = value, f.Value; f.Type == "long" {
			document[f.Name] = value
		}
	}
	text, _ := json.Marshal(map[string]any{"type": "record", "name": "root", "fields": schemaFields})
	schema, err := avro.ParseBytesWithCache(text, "", &avro.SchemaCache{})
	if err != nil {
		return AvroRecord{}, err
	}
	record := AvroRecord{schema: string(text)}
	record.document, _ = json.Marshal(document)
	record.data, err = avro.Marshal(schema, values)
	return record, err
}

// PublishAvro publishes the record to partition 0. On Kafka, header puts a registry
// header with schema id 1 before it. On Dekaf the record's schema becomes the topic's.
func (t *Topic) PublishAvro(ctx context.Context, record AvroRecord, header bool) error {
	t.schema = record.schema
	if t.journal == nil {
		value := record.data
		if header {
			value = append([]byte{0, 0, 0, 0, 1}, value...)
		}
		return t.produce(ctx, []int{-1}, []*kgo.Record{{Value: value}}, 0, false)
	}
	if !header {
		return errors.New("a record from Dekaf always has the header")
	}
	if err := t.journal.SetSchema(record.schema, nil); err != nil {
		return err
	}
	t.schema, _ = t.journal.Schema()
	return t.append([]int{-1}, 0, func(int) string { return string(record.document) })
}

// Decode fetches the Avro record that was published last and gives it to a decoder,
// less its first five bytes when strip is set. The decoder's own error is the failure.
func (t *Topic) Decode(ctx context.Context, c Client, strip bool, settings map[string]string) (fields []Field, failure string, err error) {
	if t.schema == "" || len(t.published) == 0 {
		return nil, "", errors.New("no Avro record has been published")
	}
	last := t.published[len(t.published)-1]
	fetched, err := t.Fetch(ctx, last.Partition, last.Offset, -1)
	if err != nil || len(fetched.Records) == 0 {
		return nil, "", errors.Join(fmt.Errorf("cannot fetch the record %s", fetched.Error), err)
	}
	value := fetched.Records[0].Value
	if strip {
		value = value[min(len(value), headerSize):]
	}
	reply, err := t.session.drivers[c.Word].Call(ctx, driver.Request{Op: driver.Decode, Client: c.Name, Schema: t.schema, Value: value, Settings: settings}, nil)
	for _, f := range reply.Fields {
		fields = append(fields, Field(f))
	}
	return fields, reply.Error, err
}
