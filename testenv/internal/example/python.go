package example

import (
	"context"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/proc"
	"verifydocs/testenv/internal/tools"
)

const kafkaPythonWord = "kafka-python"

var python = &language{
	word: "Python", fences: []string{"py", "python3"}, lexer: "python", file: named("example.py"),
	calls: map[string]*regexp.Regexp{
		client.Librdkafka.Word: callsLibrdkafka, client.Spark4.Word: callsPySpark,
		kafkaPythonWord: regexp.MustCompile(`(?m)^\s*(from|import) kafka\b`),
	},
	fetch: fetchPython,
	command: func(ctx context.Context, l launch) (*exec.Cmd, error) {
		return l.inVenv(ctx, func(venv tools.Venv) *exec.Cmd {
			cmd := exec.Command(venv.Python(), l.File())
			cmd.Env = []string{"VERIFY_DOCS_MAIN=" + l.File()}
			return cmd
		})
	},
	report: report{margin: regexp.MustCompile(`^ +\| `), mistake: pythonMistake},
}

var (
	callsLibrdkafka = regexp.MustCompile(`\bconfluent_kafka\b|rdkafka`)
	callsPySpark    = regexp.MustCompile(`(?m)^\s*(from|import) pyspark\b`)
	mentionsPython  = regexp.MustCompile(`\bpython3?\b`)

	pythonMistake = regexp.MustCompile(
		`(?m)^(SyntaxError|IndentationError|TabError|NameError|UnboundLocalError|ImportError|ModuleNotFoundError)\b`)
)

// versionProbes print the version of a client as the example's own Python environment has it.
var versionProbes = map[string]string{
	client.Librdkafka.Word: "import confluent_kafka; print(confluent_kafka.libversion()[0])",
	client.Spark4.Word:     "from importlib.metadata import version; print(version('pyspark'))",
}

// fetchPython serves every language whose librdkafka is the one in confluent-kafka's wheel.
func fetchPython(ctx context.Context, h *host.Host, x Example) (map[string]string, error) {
	if x.UsesSpark() {
		if _, err := connectorJars(ctx, h); err != nil {
			return nil, err
		}
	}
	venv, err := x.venv(ctx, h)
	versions := map[string]string{}
	for word, probe := range versionProbes {
		if err == nil && x.calls(word) {
			versions[word], err = host.Once(ctx, h, word+" in "+string(venv), func(ctx context.Context) (string, error) {
				return venv.Probe(ctx, probe)
			})
		}
	}
	return versions, err
}

// venv is the example's Python environment, or "" for a shell script that needs none.
func (x Example) venv(ctx context.Context, h *host.Host) (tools.Venv, error) {
	packages := x.requirements(h)
	for _, ours := range []struct{ word, name string }{{client.Spark4.Word, "pyspark"}, {kafkaPythonWord, "kafka-python"}} {
		isNamed := slices.ContainsFunc(x.Packages, func(p string) bool { return strings.HasPrefix(pipName(p), ours.name) })
		if x.calls(ours.word) && !isNamed {
			packages = append(h.Pins(ours.name+".txt"), packages...)
		}
	}
	if x.language().lexer == "bash" && len(packages)+len(x.Clients()) == 0 && !mentionsPython.MatchString(x.Code) {
		return "", nil
	}
	return h.Venv(ctx, packages...)
}

// inVenv gives a command the example's Python environment, and settings for any Python, kcat or PySpark
// that it starts.
func (l launch) inVenv(ctx context.Context, command func(tools.Venv) *exec.Cmd) (*exec.Cmd, error) {
	venv, err := l.venv(ctx, l.Host)
	if err != nil {
		return nil, err
	}
	cmd := command(venv)
	if venv != "" {
		cmd.Env = append(cmd.Env, venv.Librdkafka(), proc.Before("PATH", filepath.Dir(venv.Python())))
	}
	kcat := kcatDefaults()
	if l.CAFile != "" {
		kcat["ssl.ca.location"] = l.CAFile
	}
	config, err := client.KcatConfig(l.home, kcat)
	if err != nil {
		return nil, err
	}
	cmd.Env = append(cmd.Env, "KCAT_CONFIG="+config)
	if _, err := l.Host.Unpack("python/sitecustomize.py", string(l.notes)); err != nil {
		return nil, err
	}
	cmd.Env = append(cmd.Env, "PYTHONPATH="+string(l.notes))
	if l.CAFile != "" && l.UsesTLS() {
		cmd.Env = append(cmd.Env, "VERIFY_DOCS_CA="+l.CAFile)
	}
	if !l.UsesSpark() {
		return cmd, nil
	}
	spark, err := l.pySparkEnvironment(ctx)
	cmd.Env = append(cmd.Env, spark...)
	return cmd, err
}
