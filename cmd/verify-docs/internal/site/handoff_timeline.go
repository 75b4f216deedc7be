package site

import "verifydocs/internal/model"

// events are those of the scenario. Results that were stored without any may have a timeline.
func (e evidence) events() []model.Event {
	if e.Events != nil {
		return e.Events
	}
	return eventsOf(e.Timeline)
}

// stepEvents are the events that leave no trace in the offsets, so that only the kind of the step reveals them.
var stepEvents = map[model.StepKind]model.EventKind{
	model.StepFlushes: model.EventFlush, model.StepRecovers: model.EventRecovery,
	model.StepRestarts: model.EventRestart, model.StepFails: model.EventFailure,
}

// eventsOf gives the events that a timeline shows. It has no records and no settings, and so gives no outcome.
func eventsOf(timeline []model.Moment) (events []model.Event) {
	before, position, failed := model.Event{}, int64(-1), false
	for _, m := range timeline {
		now := model.Event{Kind: stepEvents[m.Kind], Position: m.Position}
		now.Latest, now.Head = m.Latest, max(m.Latest, before.Head)
		switch {
		case now.Latest < before.Latest:
			now.Kind = model.EventHandOff
		case now.Kind != "":
		case now.Position >= 0 && position < 0:
			now.Kind = model.EventStart
		case now.Latest > before.Latest && before.Latest < before.Head && m.Kind != model.StepPublishes:
			now.Kind = model.EventRecovery
		case now.Latest > before.Latest:
			now.Kind = model.EventWrite
		}
		if failed = failed && now.Kind != model.EventRestart; failed {
			now.Position = -1
		}
		failed = failed || now.Kind == model.EventFailure
		if before = now; now.Kind != "" {
			events = append(events, now)
		}
		if n := len(events) - 1; n >= 0 && now.Position >= 0 {
			if now.Position < position {
				events[n].Back = &now.Position
			}
			position, events[n].Position = now.Position, now.Position
		}
	}
	return events
}
