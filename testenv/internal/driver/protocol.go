// Package driver runs real Kafka clients behind one protocol.
//
// A client in another language is a long-lived child process that reads a Request
// and writes an Event per line, as JSON. It first says "ready", answers every request
// with a "reply" of the same id, and exits when its standard input closes. Between
// "start" and "stop" a consumer polls by itself and reports what it sees. A producer lasts
// from "produce" to "stop" or "exit".
//
// An error, in a reply or an event, has a "kind", which is a [history.Kind]. One without counts as the
// driver's own fault, so a driver must vouch for each error that a scenario may expect.
package driver

import (
	"context"
	"errors"

	"verifydocs/internal/history"
)

// The operations of a Request.
const (
	Start  = "start"
	Commit = "commit" // the request's At, or else all that was delivered
	Store  = "store"  // At, for the next automatic commit
	Resume = "resume" // polling, after a Paused event
	Stop   = "stop"   // with the client's normal close
	Ping   = "ping"   // the reply follows all that the consumer had seen
	Decode = "decode"

	Produce = "produce"
	Send    = "send" // Keys to the partition At, without waiting
	Flush   = "flush"
	Exit    = "exit" // the driver replies, and ends as a program does that closes nothing
)

// Request asks a driver to do something.
type Request struct {
	ID       int64  `json:"id"`
	Op       string `json:"op"`
	Consumer string `json:"consumer,omitempty"` // or producer
	Client   string `json:"client,omitempty"`

	Topic string `json:"topic,omitempty"`
	Group string `json:"group,omitempty"`
	// Connection is the address, credentials and speed settings. Settings are the scenario's.
	Connection map[string]string `json:"connection,omitempty"`
	Settings   map[string]string `json:"settings,omitempty"`
	Assign     *Assignment       `json:"assign,omitempty"`
	// Checkpoint is a directory that survives a restart of the consumer.
	Checkpoint string `json:"checkpoint,omitempty"`
	// Stepped makes the consumer pause after each poll that gives records, as a loop does that works on them.
	Stepped bool `json:"stepped,omitempty"`

	At *Place `json:"at,omitempty"`
	// Keys are the records to send, each with its key as its value.
	Keys []string `json:"keys,omitempty"`

	// Value is what to decode, or null. Schema is the writer's, and Reader the reader's if there is one.
	Value  []byte `json:"value"`
	Schema string `json:"schema,omitempty"`
	Reader string `json:"reader,omitempty"`
	// Registry stands for Schema with a decoder that reads the header. IsKey says that Value is a record's key.
	Registry *Registry `json:"registry,omitempty"`
	IsKey    bool      `json:"is_key,omitempty"`

	// Endpoint stands for Connection with a client in this process.
	Endpoint Endpoint `json:"-"`
}

// Registry says how to reach a schema registry.
type Registry struct {
	URL      string `json:"url"`
	Username string `json:"username,omitempty"`
	Password string `json:"password,omitempty"`
}

// Place is an offset in a partition.
type Place struct {
	Partition int32 `json:"partition"`
	Offset    int64 `json:"offset"`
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
	Paused   = "paused"
	Error    = "error"
	// Report is a producer's word on the record with this Key. It failed when there is an Error.
	Report = "report"
)

// Event is something that a driver saw.
type Event struct {
	Kind     string `json:"event"`
	ID       int64  `json:"id"`
	Consumer string `json:"consumer"`

	Version  string            `json:"version"`
	Versions map[string]string `json:"versions"` // of further libraries, by name

	Error string       `json:"error"`
	Blame history.Kind `json:"kind"`
	// Words is the client's own part of Error, when that holds more.
	Words string `json:"words"`
	// ReadsOn says that the consumer goes on after the error, in all but the event's Partitions.
	ReadsOn bool `json:"reads_on"`

	Partition  int32           `json:"partition"`
	Offset     int64           `json:"offset"`
	Key        []byte          `json:"key"`
	Value      []byte          `json:"value"`
	Batch      int64           `json:"batch"`
	Partitions []int32         `json:"partitions"`
	Fields     []history.Field `json:"fields"` // nil when a decoder gave a null
}

// Failure is the event's error as the history has it.
func (e Event) Failure() history.Error {
	return history.Error{Kind: e.Blame, Text: e.Error, Words: e.Words, ReadsOn: e.ReadsOn, Abandons: e.Partitions}
}

// Reported is a producer's word on a record, which failed unless err is nil.
func Reported(key []byte, err error) Event {
	e := Event{Kind: Report, Key: key}
	if err != nil {
		e.Error = err.Error()
	}
	return e
}

// blamed is an error whose kind a driver in this process vouches for.
type blamed struct {
	error
	kind history.Kind
}

// Blame gives an error its kind. It leaves nil alone.
func Blame(kind history.Kind, err error) error {
	if err == nil {
		return nil
	}
	return blamed{err, kind}
}

func failed(e Event, err error) Event {
	e.Error, e.Blame = err.Error(), history.Harness
	if b, ok := errors.AsType[blamed](err); ok {
		e.Blame = b.kind
	}
	return e
}

// Driver is a running client library.
type Driver interface {
	// Version is the version that the named client or library reports.
	Version(name string) string
	// Call returns the reply, which may hold an Error. The error result says that there is
	// none: the driver is dead, or ctx ended. A Start request's events go to emit.
	Call(ctx context.Context, r Request, emit func(Event)) (Event, error)
	// Tail is the end of the driver's log, ready to append to a message.
	Tail() string
	Alive() bool
	// Close ends the driver. While ctx lasts, it may finish work that speeds up the next run.
	Close(ctx context.Context)
}
