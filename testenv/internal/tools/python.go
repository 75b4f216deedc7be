package tools

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"verifydocs/internal/blame"
	"verifydocs/testenv/internal/proc"
)

// Venv is a private Python environment.
type Venv string

// Python is the environment's interpreter.
func (v Venv) Python() string { return filepath.Join(string(v), "bin", "python") }

// Probe runs Python code and returns its output. It passes on no secrets, since a package can run code as Python starts.
func (v Venv) Probe(ctx context.Context, code string) (string, error) {
	cmd := exec.Command(v.Python(), "-c", code)
	cmd.Dir, cmd.Env = string(v), proc.Environ("HOME="+string(v))
	return proc.RunSupervised(ctx, "python", cmd)
}

// Librdkafka is an environment variable that makes kcat and C programs on Linux load the
// wheel's librdkafka. Some distributions ship one that is too old to talk to Dekaf.
func (v Venv) Librdkafka() string {
	return proc.Before("LD_LIBRARY_PATH", filepath.Join(string(v), "librdkafka"))
}

func (b Box) venvEntry(packages []string) entry {
	return entry{name: "python", inputs: append([]string{b.basePins(platform)}, packages...), mustExist: "bin/python"}
}

// HasVenv reports whether the environment with these further packages is in the cache.
func (b Box) HasVenv(packages ...string) bool { return b.venvEntry(packages).complete() }

// PySpark is the pinned packages that an example needs to import pyspark.
func (b Box) PySpark() []string { return b.Pins("pyspark.txt") }

// Pins lists the packages in a file of drivers/python. It lists none for an empty name.
func (b Box) Pins(name string) []string {
	if name == "" {
		return nil
	}
	return strings.Fields(b.file("python/" + name))
}

// Venv returns an environment with our pinned packages and the given ones, which win.
// Ours are installed once, in a base that every other environment has on its path.
func (b Box) Venv(ctx context.Context, packages ...string) (Venv, error) {
	var base Venv
	what, wanted := "confluent-kafka", strings.Fields(b.basePins(platform))
	if len(packages) > 0 {
		var err error
		if base, err = b.Venv(ctx); err != nil {
			return "", err
		}
		what, wanted = strings.Join(packages, ", "), packages
	}
	dir, err := b.install(ctx, b.venvEntry(packages), "downloading the Python packages "+what, func(dir string) error {
		if err := Venv(dir).create(ctx, base); err != nil {
			return err
		}
		if err := runPip(ctx, b.pip(Venv(dir), wanted)); err != nil {
			return b.explainPip(err)
		}
		return Venv(dir).linkLibrdkafka()
	}, Python)
	return Venv(dir), err
}

// find lists the environment's files that match a pattern under its site-packages.
func (v Venv) find(pattern string) []string {
	return glob(string(v), path.Join("lib/python*/site-packages", pattern))
}

// create makes an empty environment. One with a base has its interpreter, and borrows its packages, pip too.
func (v Venv) create(ctx context.Context, base Venv) error {
	if base == "" {
		python, _, err := Python.find(ctx)
		if err != nil {
			return err
		}
		return run(ctx, "venv", pipSettings.command(python, "-m", "venv", string(v)))
	}
	err := run(ctx, "venv", exec.Command(base.Python(), "-m", "venv", "--without-pip", string(v)))
	borrowed := strings.Join(base.sites(), "\n")
	for _, site := range v.find("") {
		err = errors.Join(err, os.WriteFile(filepath.Join(site, "base.pth"), []byte(borrowed), 0o644))
	}
	return err
}

// sites lists the environment's site-packages, and then those that it borrows.
func (v Venv) sites() []string {
	sites := v.find("")
	for _, file := range v.find("base.pth") {
		borrowed, _ := os.ReadFile(file)
		sites = append(sites, strings.Split(string(borrowed), "\n")...)
	}
	return sites
}

// usesKeyring matches the setting with which pip asks a keyring for the index's password.
var usesKeyring = regexp.MustCompile(`(?im)^(?:PIP_)?keyring.provider\s*[=:]\s*(?:import|subprocess)`)

// pip is the command that installs packages in an environment.
func (b Box) pip(v Venv, packages []string, flags ...string) *exec.Cmd {
	pip := exec.Command(v.Python(), "-m", "pip", "install", "--quiet", "--no-input", "--disable-pip-version-check",
		"--prefer-binary", b.wheelsOnly())
	pip.Args, pip.Dir = slices.Concat(pip.Args, flags, []string{"--"}, packages), string(v)
	return pip
}

// runPip may build a package from source, and so run that package's code.
func runPip(ctx context.Context, pip *exec.Cmd) error {
	text := pipSettings.text()
	if usesKeyring.MatchString(text) { // A keyring cannot be moved to another home.
		pip.Env = append(pip.Env, userVariables(homes, names(`DBUS_SESSION_BUS_ADDRESS`))...)
	}
	return pipSettings.build(ctx, "pip", pip, func(home string) error {
		netrc := filepath.Join(home, ".netrc")
		pip.Env = append(pip.Env, "NETRC="+netrc)
		return os.WriteFile(netrc, []byte(netrcFor(text)), 0o600)
	})
}

// linkLibrdkafka links librdkafka.so.1 to the library in confluent-kafka's wheel, in this environment or in a base.
func (v Venv) linkLibrdkafka() error {
	var libraries []string
	for _, site := range v.sites() {
		libraries = append(libraries, glob(site, "confluent_kafka.libs/librdkafka*.so*")...)
	}
	if len(libraries) == 0 {
		return nil
	}
	links := filepath.Join(string(v), "librdkafka")
	return errors.Join(os.Mkdir(links, 0o755), os.Symlink(libraries[0], filepath.Join(links, "librdkafka.so.1")))
}

// intelMacCryptography is the last release of cryptography that has a wheel for an Intel Mac.
const intelMacCryptography = "48.0.1"

// basePins is the text of requirements.txt as it is installed on a platform, such as darwin/amd64.
func (b Box) basePins(platform string) string {
	pins := b.file("python/requirements.txt")
	if platform == "darwin/amd64" {
		return repin(pins, "cryptography", intelMacCryptography)
	}
	return pins
}

const platform = runtime.GOOS + "/" + runtime.GOARCH

// wheelsOnly keeps pip from compiling any release of a package that we pin. That would take minutes and a compiler,
// and link confluent-kafka to whatever librdkafka the system has. Other packages, like pyspark, may have no wheel.
func (b Box) wheelsOnly() string {
	names := regexp.MustCompile(`==\S+`).ReplaceAllString(b.basePins(platform), "")
	return "--only-binary=" + strings.Join(strings.Fields(names), ",")
}

var noSuchWheel = regexp.MustCompile(`satisfies the requirement ([\w.-]+)(==\S+) .*from versions: \d`)

// explainPip gives a *blame.Unavailable in place of pip's complaint, when that is about a wheel that we insisted on.
func (b Box) explainPip(err error) error {
	found := noSuchWheel.FindStringSubmatch(err.Error())
	if found == nil || !strings.Contains("\n"+b.basePins(platform), "\n"+found[1]+"==") {
		return err
	}
	return &blame.Unavailable{
		Reason: fmt.Sprintf("%s%s has no wheel for this Python on %s, and is never built from source",
			found[1], found[2], platform),
		Remedy: "use a release, a system or a python3 for which it has one",
	}
}
