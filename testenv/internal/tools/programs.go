package tools

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"sync"

	"verifydocs/internal/blame"
	"verifydocs/internal/shell"
	"verifydocs/internal/versions"
)

// Program is a program that the system must provide.
type Program struct {
	Name, UsedFor string
	command       string
	args          []string // make it print its version, or fail when it is unusable
	version       string   // a pattern that finds the version in that output, if it is not the first word
	// oldest and newest bound the releases that work, and note ends the complaint about any other.
	oldest, newest, note string
	apt, brew            string
	settings             settings
}

// The minor releases of Python 3 for which every pin has a wheel.
const oldestPython, newestPython = 11, 14

// The programs that scenarios can need. JDK and OldJDK are one installation, with two limits on its version.
var (
	JDK    = jdk("JDK", "Kafka, Java, Spark, Flink", "25")
	OldJDK = jdk("JDK for Spark 3.5", "Spark 3.5", "21")
	Maven  = Program{Name: "Maven", UsedFor: "fetching jars", command: "mvn", args: []string{"-B", "--version"},
		version: `Apache Maven (\S+)`, oldest: "3.6", apt: "maven", brew: "maven", settings: mavenSettings}
	Python = Program{Name: "Python with venv", UsedFor: "librdkafka, kcat, examples", command: "python3",
		args:   []string{"-c", "import ensurepip, sys; print(sys.version)"},
		oldest: fmt.Sprint("3.", oldestPython), newest: fmt.Sprint("3.", newestPython),
		note: ", which our packages have wheels for", apt: "python3-venv", brew: fmt.Sprint("python@3.", newestPython)}
	Kcat = Program{Name: "kcat", UsedFor: "kcat", command: "kcat", args: []string{"-V"},
		version: `Version (\S+)`, oldest: "1.7", apt: "kcat", brew: "kcat"}
	Bash = Program{Name: "bash", UsedFor: "shell examples", command: "bash", args: []string{"--version"},
		version: `version ([\d.]+)`, apt: "bash", brew: "bash"}
	CC = Program{Name: "C compiler", UsedFor: "C examples", command: "cc", args: []string{"-dumpversion"},
		apt: "gcc", brew: "gcc"}
	CXX = Program{Name: "C++ compiler", UsedFor: "C++ examples", command: "c++", args: []string{"-dumpversion"},
		apt: "g++", brew: "gcc"}
	PkgConfig = Program{Name: "pkg-config", UsedFor: "C and C++ examples", command: "pkg-config",
		args: []string{"--version"}, apt: "pkg-config", brew: "pkgconf"}
	Headers = Program{Name: "librdkafka headers", UsedFor: "C and C++ examples", command: "pkg-config",
		args: []string{"--modversion", "rdkafka"}, apt: "librdkafka-dev", brew: "librdkafka"}
	// From 1.21 on, Go fetches a newer toolchain when a module asks for that.
	Go = Program{Name: "Go", UsedFor: "Go examples", command: "go", args: []string{"version"},
		version: `go(\d\S*)`, oldest: "1.21", apt: "golang-go", brew: "go", settings: goSettings}
	Node = Program{Name: "Node.js", UsedFor: "KafkaJS, JavaScript examples", command: "node",
		args: []string{"--version"}, version: `v(\S+)`, oldest: "18", apt: "nodejs", brew: "node"}
	Npm = Program{Name: "npm", UsedFor: "fetching npm packages", command: "npm", args: []string{"--version"},
		version: `(?m)^(\d\S*)`, apt: "npm", brew: "node", settings: npmSettings}

	// Programs are all of them, in the order in which doctor lists them.
	Programs = []Program{JDK, OldJDK, Maven, Python, Kcat, Bash, CC, CXX, PkgConfig, Headers, Go, Node, Npm}
)

func jdk(name, usedFor, newest string) Program {
	return Program{Name: name, UsedFor: usedFor, command: "java", args: []string{"--describe-module", "jdk.compiler"},
		version: `jdk\.compiler@(\S+)`, oldest: "17", newest: newest, note: "; JAVA_HOME chooses one",
		apt: "openjdk-17-jdk-headless", brew: "openjdk@17"}
}

// Command is the program, with the user's settings for it and none of their other secrets.
func (p Program) Command(args ...string) *exec.Cmd { return p.settings.command(p.path(), args...) }

// path is where the program is. Java comes from JAVA_HOME when that is set.
func (p Program) path() string {
	if home := os.Getenv("JAVA_HOME"); home != "" && p.command == JDK.command {
		return filepath.Join(home, "bin", "java")
	}
	return p.command
}

// Check returns the installed version, or a *blame.Unavailable.
func (p Program) Check(ctx context.Context) (string, error) {
	_, version, err := p.find(ctx)
	return version, err
}

// Require returns the error of the first program that is missing, if any is.
func Require(ctx context.Context, programs ...Program) error {
	for _, p := range programs {
		if _, err := p.Check(ctx); err != nil {
			return err
		}
	}
	return nil
}

// find chooses among the installations of a program. When python3 does not fit, the newest python3.N that does is used.
func (p Program) find(ctx context.Context) (path, version string, err error) {
	if p.command == JDK.command {
		if err := adoptHomebrewJDK(ctx); err != nil {
			return "", "", err
		}
	}
	version, fits := p.probe(ctx, p.path())
	if fits {
		return p.path(), version, nil
	}
	for minor := newestPython; p.command == Python.command && minor >= oldestPython; minor-- {
		path = fmt.Sprint("python3.", minor)
		if version, fits := p.probe(ctx, path); fits {
			return path, version, nil
		}
	}
	return "", "", p.missing(version)
}

// probe gives the version of the program at a path, which is empty if it does not run, and whether that release works.
func (p Program) probe(ctx context.Context, path string) (version string, fits bool) {
	out, err := exec.CommandContext(ctx, path, p.args...).CombinedOutput()
	found := regexp.MustCompile(cmp.Or(p.version, `(\S+)`)).FindStringSubmatch(string(out))
	if err != nil || found == nil {
		return "", false
	}
	version = found[1]
	inRange := versions.Compare(version, p.oldest) >= 0 && versions.Compare(version, p.newest) <= 0
	return version, inRange || !versions.Known(version)
}

// missing says how to install a program that is absent, or whose version does not fit.
func (p Program) missing(version string) error {
	installer, name := "sudo apt-get install ", p.apt
	if runtime.GOOS == "darwin" {
		installer, name = "brew install ", p.brew
	} else if _, err := exec.LookPath("sudo"); err != nil && os.Geteuid() == 0 { // as in most containers
		installer = "apt-get install "
	}
	why := blame.Needs(p.Name+" is not installed", shell.Line(installer+name))
	if why.Packages = []string{name}; version == "" {
		return why
	}
	wanted := p.oldest + " or later"
	if p.newest != "" {
		wanted = p.oldest + " to " + p.newest
	}
	why.Reason = fmt.Sprintf("%s is version %s, but must be %s%s", p.Name, version, wanted, p.note)
	// apt's package is for the system's python3, and mends nothing when that is the wrong release.
	if name == Python.apt {
		remedy := fmt.Sprintf("install Python %s, so that python%[1]s is on the PATH", p.newest)
		return &blame.Unavailable{Reason: why.Reason, Remedy: remedy}
	}
	return why
}

var adopting sync.Mutex

// adoptHomebrewJDK sets JAVA_HOME to one of Homebrew's JDKs, which are not on the PATH, if it can run more clients
// than the JDK on the PATH can. Through the variable, Maven and examples get the same one.
func adoptHomebrewJDK(ctx context.Context) error {
	adopting.Lock()
	defer adopting.Unlock()
	brew, _ := exec.LookPath("brew")
	if brew == "" || os.Getenv("JAVA_HOME") != "" {
		return nil
	}
	for _, p := range []Program{OldJDK, JDK} {
		if _, fits := p.probe(ctx, p.command); fits {
			return nil
		}
		for _, formula := range []string{"openjdk@17", "openjdk@21", "openjdk@25", "openjdk"} {
			home := filepath.Join(filepath.Dir(filepath.Dir(brew)), "opt", formula)
			if _, fits := p.probe(ctx, filepath.Join(home, "bin", "java")); fits {
				return os.Setenv("JAVA_HOME", home)
			}
		}
	}
	return nil
}
