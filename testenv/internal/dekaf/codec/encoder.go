package codec

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/hamba/avro/v2"
)

const (
	// extraField is the map in which Dekaf gathers undeclared properties.
	extraField = "_flow_extra"
	// metaPrefix starts the name of a field selected from under /_meta.
	metaPrefix = "_meta_"
	// maxDepth stops a recursive schema whose zero value never bottoms out.
	maxDepth = 200
)

// An encoder writes JSON values as Avro binary. Values come from [Unmarshal],
// or from a field's default, in which case they already have Avro's own form.
type encoder struct {
	*avro.Writer
	fillMissing bool // write a zero value for a required field that is absent
	depth       int
}

func newEncoder() *encoder {
	return &encoder{Writer: avro.NewWriter(nil, 64)}
}

func (e *encoder) value(schema avro.Schema, v any) *Error {
	e.depth++
	defer func() { e.depth-- }()
	if e.depth > maxDepth {
		return &Error{Reason: "nested too deeply"}
	}

	switch s := schema.(type) {
	case *avro.RefSchema:
		return e.value(s.Schema(), v)
	case *avro.RecordSchema:
		return e.record(s, v)
	case *avro.UnionSchema:
		return e.union(s, v)
	case *avro.ArraySchema:
		return e.array(s, v)
	case *avro.MapSchema:
		return e.entries(s, v)
	case *avro.EnumSchema:
		symbol, _ := v.(string)
		i := slices.Index(s.Symbols(), symbol)
		if i < 0 {
			return mismatch("one of "+strings.Join(s.Symbols(), ", "), v)
		}
		e.WriteLong(int64(i))
		return nil
	}
	return e.scalar(schema, v)
}

func (e *encoder) record(s *avro.RecordSchema, v any) *Error {
	if s.Name() == "RawJSON" && len(s.Fields()) == 1 && s.Fields()[0].Type().Type() == avro.String {
		e.WriteBytes(Marshal(v))
		return nil
	}
	object, ok := v.(map[string]any)
	if !ok {
		return mismatch("an object", v)
	}
	for _, field := range s.Fields() {
		if fault := e.field(s, field, object); fault != nil {
			return fault
		}
	}
	return nil
}

func (e *encoder) field(record *avro.RecordSchema, field *avro.Field, object map[string]any) *Error {
	v, ok := member(record, field.Name(), object)
	switch {
	case ok:
	case field.HasDefault():
		v = field.Default()
	case allowsNull(field.Type()):
	case e.fillMissing:
		v = zero(field.Type())
	default:
		return &Error{Field: field.Name(), Reason: "is missing"}
	}
	return within(field.Name(), e.value(field.Type(), v))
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
func (e *encoder) union(s *avro.UnionSchema, v any) *Error {
	var first *Error
	for i, branch := range s.Types() {
		if (branch.Type() == avro.Null) != isNull(v) {
			continue
		}
		trial := newEncoder()
		trial.fillMissing, trial.depth = e.fillMissing, e.depth
		fault := trial.value(branch, v)
		if fault == nil {
			e.WriteLong(int64(i))
			_, _ = e.Write(trial.Buffer())
			return nil
		}
		if first == nil {
			first = fault
		}
	}
	if first == nil {
		return mismatch("one of "+s.String(), v)
	}
	return first
}

func (e *encoder) array(s *avro.ArraySchema, v any) *Error {
	items, ok := v.([]any)
	if !ok {
		return mismatch("an array", v)
	}
	if len(items) > 0 {
		e.WriteLong(int64(len(items)))
	}
	for i, item := range items {
		if fault := e.value(s.Items(), item); fault != nil {
			return within(fmt.Sprintf("[%d]", i), fault)
		}
	}
	e.WriteLong(0)
	return nil
}

func (e *encoder) entries(s *avro.MapSchema, v any) *Error {
	object, ok := v.(map[string]any)
	if !ok {
		return mismatch("an object", v)
	}
	if len(object) > 0 {
		e.WriteLong(int64(len(object)))
	}
	for _, name := range slices.Sorted(maps.Keys(object)) {
		e.WriteString(name)
		if fault := e.value(s.Values(), object[name]); fault != nil {
			return within(name, fault)
		}
	}
	e.WriteLong(0)
	return nil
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

// within puts a fault under the field or index that was being written.
func within(step string, fault *Error) *Error {
	if fault == nil {
		return nil
	}
	if fault.Field != "" && !strings.HasPrefix(fault.Field, "[") {
		step += "."
	}
	fault.Field = step + fault.Field
	return fault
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
