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

	"verifydocs/testenv/internal/client"
	"verifydocs/testenv/internal/host"
	"verifydocs/testenv/internal/proc"
	"verifydocs/testenv/internal/tools"
)

const javaWord, flinkWord = "Java", "Flink"

var java = &language{
	word: javaWord, lexer: "java", file: javaFile, whole: regexp.MustCompile(`\bvoid\s+main\s*\(`),
	programs: []tools.Program{tools.JDK}, calls: jvmCalls, pace: compiling, report: jvmReport,
	fetch: func(ctx context.Context, h *host.Host, x Example) (map[string]string, error) {
		return jarVersions(jars(ctx, h, x.app()))
	},
	command: func(ctx context.Context, l launch) (*exec.Cmd, error) {
		return l.onJVM(ctx, l.app(), func(classpath string) []string {
			return []string{"-m", "jdk.compiler/com.sun.tools.javac.Main", "-proc:none", "-nowarn", "-cp", classpath}
		})
	},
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
	jvmReport = report{
		begins: regexp.MustCompile(`^Exception in thread "[^"]*" `), lingers: true,
		frame:  regexp.MustCompile(`^\s+(at |\.\.\. \d+ more)`),
		notice: regexp.MustCompile(`^(\[[^\]]+\] )?(WARN(ING)?|INFO|SLF4J)\b`),
		mistake: regexp.MustCompile(
			`(?m)^java\.lang\.(NoClassDefFoundError|ClassNotFoundException|NoSuchMethodError|NoSuchFieldError)\b`),
	}
	publicType = regexp.MustCompile(
		`(?m)^[ \t]*(public\s+)?(?:(?:final|abstract|sealed)\s+)*(?:class|interface|enum|record)\s+(\w+)`)
	// ownEngine is an artifact that brings a whole Spark or Flink, which would not mix with ours.
	ownEngine = regexp.MustCompile(`^org\.apache\.(spark:spark-(sql|core)_|flink:flink-clients:)`)
)

// javaFile is named after the first public type that is inside no other, as javac demands.
func javaFile(code string) string {
	code = token.ReplaceAllString(code, "")
	for _, at := range publicType.FindAllStringSubmatchIndex(code, -1) {
		if before := code[:at[0]]; at[2] >= 0 && strings.Count(before, "{") == strings.Count(before, "}") {
			return code[at[4]:at[5]] + ".java"
		}
	}
	return "Example.java"
}

// app has the jars of our driver for the engine that the example uses, or else for the Java client, and its own.
func (x Example) app() tools.JavaApp {
	name := javaWord
	for _, engine := range []string{flinkWord, client.Spark4.Word} {
		if x.calls(engine) {
			name = engine
		}
	}
	apps := client.JavaApps()
	app := apps[slices.IndexFunc(apps, func(app tools.JavaApp) bool { return app.Name == name })]
	if slices.ContainsFunc(x.Artifacts, ownEngine.MatchString) {
		app.Dir = "bare"
	}
	if app.Extra = x.Artifacts; app.Extra != nil {
		app.Name += " with " + strings.Join(app.Extra, ", ")
	}
	return app
}

func jars(ctx context.Context, h *host.Host, app tools.JavaApp) ([]string, error) {
	return host.Once(ctx, h, fmt.Sprint("jars ", app.Dir, app.Extra), func(ctx context.Context) ([]string, error) {
		return h.Jars(ctx, app)
	})
}

func jarVersions(jars []string, err error) (map[string]string, error) {
	versions := map[string]string{}
	for word, pattern := range clientJars {
		for _, jar := range jars {
			if found := pattern.FindStringSubmatch(filepath.Base(jar)); found != nil {
				versions[word] = found[1]
			}
		}
	}
	return versions, err
}

func join(paths ...string) string { return strings.Join(paths, string(filepath.ListSeparator)) }

// onJVM compiles the example, with a compiler that java runs on these arguments, and gives the command that runs it.
func (l launch) onJVM(ctx context.Context, app tools.JavaApp, args func(classpath string) []string) (*exec.Cmd, error) {
	libraries, err := jars(ctx, l.Host, app)
	if err != nil {
		return nil, err
	}
	jdk, err := l.Host.VersionOf(ctx, tools.JDK)
	if err != nil {
		return nil, err
	}
	dir, env, err := l.build(ctx, compiler{
		inputs: append([]string{jdk, l.File()}, libraries...),
		command: func(dir string) (*exec.Cmd, error) {
			cmd := tools.JDK.Command(slices.Concat(tools.QuickJVM, []string{"-Duser.language=en"},
				args(join(libraries...)), []string{"-encoding", "UTF-8", "-d", ".", l.File()})...)
			cmd.Env = proc.Environ("TMPDIR=" + dir)
			return cmd, nil
		},
		lookUp: func(literal string, variables []string) string {
			for _, name := range variables {
				literal += fmt.Sprintf(".replace(%q, System.getenv(%[1]q)).intern()", name)
			}
			return literal
		},
	})
	if err != nil {
		return nil, err
	}
	main, err := mainClass(dir, strings.TrimSuffix(l.File(), filepath.Ext(l.File())))
	if err != nil {
		return nil, err
	}
	classpath, err := l.classpath(ctx, l.Host, app)
	if err != nil {
		return nil, err
	}
	cmd, err := l.java(ctx, join(dir, classpath), main)
	if err == nil {
		cmd.Env = append(cmd.Env, env...)
	}
	return cmd, err
}

// java runs a class. Only warnings are logged, and Spark and Flink run inside the one JVM.
func (l launch) java(ctx context.Context, classpath, main string, args ...string) (*exec.Cmd, error) {
	flags, err := l.jvmFlags(ctx)
	if err != nil {
		return nil, err
	}
	flags = append(flags, "-Duser.home="+l.home, "-Dfile.encoding=UTF-8", "-Dsun.stdout.encoding=UTF-8",
		"-Dstdout.encoding=UTF-8", "-Dorg.slf4j.simpleLogger.defaultLogLevel=warn")
	if l.Pace() == Heavy {
		logging, err := l.Host.Unpack("spark/log4j2.properties", l.home)
		if err != nil {
			return nil, err
		}
		flags = slices.Concat(flags, client.Spark4App.Flags, []string{"-Dlog4j2.configurationFile=" + logging})
		for _, setting := range sparkDefaults {
			flags = append(flags, "-D"+setting)
		}
	}
	if l.calls(flinkWord) { // its default parallelism, and so what print() writes, would depend on the machine
		flags = append(flags, "-XX:ActiveProcessorCount=1")
	}
	cmd := tools.JDK.Command(slices.Concat(flags, []string{"-cp", classpath, main}, args)...)
	cmd.Env = []string{"SPARK_LOCAL_IP=127.0.0.1"}
	return cmd, nil
}

// jvmFlags make a JVM quick, keep its files in the scratch directory, and have it trust the model's CA.
func (l launch) jvmFlags(ctx context.Context) ([]string, error) {
	flags := append(slices.Clone(tools.QuickJVM), "-Djava.io.tmpdir="+l.home)
	if l.CAFile == "" {
		return flags, nil
	}
	ca := l.CAFile
	store, err := host.Once(ctx, l.Host, "trust store for "+ca, func(ctx context.Context) (string, error) {
		dir, err := l.Host.Scratch("trust")
		if err != nil {
			return "", err
		}
		store := filepath.Join(dir, "trust.p12")
		_, err = proc.Run(ctx, "keytool", tools.JDK.Command("-m", "java.base/sun.security.tools.keytool.Main",
			"-importcert", "-noprompt", "-file", ca, "-keystore", store, "-storepass", "public"))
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
		return "", complaint("no class has a main method that takes String[]: wrap the block in one")
	}
	return main, err
}
