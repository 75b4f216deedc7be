package steps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/model"
	"verifydocs/testenv"
)

// recipe is what Given steps have said about the examples and scripts that follow. A copy shares nothing that changes.
type recipe struct {
	// language takes the place of the block's own.
	language     string
	replacements map[string]string
	// wrappers are by language. The one under "" is the example's own.
	wrappers     map[string]string
	dependencies []dependency
}

// dependency is a package for the examples of one language or, when that is empty, of any.
type dependency struct {
	*registry
	name, language string
}

// registry is a place that packages come from.
type registry struct {
	noun, form string
	valid      *regexp.Regexp
	list       func(*testenv.Example) *[]string
}

var registries = []*registry{
	{"pip package", "a package name with an optional version",
		regexp.MustCompile(`^[A-Za-z0-9][\w.-]*(?:\[[\w,.-]+\])?(?:(?:[<>]|[<>=!~]=)[\w.*+!-]+,?)*$`),
		func(x *testenv.Example) *[]string { return &x.Packages }},
	{"Maven artifact", "GROUP:ARTIFACT:VERSION", regexp.MustCompile(`^\w[\w.-]*:\w[\w.-]*:\d[\w.+-]*$`),
		func(x *testenv.Example) *[]string { return &x.Artifacts }},
	{"Go module", "PATH@VERSION, as in github.com/twmb/franz-go@v1.20.0",
		regexp.MustCompile(`^\w[\w-]*(?:\.[\w-]+)+(?:/\w[\w.~-]*)*@v\d+\.\d+\.\d[\w.+-]*$`),
		func(x *testenv.Example) *[]string { return &x.Modules }},
	{"npm package", "NAME@VERSION, as in kafkajs@2.2.4",
		regexp.MustCompile(`^(?:@\w[\w.-]*/)?\w[\w.-]*@\d+\.\d+\.\d[\w.+-]*$`),
		func(x *testenv.Example) *[]string { return &x.Npm }},
}

// languageWords gives a pattern for one of these languages, and the list of them for the manual.
func languageWords(words []string) (pattern, listed string) {
	pattern, listed = oneOf(words)
	return strings.Replace(pattern, "<client>", "<language>python|", 1), listed
}

// language is the one that the step names, as descriptors spell it, or empty.
func (c *call) language() string { return testenv.Example{Language: c.arg("language")}.Word() }

func recipePhrases() []*phrase {
	language, languages := languageWords(testenv.Languages())
	var nouns []string
	for _, r := range registries {
		nouns = append(nouns, r.noun)
	}
	all := []*phrase{
		{
			usage: "the example is in LANGUAGE", example: "the example is in Python",
			meaning: "For a block with no label, or a misleading one. LANGUAGE is " + languages + ".",
			pattern: `the example is (?:written )?in ` + language,
			plan:    func(p *plan, c *call) error { p.recipe.language = c.language(); return nil },
		},
		{
			usage: "the example is|LANGUAGE examples are wrapped in:",
			meaning: "Completes a fragment. The block takes the place of `{block}`, at its indentation, and its imports " +
				"move to any `{imports}`. A language's wrapper is not used for a block that has a `main` of its own, " +
				"or a wrapper of its own.",
			example: "the example is wrapped in:\n\"\"\"\nimport confluent_kafka\n{block}\n\"\"\"",
			pattern: `(?:the example is|` + language + ` examples are) wrapped in:`, argument: model.DocString,
			plan: planWrapper,
		},
		{
			usage:   `the example|script needs|LANGUAGE examples need the KIND "A", "B"`,
			example: `the script needs the pip package "kafka-python==3.0.12"`,
			meaning: "KIND is `pip packages`, `Maven artifacts` (`GROUP:ARTIFACT:VERSION`), `Go modules` (`PATH@VERSION`) " +
				"or `npm packages` (`NAME@VERSION`), or one of them. They join what the language " +
				"[has without asking](examples.md#languages), and their versions win.",
			pattern: `(?:the (?:example|script) needs|` + language + ` examples need) the (?P<kind>` +
				strings.Join(nouns, "|") + `)s? "(?P<packages>[^"]+(?:", "[^"]+)*)"`,
			plan: planDependencies,
		},
		{
			usage: "examples use these replacements:",
			meaning: "Rows as for `the example runs with:`, for every block that follows. A block need not have each text, " +
				"and a step's own row wins.",
			example: "examples use these replacements:\n| localhost:9092 | {bootstrap} |",
			pattern: `examples use these replacements:`, argument: model.Table,
			plan: func(p *plan, c *call) error {
				pairs, err := c.pairs()
				p.recipe.replacements = merged(p.recipe.replacements, pairs)
				return err
			},
		},
	}
	for _, p := range all {
		p.ignores = aResult
		p.run, p.readOnly = func(context.Context, *World, *call) error { return nil }, true
	}
	return append(all, settingsBlockPhrase())
}

// merged is a new map, in which the later one's values win.
func merged(earlier, later map[string]string) map[string]string {
	both := map[string]string{}
	maps.Copy(both, earlier)
	maps.Copy(both, later)
	return both
}

func planWrapper(p *plan, c *call) error {
	if c.DocString == nil || strings.Count(*c.DocString, "{block}") != 1 {
		return errors.New("the doc string must hold {block} once")
	}
	for line := range strings.Lines(*c.DocString) {
		if len(wrapperSlot.FindAllString(line, -1)) > 1 || strings.Count(*c.DocString, "{imports}") > 1 {
			return errors.New("the doc string can hold {imports} once, on another line than {block}")
		}
	}
	p.recipe.wrappers = merged(p.recipe.wrappers, map[string]string{c.language(): *c.DocString})
	return nil
}

func planDependencies(p *plan, c *call) error {
	r := registries[slices.IndexFunc(registries, func(r *registry) bool { return r.noun == c.arg("kind") })]
	for name := range strings.SplitSeq(c.arg("packages"), `", "`) {
		if !r.valid.MatchString(name) {
			return fmt.Errorf("%q is not %s", name, r.form)
		}
		p.recipe.dependencies = append(slices.Clip(p.recipe.dependencies), dependency{r, name, c.language()})
		p.Packages = append(p.Packages, r.noun+" "+name)
	}
	return nil
}

// wrapperFor is the wrapper for a block, or empty.
func (r recipe) wrapperFor(x testenv.Example) string {
	if x.Whole() {
		return r.wrappers[""]
	}
	return cmp.Or(r.wrappers[""], r.wrappers[x.Word()])
}

// packageName is what two versions of one package have in common.
var packageName = regexp.MustCompile(`^(?:[^:]+:[^:]+|@?[^@<>=!~\[]+)`)

// supply gives an example its dependencies. Of two versions of one, the later wins.
func (r recipe) supply(x *testenv.Example) {
	for _, d := range r.dependencies {
		if d.language == "" || d.language == x.Word() {
			same := func(name string) bool { return packageName.FindString(name) == packageName.FindString(d.name) }
			*d.list(x) = append(slices.DeleteFunc(*d.list(x), same), d.name)
		}
	}
}
