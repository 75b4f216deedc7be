package testenv_test

import (
	"context"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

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
