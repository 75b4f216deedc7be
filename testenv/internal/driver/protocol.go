// Package driver runs real Kafka clients behind one protocol.
//
// A client in another language is a long-lived child process that reads a Request
// and writes an Event per line, as JSON. It first says "ready", answers every request
// with a "reply" of the same id, and exits when its standard input closes. Between
// "start" and "stop" a consumer polls by itself and reports what it sees. A producer lasts
// from "produce" to "stop" or "exit".
//
// An error, in a reply or an event, has a "kind", which is a [history.Kind]. One without counts as the
// driver's own fault, so a driver must mark as the client's each error that a scenario may expect.
package driver

import (
	"context"
	"errors"

	"verifydocs/internal/history"
	"verifydocs/internal/model"
)

// Op is the operation that a Request asks for.
type Op string

// The operations on consumers, decoders and producers.
const (
	Start  Op = "start"
	Commit Op = "commit" // the request's At, or else all that was delivered
	Store  Op = "store"  // At, for the next automatic commit
	Resume Op = "resume" // polling, after a Paused event
	Stop   Op = "stop"   // with the client's normal close
	Ping   Op = "ping"   // the reply follows all that the consumer had seen
	Decode Op = "decode"

	Produce Op = "produce"
	Send    Op = "send" // Keys to the partition At, without waiting
	Flush   Op = "flush"
	Exit    Op = "exit" // the driver replies, and ends as a program does that closes nothing
)

// Request asks a driver to do something.
type Request struct {
	ID       int64  `json:"id"`
	Op       Op     `json:"op"`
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

// Kind says what an Event is about.
type Kind string

// The kinds of Event.
const (
	Ready    Kind = "ready"
	Reply    Kind = "reply"
	Record   Kind = "record"
	Position Kind = "position" // the next offset to read, which comes after the records before it
	Assigned Kind = "assigned"
	Revoked  Kind = "revoked"
	Paused   Kind = "paused"
	Error    Kind = "error"
	Report   Kind = "report" // a producer's delivery report for the record with this Key, which failed if it has an Error
)

// Event is something that a driver saw.
type Event struct {
	Kind     Kind   `json:"event"`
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

// blamed is an error with its kind, from a driver in this process.
type blamed struct {
	error
	kind history.Kind
}

// Blame gives an error its kind, and leaves nil alone. If the error wraps one that has a kind, that one is returned.
func Blame(kind history.Kind, err error) error {
	if inner, ok := errors.AsType[blamed](err); ok {
		return inner
	} else if err == nil {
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
	// Releases are the named client, as it reports itself, and then any library that it runs on.
	Releases(name string) []model.Software
	// Call returns the reply, which may hold an Error. The error result says that there is
	// none: the driver is dead, or ctx ended. A Start request's events go to emit.
	Call(ctx context.Context, r Request, emit func(Event)) (Event, error)
	// Tail is the end of the driver's log, ready to append to a message.
	Tail() string
	Alive() bool
	// Close ends the driver. While ctx lasts, it may finish work that speeds up the next run.
	Close(ctx context.Context)
}
