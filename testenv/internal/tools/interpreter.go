package tools

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"strings"

	"verifydocs/testenv/blame"

	"verifydocs/testenv/internal/proc"
)

// The releases of Python 3 for which every pin has a wheel.
const oldestPython, newestPython = 11, 14

// Python is the interpreter that private environments are made from.
var Python = Program{Name: "Python with venv", command: "python3",
	args:      []string{"-c", "import ensurepip, sys; print(sys.version)"},
	version:   regexp.MustCompile(`^(\S+)`),
	supported: func(major, minor int) bool { return major == 3 && minor >= oldestPython && minor <= newestPython },
	wanted:    fmt.Sprintf("3.%d to 3.%d, which our packages have wheels for", oldestPython, newestPython),
	apt:       "python3-venv", brew: fmt.Sprint("python@3.", newestPython), find: findPython}

// findPython takes python3 if it fits, and otherwise the newest python3.N that does.
func findPython(ctx context.Context, p Program) (path, version string, err error) {
	if version, err = p.checkAt(ctx, p.command); err == nil {
		return p.command, version, nil
	}
	for minor := newestPython; minor >= oldestPython; minor-- {
		path = fmt.Sprint("python3.", minor)
		if version, err := p.checkAt(ctx, path); err == nil {
			return path, version, nil
		}
	}
	// apt's package is for the system's python3, and mends nothing when that is the wrong release.
	missing, _ := errors.AsType[*blame.Unavailable](err)
	if strings.HasSuffix(missing.Reason, p.wanted) && runtime.GOOS != "darwin" {
		missing.Packages = nil
		missing.Remedy = fmt.Sprintf("install Python 3.%d, so that python3.%[1]d is on the PATH", newestPython)
	}
	return "", "", missing
}

// newVenv makes an environment that holds only pip.
func newVenv(ctx context.Context, dir string) error {
	python, _, err := findPython(ctx, Python)
	if err == nil {
		_, err = proc.Run(ctx, "venv", pipSettings.command(python, "-m", "venv", dir))
	}
	return err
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
