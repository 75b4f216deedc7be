package command

import (
	"context"
	"fmt"
	"strings"

	"verifydocs/internal/claims"
	"verifydocs/internal/report"
	"verifydocs/internal/results"
)

// Check finds every fault that shows without running anything.
func (c *Call) Check(ctx context.Context, uncovered bool) (int, error) {
	if err := c.checkOutputs(); err != nil {
		return 0, err
	}
	p, err := c.load()
	if err != nil {
		return 0, err
	}
	if _, err := c.affected(ctx, p); err != nil {
		return 0, err
	}
	if uncovered {
		report.Problems(c.Stdout, p.Uncovered())
	}
	return c.finish(p.Results(), report.CheckText)
}

// Draft prints a feature that quotes a page or section.
func (c *Call) Draft(target string) (int, error) {
	docs, err := c.docs()
	if err != nil {
		return 0, err
	}
	feature, err := claims.Draft(docs, target)
	fmt.Fprint(c.Stdout, feature)
	return results.ExitOK, err
}

// Accept rewrites drifted quotes to the page's wording, prints the changes, and reports what is still at fault.
func (c *Call) Accept() (int, error) {
	p, err := c.load()
	if err != nil {
		return 0, err
	}
	edits, err := p.Accept(c.Filter.Paths)
	for _, edit := range edits {
		for line := range strings.Lines(edit.String()) {
			fmt.Fprintln(c.Stdout, report.Plain(strings.TrimSuffix(line, "\n")))
		}
	}
	if err != nil {
		return 0, err
	}
	if len(edits) == 0 {
		fmt.Fprintln(c.Stdout, "There is no rewording to accept.")
	} else {
		fmt.Fprintln(c.Stdout, "Review these changes: the scenarios must still prove the new wording.")
	}
	if p, err = c.load(); err != nil {
		return 0, err
	}
	report.Problems(c.Stdout, p.Problems)
	return p.Results().ExitCode(false), nil
}
