package control

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"

	"verifydocs/testenv/internal/dekaf"
	"verifydocs/testenv/internal/dekaf/codec"
)

// applySettings returns o with what a PUT's body says: nothing, a bare Avro
// schema, or an object of settings.
func applySettings(body []byte, o dekaf.TopicOptions) (dekaf.TopicOptions, error) {
	if len(bytes.TrimSpace(body)) == 0 {
		return o, nil
	}
	var members map[string]json.RawMessage
	if fault := codec.Unmarshal(body, &members); fault != nil {
		return o, fault
	}
	if members["type"] != nil || members["fields"] != nil {
		o.Schema = string(body)
		return o, nil
	}

	for _, name := range slices.Sorted(maps.Keys(members)) {
		line := 1 + bytes.Count(body[:max(bytes.Index(body, []byte(`"`+name+`"`)), 0)], []byte("\n"))
		if err := applySetting(&o, name, members[name], line); err != nil {
			return o, &codec.Error{Line: line, Field: name, Reason: err.Error()}
		}
	}
	return o, nil
}

func applySetting(o *dekaf.TopicOptions, name string, value json.RawMessage, line int) error {
	expect := func(into any, want string) error {
		if json.Unmarshal(value, into) != nil {
			return errors.New("expected " + want)
		}
		return nil
	}
	switch name {
	case "schema":
		// A registry gives a schema as a string. An object is padded so that a
		// fault in it is reported at its line in the body.
		if json.Unmarshal(value, &o.Schema) != nil {
			o.Schema = strings.Repeat("\n", line-1) + string(value)
		}
		return nil
	case "key":
		if one := ""; json.Unmarshal(value, &one) == nil && one != "" {
			o.Key = []string{one}
			return nil
		}
		o.Key = nil
		return expect(&o.Key, "a field's name, or a list of them")
	case "journals":
		if json.Unmarshal(value, &o.Journals) != nil || o.Journals < 1 {
			return errors.New("expected a whole number from 1 up")
		}
		return nil
	case "deletions":
		var mode string
		if json.Unmarshal(value, &mode) != nil || mode != "kafka" && mode != "cdc" {
			return errors.New(`expected "kafka" or "cdc"`)
		}
		o.CDCDeletions = mode == "cdc"
		return nil
	case "skip_mid_document":
		return expect(&o.SkipMidDocument, "true or false")
	case "strict_topic_names":
		return expect(&o.StrictNames, "true or false")
	case "not_ready":
		return expect(&o.NotReady, "true or false")
	}
	return errors.New(
		"no such setting: use schema, key, journals, deletions, skip_mid_document, strict_topic_names or not_ready")
}
