package steps

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"verifydocs/internal/history"
)

// A step first waits until the scenario is at rest, so that no verdict depends on how fast its clients are. Every step
// waits for the producers. These are the sorts of step that do not wait for everyone else.
const (
	// anAddition adds to a topic. After a disturbance it must not wait, since a consumer may be unable to rest until
	// the records are there, as after a reset.
	anAddition = skipsConsumers | skipsPrograms
	// anAction sets something going, which may be what a started program is waiting for.
	anAction = skipsPrograms
	// aTopicView looks at what a topic holds, which no consumer changes.
	aTopicView = skipsConsumers
	// aResult looks only at what an earlier step has left in the history.
	aResult = skipsConsumers | skipsPrograms
)

func (c *call) waitsForConsumers() bool {
	if c.traits&anAddition == aTopicView {
		return c.topic.HandOffDue() // then a consumer's fetch does change the topic
	}
	return !c.is(skipsConsumers) || c.publishesAfterRest()
}

// publishesAfterRest reports whether the step publishes, and only other such steps have come since the consumers were
// at rest. It must then wait for them, or luck would decide whether its records share a poll with the earlier ones.
func (c *call) publishesAfterRest() bool {
	if !c.is(publishes) || c.index == 0 {
		return false
	}
	before := c.calls[c.index-1]
	started := before.is(starts) && before.subjects[0].role == aConsumer
	looked := before.is(asserts) && !before.is(skipsConsumers) && !before.awaitsProgram()
	return started || looked || before.publishesAfterRest()
}

// awaitsProgram reports whether the step waits for a program to come to some point.
func (c *call) awaitsProgram() bool {
	return c.point != nil && len(c.subjects) > 0 && c.subjects[0].role == aProgram
}

// awaitRest is the one wait that comes before a step. Where the step names a point, such as an error or a line of
// output, it also waits until that has come or can come no more.
func (c *call) awaitRest(ctx context.Context) error {
	var who []string
	for _, p := range c.participants {
		if p.who != "" && (p.role == aProducer || p.role == aConsumer && c.waitsForConsumers()) {
			who = append(who, p.who)
		}
	}
	if c.awaitsProgram() {
		return c.awaitProgram(ctx, who)
	}
	if who == nil {
		return nil
	}
	return c.session.Settle(ctx, func(h history.History) error {
		if err := h.AtRest(who...); err != nil || c.point == nil {
			return err
		}
		if reason := c.point(h); reason != nil {
			return &history.NotAtRest{Who: c.subjects[0].who, Label: c.subjects[0].label, Reason: reason}
		}
		return nil
	})
}

func (c *call) awaitProgram(ctx context.Context, clients []string) error {
	x := &c.subjects[0].program
	if c.is(countsRecords) { // its point depends on what the topic holds
		rests := func(h history.History) error { return h.AtRest(clients...) }
		if err := cmp.Or(c.session.Settle(ctx, rests), x.reads().Measure(ctx)); err != nil {
			return err
		}
	}
	err := x.Until(ctx, func(h history.History) bool { return c.point(h) == nil })
	if err == nil {
		return nil
	}
	if lacking := c.point(c.history()); c.is(countsRecords) && lacking != nil {
		err = fmt.Errorf("%w: %w", lacking, err)
	}
	lines, _ := c.printed(c.history())
	return fmt.Errorf("printed %s, then: %w", show(lines), err)
}

// ask notes that the step asks what these consumers have read or hold.
func (c *call) ask(consumers ...*participant) {
	c.traits |= asksConsumers
	c.readers = consumers
}

// readsLater reports whether a later step, before the consumer's next start, needs it to have read all that it can.
func (c *call) readsLater(p *participant) bool {
	needs := func(next *call) bool { return slices.Contains(next.readers, p.planned) }
	return slices.ContainsFunc(c.untilRestart(p), needs)
}

// noticeTime is how long a consumer gets to notice a change to its topic, if no later step depends on that.
const noticeTime = 5 * time.Second

// recordTopicChange follows a step that gives its topic more partitions, or begins it again. Some clients notice that
// at once, some after minutes and some never, and nothing tells which. A consumer must notice if a later step asks
// what it read, or expects its error. Any other gets noticeTime, and then counts as held.
func (c *call) recordTopicChange() {
	for _, p := range c.withRole(aConsumer) {
		mustNotice := c.readsLater(p) || slices.ContainsFunc(c.untilRestart(p), about(p.planned, expectsError))
		if p.topic == c.topic && !p.ended && !mustNotice {
			c.record(p, history.TopicChanged{})
			overdue := history.Event{Who: p.who, What: history.Overdue{}}
			time.AfterFunc(noticeTime, func() { c.session.Record(overdue) })
		}
	}
}

// checkPrograms refuses the first step that needs the scenario at rest while a started program may still be busy.
// Nothing shows when a program has caught up, so an earlier step must have waited for its output, its error or its end.
func (w *world) checkPrograms() {
	// busySince has, for each program that may still be busy, the step that set it going.
	busySince, running := map[*participant]*call{}, map[*participant]bool{}
	programs := w.withRole(aProgram)
	for _, c := range w.calls {
		waits := !c.is(skipsPrograms)
		if c.awaitsProgram() && !c.is(expectsSilence) {
			delete(busySince, c.subjects[0])
			// What a program printed while it ran to its end may depend on another, whose point can follow at once.
			waits = !c.subjects[0].program.polls && (c.isLast() || !c.later()[0].awaitsProgram())
		}
		for _, p := range programs {
			switch {
			case busySince[p] != nil && waits:
				c.report(stillBusy(p, busySince[p]))
				return
			case !p.program.polls:
			case about(p, starts)(c):
				busySince[p], running[p] = c, true
			case about(p, ends|expectsError)(c):
				running[p] = false
			case running[p] && c.is(publishes) && p.group != "" && slices.Contains(p.program.topics, c.topic):
				busySince[p] = cmp.Or(busySince[p], c) // new records set a program in a group going again
			}
		}
	}
	for _, p := range programs {
		if c := busySince[p]; c != nil && c.is(starts) && p.program.block != nil {
			c.report(fmt.Errorf(`no step says what %s does: follow this one with "it prints"`, p.label))
		}
	}
}

func stillBusy(p *participant, since *call) error {
	return fmt.Errorf(`%s may be anywhere after line %d, so timing would decide this step: `+
		`first expect a line of its output with "it prints", or let it "run" to its end`, p.label, since.step.Line)
}
