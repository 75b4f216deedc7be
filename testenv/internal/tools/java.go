package tools

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"verifydocs/testenv/internal/proc"
)

// JavaApp is one of our Java programs, with the pinned jars that it is compiled against.
type JavaApp struct {
	Name string
	// Dir holds its pom.xml. Sources are the directories of its Java files and resources.
	Dir     string
	Sources []string
	Main    string
	Flags   []string
	// OldJDK is set when it does not run on the newest JDKs.
	OldJDK bool
	// Extra are artifacts beyond those of its pom.xml, each GROUP:ARTIFACT:VERSION. Their versions win.
	Extra []string
}

// pom is the app's pom.xml. Of two declarations of one artifact, Maven takes the later.
func (b Box) pom(app JavaApp) string {
	const dependency = "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version></dependency>"
	const end = "</dependencies>"
	var extra strings.Builder
	for _, artifact := range app.Extra {
		group, rest, _ := strings.Cut(artifact, ":")
		name, version, _ := strings.Cut(rest, ":")
		fmt.Fprintf(&extra, dependency, group, name, version)
	}
	return strings.Replace(b.file(app.Dir+"/pom.xml"), end, extra.String()+end, 1)
}

const (
	dependencyPlugin = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1"
	classpathFile    = "classpath"
	// repositories is the directory in the cache that holds Maven's.
	repositories = "repositories"
)

func (b Box) jarsEntry(app JavaApp) entry {
	return entry{name: app.Dir + "-jars", inputs: []string{b.pom(app)}, mustExist: classpathFile}
}

// HasJars reports whether the app's jars are in the cache.
func (b Box) HasJars(app JavaApp) bool { return b.jarsEntry(app).complete() }

// Jars returns the paths of the app's pinned jars, fetched through Maven on first use.
func (b Box) Jars(ctx context.Context, app JavaApp) ([]string, error) {
	dir, err := b.install(ctx, b.jarsEntry(app), "downloading the jars of "+app.Name, func(dir string) error {
		if err := os.WriteFile(filepath.Join(dir, "pom.xml"), []byte(b.pom(app)), 0o644); err != nil {
			return err
		}
		// Each app has a repository of its own, so that their downloads can overlap.
		repository := inCache(repositories, app.Dir)
		return locked(ctx, repository+".lock", func() error {
			return mvn(ctx, dir, repository, "build-classpath",
				"-DincludeScope=runtime", "-Dmdep.outputFile="+classpathFile)
		})
	}, JDK, Maven)
	return jarsOf(dir), err
}

// mvn runs a goal of the dependency plug-in. The caller must lock the repository, since Maven 3 does not.
func mvn(ctx context.Context, dir, repository, goal string, args ...string) error {
	cmd := Maven.Command("-B", "-q", "-U", "--strict-checksums", "-Dmaven.repo.local="+repository)
	cmd.Args, cmd.Dir = slices.Concat(cmd.Args, []string{dependencyPlugin + ":" + goal}, args), dir
	return withoutMavenNoise(run(ctx, "Maven", cmd))
}

// mavenNoise is Maven's colour codes, and its advice on switches that a user of ours cannot pass.
var mavenNoise = regexp.MustCompile(
	`\x1b\[[\d;]*m| -> \[Help \d+\]|(?s:\n\[ERROR\] *\n\[ERROR\] To see the full stack.*)`)

// withoutMavenNoise leaves only the reason in an error of Maven's.
func withoutMavenNoise(err error) error {
	if err == nil || !mavenNoise.MatchString(err.Error()) {
		return err
	}
	return errors.New(mavenNoise.ReplaceAllString(err.Error(), ""))
}

// jarsOf lists the jars on an entry's class path, if it has one. They lie outside it, in a Maven repository.
func jarsOf(dir string) []string {
	classpath, _ := os.ReadFile(filepath.Join(dir, classpathFile))
	return filepath.SplitList(strings.TrimSpace(string(classpath)))
}

// Built is a compiled JavaApp.
type Built struct {
	JavaApp
	dir       string
	classpath string
	notify    func(format string, args ...any)
}

// Build compiles the app against its jars, once for each version of its sources and of the JDK.
func (b Box) Build(ctx context.Context, app JavaApp) (Built, error) {
	check := JDK.Check
	if app.OldJDK {
		check = OldJDK.Check
	}
	jdk, err := check(ctx)
	if err != nil {
		return Built{}, err
	}
	jars, err := b.Jars(ctx, app)
	if err != nil {
		return Built{}, err
	}
	dir, err := b.install(ctx, b.appEntry(app, jdk, jars), "compiling our driver for "+app.Name,
		func(dir string) error { return b.compile(ctx, app, dir, jars) })
	return Built{app, dir, filepath.Join(dir, "app.jar") + ":" + strings.Join(jars, ":"), b.Notify}, err
}

func (b Box) appEntry(app JavaApp, jdk string, jars []string) entry {
	inputs := append([]string{jdk, strings.Join(jars, ":")}, app.Flags...)
	for _, name := range b.sources(app) {
		inputs = append(inputs, b.file(name))
	}
	return entry{name: app.Dir + "-app", inputs: inputs}
}

// Classpath is the app's own jar, and then its pinned ones.
func (b Built) Classpath() string { return b.classpath }

func (b Box) sources(app JavaApp) (sources []string) {
	for _, dir := range app.Sources {
		names, _ := fs.Glob(b.Files, dir+"/*")
		sources = append(sources, names...)
	}
	return sources
}

// Lint compiles the app with javac's warnings as errors, and keeps nothing.
func (b Box) Lint(ctx context.Context, app JavaApp) error {
	jars, err := b.Jars(ctx, app)
	if err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "verify-docs-lint")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	return b.compile(ctx, app, dir, jars, "-Xlint:all,-path,-classfile", "-Werror")
}

// compile leaves app.jar in dir. Class-data sharing works on jars only.
func (b Box) compile(ctx context.Context, app JavaApp, dir string, jars []string, flags ...string) error {
	work := filepath.Join(dir, "classes")
	if err := os.Mkdir(work, 0o755); err != nil {
		return err
	}
	javac := JDK.Command("-XX:TieredStopAtLevel=1", "-m", "jdk.compiler/com.sun.tools.javac.Main",
		"-proc:none", "-cp", strings.Join(jars, ":"), "-d", ".")
	javac.Args, javac.Dir = append(javac.Args, flags...), work
	for _, name := range b.sources(app) {
		if err := os.WriteFile(filepath.Join(work, path.Base(name)), []byte(b.file(name)), 0o644); err != nil {
			return err
		}
		if path.Ext(name) == ".java" {
			javac.Args = append(javac.Args, path.Base(name))
		}
	}
	if err := run(ctx, "javac", javac); err != nil {
		return err
	}
	file, err := os.Create(filepath.Join(dir, "app.jar"))
	if err != nil {
		return err
	}
	jar := zip.NewWriter(file)
	return errors.Join(jar.AddFS(os.DirFS(work)), jar.Close(), file.Close(), os.RemoveAll(work))
}

// QuickJVM favours start-up time and a small footprint over peak speed, and keeps the JVM's own messages off standard
// output. An archive of classes is mapped where it was made, since moving it would copy every page.
var QuickJVM = []string{
	"-XX:TieredStopAtLevel=1", "-XX:C1MaxInlineSize=12", "-XX:+UseSerialGC", "-XX:-UsePerfData",
	"-XX:+UnlockDiagnosticVMOptions", "-XX:ArchiveRelocationMode=0", "-Xlog:disable", "-Djava.net.preferIPv4Stack=true",
}

// BusyJVM is for a JVM that serves a whole run, and so gains by compiling its code sooner. A brief one loses by that.
var BusyJVM = []string{"-XX:CompileThresholdScaling=0.4", "-XX:ReservedCodeCacheSize=96m"}

// pinnedJVM is for a JVM that runs nothing but our code and pinned jars, whose bytecode needs no check. Huge pages spare
// Linux most of its page faults, and other systems do not know that flag.
var pinnedJVM = []string{
	"-XX:-PrintWarnings", "-XX:-BytecodeVerificationRemote",
	"-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UseTransparentHugePages",
}

// ShareClasses is the flag with which a JVM maps the app's archive of classes, once there is one. The JVM ignores it
// unless its class path begins with the app's.
func (b Built) ShareClasses() string { return "-XX:SharedArchiveFile=" + b.archive() }

func (b Built) archive() string { return filepath.Join(b.dir, "classes.jsa") }

// JVM is one launch of a Built app. The first launch records the classes that it
// loads, and later ones map that archive, which shortens their start.
type JVM struct {
	Cmd *exec.Cmd

	app                Built
	archive, recording string
}

// Launch prepares the app to run in the directory scratch.
func (b Built) Launch(scratch string, args ...string) *JVM { return b.launch(scratch, true, args) }

// LaunchBriefly is Launch for a JVM that must be able to exit at once, and so records nothing.
func (b Built) LaunchBriefly(scratch string, args ...string) *JVM {
	return b.launch(scratch, false, args)
}

func (b Built) launch(scratch string, mayRecord bool, args []string) *JVM {
	j := &JVM{app: b, archive: b.archive()}
	sharing := b.ShareClasses()
	if mayRecord && !exists(j.archive) {
		j.recording = fmt.Sprintf("%s.%s", j.archive, filepath.Base(scratch))
		sharing = "-XX:ArchiveClassesAtExit=" + j.recording
	}
	j.Cmd = JDK.Command(slices.Concat(QuickJVM, pinnedJVM, b.Flags,
		[]string{sharing, "-Djava.io.tmpdir=" + scratch, "-Duser.timezone=UTC", "-cp", b.classpath, b.Main}, args)...)
	j.Cmd.Dir = scratch
	j.Cmd.Env = proc.Environ("HOME="+scratch, "SPARK_LOCAL_IP=127.0.0.1")
	return j
}

// Stop ends the JVM. If it is recording its classes and ctx has not ended, closeStdin first makes it exit, which
// writes the archive. The archive is kept only after a clean exit.
func (j *JVM) Stop(ctx context.Context, p *proc.Process, closeStdin func()) {
	if j.recording != "" && !p.Exited() && ctx.Err() == nil {
		ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
		defer cancel()
		j.app.notify("saving the classes of %s, so that it starts sooner next time", j.app.Name)
		closeStdin()
		if p.Await(ctx) == nil && p.ExitCode() == 0 {
			_ = os.Rename(j.recording, j.archive)
		}
	}
	p.Kill()
	_ = os.Remove(j.recording)
}
