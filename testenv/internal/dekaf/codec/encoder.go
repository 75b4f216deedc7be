package codec

import (
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hamba/avro/v2"
)

const (
	// extraField is the map in which Dekaf gathers undeclared properties.
	extraField = "_flow_extra"
	// metaPrefix starts the name of a field selected from under /_meta.
	metaPrefix = "_meta_"
	// maxDepth stops a recursive schema whose zero value never bottoms out.
	maxDepth = 200
	// A document may take baseSteps, and stepsPerValue for each of its values. Without that limit, a union with
	// two recursive branches would double the work at each level.
	baseSteps, stepsPerValue = 100_000, 1000
)

const tooManyBranches = "its type has too many recursive branches to try: give it a shallow value"

// An encoder appends JSON values to Avro binary. Values come from [Unmarshal],
// or from a field's default, in which case they already have Avro's own form.
type encoder struct {
	fillMissing bool // write a zero value for a required field that is absent
	depth       int
	steps       *int // how many more values may be tried for this document
}

// countValues counts a JSON value, and all that it holds.
func countValues(v any) int {
	n := 1
	switch v := v.(type) {
	case map[string]any:
		for _, member := range v {
			n += countValues(member)
		}
	case []any:
		for _, item := range v {
			n += countValues(item)
		}
	}
	return n
}

func (e encoder) value(dst []byte, schema avro.Schema, v any) ([]byte, *Error) {
	*e.steps--
	if e.depth++; e.depth > maxDepth || *e.steps < 0 {
		return nil, &Error{Reason: "nested too deeply"}
	}
	object, isObject := v.(map[string]any)
	switch s := schema.(type) {
	case *avro.RefSchema:
		return e.value(dst, s.Schema(), v)
	case *avro.UnionSchema:
		return e.union(dst, s, v)
	case *avro.RecordSchema:
		if s.Name() == "RawJSON" && len(s.Fields()) == 1 && s.Fields()[0].Type().Type() == avro.String {
			return appendBytes(dst, Marshal(v)), nil
		}
		if !isObject {
			return nil, mismatch("an object", v)
		}
		return e.fields(dst, s, s.Fields(), object)
	case *avro.ArraySchema:
		items, ok := v.([]any)
		if !ok {
			return nil, mismatch("an array", v)
		}
		return appendBlock(dst, items, func(dst []byte, i int, item any) ([]byte, *Error) {
			return e.within(fmt.Sprintf("[%d]", i), dst, s.Items(), item)
		})
	case *avro.MapSchema:
		if !isObject {
			return nil, mismatch("an object", v)
		}
		return appendBlock(dst, slices.Sorted(maps.Keys(object)), func(dst []byte, _ int, name string) ([]byte, *Error) {
			return e.within(name, appendBytes(dst, []byte(name)), s.Values(), object[name])
		})
	}
	data, want := e.scalar(dst, schema, v)
	if want != "" {
		return nil, mismatch(want, v)
	}
	return data, nil
}

// within writes the value of a field or an item. If that fails, it puts step, the name or index, before the fault's path.
func (e encoder) within(step string, dst []byte, schema avro.Schema, v any) ([]byte, *Error) {
	dst, fault := e.value(dst, schema, v)
	if fault != nil {
		if fault.Field != "" && !strings.HasPrefix(fault.Field, "[") {
			step += "."
		}
		fault.Field = step + fault.Field
	}
	return dst, fault
}

// fields writes some of a record's fields.
func (e encoder) fields(
	dst []byte, record *avro.RecordSchema, fields []*avro.Field, object map[string]any,
) (_ []byte, fault *Error) {
	for _, field := range fields {
		v, ok := member(record, field.Name(), object)
		switch {
		case ok:
		case field.HasDefault():
			v = field.Default()
		case allowsNull(field.Type()):
		case e.fillMissing:
			v = zero(field.Type())
		default:
			return nil, &Error{Field: field.Name(), Reason: "is missing"}
		}
		dst, fault = e.within(field.Name(), dst, field.Type(), v)
		if *e.steps < 0 {
			return nil, &Error{Field: field.Name(), Reason: tooManyBranches}
		}
		if fault != nil {
			return nil, fault
		}
	}
	return dst, nil
}

// member finds the part of an object that a field of its record serves.
func member(record *avro.RecordSchema, name string, object map[string]any) (any, bool) {
	if v, ok := object[name]; ok {
		return v, true
	}
	if name == extraField {
		extra := maps.Clone(object)
		maps.DeleteFunc(extra, func(name string, _ any) bool { return fieldNamed(record, name) != nil })
		return extra, true
	}
	if name, ok := strings.CutPrefix(name, metaPrefix); ok {
		meta, _ := object["_meta"].(map[string]any)
		v, ok := meta[name]
		return v, ok
	}
	return nil, false
}

// union writes the first branch that fits. If none does, it reports why the
// first branch other than null did not.
func (e encoder) union(dst []byte, s *avro.UnionSchema, v any) (_ []byte, first *Error) {
	for i, branch := range s.Types() {
		if (branch.Type() == avro.Null) != isNull(v) {
			continue
		}
		data, fault := e.value(binary.AppendVarint(dst, int64(i)), branch, v)
		if fault == nil {
			return data, nil
		}
		first = cmp.Or(first, fault)
	}
	return nil, cmp.Or(first, mismatch("one of "+s.String(), v))
}

// appendBlock writes the items of an array or a map: their count, each of them, and a closing zero.
func appendBlock[T any](dst []byte, items []T, each func([]byte, int, T) ([]byte, *Error)) (_ []byte, fault *Error) {
	if len(items) > 0 {
		dst = binary.AppendVarint(dst, int64(len(items)))
	}
	for i, item := range items {
		if dst, fault = each(dst, i, item); fault != nil {
			return nil, fault
		}
	}
	return append(dst, 0), nil
}

func appendBytes(dst, data []byte) []byte {
	return append(binary.AppendVarint(dst, int64(len(data))), data...)
}

func allowsNull(schema avro.Schema) bool {
	if union, ok := schema.(*avro.UnionSchema); ok {
		return slices.ContainsFunc(union.Types(), allowsNull)
	}
	return schema.Type() == avro.Null
}

// isNull also accepts the empty struct that stands for null inside a default.
func isNull(v any) bool {
	return v == nil || reflect.TypeOf(v).Kind() == reflect.Struct
}

// zero returns the emptiest value of a type, in the form that a default has.
func zero(schema avro.Schema) any {
	switch s := schema.(type) {
	case *avro.RefSchema:
		return zero(s.Schema())
	case *avro.UnionSchema:
		if len(s.Types()) > 0 {
			return zero(s.Types()[0])
		}
	case *avro.EnumSchema:
		return s.Symbols()[0]
	case *avro.FixedSchema:
		return make([]byte, s.Size())
	}
	switch schema.Type() {
	case avro.Record, avro.Map:
		return map[string]any{}
	case avro.Array:
		return []any{}
	case avro.Boolean:
		return false
	case avro.String, avro.Bytes:
		return ""
	}
	return 0
}

func mismatch(want string, got any) *Error {
	var shown string
	switch reflect.ValueOf(got).Kind() {
	case reflect.Map:
		shown = "an object"
	case reflect.Slice:
		shown = "an array"
	default:
		shown = fmt.Sprintf("%.60s", Marshal(got))
	}
	return &Error{Reason: fmt.Sprintf("expected %s, got %s", want, shown)}
}

var (
	uuidPattern     = regexp.MustCompile(`^[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}$`)
	durationPattern = regexp.MustCompile(
		`^P(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)W)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?$`)
)

// scalar writes a value that has no parts. If v does not fit, want says what would.
func (e encoder) scalar(dst []byte, schema avro.Schema, v any) (_ []byte, want string) {
	var logical avro.LogicalType
	if s, ok := schema.(avro.LogicalTypeSchema); ok && s.Logical() != nil {
		logical = s.Logical().Type()
	}
	text, isText := v.(string)
	switch kind := schema.Type(); kind {
	case avro.Null:
		return dst, unless(isNull(v), "null")
	case avro.Boolean:
		if v == true {
			return append(dst, 1), ""
		}
		return append(dst, 0), unless(v == false, "true or false")
	case avro.Int, avro.Long:
		n, want := integer(logical, v)
		fits := kind == avro.Long || n == int64(int32(n))
		return binary.AppendVarint(dst, n), cmp.Or(want, unless(fits, "an integer of at most 32 bits"))
	// A number may be in a string, which is how a collection holds NaN and the infinities.
	case avro.Float:
		f, err := strconv.ParseFloat(fmt.Sprint(v), 32)
		dst = binary.LittleEndian.AppendUint32(dst, math.Float32bits(float32(f)))
		return dst, unless(err == nil, "a number that fits a float")
	case avro.Double:
		f, err := strconv.ParseFloat(fmt.Sprint(v), 64)
		return binary.LittleEndian.AppendUint64(dst, math.Float64bits(f)), unless(err == nil, "a number that fits a double")
	case avro.String:
		fits := logical != avro.UUID || uuidPattern.MatchString(text) || text == "" && e.fillMissing
		return appendBytes(dst, []byte(text)), cmp.Or(unless(isText, "a string"), unless(fits, "a UUID"))
	case avro.Enum:
		symbols := schema.(*avro.EnumSchema).Symbols()
		i := slices.Index(symbols, text)
		return binary.AppendVarint(dst, int64(i)), unless(i >= 0, "one of "+strings.Join(symbols, ", "))
	case avro.Fixed:
		data, want := decodeBinary(logical, v)
		size := schema.(*avro.FixedSchema).Size()
		return append(dst, data...), cmp.Or(want, unless(len(data) == size, fmt.Sprint(size, " bytes in base64")))
	default:
		data, want := decodeBinary(logical, v)
		return appendBytes(dst, data), want
	}
}

// unless gives want, the description of what was expected, or nothing if the value fits.
func unless(fits bool, want string) string {
	if fits {
		return ""
	}
	return want
}

// integer converts dates and times on the proleptic Gregorian calendar, and
// never through a time.Duration, which spans only 292 years.
func integer(logical avro.LogicalType, v any) (_ int64, want string) {
	if native := reflect.ValueOf(v); native.CanInt() {
		return native.Int(), ""
	}
	text, _ := v.(string)
	switch logical {
	case avro.Date:
		day, err := time.Parse(time.DateOnly, text)
		return day.Unix() / (24 * 60 * 60), unless(err == nil, `a date such as "2024-02-29"`)
	case avro.TimestampMillis, avro.TimestampMicros, avro.LocalTimestampMillis, avro.LocalTimestampMicros:
		instant, err := time.Parse(time.RFC3339Nano, strings.ToUpper(text))
		want = unless(err == nil, `a timestamp such as "2024-02-29T12:00:00Z"`)
		if strings.HasSuffix(string(logical), "millis") {
			return instant.UnixMilli(), want
		}
		return instant.UnixMicro(), want
	}
	number, _ := v.(json.Number)
	if n, err := number.Int64(); err == nil {
		return n, ""
	}
	// JSON Schema counts 1.0 and 1e3 as integers.
	f, err := number.Float64()
	return int64(f), unless(err == nil && f == math.Trunc(f) && math.Abs(f) < 1<<53, "an integer of at most 64 bits")
}

func decodeBinary(logical avro.LogicalType, v any) (data []byte, want string) {
	if data, ok := v.([]byte); ok {
		return data, ""
	}
	if array := reflect.ValueOf(v); array.Kind() == reflect.Array {
		data = make([]byte, array.Len())
		reflect.Copy(reflect.ValueOf(data), array)
		return data, ""
	}
	text, isText := v.(string)
	if logical == avro.Duration {
		return duration(text)
	}
	data, err := base64.StdEncoding.DecodeString(text)
	return data, unless(isText && err == nil, "a base64 string")
}

// duration turns an ISO 8601 duration into months, days and milliseconds.
func duration(text string) (data []byte, want string) {
	match := durationPattern.FindStringSubmatch(text)
	if match == nil || strings.HasSuffix(text, "P") || strings.HasSuffix(text, "T") {
		return nil, `a duration such as "P1M2DT3H"`
	}
	part := func(i int) float64 {
		f, _ := strconv.ParseFloat(match[i], 64)
		return f
	}
	months, days := part(1)*12+part(2), part(3)*7+part(4)
	millis := math.Round((part(5)*3600 + part(6)*60 + part(7)) * 1000)
	for _, n := range []float64{months, days, millis} {
		data = binary.LittleEndian.AppendUint32(data, uint32(n))
	}
	return data, unless(max(months, days, millis) <= math.MaxUint32, "a duration whose parts fit 32 bits")
}
