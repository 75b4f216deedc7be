// Package avroguard stands between hamba/avro and whatever a broker or a registry sends.
//
// That library is archived, and trusts its input. It loops and allocates as often as a block's count says
// (GO-2026-5046 and GO-2026-5048), lets counts and sizes overflow (GO-2026-5047), and recurses as deep as the
// data goes. Running out of memory or stack ends the process, so nothing can be left to recover.
// [Parse] bounds a schema before the library sees it, and [Schema.Admit] a value.
package avroguard

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/hamba/avro/v2"
)

const (
	// maxBytes bounds the text of a schema, and its fixed types together.
	maxBytes = 1 << 20
	maxName  = 1000
	// maxTypes counts a named type again at each use, since a few lines can name a record of 2^60 fields.
	maxTypes = 10_000
	// maxDepth bounds the nesting of a schema's JSON, and that of a value.
	maxDepth = 200
	// maxDigits bounds a decimal's precision, and so the power of ten that its scale stands for.
	maxDigits = 1000
	// maxValues bounds the parts of one value. Nulls take no bytes, so its size does not.
	maxValues = 100_000
)

// ErrLimit is the cause of each refusal to go past a bound.
var ErrLimit = errors.New("past our limits for Avro")

func tooMuch(format string, limit int) error { return fmt.Errorf("%w: "+format, ErrLimit, limit) }

// Schema is a writer's schema that is within the bounds.
type Schema struct {
	Avro avro.Schema
	// Text has no defaults or aliases. Only a reader needs them, and the parser expands them without bound.
	Text string
	// Recursive says that a record holds itself, which the library cannot resolve against a reader's schema.
	Recursive bool
	// fields are those of all its records.
	fields []*avro.Field
	// blocks says that it has an array or a map.
	blocks bool
}

// Parse parses a writer's schema. An error that is no [ErrLimit] says that the text is no schema.
func Parse(text string) (*Schema, error) {
	if len(text) > maxBytes {
		return nil, tooMuch("a schema of over %d bytes", maxBytes)
	}
	var tree any
	if err := json.Unmarshal([]byte(text), &tree); err != nil {
		return nil, err
	}
	if err := prune(tree, 0); err != nil {
		return nil, err
	}
	bare, _ := json.Marshal(tree) // it came from JSON
	parsed, err := ParseOwn(string(bare))
	if err != nil {
		return nil, err
	}
	s := &Schema{Avro: parsed, Text: string(bare)}
	m := measure{Schema: s, inside: map[string]bool{}}
	if err := m.add(parsed); err != nil {
		return nil, err
	}
	return s, nil
}

// ParseOwn parses a schema from a feature, with no bounds. It shares its named types with no other schema.
func ParseOwn(text string) (schema avro.Schema, err error) {
	// The parser panics on a default whose type is the record being defined.
	defer func() {
		if recover() != nil {
			err = errors.New("not a usable Avro schema")
		}
	}()
	return avro.ParseWithCache(text, "", &avro.SchemaCache{})
}

// keptDefault is the property under which a default stays, where the parser does not look at it.
const keptDefault = "unparsed-default"

// prune sets defaults aside, drops aliases, and bounds what the parser multiplies: the nesting, and each name,
// which it repeats in the full name of every type inside.
func prune(tree any, depth int) error {
	if depth > maxDepth {
		return tooMuch("a schema nested over %d deep", maxDepth)
	}
	var children []any
	switch node := tree.(type) {
	case []any:
		children = node
	case map[string]any:
		for key, child := range node {
			text, _ := child.(string)
			switch {
			case key == keptDefault: // it is data, and no schema
			case isKey(key, "default"):
				delete(node, key)
				node[keptDefault] = child
			case isKey(key, "aliases"):
				delete(node, key)
			case isKey(key, "name", "namespace") && len(text) > maxName:
				return tooMuch("a name of over %d bytes", maxName)
			default:
				children = append(children, child)
			}
		}
	}
	for _, child := range children {
		if err := prune(child, depth+1); err != nil {
			return err
		}
	}
	return nil
}

// isKey ignores case, as the parser does.
func isKey(key string, names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(key, name) })
}

// measure walks a schema with its names expanded.
type measure struct {
	*Schema
	types, fixed int
	inside       map[string]bool
}

func (m *measure) add(schema avro.Schema) error {
	if m.types++; m.types > maxTypes {
		return tooMuch("a schema of over %d types", maxTypes)
	}
	if typed, is := schema.(avro.LogicalTypeSchema); is {
		if decimal, is := typed.Logical().(*avro.DecimalLogicalSchema); is && decimal.Precision() > maxDigits {
			return tooMuch("a decimal of over %d digits", maxDigits)
		}
	}
	var parts []avro.Schema
	switch s := schema.(type) {
	case *avro.RefSchema:
		return m.add(s.Schema())
	case *avro.FixedSchema:
		if s.Size() > maxBytes-m.fixed {
			return tooMuch("fixed types of over %d bytes", maxBytes)
		}
		m.fixed += s.Size()
	case *avro.ArraySchema:
		m.blocks, parts = true, []avro.Schema{s.Items()}
	case *avro.MapSchema:
		m.blocks, parts = true, []avro.Schema{s.Values()}
	case *avro.UnionSchema:
		parts = s.Types()
	case *avro.RecordSchema:
		if m.inside[s.FullName()] {
			m.Recursive = true
			return nil
		}
		m.inside[s.FullName()] = true
		defer delete(m.inside, s.FullName())
		for _, field := range s.Fields() {
			parts, m.fields = append(parts, field.Type()), append(m.fields, field)
		}
	}
	for _, part := range parts {
		if err := m.add(part); err != nil {
			return err
		}
	}
	return nil
}
