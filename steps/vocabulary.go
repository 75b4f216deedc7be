// Package steps is the vocabulary of the features. Each step first waits until the scenario is at rest. Given and When
// steps then act and record what happened, and Then steps call a judge of the history.
//
// A step matches after any keyword. [Plan] works out whom each step means without running
// anything, a [World] runs them under godog, and [Breaks] spoils them on purpose.
package steps

import (
	"context"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"verifydocs/internal/history"
	"verifydocs/internal/model"
	"verifydocs/testenv"
)

// phrase is one entry of the vocabulary.
type phrase struct {
	// usage and meaning are the manual. example is a step, with its table or doc string, that matches.
	usage, meaning, example string
	pattern                 string
	argument                model.Argument

	// on is the kind of topic that it acts on, which the pattern's group "topic" may name.
	on topicKind
	// about is whom it may mean by "it", or name with the pattern's group "who".
	about []role
	// event marks something that happens, and settings a table of settings. Breaks drops both kinds.
	event, settings bool
	// optionalTopic lets it do without a topic, unless it names one.
	optionalTopic bool
	// yields lets a repository's own step with the same words stand in its place. Such steps may be older than it.
	yields bool
	// countsRecords marks an assertion that judges a program by the record numbers that it prints.
	countsRecords bool
	// readOnly steps are allowed in a @live scenario.
	readOnly bool
	// spoil marks an assertion, and gives copies of the step that each expect something else.
	spoil func(*call) []spoiled

	// ignores are the roles that need not be at rest before it.
	ignores []role
	// point is what an assertion waits for beyond rest. It returns nil once that has come, or can come no more.
	point func(*World, *call, history.History) error
	// publishes marks a step that gives a topic records, and startsProgram one that begins a program's life.
	publishes, startsProgram bool
	// upsets marks a step that gives a topic more partitions, or begins it again.
	upsets bool

	plan func(*plan, *call) error
	run  func(context.Context, *World, *call) error

	regexp *regexp.Regexp
}

// named is a pattern for a name in quotes, which it captures as this group.
func named(group string) string { return `"(?P<` + group + `>` + anyName + `)"` }

const anyName = `[^"{}]{1,60}`

// Patterns for the optional names in steps.
var (
	// newName names what the step makes.
	newName = `(?: ` + named("name") + `)?`
	// it is a consumer, decoder or program.
	it = `(?:it|` + named("who") + `)`
)

// topicAfter is a pattern for a topic's name after a word such as "to".
func topicAfter(word string) string { return `(?: ` + word + ` ` + named("topic") + `)?` }

type noun struct {
	title   string
	phrases []*phrase
}

var nouns = sync.OnceValue(func() []noun {
	all := []noun{
		{"Topics", topicPhrases()},
		{"Kafka's logs and transactions", logPhrases()},
		{"Dekaf journals", journalPhrases()},
		{"Consumers", consumerPhrases()},
		{"Commits, crashes and stalls", commitPhrases()},
		{"What consumers read", readingPhrases()},
		{"Starts, skips, losses and repeats", outcomePhrases()},
		{"Groups", slices.Concat(groupPhrases(), groupCommitPhrases())},
		{"Producers", producerPhrases()},
		{"The wire", wirePhrases()},
		{"Avro", avroPhrases()},
		{"Examples and scripts", slices.Concat(examplePhrases(), recipePhrases(), outputPhrases())},
	}
	for _, n := range all {
		for _, p := range n.phrases {
			p.regexp = regexp.MustCompile("^" + p.pattern + "$")
		}
	}
	return all
})

var phrases = sync.OnceValue(func() (all []*phrase) {
	for _, n := range nouns() {
		all = append(all, n.phrases...)
	}
	return all
})

// call is a step with the phrase that it matches and, once it is planned, with whom it means.
type call struct {
	model.Step
	phrase *phrase
	// spans are the places of the pattern's groups in the text.
	spans []int

	index int // in the scenario
	topic *topic
	// group is the one that it is about, where the step need not name that.
	group string
	// actors are those that it is about, or the one that it makes.
	actors []*actor
	// reading is the "it reads" step before it, and read is what such a step saw.
	reading *call
	read    []testenv.Record
	// continues marks an expected error after which a later step counts on the consumer's reading on.
	continues bool
	// returns marks a stop or a crash whose restart comes before any step that asks what a consumer has read.
	returns bool
	// undisturbed marks a step that publishes when only other such steps have come since the consumers were at rest.
	undisturbed bool
	// unasked are the consumers of an upset whose reading no later step asks about.
	unasked []*actor
	// silent marks an assertion that a program prints nothing, and exact one that it prints some lines and no others.
	silent, exact bool
}

func match(step model.Step) *call {
	for _, p := range phrases() {
		if spans := p.regexp.FindStringSubmatchIndex(step.Text); spans != nil {
			return &call{Step: step, phrase: p, spans: spans}
		}
	}
	return nil
}

// span is where a named group of the pattern stands in the text. Several alternatives may share a name.
func (c *call) span(name string) (from, to int) {
	for i, group := range c.phrase.regexp.SubexpNames() {
		if group == name && c.spans[2*i] >= 0 {
			return c.spans[2*i], c.spans[2*i+1]
		}
	}
	return 0, 0
}

// arg is the text of a named group of the pattern, or empty.
func (c *call) arg(name string) string {
	from, to := c.span(name)
	return c.Text[from:to]
}

func (c *call) has(name string) bool { return c.arg(name) != "" }

func (c *call) actor() *actor { return c.actors[0] }

func (c *call) asserts() bool { return c.phrase.spoil != nil }

// pairs is a table of names and values.
func (c *call) pairs() (map[string]string, error) {
	pairs := map[string]string{}
	for _, row := range c.Table {
		if len(row) != 2 || row[0] == "" {
			return nil, fmt.Errorf("each row of the table needs two cells: a name and a value")
		}
		if _, twice := pairs[row[0]]; twice {
			return nil, fmt.Errorf("the table has %q twice", row[0])
		}
		pairs[row[0]] = row[1]
	}
	return pairs, nil
}

// options is pairs for a table that Plan has passed. A row whose value is "default" is left out,
// so that an Examples column can switch a setting off.
func (c *call) options() map[string]string {
	pairs, _ := c.pairs()
	maps.DeleteFunc(pairs, func(_, value string) bool { return value == "default" })
	return pairs
}

// Vocabulary is what features may say: the phrases, and the names by which a page may know each client.
func Vocabulary() (v model.Vocabulary) {
	for _, p := range phrases() {
		text, _, _ := strings.Cut(p.example, "\n")
		v.Phrases = append(v.Phrases, kinded(p, model.Phrase{
			Pattern: p.regexp, Examples: []string{text}, Argument: p.argument, Asserts: p.spoil != nil, Yields: p.yields,
		})...)
	}
	for _, name := range testenv.ClientNames() {
		v.Clients = append(v.Clients, model.Client(name))
	}
	return v
}

// Describe writes the vocabulary as Markdown, with an example of each phrase.
func Describe(w io.Writer) {
	for _, n := range nouns() {
		fmt.Fprintf(w, "## %s\n\n", n.title)
		for _, p := range n.phrases {
			keyword := "When"
			if p.spoil != nil {
				keyword = "Then"
			} else if n.title == nouns()[0].title || p.on == "" && p.about == nil && !p.settings {
				keyword = "Given"
			}
			example := strings.ReplaceAll(p.example, "\n", "\n  ")
			fmt.Fprintf(w, "### `%s`\n\n%s\n\n```gherkin\n%s %s\n```\n\n", p.usage, p.meaning, keyword, example)
		}
	}
}
