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
	s.Given(`^the example is (?:written )?in (?<language>.+)$`, setLanguage, doc{
		usage:   `the example is [written] in LANGUAGE`,
		example: `the example is in Python`,
		meaning: "Use it for a block with no label, or a misleading one.\n\n" +
			"LANGUAGE is " + oneOf(testenv.Languages()) + ".",
	})

	s.Given(`^(?:the example is|(?<language>.+) examples are) wrapped in:$`, setWrapper, doc{
		usage: `(the example is | LANGUAGE examples are) wrapped in:`,
		example: `the example is wrapped in:
			  """
			  import confluent_kafka
			  {block}
			  """`,
		meaning: "Completes a fragment. The block replaces `{block}`, at that indentation, and its imports move to " +
			"any `{imports}`. A language's wrapper is not used for a block with its own `main` or wrapper.",
	})

	s.Given(`^(?:the (?:example|script) needs|(?<language>.+) examples need) the (pip package|Maven artifact|Go module|npm package)s? "([^"]+(?:", "[^"]+)*)"$`,
		addDependencies, doc{
			usage:   `(the example needs | the script needs | LANGUAGE examples need) the (pip package | Maven artifact | Go module | npm package) "PACKAGE"`,
			example: `the script needs the pip package "kafka-python==3.0.12"`,
			meaning: "Adds a dependency, whose version wins over ours. For several, write `the pip packages \"a\", " +
				"\"b\"`. Maven takes `GROUP:ARTIFACT:VERSION`, and Go and npm take `NAME@VERSION`. All but Maven also " +
				"take [a path in your repository](../product.md), such as `./client`.",
		})

	s.Given(`^examples have "([^":]+)" on their PATH$`, addToPath, doc{
		usage:   `examples have "DIR" on their PATH`,
		example: `examples have "bin" on their PATH`,
		meaning: "Puts a directory of your repository first on the `PATH` of later examples and scripts.",
	}, yields)

	s.Given(`^examples use these replacements:$`, addReplacements, doc{
		usage: `examples use these replacements:`,
		example: `examples use these replacements:
			  | localhost:9092 | {bootstrap} |`,
		meaning: "Gives these rows to every later example. A block need not have each text, and a step's own row " +
			"wins.",
	})

	s.When(`^the (?:(properties|YAML|JSON) )?block is the (?:consumer|query|job)'s settings(?: under "([^"]+)")?(?: with:)?$`,
		useSettingsBlock, doc{
			usage:   `the [properties | YAML | JSON] block is the consumer's settings [under "PREFIX"] [with:]`,
			example: `the block is the consumer's settings`,
			meaning: "The next consumer takes its settings from [the Rule's block](../examples.md), and then from its " +
				"own table. The rows here are replacements. A producer never takes the block.",
		}, event)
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
