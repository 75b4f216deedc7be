package client

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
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
		k := &kcat{records: &file, emit: func(e driver.Event) { got = append(got, e) }}
		for len(output) > 0 {
			n := rapid.IntRange(1, len(output)).Draw(t, "written")
			file.Write(output[:n])
			output = output[n:]
			k.drain()
		}
		assert.Equal(t, want, got)
	})
}
