package example

import (
	"context"
	"errors"
	"fmt"
	"go/parser"
	gotoken "go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"

	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/tools"
)

var golang = &language{
	word: "Go", fences: []string{"golang"}, lexer: "go", file: named("example.go"),
	whole: regexp.MustCompile(`(?m)^package main\b`), programs: []tools.Program{tools.Go}, pace: compiling,
	calls: goCalls(), fetch: fetchGo, command: goCommand,
	report: report{
		begins: regexp.MustCompile(`^(panic|fatal error): `),
		frame:  regexp.MustCompile(`^(goroutine \d+ .*:$|\t\S.*:\d+( .*)?$|\S+\(.*\)$|created by )`),
	},
}

// goClients are the modules that an example gets without asking, at the versions in this binary, by the client's word.
var goClients = map[string]string{
	"franz-go": "github.com/twmb/franz-go", "Sarama": "github.com/IBM/sarama",
	"kafka-go": "github.com/segmentio/kafka-go",
}

func goCalls() map[string]*regexp.Regexp {
	calls := map[string]*regexp.Regexp{}
	for word, module := range goClients {
		calls[word] = regexp.MustCompile(`"` + regexp.QuoteMeta(module) + `["/]`)
	}
	return calls
}

// goModules are the modules that the example names, after those of ours that it imports and does not name.
func (x Example) goModules(imports []string) (modules []string) {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return x.Modules
	}
	for _, ours := range info.Deps {
		isNamed := slices.ContainsFunc(x.Modules, func(m string) bool { return provides(m, ours.Path) })
		isImported := slices.ContainsFunc(imports, func(name string) bool { return provides(ours.Path, name) })
		for _, module := range goClients {
			if provides(module, ours.Path) && isImported && !isNamed {
				modules = append(modules, ours.Path+"@"+ours.Version)
			}
		}
	}
	return append(modules, x.Modules...)
}

// provides reports whether a path lies in a module, which may have a version.
func provides(module, path string) bool {
	module, _, _ = strings.Cut(module, "@")
	return strings.HasPrefix(path+"/", module+"/")
}

// goImports are the packages that it imports from outside the standard library. A syntax error is for the compiler.
func (x Example) goImports() (paths []string) {
	file, _ := parser.ParseFile(gotoken.NewFileSet(), "", x.Code, parser.ImportsOnly)
	for _, spec := range file.Imports {
		path := strings.Trim(spec.Path.Value, "\"`")
		if first, _, _ := strings.Cut(path, "/"); strings.Contains(first, ".") {
			paths = append(paths, path)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(paths)))
}

// goModule returns the module to build in, and its go.mod.
func (x Example) goModule(ctx context.Context, h *host.Host) (tools.GoModule, string, error) {
	imports := x.goImports()
	modules := x.goModules(imports)
	m, err := host.Once(ctx, h, fmt.Sprint("go ", modules, imports), func(ctx context.Context) (tools.GoModule, error) {
		return h.GoModule(ctx, modules, imports)
	})
	if err != nil {
		return "", "", err
	}
	mod, err := os.ReadFile(filepath.Join(string(m), "go.mod"))
	return m, string(mod), err
}

func fetchGo(ctx context.Context, h *host.Host, x Example) (map[string]string, error) {
	_, mod, err := x.goModule(ctx, h)
	versions := map[string]string{}
	for word, module := range goClients {
		if found := regexp.MustCompile(regexp.QuoteMeta(module) + ` v(\S+)`).FindStringSubmatch(mod); found != nil {
			versions[word] = found[1]
		}
	}
	return versions, err
}

// goLookUp is compiled beside the example.
const goLookUp = `package main

import (
	verifyDocsOS "os"
	verifyDocsStrings "strings"
)

func verifyDocsLookUp(text, variable string) string {
	return verifyDocsStrings.ReplaceAll(text, variable, verifyDocsOS.Getenv(variable))
}
`

func goCommand(ctx context.Context, l launch) (*exec.Cmd, error) {
	m, mod, err := l.goModule(ctx, l.Host)
	if err != nil {
		return nil, err
	}
	dir, env, err := l.build(ctx, compiler{
		inputs: []string{string(m), mod, goLookUp},
		command: func(dir string) (*exec.Cmd, error) {
			cmd := m.Command("build", "-modfile", filepath.Join(string(m), "go.mod"), "-ldflags=-s -w", "-o", "example", ".")
			return cmd, errors.Join(
				os.WriteFile(filepath.Join(dir, "go.mod"), []byte(mod), 0o644),
				os.WriteFile(filepath.Join(dir, "look_up.go"), []byte(goLookUp), 0o644))
		},
		lookUp: func(literal string, variables []string) string {
			for _, name := range variables {
				literal = fmt.Sprintf("verifyDocsLookUp(%s, %q)", literal, name)
			}
			return literal
		},
	})
	cmd := exec.Command(filepath.Join(dir, "example"))
	cmd.Env = env
	return cmd, err
}
