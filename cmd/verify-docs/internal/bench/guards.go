package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/docs"
	"verifydocs/features"
	"verifydocs/internal/claims"
	"verifydocs/internal/model"
	"verifydocs/internal/source"
	"verifydocs/testenv"
)

// The measures in this file guard the ways in which a run stays quick as a guide grows.

// spaced picks n evenly spaced scenarios, or all of them when n is 0.
func spaced(all []*model.Scenario, n int) (some []*model.Scenario) {
	n = min(cmp.Or(n, len(all)), len(all))
	for i := range n {
		some = append(some, all[i*len(all)/n])
	}
	return some
}

// isolated runs some scenarios with --isolate, and requires the results of the normal run.
func (b *bench) isolated() error {
	args, normal := append([]string{"--isolate"}, onKafka...), map[string]*model.Scenario{}
	for _, s := range spaced(b.whole.ran, b.sample) {
		args, normal[identity(s)] = append(args, place(s)), s
	}
	alone, err := b.measure(".", args...)
	if err != nil {
		return err
	}
	for _, s := range alone.ran {
		other, sampled := normal[identity(s)]
		if sampled && (s.Status != other.Status || s.Broker != other.Broker || !slices.Equal(s.Clients, other.Clients)) {
			return fmt.Errorf("%s differs with --isolate", identity(s))
		}
	}
	estimate := alone.seconds / float64(len(alone.ran)) * float64(len(b.whole.ran))
	b.row("Whole guide against `--isolate`", "Reported; expect 10 times faster",
		"%.0f times faster: %.0f s for %d scenarios, so about %.0f s for all; same results",
		estimate/b.whole.seconds, alone.seconds, len(alone.ran), estimate)
	return nil
}

// sixSteps runs the six steps on DStreams twice on one environment, and times the second pass.
func (b *bench) sixSteps() error {
	suite := run.Load(source.Tree{FS: docs.FS, Dir: "docs", Embedded: true},
		source.Tree{FS: features.FS, Dir: "features", Embedded: true})
	six := slices.DeleteFunc(suite.Bindings(), func(s *claims.Binding) bool {
		return s.Anchor.Section != "six-steps-on-one-topic" || !slices.Contains(s.Cells, "Spark DStreams")
	})
	if len(six) == 0 {
		return errors.New("the guide has no six steps on DStream")
	}
	six = six[:1] // the others are about single steps
	runner := run.NewRunner(run.Options{Env: testenv.Options{Kafka: "local"}})
	defer runner.Close(b.ctx)
	runner.Run(b.ctx, suite, six)
	result := runner.Run(b.ctx, suite, six)
	if result.ExitCode(false) != model.ExitOK {
		return errors.New("the six DStream steps did not pass")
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
		if len(m.ran) != 1 {
			return fmt.Errorf("the floor has %d scenarios on %s", len(m.ran), client)
		}
		figures = append(figures, fmt.Sprintf("%.2f s on %s", m.seconds, client))
	}
	b.row("One scenario on the embedded broker, whole command", "Under 1 s", "%s", strings.Join(figures, ", "))
	return nil
}

// sinceNothing adds only a page that no feature links to.
func (b *bench) sinceNothing() error {
	repo, err := b.repository()
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(repo, "docs", "new.md"), []byte("# New\n"), 0o600); err != nil {
		return err
	}
	m, err := b.median(repo, "--since", "HEAD")
	b.row("`--since` on a change that affects no claim", "Under 1 s", "%.2f s", m.seconds)
	return err
}

// tenfold runs the scenarios of one page on franz-go and librdkafka, from one copy of its features and from ten.
func (b *bench) tenfold() error {
	page, err := fs.Sub(features.FS, "reset-policies")
	if err != nil {
		return err
	}
	var runs [2]measured
	for i, copies := range []int{1, 10} {
		root := filepath.Join(b.scratch, fmt.Sprint("times", copies))
		for n := range copies {
			if err := os.CopyFS(filepath.Join(root, strconv.Itoa(n)), page); err != nil {
				return err
			}
		}
		args := append([]string{"--features", root, "--client", "franz-go", "--client", "librdkafka"}, onKafka...)
		if runs[i], err = b.measure(".", args...); err != nil {
			return err
		}
	}
	one, ten := runs[0], runs[1]
	b.row("Ten times the scenarios, on franz-go and librdkafka", "At most 11 times the time, memory about flat",
		"%.1f times: %.0f s and %.2f GiB for %d, %.0f s and %.2f GiB for %d",
		ten.seconds/one.seconds, one.seconds, one.gib, len(one.ran), ten.seconds, ten.gib, len(ten.ran))
	return nil
}

func (b *bench) fetch() error {
	seconds, err := b.goBenchmark("Fetch", "./testenv/internal/dekaf", "1s")
	if err != nil {
		return err
	}
	b.row("A Dekaf fetch in a journal of a million documents", "About the cost of one in a thousand",
		"%.2f ms against %.2f ms", seconds[1]*1e3, seconds[0]*1e3)
	return nil
}
