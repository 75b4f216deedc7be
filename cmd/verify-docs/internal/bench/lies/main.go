// Command lies measures how often a false word in a claimed sentence turns the run red. It changes the page, and takes
// the change into the features by two routes: forced through `accept FEATURE:LINE`, and typed into the quote and the
// titles. It has its own lists of words, so that it finds what the lists of the checker and of `mutate` lack. It runs
// from the checkout, through `make lies`.
//
// A lie is another number, range, setting, setting's value or client, the cell of another row, another outcome's verb,
// or a negation. It is red only if both routes exit 1, even for a setting that the new client lacks. A change that
// accept will not follow is red once check has failed on it. A lie about a claim that fails without it is not counted.
//
// A lie that stays green with no step changed is a hole. A typed value is one if its scenario has the new value for
// another purpose, as "partition 4" is in a topic with 4 partitions. So is a number in words, which is no value. Most
// holes in the guide are cells of plain prose from another row.
//
// Usage: lies [FLAGS]
package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"

	"verifydocs/cmd/verify-docs/internal/bench/harness"
	"verifydocs/internal/lists"
	"verifydocs/internal/model"
)

var (
	kafka   = flag.String("kafka", "local", "the broker")
	timeout = flag.String("step-timeout", "1m", "how long one step may take")
	pages   = flag.String("pages", "", "only these pages, with commas between")
	sample  = flag.Int("sample", 0, "how many lies to tell; 0 for all")
	seed    = flag.Uint64("seed", 1, "picks the lies, and the sample")
	verbose = flag.Bool("v", false, "list the red lies too, each with what turned it red")
)

func main() {
	t := &trial{routes: []route{accepted, typed}}
	flag.StringVar(&t.docs, "docs", "docs", "the directory of the pages")
	flag.StringVar(&t.features, "features", "features", "the directory of the features")
	flag.BoolVar(&t.holesOnly, "holes", false, "list only the lies that stay green with no step changed, and run nothing")
	flag.Func("route", "only this route: accept or typed", func(name string) error {
		if t.routes = []route{route(name)}; t.routes[0] != accepted && t.routes[0] != typed {
			return fmt.Errorf("it is neither %s nor %s", accepted, typed)
		}
		return nil
	})
	harness.Main("lies", t.measure)
}

func (t *trial) measure(h harness.Harness) error {
	if flag.NArg() > 0 {
		return fmt.Errorf("%q is no flag; name pages with -pages", flag.Arg(0))
	}
	t.Harness, t.runFlags = h, []string{"--kafka", *kafka, "--step-timeout", *timeout}
	guide, err := t.survey()
	if err != nil {
		return err
	}
	names := strings.FieldsFunc(*pages, func(r rune) bool { return r == ',' })
	for _, name := range names {
		if !slices.ContainsFunc(guide.Pages, func(p model.LinkedPage) bool { return p.Page == name || p.Path == name }) {
			return fmt.Errorf("no feature links to a page %q", name)
		}
	}
	possible := slices.DeleteFunc(invent(guide, *seed), func(l *lie) bool {
		isNamed := len(names) == 0 || slices.Contains(names, l.page.Page) || slices.Contains(names, l.page.Path)
		return !isNamed || t.holesOnly && l.kind == another
	})
	if len(possible) == 0 {
		return fmt.Errorf("there is nothing to change in a claimed sentence of %s %s", t.docs, *pages)
	}
	lies := sampleOf(possible, *sample, *seed)
	if err := t.judge(lies); err != nil {
		return err
	}
	fmt.Printf("Told %d of the %d lies about claimed sentences and rows, with seed %d.\n\n",
		len(lies), len(possible), *seed)
	if t.holesOnly {
		reportHoles(os.Stdout, lies, t.routes)
	} else {
		report(os.Stdout, lies, t.routes, *verbose)
	}
	return nil
}

func sampleOf(lies []*lie, size int, seed uint64) []*lie {
	if size <= 0 || size >= len(lies) {
		return lies
	}
	picked := rand.New(rand.NewPCG(seed, 0)).Perm(len(lies))[:size]
	slices.Sort(picked)
	return lists.Map(picked, func(i int) *lie { return lies[i] })
}
