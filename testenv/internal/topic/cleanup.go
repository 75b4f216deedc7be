package topic

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"verifydocs/testenv/internal/broker"
)

// The broker does not say when it has looked at a topic, and a look may rightly remove nothing. So the waits
// in this file watch a decoy: a topic of our own, from which each look must remove something.

// AwaitRetention returns once the broker has made a whole retention check that began after the call.
func (t *Topic) AwaitRetention(ctx context.Context) error {
	if t.log == nil {
		return errNotKafka
	}
	if err := t.Scene.Kafka.RequireOften(ctx, broker.RetentionCheck); err != nil {
		return err
	}
	decoy, err := Kafka(ctx, t.Scene, 1, map[string]string{
		"cleanup.policy": "delete", "retention.ms": "1", "message.timestamp.type": "CreateTime",
	})
	if err != nil {
		return err
	}
	// A check takes the topics in any order. The first may have passed ours already, and only the third
	// shows that the second is over.
	for range 3 {
		record := &kgo.Record{}
		if err := decoy.produce(ctx, Publishing{Timestamp: time.Now().Add(-time.Minute)}, record); err != nil {
			return err
		}
		err := decoy.await(ctx, func() error {
			if t.Scene.History().Extents(decoy.Name)[0].Earliest <= record.Offset {
				return errors.New("the broker has made no retention check")
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return t.Measure(ctx)
}

// dirtyRatio is the share of a log that must be new before the cleaner takes it. It can never be above 1.
const dirtyRatio = "min.cleanable.dirty.ratio"

// compactionSettings make a compacted topic begin a segment at each step, and keep the cleaner off it until Compact.
func (t *Topic) compactionSettings() map[string]string {
	if !strings.Contains(t.settings["cleanup.policy"], "compact") {
		return map[string]string{}
	}
	return map[string]string{"segment.ms": "1", dirtyRatio: "1"}
}

// Compact returns once the broker's cleaner has had its turn at the topic.
func (t *Topic) Compact(ctx context.Context) error {
	if t.log == nil {
		return errNotKafka
	}
	if err := t.Scene.Kafka.RequireOften(ctx, broker.Cleaner); err != nil {
		return err
	}
	if err := t.Measure(ctx); err != nil { // the history needs the records that are about to go
		return err
	}
	if t.settings[dirtyRatio] != "" {
		return t.awaitCleaner(ctx)
	}
	if err := t.set(ctx, dirtyRatio, "0.0"); err != nil {
		return err
	}
	if err := t.awaitCleaner(ctx); err != nil {
		return err
	}
	return t.set(ctx, dirtyRatio, "1.0")
}

// awaitCleaner relies on the cleaner's taking the dirtiest log first. After its first round the decoy is nearly
// all clean, so it has its second only when no other log is waiting.
func (t *Topic) awaitCleaner(ctx context.Context) error {
	decoy, err := Kafka(ctx, t.Scene, 1, map[string]string{
		"cleanup.policy": "compact", dirtyRatio: "0", "min.compaction.lag.ms": "0", "message.timestamp.type": "CreateTime",
	})
	if err != nil {
		return err
	}
	ballast := &kgo.Record{Key: []byte("ballast"), Value: make([]byte, fetchBytes)}
	if err := decoy.produce(ctx, Publishing{}, ballast); err != nil {
		return err
	}
	for range 2 {
		// The second replaces the first, and the third closes the second's segment.
		records := []*kgo.Record{{Key: []byte("k")}, {Key: []byte("k")}, {Key: []byte("k")}}
		for _, r := range records {
			r.Value = r.Key
			if err := decoy.produce(ctx, Publishing{}, r); err != nil {
				return err
			}
		}
		err := decoy.await(ctx, func() error {
			served, err := decoy.Fetch(ctx, 0, records[0].Offset, -1)
			if err == nil && (served.Records == nil || served.Records[0].Offset == records[0].Offset) {
				err = fmt.Errorf("the broker's cleaner has not run %s", served.Error)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return t.Measure(ctx)
}
