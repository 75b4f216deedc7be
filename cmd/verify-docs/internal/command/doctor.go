package command

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"verifydocs/internal/model"
	"verifydocs/internal/shell"
	"verifydocs/testenv"
)

// Doctor lists what is installed and what is missing. With packagesOnly it prints just the system packages to add.
func (c *Call) Doctor(ctx context.Context, packagesOnly bool) (int, error) {
	env := testenv.New(testenv.Options{})
	defer env.Close()
	findings := env.Examine(ctx)
	var packages, remedies []string
	for _, f := range findings {
		if f.Remedy != "" && !f.Optional && !slices.Contains(remedies, f.Remedy) {
			packages, remedies = append(packages, f.Packages...), append(remedies, f.Remedy)
		}
	}
	if packagesOnly {
		fmt.Fprintln(c.Stdout, strings.Join(packages, " "))
		return model.ExitOK, nil
	}
	table := tabwriter.NewWriter(c.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\tPart\tFor\tState")
	for _, f := range findings {
		mark := "MISSING"
		if f.Remedy == "" {
			mark = "ok"
		} else if f.Optional {
			mark = "optional"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", mark, f.Name, f.UsedFor, f.State)
	}
	if err := table.Flush(); err != nil {
		return 0, err
	}
	cache, err := env.SurveyCache(ctx)
	if err != nil {
		return 0, err
	}
	fmt.Fprintf(c.Stdout, "\nThe cache is %s\nIt holds %s.\n", cache.Dir, megabytes(cache.Size))
	if cache.Unused > 0 {
		fmt.Fprintf(c.Stdout, "To remove the %s that no pin uses:\n  %s\n", megabytes(cache.Unused),
			c.line(shell.Command{Verb: "doctor", Flag: "prune"}))
	}
	if len(remedies) == 0 {
		return model.ExitOK, nil
	}
	fmt.Fprintf(c.Stdout, "To add what is missing:\n  %s\n", strings.Join(remedies, "\n  "))
	return model.ExitIncomplete, nil
}

// Prune removes from the cache what no pin and no run uses.
func (c *Call) Prune(ctx context.Context) (int, error) {
	env := testenv.New(testenv.Options{})
	defer env.Close()
	cache, err := env.PruneCache(ctx)
	if err != nil {
		return 0, fmt.Errorf("cannot prune the cache: %w", err)
	}
	fmt.Fprintf(c.Stdout, "Removed %s from %s, which now holds %s.\n",
		megabytes(cache.Unused), cache.Dir, megabytes(cache.Size-cache.Unused))
	if cache.Busy > 0 {
		fmt.Fprintln(c.Stdout, "Kept what a run is using. To remove that too, prune again when the run has ended.")
	}
	return model.ExitOK, nil
}

// megabytes rounds up, so that a small cache does not show as 0 MB.
func megabytes(size int64) string { return fmt.Sprintf("%d MB", (size+999_999)/1_000_000) }
