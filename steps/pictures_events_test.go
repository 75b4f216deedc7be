package steps

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"verifydocs/internal/history"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

func eventsBy(who string, whats ...history.What) (h history.History) {
	for _, what := range whats {
		h = append(h, history.Event{Who: who, Topic: "t", What: what})
	}
	return h
}

func TestEventsKeepTheOrderOfCauseAndEffect(t *testing.T) {
	one, two := history.Record{Number: 1, Offset: 99}, history.Record{Number: 2, Offset: 199}
	ends := func(head int64) history.Measured { return history.Measured{{Head: head, Latest: head}} }
	failure := history.Error{Kind: history.Own, Text: "the offset fell a lot"}
	var h history.History
	for _, part := range []history.History{
		eventsBy("", history.Published(one), ends(100), history.Flushed{}, ends(100)),
		eventsBy("a", history.Started{}, history.Delivered(one), history.Position{Offset: 100}),
		eventsBy("stranger", history.Started{}, history.Delivered(one), failure),
		// The consumer reports a record before the topic does.
		eventsBy("a", history.Delivered(two), history.Position{Offset: 200}),
		eventsBy("", history.Published(two), ends(200), history.HandedOff{Head: 200, Latest: 100}),
		eventsBy("a", failure, failure, history.Expected("offset fell")),
		eventsBy("", history.Recovered{}, ends(200)),
		eventsBy("a", history.Stopped{}, history.Started{}, history.Position{Offset: 100}),
		eventsBy("a", history.Delivered(two), history.Position{Offset: 200}),
	} {
		h = append(h, part...)
	}
	starts := map[string][]model.Event{"a": {{Kind: model.EventStart, Client: "Java"}, {Kind: model.EventRestart, Client: "Java"}}}
	first, second := model.Extend(nil, 1, 99), model.Extend(nil, 2, 199)
	low, high := model.Offsets{Latest: 100, Head: 100}, model.Offsets{Latest: 200, Head: 200}
	fallen := model.Offsets{Latest: 100, Head: 200}
	assert.Equal(t, []model.Event{
		{Kind: model.EventWrite, Written: first, Offsets: low, Position: -1},
		{Kind: model.EventFlush, Offsets: low, Position: -1},
		{Kind: model.EventStart, Client: "Java", Offsets: low, Position: 100, Delivered: first},
		{Kind: model.EventWrite, Written: second, Offsets: high, Position: 200, Delivered: second},
		{Kind: model.EventHandOff, Offsets: fallen, Position: 200},
		{Kind: model.EventFailure, Error: "offset fell", Offsets: fallen, Position: 200},
		{Kind: model.EventRecovery, Offsets: high, Position: -1},
		{Kind: model.EventRestart, Client: "Java", Offsets: high, Position: 200, Back: new(int64(100)), Redelivered: second},
	}, eventsOf(h, "t", "a", starts))
	assert.Equal(t, &model.Outcome{Settled: true, Once: first, Repeated: second}, outcomeOf(h, "t", "a"))

	for _, unclear := range []history.What{history.Reset{}, history.Published{Partition: 1}, history.Published{Number: -1}} {
		assert.Nil(t, outcomeOf(append(h, eventsBy("", unclear)...), "t", "a"), "%#v", unclear)
	}
}

func TestAPositionMovesBackOnlyPastARecord(t *testing.T) {
	one := history.Record{Number: 1, Offset: 99}
	h := slices.Concat(eventsBy("", history.Published(one)),
		eventsBy("a", history.Delivered(one), history.Position{Offset: 172}, history.Position{Offset: 100}))
	assert.Nil(t, eventsOf(h, "t", "a", nil)[0].Back, "only an ACK lies between")
	assert.Equal(t, new(int64(99)), eventsOf(append(h, eventsBy("a", history.Position{Offset: 99})...), "t", "a", nil)[0].Back)
}

func TestARestartReplacesOnlyItsOwnStop(t *testing.T) {
	joins := history.Started{Group: "g"}
	h := slices.Concat(eventsBy("a", joins, history.Stopped{}), eventsBy("b", joins, history.Stopped{}), eventsBy("a", joins))
	events := eventsOf(h, "t", "a", map[string][]model.Event{
		"a": {{Kind: model.EventStart, Consumer: "a"}, {Kind: model.EventRestart, Consumer: "a"}},
		"b": {{Kind: model.EventStart, Consumer: "b"}},
	})
	assert.Equal(t, []string{"start a", "stop a", "start b", "stop b", "restart a"},
		lists.Map(events, func(e model.Event) string { return string(e.Kind) + " " + e.Consumer }))
}

func TestAMovedCommitIsAnEvent(t *testing.T) {
	h := eventsBy("a", history.Started{}, history.Stopped{}, history.Started{})
	events := eventsOf(h, "t", "a", map[string][]model.Event{"a": {{Kind: model.EventStart}, {Kind: model.EventRestart}}}, 2)
	assert.Equal(t, []model.EventKind{model.EventStart, model.EventStop, model.EventCommitSet, model.EventRestart},
		lists.Map(events, func(e model.Event) model.EventKind { return e.Kind }))
}
