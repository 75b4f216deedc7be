package control

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"verifydocs/testenv/internal/dekaf"
	"verifydocs/testenv/internal/dekaf/codec"
)

// state is the reply to most routes.
type state struct {
	Offsets    map[int32][]int64 `json:"offsets,omitempty"` // of the documents just appended, by partition
	Topic      string            `json:"topic"`
	Epoch      int32             `json:"epoch"`
	Partitions []dekaf.Bounds    `json:"partitions"`
}

func stateOf(t *dekaf.Topic) state { return state{nil, t.Name(), t.Epoch(), t.Bounds()} }

func show(c *call) (any, error)  { return stateOf(c.topic), nil }
func split(c *call) (any, error) { return nil, c.topic.Split(c.partition()) }
func reset(c *call) (any, error) { return nil, c.topic.Reset(c.Context()) }

// always serves a change that cannot fail.
func always(change func(*dekaf.Topic)) func(*call) (any, error) {
	return func(c *call) (any, error) {
		change(c.topic)
		return nil, nil
	}
}

func list(c *call) (any, error) {
	states := []state{}
	for _, t := range c.server.Topics() {
		states = append(states, stateOf(t))
	}
	return states, nil
}

func remove(c *call) (any, error) {
	c.changing.Lock()
	defer c.changing.Unlock()
	c.server.DeleteTopic(c.topic.Name())
	return map[string]string{"deleted": c.topic.Name()}, nil
}

// handOffParameters has what each parameter of a hand-off does, by its name and value.
var handOffParameters = map[string]func(*dekaf.HandOffOptions){
	"replicas=random":   func(o *dekaf.HandOffOptions) { o.Routing = dekaf.AtRandom },
	"replicas=disagree": func(o *dekaf.HandOffOptions) { o.Routing = dekaf.InTurn },
	"listing=late":      func(o *dekaf.HandOffOptions) { o.Unlisted = true },
	"at=next-fetch":     func(o *dekaf.HandOffOptions) { o.AtNextFetch = true },
}

func handOff(c *call) (any, error) {
	var options dekaf.HandOffOptions
	for name, values := range c.URL.Query() {
		given := name + "=" + strings.Join(values, ",")
		apply, known := handOffParameters[given]
		if !known {
			takes := strings.Join(slices.Sorted(maps.Keys(handOffParameters)), ", ")
			return nil, fmt.Errorf("this route takes %s or nothing, not %q", takes, given)
		}
		apply(&options)
	}
	c.topic.HandOff(options)
	return nil, nil
}

func expire(c *call) (any, error) {
	if c.topic.Expire(c.partition(), c.numbers["before"]) < 0 {
		return nil, fmt.Errorf("there is no partition %d", c.partition())
	}
	return nil, nil
}

func appendDocuments(c *call) (any, error) {
	body, err := c.readBody()
	if err != nil {
		return nil, err
	}
	placed, err := c.topic.Append(c.partition(), body)
	if len(placed) == 0 {
		return nil, cmp.Or(err, errors.New("the body has no documents: send one JSON object on each line"))
	}
	reply := stateOf(c.topic)
	reply.Offsets = map[int32][]int64{}
	for _, p := range placed {
		reply.Offsets[p.Partition] = append(reply.Offsets[p.Partition], p.Offset)
	}
	return reply, nil
}

// put creates a topic. For one that exists it can change the schema and key, and keeps the documents.
func put(c *call) (any, error) {
	body, err := c.readBody()
	if err != nil {
		return nil, err
	}
	c.changing.Lock()
	defer c.changing.Unlock()
	old, exists := c.defaults, c.find()
	if exists {
		old = c.topic.Options()
	}
	options, err := applySettings(body, old)
	old.Schema, old.Key = options.Schema, options.Key
	switch {
	case err != nil:
	case !exists:
		c.status = http.StatusCreated
		c.topic, err = c.server.CreateTopic(c.Context(), c.PathValue("name"), options)
	case !reflect.DeepEqual(old, options):
		err = refuse(http.StatusConflict,
			"the topic exists, and only its schema and key can change: split it, or DELETE it first")
	default:
		err = c.topic.SetSchema(options.Schema, options.Key)
	}
	return nil, err
}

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
