// Package history is what happened in one scenario, and the pure functions that judge it.
//
// Drivers, topics and examples append events and decide nothing. A judge reads a [History] and knows no
// broker, client, Gherkin or clock, so each is tested on written-out histories, a good one beside a bad one.
//
//	rest.go          Has everyone done all that they are going to?
//	caught_up.go     Has this consumer read all that it is going to?
//	starts.go        Where did it start, or resume?
//	reads.go         What did it read, and how many records did it miss or get twice?
//	outcomes.go      Which records did it skip, lose and repeat?
//	printed.go       Which records did a program handle, by the numbers that it printed?
//	transactions.go  Which records were aborted, or are held back?
//	handler.go       What did the application finish, of all that it was given?
//	sent.go          What did a producer send, and report?
//	fails.go         What went wrong, whose fault is it, and did a step expect it?
//	falls.go         Did its position move backward?
//	output.go        What did a program print?
//	decoded.go       What did a decoder give?
package history

import "iter"

// History is a scenario's events, oldest first. It only ever grows.
type History []Event

// Event is one thing that happened.
type Event struct {
	// Who is the consumer, decoder, program or request. It is empty for an event of the topic itself.
	Who   string
	Topic string
	What  What
}

// What is one of the types below.
type What interface{ what() }

// Record is a record of a topic.
type Record struct {
	// Number is what the record carries, or -1. A deletion carries it in its key.
	Number     int
	Partition  int32
	Offset     int64
	Key, Value []byte
	Control    bool
	// Batch tells the micro-batches of Spark apart.
	Batch int64
}

// Extent is the ends of one partition.
type Extent struct {
	// Earliest is the first offset that survives, and Head the true end.
	Earliest, Head int64
	// Floor is the lowest position that is not out of range.
	Floor int64
	// Latest is the end that clients are told, which a hand-off holds below Head.
	Latest int64
	// Stable is where the oldest open transaction begins, or else Head.
	Stable int64
	// A read that stands before GapEnd gets no further than Gap, until a hand-off is over. Both are 0 without one.
	Gap, GapEnd int64
	// MidBatch says that the hand-off began at a fetch, and so after a query had planned its batch.
	MidBatch bool
}

// The events of a topic. They come from its authority: the broker, or the Dekaf model's journals.
type (
	// Published is a record that the topic took, whoever wrote it.
	Published Record
	// Measured is the ends of every partition.
	Measured []Extent
	// Reset says that the topic was emptied, and that its offsets begin again.
	Reset struct{}
)

// The events of a consumer. A life lasts from one Started to the next.
type (
	// Started begins a life. A program has them too.
	Started struct {
		Group string
		// Member says that the group gives it its partitions. Otherwise it reads Only, or all when that is nil.
		Member bool
		Only   []int32
		// Static says that its group keeps its partitions for it after it has stopped.
		Static bool
		// SkipsOpen says that it does not read into an open transaction.
		SkipsOpen bool
		// GivesUp says that it soon gives up on records that it has planned to read, and cannot get.
		GivesUp bool
		Handler Handler
	}
	// Assigned is partitions that the group gave it, which may be none.
	Assigned []int32
	// Revoked is partitions that it gave up.
	Revoked []int32
	// Position is the next offset that it will read. It follows the records before it.
	Position struct {
		Partition int32
		Offset    int64
	}
	// Delivered is a record that the client handed over.
	Delivered Record
	// Committed is a commit that the broker holds.
	Committed Position
	// Stopped ends a life, with a close or without.
	Stopped struct {
		Crashed bool
		// Returns says that the scenario restarts it before asking anything of its group's other members.
		Returns bool
	}
)

// The events of programs and decoders.
type (
	// Printed is lines of standard output.
	Printed []string
	// Decoded is the fields of a record.
	Decoded []Field
)

// The events that assertions leave, so that the next one looks only at what came after.
type (
	// ReadChecked says how many of the consumer's records steps have judged.
	ReadChecked int
	// PrintChecked says how many of the program's lines steps have judged.
	PrintChecked int
	// FallChecked says that a step has judged the consumer's falls so far.
	FallChecked struct{}
	// Expected says that a step expects the errors of this life that have this text.
	Expected string
	// Continues says that a later step counts on the consumer's reading on after the errors that were expected.
	Continues struct{}
	// TopicChanged says that the consumer's topic has gained partitions or begun again, which it may be slow to notice,
	// and that no later step counts on its noticing. Once that is Overdue, it rests where it stands.
	TopicChanged struct{}
	// Upset is its old name.
	Upset = TopicChanged
)

func (Published) what()    {}
func (Measured) what()     {}
func (Reset) what()        {}
func (Started) what()      {}
func (Assigned) what()     {}
func (Revoked) what()      {}
func (Position) what()     {}
func (Delivered) what()    {}
func (Committed) what()    {}
func (Stopped) what()      {}
func (Error) what()        {}
func (Printed) what()      {}
func (Decoded) what()      {}
func (ReadChecked) what()  {}
func (PrintChecked) what() {}
func (FallChecked) what()  {}
func (Expected) what()     {}
func (Upset) what()        {}
func (Continues) what()    {}

// each gives the events of one type that are about who, with their places in the history.
func each[W What](h History, who string) iter.Seq2[int, W] {
	return func(yield func(int, W) bool) {
		for i, e := range h {
			if what, is := e.What.(W); is && e.Who == who && !yield(i, what) {
				return
			}
		}
	}
}

// last gives who's newest event of one type, or the place -1.
func last[W What](h History, who string) (int, W) {
	for i := len(h) - 1; i >= 0; i-- {
		if what, is := h[i].What.(W); is && h[i].Who == who {
			return i, what
		}
	}
	var none W
	return -1, none
}

// life is the history from who's last start. For one that never starts, such as a decoder, it is all of it.
func (h History) life(who string) History {
	at, _ := last[Started](h, who)
	return h[max(at, 0):]
}

// Running reports whether who has started, and not stopped since.
func (h History) Running(who string) bool {
	started, _ := last[Started](h, who)
	stopped, _ := last[Stopped](h, who)
	return started > stopped
}
