package steps

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"verifydocs/testenv"
)

// topicKind says which topics a step can act on.
type topicKind string

const (
	aTopic      topicKind = "a topic"
	aKafkaTopic topicKind = "a Kafka topic"
	aDekafTopic topicKind = "a Dekaf topic"
)

// topic is a topic of the scenario. The real one is there once its step has run.
type topic struct {
	*testenv.Topic
	name  string
	dekaf bool
	// transaction has the settings of its open transaction, and is nil if it has none.
	transaction map[string]string
}

// role is a kind of participant.
type role string

const (
	aConsumer role = "a consumer"
	aProducer role = "a producer"
	aDecoder  role = "a decoder"
	aProgram  role = "an example or script"
	aRequest  role = "a fetch or a registry request"
)

// participant is something that a step may call "it", and whose errors a step must expect.
type participant struct {
	role role
	// name is the scenario's, if it gave one. label is how messages speak of it.
	name, label string
	topic       *topic
	// group is the scenario's name for a consumer's group, or for the first that a program's code names.
	group string
	// ended is true from the step that ends it until any restart.
	ended bool
	// mayFail says that a step expects an error of it.
	mayFail bool
	// counted says that a step judges it by its records, and notesCommits that one compares its start with its commit.
	counted, notesCommits bool
	// planned is this participant at the end of the dry run. From it the real run learns what later steps say of it.
	planned *participant

	// who is its name in the history, and startedBy the step that last started it.
	who       string
	startedBy *call

	// One of these goes with the role.
	consumer consumer
	producer *testenv.Producer
	program  program
	reply    reply
}

// group is a consumer group that some step has put a consumer, a program or a commit in.
type group struct {
	// topic is the one that its newest member reads.
	topic      *topic
	consumers  []*participant
	hasProgram bool
}

func (c *call) addTopic(name string, dekaf bool) *topic {
	taken := slices.ContainsFunc(c.topics, func(t *topic) bool { return t.name == name })
	c.refuseIf(taken && name != "", "there is already a topic %q", name)
	c.Needs.Dekaf, c.Needs.Kafka = c.Needs.Dekaf || dekaf, c.Needs.Kafka || !dekaf
	c.topic = &topic{name: name, dekaf: dekaf}
	c.topics = append(c.topics, c.topic)
	return c.topic
}

func (w *world) findTopic(name string, kind topicKind) (*topic, error) {
	var names []string
	for _, t := range slices.Backward(w.topics) {
		switch {
		case name != "" && t.name != name:
			names = append(names, t.name)
		case kind == aDekafTopic && !t.dekaf:
			return nil, fmt.Errorf("this step needs %s, and the topic that it means is on Kafka", kind)
		case kind == aKafkaTopic && t.dekaf:
			return nil, fmt.Errorf("this step needs %s, and the topic that it means is on Dekaf", kind)
		default:
			return t, nil
		}
	}
	return nil, missing(string(kind), name, names)
}

// onTopic makes the step be about the topic of this name or, with no name, the last.
// If there is none, it gives up, and returns a blank one for the rest of the step's function.
func (c *call) onTopic(name string, kind topicKind) *topic {
	var err error
	if c.topic, err = c.findTopic(name, kind); err != nil {
		c.giveUp(err)
		c.topic = &topic{}
	}
	return c.topic
}

// onGroup makes the step be about a group, and about the topic of this name or else the one that the group reads.
func (c *call) onGroup(name, topicName string, kind topicKind) *topic {
	c.group = name
	c.onTopic(topicName, kind)
	if g := c.groups[name]; g != nil && g.topic != nil && topicName == "" {
		c.topic = g.topic
	}
	return c.topic
}

// add makes a participant on the step's topic, which is then the step's subject.
func (c *call) add(r role, name, label string) *participant {
	p := &participant{role: r, name: name, label: label, topic: c.topic}
	if name != "" {
		p.label += fmt.Sprintf(" %q", name)
		taken := slices.ContainsFunc(c.participants, func(o *participant) bool { return o.name == name })
		c.refuseIf(taken, "the name %q is already taken", name)
	}
	c.participants, c.subjects = append(c.participants, p), []*participant{p}
	p.planned = c.dryRun[c.index].subjects[0]
	return p
}

// start notes that the step starts or restarts the participant, which "it" then means.
func (c *call) start(p *participant) {
	c.traits |= starts
	p.ended = false
	c.participants = append(slices.DeleteFunc(c.participants, func(o *participant) bool { return o == p }), p)
}

// started gives the step's subject its name in the history. Until a restart, its errors belong to this step.
func (c *call) started(who string) { c.subjects[0].who, c.subjects[0].startedBy = who, c }

func (w *world) withRole(r role) []*participant {
	return slices.DeleteFunc(slices.Clone(w.participants), func(p *participant) bool { return p.role != r })
}

func (w *world) find(name string, roles ...role) (*participant, error) {
	var wanted, names []string
	for _, r := range roles {
		wanted = append(wanted, string(r))
	}
	for _, p := range slices.Backward(w.participants) {
		fits := slices.Contains(roles, p.role)
		switch {
		case fits && (name == "" || p.name == name):
			return p, nil
		case fits:
			names = append(names, p.name)
		case name != "" && p.name == name:
			return nil, fmt.Errorf("this step needs %s, and %q is %s", strings.Join(wanted, " or "), name, p.role)
		}
	}
	return nil, missing(strings.Join(wanted, " or "), name, names)
}

// splitSubject takes apart the argument that says whom a step means: it, "NAME", or a noun with or without a name.
func splitSubject(subject string) (noun, name string) {
	noun, name, _ = strings.Cut(strings.TrimSuffix(subject, `"`), `"`)
	if noun == "it" {
		return "", ""
	}
	return strings.TrimSpace(noun), name
}

var nounRoles = map[string]role{
	"the consumer": aConsumer, "the query": aConsumer, "the job": aConsumer,
	"the example": aProgram, "the script": aProgram, "the producer": aProducer,
}

// subject makes the step be about the participant that it means, which has one of these roles unless a noun says which.
// If there is none, it gives up, and returns a blank one for the rest of the step's function.
func (c *call) subject(subject string, roles ...role) *participant {
	noun, name := splitSubject(subject)
	if r, isNoun := nounRoles[noun]; isNoun {
		roles = []role{r}
	}
	p, err := c.find(name, roles...)
	if err != nil {
		c.giveUp(err)
		p = &participant{}
	}
	c.subjects, c.topic = []*participant{p}, p.topic
	return p
}

// meansProgram reports whether "it" or a bare name, in a step for consumers, can only mean a program.
func (c *call) meansProgram(subject string) bool {
	noun, name := splitSubject(subject)
	_, noConsumer := c.find(name, aConsumer)
	_, noProgram := c.find(name, aProgram)
	return noun == "" && noConsumer != nil && noProgram == nil
}

// label is how messages speak of the step's subject.
func (c *call) label() string {
	if c.group != "" {
		return fmt.Sprintf("group %q", c.group)
	}
	return c.subjects[0].label
}

// join notes that a member of the group reads the topic.
func (w *world) join(name string, t *topic) *group {
	if w.groups[name] == nil {
		w.groups[name] = &group{}
	}
	w.groups[name].topic, w.lastGroup = t, name
	return w.groups[name]
}

// otherGroups lists the groups that the step could have meant in place of its own.
func (c *call) otherGroups() string {
	return among(slices.DeleteFunc(slices.Collect(maps.Keys(c.groups)), func(name string) bool { return name == c.group }))
}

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
