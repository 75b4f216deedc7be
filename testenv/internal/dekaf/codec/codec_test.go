package codec

import (
	"fmt"
	"strings"
	"testing"

	"github.com/hamba/avro/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	date      = `{"type":"int","logicalType":"date"}`
	timestamp = `{"type":"long","logicalType":"timestamp-micros"}`
	uuid      = `{"type":"string","logicalType":"uuid"}`
	interval  = `{"type":"fixed","name":"duration","size":12,"logicalType":"duration"}`
	color     = `{"type":"enum","name":"color","symbols":["red","green"]}`
	point     = `{"type":"record","name":"point","fields":[{"name":"x","type":"long"},{"name":"y","type":["null","long"]}]}`
)

// withField returns a schema whose key, id, is a null and so takes no bytes,
// and whose other field is v. The type may be followed by a default.
func withField(typ string) string {
	return fmt.Sprintf(`{"type":"record","name":"root","fields":[{"name":"id","type":"null"},{"name":"v","type":%s}]}`, typ)
}

func encode(t *testing.T, c *Codec, text string) (key, value []byte, fault *Error) {
	t.Helper()
	var doc map[string]any
	require.Nil(t, Unmarshal([]byte(text), &doc))
	return c.Encode(doc)
}

func compile(t *testing.T, schema string, cdc bool, key ...string) *Codec {
	t.Helper()
	c, err := New(schema, key, cdc)
	require.NoError(t, err)
	return c
}

func long(n int64) string {
	w := avro.NewWriter(nil, 10)
	w.WriteLong(n)
	return string(w.Buffer())
}

func TestValues(t *testing.T) {
	for _, c := range []struct{ typ, doc, want string }{
		{`"boolean"`, `{"v":true}`, "\x01"},
		{`"long"`, `{"v":9007199254740993}`, long(9007199254740993)},
		{`"int"`, `{"v":1e3}`, long(1000)},
		{`"double"`, `{"v":1}`, "\x00\x00\x00\x00\x00\x00\xf0\x3f"},
		{`"float"`, `{"v":"-Infinity"}`, "\x00\x00\x80\xff"},
		{`"string"`, `{"v":"é"}`, "\x04é"},
		{`"bytes"`, `{"v":"AAE="}`, "\x04\x00\x01"},
		{date, `{"v":"0001-01-01"}`, long(-719162)},
		{date, `{"v":"1582-10-10"}`, long(-141432)},
		{date, `{"v":"1582-10-15"}`, long(-141427)},
		{date, `{"v":"1969-12-31"}`, long(-1)},
		{timestamp, `{"v":"0001-01-01T00:00:00Z"}`, long(-62135596800_000000)},
		{timestamp, `{"v":"1582-10-15T00:00:00.000001Z"}`, long(-12219292800_000000 + 1)},
		{timestamp, `{"v":"1970-01-01T01:00:00+01:00"}`, long(0)},
		{`{"type":"long","logicalType":"timestamp-millis"}`, `{"v":"1970-01-01t00:00:01z"}`, long(1000)},
		{uuid, `{"v":"c232ab00-9414-11ec-b3c8-9f6bdeced846"}`, "\x48c232ab00-9414-11ec-b3c8-9f6bdeced846"},
		{interval, `{"v":"P1Y2M1W3DT0.25S"}`, "\x0e\x00\x00\x00\x0a\x00\x00\x00\xfa\x00\x00\x00"},
		{color, `{"v":"green"}`, "\x02"},
		{`["string","null"]`, `{"v":"a"}`, "\x00\x02a"},
		{`["string","null"]`, `{"v":null}`, "\x02"},
		{`["string","null"]`, `{}`, "\x02"},
		{`["long","string"]`, `{"v":"a"}`, "\x02\x02a"},
		{`{"type":"array","items":` + point + `}`, `{"v":[{"x":1},{"x":2,"y":3}]}`, "\x04\x02\x00\x04\x02\x06\x00"},
		{`{"type":"array","items":"long"}`, `{"v":[]}`, "\x00"},
		{`{"type":"map","values":"long"}`, `{"v":{"b":2,"a":1}}`, "\x04\x02a\x02\x02b\x04\x00"},
		{`["null","root"]`, `{"v":{"v":null}}`, "\x02\x00"},
		{`{"type":"record","name":"RawJSON","fields":[{"name":"json","type":"string"}]}`, `{"v":[1, "<"]}`, "\x0e" + `[1,"<"]`},

		{`"long","default":7`, `{}`, long(7)},
		{`"double","default":1`, `{}`, "\x00\x00\x00\x00\x00\x00\xf0\x3f"},
		{date + `,"default":3`, `{}`, long(3)},
		{`"bytes","default":"\u00ff"`, `{}`, "\x02\xff"},
		{`{"type":"fixed","name":"two","size":2},"default":"ab"`, `{}`, "ab"},
		{point + `,"default":{"x":1,"y":null}`, `{}`, "\x02\x00"},
	} {
		t.Run(c.typ+" "+c.doc, func(t *testing.T) {
			_, value, fault := encode(t, compile(t, withField(c.typ), false), c.doc)
			require.Nil(t, fault)
			assert.Equal(t, []byte(c.want), value)
		})
	}
}

func TestDocumentFaults(t *testing.T) {
	for _, c := range []struct{ typ, doc, want string }{
		{`"string"`, `{}`, `field "v": is missing`},
		{`"string"`, `{"v":null}`, `field "v": expected a string, got null`},
		{`"boolean"`, `{"v":[]}`, `expected true or false, got an array`},
		{`"long"`, `{"v":"1"}`, `expected an integer of at most 64 bits, got "1"`},
		{`"long"`, `{"v":1.5}`, `got 1.5`},
		{`"long"`, `{"v":9223372036854775808}`, `at most 64 bits`},
		{`"int"`, `{"v":2147483648}`, `at most 32 bits`},
		{`"float"`, `{"v":1e39}`, `a number that fits a float`},
		{`"double"`, `{"v":{}}`, `got an object`},
		{`"bytes"`, `{"v":"?"}`, `a base64 string`},
		{`{"type":"fixed","name":"two","size":2}`, `{"v":"AA=="}`, `2 bytes in base64`},
		{date, `{"v":"2023-02-29"}`, `expected a date`},
		{date, `{"v":3}`, `expected a date`},
		{timestamp, `{"v":"2024-01-01 00:00"}`, `expected a timestamp`},
		{uuid, `{"v":""}`, `expected a UUID`},
		{interval, `{"v":"PT"}`, `expected a duration`},
		{interval, `{"v":"PT9999H"}`, `fit 32 bits`},
		{color, `{"v":"blue"}`, `expected one of red, green, got "blue"`},
		{`["long","string"]`, `{"v":null}`, `expected one of ["long","string"], got null`},
		{`[{"type":"array","items":` + point + `},"null"]`, `{"v":[{"x":1},{"x":true}]}`, `field "v[1].x": expected an integer`},
		{`{"type":"map","values":"long"}`, `{"v":{"a":"b"}}`, `field "v.a"`},
		{`"root"`, strings.Repeat(`{"v":`, 300) + "1" + strings.Repeat("}", 300), `nested too deeply`},
	} {
		t.Run(c.want, func(t *testing.T) {
			_, _, fault := encode(t, compile(t, withField(c.typ), false), c.doc)
			require.NotNil(t, fault)
			assert.ErrorContains(t, fault, c.want)
		})
	}
}

func TestSchemaFaults(t *testing.T) {
	const open = "{\"type\": \"record\", \"name\": \"root\", \"fields\": [\n{\"name\": \"id\", \"type\": \"string\"},\n"
	for _, c := range []struct {
		schema string
		key    []string
		want   string
	}{
		{schema: `"string"`, want: `line 1: expected a JSON object`},
		{schema: `{"type":"map","values":"long"}`, want: `the schema must have the type "record"`},
		{schema: `{"type":"record","name":"root","fields":[]}`, want: `the schema has no fields`},
		{schema: `{"type":"record","fields":[{"name":"id","type":"long"}]}`, want: `name`},
		{schema: open + `]}`, want: `line 3: not valid JSON`},
		{schema: open, want: `line 2: not valid JSON: the object is not closed`},
		{schema: open + `{"name": "n", "type": "lung"}]}`, want: `line 3: field "n": unknown type: lung`},
		{schema: open + `{"name": "n", "type": "long", "default": "x"}]}`, want: `line 3: field "n": `},
		{schema: open + `{"name": "id", "type": "long"}]}`, want: `line 3: field "id": `},
		{schema: open + `{"name": "_is_deleted", "type": "long"}]}`, want: `field "_is_deleted": the cdc deletion mode adds`},
		{schema: withField(point), key: []string{"w"}, want: `field "w": the key names a field that the schema lacks`},
		{schema: withField(point), key: []string{"v"}, want: `field "v": a key field must have a primitive type`},
		{schema: withField(point), key: []string{"id", "/id"}, want: `twice`},
		{schema: withField(`"root","default":{}`), want: `line 1: field "v": not a usable`},
		{schema: withField(`"point"`), want: `unknown type: point`},
	} {
		_, err := New(c.schema, c.key, true)
		assert.ErrorContains(t, err, c.want, c.schema)
	}
}

func TestKeys(t *testing.T) {
	schema := `{"type":"record","name":"root","fields":[{"name":"day","type":` + date + `},{"name":"shop","type":"string"}]}`
	const doc = `{"day":"1970-01-02","shop":"a"}`

	key, _, _ := encode(t, compile(t, schema, false), doc)
	assert.Equal(t, "\x02", string(key), "the first field, for want of an id")

	c := compile(t, schema, false, "shop", "day")
	key, _, _ = encode(t, c, doc)
	assert.Equal(t, "\x02a\x02", string(key))
	assert.JSONEq(t, `{"type":"record","name":"Key","namespace":"root","fields":[{"name":"_flow_key","type":
		{"type":"record","name":"Parts","namespace":"root.Key","fields":[{"name":"p1","type":"string"},{"name":"p2","type":`+date+`}]}}]}`, c.KeySchema)
}

func TestFieldsThatDekafDerives(t *testing.T) {
	c := compile(t, `{"type":"record","name":"root","fields":[
		{"name":"id","type":"long"},
		{"name":"_meta_op","type":"string"},
		{"name":"note","type":{"type":"record","name":"note","fields":[
			{"name":"text","type":"string"},
			{"name":"_flow_extra","type":{"type":"map","values":"long"}}]}}]}`, true)
	schema, err := avro.ParseWithCache(c.ValueSchema, "", &avro.SchemaCache{})
	require.NoError(t, err)

	for doc, want := range map[string]string{
		`{"id":1,"_meta":{"op":"c"},"note":{"text":"a","stars":5}}`: `{"id":1,"_meta_op":"c","note":{"text":"a","_flow_extra":{"stars":5}},"_is_deleted":0}`,
		`{"id":1,"_meta":{"op":"d"}}`:                               `{"id":1,"_meta_op":"d","note":{"text":"","_flow_extra":{}},"_is_deleted":1}`,
	} {
		_, value, fault := encode(t, c, doc)
		require.Nil(t, fault)
		var decoded map[string]any
		require.NoError(t, avro.Unmarshal(schema, value, &decoded))
		assert.JSONEq(t, want, string(Marshal(decoded)))
	}
}

func TestDeletionNeedsOnlyItsKey(t *testing.T) {
	for typ, want := range map[string]string{
		date: "\x00", uuid: "\x00", color: "\x00", point: "\x00\x00", `"boolean"`: "\x00", `"float"`: "\x00\x00\x00\x00",
		`["long","string"]`: "\x00\x00", `{"type":"array","items":"long"}`: "\x00", interval: string(make([]byte, 12)),
	} {
		const deletion = `{"_meta":{"op":"d"}}`
		_, value, fault := encode(t, compile(t, withField(typ), false), deletion)
		require.Nil(t, fault)
		assert.Nil(t, value)

		_, value, fault = encode(t, compile(t, withField(typ), true), deletion)
		require.Nil(t, fault)
		assert.Equal(t, []byte(want+"\x02"), value, typ)
	}
}

func TestAUnionWithTwoRecursiveBranchesIsNotTriedForEver(t *testing.T) {
	const twin = `{"type":"record","name":"twin","fields":[{"name":"v","type":["root","twin",` + point + `]},
		{"name":"w","type":["root","twin","point"]}]}`
	c := compile(t, withField(`[`+twin+`,"root","point"]`), true)
	deep := strings.Repeat(`{"v":`, 50) + `1` + strings.Repeat(`}`, 50)
	for _, doc := range []string{`{"_meta":{"op":"d"}}`, deep} {
		_, _, fault := encode(t, c, doc)
		assert.Equal(t, &Error{Field: "v", Reason: tooManyBranches}, fault, doc)
	}

	_, value, fault := encode(t, compile(t, withField(`["root",`+point+`]`), true), `{"_meta":{"op":"d"}}`)
	require.Nil(t, fault, "one recursive branch still ends in the other")
	assert.NotEmpty(t, value)
}

func TestALargeDocumentIsNotTakenForARecursiveOne(t *testing.T) {
	c := compile(t, withField(`{"type":"array","items":["string","long"]}`), false)
	_, _, fault := encode(t, c, `{"v":[`+strings.Repeat("1,", baseSteps)+`1]}`)
	assert.Nil(t, fault)
}
