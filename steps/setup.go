package steps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/cucumber/godog"

	"verifydocs/testenv"
)

func setupSteps(s *collector) {
	s.Given(`^the example is (?:written )?in (?<language>.+)$`, setLanguage)
	s.Given(`^(?:the example is|(?<language>.+) examples are) wrapped in:$`, setWrapper)
	s.Given(`^(?:the (?:example|script) needs|(?<language>.+) examples need) the (pip package|Maven artifact|Go module|npm package)s? "([^"]+(?:", "[^"]+)*)"$`,
		addDependencies)
	s.Given(`^examples use these replacements:$`, addReplacements)
	s.When(`^the (?:(properties|YAML|JSON) )?block is the (?:consumer|query|job)'s settings(?: under "([^"]+)")?(?: with:)?$`,
		useSettingsBlock, event)
}

// setup is what Given steps have said about the examples and scripts that follow. Each program keeps a copy, so its
// maps and its slice are replaced and never changed in place.
type setup struct {
	// language takes the place of the block's own.
	language     string
	replacements map[string]string
	// wrappers are by language. The one under "" is from "the example is wrapped in:", and suits any language.
	wrappers     map[string]string
	dependencies []dependency
}

// dependency is a package for the examples of one language or, when that is empty, of any.
type dependency struct{ kind, name, language string }

// packageKinds say how each kind of package is named, and where an example lists it.
var packageKinds = map[string]struct {
	form  string
	valid *regexp.Regexp
	list  func(*testenv.Example) *[]string
}{
	"pip package": {"a package name with an optional version",
		regexp.MustCompile(`^[A-Za-z0-9][\w.-]*(?:\[[\w,.-]+\])?(?:(?:[<>]|[<>=!~]=)[\w.*+!-]+,?)*$`),
		func(x *testenv.Example) *[]string { return &x.Packages }},
	"Maven artifact": {"GROUP:ARTIFACT:VERSION", regexp.MustCompile(`^\w[\w.-]*:\w[\w.-]*:\d[\w.+-]*$`),
		func(x *testenv.Example) *[]string { return &x.Artifacts }},
	"Go module": {"PATH@VERSION, as in github.com/twmb/franz-go@v1.20.0",
		regexp.MustCompile(`^\w[\w-]*(?:\.[\w-]+)+(?:/\w[\w.~-]*)*@v\d+\.\d+\.\d[\w.+-]*$`),
		func(x *testenv.Example) *[]string { return &x.Modules }},
	"npm package": {"NAME@VERSION, as in kafkajs@2.2.4",
		regexp.MustCompile(`^(?:@\w[\w.-]*/)?\w[\w.-]*@\d+\.\d+\.\d[\w.+-]*$`),
		func(x *testenv.Example) *[]string { return &x.Npm }},
}

// languageWord returns testenv's spelling of a language that a step names. An empty name stays empty.
func languageWord(language string) string { return testenv.Example{Language: language}.Word() }

func setLanguage(ctx context.Context, language string) error {
	c := begin(ctx, aHistoryView, readOnly)
	c.setup.language = languageWord(language)
	return c.act(ctx, noAction)
}

func setWrapper(ctx context.Context, language string, wrapper *godog.DocString) error {
	c := begin(ctx, aHistoryView, readOnly)
	if wrapper == nil || strings.Count(wrapper.Content, "{block}") != 1 {
		return errors.New("the doc string must hold {block} once")
	}
	for line := range strings.Lines(wrapper.Content) {
		if len(wrapperSlot.FindAllString(line, -1)) > 1 || strings.Count(wrapper.Content, "{imports}") > 1 {
			return errors.New("the doc string can hold {imports} once, on another line than {block}")
		}
	}
	c.setup.wrappers = merged(c.setup.wrappers, map[string]string{languageWord(language): wrapper.Content})
	return c.act(ctx, noAction)
}

func addDependencies(ctx context.Context, language, kind, names string) error {
	c := begin(ctx, aHistoryView, readOnly)
	for name := range strings.SplitSeq(names, `", "`) {
		if !packageKinds[kind].valid.MatchString(name) {
			return fmt.Errorf("%q is not %s", name, packageKinds[kind].form)
		}
		c.setup.dependencies = append(slices.Clip(c.setup.dependencies), dependency{kind, name, languageWord(language)})
		c.Packages = append(c.Packages, kind+" "+name)
	}
	return c.act(ctx, noAction)
}

func addReplacements(ctx context.Context, table *godog.Table) error {
	c := begin(ctx, aHistoryView, readOnly)
	c.setup.replacements = merged(c.setup.replacements, c.pairs(cells(table)))
	return c.act(ctx, noAction)
}

// wrapperFor is the wrapper for a block, or empty.
func (s setup) wrapperFor(x testenv.Example) string {
	if x.Whole() {
		return s.wrappers[""]
	}
	return cmp.Or(s.wrappers[""], s.wrappers[x.Word()])
}

// packageName matches a dependency without its version.
var packageName = regexp.MustCompile(`^(?:[^:]+:[^:]+|@?[^@<>=!~\[]+)`)

// addDependenciesTo gives an example its dependencies. Of two versions of one, the later wins.
func (s setup) addDependenciesTo(x *testenv.Example) {
	for _, d := range s.dependencies {
		if d.language == "" || d.language == x.Word() {
			same := func(name string) bool { return packageName.FindString(name) == packageName.FindString(d.name) }
			list := packageKinds[d.kind].list(x)
			*list = append(slices.DeleteFunc(*list, same), d.name)
		}
	}
}
