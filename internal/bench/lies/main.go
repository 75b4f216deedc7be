// Command lies measures how often a false value in a claimed sentence turns the run red. It changes the page,
// forces the change through `accept FEATURE:LINE`, and runs the claim with --strict. It picks its values from the
// pages alone, and so owes nothing to the marks or to `mutate`. It runs from the checkout, through `make lies`.
//
// Usage: lies [FLAGS] [PAGE...]
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/signal"
	"slices"
)

func main() {
	log.SetFlags(0)
	if err := measure(); err != nil {
		log.Fatal("lies: ", err)
	}
}

func measure() (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	t := &trial{ctx: ctx}
	flag.StringVar(&t.binary, "binary", "bin/verify-docs", "the binary to measure")
	flag.StringVar(&t.docs, "docs", "docs", "the directory of the pages")
	flag.StringVar(&t.features, "features", "features", "the directory of the features")
	flag.StringVar(&t.kafka, "kafka", "local", "the broker")
	sample := flag.Int("sample", 0, "how many lies to tell; 0 for all")
	seed := flag.Uint64("seed", 1, "picks the lies, and the sample")
	all := flag.Bool("v", false, "list the red lies too, each with what turned it red")
	flag.Parse()
	if t.scratch, err = os.MkdirTemp("", "verify-docs-lies-"); err != nil {
		return err
	}
	defer os.RemoveAll(t.scratch)

	guide, err := t.results("check", "--docs", t.docs, "--features", t.features)
	if err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(*seed, 0))
	lies := slices.DeleteFunc(invent(guide, random), func(l *lie) bool {
		return flag.NArg() > 0 && !slices.Contains(flag.Args(), l.page.Page) && !slices.Contains(flag.Args(), l.page.Path)
	})
	values := len(lies)
	if values == 0 {
		return fmt.Errorf("there is no value in a claimed sentence of %s %v", t.docs, flag.Args())
	}
	if *sample > 0 && *sample < values {
		picked := random.Perm(values)[:*sample]
		slices.Sort(picked)
		for i, from := range picked {
			lies[i] = lies[from]
		}
		lies = lies[:*sample]
	}
	if err := t.judge(lies); err != nil {
		return err
	}
	fmt.Printf("Changed %d of the %d values in claimed sentences and rows, with seed %d.\n\n", len(lies), values, *seed)
	report(os.Stdout, lies, *all)
	return nil
}
