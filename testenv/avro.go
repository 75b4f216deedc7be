package testenv

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/sr"

	"verifydocs/internal/blame"
	"verifydocs/internal/history"
	"verifydocs/testenv/internal/driver"
)

// headerSize is the zero byte and the schema id that precede Avro data on a topic.
const headerSize = 5

// withoutHeader is a key or value less its first five bytes, whatever they are.
func withoutHeader(data []byte) []byte { return data[min(len(data), headerSize):] }

// PlacedAvro is an Avro record in partition 0.
type PlacedAvro struct {
	schema string
	offset int64
}

// PublishAvro publishes the record to partition 0. On Kafka, header says to register its schema and put the id before
// the data. On Dekaf the record's schema becomes the topic's.
func (t *Topic) PublishAvro(ctx context.Context, record AvroRecord, header bool) error {
	if !t.OnModel() {
		return t.produceAvro(ctx, record, header)
	}
	if !header || record.id != nil {
		return blame.Misused("a record from Dekaf always has the header, with Dekaf's own schema id")
	}
	if err := t.journal.SetSchema(record.schema, nil); err != nil {
		return blame.Misused("%v", err)
	}
	if err := t.append([]int{-1}, 0, func(int) string { return string(record.document) }); err != nil {
		return err
	}
	published := t.session.History().Published(t.Name)
	t.lastAvro = &PlacedAvro{record.schema, published[len(published)-1].Offset}
	return nil
}

func (t *Topic) produceAvro(ctx context.Context, record AvroRecord, header bool) error {
	if t.live() {
		return errLive
	}
	if header && record.id == nil {
		id, _, err := t.session.registry.RegisterSchema(t.Name+"-value", sr.Schema{Schema: record.schema})
		if err != nil {
			return blame.Cannot("the registry did not take the schema: %v", err)
		}
		record = record.WithSchemaID(uint32(id))
	}
	produced := &kgo.Record{Value: record.data}
	if header {
		produced.Value = append(binary.BigEndian.AppendUint32([]byte{0}, *record.id), record.data...)
	}
	err := t.produce(ctx, Publishing{}, produced)
	t.lastAvro = &PlacedAvro{record.schema, produced.Offset}
	return err
}

// LastAvro is the Avro record that was published last, or nil.
func (t *Topic) LastAvro() *PlacedAvro { return t.lastAvro }

// Encoded is a key or a value to decode.
type Encoded struct {
	// Data is nil for a null.
	Data []byte
	Key  bool
	// schema is the writer's, when that is known without the registry.
	schema string
}

// FetchAvro fetches the value of an Avro record.
func (t *Topic) FetchAvro(ctx context.Context, record *PlacedAvro) (Encoded, error) {
	if record == nil {
		return Encoded{}, blame.Misused("no Avro record has been published")
	}
	fetched, err := t.Fetch(ctx, 0, record.offset, -1)
	if err != nil || len(fetched.Records) == 0 || fetched.Records[0].Offset != record.offset {
		return Encoded{}, errors.Join(fmt.Errorf("cannot fetch the Avro record %s", fetched.Error), err)
	}
	value := Encoded{Data: fetched.Records[0].Value}
	if !t.OnModel() { // Dekaf encodes each read afresh, with the schema that it then has
		value.schema = record.schema
	}
	return value, nil
}

// Decoding says how to decode a key or a value.
type Decoding struct {
	Client   Client
	Settings map[string]string
	// Whole leaves the header on. A decoder that asks the registry always gets it.
	Whole bool
}

// Decode runs a decoder, and returns its name in the history. The decoded fields, or the decoder's own error, are
// recorded under that name.
func (t *Topic) Decode(ctx context.Context, how Decoding, what Encoded) (who string, err error) {
	s := t.session
	d, err := s.driverOf(how.Client)
	if err != nil {
		return "", err
	}
	request, err := t.decodeRequest(ctx, how, what)
	if err != nil {
		return "", err
	}
	s.notePresets(how.Client.DecoderPresets(how.Settings))
	reply, err := d.Call(ctx, request, nil)
	if err != nil {
		return "", blame.AsUnavailable(err)
	}
	outcome := history.Event{Who: s.newName("decoder "), What: history.Decoded(reply.Fields)}
	if reply.Error != "" {
		outcome.What = reply.Failure()
	}
	s.Record(outcome)
	return outcome.Who, nil
}

func (t *Topic) decodeRequest(ctx context.Context, how Decoding, what Encoded) (r driver.Request, err error) {
	if err := how.Client.VetDecoder(how.Settings); err != nil {
		return r, err
	}
	r = how.Client.DecodeRequest(what.Data, how.Settings)
	if how.Client.AsksRegistry() {
		r.Topic, r.IsKey, r.Registry = t.Name, what.Key, &driver.Registry{URL: t.endpoint.Registry}
		if t.OnModel() {
			r.Registry.Username, r.Registry.Password = t.endpoint.Username, t.endpoint.Password
		}
		return r, nil
	}
	if !how.Whole {
		r.Value = withoutHeader(what.Data)
	}
	if r.Schema = cmp.Or(r.Schema, what.schema); r.Schema == "" {
		r.Schema, err = t.writerSchema(ctx, what.Data)
	}
	return r, err
}

// writerSchema is the schema that a key or value was written with. A null has none, so it gets that of the last
// Avro record, as it would from a program that does not look.
func (t *Topic) writerSchema(ctx context.Context, data []byte) (string, error) {
	if data == nil && t.lastAvro != nil {
		return t.lastAvro.schema, nil
	}
	switch schema, _, err := t.SchemaOf(ctx, data); {
	case errors.Is(err, ErrNoHeader) || errors.Is(err, ErrUnknownSchema):
		return "", blame.Misused(`the data has %v, so this decoder needs the row "writer schema"`, err)
	case err != nil:
		return "", err
	default:
		return schema.Text, nil
	}
}
