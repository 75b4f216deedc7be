package testenv_test

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"verifydocs/internal/claims"
	"verifydocs/internal/results"
	"verifydocs/internal/run"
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
	var seed uint64
	language := steps.Language()
	language.Player = func(s *testenv.Session, sc *claims.Scenario, r *results.Scenario, limit time.Duration) run.Player {
		chance := rand.New(rand.NewPCG(seed, uint64(sc.Line)))
		s.WrapDrivers(func(d driver.Driver) driver.Driver { return newLate(d, chance.Uint64()) })
		return steps.NewWorld(s, sc, r, limit)
	}
	source := func(dir string) claims.Source { return claims.Source{FS: os.DirFS("testdata/rest/" + dir), Dir: dir} }
	suite := run.Load(source("docs"), source("features"), language)
	require.Empty(t, suite.Problems)
	runner := run.NewRunner(run.Options{Env: testenv.Options{Kafka: "embedded"}, Jobs: 24})
	defer runner.Close(context.Background())

	for seed = *firstSeed; seed < *firstSeed+*seeds && !t.Failed(); seed++ {
		for _, claim := range runner.Run(t.Context(), suite, suite.Scenarios()).Claims {
			for _, s := range claim.Scenarios {
				if s.Status == results.NotRun && s.Remedy != "" {
					testkit.Lacks(t, s.Reason+": "+s.Remedy)
				}
				verdict := fmt.Sprint(s.Status)
				if last := s.Steps[len(s.Steps)-1]; s.Status == results.Passed {
					verdict = "True"
				} else if last.Status == results.Failed && s.Failure.Assertion && !strings.Contains(s.Failure.Observed, "timed out") {
					verdict = "False"
				}
				assert.True(t, strings.HasPrefix(s.Name, verdict),
					"-first-seed %d: %s:%d: %s is %s: %s %+v", seed, s.File, s.Line, s.Name, verdict, s.Reason, s.Failure)
			}
		}
	}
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
