package steps

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"verifydocs/internal/history"
	"verifydocs/internal/model"
)

func TestACrashTellsEachRecordsFateInItsGroup(t *testing.T) {
	var h history.History
	add := func(who string, whats ...history.What) {
		for _, what := range whats {
			h = append(h, history.Event{Who: who, Topic: "t", What: what})
		}
	}
	add("", history.Published{Number: 1}, history.Published{Number: 2, Offset: 1})
	add("a", history.Started{Group: "g", Handler: history.OwnThread},
		history.Delivered{}, history.Delivered{Offset: 1}, history.Handled{}, history.Stopped{Crashed: true})
	crashed := &crash{at: len(h) - 1, topic: "t", group: "g", commit: 1}
	add("stranger", history.Started{Group: "other"}, history.Delivered{})
	assert.False(t, crashed.result(h).Resumed)

	add("b", history.Started{Group: "g"}, history.Delivered{Offset: 1})
	both := model.Progress{Delivered: 1, Handled: 1}
	assert.Equal(t, &model.Crash{Commit: 1, Resumed: true, Records: []model.Fate{
		{Value: 1, Before: both},
		{Value: 2, Offset: 1, Before: model.Progress{Delivered: 1}, After: both},
	}}, crashed.result(h))

	add("", history.Published{Number: 3, Partition: 1})
	assert.Nil(t, crashed.result(h))
}
