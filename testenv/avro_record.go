package testenv

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hamba/avro/v2"

	"verifydocs/internal/avroguard"
	"verifydocs/internal/history"
)

// avroType is a type as a feature names it.
type avroType struct {
	schema any
	parse  func(string) (any, error)
}

func parseText(text string) (any, error) { return text, nil }

func parseTime(layout string) func(string) (any, error) {
	return func(text string) (any, error) { return time.Parse(layout, text) }
}

func parseInt(text string) (any, error) {
	n, err := strconv.ParseInt(text, 10, 32)
	return int(n), err
}

func logical(base, name string) any { return map[string]string{"type": base, "logicalType": name} }

var avroTypes = map[string]avroType{
	"string":           {"string", parseText},
	"boolean":          {"boolean", func(text string) (any, error) { return strconv.ParseBool(text) }},
	"int":              {"int", parseInt},
	"long":             {"long", func(text string) (any, error) { return strconv.ParseInt(text, 10, 64) }},
	"double":           {"double", func(text string) (any, error) { return strconv.ParseFloat(text, 64) }},
	"uuid":             {logical("string", "uuid"), parseText},
	"date":             {logical("int", "date"), parseTime(time.DateOnly)},
	"timestamp-millis": {logical("long", "timestamp-millis"), parseTime(time.RFC3339Nano)},
	"timestamp-micros": {logical("long", "timestamp-micros"), parseTime(time.RFC3339Nano)},
}

// AvroTypes lists the types that a field of an AvroRecord can have, enums apart.
func AvroTypes() []string { return slices.Sorted(maps.Keys(avroTypes)) }

// typeNamed reads a type such as "long" or "enum NEW, PAID". An enum takes the name of its field.
func typeNamed(name, field string) (avroType, error) {
	if symbols, is := strings.CutPrefix(name, "enum "); is {
		list := strings.Fields(strings.ReplaceAll(symbols, ",", " "))
		return avroType{map[string]any{"type": "enum", "name": field, "symbols": list}, parseText}, nil
	}
	kind, known := avroTypes[name]
	if !known {
		return kind, fmt.Errorf("unknown Avro type %q: use %s or an enum, with or without \"or null\"",
			name, strings.Join(AvroTypes(), ", "))
	}
	return kind, nil
}

// avroField is a row of a record's table in three forms: declaration for the schema, value for the Avro encoder, and
// document for Dekaf's JSON.
type avroField struct {
	declaration     map[string]any
	value, document any
}

func newAvroField(f history.Field) (field avroField, err error) {
	name, nullable := strings.CutSuffix(f.Type, " or null")
	kind, err := typeNamed(name, f.Name)
	if err != nil {
		return field, err
	}
	field.declaration = map[string]any{"name": f.Name, "type": kind.schema}
	if f.Default != "" {
		if !json.Valid([]byte(f.Default)) {
			return field, fmt.Errorf(`the default of %s must be JSON, such as 0, null or "text"`, f.Name)
		}
		field.declaration["default"] = json.RawMessage(f.Default)
	}
	if nullable {
		branches := []any{"null", kind.schema}
		if f.Default != "" && f.Default != "null" { // a default belongs to the first branch
			slices.Reverse(branches)
		}
		field.declaration["type"] = branches
		if f.Value == "null" {
			return field, nil
		}
	}
	field.value, err = kind.parse(f.Value)
	if err != nil {
		return field, fmt.Errorf("field %s is no %s: %w", f.Name, f.Type, err)
	}
	field.document = field.value
	_, isTime := field.value.(time.Time)
	if number, _ := field.value.(float64); isTime || math.IsNaN(number) || math.IsInf(number, 0) {
		field.document = f.Value // JSON has none of these, so a document holds them as text
	}
	if nullable { // the library finds a branch by name in a map
		field.value = map[string]any{branchName(kind.schema): field.value}
	}
	return field, nil
}

func branchName(schema any) string {
	switch s := schema.(type) {
	case map[string]string:
		return s["type"] + "." + s["logicalType"]
	case map[string]any:
		return fmt.Sprint(s["name"])
	}
	return fmt.Sprint(schema)
}

// AvroRecord is a record that is ready to publish.
type AvroRecord struct {
	schema   string
	data     []byte
	document []byte
	// id, if set, is the schema id for its header. Its schema is then not registered.
	id *uint32
}

// RecordSchema is the schema of a record with these fields, which are a list in JSON.
// Its name is the one that Dekaf gives every record.
func RecordSchema(fields string) string {
	return `{"type":"record","name":"root","fields":` + fields + `}`
}

// NewAvroRecord encodes the fields with hamba/avro.
func NewAvroRecord(fields []history.Field) (AvroRecord, error) {
	var declarations []any
	values, document := map[string]any{}, map[string]any{}
	for _, f := range fields {
		field, err := newAvroField(f)
		if err != nil {
			return AvroRecord{}, err
		}
		declarations, values[f.Name], document[f.Name] = append(declarations, field.declaration), field.value, field.document
	}
	list, _ := json.Marshal(declarations)
	record := AvroRecord{schema: RecordSchema(string(list))}
	schema, err := avroguard.ParseOwn(record.schema)
	if err != nil {
		return AvroRecord{}, err
	}
	if record.document, err = json.Marshal(document); err != nil {
		return AvroRecord{}, err
	}
	record.data, err = avro.Marshal(schema, values)
	return record, err
}

// Schema is the record's schema, in JSON.
func (r AvroRecord) Schema() string { return r.schema }

// WithSchemaID is the record as it is when copied from a cluster whose registry gave its schema this id.
func (r AvroRecord) WithSchemaID(id uint32) AvroRecord {
	r.id = &id
	return r
}
