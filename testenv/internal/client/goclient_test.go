package client

import (
	"context"
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"verifydocs/testenv/internal/driver"
)

func TestAFlushFollowsAllThatWasInTheChannel(t *testing.T) {
	from := make(chan int, 100)
	var passed atomic.Int32
	r := startRelay(from, func(int) { runtime.Gosched(); passed.Add(1) })
	for round := 1; round <= 20; round++ {
		for i := range cap(from) {
			from <- i
		}
		r.flush()
		require.EqualValues(t, round*cap(from), passed.Load())
	}
	close(from)
	r.flush()
}

// A handler that is being stopped has a context that has ended, and may still have finished its last record.
func TestAResumeBeforeAStopAlwaysCounts(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for round := range 50 {
		resumes, resumed := round%2 == 0, false
		c := newGoConsumer(driver.Request{Stepped: true}, func(driver.Event) {})
		running, err := c.run(func() {
			<-c.ctx.Done()
			resumed = c.pause() && c.awaitResume()
		}, driver.Ops{})
		require.NoError(t, err)
		if resumes {
			require.NoError(t, running.Ops[driver.Resume](ended, driver.Request{}))
		}
		require.NoError(t, running.Ops[driver.Stop](t.Context(), driver.Request{}))
		require.Equal(t, resumes, resumed)
	}
}
