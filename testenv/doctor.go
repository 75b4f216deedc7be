package testenv

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"verifydocs/testenv/internal/broker"
	"verifydocs/testenv/internal/tools"
)

// Finding is the state of one thing that scenarios can need.
type Finding struct {
	Name, UsedFor string
	// State is its version, or what is wrong with it.
	State string
	// Remedy is set when it is missing. Packages are the system packages that would add it.
	Remedy   string
	Packages []string
	// Optional things have a substitute, or are fetched on first use.
	Optional bool
}

// Examine looks at the system's programs and at the cache. It starts and installs nothing.
func (e *Env) Examine(ctx context.Context) []Finding {
	checks := []struct {
		name, usedFor string
		check         func(context.Context) (string, error)
	}{
		{tools.JDK.Name, "Kafka, Java, Spark, Flink", tools.JDK.Check},
		{tools.OldJDK.Name, "Spark 3.5", tools.OldJDK.Check},
		{tools.Maven.Name, "fetching jars", tools.Maven.Check},
		{tools.Python.Name, "librdkafka, kcat, examples", tools.Python.Check},
		{tools.Kcat.Name, "kcat", tools.Kcat.Check},
		{tools.Bash.Name, "shell examples", tools.Bash.Check},
		{tools.CC.Name, "C examples", tools.CC.Check},
		{tools.CXX.Name, "C++ examples", tools.CXX.Check},
		{tools.PkgConfig.Name, "C and C++ examples", tools.PkgConfig.Check},
		{tools.Headers.Name, "C and C++ examples", tools.Headers.Check},
		{"Docker", "--kafka container", broker.Docker},
	}
	findings := make([]Finding, len(checks))
	var looking errgroup.Group
	for i, c := range checks {
		looking.Go(func() error {
			version, err := c.check(ctx)
			findings[i] = Finding{Name: c.name, UsedFor: c.usedFor, State: version, Optional: c.name == "Docker"}
			if missing, ok := errors.AsType[*tools.Missing](err); ok {
				findings[i].State, findings[i].Remedy, findings[i].Packages = missing.Reason, missing.Remedy, missing.Packages
			}
			return nil
		})
	}
	_ = looking.Wait()
	cached := func(name, usedFor string, present bool) {
		state := map[bool]string{true: "in the cache", false: "fetched on first use"}[present]
		findings = append(findings, Finding{Name: name, UsedFor: usedFor, State: state, Optional: true})
	}
	for _, app := range []tools.JavaApp{broker.App, javaApp, spark3App, spark4App, flinkApp} {
		cached(app.Name+" jars", app.Name, e.box.HasJars(app))
	}
	cached("confluent-kafka", "librdkafka, kcat, examples", e.box.HasVenv())
	cached("pyspark", "PySpark examples", e.box.HasVenv(e.box.PySpark()...))
	return findings
}

// CacheDir is where jars and Python packages are kept.
func CacheDir() (string, error) { return tools.CacheDir() }
