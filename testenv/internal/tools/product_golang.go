package tools

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"verifydocs/testenv/internal/proc"
)

// goMod is what `go mod edit -json` says of a go.mod.
type goMod struct {
	Module  goVersion
	Require []goVersion
	Replace []struct{ Old, New goVersion }
	// dir is the module's directory.
	dir string
}

type goVersion struct{ Path, Version string }

func (v goVersion) String() string { return strings.TrimSpace(fmt.Sprintf("%q %s", v.Path, v.Version)) }

// provides reports whether an import path lies in the module, and gives its place there.
func (v goVersion) provides(name string) (inner string, inside bool) {
	return strings.CutPrefix(name+"/", v.Path+"/")
}

var goMajor = regexp.MustCompile(`(?:/|^gopkg\.in/.*\.)(v\d+)$`)

// ProductCommand is Command for a module that requires the product. Go's index of source files goes by their sizes and
// times, so it is not used. Its build cache goes by their content.
func (m GoModule) ProductCommand(p Product, args ...string) *exec.Cmd {
	cmd := m.Command(args...)
	cmd.Env = slices.Concat(p.Env, cmd.Env, []string{"GODEBUG=goindex=0," + os.Getenv("GODEBUG")})
	return cmd
}

// ProductGoModule makes dir a module that requires those at the paths, and the named ones, each PATH@VERSION. It
// compiles the packages of theirs that are imported. Go only reads a module that it depends on, so none is copied.
func (b Box) ProductGoModule(ctx context.Context, dir string, paths, named, imports []string) (GoModule, error) {
	m := GoModule(dir)
	goCommand := func(args ...string) (string, error) { return b.goForProduct(ctx, m, paths, args...) }
	var own []goMod
	var sums []byte
	for _, path := range paths {
		mod := goMod{dir: filepath.Join(b.Product.Root, path)}
		if !exists(filepath.Join(mod.dir, "go.mod")) {
			return "", DoesNotBuild([]string{path}, "it has no go.mod")
		}
		out, err := goCommand("mod", "edit", "-json", filepath.Join(mod.dir, "go.mod"))
		if err = cmp.Or(err, json.Unmarshal([]byte(out), &mod)); err != nil {
			return "", err
		}
		sum, _ := os.ReadFile(filepath.Join(mod.dir, "go.sum"))
		own, sums = append(own, mod), append(append(sums, sum...), '\n')
	}
	if err := run(ctx, "go", m.Command("mod", "init", "example")); err != nil {
		return "", err
	}
	header, err := os.ReadFile(filepath.Join(dir, "go.mod"))
	directives, others := goDirectives(own, named)
	err = errors.Join(err, os.WriteFile(filepath.Join(dir, "go.mod"), append(header, directives...), 0o644),
		os.WriteFile(filepath.Join(dir, "go.sum"), sums, 0o644))
	if err != nil {
		return "", err
	}
	// Go completes go.mod and go.sum for what the module's own code imports. A package that no module has is left to the
	// example's compiler, which names the line that imports it.
	var ours []string
	code := "package example\n"
	for _, name := range imports {
		isOurs := slices.ContainsFunc(own, func(mod goMod) bool {
			inner, inside := mod.Module.provides(name)
			return inside && exists(filepath.Join(mod.dir, inner))
		})
		if isOurs {
			ours = append(ours, name)
		}
		if isOurs || slices.ContainsFunc(others, func(v goVersion) bool { _, inside := v.provides(name); return inside }) {
			code += fmt.Sprintf("import _ %q\n", name)
		}
	}
	if err = os.WriteFile(filepath.Join(dir, "imports.go"), []byte(code), 0o644); err == nil {
		_, err = goCommand("list", "-mod=mod", "-e", "-deps", ".")
	}
	if err == nil && ours != nil {
		_, err = goCommand(append([]string{"build", "-mod=mod", "-o", os.DevNull, "--"}, ours...)...)
	}
	return m, err
}

// goDirectives gives the lines of a go.mod that requires the product's modules and the named ones, and lists the other
// modules that it then has. Go heeds only the main module's replacements, so the product's are repeated.
func goDirectives(own []goMod, named []string) (text string, others []goVersion) {
	replaced := map[goVersion]bool{}
	for _, mod := range own {
		required := goVersion{mod.Module.Path, "v0.0.0"}
		if major := goMajor.FindStringSubmatch(required.Path); major != nil {
			required.Version = major[1] + ".0.0"
		}
		text += fmt.Sprintf("\nrequire %s\nreplace %s => %q\n", required, mod.Module, mod.dir)
		replaced[mod.Module], others = true, append(others, mod.Require...)
	}
	for _, name := range named {
		if path, version, _ := strings.Cut(name, "@"); !replaced[goVersion{Path: path}] {
			text += fmt.Sprintf("require %s\n", goVersion{path, version})
			others = append(others, goVersion{path, version})
		}
	}
	for _, mod := range own {
		for _, r := range mod.Replace {
			if r.New.Version == "" && !filepath.IsAbs(r.New.Path) {
				r.New.Path = filepath.Join(mod.dir, r.New.Path)
			}
			if !replaced[r.Old] && !replaced[goVersion{Path: r.Old.Path}] {
				text += fmt.Sprintf("replace %s => %s\n", r.Old, r.New)
			}
			replaced[r.Old] = true
		}
	}
	return text, others
}

// ProductGoCommands lists the import path of each command in the module at a path, by the command's name.
func (b Box) ProductGoCommands(ctx context.Context, path string) (map[string]string, error) {
	m, commands := GoModule(filepath.Join(b.Product.Root, path)), map[string]string{}
	out, err := b.goForProduct(ctx, m, []string{path},
		"list", "-e", "-find", "-f", `{{if eq .Name "main"}}{{.ImportPath}}{{end}}`, "./...")
	for name := range strings.FieldsSeq(out) {
		commands[filepath.Base(goMajor.ReplaceAllString(name, ""))] = name
	}
	return commands, err
}

// BuildGoCommand builds a command of the module at a path into dir.
func (b Box) BuildGoCommand(ctx context.Context, dir, path, importPath string) error {
	m := GoModule(filepath.Join(b.Product.Root, path))
	_, err := b.goForProduct(ctx, m, []string{path}, "build", "-o", dir, importPath)
	return err
}

// goForProduct runs go in a module, and blames the paths if it fails.
func (b Box) goForProduct(ctx context.Context, m GoModule, paths []string, args ...string) (out string, err error) {
	cmd := m.ProductCommand(b.Product, args...)
	err = buildStep(paths, b.Product.Root, cmd, func() error { out, err = proc.Run(ctx, "go", cmd); return err })
	return out, err
}
