package example

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/proc"
	"verifydocs/testenv/internal/tools"
)

// complaint is a compiler's objection to the code.
type complaint string

func (c complaint) Error() string { return string(c) }

// compiler builds the examples of one language, against one set of libraries.
type compiler struct {
	// inputs is all but the code that decides what it builds.
	inputs []string
	// command compiles the example's file, which is in dir.
	command func(dir string) (*exec.Cmd, error)
	// lookUp makes an expression of a string literal, which puts each variable's value in place of its name.
	// Without it, nothing is kept after the run.
	lookUp func(literal string, variables []string) string
}

// build returns the directory of the compiled example, and the variables with which to run it.
//
// A topic's name or a port would make every run's code new. So the string literals that hold such values
// get them from the environment, and that program is cached. Where it does not compile, as when a literal must
// be a constant, the code is compiled as it stands. So a complaint is always about the page's own text.
func (l launch) build(ctx context.Context, c compiler) (dir string, env []string, err error) {
	if code, env, ok := l.withoutValues(c.lookUp); ok {
		dir, err := tools.Cached(ctx, "example", slices.Concat(c.inputs, []string{code}), func(dir string) error {
			err := c.run(ctx, dir, l.File(), code)
			if _, rejected := errors.AsType[complaint](err); rejected {
				return os.WriteFile(filepath.Join(dir, "rejected"), nil, 0o644)
			}
			return err
		})
		if _, accepted := os.Stat(filepath.Join(dir, "rejected")); err != nil || accepted != nil {
			return dir, env, err
		}
	}
	dir, err = host.Once(ctx, l.Host, fmt.Sprint(l.File(), c.inputs, l.Code), func(ctx context.Context) (string, error) {
		dir, err := l.Host.Scratch("build")
		if err != nil {
			return "", err
		}
		return dir, c.run(ctx, dir, l.File(), l.Code)
	})
	return dir, nil, err
}

// token is a comment or a literal of Java, Scala or Go.
var token = regexp.MustCompile("//.*|(?s:/\\*.*?\\*/|\"\"\".*?\"\"\")|`[^`]*`|" + `"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.\w*)'`)

// withoutValues is the code with a look-up for each of the run's values, unless one stands outside a string.
func (x Example) withoutValues(lookUp func(string, []string) string) (code string, env []string, ok bool) {
	if lookUp == nil {
		return "", nil, false
	}
	values := slices.DeleteFunc(slices.Clone(x.Values), func(value string) bool { return value == "" })
	// One topic's name can begin another's.
	slices.SortStableFunc(values, func(a, b string) int { return len(b) - len(a) })
	code = token.ReplaceAllStringFunc(x.Code, func(text string) string {
		if text[0] == '\'' {
			return text
		}
		var variables []string
		for i, value := range values {
			if variable := fmt.Sprintf("VERIFY_DOCS_%d_", i); strings.Contains(text, value) {
				text, variables = strings.ReplaceAll(text, value, variable), append(variables, variable)
				env = append(env, variable+"="+value)
			}
		}
		if text[0] == '/' || variables == nil {
			return text
		}
		return lookUp(text, variables)
	})
	remains := func(value string) bool { return strings.Contains(code, value) || strings.ContainsAny(value, `\"`) }
	return code, env, !slices.ContainsFunc(values, remains)
}

// run compiles the code in dir.
func (c compiler) run(ctx context.Context, dir, file, code string) error {
	if err := os.WriteFile(filepath.Join(dir, file), []byte(code), 0o600); err != nil {
		return err
	}
	cmd, err := c.command(dir)
	if err != nil {
		return err
	}
	cmd.Dir = dir
	p, err := proc.Start("the compiler", cmd)
	if err == nil {
		err = p.Await(ctx)
	}
	switch {
	case err != nil || p.ExitCode() == 0:
		return err
	case p.ExitCode() == 1 && !compilerTrouble.MatchString(p.Log.String()):
		return complaint(p.Log.String())
	}
	return p.Death()
}

// compilerTrouble is what a compiler says when the machine, and not the code, has stopped it.
var compilerTrouble = regexp.MustCompile(
	`(?i)no space left on device|signal: killed|killed signal|OutOfMemoryError|insufficient memory|\bdial tcp\b|\Ago: `)
