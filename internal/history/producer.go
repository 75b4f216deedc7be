package history

import (
	"cmp"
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
	topic              string
	// offers are the batches that have been seen to carry one of its records.
	offers []Offered
}

func (h History) isProducer(who string) bool { return all[Producing](h, who) != nil }

func (h History) producer(who string) producer {
	began, producing := last[Producing](h, who)
	p := producer{Producing: producing, unstored: map[int]int{}, inFlight: map[int]int{}}
	since := h[max(began, 0):]
	given := func(number int) bool { _, is := p.unstored[number]; return is }
	var stored []Record
	for _, e := range since {
		p.topic = since[0].Topic
		if ofItsTopic := e.Who == "" && e.Topic == p.topic; e.Who != who && !ofItsTopic {
			continue
		}
		switch what := e.What.(type) {
		case Published:
			if p.inFlight[what.Number]--; given(what.Number) {
				p.unstored[what.Number]--
				stored = append(stored, Record(what))
			}
		case Cut:
			for _, r := range stored {
				if what.removes(r) {
					p.unstored[r.Number]++
				}
			}
			stored = slices.DeleteFunc(stored, what.removes)
		case Offered:
			if slices.ContainsFunc(what.Numbers, given) {
				p.offers = append(p.offers, what)
			}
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

// producerRests is [History.Answered], except for a producer that is held: its topic has no leader, or it has
// asked for acks=all where too few replicas take records. It may then wait for minutes.
func (h History) producerRests(who string) error {
	p := h.producer(who)
	awaited := func(number int) bool {
		return !slices.ContainsFunc(p.reports, func(r Reported) bool { return r.Number == number })
	}
	stalled := func(o Offered) bool {
		return o.Acks < 0 && h.extent(p.topic, o.Partition).Stalled && slices.ContainsFunc(o.Numbers, awaited)
	}
	extents := h.Extents(p.topic)
	leaderless := extents != nil && !slices.ContainsFunc(extents, func(e Extent) bool { return !e.Leaderless })
	if leaderless || slices.ContainsFunc(p.offers, stalled) {
		return nil
	}
	return h.Answered(who)
}

// Acks lists what the producer's requests have asked for, each once, with -1 for all.
func (h History) Acks(who string) (all []int16) {
	for _, o := range h.producer(who).offers {
		all = append(all, o.Acks)
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Undecided returns nil once the producer has no record that may yet turn up in its topic, or go from it.
func (h History) Undecided(who string) error {
	for partition, e := range h.Extents(h.producer(who).topic) {
		if e.Leaderless {
			return because("cannot be judged", "partition %d has no leader, so nothing shows what it holds", partition)
		} else if e.Unreplicated > 0 {
			return because("cannot be judged", "the leader of partition %d has records that its followers may yet get", partition)
		}
	}
	return h.Unanswered(who)
}

// Answered returns nil once nothing that the producer was given is on its way, and otherwise what still is.
//
// A record that it counts as sent may be on its way too, since without acknowledgements the report comes first.
// Such a record is awaited in the topic until it is overdue, because the broker may have refused it unseen.
func (h History) Answered(who string) error {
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
		return it("was given no record")
	case p.given > len(p.reports) && !p.stopped:
		return it("still holds %d records", p.given-len(p.reports))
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

// Stores compares what a producer was given with what its topic has taken since it began, less any cut. It lists the
// records that were stored less often than they were sent, and those that were stored more often.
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
