package tools

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"verifydocs/testenv/internal/proc"
)

// Venv is a private Python environment.
type Venv string

// Python is the environment's interpreter.
func (v Venv) Python() string { return filepath.Join(string(v), "bin", "python") }

// Librdkafka is an environment variable that makes kcat and C programs on Linux load the
// wheel's librdkafka. Some distributions ship one that is too old to talk to Dekaf.
func (v Venv) Librdkafka() string { return "LD_LIBRARY_PATH=" + filepath.Join(string(v), "librdkafka") }

func (b Box) venvEntry(packages []string) entry {
	return entry{name: "python", inputs: append([]string{b.file("python/requirements.txt")}, packages...), proof: "bin/python"}
}

// HasVenv reports whether the environment with these further packages is in the cache.
func (b Box) HasVenv(packages ...string) bool { return b.venvEntry(packages).complete() }

// PySpark is the pinned packages that an example needs to import pyspark.
func (b Box) PySpark() []string { return strings.Fields(b.file("python/pyspark.txt")) }

// Venv returns an environment with our pinned packages and then the given ones, which win.
func (b Box) Venv(ctx context.Context, packages ...string) (Venv, error) {
	dir, err := b.venvEntry(packages).ensure(ctx, func(dir string) error {
		if err := Require(ctx, Python); err != nil {
			return err
		}
		what := strings.Join(append([]string{"confluent-kafka"}, packages...), ", ")
		return b.announce("downloading the Python packages "+what, func() error { return b.install(ctx, Venv(dir), packages) })
	})
	return Venv(dir), err
}

func (b Box) install(ctx context.Context, v Venv, packages []string) error {
	if _, err := proc.Run(ctx, "venv", Python.Command("-m", "venv", string(v))); err != nil {
		return err
	}
	for _, round := range [][]string{strings.Fields(b.file("python/requirements.txt")), packages} {
		if len(round) == 0 {
			continue
		}
		pip := exec.Command(v.Python(), append([]string{"-m", "pip", "install", "--quiet", "--no-input", "--disable-pip-version-check", "--"}, round...)...)
		pip.Dir = string(v)
		if _, err := proc.Run(ctx, "pip", pip); err != nil {
			return err
		}
	}
	libraries, _ := filepath.Glob(filepath.Join(string(v), "lib/python*/site-packages/confluent_kafka.libs/librdkafka*.so*"))
	if len(libraries) == 0 {
		return nil
	}
	links := filepath.Join(string(v), "librdkafka")
	return errors.Join(os.Mkdir(links, 0o755), os.Symlink(libraries[0], filepath.Join(links, "librdkafka.so.1")))
}
