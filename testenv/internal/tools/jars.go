package tools

import (
	"archive/zip"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"verifydocs/testenv/internal/proc"
)

// JavaApp is a program of ours on top of pinned jars.
type JavaApp struct {
	Name string
	// Dir holds its pom.xml. Sources are the directories of its Java files and resources.
	Dir     string
	Sources []string
	Main    string
	Flags   []string
	// OldJDK is set when it does not run on the newest JDKs.
	OldJDK bool
}

const classpathGoal = "org.apache.maven.plugins:maven-dependency-plugin:3.8.1:build-classpath"

func (b Box) jarsEntry(app JavaApp) entry {
	return entry{name: app.Dir + "-jars", inputs: []string{b.file(app.Dir + "/pom.xml")}, proof: "../maven"}
}

// HasJars reports whether the app's jars are in the cache.
func (b Box) HasJars(app JavaApp) bool { return b.jarsEntry(app).complete() }

// Jars returns the paths of the app's pinned jars, fetched through Maven on first use.
func (b Box) Jars(ctx context.Context, app JavaApp) ([]string, error) {
	dir, err := b.jarsEntry(app).ensure(ctx, func(dir string) error {
		if err := Require(ctx, JDK, Maven); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, "pom.xml"), []byte(b.file(app.Dir+"/pom.xml")), 0o644); err != nil {
			return err
		}
		// Maven 3 does not lock its repository, so only one may fill ours at a time.
		repository := filepath.Join(filepath.Dir(dir), "maven")
		return locked(ctx, repository+".lock", func() error {
			return b.announce("downloading the jars of "+app.Name, func() error {
				mvn := Maven.Command("-B", "-q", "-U", "--strict-checksums", "-Dmaven.repo.local="+repository,
					classpathGoal, "-DincludeScope=runtime", "-Dmdep.outputFile=classpath")
				mvn.Dir = dir
				_, err := proc.Run(ctx, "Maven", mvn)
				return err
			})
		})
	})
	if err != nil {
		return nil, err
	}
	classpath, err := os.ReadFile(filepath.Join(dir, "classpath"))
	return filepath.SplitList(strings.TrimSpace(string(classpath))), err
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
	classpath := strings.Join(jars, string(filepath.ListSeparator))
	inputs := append([]string{jdk, classpath}, app.Flags...)
	var sources []string
	for _, dir := range app.Sources {
		names, _ := fs.Glob(b.Files, dir+"/*")
		for _, name := range names {
			sources = append(sources, name)
			inputs = append(inputs, b.file(name))
		}
	}
	dir, err := entry{name: app.Dir + "-app", inputs: inputs}.ensure(ctx, func(dir string) error {
		return b.announce("compiling our driver for "+app.Name, func() error { return b.compile(ctx, dir, sources, classpath) })
	})
	return Built{app, dir, filepath.Join(dir, "app.jar") + string(filepath.ListSeparator) + classpath, b.Notify}, err
}

// compile leaves app.jar in dir. Class-data sharing works on jars only.
func (b Box) compile(ctx context.Context, dir string, sources []string, classpath string) error {
	work := filepath.Join(dir, "classes")
	if err := os.Mkdir(work, 0o755); err != nil {
		return err
	}
	javac := JDK.Command("-XX:TieredStopAtLevel=1", "-m", "jdk.compiler/com.sun.tools.javac.Main", "-proc:none", "-cp", classpath, "-d", ".")
	javac.Dir = work
	for _, name := range sources {
		if err := os.WriteFile(filepath.Join(work, path.Base(name)), []byte(b.file(name)), 0o644); err != nil {
			return err
		}
		if path.Ext(name) == ".java" {
			javac.Args = append(javac.Args, path.Base(name))
		}
	}
	if _, err := proc.Run(ctx, "javac", javac); err != nil {
		return err
	}
	file, err := os.Create(filepath.Join(dir, "app.jar"))
	if err != nil {
		return err
	}
	jar := zip.NewWriter(file)
	return errors.Join(jar.AddFS(os.DirFS(work)), jar.Close(), file.Close(), os.RemoveAll(work))
}
