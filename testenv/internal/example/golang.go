package example

import (
	"context"
	"errors"
	"fmt"
	"go/parser"
	"go/token"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/driver"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/tools"
)

var golang = &language{
	word: "Go", fences: []string{"golang"}, lexer: "go", file: fixedName("example.go"),
	whole: regexp.MustCompile(`(?m)^package main\b`), programs: []tools.Program{tools.Go}, pace: compiling,
	calls: goCalls(), fetch: (*launch).fetchGo, command: (*launch).compileGo,
	crashes: crashFormat{
		begins: regexp.MustCompile(`^(panic|fatal error): `),
		frame:  regexp.MustCompile(`^(goroutine \d+ .*:$|\t\S.*:\d+( .*)?$|\S+\(.*\)$|created by )`),
	},
}

// goClients are the clients that an example may import without naming a module. It gets the versions in this binary.
var goClients = slices.DeleteFunc(client.All(), func(c client.Client) bool { return c.Module == "" || !c.Consumer })

func goCalls() map[string]*regexp.Regexp {
	calls := map[string]*regexp.Regexp{}
	for _, c := range goClients {
		calls[c.Word] = regexp.MustCompile(`"` + regexp.QuoteMeta(c.Module) + `["/]`)
	}
	return calls
}

// goModules lists the modules to require: those of goClients that the example imports, and then those that it names.
// It leaves out paths.
func (x Example) goModules(imports []string) (modules []string) {
	_, named := tools.SplitPaths(x.Modules)
	for _, ours := range driver.Modules() {
		ofClient := slices.ContainsFunc(goClients, func(c client.Client) bool { return provides(c.Module, ours.Path) })
		isNamed := slices.ContainsFunc(named, func(m string) bool { return provides(m, ours.Path) })
		isImported := slices.ContainsFunc(imports, func(name string) bool { return provides(ours.Path, name) })
		if ofClient && isImported && !isNamed {
			modules = append(modules, ours.Path+"@"+ours.Version)
		}
	}
	return append(modules, named...)
}

// provides reports whether an import path lies in a module, which may be written PATH@VERSION.
func provides(module, path string) bool {
	module, _, _ = strings.Cut(module, "@")
	return strings.HasPrefix(path+"/", module+"/")
}

// goImports are the packages that it imports. A syntax error is for the compiler.
func (x Example) goImports() (paths []string) {
	file, _ := parser.ParseFile(token.NewFileSet(), "", x.Code, parser.ImportsOnly)
	for _, spec := range file.Imports {
		paths = append(paths, strings.Trim(spec.Path.Value, "\"`"))
	}
	return slices.Compact(slices.Sorted(slices.Values(paths)))
}

// hasNoHost reports whether an import path is one of the standard library, or of a module that is not published.
func hasNoHost(path string) bool {
	first, _, _ := strings.Cut(path, "/")
	return !strings.Contains(first, ".")
}

// fetchGo makes the module to build in, and reads the clients' versions from the go.mod that `go get` has left.
func (l *launch) fetchGo(ctx context.Context) (err error) {
	imports := slices.DeleteFunc(l.goImports(), hasNoHost)
	modules := l.goModules(imports)
	key := fmt.Sprint("go ", modules, imports)
	l.goModule, err = host.Once(ctx, l.Host, key, func(ctx context.Context) (tools.GoModule, error) {
		return l.Host.GoModule(ctx, modules, imports)
	})
	// The named modules are known to download by now, so any fault is the product's.
	if paths, _ := tools.SplitPaths(l.Modules); err == nil && len(paths) > 0 {
		build := func(ctx context.Context, dir string) (tools.GoModule, error) {
			return l.Host.ProductGoModule(ctx, dir, paths, modules, l.goImports())
		}
		l.goModule, err = fromProduct(ctx, l, paths, []any{key, l.goImports()}, build)
	}
	if err != nil {
		return err
	}
	l.goMod, err = os.ReadFile(filepath.Join(string(l.goModule), "go.mod"))
	for _, c := range goClients {
		if found := regexp.MustCompile(regexp.QuoteMeta(c.Module) + ` v(\S+)`).FindSubmatch(l.goMod); found != nil {
			l.noteClient(c.Word, string(found[1]))
		}
	}
	return err
}

// fetchGoCommands builds the commands that a shell example names, from its Go modules that are paths.
func (l *launch) fetchGoCommands(ctx context.Context) error {
	paths, _ := tools.SplitPaths(l.Modules)
	for _, path := range paths {
		commands, err := host.Once(ctx, l.Host, "commands of "+path, func(ctx context.Context) (map[string]string, error) {
			if err := l.Host.Require(ctx, tools.Go); err != nil {
				return nil, err
			}
			return l.Host.ProductGoCommands(ctx, path)
		})
		if err != nil {
			return err
		}
		for _, name := range slices.Sorted(maps.Keys(commands)) {
			if !l.Names(name) {
				continue
			}
			dir, err := fromProduct(ctx, l, []string{path}, name, func(ctx context.Context, dir string) (string, error) {
				return dir, l.Host.BuildGoCommand(ctx, dir, path, commands[name])
			})
			if err != nil {
				return err
			}
			l.commands = append(l.commands, dir)
		}
	}
	return nil
}

// goLookUp is compiled with the example, and has the function that compiler.lookUp calls.
const goLookUp = `package main

import (
	verifyDocsOS "os"
	verifyDocsStrings "strings"
)

func verifyDocsLookUp(text, variable string) string {
	return verifyDocsStrings.ReplaceAll(text, variable, verifyDocsOS.Getenv(variable))
}
`

func (l *launch) compileGo(ctx context.Context) (*exec.Cmd, error) {
	paths, _ := tools.SplitPaths(l.Modules)
	c := compiler{
		inputs: []string{string(l.goModule), string(l.goMod), goLookUp},
		command: func(_ context.Context, dir string) (*exec.Cmd, error) {
			modfile := filepath.Join(string(l.goModule), "go.mod")
			cmd := l.goModule.Command("build", "-modfile", modfile, "-ldflags=-s -w", "-o", "example", ".")
			if len(paths) > 0 {
				cmd = l.goModule.ProductCommand(l.Host.Product, cmd.Args[1:]...)
			}
			return cmd, errors.Join(save(dir, "go.mod", string(l.goMod)), save(dir, "look_up.go", goLookUp))
		},
		lookUp: func(text, variable string) string { return fmt.Sprintf("verifyDocsLookUp(%s, %q)", text, variable) },
	}
	if len(paths) > 0 {
		c.lookUp = nil // The product may have changed by the next run.
	}
	dir, err := l.build(ctx, c)
	return exec.Command(filepath.Join(dir, "example")), err
}
