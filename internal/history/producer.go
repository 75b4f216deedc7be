package history

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
)

// producer is the state that a producer has come to.
type producer struct {
	Producing
	// given counts the records that it was given.
	given   int
	reports []Reported
	// unstored has, for each record number, the times that it was given less the times that the topic has since stored
	// it. inFlight has the times that it was reported as sent less the times that it was stored.
	unstored, inFlight map[int]int
	stopped, failed    bool
}

func (h History) isProducer(who string) bool { return all[Producing](h, who) != nil }

func (h History) producer(who string) producer {
	began, producing := last[Producing](h, who)
	p := producer{Producing: producing, unstored: map[int]int{}, inFlight: map[int]int{}}
	since := h[max(began, 0):]
	for _, e := range since {
		if r, is := e.What.(Published); is && e.Topic == since[0].Topic {
			p.inFlight[r.Number]--
			if _, given := p.unstored[r.Number]; given {
				p.unstored[r.Number]--
			}
		}
		if e.Who != who {
			continue
		}
		switch what := e.What.(type) {
		case Sent:
			p.given += len(what)
			for _, number := range what {
				p.unstored[number]++
			}
		case Reported:
			if p.reports = append(p.reports, what); what.Failure == "" {
				p.inFlight[what.Number]++
			}
		case Overdue:
			maps.DeleteFunc(p.inFlight, func(_, times int) bool { return times > 0 })
		case Stopped:
			p.stopped = true
		case Error:
			p.failed = true
		}
	}
	return p
}

// answered returns nil once nothing that the producer was given is on its way, and otherwise what still is.
//
// A record that it counts as sent may be on its way too, since without acknowledgements the report comes first.
// Such a record is awaited in the topic until it is overdue, because the broker may have refused it unseen.
func (h History) answered(who string) error {
	p := h.producer(who)
	if open := p.given - len(p.reports); open > 0 && !p.stopped && !p.failed && !p.Lingers {
		return fmt.Errorf("it has had no answer for %d of its records", open)
	}
	for number, times := range p.inFlight {
		if times > 0 {
			return fmt.Errorf("it counts record %d as sent, which is not in the topic yet", number)
		}
	}
	return nil
}

// Unanswered returns nil once a producer at rest has ended, or has reported on all that it was given.
// Until then a linger holds records back, and nothing can be said of them.
func (h History) Unanswered(who string) error {
	switch p := h.producer(who); {
	case p.given == 0:
		return errors.New("it was given no record")
	case p.given > len(p.reports) && !p.stopped:
		return fmt.Errorf("it still holds %d records", p.given-len(p.reports))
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
		if r.Failure != "" && !HasWords(r.Failure, text) {
			return r.Failure, false
		}
		failure = cmp.Or(r.Failure, failure)
	}
	return failure, failure != ""
}

// Stores compares what a producer was given with what its topic has taken since it began. It lists the records that
// were stored less often than they were sent, and those that were stored more often.
func (h History) Stores(who string) (lost, repeated []int) {
	unstored := h.producer(who).unstored
	for _, number := range slices.Sorted(maps.Keys(unstored)) {
		if unstored[number] > 0 {
			lost = append(lost, number)
		} else if unstored[number] < 0 {
			repeated = append(repeated, number)
		}
	}
	return lost, repeated
}
