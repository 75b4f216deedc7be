package look

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/google/uuid"
	"github.com/hamba/avro/v2"

	"verifydocs/internal/avroguard"
)

const headerSize = 5

// schemaID is the id in the registry's header, or 0 if data has no such header. No registry gives out 0.
func schemaID(data []byte) uint32 {
	if len(data) < headerSize || data[0] != 0 {
		return 0
	}
	return binary.BigEndian.Uint32(data[1:])
}

// verdict is what a record's key is to the one that is wanted.
type verdict int

const (
	differs verdict = iota
	matches
	unreadable
)

// wanted is the key to find, in each form that a producer may have given it.
type wanted struct {
	text string
	// binaries are its forms as a big-endian integer or a UUID, and varint its form as an integer in Avro.
	binaries [][]byte
	varint   []byte
	isUUID   bool
	// document is set if it is a whole JSON object or array, which then matches however it is spaced.
	document any
}

func newWanted(text string) *wanted {
	w := &wanted{text: text}
	if n, ok := new(big.Int).SetString(text, 10); ok && n.String() == text && (n.IsInt64() || n.IsUint64()) {
		bits := n.Uint64()
		if n.IsInt64() {
			bits, w.varint = uint64(n.Int64()), binary.AppendVarint(nil, n.Int64())
		}
		w.binaries = append(w.binaries, binary.BigEndian.AppendUint64(nil, bits))
		if n.IsInt64() && n.Int64() >= math.MinInt32 && n.Int64() <= math.MaxUint32 {
			w.binaries = append(w.binaries, binary.BigEndian.AppendUint32(nil, uint32(bits)))
		}
	}
	if id, err := uuid.Parse(text); err == nil && len(text) == len(id.String()) {
		w.isUUID, w.binaries = true, append(w.binaries, id[:])
	}
	if strings.HasPrefix(text, "{") || strings.HasPrefix(text, "[") {
		w.document, _ = parseJSON([]byte(text))
	}
	return w
}

// is reports whether some text is the whole of the key. A UUID has no case.
func (w *wanted) is(text string) bool {
	return text == w.text || w.isUUID && strings.EqualFold(text, w.text)
}

// judge compares a key that is not null. formatOf asks the registry for a schema id.
func (w *wanted) judge(key []byte, formatOf func(uint32) format) verdict {
	if w.is(string(key)) || slices.ContainsFunc(w.binaries, func(form []byte) bool { return bytes.Equal(form, key) }) {
		return matches
	}
	if isText(key) {
		return matchesIf(w.inJSON(key))
	}
	id := schemaID(key)
	// Eight bytes may be an integer, or a header and a short value. Only one that could hold the key needs its schema.
	isInteger := len(key) == 4 && !bytes.Contains(key, []byte(w.text)) ||
		len(key) == 8 && (id == 0 || !w.mayBeIn(key[headerSize:]))
	if isInteger || len(key) == len(uuid.UUID{}) && w.isUUID && id == 0 {
		return differs
	}
	if id == 0 {
		return unreadable
	}
	switch f, data := formatOf(id), key[headerSize:]; {
	case f.missing && len(key) == 8:
		return differs
	case f.json:
		return matchesIf(w.inJSON(data))
	case f.avro != nil:
		found := false
		if f.avro.Visit(data, func(leaf avroguard.Leaf) { found = found || w.isLeaf(leaf) }) == nil {
			return matchesIf(found)
		}
	}
	return unreadable
}

func matchesIf(found bool) verdict {
	if found {
		return matches
	}
	return differs
}

// mayBeIn reports whether three bytes after a header could hold the key. Only an integer can be ruled out.
func (w *wanted) mayBeIn(data []byte) bool {
	return w.varint == nil || bytes.Contains(data, w.varint) || bytes.Contains(data, []byte(w.text))
}

// isText allows white space only in JSON, since Avro with no header begins with a length that may look like it.
func isText(data []byte) bool {
	return utf8.Valid(data) && (!bytes.ContainsFunc(data, unicode.IsControl) || json.Valid(data))
}

func parseJSON(data []byte) (document any, valid bool) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	valid = json.Valid(data) && decoder.Decode(&document) == nil
	return document, valid
}

func (w *wanted) inJSON(data []byte) bool {
	// Most keys need no parsing: without an escape, a field has the very bytes of its value.
	if w.document == nil && !w.isUUID && !bytes.Contains(data, []byte(w.text)) && bytes.IndexByte(data, '\\') < 0 {
		return false
	}
	document, valid := parseJSON(data)
	return valid && w.inDocument(document)
}

func (w *wanted) inDocument(node any) bool {
	if w.document != nil && reflect.DeepEqual(node, w.document) {
		return true
	}
	switch node := node.(type) {
	case map[string]any:
		for _, field := range node {
			if w.inDocument(field) {
				return true
			}
		}
		return false
	case []any:
		return slices.ContainsFunc(node, w.inDocument)
	}
	return node != nil && w.is(fmt.Sprint(node))
}

// isLeaf also takes the number that is stored for a date or a timestamp.
func (w *wanted) isLeaf(leaf avroguard.Leaf) bool {
	_, isTime := timeOf(leaf)
	return w.is(leafText(leaf)) || isTime && w.text == strconv.FormatInt(leaf.Number, 10)
}

// timeOf gives the time of a date or a timestamp.
func timeOf(leaf avroguard.Leaf) (t time.Time, isTime bool) {
	switch leaf.Logical() {
	case avro.Date:
		t = time.Unix(leaf.Number*24*60*60, 0)
	case avro.TimestampMillis, avro.LocalTimestampMillis:
		t = time.UnixMilli(leaf.Number)
	case avro.TimestampMicros, avro.LocalTimestampMicros:
		t = time.UnixMicro(leaf.Number)
	default:
		return t, false
	}
	return t.UTC(), true
}

// leafText writes a part of an Avro value as a person would.
func leafText(leaf avroguard.Leaf) string {
	if t, isTime := timeOf(leaf); isTime && leaf.Logical() == avro.Date {
		return t.Format(time.DateOnly)
	} else if isTime {
		return t.Format(time.RFC3339Nano)
	}
	if leaf.Logical() == avro.Decimal {
		n := new(big.Int).SetBytes(leaf.Bytes)
		if len(leaf.Bytes) > 0 && leaf.Bytes[0] >= 0x80 {
			n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(leaf.Bytes))))
		}
		scale := leaf.Schema.(avro.LogicalTypeSchema).Logical().(*avro.DecimalLogicalSchema).Scale()
		value := new(big.Rat).SetFrac(n, new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(scale)), nil))
		digits, _ := value.FloatPrec()
		return value.FloatString(digits)
	}
	switch leaf.Schema.Type() {
	case avro.Null:
		return ""
	case avro.Int, avro.Long:
		return strconv.FormatInt(leaf.Number, 10)
	case avro.Enum:
		return leaf.Schema.(*avro.EnumSchema).Symbols()[leaf.Number]
	case avro.Boolean:
		return strconv.FormatBool(leaf.Bytes[0] == 1)
	case avro.Float:
		return strconv.FormatFloat(float64(math.Float32frombits(binary.LittleEndian.Uint32(leaf.Bytes))), 'f', -1, 32)
	case avro.Double:
		return strconv.FormatFloat(math.Float64frombits(binary.LittleEndian.Uint64(leaf.Bytes)), 'f', -1, 64)
	}
	return bytesText(leaf.Bytes)
}

func bytesText(data []byte) string {
	switch {
	case isText(data):
		return string(data)
	case len(data) == len(uuid.UUID{}):
		return uuid.UUID(data).String()
	}
	return "0x" + hex.EncodeToString(data)
}

// show writes a key that could be read.
func (w *wanted) show(key []byte, formatOf func(uint32) format) string {
	if slices.ContainsFunc(w.binaries, func(form []byte) bool { return bytes.Equal(form, key) }) {
		return w.text
	}
	if id := schemaID(key); id != 0 && (len(key) != 8 || w.mayBeIn(key[headerSize:])) {
		f, parts := formatOf(id), []string{}
		note := func(leaf avroguard.Leaf) {
			parts = append(parts, strings.TrimPrefix(leaf.Field+": "+leafText(leaf), ": "))
		}
		if f.json {
			return string(key[headerSize:])
		} else if f.avro != nil && f.avro.Visit(key[headerSize:], note) == nil {
			return strings.Join(parts, ", ")
		}
	}
	return bytesText(key)
}
