package driver

import (
	"runtime"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
)

// The history has a crash once Close returns, and no record may come after that.
func TestNoEventFollowsAClose(t *testing.T) {
	var emit func(Event)
	local := &Local{Library: Library{Start: func(_ Request, e func(Event)) (Running, error) {
		emit = e
		return Running{Kill: func() {}}, nil
	}}}
	begun, order := make(chan struct{}), make(chan string, 3)
	_, err := local.Call(t.Context(), Request{Op: Start}, func(Event) {
		close(begun)
		for range 10000 {
			runtime.Gosched()
		}
		order <- "event"
	})
	require.NoError(t, err)

	var emitting sync.WaitGroup
	emitting.Go(func() { emit(Event{}) })
	<-begun
	local.Close(t.Context())
	order <- "closed"
	emit(Event{})
	emitting.Wait()
	require.Len(t, order, 2)
	require.Equal(t, "event", <-order)
}
