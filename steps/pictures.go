package steps

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"verifydocs/internal/history"
	"verifydocs/internal/model"
	"verifydocs/testenv"
)

// pictures collects the data for the report's diagrams.
type pictures struct {
	// topic and consumer are those that steps touched last.
	topic    *topic
	consumer *participant
	// subject is the consumer to draw: the first that crashed, or else the last that a step judged of those that met a
	// hand-off.
	subject *participant
	met     []*participant
	// starts has each start and restart of a consumer, by its name in the history.
	starts   map[string][]model.Event
	timeline []model.Moment
	// handOffs has each hand-off of a topic, by its name. Only with one does the report show the timeline.
	handOffs map[string][]model.Replicas
	// commitsSet has the length of the history whenever a step set a commit, by the scenario's name for the group.
	commitsSet map[string][]int
	crash      *crash
}

// noteForPictures notes the state after a step, and writes it all to the result after the final one.
func (c *call) noteForPictures(ctx context.Context, final bool) {
	p := &c.pictures
	if c.topic != nil && c.topic.Topic != nil {
		p.topic = c.topic
	}
	if len(c.subjects) == 1 && c.subjects[0].role == aConsumer && c.subjects[0].who != "" {
		p.consumer = c.subjects[0]
		if c.is(starts) {
			c.noteStart(p.consumer)
		}
		if p.crash == nil && !c.history().Running(p.consumer.who) {
			if p.crash = c.noteCrash(ctx, p.consumer); p.crash != nil {
				p.subject = p.consumer
			}
		}
		if p.crash == nil && c.is(asserts) && slices.Contains(p.met, p.consumer) {
			p.subject = p.consumer
		}
	}
	if p.subject == nil && p.consumer != nil && p.handOffs[p.consumer.topic.Name] != nil {
		p.subject = p.consumer
	}
	if p.topic != nil && p.topic.OnModel() {
		moment := model.Moment{Step: c.step.Text, Kind: c.step.Kind, Position: -1}
		moment.Latest, _ = p.topic.Advertised()
		if p.consumer != nil {
			moment.Position = c.history().Position(p.consumer.who, 0)
		}
		if moment.Latest >= 0 { // a lookup that fails has no place on the chart
			p.timeline = append(p.timeline, moment)
		}
	}
	if final && p.crash != nil {
		c.scenario.Crash = p.crash.result(c.history())
	}
	if final && p.handOffs != nil {
		c.scenario.Timeline = p.timeline
	}
	if final && p.subject != nil {
		h, topic := c.history(), p.subject.topic.Name
		c.scenario.Events = eventsOf(h, topic, p.subject.who, p.starts, p.commitsSet[p.subject.group]...)
		left := p.handOffs[topic]
		for i, e := range c.scenario.Events {
			if e.Kind == model.EventHandOff && len(left) > 0 {
				c.scenario.Events[i].Replicas, left = left[0], left[1:]
			}
		}
		if c.scenario.Outcome = outcomeOf(h, topic, p.subject.who); c.scenario.Outcome != nil {
			asks := func(step model.Step) bool { return step.Argument("verb") == "skips" }
			c.scenario.Outcome.AskedSkips = slices.ContainsFunc(c.scenario.Steps, asks)
		}
	}
	if final && p.consumer != nil {
		delivered := c.history().Delivered(p.consumer.who)
		for _, r := range delivered[:min(len(delivered), model.MaxRecords)] {
			record := model.Record{Value: r.Number, Partition: r.Partition, Offset: r.Offset}
			c.scenario.Records = append(c.scenario.Records, record)
		}
	}
}

// noteHandOff notes how a topic is handed off, and which consumers have read it so far.
func (c *call) noteHandOff(t *topic, how testenv.HandOffOptions) {
	var replicas model.Replicas
	switch {
	case how.Unlisted:
		replicas = model.ReplicaUnlisted
	case how.Routing == testenv.AtRandom:
		replicas = model.ReplicasAtRandom
	case how.Routing == testenv.InTurn:
		replicas = model.ReplicasDisagree
	}
	p := &c.pictures
	p.handOffs = merged(p.handOffs, map[string][]model.Replicas{t.Name: append(p.handOffs[t.Name], replicas)})
	for _, consumer := range c.withRole(aConsumer) {
		if consumer.topic == t && consumer.who != "" {
			p.met, p.subject = append(p.met, consumer), cmp.Or(p.subject, consumer)
		}
	}
}

// noteCommitSet notes that the step sets a group's commit from outside.
func (c *call) noteCommitSet(group string) {
	p := &c.pictures
	p.commitsSet = merged(p.commitsSet, map[string][]int{group: append(p.commitsSet[group], len(c.history()))})
}

// noteStart notes the client and the settings with which the step has started a consumer, as the scenario wrote them.
func (c *call) noteStart(p *participant) {
	earlier := c.pictures.starts[p.who]
	start := model.Event{
		Kind: model.EventStart, Consumer: p.name, Client: p.consumer.spec.Client.Word, Settings: map[string]string{},
	}
	if earlier != nil {
		start.Kind = model.EventRestart
	}
	inForce := map[string]string{}
	for _, e := range earlier {
		maps.Copy(inForce, e.Settings)
	}
	for name, value := range p.consumer.spec.Settings {
		value = c.session.Redact(value)
		if before, was := inForce[name]; !was || before != value {
			start.Settings[name] = value
		}
	}
	c.pictures.starts = merged(c.pictures.starts, map[string][]model.Event{p.who: append(earlier, start)})
}

// crash is a consumer's crash, with the commit that the broker then held.
type crash struct {
	at           int // in the history
	topic, group string
	commit       int64
}

// noteCrash asks the broker for the commit, if the step has crashed a consumer. The history may lack an automatic one.
func (w *world) noteCrash(ctx context.Context, p *participant) *crash {
	h, found := w.history(), crash{at: -1}
	for i, e := range h {
		if started, is := e.What.(history.Started); is && e.Who == p.who {
			found.topic, found.group = e.Topic, started.Group
		} else if stopped, _ := e.What.(history.Stopped); stopped.Crashed && e.Who == p.who {
			found.at = i
		}
	}
	if found.at < 0 || found.group == "" {
		return nil
	}
	err := w.within(ctx, w.timeout, func(ctx context.Context) (err error) {
		found.commit, err = p.topic.Committed(ctx, found.group, 0)
		return err
	})
	if err != nil {
		return nil
	}
	return &found
}

// result counts how often the group delivered and handled each record, before the crash and after. It returns nil if
// the topic has too many records to draw, or has them in more than one partition.
func (c *crash) result(h history.History) *model.Crash {
	result := &model.Crash{Commit: c.commit}
	for _, r := range h.Published(c.topic) {
		if r.Partition != 0 || len(result.Records) == model.MaxRecords {
			return nil
		} else if !r.Control {
			result.Records = append(result.Records, model.Fate{Value: r.Number, Offset: r.Offset})
		}
	}
	members := map[string]history.Started{}
	for i, e := range h {
		if started, is := e.What.(history.Started); is && e.Topic == c.topic && started.Group == c.group {
			members[e.Who] = started
		}
		member, inGroup := members[e.Who]
		if !inGroup {
			continue
		}
		switch what := e.What.(type) {
		case history.Delivered:
			progress := progressOf(result.Records, what.Offset, i > c.at)
			if progress.Delivered++; member.Handler == history.Instant {
				progress.Handled++
			}
		case history.Handled:
			progressOf(result.Records, what.Offset, i > c.at).Handled++
		case history.Started, history.Assigned:
			result.Resumed = result.Resumed || i > c.at
		}
	}
	return result
}

// progressOf finds the counts of the record at an offset. Any other offset, such as a marker's, gets spare ones.
func progressOf(fates []model.Fate, offset int64, afterCrash bool) *model.Progress {
	switch i := slices.IndexFunc(fates, func(f model.Fate) bool { return f.Offset == offset }); {
	case i < 0:
		return &model.Progress{}
	case afterCrash:
		return &fates[i].After
	default:
		return &fates[i].Before
	}
}
