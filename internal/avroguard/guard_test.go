package avroguard

import (
	"encoding/binary"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/hamba/avro/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"verifydocs/internal/testkit/seed"
)

func TestMain(m *testing.M) { seed.Main(m) }

func longs(numbers ...int64) (data []byte) {
	for _, n := range numbers {
		data = binary.AppendVarint(data, n)
	}
	return data
}

// doubling is a record of 2^levels longs, in a text that grows with levels alone. more goes into each field.
func doubling(levels int, more string) string {
	schema := `{"type": "record", "name": "R0", "fields": [{"name": "a", "type": "long", "default": 0}]}`
	for n := range levels {
		schema = fmt.Sprintf(`{"type": "record", "name": "R%d", "fields": [
			{"name": "a", "type": %s%s}, {"name": "b", "type": "R%d"%[3]s}]}`, n+1, schema, more, n)
	}
	return schema
}

func TestSchemasPastALimit(t *testing.T) {
	const deep, huge = 300, `{"type": "fixed", "name": "F", "size": 1e12}`
	for _, c := range []struct{ schema, reason string }{
		{`{"type": "long", "doc": "` + strings.Repeat("x", maxBytes) + `"}`, "a schema of over 1048576 bytes"},
		{strings.Repeat(`{"type": "array", "items": `, deep) + `"long"` + strings.Repeat("}", deep), "nested over 200"},
		{doubling(60, ""), "over 10000 types"},
		{doubling(60, `, "default": {}`), "over 10000 types"},
		{doubling(60, `, "DEFAULT": {}`), "over 10000 types"},
		{huge, "fixed types of over"},
		{`{"type": "record", "name": "R", "fields": [{"name": "f", "default": "", "type": ` + huge + `}]}`, "fixed types"},
		{`{"type": "bytes", "logicalType": "decimal", "precision": 2e9, "scale": 2e9}`, "a decimal of over"},
		{`{"type": "fixed", "name": "F", "size": 1, "namespace": "` + strings.Repeat("n", 1001) + `"}`, "a name of over"},
	} {
		_, err := Parse(c.schema)
		assert.ErrorIs(t, err, ErrLimit, c.reason)
		assert.ErrorContains(t, err, c.reason)
	}
	_, err := Parse(doubling(10, ""))
	assert.NoError(t, err)
}

func TestTextsThatAreNoSchema(t *testing.T) {
	for _, text := range []string{"", "<html>", `{"type": "lung"}`, strings.Repeat("[", 100_000)} {
		_, err := Parse(text)
		assert.Error(t, err)
		assert.NotErrorIs(t, err, ErrLimit)
	}
	_, err := ParseOwn(`{"type": "record", "name": "R", "fields": [{"name": "r", "type": "R", "default": {}}]}`)
	assert.Error(t, err)
}

func TestValuesThatTheLibraryMustNotSee(t *testing.T) {
	const (
		nulls = `{"type": "array", "items": "null"}`
		list  = `{"type": "array", "items": "long"}`
		table = `{"type": "map", "values": "long"}`
		chain = `{"type": "record", "name": "R", "fields": [{"name": "next", "type": ["R", "null"]}]}`
		loop  = `{"type": "record", "name": "R", "fields": [{"name": "r", "type": "R"}]}`
	)
	for name, c := range map[string]struct {
		schema string
		data   []byte
		fit    error
	}{
		"a count with nothing after it":  {list, longs(math.MaxInt64), ErrMisfit},
		"the same in a map":              {table, longs(math.MaxInt64), ErrMisfit},
		"a count that has no opposite":   {list, longs(math.MinInt64, 0), ErrMisfit},
		"items that take no bytes":       {nulls, longs(math.MaxInt64, 0), ErrLimit},
		"many small blocks":              {nulls, longs(maxValues/2, maxValues/2, maxValues/2, 0), ErrLimit},
		"a block that hides its size":    {list, longs(-1, 5, 7, 0), ErrMisfit},
		"a key longer than the data":     {table, longs(1, 1<<40), ErrMisfit},
		"a key of negative length":       {table, longs(1, -1), ErrMisfit},
		"a branch that overflows an int": {chain, longs(1<<32 + 1), ErrMisfit},
		"a long chain":                   {chain, append(make([]byte, 1000), longs(1)...), ErrLimit},
		"a chain that is cut short":      {chain, nil, ErrMisfit},
		"a record that holds itself":     {loop, nil, ErrLimit},
	} {
		schema, err := Parse(c.schema)
		require.NoError(t, err, name)
		assert.ErrorIs(t, schema.Fit(c.data), c.fit, name)
		assert.ErrorIs(t, schema.Admit(c.data), ErrLimit, name)
	}
}

func TestAFlatSchemaAdmitsAnyBytes(t *testing.T) {
	schema, err := Parse(`{"type": "record", "name": "R", "fields": [{"name": "s", "type": ["null", "string"]}]}`)
	require.NoError(t, err)
	assert.NoError(t, schema.Admit(longs(1, 1<<40)))
	assert.ErrorIs(t, schema.Fit(longs(1, 1<<40)), ErrMisfit)
}

const everyType = `{"type": "record", "name": "R", "fields": [
	{"name": "flag", "type": "boolean"}, {"name": "small", "type": "int"}, {"name": "half", "type": "float"},
	{"name": "full", "type": "double"}, {"name": "pair", "type": {"type": "fixed", "name": "F", "size": 2}},
	{"name": "state", "type": {"type": "enum", "name": "E", "symbols": ["A", "B"]}},
	{"name": "list", "type": {"type": "array", "items": "long"}},
	{"name": "table", "type": {"type": "map", "values": "bytes"}}, {"name": "next", "type": ["null", "R"]}]}`

type sample struct {
	Flag  bool              `avro:"flag"`
	Small int32             `avro:"small"`
	Half  float32           `avro:"half"`
	Full  float64           `avro:"full"`
	Pair  [2]byte           `avro:"pair"`
	State string            `avro:"state"`
	List  []int64           `avro:"list"`
	Table map[string][]byte `avro:"table"`
	Next  *sample           `avro:"next"`
}

func drawSample(t *rapid.T, depth int) *sample {
	if depth == 0 {
		return nil
	}
	return &sample{
		Flag: rapid.Bool().Draw(t, "flag"), Small: rapid.Int32().Draw(t, "small"),
		State: rapid.SampledFrom([]string{"A", "B"}).Draw(t, "state"), List: rapid.SliceOf(rapid.Int64()).Draw(t, "list"),
		Table: rapid.MapOfN(rapid.String(), rapid.SliceOf(rapid.Byte()), 0, 1).Draw(t, "table"),
		Next:  drawSample(t, depth-1),
	}
}

func TestTheWalkAgreesWithTheLibrary(t *testing.T) {
	schema, err := Parse(everyType)
	require.NoError(t, err)
	encoders := []avro.API{avro.Config{BlockLength: 2}.Freeze(), avro.Config{DisableBlockSizeHeader: true}.Freeze()}
	rapid.Check(t, func(t *rapid.T) {
		value := drawSample(t, rapid.IntRange(1, 3).Draw(t, "depth"))
		data, err := rapid.SampledFrom(encoders).Draw(t, "encoder").Marshal(schema.Avro, value)
		require.NoError(t, err)
		require.NoError(t, schema.Fit(data))
		at := rapid.IntRange(0, len(data)-1).Draw(t, "at")
		require.ErrorIs(t, schema.Fit(data[:at]), ErrMisfit)
		require.ErrorIs(t, schema.Fit(append(data, 0)), ErrMisfit)

		data[at] = rapid.Byte().Draw(t, "damage")
		if schema.Admit(data) == nil {
			require.NoError(t, avro.Unmarshal(schema.Avro, data, new(sample)))
		}
	})
}
