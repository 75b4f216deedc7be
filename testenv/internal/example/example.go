// Package example runs code from a page or a feature, and writes what it prints, and how it ends, into the history.
//
// Each language has one descriptor. Nothing else knows a language by name.
package example

import (
	"cmp"
	"context"
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"verifydocs/internal/memo"
	"verifydocs/internal/model"
	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/tools"
)

// Example is a program from a page or a feature.
type Example struct {
	// Language is a name for which Language returns true.
	Language string
	Code     string
	Args     []string
	// Packages are pip requirements, beyond confluent-kafka and fastavro.
	Packages []string
	// Artifacts are Maven's GROUP:ARTIFACT:VERSION, Modules are Go's PATH@VERSION, and Npm are NAME@VERSION.
	// Any but an artifact may instead be a path under the root, which begins with a dot.
	Artifacts, Modules, Npm []string
	// Path has the directories under the root that come first on its PATH.
	Path []string
	// UsesRoot says that its code, its Path or a dependency leads into the repository.
	UsesRoot bool
	// Values are the pieces of Code that differ from run to run, such as the broker's address. They are never cached.
	Values []string
	// Commands says, for each command of a console block, how much of it the page shows.
	Commands []Shown
}

// language is how to run the examples of one language.
type language struct {
	// word is its name in steps. A code block's label may be that word, in any case, or one of fences.
	word   string
	fences []string
	// lexer is chroma's name for it.
	lexer string
	file  func(code string) string
	// whole matches code that needs no wrapper. It is nil where any fragment could be a program.
	whole *regexp.Regexp
	// dialects recognise other languages that use the same label and cannot run, such as Flink SQL under "sql".
	dialects map[string]*regexp.Regexp
	programs []tools.Program
	// calls has, for each client's word, a pattern that matches code which uses that client.
	calls map[string]*regexp.Regexp
	pace  client.Pace
	// fetch gets what the example needs, and notes the releases of the clients that it calls.
	fetch func(*launch, context.Context) error
	// command is called after fetch. It compiles the example if need be, and gives the command that runs it.
	command func(*launch, context.Context) (*exec.Cmd, error)
	crashes crashFormat
}

// languages is filled by init to avoid an initialization cycle: the descriptors' functions refer to it.
var languages []*language

func init() {
	languages = []*language{python, shell, console, langC, langCXX, java, scala, sparkSQL, golang, javaScript}
}

func fixedName(file string) func(string) string { return func(string) string { return file } }

// Words lists the languages as steps name them.
func Words() (words []string) {
	for _, l := range languages {
		words = append(words, l.word)
	}
	return words
}

// Language reports whether examples in this language, as a code fence or a step names it, can run.
func Language(name string) bool { return Example{Language: name}.Word() != "" }

// language returns the descriptor of the example's language, or a blank one if that cannot run.
func (x Example) language() *language {
	for _, l := range languages {
		if strings.EqualFold(l.word, x.Language) || slices.Contains(l.fences, strings.ToLower(x.Language)) {
			return l
		}
	}
	return &language{file: fixedName("")}
}

// Word is its language as steps name it. It is empty for a language that cannot run.
func (x Example) Word() string { return x.language().word }

// File is the name under which the code is saved, as compilers and interpreters will print it.
// It is empty for a language that cannot run.
func (x Example) File() string { return x.language().file(x.Code) }

// Whole reports whether the code is plainly a whole program, such as one with a main function.
func (x Example) Whole() bool { return matches(x.language().whole, x.Code) }

// Fragment reports whether its language needs a main function, and the code has none.
func (x Example) Fragment() bool { return x.language().whole != nil && !x.Whole() }

// Dialect names the code's real language, such as Flink SQL, if that only shares its label with one that can run.
func (x Example) Dialect() string {
	dialects := x.language().dialects
	for _, name := range slices.Sorted(maps.Keys(dialects)) {
		if dialects[name].MatchString(x.Uncommented()) {
			return name
		}
	}
	return ""
}

// calls reports whether its code calls the client that steps know by this word.
func (x Example) calls(word string) bool { return called(question{x.language().calls[word], x.Code}) }

type question struct {
	pattern *regexp.Regexp
	code    string
}

// called remembers its answers, since scheduling asks often and a framework's example is long.
var called = memo.Of(50_000, func(q question) bool { return matches(q.pattern, q.code) })

// matches is MatchString for a pattern that may be nil, and then matches nothing.
func matches(pattern *regexp.Regexp, text string) bool {
	return pattern != nil && pattern.MatchString(text)
}

// UsesSpark reports whether it starts a Spark of its own.
func (x Example) UsesSpark() bool { return x.calls(client.Spark4.Word) }

var mentionsTLS = regexp.MustCompile(`(?i)\bSASL_SSL\b|\bssl: *(true|\{)|\bDialTLS|\btls\.(Dial|Config|Enable)`)

// UsesTLS reports whether it asks for SASL_SSL, or turns TLS on as Go's and JavaScript's clients do.
func (x Example) UsesTLS() bool { return mentionsTLS.MatchString(x.Code) }

// Clients are the clients that its code calls.
func (x Example) Clients() []client.Client {
	return slices.DeleteFunc(client.All(), func(c client.Client) bool { return !x.calls(c.Word) })
}

// The paces of examples that compile inside a step, and of those that start Spark or Flink there.
var (
	compiling = client.Pace{Queue: "compiled examples", Workers: 3, Cost: 20, Patience: 2}
	Heavy     = client.Pace{Queue: "PySpark", Workers: 1, Cost: 200, Patience: 4}
)

// Pace is how to schedule it.
func (x Example) Pace() client.Pace {
	if x.UsesSpark() || x.calls(flinkWord) {
		return Heavy
	}
	return cmp.Or(x.language().pace, client.Quick)
}

// uncommented takes a lexer and code, and remembers its answers. Lexing is slow, and many scenarios run the same block.
var uncommented = memo.Of(5_000, func(of [2]string) string { return uncomment(of[0], of[1]) })

// Uncommented is the code without its comments, with every line in its place.
func (x Example) Uncommented() string {
	lexer := x.language().lexer
	if code, ok := commentSyntaxes[lexer].strip(x.Code); ok {
		return code
	}
	return uncommented([2]string{lexer, x.Code})
}

func uncomment(lexerName, text string) string {
	lexer := lexers.Get(lexerName)
	if lexer == nil {
		return text
	}
	tokens, err := chroma.Tokenise(lexer, nil, text)
	if err != nil {
		return text
	}
	var code strings.Builder
	for _, t := range tokens {
		// A directive of C's preprocessor is a comment to chroma. In a shell, # begins one only at the start of a word.
		isComment := t.Type.InCategory(chroma.Comment) && !t.Type.InSubCategory(chroma.CommentPreproc)
		before := code.String()
		if inWord := strings.TrimRight(before, " \t\n;") == before && before != ""; inWord && lexerName == "bash" {
			isComment = false
		}
		if isComment {
			t.Value = " " + strings.Repeat("\n", strings.Count(t.Value, "\n"))
		}
		code.WriteString(t.Value)
	}
	return code.String()
}

// Presets are the defaults that we change for the clients that the example calls. They are listed even if its code
// overrides them, since the text does not show that: code that names a setting may only be reading it.
func (x Example) Presets() (all []model.Presets) {
	add := func(software string, settings map[string]string) {
		all = append(all, model.Presets{Software: software, Role: model.AsExample, Settings: settings})
	}
	lexer := x.language().lexer
	inVenv := lexer == "python" || lexer == "bash"
	if inVenv && strings.Contains(x.Code, client.Kcat.Word) {
		add(client.Kcat.Name, kcatDefaults())
	}
	if x.UsesSpark() {
		settings := maps.Clone(sparkDefaults)
		if inVenv {
			maps.Copy(settings, quickPySpark)
		}
		add(client.Spark4.Name, settings)
	}
	if x.calls(flinkWord) {
		add(strings.ToLower(flinkWord), map[string]string{"-XX:ActiveProcessorCount": "1"})
	}
	return all
}
