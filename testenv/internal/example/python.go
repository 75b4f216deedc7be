package example

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"verifydocs/internal/model"
	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/proc"
	"verifydocs/testenv/internal/tools"
)

const kafkaPythonWord = "kafka-python"

var python = &language{
	word: "Python", fences: []string{"py", "python3"}, lexer: "python", file: fixedName("example.py"),
	calls: map[string]*regexp.Regexp{
		client.Librdkafka.Word: callsLibrdkafka, client.Spark4.Word: callsPySpark,
		kafkaPythonWord: regexp.MustCompile(`(?m)^\s*(from|import) kafka\b`),
	},
	fetch: (*launch).fetchPython,
	command: func(l *launch, ctx context.Context) (*exec.Cmd, error) {
		l.setenv("VERIFY_DOCS_MAIN=" + l.File())
		return exec.Command(l.venv.Python(), l.File()), l.activateVenv(ctx)
	},
	crashes: crashFormat{margin: regexp.MustCompile(`^ +\| `), mistake: pythonMistake},
}

var (
	langC   = native("C", "example.c", tools.CC, "rdkafka")
	langCXX = native("C++", "example.cpp", tools.CXX, "rdkafka++", "cpp")
)

// native is a language that links to librdkafka, and then loads the one in confluent-kafka's wheel.
// It depends on the system's headers, so no build outlasts the run.
func native(word, file string, cc tools.Program, library string, fences ...string) *language {
	return &language{
		word: word, fences: fences, lexer: word, file: fixedName(file), whole: regexp.MustCompile(`\bmain\s*\(`),
		programs: []tools.Program{cc, tools.PkgConfig, tools.Headers},
		calls:    map[string]*regexp.Regexp{client.Librdkafka.Word: callsLibrdkafka},
		fetch:    (*launch).fetchPython,
		command: func(l *launch, ctx context.Context) (*exec.Cmd, error) {
			dir, err := l.build(ctx, compiler{command: func(ctx context.Context, dir string) (*exec.Cmd, error) {
				flags, err := host.Once(ctx, l.Host, "flags of "+library, func(ctx context.Context) (string, error) {
					return proc.Run(ctx, "pkg-config", tools.PkgConfig.Command("--cflags", "--libs", library))
				})
				cmd := cc.Command("-Werror=implicit-function-declaration", "-o", "example", file)
				cmd.Args, cmd.Env = append(cmd.Args, strings.Fields(flags)...), proc.Environ("TMPDIR="+dir)
				return cmd, err
			}})
			return exec.Command(filepath.Join(dir, "example")), cmp.Or(err, l.activateVenv(ctx))
		},
	}
}

var (
	callsLibrdkafka = regexp.MustCompile(`\bconfluent_kafka\b|rdkafka`)
	callsPySpark    = regexp.MustCompile(`(?m)^\s*(from|import) pyspark\b`)
	importsFastavro = regexp.MustCompile(`(?m)^\s*(from|import) fastavro\b`)
	mentionsPython  = regexp.MustCompile(`\bpython3?\b`)

	requirementName = regexp.MustCompile(`^[\w.-]+`)
	nameSeparators  = regexp.MustCompile(`[-_.]+`)
	connectorJar    = regexp.MustCompile(`^(spark-(sql-kafka|token-provider-kafka|avro)|kafka-clients|commons-pool2)`)

	pythonMistake = regexp.MustCompile(
		`(?m)^(SyntaxError|IndentationError|TabError|NameError|UnboundLocalError|ImportError|ModuleNotFoundError)\b`)
)

// pipName is the package that a requirement names, as PyPI spells it.
func pipName(requirement string) string {
	return nameSeparators.ReplaceAllString(strings.ToLower(requirementName.FindString(requirement)), "-")
}

// PipClients names the clients that it gets as pip packages: fastavro, and each that has kafka in its name.
// confluent-kafka is not among them, since results name the librdkafka inside it.
func (x Example) PipClients() (names []string) {
	for _, requirement := range x.Packages {
		if name := pipName(requirement); strings.Contains(name, "kafka") && name != "confluent-kafka" {
			names = append(names, name)
		}
	}
	if x.calls(kafkaPythonWord) && !x.namesPackage(kafkaPythonWord) {
		names = append(names, kafkaPythonWord)
	}
	if importsFastavro.MatchString(x.Code) {
		names = append(names, "fastavro")
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// namesPackage reports whether the example asks for this pip package, or for a fork of it such as kafka-python-ng.
func (x Example) namesPackage(name string) bool {
	return slices.ContainsFunc(x.Packages, func(p string) bool { return strings.HasPrefix(pipName(p), name) })
}

// fetchVenv makes the example's Python environment, unless it is a shell script that needs none. A package that it
// names without a version gets the release that the run has chosen, if any.
func (l *launch) fetchVenv(ctx context.Context) (err error) {
	paths, packages := tools.SplitPaths(l.Packages)
	for i, p := range packages {
		if version := l.Host.ChosenForPip(pipName(p)); version != "" && !strings.ContainsAny(p, "=<>@;") {
			packages[i] += "==" + version
		}
	}
	for _, ours := range []struct{ word, name string }{{client.Spark4.Word, "pyspark"}, {kafkaPythonWord, "kafka-python"}} {
		if l.calls(ours.word) && !l.namesPackage(ours.name) {
			packages = append(l.Host.Pins(ours.name+".txt"), packages...)
		}
	}
	if l.language().lexer != "bash" || len(l.Packages)+len(l.Clients()) > 0 || mentionsPython.MatchString(l.Code) {
		l.venv, err = l.Host.Venv(ctx, packages...)
	}
	if base := l.venv; err == nil && len(paths) > 0 {
		l.namedVenv = base
		l.venv, err = fromProduct(ctx, l, paths, base, func(ctx context.Context, dir string) (tools.Venv, error) {
			return l.Host.ProductVenv(ctx, dir, base, paths)
		})
	}
	return err
}

// fetchPython serves every language that runs in a Python environment. PySpark ships without the Kafka and Avro
// connectors, so it gets those of our driver.
func (l *launch) fetchPython(ctx context.Context) error {
	if l.UsesSpark() {
		l.app = client.Spark4App
		if err := l.Host.Require(ctx, tools.JDK); err != nil {
			return err
		} else if err := l.fetchJars(ctx); err != nil {
			return err
		}
	}
	err := l.fetchVenv(ctx)
	if err == nil && l.calls(client.Librdkafka.Word) {
		err = l.probe(ctx, client.Librdkafka.Name, "import confluent_kafka; print(confluent_kafka.libversion()[0])")
	}
	if err == nil && l.UsesSpark() {
		err = l.probe(ctx, client.Spark4.Name, printsVersion("pyspark"))
	}
	return err
}

func (l *launch) probePipClients(ctx context.Context) error {
	for _, name := range l.PipClients() {
		if err := l.fetchVenv(ctx); err != nil || l.venv == "" {
			return err
		} else if err := l.probe(ctx, name, printsVersion(name)); err != nil {
			return err
		}
	}
	return nil
}

func printsVersion(pkg string) string {
	return fmt.Sprintf("from importlib.metadata import version; print(version(%q))", pkg)
}

// probe runs Python code that prints a client's version in the example's environment, and records that version.
func (l *launch) probe(ctx context.Context, name, code string) error {
	version, err := host.Once(ctx, l.Host, code+" in "+string(l.venv), func(ctx context.Context) (string, error) {
		version, err := l.venv.Probe(ctx, code)
		if paths, _ := tools.SplitPaths(l.Packages); err != nil && len(paths) > 0 { // The client may be the product.
			err = tools.DoesNotBuild(paths, err.Error())
		}
		return version, err
	})
	l.clients = append(l.clients, model.Software{Name: name, Version: strings.TrimSpace(version)})
	return err
}

// activateVenv gives the example its Python environment, and settings for any Python, kcat or PySpark that it starts.
func (l *launch) activateVenv(ctx context.Context) error {
	if l.venv != "" {
		l.setenv(l.venv.Librdkafka())
		l.path = append(l.path, filepath.Dir(l.venv.Python()))
	}
	if l.namedVenv != "" {
		l.path = append(l.path, filepath.Dir(l.namedVenv.Python()))
	}
	if l.CAFile != "" && l.UsesTLS() {
		l.setenv("VERIFY_DOCS_CA=" + l.CAFile)
	}
	l.setenv("PYTHONPATH=" + string(l.notes))
	_, err := l.Host.Unpack("python/sitecustomize.py", string(l.notes))
	if err := cmp.Or(err, l.configureKcat()); err != nil || !l.UsesSpark() {
		return err
	}
	return l.configurePySpark(ctx)
}

// quickPySpark avoids work that pays off only on much data: verifying the bytecode of pinned jars, and generating code.
var quickPySpark = map[string]string{
	"spark.driver.defaultJavaOptions": "-XX:-PrintWarnings -XX:+UnlockDiagnosticVMOptions " +
		"-XX:-BytecodeVerificationRemote",
	"spark.sql.codegen.wholeStage": "false", "spark.sql.codegen.factoryMode": "NO_CODEGEN",
	"spark.sql.artifact.isolation.enabled": "false",
}

// configurePySpark gives PySpark its presets, the connectors, a quick JVM on loopback and the model's CA.
func (l *launch) configurePySpark(ctx context.Context) error {
	jars, sharing := l.pySparkJars(ctx)
	conf := "spark.driver.extraClassPath=" + classpath(jars) + "\n"
	for _, settings := range []map[string]string{sparkDefaults, quickPySpark} {
		for name, value := range settings {
			conf += name + "=" + value + "\n"
		}
	}
	flags, err := l.jvmFlags(ctx)
	flags = append(flags, sharing...)
	l.setenv("SPARK_CONF_DIR="+l.home, "SPARK_LOCAL_IP=127.0.0.1", "JAVA_TOOL_OPTIONS="+strings.Join(flags, " "))
	return cmp.Or(err, save(l.home, "spark-defaults.conf", conf))
}
