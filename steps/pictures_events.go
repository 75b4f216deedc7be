package steps

import (
	"cmp"
	"slices"

	"verifydocs/internal/history"
	"verifydocs/internal/model"
)

// outcomeOf is what a consumer and its group made of a topic's records. It is nil unless a number and an offset each
// name one record, which needs one partition, no reset, and a number on every record.
func outcomeOf(h history.History, topic, who string) *model.Outcome {
	for _, e := range h {
		r, published := e.What.(history.Published)
		_, reset := e.What.(history.Reset)
		if e.Topic == topic && (reset || published && (r.Partition != 0 || r.Number < 0)) {
			return nil
		}
	}
	stretches := func(records []history.Record) (all []model.Stretch) {
		for _, r := range records {
			all = model.Extend(all, r.Number, r.Offset)
		}
		return all
	}
	f := h.Fates(who)
	return &model.Outcome{
		Settled: f.Settled, Once: stretches(f.Once), Repeated: stretches(f.Repeated), Missed: stretches(f.Missed),
		Unhandled: stretches(f.Unhandled), Skipped: stretches(f.Skipped), Pending: stretches(f.Pending),
	}
}

// eventList turns a history into the events of partition 0 of one topic.
type eventList struct {
	h      history.History
	topic  string
	events []model.Event
	// written is the index in the history up to which writes are listed.
	written int
	// position is the last that a consumer had, even if it has stopped since.
	position  int64
	delivered map[int64]bool // by offset
	inHandOff bool
}

// eventsOf lists what happened to a topic, and to a consumer and its group. starts has the events that steps noted for
// each consumer's starts, and commitsSet the places in the history at which a step set the group's commit.
func eventsOf(h history.History, topic, who string, starts map[string][]model.Event, commitsSet ...int) []model.Event {
	l := &eventList{h: h, topic: topic, position: -1, delivered: map[int64]bool{}}
	l.events = []model.Event{{Position: -1}} // the state before the first event
	group, started := h.WithMates(who), map[string]int{}
	for i, e := range h {
		if slices.Contains(commitsSet, i) {
			l.add(model.Event{Kind: model.EventCommitSet})
		}
		_, isStart := e.What.(history.Started)
		switch inGroup := slices.Contains(group, e.Who); {
		case inGroup && isStart && started[e.Who] < len(starts[e.Who]):
			l.addStart(starts[e.Who][started[e.Who]])
			started[e.Who]++
		case inGroup && len(starts[e.Who]) > 0:
			l.followConsumer(i, starts[e.Who][0].Consumer)
		case inGroup:
			l.followConsumer(i, "")
		case e.Who == "" && e.Topic == topic:
			l.followTopic(i)
		}
	}
	return l.events[1:]
}

func (l *eventList) last() *model.Event { return &l.events[len(l.events)-1] }

// add lists an event, which at first leaves all as it was.
func (l *eventList) add(e model.Event) *model.Event {
	e.Offsets, e.Position = l.last().Offsets, l.last().Position
	if l.last().Kind == model.EventFailure {
		e.Position = -1
	}
	l.events = append(l.events, e)
	return l.last()
}

// addStart lists a start. A restart takes the place of the stop with which it begins.
func (l *eventList) addStart(start model.Event) {
	if e := l.last(); start.Kind == model.EventRestart && e.Kind == model.EventStop && e.Consumer == start.Consumer {
		e.Kind, e.Client, e.Settings = start.Kind, start.Client, start.Settings
		return
	}
	l.add(start).Position = -1
}

// addMeasured lists the topic's event at index i of the history, with the offsets that were measured next.
func (l *eventList) addMeasured(kind model.EventKind, i int) {
	if kind != model.EventWrite || l.last().Kind != kind {
		l.add(model.Event{Kind: kind})
	}
	for _, e := range l.h[i:] {
		if extents, is := e.What.(history.Measured); is && e.Topic == l.topic && len(extents) > 0 {
			x := extents[0]
			l.last().Offsets = model.Offsets{Earliest: x.Earliest, Latest: x.Latest, Head: x.Head, Gap: x.Gap, GapEnd: x.GapEnd}
			return
		}
	}
}

func (l *eventList) followTopic(i int) {
	switch what := l.h[i].What.(type) {
	case history.Published:
		if what.Partition == 0 {
			l.addWrites(what.Offset + 1)
		}
	case history.Flushed:
		l.addMeasured(model.EventFlush, i)
	case history.HandedOff:
		l.addWrites(what.Head)
		e := l.add(model.Event{Kind: model.EventHandOff})
		e.Head, e.Latest, l.inHandOff = what.Head, what.Latest, true
	case history.Recovered:
		l.addMeasured(model.EventRecovery, i)
		l.inHandOff = false
	case history.Reset:
		l.addMeasured(model.EventReset, i)
		l.written, l.position, l.inHandOff = i+1, -1, false
		clear(l.delivered)
	case history.Measured:
		// A new broker may give a higher earliest offset although nothing has expired.
		if !l.inHandOff && len(what) > 0 && what[0].Earliest > l.last().Earliest {
			l.addMeasured(model.EventExpiry, i)
		}
	}
}

// addWrites lists the writes below an offset, unless that is done. It looks ahead, since a consumer may report a record
// before the topic does.
func (l *eventList) addWrites(end int64) {
	for ; l.written < len(l.h); l.written++ {
		e := l.h[l.written]
		r, published := e.What.(history.Published)
		_, reset := e.What.(history.Reset)
		switch {
		case e.Topic != l.topic:
		case reset || published && r.Partition == 0 && r.Offset >= end:
			return
		case published && r.Partition == 0:
			l.addMeasured(model.EventWrite, l.written)
			l.last().Written = model.Extend(l.last().Written, r.Number, r.Offset)
		}
	}
}

// followConsumer follows the event at index i of the history, of the consumer that the scenario gave this name.
func (l *eventList) followConsumer(i int, name string) {
	switch what := l.h[i].What.(type) {
	case history.Delivered:
		if what.Partition != 0 || what.Control {
			return
		}
		l.addWrites(what.Offset + 1)
		list := &l.last().Delivered
		if l.delivered[what.Offset] {
			list = &l.last().Redelivered
		}
		*list, l.delivered[what.Offset] = model.Extend(*list, what.Number, what.Offset), true
	case history.Position:
		if what.Partition != 0 {
			return
		}
		// A restart at the commit may lie before an ACK that the position had passed. No record comes again of that.
		between := func(r history.Record) bool {
			return r.Partition == 0 && !r.Control && what.Offset <= r.Offset && r.Offset < l.position
		}
		if e := l.last(); what.Offset < l.position && slices.ContainsFunc(l.h.Published(l.topic), between) {
			e.Back = new(min(what.Offset, *cmp.Or(e.Back, &what.Offset)))
		}
		l.position, l.last().Position = what.Offset, what.Offset
	case history.Stopped:
		if what.Crashed {
			l.add(model.Event{Kind: model.EventCrash, Consumer: name}).Position = -1
		} else if !l.failed() {
			l.add(model.Event{Kind: model.EventStop, Consumer: name}).Position = -1
		}
	case history.Error:
		kind := model.EventFailure
		if what.ReadsOn && !slices.Contains(what.Abandons, 0) {
			kind = model.EventError
		}
		if l.last().Kind != kind && !l.failed() {
			l.add(model.Event{Kind: kind, Error: expectedOf(l.h[i:])})
		}
	}
}

// failed reports whether the consumer has failed since its last start.
func (l *eventList) failed() bool {
	for _, e := range slices.Backward(l.events) {
		if e.Kind == model.EventFailure || e.Client != "" {
			return e.Kind == model.EventFailure
		}
	}
	return false
}

// expectedOf gives the text that a step expected of the error with which a history begins.
func expectedOf(h history.History) string {
	for _, e := range h {
		if text, is := e.What.(history.Expected); is && e.Who == h[0].Who && h[0].What.(history.Error).Says(string(text)) {
			return string(text)
		}
	}
	return ""
}
