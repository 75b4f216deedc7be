package testenv

import (
	"context"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/consumer"
	"verifydocs/testenv/internal/topic"
)

type (
	// Field is a field of an Avro record.
	Field = history.Field
	// AvroRecord is a record that is ready to publish.
	AvroRecord = topic.AvroRecord
	// PlacedAvro is an Avro record in a topic.
	PlacedAvro = topic.PlacedAvro
	// Encoded is a key or a value to decode.
	Encoded = topic.Encoded
	// Decoding says how to decode it.
	Decoding = consumer.Decoding
)

// NewAvroRecord encodes the fields with hamba/avro.
func NewAvroRecord(fields []Field) (AvroRecord, error) { return topic.NewAvroRecord(fields) }

// RecordSchema is the schema of a record with these fields, which are a list in JSON.
func RecordSchema(fields string) string { return topic.RecordSchema(fields) }

// RunDecoder returns the name under which the history has the decoder's fields, or its error.
func (t *Topic) RunDecoder(ctx context.Context, how Decoding, what Encoded) (string, error) {
	return consumer.Decode(ctx, t.Topic, how, what)
}

// Decode gives a decoder the Avro record that was published last, less its first five bytes when strip is set.
// The decoder's own error is the failure.
func (t *Topic) Decode(
	ctx context.Context, c Client, strip bool, settings map[string]string,
) (fields []Field, failure string, err error) {
	value, err := t.FetchAvro(ctx, t.LastAvro())
	if err != nil {
		return nil, "", err
	}
	who, err := t.RunDecoder(ctx, Decoding{Client: c, Settings: settings, Whole: !strip}, value)
	if err != nil {
		return nil, "", err
	}
	switch e := t.Scene.History().FirstError(who); {
	case e == nil:
		return t.Scene.History().Decoded(who), "", nil
	case e.Kind.Observed() || e.Kind == history.Refused:
		return nil, e.Text, nil
	default:
		return nil, "", &Unavailable{Reason: e.Text}
	}
}
