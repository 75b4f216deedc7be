// Command lies measures how often a false word in a claimed sentence turns the run red. It changes the page, and takes
// the change into the features by two routes: forced through `accept FEATURE:LINE`, and typed into the quote and the
// titles. It has its own lists of words, and so owes nothing to the checker or to `mutate`. It runs from the
// checkout, through `make lies`.
//
// Usage: lies [FLAGS]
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
	"strings"

	"verifydocs/internal/model"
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
	t := &trial{ctx: ctx, routes: []route{accepted, typed}}
	flag.StringVar(&t.binary, "binary", "bin/verify-docs", "the binary to measure")
	flag.StringVar(&t.docs, "docs", "docs", "the directory of the pages")
	flag.StringVar(&t.features, "features", "features", "the directory of the features")
	flag.BoolVar(&t.holesOnly, "holes", false, "list only the lies that stay green with no step changed, and run nothing")
	flag.Func("route", "only this route: accept or typed", func(name string) error {
		if t.routes = []route{route(name)}; t.routes[0] != accepted && t.routes[0] != typed {
			return fmt.Errorf("it is neither %s nor %s", accepted, typed)
		}
		return nil
	})
	kafka := flag.String("kafka", "local", "the broker")
	timeout := flag.String("step-timeout", "1m", "how long one step may take")
	pages := flag.String("pages", "", "only these pages, with commas between")
	sample := flag.Int("sample", 0, "how many lies to tell; 0 for all")
	seed := flag.Uint64("seed", 1, "picks the lies, and the sample")
	all := flag.Bool("v", false, "list the red lies too, each with what turned it red")
	if flag.Parse(); flag.NArg() > 0 {
		return fmt.Errorf("%q is no flag; name pages with -pages", flag.Arg(0))
	}
	t.runFlags = []string{"--kafka", *kafka, "--step-timeout", *timeout}
	if t.scratch, err = os.MkdirTemp("", "verify-docs-lies-"); err != nil {
		return err
	}
	defer os.RemoveAll(t.scratch)

	guide, err := t.survey()
	if err != nil {
		return err
	}
	lies, err := onPages(invent(guide, *seed), guide.Pages, strings.FieldsFunc(*pages, func(r rune) bool { return r == ',' }))
	if err != nil {
		return err
	}
	if t.holesOnly {
		lies = ofKinds(lies, headlineKinds...)
	}
	possible := len(lies)
	if possible == 0 {
		return fmt.Errorf("there is nothing to change in a claimed sentence of %s %s", t.docs, *pages)
	}
	lies = sampleOf(lies, *sample, *seed)
	if err := t.judge(lies); err != nil {
		return err
	}
	fmt.Printf("Told %d of the %d lies about claimed sentences and rows, with seed %d.\n\n", len(lies), possible, *seed)
	if t.holesOnly {
		reportHoles(os.Stdout, lies, t.routes)
	} else {
		report(os.Stdout, lies, t.routes, *all)
	}
	return nil
}

// onPages keeps the lies about the named pages, or all for no names.
func onPages(lies []*lie, pages []model.Page, names []string) ([]*lie, error) {
	for _, name := range names {
		if !slices.ContainsFunc(pages, func(p model.Page) bool { return p.Page == name || p.Path == name }) {
			return nil, fmt.Errorf("no feature links to a page %q", name)
		}
	}
	return slices.DeleteFunc(lies, func(l *lie) bool {
		return len(names) > 0 && !slices.Contains(names, l.page.Page) && !slices.Contains(names, l.page.Path)
	}), nil
}

func sampleOf(lies []*lie, size int, seed uint64) (sample []*lie) {
	if size <= 0 || size >= len(lies) {
		return lies
	}
	picked := rand.New(rand.NewPCG(seed, 0)).Perm(len(lies))[:size]
	slices.Sort(picked)
	for _, i := range picked {
		sample = append(sample, lies[i])
	}
	return sample
}
