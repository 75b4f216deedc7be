package history

import (
	"cmp"
	"slices"
	"strings"
)

// Null stands for a null, whatever the decoder's language calls it.
const Null = "null"

// Field is a field of an Avro record. Its type is Avro's when it is published, and the decoder's own
// when it is decoded. Only one that is published can have a Default, in JSON.
type Field struct{ Name, Type, Value, Default string }

func (f Field) shown() string { return f.Name + ": " + cmp.Or(f.Value, `""`) }

// Decoded is the fields that the decoder gave. It is nil when it gave a null in place of a record.
func (h History) Decoded(who string) []Field {
	_, fields := last[Decoded](h, who)
	return fields
}

// ShowFields writes a record as "id: a, total: 700", in the order of the names.
func ShowFields(fields []Field) string {
	switch {
	case fields == nil:
		return Null
	case len(fields) == 0:
		return "no fields"
	}
	var shown []string
	for _, f := range fields {
		shown = append(shown, f.shown())
	}
	slices.Sort(shown)
	return strings.Join(shown, ", ")
}

// DecodesTo reports whether wanted lists exactly these fields as ShowFields does, but in any order.
func DecodesTo(wanted string, fields []Field) bool {
	if len(fields) == 0 {
		return wanted == ShowFields(fields)
	}
	for i, f := range fields {
		rest, starts := strings.CutPrefix(wanted, f.shown())
		if len(fields) == 1 {
			return starts && rest == ""
		}
		if rest, more := strings.CutPrefix(rest, ", "); starts && more {
			return DecodesTo(rest, slices.Delete(slices.Clone(fields), i, i+1))
		}
	}
	return false
}
