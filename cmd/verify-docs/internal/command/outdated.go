package command

import (
	"verifydocs/cmd/verify-docs/internal/report"
	"verifydocs/internal/claims"
)

// refuseOutdated prints the fault of each feature that needs upgrade, and reports whether there is any. It is for the
// commands that pass over other faults.
func (c *Call) refuseOutdated(guide *claims.Guide) bool {
	outdated := guide.Outdated()
	for _, f := range outdated {
		report.Problems(c.Stderr, f.Problems)
	}
	return len(outdated) > 0
}
