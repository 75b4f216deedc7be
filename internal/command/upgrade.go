package command

import (
	"fmt"

	"verifydocs/internal/report"
	"verifydocs/internal/report/view"
	"verifydocs/internal/results"
	"verifydocs/internal/upgrade"
)

// Upgrade rewrites the features that have marks, and lists what it could not tie and what it could not convert.
func (c *Call) Upgrade() (int, error) {
	p, err := c.read()
	if err != nil {
		return 0, err
	}
	if p.features.Embedded {
		return 0, fmt.Errorf("there is nothing to upgrade in it: run `%s upgrade` in your docs repository", c.Program)
	}
	changes, faults := upgrade.Plan(p.docs, p.features, c.Language, c.Strict)
	for i, change := range changes {
		if err := c.upgrade(change); err != nil {
			faults = append(faults, results.Problem{Path: change.Path, Reason: "cannot be rewritten: " + err.Error()})
			changes = changes[:i]
			break
		}
	}
	report.Problems(c.Stdout, faults)
	switch {
	case faults != nil:
		fmt.Fprintf(c.Stdout, "Upgraded %s. The others are as they were: mend these faults, and run `%s upgrade` again.\n",
			view.Count(len(changes), "feature"), c.Program)
		return results.ExitFailed, nil
	case changes == nil:
		fmt.Fprintln(c.Stdout, "There is nothing to upgrade.")
	default:
		fmt.Fprintf(c.Stdout, "Upgraded %s. Review the changes, then run `%s check`.\n",
			view.Count(len(changes), "feature"), c.Program)
	}
	return results.ExitOK, nil
}

func (c *Call) upgrade(change upgrade.Change) error {
	c.interrupt.Lock() // so that no change goes unprinted
	defer c.interrupt.Unlock()
	err := change.Apply()
	if err == nil {
		report.Problems(c.Stdout, change.Notes)
	}
	return err
}
