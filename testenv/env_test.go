package testenv

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kmsg"
	"github.com/twmb/franz-go/pkg/kversion"

	"verifydocs/internal/blame"
	"verifydocs/internal/model"
	"verifydocs/internal/versions"
)

func embeddedEnv(t *testing.T) *Env {
	env := New(Options{Kafka: "embedded"})
	t.Cleanup(env.Close)
	return env
}

func TestOpenRefusesABadKafkaOption(t *testing.T) {
	for _, value := range []string{"in-memory", "user:secret@127.0.0.1:1"} {
		env := New(Options{Kafka: value})
		_, err := env.Open(t.Context(), Needs{})
		want := "Options.Kafka must be auto, container, local, embedded or HOST:PORT"
		assert.Equal(t, &blame.Unavailable{Reason: want}, err)
		env.Close()
	}
}

func TestAcquireAdmitsTheWorkersOfOnePace(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		env := embeddedEnv(t)
		acquire := func(needs Needs) (func(), error) {
			ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
			defer cancel()
			return env.Acquire(ctx, needs)
		}
		var release func()
		var err error
		for range (Needs{}).Pace().Workers {
			release, err = acquire(Needs{})
			require.NoError(t, err)
		}
		_, err = acquire(Needs{})
		assert.IsType(t, &blame.Unavailable{}, err)
		java, _ := ClientNamed("Java")
		_, err = acquire(Needs{Clients: []Client{java}})
		assert.NoError(t, err, "another pace has turns of its own")

		release()
		release()
		_, err = acquire(Needs{})
		assert.NoError(t, err)
		_, err = acquire(Needs{})
		assert.Error(t, err, "a second release frees nothing")
	})
}

func TestOnlyABrokerThatNobodyAskedForIsAFallback(t *testing.T) {
	env := embeddedEnv(t)
	for _, modes := range [][]string{{"embedded"}, {"127.0.0.1:no-port", "embedded"}} {
		b, err := env.firstKafka(t.Context(), modes...)
		require.NoError(t, err)
		b.Close(t.Context())
		assert.Equal(t, len(modes) > 1, env.Fallback() != nil, modes)
	}
}

// godog ends a scenario's context with the scenario, and the next one still needs the broker and the driver.
func TestSharedPartsOutliveTheContextOfOpen(t *testing.T) {
	env, needs := embeddedEnv(t), Needs{Kafka: true, Clients: Clients()[:1]}
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	_, _ = env.Open(ended, needs)

	for range 2 {
		ctx, cancel := context.WithCancel(t.Context())
		session, err := env.Open(ctx, needs)
		require.NoError(t, err)
		cancel()
		assert.NoError(t, session.Check(t.Context()))
		assert.NoError(t, session.Close(t.Context(), time.Minute))
	}
	assert.Len(t, env.Startups(), 1, "the broker has started once")
}

func TestALimitOnAnUnknownVersionIsNotDropped(t *testing.T) {
	franz := Clients()[0]
	limit, err := versions.ParseLimit(franz.Name + " before 1.0")
	require.NoError(t, err)
	session := &Session{env: embeddedEnv(t), needs: Needs{Clients: []Client{franz}, Limits: []versions.Limit{limit}}}
	check := func(version string) error {
		return session.checkLimits([]model.Software{{Name: franz.Name, Version: version}})
	}
	assert.NoError(t, check("0.9"))
	assert.IsType(t, &blame.OutOfRange{}, check("1.2"))
	for _, err := range []error{check("unknown"), session.checkLimits(nil)} {
		_, harmless := errors.AsType[*blame.OutOfRange](err)
		assert.False(t, harmless)
		assert.ErrorContains(t, err, "the version of "+franz.Name+" is not known")
	}
}

// A broker that is not Apache Kafka lacks some old request, and so looks no newer than the release that brought it.
func TestAGuessThatMatchesNoReleaseRulesOutNoLaterOne(t *testing.T) {
	open := func(offered *kversion.Versions, text string) error {
		cluster, err := kfake.NewCluster(kfake.NumBrokers(1), kfake.MaxVersions(offered))
		require.NoError(t, err)
		defer cluster.Close()
		env := New(Options{Kafka: cluster.ListenAddrs()[0]})
		defer env.Close()
		limit, err := versions.ParseLimit(text)
		require.NoError(t, err)
		session, err := env.Open(t.Context(), Needs{Kafka: true, Limits: []versions.Limit{limit}})
		if err != nil {
			return err
		}
		return session.Close(t.Context(), time.Minute)
	}
	other := kversion.Stable()
	other.SetMaxKeyVersion(kmsg.DescribeACLs.Int16(), -1)
	for _, limit := range []string{"kafka since 3.0", "kafka before 3.0"} {
		err := open(other, limit)
		assert.IsType(t, &blame.Unavailable{}, err, limit)
		assert.ErrorContains(t, err, "the version of kafka is not known", limit)
	}
	assert.NoError(t, open(other, "kafka since 0.10"))
	assert.IsType(t, &blame.OutOfRange{}, open(other, "kafka before 0.10"))
	assert.IsType(t, &blame.OutOfRange{}, open(kversion.V0_10_2(), "kafka since 3.0"), "this guess is exact")
}
