package testenv_test

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/cucumber/godog"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/testkit"
	"verifydocs/steps"
	"verifydocs/testenv"
	"verifydocs/testenv/internal/driver"
)

var (
	seeds     = flag.Uint64("seeds", 4, "how many seeds the delay test tries")
	firstSeed = flag.Uint64("first-seed", 1, "the first seed of the delay test")
)

// TestNoDelayChangesAVerdict runs real clients on scenarios whose names say whether they are true, and delays what
// goes to and comes from their drivers. The seed decides the delays. It cannot decide the clients' own timing.
func TestNoDelayChangesAVerdict(t *testing.T) {
	t.Parallel()
	env := testenv.New(testenv.Options{Kafka: "embedded"})
	defer env.Close()
	env.WrapDrivers(func(ctx context.Context, d driver.Driver) driver.Driver {
		return newLate(d, ctx.Value(chanceKey{}).(*rand.Rand).Uint64())
	})
	for seed := *firstSeed; seed < *firstSeed+*seeds && !t.Failed(); seed++ {
		trials := runTrials(t, env, seed)
		require.NotEmpty(t, trials)
		for _, tr := range trials {
			if tr.err != nil && strings.Contains(tr.err.Error(), "\nto enable: ") {
				testkit.Lacks(t, tr.err.Error())
			}
			assert.True(t, strings.HasPrefix(tr.Name, tr.verdict()),
				"-first-seed %d: %s: %s is %s: %v", seed, tr.Uri, tr.Name, tr.verdict(), tr.err)
		}
	}
}

// chanceKey finds a scenario's source of delays in its context.
type chanceKey struct{}

// trial is what godog told of one scenario.
type trial struct {
	*godog.Scenario
	passed int
	// stepErr is the error of the step that failed, and err that of the scenario.
	stepErr, err error
}

// verdict is False only if the last step's assertion failed, and not by running out of time.
func (tr *trial) verdict() string {
	switch text := fmt.Sprint(tr.stepErr); {
	case tr.passed == len(tr.Steps) && tr.err == nil:
		return "True"
	case tr.passed == len(tr.Steps)-1 && strings.HasPrefix(text, "expected ") && !strings.Contains(text, "timed out"):
		return "False"
	}
	return "neither"
}

func runTrials(t *testing.T, env *testenv.Env, seed uint64) (trials []*trial) {
	var mu sync.Mutex
	godog.TestSuite{
		Options: &godog.Options{
			Paths: []string{"testdata/rest/features"}, Format: "progress", Output: io.Discard,
			Strict: true, Concurrency: 24, DefaultContext: t.Context(),
		},
		ScenarioInitializer: func(sc *godog.ScenarioContext) {
			tr := &trial{}
			sc.Before(func(ctx context.Context, s *godog.Scenario) (context.Context, error) {
				mu.Lock()
				defer mu.Unlock()
				tr.Scenario, trials = s, append(trials, tr)
				chance := rand.New(rand.NewPCG(seed, uint64(crc32.ChecksumIEEE([]byte(s.Name)))))
				return context.WithValue(ctx, chanceKey{}, chance), nil
			})
			steps.Register(sc, env, steps.Pages("testdata/rest/docs"))
			sc.StepContext().After(func(
				ctx context.Context, _ *godog.Step, status godog.StepResultStatus, err error,
			) (context.Context, error) {
				if status == godog.StepPassed {
					tr.passed++
				}
				tr.stepErr = cmp.Or(tr.stepErr, err)
				return ctx, nil
			})
			sc.After(func(ctx context.Context, _ *godog.Scenario, err error) (context.Context, error) {
				tr.err = err
				return ctx, nil
			})
		},
	}.Run()
	return trials
}

// late is a driver whose requests, events and replies come late, but in their order.
type late struct {
	driver.Driver
	// slows says that a delay also holds up the client itself, as on a busy machine.
	slows   bool
	longest time.Duration
	pending atomic.Int64

	mu     sync.Mutex
	chance *rand.Rand
	// passed is closed once all that has come so far has been passed on.
	passed chan struct{}
}

func newLate(d driver.Driver, seed uint64) *late {
	l := &late{Driver: d, chance: rand.New(rand.NewPCG(seed, 0)), passed: make(chan struct{})}
	close(l.passed)
	_, inProcess := d.(*driver.Local) // the events of any other come through a pipe that scenarios share
	l.slows, l.longest = inProcess && l.chance.IntN(2) == 0, 5*time.Millisecond<<l.chance.IntN(7)
	return l
}

// pass runs f after a delay and after all that came before it, and gives a channel that is then closed.
func (l *late) pass(f func()) <-chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	var delay time.Duration
	if l.chance.IntN(3) == 0 {
		delay = time.Duration(l.chance.Int64N(int64(l.longest)))
	}
	before, after := l.passed, make(chan struct{})
	l.passed = after
	l.pending.Add(1)
	time.AfterFunc(delay, func() {
		<-before
		f()
		l.pending.Add(-1)
		close(after)
	})
	return after
}

func (l *late) Call(ctx context.Context, r driver.Request, emit func(driver.Event)) (driver.Event, error) {
	<-l.pass(func() {})
	defer func() { <-l.pass(func() {}) }()
	return l.Driver.Call(ctx, r, func(e driver.Event) {
		if passed := l.pass(func() { emit(e) }); l.slows {
			<-passed
		}
	})
}

func (l *late) Alive() bool { return l.Driver.Alive() || l.pending.Load() > 0 }
