package command

import (
	"fmt"

	"verifydocs/internal/report"
	"verifydocs/internal/results"
)

// Report merges saved results and renders them as one run.
func (c *Call) Report(files []string) (int, error) {
	if err := c.checkOutputs(); err != nil {
		return 0, err
	}
	result, gaps, err := report.Merge(files)
	if err != nil {
		return 0, err
	}
	code, err := c.finish(result, report.Text)
	for _, gap := range gaps {
		fmt.Fprintln(c.Stdout, "incomplete:", report.Plain(gap))
	}
	if len(gaps) > 0 && code == results.ExitOK && !c.AllowIncomplete {
		code = results.ExitIncomplete
	}
	return code, err
}
