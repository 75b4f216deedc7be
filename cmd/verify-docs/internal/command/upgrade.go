package command

import (
	"fmt"

	"verifydocs/cmd/verify-docs/internal/report"
	"verifydocs/cmd/verify-docs/internal/upgrade"
	"verifydocs/cmd/verify-docs/internal/view"
	"verifydocs/internal/model"
)

// Upgrade rewrites the features that have marks, and lists what it could not tie and what it could not convert.
func (c *Call) Upgrade() (int, error) {
	if c.embedded() {
		return 0, fmt.Errorf("there is no features directory here: run `%s upgrade` in your docs repository", c.Program)
	}
	p, err := c.read()
	if err != nil {
		return 0, err
	}
	changes, faults := upgrade.Plan(p.Guide, c.Strict)
	upgraded := 0
	for _, change := range changes {
		if err := c.upgrade(change); err != nil {
			faults = append(faults, model.Problem{Path: change.Path, Reason: "cannot be rewritten: " + err.Error()})
		} else {
			upgraded++
		}
	}
	report.Problems(c.Stdout, faults)
	switch {
	case faults != nil:
		fmt.Fprintf(c.Stdout, "Upgraded %s. The others are as they were: mend these faults, and run `%s upgrade` again.\n",
			view.Count(upgraded, "feature"), c.Program)
		return model.ExitFailed, nil
	case upgraded == 0:
		fmt.Fprintln(c.Stdout, "There is nothing to upgrade.")
	default:
		fmt.Fprintf(c.Stdout, "Upgraded %s. Review the changes, then run `%s check`.\n",
			view.Count(upgraded, "feature"), c.Program)
	}
	return model.ExitOK, nil
}

func (c *Call) upgrade(change upgrade.Change) error {
	c.interrupt.Lock() // so that no change goes unprinted
	defer c.interrupt.Unlock()
	err := change.Apply()
	if err == nil {
		report.Problems(c.Stdout, change.Unbound)
	}
	return err
}
