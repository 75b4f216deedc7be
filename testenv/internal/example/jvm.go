package example

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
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

const javaWord, flinkWord = "Java", "Flink"

var java = &language{
	word: javaWord, lexer: "java", file: javaFile, whole: regexp.MustCompile(`\bvoid\s+main\s*\(`),
	programs: []tools.Program{tools.JDK}, calls: jvmCalls, pace: compiling, crashes: jvmCrashes,
	fetch: (*launch).fetchJava,
	command: func(l *launch, ctx context.Context) (*exec.Cmd, error) {
		return l.compileForJVM(ctx, "-m", "jdk.compiler/com.sun.tools.javac.Main", "-proc:none", "-cp", classpath(l.jars))
	},
}

var scala = &language{
	word: "Scala", lexer: "scala", file: fixedName("Example.scala"),
	whole:    regexp.MustCompile(`\bdef\s+main\s*\(|\b(extends|with)\s+[\w.]*App(Default)?\b`),
	programs: []tools.Program{tools.JDK}, calls: jvmCalls, pace: Heavy, crashes: jvmCrashes,
	fetch: (*launch).fetchScala,
	command: func(l *launch, ctx context.Context) (*exec.Cmd, error) {
		return l.compileForJVM(ctx, "-cp", classpath(l.jars), "scala.tools.nsc.Main", "-usejavacp")
	},
}

var sparkSQL = &language{
	word: "Spark SQL", fences: []string{"sql", "sparksql", "spark-sql"}, lexer: "sql", file: fixedName("example.sql"),
	programs: []tools.Program{tools.JDK}, calls: map[string]*regexp.Regexp{client.Spark4.Word: regexp.MustCompile(``)},
	dialects: map[string]*regexp.Regexp{
		"Flink SQL": regexp.MustCompile(`(?i)\bWITH\s*\([^;]*'connector'\s*=`),
		"ksqlDB": regexp.MustCompile(
			`(?i)\bCREATE\s+(OR\s+REPLACE\s+)?STREAM\s|\bEMIT\s+CHANGES\b|\bWITH\s*\([^;]*\bkafka_topic\s*=`),
	},
	fetch: func(l *launch, ctx context.Context) error {
		if err := l.fetchJava(ctx); err != nil {
			return err
		}
		return l.addClasses(ctx, SQLApp)
	},
	command: func(l *launch, ctx context.Context) (*exec.Cmd, error) { return l.java(ctx, SQLApp.Main, l.File()) },
	crashes: crashFormat{
		begins: regexp.MustCompile(`^example\.sql:\d+: `),
		mistake: regexp.MustCompile(
			`\[(PARSE_SYNTAX_ERROR|UNRESOLVED_\w+|TABLE_OR_VIEW_NOT_FOUND|DATA_SOURCE_NOT_FOUND)\b`),
	},
}

var (
	// SQLApp runs a file of statements on Spark.
	SQLApp = tools.JavaApp{Name: "Spark SQL", Dir: client.Spark4App.Dir, Sources: []string{"sql"}, Main: "verifydocs.Sql"}
	// LocalFlinkApp keeps the cluster of a Flink example on loopback.
	LocalFlinkApp = tools.JavaApp{Name: "Flink examples", Dir: "flink", Sources: []string{"flink-local"}}
)

// sparkDefaults keep an example's Spark small and quiet. Its own settings win.
var sparkDefaults = map[string]string{
	"spark.master": "local[2]", "spark.ui.enabled": "false", "spark.ui.showConsoleProgress": "false",
	"spark.executor.heartbeatInterval": "110s", "spark.sql.shuffle.partitions": "1", "spark.driver.memory": "600m",
}

var (
	jvmCalls = map[string]*regexp.Regexp{
		javaWord:           regexp.MustCompile(`\bKafka(Consumer|Producer|Streams)\b|\bAdmin(Client)?\.create\b`),
		flinkWord:          regexp.MustCompile(`\borg\.apache\.flink\b`),
		client.Spark4.Word: regexp.MustCompile(`\borg\.apache\.spark\b`),
	}
	// clientJars have each client's version in their names.
	clientJars = map[string]*regexp.Regexp{
		javaWord:           regexp.MustCompile(`^kafka-clients-(.+)\.jar$`),
		flinkWord:          regexp.MustCompile(`^flink-core-(\d.+)\.jar$`),
		client.Spark4.Word: regexp.MustCompile(`^spark-core_[\d.]+-(.+)\.jar$`),
	}
	// frameworkJar has the name and version of a framework that an example has asked for, and that no step drives.
	frameworkJar = regexp.MustCompile(`^(spring-kafka|kafka-streams|connect-runtime)-(\d.+)\.jar$`)
	jvmCrashes   = crashFormat{
		begins: regexp.MustCompile(`^Exception in thread "[^"]*" `), lingers: true,
		frame:  regexp.MustCompile(`^\s+(at |\.\.\. \d+ more)`),
		notice: regexp.MustCompile(`^(\[[^\]]+\] )?(WARN(ING)?|INFO|SLF4J)\b`),
		mistake: regexp.MustCompile(
			`(?m)^java\.lang\.(NoClassDefFoundError|ClassNotFoundException|NoSuchMethodError|NoSuchFieldError)\b`),
	}
	publicType = regexp.MustCompile(
		`(?m)^[ \t]*(public\s+)?(?:(?:final|abstract|sealed)\s+)*(?:class|interface|enum|record)\s+(\w+)`)
	// ownEngine is an artifact that brings a whole Spark or Flink, which would not mix with ours.
	ownEngine    = regexp.MustCompile(`^org\.apache\.(spark:spark-(sql|core)_|flink:flink-clients:)`)
	scalaLibrary = regexp.MustCompile(`scala-library-(2\.[\d.]+)\.jar`)
)

// javaFile is named after the first public type that is inside no other, as javac demands.
func javaFile(code string) string {
	code = commentOrLiteral.ReplaceAllString(code, "")
	for _, at := range publicType.FindAllStringSubmatchIndex(code, -1) {
		if before := code[:at[0]]; at[2] >= 0 && strings.Count(before, "{") == strings.Count(before, "}") {
			return code[at[4]:at[5]] + ".java"
		}
	}
	return "Example.java"
}

// engine names the client whose jars the example gets: Spark or Flink if it uses one, and otherwise the Java client.
func (x Example) engine() string {
	for _, word := range []string{client.Spark4.Word, flinkWord} {
		if x.calls(word) {
			return word
		}
	}
	return javaWord
}

// fetchJava gets the jars of our driver for the example's engine, and the example's own.
func (l *launch) fetchJava(ctx context.Context) error {
	apps := client.JavaApps()
	l.app = apps[slices.IndexFunc(apps, func(app tools.JavaApp) bool { return app.Name == l.engine() })]
	if slices.ContainsFunc(l.Artifacts, ownEngine.MatchString) {
		l.app.Dir = "bare"
	}
	if l.app.Extra = l.Artifacts; l.app.Extra != nil {
		l.app.Name += " with " + strings.Join(l.app.Extra, ", ")
	}
	err := l.fetchJars(ctx)
	for _, jar := range l.jars {
		if found := frameworkJar.FindStringSubmatch(filepath.Base(jar)); found != nil {
			l.clients = append(l.clients, model.Software{Name: found[1], Version: found[2]})
		}
		for word, pattern := range clientJars {
			if found := pattern.FindStringSubmatch(filepath.Base(jar)); found != nil {
				l.noteClient(word, found[1])
			}
		}
	}
	return err
}

// fetchScala adds the compiler of the Scala that Spark was built with, or else a recent one.
func (l *launch) fetchScala(ctx context.Context) error {
	if err := l.fetchJava(ctx); err != nil {
		return err
	}
	version := "2.13.18"
	if found := scalaLibrary.FindStringSubmatch(classpath(l.jars)); found != nil {
		version = found[1]
	}
	l.app.Name += " and Scala"
	l.app.Extra = slices.Concat([]string{"org.scala-lang:scala-compiler:" + version}, l.app.Extra)
	return l.fetchJars(ctx)
}

func (l *launch) fetchJars(ctx context.Context) (err error) {
	app, key := l.app, fmt.Sprint("jars ", l.app.Dir, l.app.Extra)
	l.jars, err = host.Once(ctx, l.Host, key, func(ctx context.Context) ([]string, error) {
		return l.Host.Jars(ctx, app)
	})
	return err
}

// addClasses compiles one of our Java programs against the example's jars, and puts it first on the class path.
func (l *launch) addClasses(ctx context.Context, ours tools.JavaApp) error {
	ours.Dir, ours.Extra = l.app.Dir, l.app.Extra
	built, err := host.Once(ctx, l.Host, ours.Name+" on "+l.app.Name, func(ctx context.Context) (tools.Built, error) {
		return l.Host.Build(ctx, ours)
	})
	l.jars = filepath.SplitList(built.Classpath())
	return err
}

func classpath(jars []string) string { return strings.Join(jars, string(filepath.ListSeparator)) }

// compileForJVM compiles the example by running java with these arguments, and gives the command that runs it.
func (l *launch) compileForJVM(ctx context.Context, args ...string) (*exec.Cmd, error) {
	jdk, _ := l.Host.VersionOf(ctx, tools.JDK) // fetch has already reported any error
	dir, err := l.build(ctx, compiler{
		inputs: append([]string{jdk, l.File()}, l.jars...),
		command: func(_ context.Context, dir string) (*exec.Cmd, error) {
			cmd := tools.JDK.Command(slices.Concat(tools.QuickJVM, []string{"-Duser.language=en"},
				args, []string{"-nowarn", "-encoding", "UTF-8", "-d", ".", l.File()})...)
			cmd.Env = proc.Environ("TMPDIR=" + dir)
			return cmd, nil
		},
		lookUp: func(text, variable string) string {
			return fmt.Sprintf("%s.replace(%q, System.getenv(%[2]q)).intern()", text, variable)
		},
	})
	if err != nil {
		return nil, err
	}
	main, err := mainClass(dir, strings.TrimSuffix(l.File(), filepath.Ext(l.File())))
	if err == nil && l.engine() == flinkWord {
		err = l.addClasses(ctx, LocalFlinkApp)
	}
	if err != nil {
		return nil, err
	}
	l.jars = append(slices.Clip(l.jars), dir)
	return l.java(ctx, main)
}

// afterDriver puts the class path of our driver before the example's own, and gives the flag with which the example's
// JVM then maps the classes that the driver has saved. That shortens its start. It changes nothing for an example
// that has other jars than the driver, or if the driver does not compile against a release that the run has chosen.
func (l *launch) afterDriver(ctx context.Context) (flags []string) {
	app := l.app
	if app.Extra != nil || l.calls(flinkWord) { // LocalFlinkApp must come first
		return nil
	}
	built, err := l.Host.Driver(ctx, app)
	if err != nil {
		return nil
	}
	shared := filepath.SplitList(built.Classpath())
	own := slices.DeleteFunc(slices.Clone(l.jars), func(jar string) bool { return slices.Contains(shared, jar) })
	l.jars = append(shared, own...)
	return []string{built.ShareClasses()}
}

// pySparkJars gives the jars that go before PySpark's own, and further flags for its JVM. PySpark lacks the connectors,
// so it gets those of our driver. If it is the driver's release, it gets all the driver's jars, for [launch.afterDriver].
func (l *launch) pySparkJars(ctx context.Context) (jars, flags []string) {
	sameRelease := slices.ContainsFunc(l.clients, func(c model.Software) bool {
		return c.Name == client.Spark4.Name && slices.ContainsFunc(l.jars, func(jar string) bool {
			found := clientJars[client.Spark4.Word].FindStringSubmatch(filepath.Base(jar))
			return found != nil && found[1] == c.Version
		})
	})
	if sameRelease {
		if flags = l.afterDriver(ctx); flags != nil {
			return l.jars, []string{`"` + flags[0] + `"`} // the path may have a space
		}
	}
	other := func(jar string) bool { return !connectorJar.MatchString(filepath.Base(jar)) }
	return slices.DeleteFunc(slices.Clone(l.jars), other), nil
}

// java runs a main class on its arguments. Only warnings are logged, and Spark and Flink run inside the one JVM.
func (l *launch) java(ctx context.Context, mainAndArgs ...string) (*exec.Cmd, error) {
	flags, err := l.jvmFlags(ctx)
	flags = append(flags, l.afterDriver(ctx)...)
	flags = append(flags, "-Duser.home="+l.home, "-Dfile.encoding=UTF-8", "-Dsun.stdout.encoding=UTF-8",
		"-Dstdout.encoding=UTF-8", "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn")
	if err == nil && l.Pace() == Heavy {
		var logging string
		logging, err = l.Host.Unpack("spark/errors-only.properties", l.home)
		flags = slices.Concat(flags, client.Spark4App.Flags, []string{"-Dlog4j2.configurationFile=" + logging})
		for name, value := range sparkDefaults {
			flags = append(flags, "-D"+name+"="+value)
		}
	}
	if l.calls(flinkWord) { // its default parallelism, and so what print() writes, would depend on the machine
		flags = append(flags, "-XX:ActiveProcessorCount=1")
	}
	l.setenv("SPARK_LOCAL_IP=127.0.0.1")
	return tools.JDK.Command(slices.Concat(flags, []string{"-cp", classpath(l.jars)}, mainAndArgs)...), err
}

// jvmFlags make a JVM quick and small, keep its files in the scratch directory, and have it trust the model's CA.
func (l *launch) jvmFlags(ctx context.Context) ([]string, error) {
	flags := append(slices.Clone(tools.QuickJVM), "-Xms48m", "-Djava.io.tmpdir="+l.home)
	if l.CAFile == "" {
		return flags, nil
	}
	ca := l.CAFile
	store, err := host.Once(ctx, l.Host, "trust store for "+ca, func(ctx context.Context) (string, error) {
		dir, err := l.Host.Scratch("trust")
		if err != nil {
			return "", err
		}
		store := filepath.Join(dir, "trust.jks") // PKCS #12 would spend half a second on the password
		_, err = proc.Run(ctx, "keytool", tools.JDK.Command(slices.Concat(tools.QuickJVM, []string{
			"-m", "java.base/sun.security.tools.keytool.Main", "-importcert", "-noprompt", "-file", ca,
			"-keystore", store, "-storetype", "JKS", "-storepass", "public",
		})...))
		return store, err
	})
	return append(flags, "-Djavax.net.ssl.trustStore="+store, "-Djavax.net.ssl.trustStorePassword=public"), err
}

// mainClass finds the class under dir that has the name and type of a main method among its constants.
// Of several, the one that the file is named after wins.
func mainClass(dir, preferred string) (main string, err error) {
	err = fs.WalkDir(os.DirFS(dir), ".", func(path string, _ fs.DirEntry, err error) error {
		name, isClass := strings.CutSuffix(path, ".class")
		if err != nil || !isClass || strings.HasSuffix(name, "$") {
			return err
		}
		class, err := os.ReadFile(filepath.Join(dir, path))
		has := bytes.Contains(class, []byte("\x00\x04main")) && bytes.Contains(class, []byte("([Ljava/lang/String;)V"))
		if has && (main == "" || filepath.Base(name) == preferred) {
			main = strings.ReplaceAll(name, "/", ".")
		}
		return err
	})
	if err == nil && main == "" {
		return "", compileError("no class has a main method that takes String[]: wrap the block in one")
	}
	return main, err
}
