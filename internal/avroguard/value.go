package avroguard

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/hamba/avro/v2"
)

// ErrMisfit says that data is no value of its schema.
var ErrMisfit = errors.New("data that does not fit its schema")

// Fit returns nil if data is exactly one value of the schema, and otherwise an [ErrMisfit] or an [ErrLimit].
// It allocates nothing, and the library does not see the data.
func (s *Schema) Fit(data []byte) error { return s.Visit(data, nil) }

// Leaf is a part of a value that has no parts itself.
type Leaf struct {
	// Field is the name of the nearest field that holds it.
	Field  string
	Schema avro.Schema
	// Number is an int, a long, or the index of an enum's symbol. Bytes is the encoding of any other type, less its length.
	Number int64
	Bytes  []byte
}

// Logical is the leaf's logical type, or empty.
func (l Leaf) Logical() avro.LogicalType {
	if typed, is := l.Schema.(avro.LogicalTypeSchema); is && typed.Logical() != nil {
		return typed.Logical().Type()
	}
	return ""
}

// Visit is Fit that also shows each leaf to a function, up to the first error.
func (s *Schema) Visit(data []byte, visit func(Leaf)) error {
	w := walk{rest: data, visit: visit}
	if w.value(s.Avro, 0); w.err == nil && len(w.rest) > 0 {
		return ErrMisfit
	}
	return w.err
}

// Admit returns an [ErrLimit] unless it is safe to let the library decode data. With no array, map or recursion,
// the schema itself bounds the work, so any bytes may pass, and meet the library's own errors.
func (s *Schema) Admit(data []byte) error {
	if !s.blocks && !s.Recursive {
		return nil
	}
	w := walk{rest: data}
	if w.value(s.Avro, 0); errors.Is(w.err, ErrMisfit) {
		return fmt.Errorf("%w: %s, which has an array, a map or recursion", ErrLimit, w.err.Error())
	}
	return w.err
}

// walk passes over a value, and stops at its first error.
type walk struct {
	rest   []byte
	values int
	err    error
	visit  func(Leaf)
	field  string
}

func (w *walk) fail(err error) {
	if w.err == nil {
		w.err = err
	}
}

// number reads a long that must lie in a range. After an error it gives 0.
func (w *walk) number(least, most int64) int64 {
	n, size := binary.Varint(w.rest)
	tooLong := most <= math.MaxInt32 && size > binary.MaxVarintLen32 // the library would stop inside it
	if w.err != nil || size <= 0 || tooLong || n < least || n > most {
		w.fail(ErrMisfit)
		return 0
	}
	w.rest = w.rest[size:]
	return n
}

func (w *walk) take(size int64) (taken []byte) {
	if size > int64(len(w.rest)) {
		w.fail(ErrMisfit)
		return nil
	}
	taken, w.rest = w.rest[:size], w.rest[size:]
	return taken
}

// text passes over a string, or bytes.
func (w *walk) text() []byte { return w.take(w.number(0, math.MaxInt64)) }

func (w *walk) value(schema avro.Schema, depth int) {
	if w.values++; w.values > maxValues {
		w.fail(tooMuch("a value of over %d parts", maxValues))
	}
	if depth > maxDepth {
		w.fail(tooMuch("a value nested over %d deep", maxDepth))
	}
	if w.err != nil {
		return
	}
	switch s := schema.(type) {
	case *avro.RefSchema:
		w.value(s.Schema(), depth)
	case *avro.RecordSchema:
		outer := w.field
		for _, field := range s.Fields() {
			w.field = field.Name()
			w.value(field.Type(), depth+1)
		}
		w.field = outer
	case *avro.UnionSchema:
		if branch := w.number(0, int64(len(s.Types())-1)); w.err == nil {
			w.value(s.Types()[branch], depth+1)
		}
	case *avro.ArraySchema:
		w.blocks(func() { w.value(s.Items(), depth+1) })
	case *avro.MapSchema:
		w.blocks(func() { w.text(); w.value(s.Values(), depth+1) })
	default:
		if leaf := w.leaf(schema); w.err == nil && w.visit != nil {
			w.visit(leaf)
		}
	}
}

func (w *walk) leaf(schema avro.Schema) Leaf {
	l := Leaf{Field: w.field, Schema: schema}
	switch schema.Type() {
	case avro.Enum:
		l.Number = w.number(0, int64(len(schema.(*avro.EnumSchema).Symbols())-1))
	case avro.Fixed:
		l.Bytes = w.take(int64(schema.(*avro.FixedSchema).Size()))
	case avro.Boolean:
		if l.Bytes = w.take(1); w.err == nil && l.Bytes[0] > 1 {
			w.fail(ErrMisfit)
		}
	case avro.Int:
		l.Number = w.number(math.MinInt32, math.MaxInt32)
	case avro.Long:
		l.Number = w.number(math.MinInt64, math.MaxInt64)
	case avro.Float:
		l.Bytes = w.take(4)
	case avro.Double:
		l.Bytes = w.take(8)
	case avro.String, avro.Bytes:
		l.Bytes = w.text()
	}
	return l
}

// blocks passes over the items of an array or a map. A negative count comes with the block's size in bytes,
// which must be true, since the library jumps by it over a field that the reader lacks.
func (w *walk) blocks(item func()) {
	for {
		count := w.number(-math.MaxInt64, math.MaxInt64)
		if count == 0 {
			return
		}
		size := int64(-1)
		if count < 0 {
			count, size = -count, w.number(0, math.MaxInt64)
		}
		before := len(w.rest)
		for ; count > 0 && w.err == nil; count-- {
			item()
		}
		if size >= 0 && size != int64(before-len(w.rest)) {
			w.fail(ErrMisfit)
		}
	}
}
