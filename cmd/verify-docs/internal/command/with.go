package command

import (
	"context"
	"errors"
	"fmt"

	"verifydocs/cmd/verify-docs/internal/report"
	"verifydocs/internal/model"
	"verifydocs/testenv"
	"verifydocs/testenv/blame"
)

// choose finds the releases that --with asks for. A code other than 0, or an error, ends the command.
func (c *Call) choose(ctx context.Context, progress *progress) (code int, err error) {
	options := c.Run.Env
	options.Progress = progress.note
	c.Run.Env.With, err = testenv.Choose(ctx, c.With, options)
	why, unavailable := errors.AsType[*blame.Unavailable](err)
	switch {
	case ctx.Err() != nil:
		return ExitInterrupted, nil
	case unavailable:
		fmt.Fprintln(c.Stderr, "verify-docs:", report.Plain(err.Error()))
		if why.Remedy != "" {
			fmt.Fprintln(c.Stderr, "    to enable:", why.Remedy)
		}
		return model.ExitIncomplete, nil
	case err == nil && len(c.With) > 0:
		progress.note("Running with " + c.Run.Env.Set())
	}
	return 0, err
}
