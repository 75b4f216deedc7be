// Package history is what happened in one scenario, and the pure functions that judge it.
//
// Drivers, topics and examples append events to a [Log] and decide nothing. A judge reads a [History] and knows no
// broker, client, Gherkin or clock, so each is tested on written-out histories, a good one beside a bad one.
//
//	events.go    What can happen?
//	topics.go    What does a topic hold?
//	consumer.go  What state is a consumer in, and who else is in its group?
//	rest.go      Has everyone done all that they are going to?
//	starts.go    Where did a consumer start, or resume?
//	reads.go     What did it read, and what did its application handle?
//	outcomes.go  Which records did it skip, lose and repeat?
//	fates.go     What became of each record, by those judges?
//	printed.go   Which records did a program handle, by the numbers that it printed?
//	producer.go  What did a producer send, and report?
//	fails.go     What went wrong, whose fault is it, and did a step expect it?
//	output.go    What did a program print?
//	decoded.go   What did a decoder give?
package history

import (
	"cmp"
	"iter"
)

// History is a scenario's events, oldest first. It only ever grows.
type History []Event

// Event is one thing that happened.
type Event struct {
	// Who names the participant: a consumer, producer, decoder, program or request. It is empty for an event of the
	// topic itself.
	Who   string
	Topic string
	What  What
}

// each yields a participant's events of one type, with their indexes in the history.
func each[W What](h History, who string) iter.Seq2[int, W] {
	return func(yield func(int, W) bool) {
		for i, e := range h {
			if what, is := e.What.(W); is && e.Who == who && !yield(i, what) {
				return
			}
		}
	}
}

// all lists a participant's events of one type.
func all[W What](h History, who string) (whats []W) {
	for _, what := range each[W](h, who) {
		whats = append(whats, what)
	}
	return whats
}

// last returns a participant's newest event of one type, and its index, which is -1 if there is none.
func last[W What](h History, who string) (int, W) {
	for i := len(h) - 1; i >= 0; i-- {
		if what, is := h[i].What.(W); is && h[i].Who == who {
			return i, what
		}
	}
	var none W
	return -1, none
}

// resets reports whether the event empties the topic.
func (e Event) resets(topic string) bool {
	_, is := e.What.(Reset)
	return is && e.Topic == topic
}

// sinceStart leaves out all that came before a participant's last Started event. A consumer or program keeps its name
// when it restarts, and most judges look only at what it has done since. A decoder has no such event, so nothing is
// left out.
func (h History) sinceStart(who string) History {
	at, _ := last[Started](h, who)
	return h[max(at, 0):]
}

// Running reports whether a participant has started, and has not stopped since.
func (h History) Running(who string) bool {
	started, _ := last[Started](h, who)
	stopped, _ := last[Stopped](h, who)
	return started > stopped
}

// label is what messages call a participant.
func (h History) label(who string) string {
	_, label := last[Labelled](h, who)
	return cmp.Or(string(label), who)
}
