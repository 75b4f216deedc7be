package command

import (
	"reflect"
	"slices"

	"verifydocs/internal/model"
	"verifydocs/internal/secret"
	"verifydocs/internal/shell"
)

// hideSecrets keeps the values of pass-env off the command's streams.
func (c *Call) hideSecrets() {
	if c.Run.Env.HideSecrets(); secret.Any() {
		c.Stdout, c.Stderr = secret.Writer(c.Stdout), secret.Writer(c.Stderr)
	}
}

// redacted gives a copy of a result with the values of pass-env hidden in all of its text. It walks the types, so that
// a new field is covered without being listed.
func redacted(result *model.Result) *model.Result {
	if !secret.Any() {
		return result
	}
	copies{}.redact(reflect.ValueOf(&result).Elem(), secret.Hide)
	return result
}

// identifiers are the fields by which results are joined, merged and linked. No program's output reaches them.
var identifiers = []string{"ID", "Digest", "With", "File", "Path", "Page", "PagePath", "Type", "Software", "Role"}

// copies has the copy of each pointer's target, since claims and scenarios point at each other.
type copies map[any]reflect.Value

// redact replaces a value with a copy whose text is hidden. A string of a type of its own, such as a Status, is one
// of our constants.
func (c copies) redact(v reflect.Value, hide func(string) string) {
	switch value := v.Interface().(type) {
	case string:
		v.SetString(hide(value))
		return
	case []byte:
		v.SetBytes([]byte(hide(string(value))))
		return
	case model.Software: // Its name decides between verified and modelled.
		v.Set(reflect.ValueOf(model.Software{Name: value.Name, Version: hide(value.Version), Note: hide(value.Note)}))
		return
	case *model.Phrase:
		return
	case shell.Command: // A path may share a stretch with a value.
		v.Set(reflect.ValueOf(shell.Line(secret.Hide(value.String()))))
		return
	case model.Problem: // This and the next hold text that was clipped or diffed.
		hide = func(text string) string {
			advice := value.Command.In(text)
			return secret.HideParts(advice.Before) + secret.Hide(advice.Command.String()) + secret.HideParts(advice.After)
		}
	case model.Rewording, model.Failure:
		hide = secret.HideParts
	}
	if v.IsZero() {
		return
	}
	copyOf := func(original reflect.Value) reflect.Value {
		clone := reflect.New(original.Type()).Elem()
		clone.Set(original)
		c.redact(clone, hide)
		return clone
	}
	switch v.Kind() {
	case reflect.Struct:
		for field, value := range v.Fields() {
			switch {
			case !field.IsExported() || slices.Contains(identifiers, field.Name):
			case field.Name == "Rerun": // A path may share a stretch with a value.
				c.redact(value, secret.Hide)
			default:
				c.redact(value, hide)
			}
		}
	case reflect.Pointer:
		clone, made := c[v.Interface()]
		if !made {
			clone = reflect.New(v.Type().Elem())
			c[v.Interface()] = clone
			clone.Elem().Set(v.Elem())
			c.redact(clone.Elem(), hide)
		}
		v.Set(clone)
	case reflect.Slice:
		clone := reflect.MakeSlice(v.Type(), v.Len(), v.Len())
		for i := range v.Len() {
			clone.Index(i).Set(copyOf(v.Index(i)))
		}
		v.Set(clone)
	case reflect.Map:
		clone := reflect.MakeMap(v.Type())
		for key, value := range v.Seq2() {
			clone.SetMapIndex(copyOf(key), copyOf(value))
		}
		v.Set(clone)
	}
}
