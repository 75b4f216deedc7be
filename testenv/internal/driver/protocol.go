// Package driver runs real Kafka clients behind one protocol, which docs/drivers.md describes.
//
// A driver is a child process that exchanges lines of JSON or, for a Go library and kcat, code in this process. Our own
// drivers have two more things than that page lists: the request "decode", and a checkpoint for a stream processor.
package driver

import (
	"context"
	"errors"

	"verifydocs/internal/history"
	"verifydocs/internal/model"
)

// Protocol is the version of the protocol. It changes only when a driver that follows the manual would stop working.
const Protocol = 1

// The abilities that the driver of an own client can list when it is Ready.
const (
	CanSubscribe = "subscribe"
	CanAssign    = "assign"
	CanSeek      = "seek" // in the rebalance callback
	CanCommit    = "commit"
	CanPause     = "pause"
	CanStore     = "store"
	CanProduce   = "produce"
	CanDefaults  = "defaults"
)

var abilities = []string{CanSubscribe, CanAssign, CanSeek, CanCommit, CanPause, CanStore, CanProduce, CanDefaults}

// Op is the operation that a Request asks for.
type Op string

// The operations on consumers, decoders and producers.
const (
	Start  Op = "start"
	Commit Op = "commit" // commits the request's At or, without one, all that was delivered
	Store  Op = "store"  // stores At for the next automatic commit
	Resume Op = "resume" // goes on polling after a Paused event
	Stop   Op = "stop"   // closes the client normally
	Ping   Op = "ping"   // is answered only after the events for all that the client has seen so far
	Decode Op = "decode"
	// Defaults asks for the client's defaults in a Role: all of them, or at least those of the settings in Keys.
	Defaults Op = "defaults"

	Produce Op = "produce"
	Send    Op = "send" // hands the client Keys for the partition of At, and does not wait for the broker
	Flush   Op = "flush"
	Exit    Op = "exit" // replies, and then ends the driver as a program ends that never closes its client
)

// Request asks a driver to do something.
type Request struct {
	ID       int64  `json:"id"`
	Op       Op     `json:"op"`
	Consumer string `json:"consumer,omitempty"` // the name of the consumer or the producer
	Client   string `json:"client,omitempty"`
	Role     string `json:"role,omitempty"`

	Topic string `json:"topic,omitempty"`
	Group string `json:"group,omitempty"`
	// Connection has the settings that we choose: the address, the credentials and the presets. Settings are the
	// scenario's, and win over those.
	Connection map[string]string `json:"connection,omitempty"`
	Settings   map[string]string `json:"settings,omitempty"`
	Assign     *Assignment       `json:"assign,omitempty"`
	// Checkpoint is a directory that survives a restart of the consumer.
	Checkpoint string `json:"checkpoint,omitempty"`
	// Stepped makes the consumer pause after each poll that gives records, like a poll loop that is handling them.
	Stepped bool `json:"stepped,omitempty"`

	At *Place `json:"at,omitempty"`
	// Keys are the records to send, each with its key as its value.
	Keys []string `json:"keys,omitempty"`

	// Value is what to decode, or null. Schema is the writer's, and Reader the reader's if there is one.
	Value  []byte `json:"value"`
	Schema string `json:"schema,omitempty"`
	Reader string `json:"reader,omitempty"`
	// Registry replaces Schema for a decoder that looks the schema up itself. IsKey says that Value is a record's key.
	Registry *Registry `json:"registry,omitempty"`
	IsKey    bool      `json:"is_key,omitempty"`

	// Endpoint has the address and the credentials for a client that runs in this process.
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
	// Callback makes the consumer subscribe, and set the offset at each rebalance, instead of assigning the partition.
	Callback bool `json:"callback,omitempty"`
}

// Kind says what an Event is about.
type Kind string

// The kinds of Event.
const (
	Ready    Kind = "ready"
	Reply    Kind = "reply"
	Record   Kind = "record"
	Position Kind = "position" // the next offset to read; it must be sent after every record below that offset
	Assigned Kind = "assigned"
	Revoked  Kind = "revoked"
	Paused   Kind = "paused"
	Error    Kind = "error"
	Report   Kind = "report" // a producer's delivery report for the record with this Key; Error is set if it failed
)

// Event is something that a driver saw.
type Event struct {
	Kind     Kind   `json:"event"`
	ID       int64  `json:"id"`
	Consumer string `json:"consumer"`

	Protocol int               `json:"protocol"`
	Version  string            `json:"version"`
	Versions map[string]string `json:"versions"` // of further libraries, by name
	// An own client's driver says what its descriptor cannot: what it Can do, its Names for Kafka's settings, and
	// whether ReadCommitted is its default.
	Can           []string          `json:"can"`
	Names         map[string]string `json:"names"`
	ReadCommitted bool              `json:"read_committed"`

	Error string       `json:"error"`
	Blame history.Kind `json:"kind"`
	// Words is the client's own message, when Error also holds text of ours. `it fails with` matches only this.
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

	Defaults map[string]history.Default `json:"defaults"`
}

// Failure converts the event's error for the history.
func (e Event) Failure() history.Error {
	return history.Error{Kind: e.Blame, Text: e.Error, Words: e.Words, ReadsOn: e.ReadsOn, Abandons: e.Partitions}
}

// blamed is an error with its kind, from a driver in this process.
type blamed struct {
	error
	kind history.Kind
}

// Blame gives an error its kind, and returns nil for nil. If err wraps an error that already has a kind, Blame
// returns that inner error, so that ours is not taken for the library's after the library has wrapped it.
func Blame(kind history.Kind, err error) error {
	if inner, ok := errors.AsType[blamed](err); ok {
		return inner
	} else if err == nil {
		return nil
	}
	return blamed{err, kind}
}

// failed adds an error to an event. One that has no kind is the driver's fault.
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
	// Call returns the driver's reply, which may hold an Error. It returns an error only when no reply came, because
	// the driver is dead or ctx has ended. The events of a consumer or producer that the request starts go to emit.
	Call(ctx context.Context, r Request, emit func(Event)) (Event, error)
	// Tail is the end of the driver's log, ready to append to a message.
	Tail() string
	Alive() bool
	// Close ends the driver. While ctx lasts, it may finish work that speeds up the next run.
	Close(ctx context.Context)
}
