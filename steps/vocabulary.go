// Package steps is the vocabulary of the features. Given and When steps act and
// record what happened; Then steps compare.
//
// A step matches after any keyword. [Plan] checks a claim's steps without running
// anything, a [World] runs them under godog, and [Breaks] spoils them on purpose.
package steps

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"

	"verifydocs/internal/claims"
)

// phrase is one entry of the vocabulary.
type phrase struct {
	// usage and meaning are the manual. example is a step, with its table or doc string, that matches.
	usage, meaning, example string
	pattern                 string
	argument                claims.Argument

	// needs is what an earlier step must have made.
	needs subject
	// event marks something that happens, and settings a table of settings. Breaks drops both kinds.
	event, settings bool
	// readOnly steps are allowed in a @live scenario.
	readOnly bool
	// spoil marks an assertion, and gives copies of the step that each expect something else.
	spoil func(claims.Step) []spoiled

	plan func(*plan, call) error
	run  func(context.Context, *World, call) error

	regexp *regexp.Regexp
}

// subject is something that steps make, and that later steps refer to.
type subject string

const (
	aTopic    subject = "a topic"
	aJournal  subject = "a Dekaf topic"
	aConsumer subject = "a consumer"
	anActor   subject = "a consumer, a decoder or an example"
	aReading  subject = `an "it reads" step`
	aRecord   subject = "an Avro record"
	aDecoder  subject = "a decoder"
	anExample subject = "an example or script"
	aRequest  subject = "a fetch or a registry request"
)

type noun struct {
	title   string
	phrases []*phrase
}

var nouns = sync.OnceValue(func() []noun {
	all := []noun{
		{"Topics", topicPhrases()}, {"Dekaf journals", journalPhrases()}, {"Consumers", consumerPhrases()},
		{"What consumers read", readingPhrases()}, {"The wire", wirePhrases()}, {"Avro", avroPhrases()}, {"Examples and scripts", examplePhrases()},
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

// call is a step with the phrase that it matches.
type call struct {
	claims.Step
	phrase *phrase
	groups []string
}

func match(step claims.Step) (call, bool) {
	for _, p := range phrases() {
		if groups := p.regexp.FindStringSubmatch(step.Text); groups != nil {
			return call{step, p, groups}, true
		}
	}
	return call{}, false
}

// arg is the text of a named group of the pattern, or empty.
func (c call) arg(name string) string {
	if i := c.phrase.regexp.SubexpIndex(name); i >= 0 {
		return c.groups[i]
	}
	return ""
}

func (c call) has(name string) bool { return c.arg(name) != "" }

// pairs is a table of names and values.
func (c call) pairs() (map[string]string, error) {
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
func (c call) options() map[string]string {
	pairs, _ := c.pairs()
	for name, value := range pairs {
		if value == "default" {
			delete(pairs, name)
		}
	}
	return pairs
}

// Vocabulary is the phrases as the checker needs them.
func Vocabulary() []claims.Phrase {
	var all []claims.Phrase
	for _, p := range phrases() {
		text, _, _ := strings.Cut(p.example, "\n")
		all = append(all, claims.Phrase{Pattern: p.regexp, Examples: []string{text}, Argument: p.argument, Asserts: p.spoil != nil})
	}
	return all
}

// Describe writes the vocabulary as Markdown, with an example of each phrase.
func Describe(w io.Writer) {
	for _, n := range nouns() {
		fmt.Fprintf(w, "## %s\n\n", n.title)
		for _, p := range n.phrases {
			keyword := "When"
			if p.spoil != nil {
				keyword = "Then"
			} else if slices.Contains([]subject{"", aTopic}, p.needs) && !p.settings {
				keyword = "Given"
			}
			fmt.Fprintf(w, "### `%s`\n\n%s\n\n```gherkin\n%s %s\n```\n\n", p.usage, p.meaning, keyword, strings.ReplaceAll(p.example, "\n", "\n  "))
		}
	}
}
