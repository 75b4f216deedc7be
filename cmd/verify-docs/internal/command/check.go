package command

import (
	"context"
	"fmt"

	"verifydocs/cmd/verify-docs/internal/report"
	"verifydocs/cmd/verify-docs/internal/view"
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
	if uncovered && len(p.Outdated()) == 0 {
		report.Problems(c.Stdout, p.Uncovered())
	}
	if untied := len(p.Strict()); untied > 0 && !c.Strict {
		fmt.Fprintf(c.Stdout, "No scenario is tied to the page in %s: `%s check --strict` lists each.\n",
			view.Count(untied, "place"), c.Program)
	}
	result := p.Results()
	result.CheckOnly = true
	return c.finish(p.traced(result), report.CheckText)
}
