package look

import (
	"encoding/binary"
	"fmt"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/avroguard"
)

// schemas have the ids 1, 2 and so on.
var schemas = []string{
	`"long"`, `"string"`, `{"type": "int", "logicalType": "date"}`, `{"type": "enum", "name": "e", "symbols": ["EU", "US"]}`,
	`{"type": "bytes", "logicalType": "decimal", "precision": 9, "scale": 2}`,
	`{"type": "record", "name": "r", "fields": [{"name": "a", "type": ["null", "string"]}, {"name": "b", "type": "long"}]}`,
}

func registryOf(t require.TestingT) func(uint32) format {
	formats := map[uint32]format{}
	for i, text := range schemas {
		schema, err := avroguard.Parse(text)
		require.NoError(t, err)
		formats[uint32(i+1)] = format{avro: schema}
	}
	return func(id uint32) format { return format{avro: formats[id].avro, missing: formats[id].avro == nil} }
}

func noRegistry(uint32) format { return format{} }

func framed(id byte, data string) []byte { return append([]byte{0, 0, 0, 0, id}, data...) }

func TestANumberMatchesItselfInEveryFormAndNoOther(t *testing.T) {
	registry := registryOf(t)
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.Int64().Draw(t, "n")
		stored := rapid.SampledFrom([]int64{n, n + 1, n * 10, n / 10, -n, n + 900000}).Draw(t, "stored")
		text := strconv.FormatInt(stored, 10)
		forms := [][]byte{
			[]byte(text), fmt.Appendf(nil, "{\n\t\"id\": %s}", text), fmt.Appendf(nil, `{"%d": ["x", "%s"]}`, n, text),
			binary.BigEndian.AppendUint64(nil, uint64(stored)),
			framed(1, string(binary.AppendVarint(nil, stored))), framed(2, string(rune(2*len(text)))+text),
			framed(6, "\x00"+string(binary.AppendVarint(nil, stored))),
		}
		for _, key := range forms {
			assert.Equal(t, matchesIf(stored == n), newWanted(fmt.Sprint(n)).judge(key, registry), "%q", key)
			if stored == n {
				assert.NotEqual(t, differs, newWanted(text).judge(key, noRegistry), "%q is ruled out unread", key)
			}
		}
	})
}

func TestKeys(t *testing.T) {
	const id = "6f1c2a1e-3b7d-4c55-9a0e-8d2f4b6c7e90"
	registry := registryOf(t)
	for _, test := range []struct {
		wanted, key string
		want        verdict
	}{
		{"10043", "\x00\x00\x27\x3b", matches}, {"-2", "\xff\xff\xff\xfe", matches}, {"010043", "\x00\x00\x27\x3b", differs},
		{"10043", `{"id": 10043.5}`, differs}, {"10043", "order-10043", differs}, {"10043", "", differs},
		{"é", `{"name": "\u00e9"}`, matches}, {"null", `{"a": null}`, differs},
		{"9007199254740993", `{"id": 9007199254740992}`, differs},
		{`{"b":2,"a":1}`, `{"a": 1, "b": 2}`, matches},
		{id, `{"id": "6F1C2A1E-3B7D-4C55-9A0E-8D2F4B6C7E90"}`, matches},
		{id, "\x6f\x1c\x2a\x1e\x3b\x7d\x4c\x55\x9a\x0e\x8d\x2f\x4b\x6c\x7e\x90", matches},
		{"1970-01-03", string(framed(3, "\x04")), matches}, {"US", string(framed(4, "\x02")), matches},
		{"100.43", string(framed(5, "\x04\x27\x3b")), matches}, {"-0.02", string(framed(5, "\x02\xfe")), matches},
		{"10043", "\x08\xbb\x4e", unreadable}, // Protobuf
		{"order", "\x0aorder", unreadable},    // an Avro string with no header
		{"abc", "\x06abc", unreadable},        // the same, as long as an integer
		{"10043", string(framed(99, "\x0a10043")), unreadable},
	} {
		assert.Equal(t, test.want, newWanted(test.wanted).judge([]byte(test.key), registry), "%s in %q", test.wanted, test.key)
	}
}

func TestNoKeyMakesItPanic(t *testing.T) {
	registry := registryOf(t)
	rapid.Check(t, func(t *rapid.T) {
		key := framed(rapid.ByteRange(0, 7).Draw(t, "id"), string(rapid.SliceOfN(rapid.Byte(), 0, 12).Draw(t, "data")))
		key = key[rapid.IntRange(0, headerSize).Draw(t, "cut"):]
		w := newWanted(rapid.StringN(1, 5, -1).Draw(t, "wanted"))
		assert.NotPanics(t, func() { w.judge(key, registry); w.show(key, registry) })
	})
}
