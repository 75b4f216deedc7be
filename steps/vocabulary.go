// Package steps is the vocabulary of the features. A step is a literal pattern and a plain function, and matches after
// any keyword. Its [doc] says what it means, and docs/reference/steps.md is generated from those.
//
// Each function is called twice. The first call is a dry run, by [NewPlan]: the function finds whom the step means,
// refuses what makes no sense, and notes what the scenario needs. The second call is the real run, in which it also
// acts. There a step first waits until the scenario is at rest. Given and When steps then act and record what
// happened, and Then steps call a judge of the history.
package steps

import (
	"context"
	"reflect"
	"regexp"
	"strings"
	"sync"

	"github.com/cucumber/godog"

	"verifydocs/internal/lists"
	"verifydocs/internal/model"
	"verifydocs/testenv"
)

// definition is a step's pattern and its function. The function takes a context, a string for each group of the
// pattern, and then any table or doc string. An optional table that is not there is nil.
type definition struct {
	model.Phrase
	function any
	doc      doc
	// keyword is the one that its examples have, and section the title of its part of the reference.
	keyword, section string
}

// doc is a step's entry in the reference. Tests hold the usage and the examples to the pattern.
type doc struct {
	// usage shows every form of the step, with [optional words], (one | or another), and the capitals of [terms].
	usage string
	// example is the step without its keyword, and any table or doc string. Tabs that begin a line are dropped.
	// another is a second example, where one cannot show what the step is for.
	example, another string
	// meaning is Markdown. It takes each list and limit from the code that has it.
	meaning string
	// rows are the names that its table can have.
	rows []string
}

func (d doc) examples() []string {
	return lists.Filter([]string{strings.ReplaceAll(d.example, "\t", ""), d.another}, func(s string) bool { return s != "" })
}

// vocabularies has a func() []*definition for each number of own clients. The patterns hold the clients' names, and a
// client is never taken away.
var vocabularies sync.Map

func definitions() []*definition {
	own := len(testenv.OwnClients())
	get, found := vocabularies.Load(own)
	if !found {
		get, _ = vocabularies.LoadOrStore(own, sync.OnceValue(define))
	}
	return get.(func() []*definition)()
}

// define gathers the definitions, in the order of the reference.
func define() []*definition {
	s := &collector{names: knownNames()}
	s.section("Topics", topicSteps)
	s.section("Consumers", consumerSteps, defaultsSteps)
	s.section("What consumers read", readingSteps)
	s.section("Outcomes", outcomeSteps)
	s.section("Errors", errorSteps)
	s.section("Commits and groups", commitSteps, groupSteps)
	s.section("Handlers", handlerSteps)
	s.section("Producers", producerSteps)
	s.section("Examples and scripts", programSteps, setupSteps)
	s.section("What programs print", outputSteps)
	s.section("Kafka logs and transactions", logSteps)
	s.section("Replicas", replicaSteps)
	s.section("Dekaf journals", journalSteps)
	s.section("Avro", avroSteps)
	s.section("The wire", wireSteps)
	s.section("Diagnosing", diagnoseSteps)
	return s.definitions
}

// collector gathers definitions. Cucumber's editor plug-ins find one only in a call of Given, When or Then that
// stands directly in a function and has a literal pattern, which they read as JavaScript.
type collector struct {
	definitions []*definition
	names       *strings.Replacer
	title       string // of the present section
}

func (s *collector) section(title string, parts ...func(*collector)) {
	s.title = title
	for _, define := range parts {
		define(s)
	}
}

// option records a fact about a step that other packages must know without running it. See [model.Phrase].
type option func(*model.Phrase)

func yields(p *model.Phrase)          { p.Yields = true }
func event(p *model.Phrase)           { p.Event = true }
func hasSettings(p *model.Phrase)     { p.Settings = true }
func kind(kind model.StepKind) option { return func(p *model.Phrase) { p.Kind = kind } }

// Given defines a step that sets something up.
func (s *collector) Given(pattern string, function any, doc doc, options ...option) {
	s.add("Given", pattern, function, doc, options)
}

// When defines a step that acts.
func (s *collector) When(pattern string, function any, doc doc, options ...option) {
	s.add("When", pattern, function, doc, options)
}

// Then defines an assertion.
func (s *collector) Then(pattern string, function any, doc doc, options ...option) {
	s.add("Then", pattern, function, doc, append(options, func(p *model.Phrase) { p.Asserts = true }))
}

func (s *collector) add(keyword, pattern string, function any, doc doc, options []option) {
	phrase := model.Phrase{Pattern: regexp.MustCompile(s.names.Replace(pattern)), Usage: doc.usage}
	for _, example := range doc.examples() {
		text, _, _ := strings.Cut(example, "\n")
		phrase.Examples = append(phrase.Examples, text)
	}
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
	s.definitions = append(s.definitions, &definition{phrase, function, doc, keyword, s.title})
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
	group := func(name string, words []string) string {
		return "(?<" + name + ">" + strings.Join(lists.Map(words, regexp.QuoteMeta), "|") + ")"
	}
	return strings.NewReplacer(
		`(?<client>.+)`, group("client", consumers),
		`(?<decoder>.+)`, group("client", decoders),
		`(?<form>.+)`, group("form", forms),
		`(?<language>.+)`, group("language", languages),
		`(?<script>.+)`, group("language", scriptLanguages(languages)),
	)
}

// scriptLanguages leaves out the language that only a page's block can have.
func scriptLanguages(languages []string) []string {
	return lists.Filter(languages, func(word string) bool { return word != testenv.Console })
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

// Vocabulary is what features may say: the phrases, and the names by which a page may know each client.
func Vocabulary() model.Vocabulary {
	phrases := lists.Map(definitions(), func(d *definition) model.Phrase { return d.Phrase })
	return model.Vocabulary{Phrases: phrases, Clients: testenv.ClientNames()}
}
