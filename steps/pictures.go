package steps

import (
	"context"
	"slices"

	"verifydocs/internal/history"
	"verifydocs/internal/model"
)

// pictures is what the report's pictures are drawn from: the topic and the consumer that steps touched last.
type pictures struct {
	topic    *topic
	consumer *participant
	timeline []model.Moment
	// handedOff says that the timeline is worth keeping.
	handedOff bool
	crash     *crash
}

// noteForPictures notes the state after a step, and writes it all to the result after the final one.
func (c *call) noteForPictures(ctx context.Context, final bool) {
	p := &c.pictures
	if c.topic != nil && c.topic.Topic != nil {
		p.topic = c.topic
	}
	if len(c.subjects) == 1 && c.subjects[0].role == aConsumer && c.subjects[0].who != "" {
		p.consumer = c.subjects[0]
		if p.crash == nil && !c.history().Running(p.consumer.who) {
			p.crash = c.noteCrash(ctx, p.consumer)
		}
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
	if final && p.handedOff {
		c.scenario.Timeline = p.timeline
	}
	if final && p.consumer != nil {
		delivered := c.history().Delivered(p.consumer.who)
		for _, r := range delivered[:min(len(delivered), model.MaxRecords)] {
			record := model.Record{Value: r.Number, Partition: r.Partition, Offset: r.Offset}
			c.scenario.Records = append(c.scenario.Records, record)
		}
	}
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

// result tells each record's fate, unless the topic has too many, or more than one partition.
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
		member, ours := members[e.Who]
		if !ours {
			continue
		}
		count := func(offset int64, delivered, handled bool) {
			at := slices.IndexFunc(result.Records, func(f model.Fate) bool { return f.Offset == offset })
			if at < 0 {
				return
			}
			progress := &result.Records[at].Before
			if i > c.at {
				progress = &result.Records[at].After
			}
			if delivered {
				progress.Delivered++
			}
			if handled {
				progress.Handled++
			}
		}
		switch what := e.What.(type) {
		case history.Delivered:
			count(what.Offset, true, member.Handler == history.Instant)
		case history.Handled:
			count(what.Offset, false, true)
		case history.Started, history.Assigned:
			result.Resumed = result.Resumed || i > c.at
		}
	}
	return result
}
