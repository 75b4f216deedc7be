package topic

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"net/http"

	"verifydocs/testenv/internal/avroguard"
	"verifydocs/testenv/internal/host"
)

// AddField widens the schema of a topic on the model by a string that documents need not have.
func (t *Topic) AddField(name string) error {
	if t.journal == nil {
		return errNotModel
	}
	if err := t.journal.AddField(name); err != nil {
		return host.Misused("%v", err)
	}
	return nil
}

// The faults of a key or value that does not name its schema.
var (
	ErrNoHeader      = errors.New("no header")
	ErrUnknownSchema = errors.New("a schema id that the registry lacks")
	ErrMisfit        = avroguard.ErrMisfit
)

// maxSchemas bounds how many schemas of one topic are fetched and kept.
const maxSchemas = 64

// SchemaOf asks the registry for the schema that the header of a key or value names, and returns the data after it.
func (t *Topic) SchemaOf(ctx context.Context, framed []byte) (schema *avroguard.Schema, data []byte, err error) {
	if len(framed) < headerSize || framed[0] != 0 {
		return nil, nil, ErrNoHeader
	}
	id := binary.BigEndian.Uint32(framed[1:])
	if t.schemas[id] == nil {
		schema, err := t.fetchSchema(ctx, id)
		if err != nil {
			return nil, nil, err
		}
		if t.schemas == nil {
			t.schemas = map[uint32]*avroguard.Schema{}
		}
		t.schemas[id] = schema
	}
	return t.schemas[id], framed[headerSize:], nil
}

func (t *Topic) fetchSchema(ctx context.Context, id uint32) (*avroguard.Schema, error) {
	if len(t.schemas) == maxSchemas {
		return nil, host.Cannot("the topic's records name over %d schemas, which is past our limit", maxSchemas)
	}
	found, err := t.Registry(ctx, http.MethodGet, fmt.Sprint("/schemas/ids/", id), true)
	if err != nil {
		return nil, err
	}
	schema, err := avroguard.Parse(avroguard.SchemaIn(found.Body))
	if err != nil && !errors.Is(err, avroguard.ErrLimit) {
		return nil, ErrUnknownSchema
	}
	return schema, pastLimit(err)
}

// CheckFraming returns nil if a key or value is a header and exactly one value of the schema that it names.
func (t *Topic) CheckFraming(ctx context.Context, framed []byte) error {
	schema, data, err := t.SchemaOf(ctx, framed)
	if err != nil {
		return err
	}
	return cmp.Or(context.Cause(ctx), pastLimit(schema.Fit(data)))
}

// pastLimit puts a refusal of ours down to the machine, since it says nothing about the page.
func pastLimit(err error) error {
	if errors.Is(err, avroguard.ErrLimit) {
		return host.Cannot("%v", err)
	}
	return err
}
