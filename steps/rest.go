package steps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"verifydocs/internal/history"
)

// A step first waits until the scenario is at rest, so that no verdict depends on how fast its clients are. Every step
// waits for the producers. These are the roles that some steps do not wait for.
var (
	// anAddition adds to a topic. After a disturbance it must not wait, since a consumer may be unable to rest until
	// the records are there, as after a reset.
	anAddition = []role{aConsumer, aProgram}
	// anAction sets something going, which may be what a started program is waiting for.
	anAction = []role{aProgram}
	// aTopicView looks at what a topic holds, which no consumer changes.
	aTopicView = []role{aConsumer}
	// aResult looks only at what an earlier step has left in the history.
	aResult = []role{aConsumer, aProgram}
)

func (c *call) waitsFor(r role) bool {
	switch {
	case r != aConsumer:
	case c.undisturbed: // records that came in one poll or batch with the earlier ones would do so by luck
		return true
	case slices.Equal(c.phrase.ignores, aTopicView) && c.topic != nil && c.topic.Topic != nil:
		return c.topic.HandOffDue() // then a consumer's fetch does change the topic
	}
	return !slices.Contains(c.phrase.ignores, r)
}

// planPublishingRest notes whether a step that publishes follows one after which the consumers were at rest,
// with nothing between but other such steps.
func (p *plan) planPublishingRest(c *call) {
	if !c.phrase.publishes || c.index == 0 {
		return
	}
	before := p.calls[c.index-1]
	started := before.phrase.settings && len(before.actors) == 1 && before.actor().role == aConsumer
	looked := before.asserts() && before.waitsFor(aConsumer) && !before.namesPoint()
	c.undisturbed = before.undisturbed || started || looked
}

// awaitRest is the one wait that comes before a step. Where the step names a point, such as an error or a line of
// output, it also waits until that has come or can come no more.
func (w *World) awaitRest(ctx context.Context, c *call) error {
	var who []string
	for _, a := range w.plan.actors {
		if a.who != "" && (a.role == aConsumer || a.role == aProducer) && c.waitsFor(a.role) {
			who = append(who, a.who)
		}
	}
	if c.namesPoint() {
		x := c.actor().program
		if c.phrase.countsRecords { // its point depends on what the topic holds
			rests := func(h history.History) error { return h.AtRest(who...) }
			if err := cmp.Or(w.session.Settle(ctx, rests), x.reads().Measure(ctx)); err != nil {
				return err
			}
		}
		if err := x.Until(ctx, func(h history.History) bool { return c.phrase.point(w, c, h) == nil }); err != nil {
			lines, _ := c.printed(w.history())
			if lacking := c.phrase.point(w, c, w.history()); c.phrase.countsRecords && lacking != nil {
				err = fmt.Errorf("%w: %w", lacking, err)
			}
			return fmt.Errorf("printed %s, then: %w", show(lines), err)
		}
		return nil
	}
	if who == nil {
		return nil
	}
	return w.session.Settle(ctx, func(h history.History) error {
		if err := h.AtRest(who...); err != nil || c.phrase.point == nil {
			return err
		}
		if reason := c.phrase.point(w, c, h); reason != nil {
			return &history.Unrest{Who: c.actor().who, Reason: reason}
		}
		return nil
	})
}

// namesPoint reports whether the step waits for a program to come to some point.
func (c *call) namesPoint() bool {
	return c.phrase.point != nil && len(c.actors) > 0 && c.actor().role == aProgram
}

// restless is the actor that was not at rest at the deadline, or nil.
func (w *World) restless(err error) *actor {
	unrest, is := errors.AsType[*history.Unrest](err)
	i := slices.IndexFunc(w.plan.actors, func(a *actor) bool { return is && a.who == unrest.Who })
	if i < 0 {
		return nil
	}
	return w.plan.actors[i]
}

// checkPrograms finds the first step that needs the scenario at rest while a started program may be anywhere.
// Nothing marks when a program has done all that it is going to, so the scenario must name a point that it has come to.
func (p *plan) checkPrograms() {
	// since has, for each program that may be anywhere, the step that set it going.
	since, running := map[*actor]*call{}, map[*actor]bool{}
	for i, c := range p.calls {
		waits := c.waitsFor(aProgram)
		if c.namesPoint() && !c.silent {
			delete(since, c.actor())
			// What a program printed while it ran to its end may depend on another, whose point can follow at once.
			waits = !c.actor().program.polls && (i+1 == len(p.calls) || !p.calls[i+1].namesPoint())
		}
		for _, a := range p.actors {
			if since[a] != nil && waits {
				p.note(c, unplaced(a, since[a]))
				return
			}
			switch own := slices.Contains(c.actors, a); {
			case a.program == nil || !a.program.polls:
			case own && c.phrase.startsProgram:
				since[a], running[a] = c, true
			case own && c.has("verb"), own && c.has("text"), own && c.has("outcome"):
				running[a] = false
			case running[a] && c.phrase.publishes && p.consumes(a, c.topic):
				since[a] = cmp.Or(since[a], c)
			}
		}
	}
	for _, a := range p.actors {
		if since[a] != nil && since[a].phrase.startsProgram && a.program.block != nil {
			p.note(since[a], fmt.Errorf(`no step says what %s does: follow this one with "it prints"`, a.label))
		}
	}
}

// consumes reports whether the program reads the topic in a group, so that new records set it going again.
func (p *plan) consumes(a *actor, t *topic) bool {
	return a.program.group != "" && slices.Contains(a.program.topics, t)
}

func unplaced(a *actor, since *call) error {
	return fmt.Errorf(`%s may be anywhere after line %d, so timing would decide this step: `+
		`first expect a line of its output with "it prints", or let it "run" to its end`, a.label, since.Line)
}
