package codec

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/hamba/avro/v2"
)

var (
	uuidPattern     = regexp.MustCompile(`^[[:xdigit:]]{8}(-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12}$`)
	durationPattern = regexp.MustCompile(
		`^P(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)W)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d+)?)S)?)?$`)
)

func (e *encoder) scalar(schema avro.Schema, v any) *Error {
	var logical avro.LogicalType
	if s, ok := schema.(avro.LogicalTypeSchema); ok && s.Logical() != nil {
		logical = s.Logical().Type()
	}

	switch kind := schema.Type(); kind {
	case avro.Null:
		if !isNull(v) {
			return mismatch("null", v)
		}
	case avro.Boolean:
		b, ok := v.(bool)
		if !ok {
			return mismatch("true or false", v)
		}
		e.WriteBool(b)
	case avro.Int, avro.Long:
		n, fault := integer(logical, v)
		if fault != nil {
			return fault
		}
		if kind == avro.Int && n != int64(int32(n)) {
			return mismatch("an integer of at most 32 bits", v)
		}
		e.WriteLong(n)
	case avro.Float, avro.Double:
		return e.float(kind, v)
	case avro.String:
		s, ok := v.(string)
		if !ok {
			return mismatch("a string", v)
		}
		if logical == avro.UUID && !uuidPattern.MatchString(s) && (s != "" || !e.fillMissing) {
			return mismatch("a UUID", v)
		}
		e.WriteString(s)
	default:
		return e.binary(schema, logical, v)
	}
	return nil
}

// integer converts dates and times on the proleptic Gregorian calendar, and
// never through a time.Duration, which spans only 292 years.
func integer(logical avro.LogicalType, v any) (int64, *Error) {
	if native := reflect.ValueOf(v); native.CanInt() {
		return native.Int(), nil
	}
	text, _ := v.(string)
	switch logical {
	case avro.Date:
		day, err := time.Parse(time.DateOnly, text)
		if err != nil {
			return 0, mismatch(`a date such as "2024-02-29"`, v)
		}
		return day.Unix() / (24 * 60 * 60), nil
	case avro.TimestampMillis, avro.TimestampMicros, avro.LocalTimestampMillis, avro.LocalTimestampMicros:
		instant, err := time.Parse(time.RFC3339Nano, strings.ToUpper(text))
		if err != nil {
			return 0, mismatch(`a timestamp such as "2024-02-29T12:00:00Z"`, v)
		}
		if strings.HasSuffix(string(logical), "millis") {
			return instant.UnixMilli(), nil
		}
		return instant.UnixMicro(), nil
	}

	number, _ := v.(json.Number)
	if n, err := number.Int64(); err == nil {
		return n, nil
	}
	// JSON Schema counts 1.0 and 1e3 as integers.
	if f, err := number.Float64(); err == nil && f == math.Trunc(f) && math.Abs(f) < 1<<53 {
		return int64(f), nil
	}
	return 0, mismatch("an integer of at most 64 bits", v)
}

// float also takes a number in a string, which is how a collection holds NaN
// and the infinities.
func (e *encoder) float(kind avro.Type, v any) *Error {
	bits := 64
	if kind == avro.Float {
		bits = 32
	}
	f, err := strconv.ParseFloat(fmt.Sprint(v), bits)
	switch {
	case err != nil:
		return mismatch("a number that fits a "+string(kind), v)
	case kind == avro.Float:
		e.WriteFloat(float32(f))
	default:
		e.WriteDouble(f)
	}
	return nil
}

// binary writes the types bytes and fixed.
func (e *encoder) binary(schema avro.Schema, logical avro.LogicalType, v any) *Error {
	data, fault := decodeBinary(logical, v)
	if fault != nil {
		return fault
	}
	fixed, ok := schema.(*avro.FixedSchema)
	switch {
	case !ok:
		e.WriteBytes(data)
	case len(data) != fixed.Size():
		return mismatch(fmt.Sprintf("%d bytes in base64", fixed.Size()), v)
	default:
		_, _ = e.Write(data)
	}
	return nil
}

func decodeBinary(logical avro.LogicalType, v any) ([]byte, *Error) {
	if data, ok := v.([]byte); ok {
		return data, nil
	}
	if array := reflect.ValueOf(v); array.Kind() == reflect.Array {
		data := make([]byte, array.Len())
		reflect.Copy(reflect.ValueOf(data), array)
		return data, nil
	}
	if logical == avro.Duration {
		return duration(v)
	}
	text, ok := v.(string)
	data, err := base64.StdEncoding.DecodeString(text)
	if !ok || err != nil {
		return nil, mismatch("a base64 string", v)
	}
	return data, nil
}

// duration turns an ISO 8601 duration into months, days and milliseconds.
func duration(v any) ([]byte, *Error) {
	text, _ := v.(string)
	match := durationPattern.FindStringSubmatch(text)
	if match == nil || strings.HasSuffix(text, "P") || strings.HasSuffix(text, "T") {
		return nil, mismatch(`a duration such as "P1M2DT3H"`, v)
	}
	part := func(i int) float64 {
		f, _ := strconv.ParseFloat(match[i], 64)
		return f
	}
	var data []byte
	for _, n := range []float64{
		part(1)*12 + part(2),
		part(3)*7 + part(4),
		math.Round((part(5)*3600 + part(6)*60 + part(7)) * 1000),
	} {
		if n > math.MaxUint32 {
			return nil, mismatch("a duration whose parts fit 32 bits", v)
		}
		data = binary.LittleEndian.AppendUint32(data, uint32(n))
	}
	return data, nil
}
