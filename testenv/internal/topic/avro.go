package topic

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/twmb/franz-go/pkg/kgo"

	"verifydocs/testenv/internal/host"
)

// headerSize is the zero byte and the schema id that precede Avro data on a topic.
const headerSize = 5

// PlacedAvro is an Avro record in partition 0.
type PlacedAvro struct {
	schema string
	offset int64
}

// PublishAvro publishes the record to partition 0. On Kafka, header registers its schema, and puts
// the id before it. On Dekaf the record's schema becomes the topic's.
func (t *Topic) PublishAvro(ctx context.Context, record AvroRecord, header bool) error {
	if t.journal == nil {
		return t.produceAvro(ctx, record, header)
	}
	if !header || record.id != nil {
		return host.Misused("a record from Dekaf always has the header, with Dekaf's own schema id")
	}
	if err := t.journal.SetSchema(record.schema, nil); err != nil {
		return host.Misused("%v", err)
	}
	if err := t.append([]int{-1}, 0, func(int) string { return string(record.document) }); err != nil {
		return err
	}
	published := t.Scene.History().Published(t.Name)
	t.avro = &PlacedAvro{record.schema, published[len(published)-1].Offset}
	return nil
}

func (t *Topic) produceAvro(ctx context.Context, record AvroRecord, header bool) error {
	if t.live() {
		return errLive
	}
	if header && record.id == nil {
		id, err := t.Scene.Registry.Register(t.Name, record.schema)
		if err != nil {
			return host.Cannot("the registry did not take the schema: %v", err)
		}
		record = record.WithSchemaID(id)
	}
	produced := &kgo.Record{Value: record.data}
	if header {
		produced.Value = append(binary.BigEndian.AppendUint32([]byte{0}, *record.id), record.data...)
	}
	err := t.produce(ctx, Publishing{}, produced)
	t.avro = &PlacedAvro{record.schema, produced.Offset}
	return err
}

// LastAvro is the Avro record that was published last, or nil.
func (t *Topic) LastAvro() *PlacedAvro { return t.avro }

// Encoded is a key or a value to decode.
type Encoded struct {
	// Data is nil for a null.
	Data []byte
	Key  bool
	// Schema is the writer's, when that is known without the registry.
	Schema string
}

// WithoutHeader is the data less its first five bytes, whatever they are.
func (e Encoded) WithoutHeader() []byte { return e.Data[min(len(e.Data), headerSize):] }

// FetchAvro fetches the value of an Avro record.
func (t *Topic) FetchAvro(ctx context.Context, record *PlacedAvro) (Encoded, error) {
	if record == nil {
		return Encoded{}, host.Misused("no Avro record has been published")
	}
	fetched, err := t.Fetch(ctx, 0, record.offset, -1)
	if err != nil || len(fetched.Records) == 0 || fetched.Records[0].Offset != record.offset {
		return Encoded{}, errors.Join(fmt.Errorf("cannot fetch the Avro record %s", fetched.Error), err)
	}
	value := Encoded{Data: fetched.Records[0].Value}
	if t.journal == nil { // Dekaf encodes each read afresh, with the schema that it then has
		value.Schema = record.schema
	}
	return value, nil
}

// WriterSchema is the schema that a key or value was written with. A null has none, so it gets that of the last
// Avro record, as it would from a program that does not look.
func (t *Topic) WriterSchema(ctx context.Context, e Encoded) (string, error) {
	switch {
	case e.Schema != "":
		return e.Schema, nil
	case e.Data == nil && t.avro != nil:
		return t.avro.schema, nil
	}
	schema, _, err := t.SchemaOf(ctx, e.Data)
	if errors.Is(err, ErrNoHeader) || errors.Is(err, ErrUnknownSchema) {
		return "", host.Misused(`the data has %v, so this decoder needs the row "writer schema"`, err)
	}
	if err != nil {
		return "", err
	}
	return schema.Text, nil
}
