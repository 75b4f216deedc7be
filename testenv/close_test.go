package testenv_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/testenv"
	"verifydocs/testenv/internal/driver"
)

// hangs is a driver that never answers a stop.
type hangs struct{ driver.Driver }

func (h hangs) Call(ctx context.Context, r driver.Request, emit func(driver.Event)) (driver.Event, error) {
	if r.Op == driver.Stop {
		<-ctx.Done()
		return driver.Event{}, context.Cause(ctx)
	}
	return h.Driver.Call(ctx, r, emit)
}

func TestADriverThatHangsAsItStopsLeavesNoTopic(t *testing.T) {
	t.Parallel()
	env := testenv.New(testenv.Options{Kafka: "embedded"})
	t.Cleanup(env.Close)
	r := newRig(t, env, testenv.Clients()[0])
	env.WrapDrivers(func(_ context.Context, d driver.Driver) driver.Driver { return hangs{d} })
	r.start()

	assert.ErrorContains(t, r.session.Close(t.Context(), 3*time.Second), "timed out")
	topics, err := r.session.Admin().ListTopics(t.Context())
	require.NoError(t, err)
	assert.NotContains(t, topics.Names(), r.topic.Name)
}
