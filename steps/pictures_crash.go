package steps

import (
	"context"
	"slices"

	"verifydocs/internal/history"
	"verifydocs/internal/model"
)

// crash is a consumer's crash, with the commit that the broker then held.
type crash struct {
	at           int // in the history
	topic, group string
	commit       int64
}

// noteCrash asks the broker for the commit, if the step has crashed a consumer. The history may lack an automatic one.
func (w *World) noteCrash(ctx context.Context, a *actor) *crash {
	h, found := w.history(), crash{at: -1}
	for i, e := range h {
		if started, is := e.What.(history.Started); is && e.Who == a.who {
			found.topic, found.group = e.Topic, started.Group
		} else if stopped, _ := e.What.(history.Stopped); stopped.Crashed && e.Who == a.who {
			found.at = i
		}
	}
	if found.at < 0 || found.group == "" {
		return nil
	}
	err := w.within(ctx, w.timeout, func(ctx context.Context) (err error) {
		found.commit, err = a.topic.Committed(ctx, found.group, 0)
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
