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
	"verifydocs/testenv/internal/tools"
)

// sparkDefaults keep an example's Spark small and quiet. Its own settings win.
var sparkDefaults = []string{
	"spark.master=local[2]", "spark.ui.enabled=false", "spark.ui.showConsoleProgress=false",
	"spark.executor.heartbeatInterval=110s",
	"spark.sql.shuffle.partitions=1", "spark.driver.memory=600m",
}

// quickPySpark saves work that a few rows never repay: verifying the bytecode of pinned jars, and generating code.
var quickPySpark = []string{
	"spark.driver.defaultJavaOptions=-XX:-PrintWarnings -XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote",
	"spark.sql.codegen.wholeStage=false", "spark.sql.codegen.factoryMode=NO_CODEGEN",
	"spark.sql.artifact.isolation.enabled=false",
}

var connectorJar = regexp.MustCompile(`^(spark-(sql-kafka|token-provider-kafka|avro)|kafka-clients|commons-pool2)`)

// connectorJars are the Kafka and Avro connectors, which PySpark ships without.
func connectorJars(ctx context.Context, h *host.Host) ([]string, error) {
	if err := h.Require(ctx, tools.JDK); err != nil {
		return nil, err
	}
	all, err := jars(ctx, h, client.Spark4App)
	other := func(jar string) bool { return !connectorJar.MatchString(filepath.Base(jar)) }
	return slices.DeleteFunc(slices.Clone(all), other), err
}

// pySparkEnvironment gives a PySpark example the connectors, a quick JVM on loopback and the model's CA.
func (l launch) pySparkEnvironment(ctx context.Context) ([]string, error) {
	connectors, err := connectorJars(ctx, l.Host)
	if err != nil {
		return nil, err
	}
	flags, err := l.jvmFlags(ctx)
	if err != nil {
		return nil, err
	}
	classPath := "spark.driver.extraClassPath=" + join(connectors...) + "\n"
	defaults := strings.Join(slices.Concat(sparkDefaults, quickPySpark, []string{classPath}), "\n")
	env := []string{"SPARK_CONF_DIR=" + l.home, "SPARK_LOCAL_IP=127.0.0.1", "JAVA_TOOL_OPTIONS=" + strings.Join(flags, " ")}
	return env, l.write("spark-defaults.conf", defaults)
}

var scala = &language{
	word: "Scala", lexer: "scala", file: named("Example.scala"),
	whole:    regexp.MustCompile(`\bdef\s+main\s*\(|\b(extends|with)\s+[\w.]*App(Default)?\b`),
	programs: []tools.Program{tools.JDK}, calls: jvmCalls, pace: Heavy, report: jvmReport,
	fetch: func(ctx context.Context, h *host.Host, x Example) (map[string]string, error) {
		app, err := x.scalaApp(ctx, h)
		if err != nil {
			return nil, err
		}
		return jarVersions(jars(ctx, h, app))
	},
	command: func(ctx context.Context, l launch) (*exec.Cmd, error) {
		app, err := l.scalaApp(ctx, l.Host)
		if err != nil {
			return nil, err
		}
		return l.onJVM(ctx, app, func(classpath string) []string {
			return []string{"-cp", classpath, "scala.tools.nsc.Main", "-usejavacp", "-nowarn"}
		})
	},
}

// plainScala is the release for an example whose jars bring no Scala of their own.
const plainScala = "2.13.18"

var scalaLibrary = regexp.MustCompile(`scala-library-(2\.[\d.]+)\.jar`)

// scalaApp adds the compiler of the Scala that Spark was built with.
func (x Example) scalaApp(ctx context.Context, h *host.Host) (tools.JavaApp, error) {
	app, version := x.app(), plainScala
	all, err := jars(ctx, h, app)
	if found := scalaLibrary.FindStringSubmatch(join(all...)); found != nil {
		version = found[1]
	}
	app.Name += " and Scala"
	app.Extra = slices.Concat([]string{"org.scala-lang:scala-compiler:" + version}, app.Extra)
	return app, err
}

// SQLApp runs a file of statements on Spark.
var SQLApp = tools.JavaApp{Name: "Spark SQL", Dir: client.Spark4App.Dir, Sources: []string{"sql"}, Main: "verifydocs.Sql"}

var sparkSQL = &language{
	word: "Spark SQL", fences: []string{"sql", "sparksql", "spark-sql"}, lexer: "sql", file: named("example.sql"),
	programs: []tools.Program{tools.JDK}, calls: map[string]*regexp.Regexp{client.Spark4.Word: regexp.MustCompile(``)},
	dialects: map[string]*regexp.Regexp{
		"Flink SQL": regexp.MustCompile(`(?i)\bWITH\s*\([^;]*'connector'\s*=`),
		"ksqlDB":    regexp.MustCompile(`(?i)\bCREATE\s+(OR\s+REPLACE\s+)?STREAM\s|\bEMIT\s+CHANGES\b|\bWITH\s*\([^;]*\bkafka_topic\s*=`),
	},
	fetch: func(ctx context.Context, h *host.Host, x Example) (map[string]string, error) {
		built, err := x.sqlRunner(ctx, h)
		return jarVersions(filepath.SplitList(built.Classpath()), err)
	},
	command: func(ctx context.Context, l launch) (*exec.Cmd, error) {
		built, err := l.sqlRunner(ctx, l.Host)
		if err != nil {
			return nil, err
		}
		return l.java(ctx, built.Classpath(), built.Main, l.File())
	},
	report: report{
		begins:  regexp.MustCompile(`^example\.sql:\d+: `),
		mistake: regexp.MustCompile(`\[(PARSE_SYNTAX_ERROR|UNRESOLVED_\w+|TABLE_OR_VIEW_NOT_FOUND|DATA_SOURCE_NOT_FOUND)\b`),
	},
}

func (x Example) sqlRunner(ctx context.Context, h *host.Host) (tools.Built, error) {
	app, own := SQLApp, x.app()
	app.Dir, app.Extra = own.Dir, own.Extra
	return host.Once(ctx, h, app.Name+" on "+own.Name, func(ctx context.Context) (tools.Built, error) {
		return h.Build(ctx, app)
	})
}
