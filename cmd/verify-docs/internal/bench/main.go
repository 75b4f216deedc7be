// Command bench measures verify-docs against its speed and memory targets, and prints
// the tables of docs/performance.md. It runs from the checkout, through `make bench`.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"runtime"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/bench/harness"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

const (
	floorDir = "cmd/verify-docs/internal/bench/floor"
	onKafka  = "--kafka=local"
)

var (
	sample = flag.Int("sample", 20, "how many scenarios to run with --isolate; 0 for all")
	only   = flag.String("only", "", "the measures to take, with commas between, or all (default the first table's)")
)

// bench is one set of measurements.
type bench struct {
	harness.Harness
	whole harness.Run
	rows  []string
}

// measure adds rows to the table. Its name is for -only.
type measure struct {
	name string
	take func(*bench) error
}

// firstTable is how many of the measures are taken by default.
const firstTable = 5

var measures = []measure{
	{"release", (*bench).againstRelease}, {"reword", (*bench).reword}, {"watch", (*bench).watch},
	{"pages", (*bench).tenTimesThePages}, {"memory", (*bench).memory},

	{"check", (*bench).check}, {"first-run", (*bench).firstRun}, {"isolate", (*bench).isolated},
	{"six-steps", (*bench).sixSteps}, {"one-scenario", (*bench).oneScenario}, {"scenarios", (*bench).tenfold},
	{"fetch", (*bench).fetch}, {"diagnose", (*bench).diagnose},
}

// chosen gives the measures that -only names.
func chosen() (some []measure, err error) {
	switch *only {
	case "":
		return measures[:firstTable], nil
	case "all":
		return measures, nil
	}
	names := lists.Map(measures, func(m measure) string { return m.name })
	for name := range strings.SplitSeq(*only, ",") {
		i := slices.Index(names, name)
		if i < 0 {
			return nil, fmt.Errorf("no measure is called %q: use %s", name, strings.Join(names, ", "))
		}
		some = append(some, measures[i])
	}
	return some, nil
}

func main() {
	harness.Main("bench", func(h harness.Harness) error {
		b := &bench{Harness: h}
		some, err := chosen()
		if err != nil {
			return err
		}
		for _, m := range some {
			if err := m.take(b); err != nil {
				return err
			}
		}
		fmt.Printf("| On %d cores | Target | Measured |\n|---|---|---|\n%s", runtime.NumCPU(), strings.Join(b.rows, ""))
		if b.whole.Result != nil {
			b.printSlowest()
		}
		return nil
	})
}

func (b *bench) printSlowest() {
	fmt.Print("\n| Slowest scenarios | Running | Waiting for start-up |\n|---|---|---|\n")
	slowestFirst := func(a, b *model.Scenario) int { return cmp.Compare(b.Seconds, a.Seconds) }
	for _, s := range slices.SortedFunc(slices.Values(b.whole.Due()), slowestFirst)[:8] {
		fmt.Printf("| %s | %.1f s | %.1f s |\n", identity(s), s.Seconds, s.StartupSeconds)
	}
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
