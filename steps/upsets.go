package steps

import (
	"slices"
	"time"

	"verifydocs/internal/history"
)

// An upset gives a topic more partitions, or begins it again. Some clients notice that at once, some after minutes and
// some never, and nothing tells which. A consumer must notice if a later step asks what it read. Any other gets
// noticeTime, and then counts as held.
const noticeTime = 5 * time.Second

// planUpset notes the running consumers of the step's topic. A later step that asks about one takes it off the list.
func (p *plan) planUpset(c *call) {
	for _, a := range p.actors {
		if a.role == aConsumer && a.topic == c.topic && a.consumer.stop == nil {
			c.unasked, a.consumer.upsets = append(c.unasked, a), append(a.consumer.upsets, c)
		}
	}
}

// mustNotice makes the scenario wait until the consumer has noticed the upsets of its present life.
func (a *actor) mustNotice() {
	for _, upset := range a.consumer.upsets {
		upset.unasked = slices.DeleteFunc(upset.unasked, func(other *actor) bool { return other == a })
	}
}

// recordUpset starts the time in which the consumers that no step asks about may notice.
func (w *World) recordUpset(c *call) {
	for _, a := range c.unasked {
		w.session.Record(history.Event{Who: a.who, What: history.Upset{}})
		overdue := history.Event{Who: a.who, What: history.Overdue{}}
		time.AfterFunc(noticeTime, func() { w.session.Record(overdue) })
	}
}
