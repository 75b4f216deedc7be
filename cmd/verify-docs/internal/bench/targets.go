package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"verifydocs/internal/model"
)

const floorDir = "cmd/verify-docs/internal/bench/floor"

var onKafka = []string{"--kafka", "local"}

func (b *bench) wholeGuide() (err error) {
	// The first pass fills the caches, if they are cold.
	var floor measured
	for range 2 {
		if floor, err = b.measure(floorDir, "--kafka", "local", "--jobs", "1"); err != nil {
			return err
		}
		if b.whole, err = b.measure(".", onKafka...); err != nil {
			return err
		}
	}
	b.row("Whole guide against the floor", "2 times or less", "%.1f times: %.0f s for %d scenarios, floor %.0f s",
		b.whole.seconds/floor.seconds, b.whole.seconds, len(b.whole.ran), floor.seconds)
	b.row("Peak memory, whole guide", "Under 4 GiB", "%.1f GiB", b.whole.gib)
	return nil
}

// sinceOneSentence rewords a sentence about librdkafka, and its quote.
func (b *bench) sinceOneSentence() error {
	repo, err := b.repository()
	if err != nil {
		return err
	}
	for _, name := range []string{
		"docs/guide/start-offsets.md", "features/start-offsets/assign-the-partition-directly.feature",
	} {
		text, err := os.ReadFile(filepath.Join(repo, name))
		if err != nil {
			return err
		}
		reworded := strings.ReplaceAll(string(text), "automatically even for", "by itself even for")
		if err := os.WriteFile(filepath.Join(repo, name), []byte(reworded), 0o600); err != nil {
			return err
		}
	}
	m, err := b.median(repo, append([]string{"--since", "HEAD"}, onKafka...)...)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(m.result.Startups, func(s model.Startup) bool { return strings.Contains(s.Name, "Kafka") })
	if i < 0 {
		return fmt.Errorf("the reworded sentence ran %d scenarios, and none on Kafka", len(m.ran))
	}
	start := m.result.Startups[i].Seconds
	b.row("`--since`, after one sentence about librdkafka changes", "The broker's start plus 2 s",
		"Plus %.1f s: %.1f s for %d scenarios, of which the start is %.1f s", m.seconds-start, m.seconds, len(m.ran), start)
	return nil
}

func (b *bench) check() error {
	for _, format := range []string{"Markdown", "HTML"} {
		seconds, err := b.goBenchmark("Check/"+format, "./cmd/verify-docs/internal/run", "5x")
		if err != nil {
			return err
		}
		b.row("`check` on ten times the pages, in "+format, "At most 11 times the time",
			"%.1f times: %.1f s for 1,000 pages, %.1f s for 10,000", seconds[1]/seconds[0], seconds[0], seconds[1])
	}
	return nil
}

// firstRun runs the whole guide with empty caches: ours, and those of pip, npm and Go.
func (b *bench) firstRun() error {
	cache, others := filepath.Join(b.scratch, "cache"), filepath.Join(b.scratch, "other-caches")
	cold := *b
	cold.env = []string{
		"VERIFY_DOCS_CACHE=" + cache, "PIP_CACHE_DIR=" + filepath.Join(others, "pip"),
		"npm_config_cache=" + filepath.Join(others, "npm"), "GOMODCACHE=" + filepath.Join(others, "go"),
		"GOCACHE=" + filepath.Join(others, "go-build"), "GOFLAGS=-modcacherw",
	}
	m, err := cold.measure(".", onKafka...)
	if err != nil {
		return err
	}
	b.row("First run, from an empty cache", "Reported",
		"%.0f s. It downloads %d MB of jars, %d MB of Python packages, %d MB of Go modules and %d MB from npm",
		m.seconds, megabytes(cache, "repositories"), megabytes(others, "pip"),
		megabytes(others, "go/cache/download"), megabytes(others, "npm"))
	return nil
}

// goBenchmark gives the seconds for one operation of a benchmark's small case and its large one.
func (b *bench) goBenchmark(name, pkg, benchtime string) (seconds []float64, err error) {
	out, err := exec.CommandContext(b.ctx, "go", "test", "-run", "^$", "-bench", "^Benchmark"+name+"$",
		"-benchtime", benchtime, pkg).CombinedOutput()
	for _, found := range regexp.MustCompile(`([\d.]+) ns/op`).FindAllSubmatch(out, -1) {
		nanoseconds, _ := strconv.ParseFloat(string(found[1]), 64)
		seconds = append(seconds, nanoseconds/1e9)
	}
	if err != nil || len(seconds) != 2 {
		return nil, fmt.Errorf("benchmark %s failed:\n%s", name, out)
	}
	return seconds, nil
}

func (b *bench) printSlowest() {
	fmt.Print("\n| Slowest scenarios | Running | Waiting for start-up |\n|---|---|---|\n")
	slowestFirst := func(a, b *model.Scenario) int { return cmp.Compare(b.Seconds, a.Seconds) }
	for _, s := range slices.SortedFunc(slices.Values(b.whole.ran), slowestFirst)[:8] {
		fmt.Printf("| %s | %.1f s | %.1f s |\n", identity(s), s.Seconds, s.StartupSeconds)
	}
}
