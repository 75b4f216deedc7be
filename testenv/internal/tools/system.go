package tools

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"

	"verifydocs/testenv/blame"
)

// Program is a program that the system must provide.
type Program struct {
	Name      string
	command   string
	args      []string // make it print its version, or fail when it is unusable
	version   *regexp.Regexp
	supported func(major, minor int) bool
	wanted    string
	apt, brew string
	settings  settings
	// find chooses among several that may be installed. Without it, there is only the one on the PATH.
	find func(context.Context, Program) (path, version string, err error)
}

var dotted = regexp.MustCompile(`(\d+)(?:\.(\d+))?(?:\.\d+)*`)

// The programs that scenarios can need, beside those of each language's file.
var (
	Maven = Program{Name: "Maven", command: "mvn", args: []string{"-B", "--version"},
		version:   regexp.MustCompile(`Apache Maven (\S+)`),
		supported: func(major, minor int) bool { return major > 3 || major == 3 && minor >= 6 },
		wanted:    "3.6 or later", apt: "maven", brew: "maven", settings: mavenSettings}
	Kcat = Program{Name: "kcat", command: "kcat", args: []string{"-V"},
		version:   regexp.MustCompile(`Version (\S+)`),
		supported: func(major, minor int) bool { return major > 1 || minor >= 7 },
		wanted:    "1.7 or later", apt: "kcat", brew: "kcat"}
	CC = Program{Name: "C compiler", command: "cc", args: []string{"-dumpversion"},
		version: regexp.MustCompile(`(\S+)`), apt: "gcc", brew: "gcc"}
	CXX = Program{Name: "C++ compiler", command: "c++", args: []string{"-dumpversion"},
		version: regexp.MustCompile(`(\S+)`), apt: "g++", brew: "gcc"}
	PkgConfig = Program{Name: "pkg-config", command: "pkg-config", args: []string{"--version"},
		version: regexp.MustCompile(`(\S+)`), apt: "pkg-config", brew: "pkgconf"}
	Headers = Program{Name: "librdkafka headers", command: "pkg-config", args: []string{"--modversion", "rdkafka"},
		version: regexp.MustCompile(`(\S+)`), apt: "librdkafka-dev", brew: "librdkafka"}
	Bash = Program{Name: "bash", command: "bash", args: []string{"--version"},
		version: regexp.MustCompile(`version ([\d.]+)`), apt: "bash", brew: "bash"}
)

// Command is the program, with the user's settings for it and none of their other secrets.
func (p Program) Command(args ...string) *exec.Cmd { return p.settings.command(p.path(), args...) }

// path is where the program is. Java comes from JAVA_HOME when that is set.
func (p Program) path() string {
	if home := os.Getenv("JAVA_HOME"); home != "" && p.command == "java" {
		return filepath.Join(home, "bin", "java")
	}
	return p.command
}

// Check returns the installed version, or a *blame.Unavailable.
func (p Program) Check(ctx context.Context) (string, error) {
	if p.find != nil {
		_, version, err := p.find(ctx, p)
		return version, err
	}
	return p.checkAt(ctx, p.path())
}

func (p Program) checkAt(ctx context.Context, path string) (string, error) {
	out, err := exec.CommandContext(ctx, path, p.args...).CombinedOutput()
	found := p.version.FindSubmatch(out)
	if err != nil || found == nil {
		return "", p.missing(p.Name + " is not installed")
	}
	version := string(found[1])
	if parts := dotted.FindStringSubmatch(version); parts != nil && p.supported != nil {
		major, _ := strconv.Atoi(parts[1])
		minor, _ := strconv.Atoi(parts[2])
		if !p.supported(major, minor) {
			return "", p.missing(fmt.Sprintf("%s is version %s, but must be %s", p.Name, version, p.wanted))
		}
	}
	return version, nil
}

func (p Program) missing(reason string) *blame.Unavailable {
	installer, name := "sudo apt-get install ", p.apt
	if runtime.GOOS == "darwin" {
		installer, name = "brew install ", p.brew
	}
	return &blame.Unavailable{Reason: reason, Remedy: installer + name, Packages: strings.Fields(name)}
}

// Require returns the first program's *blame.Unavailable, if any is missing.
func Require(ctx context.Context, programs ...Program) error {
	for _, p := range programs {
		if _, err := p.Check(ctx); err != nil {
			return err
		}
	}
	return nil
}

// Missing goes once doctor uses blame.Unavailable.
type Missing = blame.Unavailable
