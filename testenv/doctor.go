package testenv

import (
	"context"
	"slices"
	"sync"

	"verifydocs/internal/blame"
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
	// Optional says that a run can do without it, since it has a substitute or is fetched on first use.
	Optional bool
}

// Examine looks at the system's programs and at the cache. It starts and installs nothing.
func (e *Env) Examine(ctx context.Context) []Finding {
	findings := make([]Finding, len(tools.Programs)+1)
	var looking sync.WaitGroup
	look := func(i int, f Finding, check func(context.Context) (version string, err error)) {
		looking.Go(func() {
			var err error
			if f.State, err = check(ctx); err != nil {
				missing := blame.AsUnavailable(err)
				f.State, f.Remedy, f.Packages = missing.Reason, missing.Remedy, missing.Packages
			}
			findings[i] = f
		})
	}
	for i, p := range tools.Programs {
		look(i, Finding{Name: p.Name, UsedFor: p.UsedFor}, p.Check)
	}
	look(len(tools.Programs), Finding{Name: "Docker", UsedFor: "--kafka container", Optional: true}, broker.Docker)
	looking.Wait()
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
