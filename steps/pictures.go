package steps

import (
	"context"

	"verifydocs/internal/model"
)

// pictures is what the report's pictures are drawn from: the topic and the consumer that steps touched last.
type pictures struct {
	topic    *topic
	consumer *actor
	timeline []model.Moment
	// handedOff says that the timeline is worth keeping.
	handedOff bool
	crash     *crash
}

// draw notes the state after a step, and writes it all to the result after the final one.
func (w *World) draw(ctx context.Context, c *call, final bool) {
	p := &w.pictures
	if c.topic != nil && c.topic.Topic != nil {
		p.topic = c.topic
	}
	if len(c.actors) == 1 && c.actor().role == aConsumer && c.actor().who != "" {
		p.consumer = c.actor()
		if p.crash == nil && !w.history().Running(p.consumer.who) {
			p.crash = w.noteCrash(ctx, p.consumer)
		}
	}
	if p.topic != nil && p.topic.OnModel() {
		moment := model.Moment{Step: c.Text, Position: -1}
		moment.Latest, _ = p.topic.Advertised()
		if p.consumer != nil {
			moment.Position = w.history().Position(p.consumer.who, 0)
		}
		if moment.Latest >= 0 { // a lookup that fails has no place on the chart
			p.timeline = append(p.timeline, moment)
		}
	}
	if final && p.crash != nil {
		w.plan.scenario.Crash = p.crash.result(w.history())
	}
	if final && p.handedOff {
		w.plan.scenario.Timeline = p.timeline
	}
	if final && p.consumer != nil {
		delivered := w.history().Delivered(p.consumer.who)
		for _, r := range delivered[:min(len(delivered), model.MaxRecords)] {
			record := model.Record{Value: r.Number, Partition: r.Partition, Offset: r.Offset}
			w.plan.scenario.Records = append(w.plan.scenario.Records, record)
		}
	}
}
