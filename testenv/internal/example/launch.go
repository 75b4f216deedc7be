package example

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/blame"
	"verifydocs/internal/model"
	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/proc"
	"verifydocs/testenv/internal/tools"
)

// launch takes an example from its code to the command that runs it.
type launch struct {
	Example
	Session
	// home is the example's scratch directory. It and notes are empty while the example is only being prepared.
	home  string
	notes notes
	// env is the example's environment, beyond what every child process gets.
	env []string
	// path has the directories that come before the user's on its PATH.
	path []string
	// wrappers has the directories of our wrappers for the user's programs. They come after all of the example's own.
	wrappers []string

	// The language's fetch sets whichever of these it needs.
	clients, libraries []model.Software
	venv, namedVenv    tools.Venv // namedVenv lacks the packages that are paths
	nodeModules        tools.NodeModules
	goModule           tools.GoModule
	goMod              []byte
	commands           []string // the directories of the product's Go commands
	app                tools.JavaApp
	jars               []string
}

// Prepare fetches what the example needs. It returns the clients that it calls, and the libraries that those run on.
func (x Example) Prepare(ctx context.Context, h *host.Host) (clients, libraries []model.Software, err error) {
	l := &launch{Example: x, Session: Session{Host: h}}
	if err = l.fetch(ctx); err == nil {
		err = l.probePipClients(ctx)
	}
	if _, broken := errors.AsType[*tools.BuildError](err); broken {
		err = nil // The step that starts the example fails with it.
	}
	return l.clients, l.libraries, err
}

func (x Example) vet() error {
	if !Language(x.Language) {
		return blame.Misused("examples in the language %q cannot run", x.Language)
	}
	return nil
}

// fetch gets what the example needs. It runs again at each start, which is quick since the host caches every result.
func (l *launch) fetch(ctx context.Context) error {
	if err := cmp.Or(l.vet(), l.Host.Require(ctx, l.language().programs...)); err != nil {
		return err
	}
	return l.language().fetch(l, ctx)
}

// noteClient records the version of a client for the results, if the example calls that client.
func (l *launch) noteClient(word, version string) {
	if c, _ := client.Named(word); l.calls(word) {
		l.clients = append(l.clients, model.Software{Name: c.Name, Version: version})
	}
}

// command saves the code, and gives the command that runs it, in an environment that has none of the caller's secrets
// but the product's.
func (l *launch) command(ctx context.Context) (*exec.Cmd, error) {
	if err := cmp.Or(l.fetch(ctx), save(l.home, l.File(), l.Code)); err != nil {
		return nil, err
	}
	l.setenv("TZ=UTC")
	l.setenv(l.Host.Product.Env...)
	l.setenv("HOME="+l.home, "TMPDIR="+l.home, "VERIFY_DOCS_NOTES="+l.notes.file())
	l.setenv(plainOutput...)
	if l.UsesRoot { // Python would leave its bytecode beside the source, and trust it while size and time are the same.
		l.setenv("PYTHONDONTWRITEBYTECODE=1")
	}
	for _, dir := range l.Path {
		l.path = append(l.path, filepath.Join(l.Root(), dir))
	}
	if l.CAFile != "" {
		for _, name := range []string{"SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "NODE_EXTRA_CA_CERTS"} {
			l.setenv(name + "=" + l.CAFile)
		}
	}
	cmd, err := l.language().command(l, ctx)
	if err != nil {
		return nil, err
	}
	if l.path = slices.Concat(l.path, l.commands, l.wrappers); len(l.path) > 0 {
		l.setenv(proc.Before("PATH", strings.Join(l.path, ":")))
	}
	cmd.Args, cmd.Dir, cmd.Env = append(cmd.Args, l.Args...), l.home, proc.Environ(l.env...)
	return cmd, nil
}

func (l *launch) setenv(pairs ...string) { l.env = append(l.env, pairs...) }

func save(dir, name, text string) error {
	return os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600)
}

// compileError is a compiler's objection to the code.
type compileError string

func (e compileError) Error() string { return string(e) }

// compiler builds the examples of one language, against one set of libraries.
type compiler struct {
	// inputs is everything but the code that affects the build. It is part of the cache key.
	inputs []string
	// command compiles the example's file, which is in dir. Scenarios share a build, so it must use no ctx but this one.
	command func(ctx context.Context, dir string) (*exec.Cmd, error)
	// lookUp wraps a string literal in an expression that replaces an environment variable's name with its value.
	// If it is nil, no build is kept after the run.
	lookUp func(text, variable string) string
}

// build returns the directory of the compiled example.
//
// A topic's name or a port would make every run's code new. So the string literals that hold such values
// get them from the environment, and that program is cached. Where it does not compile, as when a literal must
// be a constant, the code is compiled as it stands. So a compileError is always about the page's own text.
func (l *launch) build(ctx context.Context, c compiler) (string, error) {
	if code, env, ok := l.withoutValues(c.lookUp); ok {
		dir, err := tools.Cached(ctx, "example", slices.Concat(c.inputs, []string{code}), func(dir string) error {
			err := c.run(ctx, dir, l.File(), code)
			if _, rejected := errors.AsType[compileError](err); rejected {
				return save(dir, "rejected", "")
			}
			return err
		})
		if _, absent := os.Stat(filepath.Join(dir, "rejected")); err != nil || absent != nil {
			l.setenv(env...)
			return dir, err
		}
	}
	return host.Once(ctx, l.Host, fmt.Sprint(l.File(), c.inputs, l.Code), func(ctx context.Context) (string, error) {
		dir, err := l.Host.Scratch("build")
		if err != nil {
			return "", err
		}
		return dir, c.run(ctx, dir, l.File(), l.Code)
	})
}

// commentOrLiteral matches a comment, a string or a character literal of Java, Scala or Go.
var commentOrLiteral = regexp.MustCompile("//.*|(?s:/\\*.*?\\*/|\"\"\".*?\"\"\")|`[^`]*`|" +
	`"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.\w*)'`)

// withoutValues rewrites the code to read the run's values from the variables in env. ok is false if it cannot, as
// when a value occurs outside a string.
func (x Example) withoutValues(lookUp func(string, string) string) (code string, env []string, ok bool) {
	if lookUp == nil {
		return "", nil, false
	}
	values := slices.DeleteFunc(slices.Clone(x.Values), func(value string) bool { return value == "" })
	// The longest go first, since one topic's name can be a prefix of another's.
	slices.SortStableFunc(values, func(a, b string) int { return len(b) - len(a) })
	code = commentOrLiteral.ReplaceAllStringFunc(x.Code, func(text string) string {
		var variables []string
		for i, value := range values {
			if variable := fmt.Sprintf("VERIFY_DOCS_%d_", i); text[0] != '\'' && strings.Contains(text, value) {
				text, variables = strings.ReplaceAll(text, value, variable), append(variables, variable)
				env = append(env, variable+"="+value)
			}
		}
		for _, variable := range variables {
			if text[0] != '/' { // A comment needs no look-up.
				text = lookUp(text, variable)
			}
		}
		return text
	})
	remains := func(value string) bool { return strings.Contains(code, value) || strings.ContainsAny(value, `\"`) }
	return code, env, !slices.ContainsFunc(values, remains)
}

// run compiles the code in dir.
func (c compiler) run(ctx context.Context, dir, file, code string) error {
	if err := save(dir, file, code); err != nil {
		return err
	}
	cmd, err := c.command(ctx, dir)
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
	case p.ExitCode() == 1 && !tools.MachineTrouble.MatchString(p.Log.String()) &&
		!strings.HasPrefix(p.Log.String(), "go: "):
		return compileError(p.Log.String())
	}
	return p.Death()
}
