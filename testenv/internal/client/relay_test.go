package client

import (
	"runtime"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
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
