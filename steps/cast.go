package steps

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"verifydocs/testenv"
)

// cast is everything that a scenario's steps have made. A step that names nothing means the one made last.
type cast struct {
	topics []*topic
	// actors are in the order of their last start.
	actors []*actor
	groups map[string]*group
	// lastGroup is the name of the group that something joined last.
	lastGroup string
}

// topicKind says which topics a step can act on.
type topicKind string

const (
	aTopic   topicKind = "a topic"
	aLog     topicKind = "a Kafka topic"
	aJournal topicKind = "a Dekaf topic"
)

// topic is a topic as planned. The real one is there once its step has run.
type topic struct {
	*testenv.Topic
	name  string
	dekaf bool
	// opened is the step that began its open transaction, while planning.
	opened *call
}

// role is a kind of actor.
type role string

const (
	aConsumer role = "a consumer"
	aProducer role = "a producer"
	aDecoder  role = "a decoder"
	aProgram  role = "an example or script"
	aRequest  role = "a fetch or a registry request"
)

// actor is something that a step may call "it", and whose errors a step must expect.
type actor struct {
	role role
	// name is the scenario's, if it gave one. label is how messages speak of it.
	name, label string
	topic       *topic
	// judged is the last assertion about it. mayFail says that one of them expects an error.
	judged  *call
	mayFail bool
	// counted says that a step judges it by its records, and notesCommits that one compares its start with its commit.
	counted, notesCommits bool

	// who is its name in the history, and action the step that began its present life.
	who    string
	action *call

	// One of these goes with the role.
	consumer *consumer
	decoding *decoding
	producer *producer
	program  *program
	reply    *reply
}

// group is a consumer group that some step has put a consumer or a program in.
type group struct {
	// topic is the one that its newest member reads.
	topic     *topic
	consumers []*actor
	programs  bool
}

func (k *cast) addTopic(c *call, dekaf bool) error {
	c.topic = &topic{name: c.arg("name"), dekaf: dekaf}
	taken := c.has("name") && slices.ContainsFunc(k.topics, func(t *topic) bool { return t.name == c.topic.name })
	k.topics = append(k.topics, c.topic)
	if taken {
		return fmt.Errorf("there is already a topic %q", c.topic.name)
	}
	return nil
}

func (k *cast) findTopic(name string, kind topicKind) (*topic, error) {
	var names []string
	for _, t := range slices.Backward(k.topics) {
		switch {
		case name != "" && t.name != name:
			names = append(names, t.name)
		case kind == aJournal && !t.dekaf:
			return nil, fmt.Errorf("this step needs %s, and the topic that it means is on Kafka", kind)
		case kind == aLog && t.dekaf:
			return nil, fmt.Errorf("this step needs %s, and the topic that it means is on Dekaf", kind)
		default:
			return t, nil
		}
	}
	return nil, missing(string(kind), name, names)
}

// addActor makes the step's actor, which is on the step's topic.
func (k *cast) addActor(c *call, r role, label string) (*actor, error) {
	a := &actor{role: r, name: c.arg("name"), label: label, topic: c.topic}
	taken := c.has("name") && slices.ContainsFunc(k.actors, func(o *actor) bool { return o.name == a.name })
	if c.has("name") {
		a.label += fmt.Sprintf(" %q", a.name)
	}
	k.actors, c.actors = append(k.actors, a), []*actor{a}
	if taken {
		return a, fmt.Errorf("the name %q is already taken", a.name)
	}
	return a, nil
}

func (k *cast) findActor(name string, roles []role) (*actor, error) {
	var wanted, names []string
	for _, r := range roles {
		wanted = append(wanted, string(r))
	}
	for _, a := range slices.Backward(k.actors) {
		fits := slices.Contains(roles, a.role)
		switch {
		case fits && (name == "" || a.name == name):
			return a, nil
		case fits:
			names = append(names, a.name)
		case name != "" && a.name == name:
			return nil, fmt.Errorf("this step needs %s, and %q is %s", strings.Join(wanted, " or "), name, a.role)
		}
	}
	return nil, missing(strings.Join(wanted, " or "), name, names)
}

// bringForward makes an actor the one that "it" means.
func (k *cast) bringForward(a *actor) {
	k.actors = append(slices.DeleteFunc(k.actors, func(o *actor) bool { return o == a }), a)
}

// join notes that a member of the group reads the topic.
func (k *cast) join(name string, t *topic) *group {
	if k.groups[name] == nil {
		k.groups[name] = &group{}
	}
	k.groups[name].topic, k.lastGroup = t, name
	return k.groups[name]
}

// checkGroup refuses a group that nothing is ever in. It would have no commit and read nothing, whatever happened.
func (k *cast) checkGroup(name string) error {
	if k.groups[name] != nil {
		return nil
	}
	return fmt.Errorf("no consumer or example of this scenario is in group %q%s", name, among(k.groupNames()))
}

func (k *cast) groupNames() []string { return slices.Collect(maps.Keys(k.groups)) }

func missing(what, name string, names []string) error {
	if name == "" {
		return fmt.Errorf("this step needs %s, and no step before it makes one", what)
	}
	return fmt.Errorf("this step needs %s named %q, and no step before it makes one%s", what, name, among(names))
}

// among lists the names that a step could have meant.
func among(names []string) string {
	names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
	if len(names) == 0 {
		return ""
	}
	return `; there is "` + strings.Join(slices.Sorted(slices.Values(names)), `", "`) + `"`
}
