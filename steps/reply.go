package steps

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"slices"

	"github.com/hamba/avro/v2"

	"verifydocs/testenv"
)

// reply is what the last fetch or registry request brought.
type reply struct {
	topic   *testenv.Topic
	fetched testenv.Fetched
	// first is the topic's first document, when the step looked for it.
	first    *testenv.Record
	registry testenv.RegistryReply
}

func documents(records []testenv.Record) []testenv.Record {
	return slices.DeleteFunc(slices.Clone(records), func(r testenv.Record) bool { return r.Control })
}

var replyFacts = facts[reply]{
	"error":   known(func(r reply) string { return cmp.Or(r.fetched.Error, "none") }),
	"records": known(func(r reply) string { return formatNumbers(numbersOf(documents(r.fetched.Records))) }),
	"offsets": known(func(r reply) string { return offsets(r.fetched.Records) }),
	"first record": func(_ context.Context, r reply) (string, error) {
		if r.first == nil {
			return "", errors.New("this row needs a fetch that starts at a named place")
		}
		if len(r.fetched.Records) == 0 {
			return "none", nil
		}
		return []string{"an earlier one", "the first document", "a later one"}[1+cmp.Compare(r.fetched.Records[0].Offset, r.first.Offset)], nil
	},
	"consecutive offsets": known(func(r reply) string {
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
	"control records": known(func(r reply) string { return yesNo(len(documents(r.fetched.Records)) < len(r.fetched.Records)) }),
	"framing":         framing,
	"status":          known(func(r reply) int { return r.registry.Status }),
	"schema type": known(func(r reply) string {
		var subject struct{ SchemaType string }
		_ = json.Unmarshal(r.registry.Body, &subject) // any other body has no schema type
		return cmp.Or(subject.SchemaType, "none")
	}),
}

// framing checks every key and value against the schema that its header names.
func framing(ctx context.Context, r reply) (string, error) {
	schemas := map[uint32]avro.Schema{}
	for _, record := range documents(r.fetched.Records) {
		for _, data := range [][]byte{record.Key, record.Value} {
			if data == nil {
				continue
			}
			if len(data) < 5 || data[0] != 0 {
				return "no header", nil
			}
			id := binary.BigEndian.Uint32(data[1:])
			if schemas[id] == nil {
				found, err := r.topic.Registry(ctx, http.MethodGet, fmt.Sprint("/schemas/ids/", id), true)
				if err != nil {
					return "", err
				}
				var entry struct{ Schema string }
				_ = json.Unmarshal(found.Body, &entry) // any other body leaves no schema to parse
				if schemas[id], err = avro.ParseWithCache(entry.Schema, "", &avro.SchemaCache{}); err != nil {
					return "a schema id that the registry lacks", nil
				}
			}
			if !fits(schemas[id], data[5:]) {
				return "data that does not fit its schema", nil
			}
		}
	}
	if len(schemas) == 0 {
		return "none", nil
	}
	return "zero byte, schema id, Avro", nil
}

// fits reports whether data is exactly one value of the schema.
func fits(schema avro.Schema, data []byte) bool {
	reader := avro.NewReader(bytes.NewReader(data), 1024)
	if reader.ReadNext(schema); reader.Error != nil {
		return false
	}
	reader.Peek()
	return errors.Is(reader.Error, io.EOF)
}
