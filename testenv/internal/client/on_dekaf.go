package client

import (
	"context"
	"errors"
	"time"

	"github.com/twmb/franz-go/pkg/kgo"

	"verifydocs/internal/history"
	"verifydocs/testenv/internal/driver"
)

// pingDekaf reports that Dekaf turns a franz-go client away, of which its polls say nothing.
func pingDekaf(client *kgo.Client, emit func(driver.Event)) {
	err := client.Ping(context.Background())
	if _, turnedAway := errors.AsType[*kgo.ErrFirstReadEOF](err); turnedAway {
		emit(driver.Event{Kind: driver.Error, Error: "Ping: " + err.Error(), Blame: history.Own})
	}
}

// followToGap reports kcat's progress between the ends of partitions, since it reaches none while it waits at a gap.
func (k *kcat) followToGap() {
	tick := time.NewTicker(250 * time.Millisecond)
	defer tick.Stop()
	for {
		select {
		case <-k.process.Done():
			return
		case <-tick.C:
		}
		k.mu.Lock()
		if k.holds {
			k.drain()
			for partition, next := range k.next {
				k.emit(driver.Event{Kind: driver.Position, Partition: partition, Offset: next})
			}
			clear(k.next)
		}
		k.mu.Unlock()
	}
}
