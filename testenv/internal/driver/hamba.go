package driver

import (
	"fmt"
	"time"

	"github.com/hamba/avro/v2"
)

// decodeWithHamba decodes a record into untyped Go values.
func decodeWithHamba(r Request) ([]Field, error) {
	schema, err := avro.ParseWithCache(r.Schema, "", &avro.SchemaCache{})
	if err != nil {
		return nil, err
	}
	var record map[string]any
	if err := avro.Unmarshal(schema, r.Value, &record); err != nil {
		return nil, err
	}
	var fields []Field
	for name, value := range record {
		text := fmt.Sprint(value)
		if instant, ok := value.(time.Time); ok {
			text = instant.Format(time.RFC3339Nano)
		}
		fields = append(fields, Field{Name: name, Type: fmt.Sprintf("%T", value), Value: text})
	}
	return fields, nil
}
