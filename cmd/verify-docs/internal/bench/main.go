// Command bench measures verify-docs against its speed and memory targets, and prints
// the table of docs/performance.md. It runs from the checkout, through `make bench`.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"verifydocs/cmd/verify-docs/internal/bench/harness"
	"verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/docs"
	"verifydocs/features"
	"verifydocs/internal/claims"
	"verifydocs/internal/model"
	"verifydocs/internal/source"
	"verifydocs/testenv"
)

const (
	floorDir = "cmd/verify-docs/internal/bench/floor"
	onKafka  = "--kafka=local"
)

var (
	sample       = flag.Int("sample", 20, "how many scenarios to run with --isolate; 0 for all")
	onlyDiagnose = flag.Bool("diagnose", false, "measure only diagnose")
)

// bench is one set of measurements.
type bench struct {
	harness.Harness
	whole harness.Run
	rows  []string
}

func main() {
	harness.Main("bench", func(h harness.Harness) error {
		b := &bench{Harness: h}
		measures := []func() error{
			b.wholeGuide, b.sinceOneSentence, b.check, b.firstRun,
			b.isolated, b.sixSteps, b.oneScenario, b.sinceNothing, b.tenfold, b.fetch, b.diagnose,
		}
		if *onlyDiagnose {
			return b.diagnose() // each row is logged as it is measured
		}
		for _, measure := range measures {
			if err := measure(); err != nil {
				return err
			}
		}
		fmt.Printf("| On %d cores | Target | Measured |\n|---|---|---|\n%s", runtime.NumCPU(), strings.Join(b.rows, ""))
		fmt.Print("\n| Slowest scenarios | Running | Waiting for start-up |\n|---|---|---|\n")
		slowestFirst := func(a, b *model.Scenario) int { return cmp.Compare(b.Seconds, a.Seconds) }
		for _, s := range slices.SortedFunc(slices.Values(b.whole.Due()), slowestFirst)[:8] {
			fmt.Printf("| %s | %.1f s | %.1f s |\n", identity(s), s.Seconds, s.StartupSeconds)
		}
		return nil
	})
}

func (b *bench) row(what, target, format string, args ...any) {
	figures := fmt.Sprintf(format, args...)
	b.rows = append(b.rows, fmt.Sprintf("| %s | %s | %s |\n", what, target, figures))
	log.Printf("%s: %s", what, figures)
}

// identity names a scenario. Its place is not enough, since one line may run for several items or releases.
func identity(s *model.Scenario) string { return harness.Place(s) + ": " + s.Name }

// measure runs the binary in dir, which must exit 0.
func (b bench) measure(dir string, args ...string) (m harness.Run, err error) {
	b.Dir = dir
	if m, err = b.Results(args...); err == nil && m.Code != model.ExitOK {
		err = fmt.Errorf("%s exits %d\n%s", b.Binary, m.Code, m.Output)
	}
	return m, err
}

// median is the middle one of five runs, for commands that are too short to trust one.
func (b *bench) median(dir string, args ...string) (m harness.Run, err error) {
	runs := make([]harness.Run, 5)
	for i := range runs {
		if runs[i], err = b.measure(dir, args...); err != nil {
			return m, err
		}
	}
	slices.SortFunc(runs, func(a, b harness.Run) int { return cmp.Compare(a.Seconds, b.Seconds) })
	return runs[2], nil
}

func (b *bench) wholeGuide() (err error) {
	var floor harness.Run
	for range 2 { // the first pass fills the caches, if they are cold
		if floor, err = b.measure(floorDir, onKafka, "--jobs", "1"); err != nil {
			return err
		}
		if b.whole, err = b.measure(".", onKafka); err != nil {
			return err
		}
	}
	b.row("Whole guide against the floor", "2 times or less", "%.1f times: %.0f s for %d scenarios, floor %.0f s",
		b.whole.Seconds/floor.Seconds, b.whole.Seconds, len(b.whole.Due()), floor.Seconds)
	b.row("Peak memory, whole guide", "Under 4 GiB", "%.1f GiB", b.whole.GiB)
	return nil
}

// since commits a copy of the guide, edits or creates some of its files, and times --since there.
func (b *bench) since(edit func(text string) string, files []string, args ...string) (m harness.Run, err error) {
	dir, err := os.MkdirTemp(b.Scratch, "repository")
	if err != nil {
		return m, err
	}
	err = errors.Join(os.CopyFS(dir+"/docs", docs.FS), os.CopyFS(dir+"/features", features.FS))
	git := exec.CommandContext(b.Context, "sh", "-ec", `git init -q; git add .
		git -c user.name=bench -c user.email=bench@example.invalid -c commit.gpgsign=false commit -qm guide`)
	git.Dir = dir
	if out, err := git.CombinedOutput(); err != nil {
		return m, fmt.Errorf("git: %w\n%s", err, out)
	}
	for _, name := range files {
		text, _ := os.ReadFile(filepath.Join(dir, name))
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), []byte(edit(string(text))), 0o600))
	}
	if err != nil {
		return m, err
	}
	return b.median(dir, append(args, "--since", "HEAD")...)
}

// sinceOneSentence rewords a sentence about librdkafka, and its quote.
func (b *bench) sinceOneSentence() error {
	files := []string{"docs/guide/start-offsets.md", "features/start-offsets/assign-the-partition-directly.feature"}
	m, err := b.since(strings.NewReplacer("automatically even for", "by itself even for").Replace, files, onKafka)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(m.Result.Startups, func(s model.Startup) bool { return s.Name == "Kafka" })
	if i < 0 {
		return fmt.Errorf("the reworded sentence ran %d scenarios, and none on Kafka", len(m.Due()))
	}
	start := m.Result.Startups[i].Seconds
	b.row("`--since`, after one sentence about librdkafka changes", "The broker's start plus 2 s",
		"Plus %.1f s: %.1f s for %d scenarios, of which the start is %.1f s",
		m.Seconds-start, m.Seconds, len(m.Due()), start)
	return nil
}

// sinceNothing adds only a page that no feature links to.
func (b *bench) sinceNothing() error {
	m, err := b.since(func(string) string { return "# New\n" }, []string{"docs/new.md"})
	b.row("`--since` on a change that affects no claim", "Under 1 s", "%.2f s", m.Seconds)
	return err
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

// sixSteps runs the six steps on DStreams twice on one environment, and times the second pass.
func (b *bench) sixSteps() error {
	runner := run.NewRunner(run.Options{Env: testenv.Options{Kafka: "local"}})
	defer runner.Close(b.Context)
	var result *model.Result
	for range 2 {
		suite := run.Load(source.Tree{FS: docs.FS, Dir: "docs", Embedded: true},
			source.Tree{FS: features.FS, Dir: "features", Embedded: true})
		six := slices.DeleteFunc(suite.Bindings(), func(s *claims.Binding) bool {
			return s.Anchor.Section != "six-steps-on-one-topic" || !slices.Contains(s.Cells, "Spark DStreams")
		})
		if len(six) == 0 {
			return errors.New("the guide has no six steps on DStream")
		}
		// The scenarios after the first are about single steps.
		if result = runner.Run(b.Context, suite, six[:1]); result.ExitCode(false) != model.ExitOK {
			return errors.New("the six DStream steps did not pass")
		}
	}
	b.row("The six reset steps on DStreams, with JVMs already up", "Under 10 s", "%.1f s", result.Seconds)
	return nil
}

// oneScenario runs the floor's scenario for a client.
func (b *bench) oneScenario() error {
	var figures []string
	for _, client := range []string{"franz-go", "librdkafka"} {
		m, err := b.median(floorDir, "--kafka", "embedded", "--client", client)
		if err != nil {
			return err
		}
		if len(m.Due()) != 1 {
			return fmt.Errorf("the floor has %d scenarios on %s", len(m.Due()), client)
		}
		figures = append(figures, fmt.Sprintf("%.2f s on %s", m.Seconds, client))
	}
	b.row("One scenario on the embedded broker, whole command", "Under 1 s", "%s", strings.Join(figures, ", "))
	return nil
}

// tenfold runs the scenarios of one page on franz-go and librdkafka, from one copy of its features and from ten.
func (b *bench) tenfold() error {
	page, err := fs.Sub(features.FS, "reset-policies")
	if err != nil {
		return err
	}
	var runs [2]harness.Run
	for i, copies := range []int{1, 10} {
		root := filepath.Join(b.Scratch, fmt.Sprint("times", copies))
		for n := range copies {
			if err := os.CopyFS(filepath.Join(root, strconv.Itoa(n)), page); err != nil {
				return err
			}
		}
		runs[i], err = b.measure(".", "--features", root, "--client", "franz-go", "--client", "librdkafka", onKafka)
		if err != nil {
			return err
		}
	}
	one, ten := runs[0], runs[1]
	b.row("Ten times the scenarios, on franz-go and librdkafka", "At most 11 times the time, memory about flat",
		"%.1f times: %.0f s and %.2f GiB for %d, %.0f s and %.2f GiB for %d",
		ten.Seconds/one.Seconds, one.Seconds, one.GiB, len(one.Due()), ten.Seconds, ten.GiB, len(ten.Due()))
	return nil
}

func (b *bench) check() error {
	for _, format := range []string{"Markdown", "HTML"} {
		small, large, err := b.goBenchmark("Check/"+format, "./cmd/verify-docs/internal/run", "5x")
		if err != nil {
			return err
		}
		b.row("`check` on ten times the pages, in "+format, "At most 11 times the time",
			"%.1f times: %.1f s for 1,000 pages, %.1f s for 10,000", large/small, small, large)
	}
	return nil
}

func (b *bench) fetch() error {
	small, large, err := b.goBenchmark("Fetch", "./testenv/internal/dekaf", "1s")
	if err != nil {
		return err
	}
	b.row("A Dekaf fetch in a journal of a million documents", "About the cost of one in a thousand",
		"%.2f ms against %.2f ms", large*1e3, small*1e3)
	return nil
}

// goBenchmark gives the seconds for one operation of a Go benchmark's small case and its large one.
func (b *bench) goBenchmark(name, pkg, benchtime string) (small, large float64, err error) {
	out, err := exec.CommandContext(b.Context, "go", "test", "-run", "^$", "-bench", "^Benchmark"+name+"$",
		"-benchtime", benchtime, pkg).CombinedOutput()
	found := regexp.MustCompile(`([\d.]+) ns/op`).FindAllStringSubmatch(string(out), -1)
	if err != nil || len(found) != 2 {
		return 0, 0, fmt.Errorf("benchmark %s failed:\n%s", name, out)
	}
	_, err = fmt.Sscan(found[0][1]+" "+found[1][1], &small, &large)
	return small / 1e9, large / 1e9, err
}
