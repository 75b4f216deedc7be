package client

import (
	"bytes"
	"fmt"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/testkit/seed"
	"verifydocs/testenv/internal/driver"
)

func TestMain(m *testing.M) { seed.Main(m) }

func TestKcatRecordsSurviveAnyCutOfItsOutput(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var want, got []driver.Event
		var output []byte
		field := func() ([]byte, int) {
			if rapid.Bool().Draw(t, "null") {
				return nil, -1
			}
			data := append([]byte{}, rapid.StringMatching("[0-9 \n\x00]{0,8}").Draw(t, "bytes")...)
			return data, len(data)
		}
		for i := range rapid.IntRange(0, 5).Draw(t, "records") {
			key, keySize := field()
			value, valueSize := field()
			want = append(want, driver.Event{
				Kind: driver.Record, Partition: int32(i % 2), Offset: int64(100 * i), Key: key, Value: value,
			})
			output = fmt.Appendf(output, "%d %d %d %d\n%s%s", i%2, 100*i, keySize, valueSize, key, value)
		}
		var file bytes.Buffer
		k := &kcat{records: &file, next: map[int32]int64{}, emit: func(e driver.Event) { got = append(got, e) }}
		for len(output) > 0 {
			n := rapid.IntRange(1, len(output)).Draw(t, "written")
			file.Write(output[:n])
			output = output[n:]
			k.drain()
		}
		assert.Equal(t, want, got)
	})
}

// startFakeKcat runs a shell script in the place of kcat, and gives the events that it causes.
func startFakeKcat(t *testing.T, script string) (running driver.Running, dir string, events chan driver.Event) {
	dir, events = t.TempDir(), make(chan driver.Event, 10)
	command := func(...string) *exec.Cmd { return exec.Command("sh", "-c", script+"; exec sleep 600", dir) }
	running, err := startKcat(command, driver.Request{Checkpoint: dir}, func(e driver.Event) { events <- e })
	require.NoError(t, err)
	t.Cleanup(running.Kill)
	return running, dir, events
}

func TestAPingFollowsTheRecordsThatKcatHasWritten(t *testing.T) {
	running, dir, events := startFakeKcat(t, `printf '0 7 1 1\nkv'; touch "$0/written"`)
	require.Eventually(t, func() bool {
		written, _ := filepath.Glob(filepath.Join(dir, "written"))
		return written != nil
	}, time.Minute, 5*time.Millisecond)
	require.NoError(t, running.Ops[driver.Ping](t.Context(), driver.Request{}))
	require.Len(t, events, 1)
	assert.EqualValues(t, 7, (<-events).Offset)
}

func TestARevocationFollowsTheRecordsThatKcatHasWritten(t *testing.T) {
	_, _, events := startFakeKcat(t, `printf '0 7 1 1\nkv'; echo '% Group g rebalanced (memberid m): revoked: t [0]' >&2`)
	assert.Equal(t, driver.Record, (<-events).Kind)
	assert.Equal(t, driver.Revoked, (<-events).Kind)
}
