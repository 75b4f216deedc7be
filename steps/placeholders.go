package steps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"verifydocs/testenv"
)

// defaultGroup is the name of the group that {group} stands for.
const defaultGroup = "example"

var placeholder = regexp.MustCompile(
	`\{(root|bootstrap|registry(?:-login)?|username|password|ca|(?:topic|group)(?::[^"{}]{1,60})?)\}`)

// fill replaces {bootstrap} and the like. A shell's ${topic} is left alone, and so is a template's {{root}}.
func fill(text string, value func(name string) string) string {
	filled, done := "", 0
	for _, at := range placeholder.FindAllStringIndex(text, -1) { // a pattern that begins with { is quick to search for
		inTemplate := at[0] > 0 && strings.HasPrefix(text[at[0]-1:], "{{root}}")
		if !inTemplate && !strings.HasSuffix(text[:at[0]], "$") {
			filled, done = filled+text[done:at[0]]+value(text[at[0]+1:at[1]-1]), at[1]
		}
	}
	return filled + text[done:]
}

// Expand fills the placeholders that scripts have, such as {bootstrap}, {topic} and {group:NAME}, so that a step of
// your own can reach what the scenario has made. ctx is the one that godog gave the step. The topic is the last that
// was made. It is an error if a placeholder has no value.
func Expand(ctx context.Context, text string) (string, error) {
	c, inStep := ctx.Value(callKey{}).(*call)
	if !inStep {
		return "", errors.New("steps.Expand needs the context of a step, in a suite that has called steps.Register")
	}
	var err error
	last, _ := c.findTopic("", aTopic)
	reader, value := &participant{label: "this one", topic: last}, c.placeholders(last, testenv.Example{Code: text})
	filled := fill(text, func(placeholder string) string {
		switch kind, name, _ := strings.Cut(placeholder, ":"); {
		case last == nil && kind == "bootstrap" && value(placeholder) == "":
			err = cmp.Or(err, errors.New("{bootstrap} needs a topic, and no step before this one makes one"))
		case kind == "group": // The user's code may join it, or only look at it, so nothing is noted but its name.
			name = cmp.Or(name, defaultGroup)
			c.groups[name] = cmp.Or(c.groups[name], &group{})
		default:
			err = cmp.Or(err, c.notePlaceholder(placeholder, reader))
		}
		return value(placeholder)
	})
	return filled, err
}

// notePlaceholder notes the group or topic that a placeholder gives a program, and fails if it will have no value.
func (w *world) notePlaceholder(placeholder string, p *participant) error {
	switch kind, name, _ := strings.Cut(placeholder, ":"); {
	case kind == "root":
	case kind == "group":
		w.join(cmp.Or(name, defaultGroup), p.topic).hasProgram = true
		p.group = cmp.Or(p.group, name, defaultGroup)
	case name != "":
		named, err := w.findTopic(name, aTopic)
		p.program.topics = append(p.program.topics, named)
		return err
	case p.topic != nil && kind == "topic":
		p.program.topics = append(p.program.topics, p.topic)
	case p.topic == nil && kind == "bootstrap":
		w.Needs.Kafka = true
	case p.topic == nil:
		return fmt.Errorf("{%s} needs a topic, and no step before %s makes one", placeholder, p.label)
	}
	return nil
}

// placeholders returns a function that gives the value of each placeholder, for code that runs on a topic. The topic
// may be nil. In the dry run every value is runValue.
func (w *world) placeholders(on *topic, x testenv.Example) func(string) string {
	if w.session == nil {
		return func(string) string { return runValue }
	}
	values := map[string]string{"bootstrap": w.session.Bootstrap()}
	if on != nil {
		values = on.Placeholders(x)
	}
	return func(placeholder string) string {
		kind, name, _ := strings.Cut(placeholder, ":")
		switch kind {
		case "group":
			return w.session.Group(cmp.Or(name, defaultGroup))
		case "root":
			return w.session.Root()
		}
		if t, err := w.findTopic(name, aTopic); name != "" && err == nil {
			return t.Name
		}
		return values[placeholder]
	}
}
