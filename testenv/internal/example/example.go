// Package example runs code from a page or a feature, and writes what it prints, and how it ends, into the history.
//
// Each language has one descriptor, in the file of its name. Nothing else knows a language by name.
package example

import (
	"context"
	"maps"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/host"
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
	Artifacts, Modules, Npm []string
	// Values are the pieces of Code that differ from run to run, such as the broker's address. They are never cached.
	Values []string
	// Commands says, for each command of a console block, how much of it the page shows.
	Commands []Shown
}

// language is how to run the examples of one language.
type language struct {
	// word names it in steps, and fences on pages, as does the word in any case.
	word   string
	fences []string
	// lexer is chroma's name for it.
	lexer string
	file  func(code string) string
	// whole matches code that needs no wrapper. It is nil where any fragment could be a program.
	whole *regexp.Regexp
	// dialects match, by their names, code that shares its label and that it cannot run.
	dialects map[string]*regexp.Regexp
	programs []tools.Program
	// calls match the code that calls a client, by the client's word.
	calls map[string]*regexp.Regexp
	pace  client.Pace
	// fetch gets what the example needs, and gives the versions of the clients that it calls, by their words.
	fetch func(context.Context, *host.Host, Example) (map[string]string, error)
	// command runs it. Its Env is added to that of every example. A compiler's objection is a complaint.
	command func(context.Context, launch) (*exec.Cmd, error)
	report  report
}

// languages is filled by init, since a descriptor's functions look their own language up.
var languages []*language

func init() {
	languages = []*language{python, shell, console, langC, langCXX, java, scala, sparkSQL, golang, javaScript}
}

func named(file string) func(string) string { return func(string) string { return file } }

// Words lists the languages as steps name them.
func Words() (words []string) {
	for _, l := range languages {
		words = append(words, l.word)
	}
	return words
}

// Language reports whether examples in this language, as a code fence or a step names it, can run.
func Language(name string) bool { return Example{Language: name}.language() != nil }

func (x Example) language() *language {
	for _, l := range languages {
		if strings.EqualFold(l.word, x.Language) || slices.Contains(l.fences, strings.ToLower(x.Language)) {
			return l
		}
	}
	return nil
}

// described is its language, or a blank one.
func (x Example) described() *language {
	if l := x.language(); l != nil {
		return l
	}
	return &language{file: named("")}
}

// Word is its language as steps name it. It is empty for a language that cannot run.
func (x Example) Word() string { return x.described().word }

// File is the name under which the code is saved, as compilers and interpreters will print it.
// It is empty for a language that cannot run.
func (x Example) File() string { return x.described().file(x.Code) }

// Whole reports whether the code is plainly a whole program, such as one with a main function.
func (x Example) Whole() bool {
	whole := x.described().whole
	return whole != nil && whole.MatchString(x.Code)
}

// Fragment reports whether its language needs a main function, and the code has none.
func (x Example) Fragment() bool { return x.described().whole != nil && !x.Whole() }

// Dialect names what the code is really in, if that only shares a label with its language.
func (x Example) Dialect() string {
	dialects := x.described().dialects
	for _, name := range slices.Sorted(maps.Keys(dialects)) {
		if dialects[name].MatchString(x.Uncommented()) {
			return name
		}
	}
	return ""
}

// calls reports whether its code calls the client that steps know by this word.
func (x Example) calls(word string) bool {
	call := x.described().calls[word]
	return call != nil && call.MatchString(x.Code)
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
	compiling = client.Pace{Queue: "compiled examples", Workers: 4, Cost: 20, Patience: 2}
	Heavy     = client.Pace{Queue: "PySpark", Workers: 1, Cost: 200, Patience: 4}
)

// Pace is how to schedule it.
func (x Example) Pace() client.Pace {
	switch pace := x.described().pace; {
	case x.UsesSpark() || x.calls(flinkWord):
		return Heavy
	case pace.Workers > 0:
		return pace
	}
	return client.Quick
}

func (x Example) vet() error {
	if x.language() == nil {
		return host.Misused("examples in the language %q cannot run", x.Language)
	}
	return nil
}

// Prepare fetches what the example needs, and returns the names and versions of its clients.
func Prepare(ctx context.Context, h *host.Host, x Example) (clients []string, err error) {
	if err := x.vet(); err != nil {
		return nil, err
	}
	if err := h.Require(ctx, x.language().programs...); err != nil {
		return nil, err
	}
	versions, err := x.language().fetch(ctx, h, x)
	for _, c := range x.Clients() {
		if version := strings.TrimSpace(versions[c.Word]); version != "" {
			clients = append(clients, c.Name+" "+version)
		}
	}
	if err != nil {
		return nil, err
	}
	fromPip, err := x.pipVersions(ctx, h)
	return append(clients, fromPip...), err
}
