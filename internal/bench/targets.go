package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"verifydocs/docs"
	"verifydocs/features"
	"verifydocs/internal/claims"
	"verifydocs/internal/results"
	"verifydocs/internal/run"
	"verifydocs/testenv"
)

var onKafka = []string{"--kafka", "local"}

func (b *bench) wholeGuide() (whole measured, err error) {
	// The first pass fills the caches, if they are cold.
	var floor measured
	for range 2 {
		if floor, err = b.measure("internal/bench/floor", "--kafka", "local", "--jobs", "1"); err != nil {
			return whole, err
		}
	}
	if whole, err = b.measure(".", onKafka...); err != nil {
		return whole, err
	}
	b.row("Whole guide against the floor", "2 times or less", "%.1f times: %.0f s for %d scenarios, floor %.0f s",
		whole.seconds/floor.seconds, whole.seconds, len(whole.ran), floor.seconds)
	b.row("Peak memory, whole guide", "Under 6 GiB", "%.1f GiB", whole.gib)
	return whole, nil
}

// isolated runs evenly spaced scenarios with --isolate, and requires the results of the normal run.
func (b *bench) isolated(whole measured) error {
	n := min(cmp.Or(b.sample, len(whole.ran)), len(whole.ran))
	args, normal := append([]string{"--isolate"}, onKafka...), map[string]results.Scenario{}
	for i := range n {
		s := whole.ran[i*len(whole.ran)/n]
		args, normal[place(s)] = append(args, place(s)), s
	}
	alone, err := b.measure(".", args...)
	if err != nil {
		return err
	}
	for _, s := range alone.ran {
		if other := normal[place(s)]; s.Status != other.Status || s.Broker != other.Broker || !slices.Equal(s.Clients, other.Clients) {
			return fmt.Errorf("%s differs with --isolate", place(s))
		}
	}
	estimate := alone.seconds / float64(n) * float64(len(whole.ran))
	b.row("Whole guide against `--isolate`", "Reported; expect 10 times faster", "%.0f times faster: %.0f s for %d scenarios, so about %.0f s for all; same results",
		estimate/whole.seconds, alone.seconds, n, estimate)
	return nil
}

// sixSteps runs the six DStream scenarios twice on one environment, and times the second pass.
func (b *bench) sixSteps(measured) error {
	suite := run.Load(claims.Source{FS: docs.FS, Dir: "docs", Embedded: true}, claims.Source{FS: features.FS, Dir: "features", Embedded: true})
	six := slices.DeleteFunc(suite.Scenarios(), func(s *claims.Scenario) bool { return !regexp.MustCompile(`^Step \d on DStream$`).MatchString(s.Name) })
	if len(six) != 6 {
		return fmt.Errorf("found %d of the six DStream steps", len(six))
	}
	runner := run.NewRunner(run.Options{Env: testenv.Options{Kafka: "local"}})
	defer runner.Close(b.ctx)
	runner.Run(b.ctx, suite, six)
	result := runner.Run(b.ctx, suite, six)
	if result.ExitCode(false) != results.ExitOK {
		return errors.New("the six DStream steps did not pass")
	}
	b.row("The six reset steps on DStreams, with JVMs already up", "Under 10 s", "%.1f s", result.Seconds)
	return nil
}

func (b *bench) oneScenario(whole measured) error {
	var figures []string
	for _, client := range []string{"franz-go", "librdkafka"} {
		i := slices.IndexFunc(whole.ran, func(s results.Scenario) bool { return s.Name == "Step 2 on "+client })
		if i < 0 {
			return fmt.Errorf("the guide has no step 2 on %s", client)
		}
		seconds, err := b.median(".", "--kafka", "embedded", place(whole.ran[i]))
		if err != nil {
			return err
		}
		figures = append(figures, fmt.Sprintf("%.2f s on %s", seconds, client))
	}
	b.row("One scenario on the embedded broker, whole command", "Under 1 s", "%s", strings.Join(figures, ", "))
	return nil
}

// since commits a copy of the guide, and changes only a page that no feature links to.
func (b *bench) since(measured) error {
	repo := filepath.Join(b.scratch, "repo")
	if err := errors.Join(os.CopyFS(filepath.Join(repo, "docs"), docs.FS), os.CopyFS(filepath.Join(repo, "features"), features.FS)); err != nil {
		return err
	}
	git := exec.CommandContext(b.ctx, "sh", "-ec", `git init -q; git add .
		git -c user.name=bench -c user.email=bench@example.invalid -c commit.gpgsign=false commit -qm guide; echo '# New' > docs/new.md`)
	git.Dir = repo
	if out, err := git.CombinedOutput(); err != nil {
		return fmt.Errorf("git: %w\n%s", err, out)
	}
	seconds, err := b.median(repo, "--since", "HEAD")
	b.row("`--since` on a change that affects no claim", "Under 1 s", "%.2f s", seconds)
	return err
}

// tenfold runs the scenarios that use only franz-go and librdkafka, from one copy of the features and from ten.
func (b *bench) tenfold(whole measured) error {
	light := slices.DeleteFunc(slices.Clone(whole.ran), func(s results.Scenario) bool {
		return len(s.Clients) == 0 || slices.ContainsFunc(s.Clients, func(c string) bool {
			return !strings.HasPrefix(c, "franz-go ") && !strings.HasPrefix(c, "librdkafka ")
		})
	})
	var runs [2]measured
	for i, copies := range []int{1, 10} {
		root := filepath.Join(b.scratch, fmt.Sprint("times", copies))
		args := append([]string{"--features", root}, onKafka...)
		for n := range copies {
			dir := filepath.Join(root, strconv.Itoa(n))
			if err := os.CopyFS(filepath.Join(dir, "features"), features.FS); err != nil {
				return err
			}
			for _, s := range light {
				args = append(args, filepath.Join(dir, place(s)))
			}
		}
		var err error
		if runs[i], err = b.measure(".", args...); err != nil {
			return err
		}
	}
	b.row("Ten times the scenarios, on franz-go and librdkafka", "At most 11 times the time, memory about flat", "%.1f times: %.0f s and %.2f GiB for %d, %.0f s and %.2f GiB for %d",
		runs[1].seconds/runs[0].seconds, runs[0].seconds, runs[0].gib, len(runs[0].ran), runs[1].seconds, runs[1].gib, len(runs[1].ran))
	return nil
}

func (b *bench) goBenchmarks(measured) error {
	fetch, err := b.goBenchmark("Fetch", "./testenv/internal/dekaf")
	if err != nil {
		return err
	}
	b.row("A Dekaf fetch in a journal of a million documents", "About the cost of one in a thousand", "%.2f ms against %.2f ms", fetch[1]*1e3, fetch[0]*1e3)
	load, err := b.goBenchmark("Check", "./internal/run")
	if err != nil {
		return err
	}
	b.row("`check` on 1,000 pages with 5,000 claims", "Under 2 s, and linear", "%.2f s, and %.1f s at ten times that", load[0], load[1])
	return nil
}

// goBenchmark gives the seconds for one operation of a benchmark's small case and its large one.
func (b *bench) goBenchmark(name, pkg string) (seconds []float64, err error) {
	out, err := exec.CommandContext(b.ctx, "go", "test", "-run", "^$", "-bench", "^Benchmark"+name+"$", pkg).CombinedOutput()
	for _, found := range regexp.MustCompile(`([\d.]+) ns/op`).FindAllSubmatch(out, -1) {
		nanoseconds, _ := strconv.ParseFloat(string(found[1]), 64)
		seconds = append(seconds, nanoseconds/1e9)
	}
	if err != nil || len(seconds) != 2 {
		return nil, fmt.Errorf("benchmark %s failed:\n%s", name, out)
	}
	return seconds, nil
}

func printSlowest(whole measured) {
	fmt.Print("\n| Slowest scenarios | Running | Waiting for start-up |\n|---|---|---|\n")
	for _, s := range slices.SortedFunc(slices.Values(whole.ran), func(a, b results.Scenario) int { return cmp.Compare(b.Seconds, a.Seconds) })[:8] {
		fmt.Printf("| %s: %s | %.1f s | %.1f s |\n", place(s), s.Name, s.Seconds, s.StartupSeconds)
	}
}
