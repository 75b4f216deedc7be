package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"verifydocs/cmd/verify-docs/internal/bench/harness"
	"verifydocs/internal/model"
)

// wholeGuide runs the guide, unless an earlier measure has. With cold caches it is slower, and takes more memory.
func (b *bench) wholeGuide() (err error) {
	if b.whole.Result == nil {
		b.whole, err = b.measure(".", onKafka)
	}
	return err
}

func (b *bench) memory() error {
	if err := b.wholeGuide(); err != nil {
		return err
	}
	b.row("Peak memory, on today's whole guide", "Under 4 GiB", "%.1f GiB, in %.0f s for %d scenarios",
		b.whole.GiB, b.whole.Seconds, len(b.whole.Due()))
	return nil
}

// firstRun runs the whole guide with empty caches: ours, and those of pip, npm and Go.
func (b *bench) firstRun() error {
	cold, cache := *b, func(name string) string { return filepath.Join(b.Scratch, "caches", name) }
	cold.Env = []string{
		"VERIFY_DOCS_CACHE=" + cache("ours"), "PIP_CACHE_DIR=" + cache("pip"), "npm_config_cache=" + cache("npm"),
		"GOMODCACHE=" + cache("go"), "GOCACHE=" + cache("go-build"), "GOFLAGS=-modcacherw",
	}
	m, err := cold.measure(".", onKafka)
	if err != nil {
		return err
	}
	b.row("First run, from an empty cache", "Reported",
		"%.0f s. It downloads %d MB of jars, %d MB of Python packages, %d MB of Go modules and %d MB from npm",
		m.Seconds, megabytes(cache("ours/repositories")), megabytes(cache("pip")),
		megabytes(cache("go/cache/download")), megabytes(cache("npm")))
	return nil
}

// megabytes adds up the files under a directory. One that was never made has none.
func megabytes(dir string) (total int64) {
	_ = filepath.Walk(dir, func(_ string, info os.FileInfo, err error) error {
		if err == nil && info.Mode().IsRegular() {
			total += info.Size()
		}
		return nil
	})
	return total / 1e6
}

// isolated runs some evenly spaced scenarios with --isolate, and requires the results of the normal run.
func (b *bench) isolated() error {
	if err := b.wholeGuide(); err != nil {
		return err
	}
	all, args, normal := b.whole.Due(), []string{"--isolate", onKafka}, map[string]*model.Scenario{}
	n := min(cmp.Or(*sample, len(all)), len(all))
	for i := range n {
		s := all[i*len(all)/n]
		args, normal[identity(s)] = append(args, harness.Place(s)), s
	}
	alone, err := b.measure(".", args...)
	if err != nil {
		return err
	}
	for _, s := range alone.Due() {
		other, sampled := normal[identity(s)]
		if sampled && (s.Status != other.Status || s.Broker != other.Broker || !slices.Equal(s.Clients, other.Clients)) {
			return fmt.Errorf("%s differs with --isolate", identity(s))
		}
	}
	estimate := alone.Seconds / float64(len(alone.Due())) * float64(len(all))
	b.row("Whole guide against `--isolate`", "Reported; expect 10 times faster",
		"%.0f times faster: %.0f s for %d scenarios, so about %.0f s for all; same results",
		estimate/b.whole.Seconds, alone.Seconds, len(alone.Due()), estimate)
	return nil
}
