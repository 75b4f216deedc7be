// Package codec turns JSON documents into the Avro keys and values that Dekaf
// serves for them.
//
// It follows read.rs and utils.rs of Dekaf, and lib.rs and encode.rs of Flow's avro
// crate. A key is the record _flow_key, with the fields p1 to pN. Dates are not
// rebased, and timestamps lose their zone offset. An absent member takes its
// field's default, or else null. Only the model gives a cdc deletion zero values
// for the required fields that it lacks: in Dekaf it must fit the schema.
//
// It starts from an Avro schema and does not derive one from a JSON schema.
// Whatever is wrong with a schema or a document is reported as an [*Error].
package codec

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"sort"
	"strings"

	"github.com/hamba/avro/v2"
)

// deletedField ends every record in the cdc deletion mode.
const deletedField = "_is_deleted"

// An Error places a fault in a schema or among documents.
type Error struct {
	Line   int    // counted from 1, or 0 if unknown
	Field  string // a path such as items[2].price, or empty
	Reason string
}

func (e *Error) Error() string {
	var b strings.Builder
	if e.Line > 0 {
		fmt.Fprintf(&b, "line %d: ", e.Line)
	}
	if e.Field != "" {
		fmt.Fprintf(&b, "field %q: ", e.Field)
	}
	return b.String() + e.Reason
}

// A Codec encodes documents under one schema. It is safe for concurrent use.
type Codec struct {
	// KeySchema and ValueSchema are what the registry serves. Schemas that
	// differ only in layout or in the order of attributes have the same text.
	KeySchema, ValueSchema string

	root      *avro.RecordSchema
	keyFields []*avro.Field
	cdc       bool
	defaults  map[string]any // by field, for those that root was compiled without
}

// New compiles a record schema. An empty key means the field "id", or else the
// first field. With cdc, a deletion keeps its value and every value gains a
// last field, _is_deleted.
func New(schema string, key []string, cdc bool) (*Codec, error) {
	var tree map[string]any
	if err := Unmarshal([]byte(schema), &tree); err != nil {
		return nil, err
	}
	root, err := parseRecord(tree)
	if err != nil {
		return nil, blameField(schema, tree, err)
	}
	if len(root.Fields()) == 0 {
		return nil, &Error{Reason: "the schema has no fields"}
	}

	c := &Codec{root: root, cdc: cdc}
	if err := c.chooseKey(key); err != nil {
		return nil, err
	}
	if cdc {
		if fieldNamed(root, deletedField) != nil {
			return nil, &Error{Field: deletedField, Reason: "the cdc deletion mode adds this field itself"}
		}
		fields, _ := tree["fields"].([]any)
		tree["fields"] = append(fields, map[string]any{"name": deletedField, "type": "long"})
	}
	c.ValueSchema = string(Marshal(tree))
	return c, nil
}

// NewWithAnyDefaults is [New] for a schema whose own fields may have defaults
// that Avro forbids, such as a string for a record. It serves them as they are,
// and takes each for the value of a document that lacks the field.
func NewWithAnyDefaults(schema string, key []string, cdc bool) (*Codec, error) {
	var tree map[string]any
	if fault := Unmarshal([]byte(schema), &tree); fault != nil {
		return nil, fault
	}
	defaults := map[string]any{}
	for name, field := range fieldsOf(tree) {
		if value, has := field["default"]; has {
			defaults[name] = value
			delete(field, "default")
		}
	}
	c, err := New(string(Marshal(tree)), key, cdc)
	if err != nil {
		return nil, err
	}
	var served map[string]any
	if fault := Unmarshal([]byte(c.ValueSchema), &served); fault != nil {
		return nil, fault
	}
	for name, value := range defaults {
		fieldsOf(served)[name]["default"] = value
	}
	c.ValueSchema, c.defaults = string(Marshal(served)), defaults
	return c, nil
}

// fieldsOf returns the declarations of a record's fields, by name.
func fieldsOf(record map[string]any) map[string]map[string]any {
	byName := map[string]map[string]any{}
	fields, _ := record["fields"].([]any)
	for _, f := range fields {
		field, _ := f.(map[string]any)
		if name, ok := field["name"].(string); ok {
			byName[name] = field
		}
	}
	return byName
}

func parseRecord(tree map[string]any) (_ *avro.RecordSchema, err error) {
	// The parser panics on a default whose type is the record being defined.
	defer func() {
		if recover() != nil {
			err = errors.New("not a usable Avro definition")
		}
	}()
	if tree["type"] != "record" {
		return nil, errors.New(`the schema must have the type "record"`)
	}
	// A cache of its own keeps one topic's named types from another's schema.
	parsed, err := avro.ParseBytesWithCache(Marshal(tree), "", &avro.SchemaCache{})
	if err != nil {
		return nil, err
	}
	root, ok := parsed.(*avro.RecordSchema)
	if !ok {
		return nil, errors.New("the schema is not a record")
	}
	return root, nil
}

// blameField finds the first field that the parser refuses, since the parser's
// own errors name neither line nor field.
func blameField(schema string, tree map[string]any, cause error) error {
	fault := &Error{Reason: strings.TrimPrefix(cause.Error(), "avro: ")}
	var text struct{ Fields []json.RawMessage }
	fields, _ := tree["fields"].([]any)
	if json.Unmarshal([]byte(schema), &text) != nil || len(text.Fields) != len(fields) {
		return fault
	}
	refused := sort.Search(len(fields), func(n int) bool {
		tree["fields"] = append([]any{}, fields[:n]...)
		_, err := parseRecord(tree)
		return err != nil
	})
	if refused == 0 {
		return fault
	}
	field, _ := fields[refused-1].(map[string]any)
	fault.Field, _ = field["name"].(string)
	fault.Line = lineAt([]byte(schema), strings.Index(schema, string(text.Fields[refused-1])))
	return fault
}

func (c *Codec) chooseKey(key []string) error {
	if len(key) == 0 {
		key = []string{c.root.Fields()[0].Name()}
		if fieldNamed(c.root, "id") != nil {
			key = []string{"id"}
		}
	}
	var parts []any
	for i, name := range key {
		name = strings.TrimPrefix(name, "/")
		field := fieldNamed(c.root, name)
		switch {
		case field == nil:
			return &Error{Field: name, Reason: "the key names a field that the schema lacks"}
		case slices.Contains(c.keyFields, field):
			return &Error{Field: name, Reason: "the key names this field twice"}
		case !isPrimitive(field.Type()):
			return &Error{Field: name, Reason: "a key field must have a primitive type, such as string or long"}
		}
		c.keyFields = append(c.keyFields, field)
		parts = append(parts, map[string]any{"name": fmt.Sprint("p", i+1), "type": field.Type()})
	}
	c.KeySchema = string(Marshal(map[string]any{
		"type": "record", "name": "Key", "namespace": "root",
		"fields": []any{map[string]any{
			"name": "_flow_key",
			"type": map[string]any{"type": "record", "name": "Parts", "namespace": "root.Key", "fields": parts},
		}},
	}))
	return nil
}

func isPrimitive(schema avro.Schema) bool {
	switch s := schema.(type) {
	case *avro.PrimitiveSchema, *avro.NullSchema:
		return true
	case *avro.UnionSchema:
		return !slices.ContainsFunc(s.Types(), func(branch avro.Schema) bool { return !isPrimitive(branch) })
	}
	return false
}

func fieldNamed(record *avro.RecordSchema, name string) *avro.Field {
	for _, field := range record.Fields() {
		if field.Name() == name {
			return field
		}
	}
	return nil
}

// Encode returns the Avro key and value of a document that [Unmarshal] has
// read. The value is nil for a deletion, except in cdc mode.
func (c *Codec) Encode(doc map[string]any) (key, value []byte, fault *Error) {
	for name, value := range c.defaults {
		if _, has := member(c.root, name, doc); !has {
			doc = maps.Clone(doc)
			doc[name] = value
		}
	}
	e := encoder{steps: new(baseSteps + stepsPerValue*countValues(doc))}
	// A key or value may encode to no bytes. Each starts as an empty slice, since nil means null.
	key, fault = e.fields([]byte{}, c.root, c.keyFields, doc)
	meta, _ := doc["_meta"].(map[string]any)
	deleted := meta["op"] == "d"
	if fault != nil || deleted && !c.cdc {
		return key, nil, fault
	}
	e.fillMissing = deleted
	value, fault = e.value([]byte{}, c.root, doc)
	switch {
	case fault != nil:
		return nil, nil, fault
	case deleted:
		value = binary.AppendVarint(value, 1)
	case c.cdc:
		value = binary.AppendVarint(value, 0)
	}
	return key, value, nil
}

// Unmarshal reads exactly one JSON object, keeping every digit of its numbers.
func Unmarshal[V any](text []byte, into *map[string]V) *Error {
	start := len(text) - len(bytes.TrimLeft(text, " \t\r\n"))
	if !bytes.HasPrefix(text[start:], []byte("{")) {
		return &Error{Line: lineAt(text, start), Reason: "expected a JSON object"}
	}
	dec := json.NewDecoder(bytes.NewReader(text))
	dec.UseNumber()
	err := dec.Decode(into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return &Error{Line: lineAt(text, int(syntax.Offset)-1), Reason: "not valid JSON: " + syntax.Error()}
	}
	switch rest := bytes.TrimSpace(text[dec.InputOffset():]); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		end := len(bytes.TrimRight(text, "\r\n"))
		return &Error{Line: lineAt(text, end), Reason: "not valid JSON: the object is not closed"}
	case err != nil:
		return &Error{Reason: strings.TrimPrefix(err.Error(), "json: ")}
	case len(rest) > 0:
		return &Error{Line: lineAt(text, bytes.LastIndex(text, rest)), Reason: "not valid JSON: more follows the object"}
	}
	return nil
}

// Marshal returns the compact JSON of a tree that was itself read from JSON,
// and so cannot fail.
func Marshal(tree any) []byte {
	var b bytes.Buffer
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	_ = enc.Encode(tree)
	return bytes.TrimSuffix(b.Bytes(), []byte("\n"))
}

func lineAt(text []byte, offset int) int {
	return 1 + bytes.Count(text[:max(offset, 0)], []byte("\n"))
}
