package testenv

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"verifydocs/testenv/internal/proc"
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
}

type language struct {
	file     string
	programs []tools.Program
	compiler *tools.Program
	library  string // for pkg-config
}

var (
	langC      = &language{"example.c", []tools.Program{tools.CC, tools.PkgConfig, tools.Headers}, &tools.CC, "rdkafka"}
	langCXX    = &language{"example.cpp", []tools.Program{tools.CXX, tools.PkgConfig, tools.Headers}, &tools.CXX, "rdkafka++"}
	langPython = &language{file: "example.py"}
	langShell  = &language{file: "example.sh", programs: []tools.Program{tools.Bash}}

	languages = map[string]*language{"c": langC, "cpp": langCXX, "c++": langCXX, "python": langPython, "py": langPython,
		"sh": langShell, "bash": langShell, "shell": langShell}

	mentionsSpark      = regexp.MustCompile(`(?m)^\s*(from|import) pyspark\b`)
	mentionsKcat       = regexp.MustCompile(`\bkcat\b`)
	mentionsLibrdkafka = regexp.MustCompile(`\bconfluent_kafka\b|rdkafka`)
	mentionsPython     = regexp.MustCompile(`\bpython3?\b`)
	mentionsTLS        = regexp.MustCompile(`(?i)\bSASL_SSL\b`)
	connectorJar       = regexp.MustCompile(`^(spark-(sql-kafka|token-provider-kafka|avro)|kafka-clients|commons-pool2)`)
)

// Language reports whether examples in this language, as a code fence names it, can run.
func Language(name string) bool { return languages[strings.ToLower(name)] != nil }

func (x Example) language() *language { return languages[strings.ToLower(x.Language)] }

// File is the name under which the code is saved, as compilers and interpreters will print it.
func (x Example) File() string { return x.language().file }

// UsesSpark reports whether it imports pyspark, and so starts a JVM of its own.
func (x Example) UsesSpark() bool { return mentionsSpark.MatchString(x.Code) }

func (x Example) clientNames() (names []string) {
	if mentionsLibrdkafka.MatchString(x.Code) {
		names = append(names, "librdkafka")
	}
	if mentionsKcat.MatchString(x.Code) && x.language() == langShell {
		names = append(names, "kcat")
	}
	if x.UsesSpark() {
		names = append(names, "spark")
	}
	return names
}

// exampleVenv is the example's Python environment, or "" for a shell script that needs none.
func (e *Env) exampleVenv(ctx context.Context, x Example) (tools.Venv, error) {
	packages := x.Packages
	if x.UsesSpark() && !slices.ContainsFunc(packages, func(p string) bool { return strings.HasPrefix(p, "pyspark") }) {
		packages = append(e.box.PySpark(), packages...)
	}
	if x.language() == langShell && len(packages)+len(x.clientNames()) == 0 && !mentionsPython.MatchString(x.Code) {
		return "", nil
	}
	return e.venv(ctx, packages...)
}

// prepare fetches what the example needs, and returns the names and versions of its clients.
func (e *Env) prepare(ctx context.Context, x Example) (versions []string, err error) {
	names, programs := x.clientNames(), slices.Clone(x.language().programs)
	if slices.Contains(names, "kcat") {
		programs = append(programs, tools.Kcat)
	}
	if x.UsesSpark() {
		programs = append(programs, tools.JDK)
	}
	if err := e.require(ctx, programs...); err != nil {
		return nil, err
	}
	venv, err := e.exampleVenv(ctx, x)
	if err != nil {
		return nil, err
	}
	if x.UsesSpark() {
		if _, err := e.connectorJars(ctx); err != nil {
			return nil, err
		}
	}
	probes := map[string]string{
		"librdkafka": "import confluent_kafka; print(confluent_kafka.libversion()[0])",
		"spark":      "from importlib.metadata import version; print(version('pyspark'))",
	}
	for _, name := range names {
		version, err := once(ctx, e, "version of "+name+" in "+string(venv), func(ctx context.Context) (string, error) {
			if name != "kcat" {
				return proc.Run(ctx, "python", exec.Command(venv.Python(), "-c", probes[name]))
			}
			kcat, err := e.kcat(ctx)
			if err != nil {
				return "", err
			}
			return kcat.Version(name), nil
		})
		if err != nil {
			return nil, err
		}
		versions = append(versions, name+" "+strings.TrimSpace(version))
	}
	return versions, nil
}

// connectorJars are the Kafka and Avro connectors, which PySpark ships without.
func (e *Env) connectorJars(ctx context.Context) ([]string, error) {
	return once(ctx, e, "connector jars", func(ctx context.Context) ([]string, error) {
		jars, err := e.box.Jars(ctx, spark4App)
		return slices.DeleteFunc(jars, func(jar string) bool { return !connectorJar.MatchString(filepath.Base(jar)) }), err
	})
}

// compiled is a program, or the compiler's complaint.
type compiled struct{ path, complaint string }

// compile builds the same code once in a run.
func (e *Env) compile(ctx context.Context, x Example) (compiled, error) {
	return once(ctx, e, fmt.Sprintf("%s %x", x.File(), sha256.Sum256([]byte(x.Code))), func(ctx context.Context) (compiled, error) {
		flags, err := proc.Run(ctx, "pkg-config", tools.PkgConfig.Command("--cflags", "--libs", x.language().library))
		if err != nil {
			return compiled{}, err
		}
		dir, err := e.scratch("build")
		if err != nil {
			return compiled{}, err
		}
		if err := os.WriteFile(filepath.Join(dir, x.File()), []byte(x.Code), 0o644); err != nil {
			return compiled{}, err
		}
		cmd := x.language().compiler.Command(append([]string{"-Werror=implicit-function-declaration", "-o", "example", x.File()}, strings.Fields(flags)...)...)
		cmd.Dir, cmd.Env = dir, proc.Environ("TMPDIR="+dir)
		compiler, err := proc.Start("the compiler", cmd)
		if err == nil {
			err = compiler.Await(ctx)
		}
		if err != nil || compiler.ExitCode() == 0 {
			return compiled{path: filepath.Join(dir, "example")}, err
		}
		return compiled{complaint: compiler.Log.String()}, nil
	})
}

// Placeholders are the values of {bootstrap}, {topic}, {registry}, {username}, {password} and {ca}
// for the example. One that asks for SASL_SSL gets the model's TLS addresses.
func (t *Topic) Placeholders(x Example) map[string]string {
	at := t.endpoint
	if t.journal != nil && mentionsTLS.MatchString(x.Code) {
		at = t.session.model.endpoint(true)
	}
	return map[string]string{"bootstrap": at.Bootstrap, "topic": t.Name, "registry": at.Registry,
		"username": at.Username, "password": at.Password, "ca": at.CAFile}
}
