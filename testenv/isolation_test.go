package testenv_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/testenv"
)

// A fetch that is given up takes its connection with it, as does one that the broker cuts short.
func TestALostConnectionFailsNoOtherScenario(t *testing.T) {
	t.Parallel()
	env := newEnv(t)
	ours, theirs := emptyTopic(t, env), emptyTopic(t, env)
	require.NoError(t, ours.Publish(t.Context(), []int{1}, testenv.Publishing{}))

	abandoned, done := 0, make(chan struct{})
	go func() {
		defer close(done)
		for range 50 {
			// The broker holds a fetch from an empty topic for longer than this.
			ctx, cancel := context.WithTimeout(t.Context(), 15*time.Millisecond)
			if _, err := theirs.Fetch(ctx, 0, 0, -1); err != nil {
				abandoned++
			}
			cancel()
		}
	}()
	defer func() { <-done }()
	for running := true; running; {
		select {
		case <-done:
			running = false
		default:
		}
		fetched, err := ours.Fetch(t.Context(), 0, 0, -1)
		require.NoError(t, err)
		require.Len(t, fetched.Records, 1)
	}
	assert.Positive(t, abandoned)
}

// emptyTopic is the only topic of a scenario of its own.
func emptyTopic(t *testing.T, env *testenv.Env) *testenv.Topic {
	topic, err := openSession(t, env).KafkaTopic(t.Context(), 1, nil)
	require.NoError(t, err)
	return topic
}
