// Command bench measures verify-docs against its speed and memory targets, and prints
// the table of docs/performance.md. It runs from the checkout, through `make bench`.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"runtime"
)

// bench is one set of measurements.
type bench struct {
	ctx             context.Context
	binary, scratch string
	sample          int
	// env is added to the binary's environment.
	env   []string
	whole measured
	rows  [][3]string
}

func (b *bench) row(what, target, format string, args ...any) {
	b.rows = append(b.rows, [3]string{what, target, fmt.Sprintf(format, args...)})
	log.Printf("%s: %s", what, b.rows[len(b.rows)-1][2])
}

func main() {
	log.SetFlags(0)
	if err := measureAll(); err != nil {
		log.Fatal("bench: ", err)
	}
}

func measureAll() (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	b := &bench{ctx: ctx}
	flag.StringVar(&b.binary, "binary", "bin/verify-docs", "the binary to measure")
	flag.IntVar(&b.sample, "sample", 20, "how many scenarios to run with --isolate; 0 for all")
	flag.Parse()
	if b.scratch, err = os.MkdirTemp("", "verify-docs-bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)

	for _, measure := range []func() error{
		b.wholeGuide, b.sinceOneSentence, b.check, b.firstRun,
		b.isolated, b.sixSteps, b.oneScenario, b.sinceNothing, b.tenfold, b.fetch,
	} {
		if err := measure(); err != nil {
			return err
		}
	}
	fmt.Printf("| On %d cores | Target | Measured |\n|---|---|---|\n", runtime.NumCPU())
	for _, row := range b.rows {
		fmt.Printf("| %s | %s | %s |\n", row[0], row[1], row[2])
	}
	b.printSlowest()
	return nil
}
