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
	s.Given(`^examples have "([^":]+)" on their PATH$`, addToPath, yields)
	s.Given(`^examples use these replacements:$`, addReplacements)
	s.When(`^the (?:(properties|YAML|JSON) )?block is the (?:consumer|query|job)'s settings(?: under "([^"]+)")?(?: with:)?$`,
		useSettingsBlock, event)
}

// setup is what Given steps have said about the examples and scripts that follow. Each program keeps a copy, so its
// maps and its slices are replaced and never changed in place.
type setup struct {
	// language takes the place of the block's own.
	language     string
	replacements map[string]string
	// wrappers are by language. The one under "" is from "the example is wrapped in:", and suits any language.
	wrappers     map[string]string
	dependencies []dependency
	// path has the directories under the root that come first on the PATH, the latest first.
	path []string
}

// dependency is a package for the examples of one language or, when that is empty, of any.
type dependency struct{ kind, name, language string }

// packageKinds say how each kind of package is named, and where an example lists it.
var packageKinds = map[string]struct {
	form       string
	valid      *regexp.Regexp
	list       func(*testenv.Example) *[]string
	takesPaths bool
}{
	"pip package": {"a package name with an optional version",
		regexp.MustCompile(`^[A-Za-z0-9][\w.-]*(?:\[[\w,.-]+\])?(?:(?:[<>]|[<>=!~]=)[\w.*+!-]+,?)*$`),
		func(x *testenv.Example) *[]string { return &x.Packages }, true},
	"Maven artifact": {"GROUP:ARTIFACT:VERSION", regexp.MustCompile(`^\w[\w.-]*:\w[\w.-]*:\d[\w.+-]*$`),
		func(x *testenv.Example) *[]string { return &x.Artifacts }, false},
	"Go module": {"PATH@VERSION, as in github.com/twmb/franz-go@v1.20.0",
		regexp.MustCompile(`^\w[\w-]*(?:\.[\w-]+)+(?:/\w[\w.~-]*)*@v\d+\.\d+\.\d[\w.+-]*$`),
		func(x *testenv.Example) *[]string { return &x.Modules }, true},
	"npm package": {"NAME@VERSION, as in kafkajs@2.2.4",
		regexp.MustCompile(`^(?:@\w[\w.-]*/)?\w[\w.-]*@\d+\.\d+\.\d[\w.+-]*$`),
		func(x *testenv.Example) *[]string { return &x.Npm }, true},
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
		name, err := c.readDependency(kind, name)
		if err != nil {
			return err
		}
		c.setup.dependencies = append(slices.Clip(c.setup.dependencies), dependency{kind, name, languageWord(language)})
		c.Packages = append(c.Packages, kind+" "+name)
	}
	return c.act(ctx, noAction)
}

// readDependency checks a dependency's name. It gives a path in the form that testenv knows one by, as ./client.
func (c *call) readDependency(kind, name string) (string, error) {
	switch k := packageKinds[kind]; {
	case k.valid.MatchString(name):
		return name, nil
	case !k.takesPaths:
		return "", fmt.Errorf("%q is not %s", name, k.form)
	case !looksLikePath.MatchString(name):
		return "", fmt.Errorf("%q is not %s, nor a path such as ./client", name, k.form)
	}
	var extras string
	if kind == "pip package" {
		name, extras = testenv.CutExtras(name)
	}
	path, err := c.notePath(name)
	if err != nil {
		return "", err
	}
	if c.dependencies = append(c.dependencies, path); path != "." {
		path = "./" + path
	}
	return path + extras, nil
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
var packageName = regexp.MustCompile(`^(?:\..*|[^:]+:[^:]+|@?[^@<>=!~\[]+)`)

// addDependenciesTo gives an example its dependencies and its PATH. Of two versions of one, the later wins.
func (s setup) addDependenciesTo(x *testenv.Example) {
	x.Path = s.path
	for _, d := range s.dependencies {
		if d.language == "" || d.language == x.Word() {
			same := func(name string) bool { return packageName.FindString(name) == packageName.FindString(d.name) }
			list := packageKinds[d.kind].list(x)
			*list = append(slices.DeleteFunc(*list, same), d.name)
		}
	}
}
