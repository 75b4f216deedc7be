package steps

import (
	"fmt"
	"slices"
)

// planSubject makes the step be about all that its subject stands for.
func (p *plan) planSubject(c *call) error {
	if c.has("ofGroup") {
		return p.gather(c)
	}
	a := c.actor()
	if a.role == aConsumer {
		p.asksConsumers(c)
		return nil
	}
	// Such a step would pass for a helper that only feeds the topic, whatever became of the consumer.
	helps := a.role == aProducer || a.role == aProgram && c.has("negation")
	runs := func(o *actor) bool { return o.role == aConsumer && o.consumer.stop == nil }
	if i := slices.IndexFunc(p.actors, runs); i >= 0 && helps && !c.has("who") && !c.has("noun") {
		return fmt.Errorf(`"it" could be %s or %s: write "the consumer", "the producer", "the example" or a name`,
			p.actors[i].label, a.label)
	}
	return nil
}

func planOutcome(p *plan, c *call) error {
	if err := p.planSubject(c); err != nil {
		return err
	}
	for _, a := range c.actors {
		a.counted, a.notesCommits = true, a.notesCommits || c.has("commit") || c.arg("count") == "loses"
	}
	switch a := c.actor(); {
	case c.has("commit") && a.group() == "" && (a.consumer == nil || !a.consumer.spec.NeedsGroup()):
		return fmt.Errorf("%s is in no group, so it has no commit: say at which record it resumes", a.label)
	case a.role == aProducer && p.rival(a) != nil:
		return fmt.Errorf("line %d publishes the same numbers as %s, so the topic cannot show whose it stored: "+
			"use other numbers, or ask before that line", p.rival(a).Line, a.label)
	case a.role != aProgram:
	case a.program.reads() == nil && a.program.Language != "":
		return fmt.Errorf("%s reads no topic: its code needs {topic}", a.label)
	case a.program.polls && a.program.ended && c.has("count") && (c.arg("count") == "loses" || c.numbers() == nil):
		return fmt.Errorf("%s has been ended, so it cannot show that: restart it first", a.label)
	case a.program.polls && !a.program.ended && !c.has("count") && c.arg("numbers") == "nothing":
		return errSilence
	}
	if c.has("numbers") {
		return c.checkNumbers()
	}
	return nil
}

// rival is a step by which someone else has published one of the producer's numbers since it began, or nil.
func (p *plan) rival(producer *actor) *call {
	own, began := map[int]bool{}, len(p.calls)
	var others []*call
	for _, c := range p.calls {
		switch {
		case !c.phrase.publishes || !c.has("numbers") || c.topic != producer.topic:
		case slices.Contains(c.actors, producer):
			began = min(began, c.index)
			for _, n := range c.numbers() {
				own[n] = true
			}
		case c.index > began:
			others = append(others, c)
		}
	}
	for _, c := range others {
		if slices.ContainsFunc(c.numbers(), func(n int) bool { return own[n] }) {
			return c
		}
	}
	return nil
}

// group is the scenario's name for the group of a consumer or a program, or empty.
func (a *actor) group() string {
	if a.role == aProgram {
		return a.program.group
	}
	return a.consumer.spec.InGroup()
}

// reads is the topic whose record numbers a program prints: the first that its code names, or nil.
func (x *program) reads() *topic {
	if len(x.topics) == 0 {
		return nil
	}
	return x.topics[0]
}

func planNoFailure(p *plan, c *call) error {
	if err := p.planSubject(c); err != nil {
		return err
	}
	c.silent = true
	a := c.actor()
	if a.program == nil || !a.program.polls {
		return nil
	}
	// A program that still runs may yet fail at the last action, unless a later step has seen it get past that.
	for _, earlier := range slices.Backward(p.calls) {
		own := slices.Contains(earlier.actors, a)
		switch {
		case own && (earlier.namesPoint() && !earlier.silent || earlier.has("verb") && !earlier.phrase.startsProgram):
			return nil
		case earlier.phrase.spoil == nil:
			return unplaced(a, earlier)
		}
	}
	return nil
}
