package avroguard

import (
	"encoding/json"
	"io"
)

// maxReply leaves room for the largest schema, escaped as a string of JSON.
const maxReply = 8 << 20

// ReadReply reads the body of a registry's reply.
func ReadReply(body io.Reader) ([]byte, error) {
	reply, err := io.ReadAll(io.LimitReader(body, maxReply+1))
	if len(reply) > maxReply {
		return nil, tooMuch("a registry's reply of over %d bytes", maxReply)
	}
	return reply, err
}

// SchemaIn is the schema in a registry's reply. It is empty when there is none.
func SchemaIn(reply []byte) string {
	var entry struct{ Schema string }
	_ = json.Unmarshal(reply, &entry)
	return entry.Schema
}
