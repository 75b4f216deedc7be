// Package steps is the vocabulary of the features. A step is a literal pattern and a plain function, and matches after
// any keyword. docs/steps.md says what each means.
//
// Each function is called twice. The first call is a dry run, by [NewPlan]: the function finds whom the step means,
// refuses what makes no sense, and notes what the scenario needs. The second call is the real run, in which it also
// acts. There a step first waits until the scenario is at rest. Given and When steps then act and record what
// happened, and Then steps call a judge of the history.
package steps

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/cucumber/godog"

	"verifydocs/docs"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/testenv"
)

// definition is a step's pattern and its function. The function takes a context, a string for each group of the
// pattern, and then any table or doc string. An optional table that is not there is nil.
type definition struct {
	model.Phrase
	function any
}

// vocabularies has a func() *vocabulary for each number of own clients. The patterns hold the clients' names, and a
// client is never taken away.
var vocabularies sync.Map

type vocabulary struct {
	definitions []*definition
	phrases     func() []model.Phrase
}

func currentVocabulary() *vocabulary {
	own := len(testenv.OwnClients())
	get, found := vocabularies.Load(own)
	if !found {
		get, _ = vocabularies.LoadOrStore(own, sync.OnceValue(newVocabulary))
	}
	return get.(func() *vocabulary)()
}

func definitions() []*definition { return currentVocabulary().definitions }

func newVocabulary() *vocabulary {
	s := &collector{names: knownNames()}
	for _, define := range []func(*collector){
		topicSteps, logSteps, replicaSteps, journalSteps, consumerSteps, readingSteps, outcomeSteps, groupSteps,
		producerSteps, defaultsSteps, diagnoseSteps, wireSteps, avroSteps, programSteps, setupSteps, outputSteps,
	} {
		define(s)
	}
	return &vocabulary{s.definitions, sync.OnceValue(func() []model.Phrase { return phrasesOf(s.definitions) })}
}

// collector gathers definitions. Cucumber's editor plug-ins find one only in a call of Given, When or Then that
// stands directly in a function and has a literal pattern, which they read as JavaScript.
type collector struct {
	definitions []*definition
	names       *strings.Replacer
}

// option records a fact about a step that other packages must know without running it. See [model.Phrase].
type option func(*model.Phrase)

func yields(p *model.Phrase)          { p.Yields = true }
func event(p *model.Phrase)           { p.Event = true }
func hasSettings(p *model.Phrase)     { p.Settings = true }
func kind(kind model.StepKind) option { return func(p *model.Phrase) { p.Kind = kind } }

// Given defines a step that sets something up.
func (s *collector) Given(pattern string, function any, options ...option) {
	s.When(pattern, function, options...)
}

// Then defines an assertion.
func (s *collector) Then(pattern string, function any, options ...option) {
	s.When(pattern, function, append(options, func(p *model.Phrase) { p.Asserts = true })...)
}

// When defines a step that acts.
func (s *collector) When(pattern string, function any, options ...option) {
	phrase := model.Phrase{Pattern: regexp.MustCompile(s.names.Replace(pattern))}
	signature := reflect.TypeOf(function)
	switch last := signature.In(signature.NumIn() - 1); {
	case last == reflect.TypeFor[*godog.DocString]():
		phrase.Argument = model.DocString
	case last == reflect.TypeFor[*godog.Table]() && strings.HasSuffix(pattern, ":$"):
		phrase.Argument = model.Table
	case last == reflect.TypeFor[*godog.Table]():
		phrase.Argument = model.TableAfterColon
	}
	for _, apply := range options {
		apply(&phrase)
	}
	s.definitions = append(s.definitions, &definition{phrase, function})
}

// knownNames narrows the groups that take a client or a language to the names that testenv has. So a new client needs
// no change to a step, and "a slow consumer starts" stays free for a repository to define.
func knownNames() *strings.Replacer {
	var consumers, decoders, forms []string
	for _, client := range testenv.Clients() {
		if client.Consumer {
			consumers = append(consumers, client.ConsumerWords()...)
		}
		if client.Decoder {
			decoders = append(decoders, client.Words()...)
		}
		forms = append(forms, client.Forms()...)
	}
	languages := append(testenv.Languages(), "python")
	scripts := lists.Filter(languages, func(word string) bool { return word != testenv.Console })
	group := func(name string, words []string) string {
		return "(?<" + name + ">" + strings.Join(lists.Map(words, regexp.QuoteMeta), "|") + ")"
	}
	return strings.NewReplacer(
		`(?<client>.+)`, group("client", consumers),
		`(?<decoder>.+)`, group("client", decoders),
		`(?<form>.+)`, group("form", forms),
		`(?<language>.+)`, group("language", languages),
		`(?<script>.+)`, group("language", scripts),
	)
}

// match finds the definition of a step's text, or nil.
func match(text string) *definition {
	for _, d := range definitions() {
		if d.Pattern.MatchString(text) {
			return d
		}
	}
	return nil
}

// invoke calls the definition's function for a step, as godog would.
func (d *definition) invoke(ctx context.Context, step *model.Step) error {
	arguments := []reflect.Value{reflect.ValueOf(ctx)}
	for _, captured := range d.Pattern.FindStringSubmatch(step.Text)[1:] {
		arguments = append(arguments, reflect.ValueOf(captured))
	}
	switch below := argumentOf(*step); d.Argument {
	case model.DocString:
		arguments = append(arguments, reflect.ValueOf(below.DocString))
	case model.Table, model.TableAfterColon:
		arguments = append(arguments, reflect.ValueOf(below.DataTable))
	}
	err, _ := reflect.ValueOf(d.function).Call(arguments)[0].Interface().(error)
	return err
}

// manual is the part of docs/steps.md that lists the steps.
func manual() string {
	page, _ := fs.ReadFile(docs.FS, "steps.md") // it is embedded
	text := strings.ReplaceAll(string(page), "\r\n", "\n")
	return text[strings.Index(text, "\n## Topics\n")+1:]
}

// manualEntry captures a step's usage, and the first line of its example less the keyword.
var manualEntry = regexp.MustCompile("(?s)### `(.+?)`\n.*?```gherkin\n\\w+ (.+?)\n")

// Describe writes the vocabulary as Markdown, with an example of each step.
func Describe(w io.Writer) { fmt.Fprintln(w, manual()) }

// Vocabulary is what features may say: the phrases, and the names by which a page may know each client.
func Vocabulary() model.Vocabulary {
	return model.Vocabulary{Phrases: slices.Clone(currentVocabulary().phrases()), Clients: testenv.ClientNames()}
}

// phrasesOf gives each definition's phrase, with its usage and examples from the manual.
func phrasesOf(definitions []*definition) (all []model.Phrase) {
	entries := manualEntry.FindAllStringSubmatch(manual(), -1)
	for _, d := range definitions {
		phrase := d.Phrase
		for _, entry := range entries {
			if usage, example := entry[1], entry[2]; d.Pattern.MatchString(example) {
				phrase.Usage, phrase.Examples = usage, append(phrase.Examples, example)
			}
		}
		all = append(all, phrase)
	}
	return all
}
