package command

import (
	"context"
	"errors"
	"fmt"

	"verifydocs/cmd/verify-docs/internal/report"
	"verifydocs/cmd/verify-docs/internal/run"
	"verifydocs/cmd/verify-docs/internal/since"
	"verifydocs/internal/claims"
)

// affected tells which claims --since keeps, and adds what it found to the project.
func (c *Call) affected(ctx context.Context, p project) (func(*claims.Anchor) bool, error) {
	if c.Since == "" && c.CoverNew {
		return nil, errors.New("--cover-new needs --since, which says what is new")
	}
	if c.Since == "" {
		return func(*claims.Anchor) bool { return true }, nil
	}
	change, err := since.Affected(ctx, p.Guide, since.Options{Ref: c.Since, Load: run.Read, CoverNew: c.CoverNew})
	if err != nil {
		return nil, err
	}
	for _, note := range change.Notes {
		fmt.Fprintln(c.Stderr, report.Plain(note))
	}
	if change.Everything {
		fmt.Fprintf(c.Stderr, "Every claim is affected: %s\n", report.Plain(change.Why))
	}
	for claim, rewording := range change.Reworded {
		claim.Reworded = rewording
	}
	p.Problems = append(p.Problems, change.Problems...)
	return func(claim *claims.Anchor) bool { return change.Claims[claim] }, nil
}
