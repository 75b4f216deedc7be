package gazette

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"verifydocs/testenv/internal/dekaf/replicas"
)

var (
	sample    = flag.Int("sample", 200, "how many scripts to run")
	firstSeed = flag.Int("seed", 1, "the seed of the first script")
)

// together is how many scripts run at once. They spend most of their time waiting for a broker's next listing.
const together = 8

func TestMain(m *testing.M) {
	if !slices.Equal(os.Args[1:], []string{asBroker}) {
		m.Run()
	} else if err := serveBroker(); err != nil {
		log.Fatal(err)
	}
}

// A failure is a difference, and the seed of the script in which it was found.
type failure struct {
	seed int
	*difference
}

func (f failure) Error() string {
	return fmt.Sprintf("the model differs from Gazette. make test-gazette SEED=%d SAMPLE=1 shows it again, as does:\n  %s",
		f.seed, f.difference)
}

// compareSeeds stops at the first script that shows a difference, and returns that as a failure, at its shortest.
func compareSeeds(ctx context.Context, first, count int, m model) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(together)
	for seed := first; seed < first+count && running.Err() == nil; seed++ {
		group.Go(func() error {
			switch d, err := compare(running, randomScript(seed), m); {
			case err != nil:
				return fmt.Errorf("seed %d, %w", seed, err)
			case d != nil:
				return failure{seed, d}
			}
			return nil
		})
	}
	err := group.Wait()
	if f, differs := errors.AsType[failure](err); differs {
		if f.difference, err = shortest(ctx, f.difference, m); err == nil {
			err = f
		}
	}
	return err
}

func TestTheModelAgreesWithGazette(t *testing.T) {
	require.Positive(t, *sample, "SAMPLE")
	if err := compareSeeds(t.Context(), *firstSeed, *sample, ourModel); err != nil {
		t.Fatal(err)
	}
	t.Logf("%d scripts of %d steps agree with Gazette %s", *sample, scriptLength, replicas.Gazette)
}

// No seed up to 200 has these steps in this order.
func TestAKillGoesBackNoFurtherThanTheLastSuspension(t *testing.T) {
	t.Parallel()
	d, err := compare(t.Context(), script{1, []step{
		{appends, 1100}, {flushes, 0}, {recovers, 0}, {expires, 1100}, {recovers, 0}, {pulses, 0},
		{appends, 1200}, {kills, 0}, {appends, 1300},
	}}, ourModel)
	require.NoError(t, err)
	assert.Nil(t, d)
}

func TestTheModelNamesTheReleaseThatRuns(t *testing.T) {
	release, err := exec.Command("go", "list", "-m", "-f", "{{.Version}}", "go.gazette.dev/core").Output()
	require.NoError(t, err)
	assert.Equal(t, strings.TrimSpace(string(release)), replicas.Gazette)
}

func TestABrokenModelIsCaught(t *testing.T) {
	for name, broken := range map[string]struct {
		after, extra event // the model takes an extra step after each of one kind
		seed         int
		shortest     string
	}{
		"a new broker knows the spool":       {handsOff, recovers, 4, "append 1034 bytes, hand off from replica 0"},
		"a first write is persisted at once": {appends, pulses, 3, "append 1094 bytes, replica 1 lists storage"},
		"a flush is listed at once":          {flushes, recovers, 4, "append 1034 bytes, flush"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			err := compareSeeds(t.Context(), broken.seed, 1, func(j *replicas.Journal, s step) {
				if ourModel(j, s); s.event == broken.after {
					ourModel(j, step{event: broken.extra})
				}
			})
			var caught failure
			require.ErrorAs(t, err, &caught)
			assert.ErrorContains(t, caught, fmt.Sprintf("SEED=%d ", broken.seed))
			assert.Equal(t, broken.shortest, strings.Join(caught.script.lines(), ", "))
		})
	}
}
