package testenv_test

import (
	"context"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/testkit"
	"verifydocs/testenv"
)

// newEnv uses the broker that VERIFY_DOCS_KAFKA names, until the test ends.
func newEnv(t *testing.T) *testenv.Env {
	env := testenv.New(testenv.Options{Kafka: os.Getenv("VERIFY_DOCS_KAFKA")})
	t.Cleanup(env.Close)
	return env
}

// openSession begins a scenario on Kafka, which ends with the test.
func openSession(t *testing.T, env *testenv.Env, clients ...testenv.Client) *testenv.Session {
	session, err := env.Open(t.Context(), testenv.Needs{Kafka: true, Clients: clients})
	testkit.Need(t, err)
	t.Cleanup(func() { assert.NoError(t, session.Close(context.Background(), time.Minute)) })
	return session
}

// rig is an empty topic of two partitions, and a way to read it.
type rig struct {
	*testing.T
	ctx     context.Context
	session *testenv.Session
	topic   *testenv.Topic
	spec    testenv.ConsumerSpec
}

func newRig(t *testing.T, env *testenv.Env, client testenv.Client) *rig {
	session := openSession(t, env, client)
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	t.Cleanup(cancel)
	topic, err := session.KafkaTopic(ctx, 2, nil)
	require.NoError(t, err)
	return &rig{t, ctx, session, topic, testenv.ConsumerSpec{Client: client, Group: session.Group("billing")}}
}

func (r *rig) must(err error) {
	r.Helper()
	require.NoError(r, err)
}

func (r *rig) start() {
	_, err := r.topic.StartConsumer(r.ctx, "", r.spec)
	r.must(err)
}
