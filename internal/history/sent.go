package history

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// The events of a producer.
type (
	// Producing begins its life. Lingers says that the scenario's linger holds its records back until a flush.
	Producing struct{ Lingers bool }
	// Sent is the numbers of more records that it was given.
	Sent []int
	// Reported is what it told its application about a record that it was given.
	Reported struct {
		Number int
		// Failure is empty when the producer counts the record as sent.
		Failure string
	}
)

// Overdue says that ample time has passed for something that may never come: for the records that a producer has
// reported to reach the topic, or for a consumer to notice an Upset.
type Overdue struct{}

func (Producing) what() {}
func (Sent) what()      {}
func (Reported) what()  {}
func (Overdue) what()   {}

// answered returns nil once nothing that the producer was given is on its way, and otherwise what still is.
//
// A record that it counts as sent may be on its way too, since without acknowledgements the report comes first.
// Such a record is awaited in the topic until it is overdue, because the broker may have refused it unseen.
func (h History) answered(who string) error {
	began, producing := last[Producing](h, who)
	owed, ended := 0, false
	reported, arrived := map[int]int{}, map[int]int{}
	for _, e := range h[began:] {
		if record, is := e.What.(Published); is && e.Topic == h[began].Topic {
			arrived[record.Number]++
		}
		if e.Who != who {
			continue
		}
		switch what := e.What.(type) {
		case Sent:
			owed += len(what)
		case Reported:
			if owed--; what.Failure == "" {
				reported[what.Number]++
			}
		case Overdue:
			for number, times := range reported {
				arrived[number] = max(arrived[number], times)
			}
		case Stopped, Error:
			ended = true
		}
	}
	if owed > 0 && !ended && !producing.Lingers {
		return fmt.Errorf("it has had no answer for %d of its records", owed)
	}
	for number, times := range reported {
		if arrived[number] < times {
			return fmt.Errorf("it counts record %d as sent, which is not in the topic yet", number)
		}
	}
	return nil
}

// Reports lists, in order, the numbers of the records that the producer counts as sent, and as failed.
func (h History) Reports(who string) (sent, failed []int) {
	for _, r := range each[Reported](h, who) {
		if r.Failure == "" {
			sent = append(sent, r.Number)
		} else {
			failed = append(failed, r.Number)
		}
	}
	slices.Sort(sent)
	slices.Sort(failed)
	return sent, failed
}

// DeliveriesFail reports whether some delivery has failed, and every one that has with this text.
// It gives the failure that decides, or nothing when there is none.
func (h History) DeliveriesFail(who, text string) (failure string, all bool) {
	for _, r := range each[Reported](h, who) {
		if r.Failure != "" && !hasWords(r.Failure, text) {
			return r.Failure, false
		} else if r.Failure != "" {
			failure = r.Failure
		}
	}
	return failure, failure != ""
}

// Unanswered returns nil once a producer at rest has ended, or has reported on all that it was given.
// Until then a linger holds records back, and nothing can be said of them.
func (h History) Unanswered(who string) error {
	given := 0
	for _, numbers := range each[Sent](h, who) {
		given += len(numbers)
	}
	sent, failed := h.Reports(who)
	stopped, _ := last[Stopped](h, who)
	switch held := given - len(sent) - len(failed); {
	case given == 0:
		return errors.New("it was given no record")
	case held > 0 && stopped < 0:
		return fmt.Errorf("it still holds %d records", held)
	}
	return nil
}

// Stores compares what a producer was given with what its topic has taken since it began. It lists the records that
// were stored less often than they were sent, and those that were stored more often.
func (h History) Stores(who string) (lost, repeated []int) {
	began, _ := last[Producing](h, who)
	if began < 0 {
		return nil, nil
	}
	owed := map[int]int{}
	for _, e := range h[began:] {
		switch what := e.What.(type) {
		case Sent:
			for _, number := range what {
				if e.Who == who {
					owed[number]++
				}
			}
		case Published:
			if _, sent := owed[what.Number]; sent && e.Topic == h[began].Topic {
				owed[what.Number]--
			}
		}
	}
	for _, number := range slices.Sorted(maps.Keys(owed)) {
		if owed[number] > 0 {
			lost = append(lost, number)
		} else if owed[number] < 0 {
			repeated = append(repeated, number)
		}
	}
	return lost, repeated
}
