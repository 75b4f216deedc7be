package command

import (
	"context"
	"errors"
	"fmt"

	"verifydocs/internal/claims"
	"verifydocs/internal/report"
	"verifydocs/internal/since"
)

// affected tells which claims --since keeps, and adds what it found to the project.
func (c *Call) affected(ctx context.Context, p project) (func(*claims.Claim) bool, error) {
	if c.Since == "" && c.CoverNew {
		return nil, errors.New("--cover-new needs --since, which says what is new")
	}
	if c.Since == "" {
		return func(*claims.Claim) bool { return true }, nil
	}
	change, err := since.Affected(ctx, p.Guide, since.Options{Ref: c.Since, Load: c.Language.Read, CoverNew: c.CoverNew})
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
		claim.Result.Reworded = rewording
	}
	p.Problems = append(p.Problems, change.Problems...)
	return func(claim *claims.Claim) bool { return change.Claims[claim] }, nil
}
