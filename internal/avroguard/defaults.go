package avroguard

import (
	"math"
	"slices"

	"github.com/hamba/avro/v2"
)

// BadDefault names the first field whose default is no value of its type, or is empty. Before Avro 1.12, the default
// of a union had to be of its first branch, and firstBranch asks for that rule.
func (s *Schema) BadDefault(firstBranch bool) string {
	check := defaults{firstBranch: firstBranch}
	for _, field := range s.fields {
		if value, has := field.Props()[keptDefault]; has && !check.fits(value, field.Type()) {
			return field.Name()
		}
	}
	return ""
}

type defaults struct {
	firstBranch bool
	// steps bounds the work, since unions of recursive records multiply it. Past the bound, everything fits.
	steps int
}

// fits reports whether a value from JSON is one of the schema's.
func (d *defaults) fits(value any, schema avro.Schema) bool {
	if d.steps++; d.steps > maxValues {
		return true
	}
	object, isObject := value.(map[string]any)
	switch s := schema.(type) {
	case *avro.RefSchema:
		return d.fits(value, s.Schema())
	case *avro.UnionSchema:
		branches := s.Types()
		if d.firstBranch {
			branches = branches[:min(1, len(branches))]
		}
		return slices.ContainsFunc(branches, func(branch avro.Schema) bool { return d.fits(value, branch) })
	case *avro.RecordSchema:
		return isObject && !slices.ContainsFunc(s.Fields(), func(field *avro.Field) bool {
			part, given := object[field.Name()]
			_, optional := field.Props()[keptDefault]
			return given && !d.fits(part, field.Type()) || !given && !optional
		})
	case *avro.ArraySchema:
		items, isList := value.([]any)
		return isList && !slices.ContainsFunc(items, func(item any) bool { return !d.fits(item, s.Items()) })
	case *avro.MapSchema:
		for _, item := range object {
			isObject = isObject && d.fits(item, s.Values())
		}
		return isObject
	case *avro.EnumSchema:
		symbol, _ := value.(string)
		return slices.Contains(s.Symbols(), symbol)
	}
	is := func(kinds ...avro.Type) bool { return slices.Contains(kinds, schema.Type()) }
	switch v := value.(type) {
	case bool:
		return is(avro.Boolean)
	case float64:
		return is(avro.Float, avro.Double) || is(avro.Int, avro.Long) && v == math.Trunc(v)
	case string:
		return is(avro.String, avro.Bytes, avro.Fixed)
	}
	return value == nil && is(avro.Null)
}
