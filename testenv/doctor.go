package testenv

import (
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"verifydocs/testenv/blame"
	"verifydocs/testenv/internal/broker"
	"verifydocs/testenv/internal/client"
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
		{tools.Go.Name, "Go examples", tools.Go.Check},
		{tools.Node.Name, "KafkaJS, JavaScript examples", tools.Node.Check},
		{tools.Npm.Name, "fetching npm packages", tools.Npm.Check},
		{"Docker", "--kafka container", broker.Docker},
	}
	findings := make([]Finding, len(checks))
	var looking errgroup.Group
	for i, c := range checks {
		looking.Go(func() error {
			version, err := c.check(ctx)
			findings[i] = Finding{Name: c.name, UsedFor: c.usedFor, State: version, Optional: c.name == "Docker"}
			if missing, ok := errors.AsType[*blame.Unavailable](err); ok {
				f := &findings[i]
				f.State, f.Remedy, f.Packages = missing.Reason, missing.Remedy, missing.Packages
			}
			return nil
		})
	}
	_ = looking.Wait()
	cached := func(name, usedFor string, present bool) {
		state := map[bool]string{true: "in the cache", false: "fetched on first use"}[present]
		findings = append(findings, Finding{Name: name, UsedFor: usedFor, State: state, Optional: true})
	}
	cached(broker.App.Name+" jars", broker.App.Name, e.host.HasJars(broker.App))
	for _, c := range Clients() {
		same := func(f Finding) bool { return f.Name == c.Download.Name }
		if i := slices.IndexFunc(findings, same); i >= 0 {
			findings[i].UsedFor += ", " + c.Word
		} else if c.Download.Cached != nil {
			cached(c.Download.Name, c.Word, c.Download.Cached(e.host))
		}
	}
	cached("pyspark", "PySpark examples", e.host.HasVenv(e.host.PySpark()...))
	return findings
}

// SurveyCache measures the cache, and the part of it that no pin and no run uses.
func (e *Env) SurveyCache(ctx context.Context) (tools.Survey, error) {
	return e.host.Survey(ctx, pinnedApps())
}

// PruneCache removes what no pin and no run uses, and gives the cache's measures from before that.
func (e *Env) PruneCache(ctx context.Context) (tools.Survey, error) {
	return e.host.Prune(ctx, pinnedApps())
}

func pinnedApps() []tools.JavaApp { return append(client.JavaApps(), broker.App) }
