package driver

import (
	"context"
	"os/exec"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/testkit/seed"
)

func TestMain(m *testing.M) { seed.Main(m) }

const hello = `{"event": "ready", "protocol": 1, "version": "1.0", "can": ["subscribe"]}`

// faultOf runs a driver that writes its first line at once, and its second in answer to a start.
func faultOf(t *testing.T, first, second string) string {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	script := `printf '%s\n' "$0"; read -r _; printf '%s\n' "$1" '{"event": "reply", "id": 1}'; read -r _`
	d, err := SpawnOwn(ctx, "Acme", exec.Command("sh", "-c", script, first, second), time.Minute)
	require.NotNil(t, d, "%v", err)
	if err == nil {
		_, _ = d.Call(ctx, Request{Op: Start, Consumer: "c"}, ignore)
	}
	d.Close(ctx)
	return d.Fault()
}

func TestADriverThatKeepsToTheProtocolHasNoFault(t *testing.T) {
	for _, line := range []string{
		"", `{"event": "assigned", "consumer": "c", "partitions": [], "more": 1}`,
		`{"event": "reply", "id": 1, "error": "no", "kind": "own"}`,
	} {
		assert.Empty(t, faultOf(t, hello, line))
	}
}

func TestABadReadyIsAFault(t *testing.T) {
	for line, fault := range map[string]string{
		`{"event": "ready", "version": "1"}`:                                  `gave no "protocol"`,
		`{"event": "ready", "protocol": 2}`:                                   "speaks protocol 2, and this verify-docs",
		`{"event": "ready", "protocol": "1"}`:                                 `"protocol" cannot be a string`,
		`{"event": "ready", "protocol": 1}`:                                   `must give its client's "version"`,
		`{"event": "ready", "protocol": 1, "version": "1"}`:                   `lists nothing under "can"`,
		`{"event": "ready", "protocol": 1, "version": "1", "can": ["comit"]}`: "did you mean: commit",
	} {
		assert.Contains(t, faultOf(t, line, ""), fault)
	}
}

func TestABadEventIsAFault(t *testing.T) {
	for line, fault := range map[string]string{
		hello:                                  "ready a second time",
		`null`:                                 "no JSON object",
		`{"event": "reply"}`:                   "the id 0, which no request had",
		`{"event": "polled", "consumer": "c"}`: `unknown event "polled"`,
		`{"event": "record"}`:                  `for the consumer "", which no request had started`,
		`{"event": "record", "consumer": "c", "key": "1"}`:                "illegal base64",
		`{"event": "assigned", "consumer": "c", "partitions": [-1]}`:      "negative partition",
		`{"event": "error", "consumer": "c", "error": "no"}`:              `"kind" is not own, refused, gap or harness: no`,
		`{"event": "reply", "id": 1, "error": "oops", "kind": "harness"}`: "the Acme driver failed: oops",
	} {
		assert.Contains(t, faultOf(t, hello, line), fault)
	}
}

func TestALineWithNoEndIsAFault(t *testing.T) {
	d, err := SpawnOwn(t.Context(), "Acme", exec.Command("sh", "-c", `yes | tr -d '\n'`), time.Minute)
	require.Error(t, err)
	assert.Equal(t, "the Acme driver wrote a line of over 16 MiB", d.Fault())
}

func TestOutputMayComeInAnyPieces(t *testing.T) {
	const record = `{"event": "record", "consumer": "c", "offset": 7}`
	rapid.Check(t, func(t *rapid.T) {
		d, records := &Own{child: newChild(nil)}, 0
		d.lines.Each = d.read
		d.listeners.Store("c", func(e Event) { records += int(e.Offset) })
		for rest := []byte(hello + "\r\n\n" + record + "\n" + record + "\n"); len(rest) > 0; {
			n, _ := d.Write(rest[:rapid.IntRange(1, len(rest)).Draw(t, "length")])
			rest = rest[n:]
		}
		assert.Nil(t, d.fault.Load())
		assert.Equal(t, 14, records)
	})
}
