// Package driver runs real Kafka clients behind one protocol.
//
// A client in another language is a long-lived child process that reads a Request
// and writes an Event per line, as JSON. It first says "ready", answers every request
// with a "reply" of the same id, and exits when its standard input closes. Between
// "start" and "stop" a consumer polls by itself and reports what it sees.
package driver

import "context"

// The operations of a Request.
const (
	Start  = "start"
	Commit = "commit"
	Stop   = "stop"
	Holds  = "holds" // the reply lists the consumer's partitions, if the client can tell
	Decode = "decode"
)

// Request asks a driver to do something.
type Request struct {
	ID       int64  `json:"id"`
	Op       string `json:"op"`
	Consumer string `json:"consumer,omitempty"`
	Client   string `json:"client,omitempty"`

	Topic string `json:"topic,omitempty"`
	Group string `json:"group,omitempty"`
	// Connection is the address, credentials and speed settings. Settings are the scenario's.
	Connection map[string]string `json:"connection,omitempty"`
	Settings   map[string]string `json:"settings,omitempty"`
	Assign     *Assignment       `json:"assign,omitempty"`
	// Checkpoint is a directory that survives a restart of the consumer.
	Checkpoint string `json:"checkpoint,omitempty"`

	// Schema and Value are what to decode.
	Schema string `json:"schema,omitempty"`
	Value  []byte `json:"value,omitempty"`

	// Endpoint stands for Connection with a client in this process.
	Endpoint Endpoint `json:"-"`
}

// Assignment starts a partition at a number, BEGINNING, END, STORED or TAIL(n).
type Assignment struct {
	Partition int32  `json:"partition"`
	Offset    string `json:"offset"`
	// Callback subscribes and sets the offset at each rebalance, in place of a direct assignment.
	Callback bool `json:"callback,omitempty"`
}

// The kinds of Event.
const (
	Ready  = "ready"
	Reply  = "reply"
	Record = "record"
	// Position is the next offset to read. It comes after the records before it.
	Position = "position"
	Assigned = "assigned"
	Revoked  = "revoked"
	// Error is an error of the client, which a scenario may expect.
	Error = "error"
	// Died is the end of the client's process, which no scenario can expect.
	Died = "died"
)

// Event is something that a driver saw.
type Event struct {
	Kind     string `json:"event"`
	ID       int64  `json:"id"`
	Consumer string `json:"consumer"`

	Version  string            `json:"version"`
	Versions map[string]string `json:"versions"` // of further libraries, by name
	Error    string            `json:"error"`

	Partition  int32   `json:"partition"`
	Offset     int64   `json:"offset"`
	Key        []byte  `json:"key"`
	Value      []byte  `json:"value"`
	Batch      int64   `json:"batch"`
	Partitions []int32 `json:"partitions"`
	Fields     []Field `json:"fields"`
}

// Field is a decoded Avro field, with its type as the decoder's language names it.
type Field struct {
	Name  string `json:"name"`
	Type  string `json:"type"`
	Value string `json:"value"`
}

// Driver is a running client library.
type Driver interface {
	// Version is the version that the named client or library reports.
	Version(name string) string
	// Call returns the reply, whose Error is the client's. The error result is ours:
	// the driver is dead, or ctx ended. A Start request's events go to emit.
	Call(ctx context.Context, r Request, emit func(Event)) (Event, error)
	// Tail is the end of the driver's log, ready to append to a message.
	Tail() string
	Alive() bool
	// Close ends the driver. While ctx lasts, it may finish work that speeds up the next run.
	Close(ctx context.Context)
}
