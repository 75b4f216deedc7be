package command

import (
	"context"
	"runtime/debug"
	"time"

	"verifydocs/cmd/verify-docs/internal/since"
	"verifydocs/internal/model"
)

// origin says when a run begins, and from which commit. It is nil unless an output would keep it.
func (c *Call) origin(ctx context.Context, p project) *model.Origin {
	if c.Outputs.JSON == "" && c.Outputs.Site == "" {
		return nil
	}
	origin := &model.Origin{Time: time.Now().UTC().Truncate(time.Second)}
	if !p.features.Embedded {
		origin.Commit, origin.Modified = since.Head(ctx, p.features.Dir, p.docs.Dir)
	} else if build, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range build.Settings {
			switch setting.Key {
			case "vcs.revision":
				origin.Commit = setting.Value
			case "vcs.modified":
				origin.Modified = setting.Value == "true"
			}
		}
	}
	return origin
}
