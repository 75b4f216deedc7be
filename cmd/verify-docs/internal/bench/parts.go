package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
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
